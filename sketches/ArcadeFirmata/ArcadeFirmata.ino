// ArcadeFirmata: all that StandardFirmata and node-pixel's firmware do, plus fast displays, sound and a remote.
// For an Uno, a Nano or a Mega. docs/sketch.md says how to build it and docs/protocol.md what it speaks.
#include "receiver.h"

void setup() {
  Uart::begin(Uart::BOOT_DIVISOR);
  Standard::begin();
}

void loop() {
  Receiver::poll();
  Twi::poll();
  Pins::reportChanges();

  static uint16_t lastMs;
  const uint16_t nowMs = Clock::nowMs();
  Sampling::poll(nowMs);
  if (nowMs == lastMs) return;
  lastMs = nowMs;
  Twi::checkTimeout();
  Sound::poll(nowMs);
  Remote::poll(nowMs);
  Scanner::poll();
  Encoder::poll(nowMs);
  Session::poll();
  Receiver::watchHost(nowMs);
}
