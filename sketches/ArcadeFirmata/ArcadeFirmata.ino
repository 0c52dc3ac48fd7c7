// ArcadeFirmata: all that StandardFirmata and node-pixel's firmware do, plus fast displays, sound and a remote.
// For an Uno, a Nano or a Mega. docs/sketch.md says how to build it and docs/protocol.md what it speaks.
#include "receiver.h"

void setup() {
  // Not code, but a number in the image's symbols, from which the build checks what is left for the stack.
  asm(".global mostHeapBytes \n .set mostHeapBytes, %0" : : "n"(Pixels::MOST_BYTES));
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
