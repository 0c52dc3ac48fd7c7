// The I2C bus. Unlike Wire, a transfer runs from interrupts while the next command is being received.
#pragma once
#include <util/twi.h>

#include "pins.h"

namespace Twi {

// An OLED page of 128 bytes, and the commands that say where it goes.
const uint8_t BUFFER_SIZE = 136;

struct Speed {
  uint8_t bitRate;  // TWBR: the clock is 16 MHz / (16 + 2 * bitRate).
  uint8_t timeoutMs;
};
// 100 kHz, with time for a sensor that holds the clock while it measures.
const Speed STANDARD = {72, 100};
// 400 kHz. The longest transfer takes under 4 ms, but weak pull-ups slow it. The
// limit is that of Wire's setWireTimeout().
const Speed FAST = {12, 25};

const uint8_t CONTINUE = _BV(TWINT) | _BV(TWEN) | _BV(TWIE);

// Not cleared at the start, for the sake of handover.h.
uint8_t buffer[BUFFER_SIZE] __attribute__((section(".noinit")));
uint8_t *volatile next;
uint8_t *volatile end;
volatile uint8_t addressByte;
volatile bool keepsBus;
volatile bool running;
// The last transfer to end did so by timing out.
volatile bool stuck;
uint16_t startedMs;
uint8_t timeoutMs;
// Hosts take the reply to a version query to mean that all before it is done, so it waits for the transfer.
bool versionOwed;

bool enabled() { return Pins::modes[SDA] == PIN_MODE_I2C && Pins::modes[SCL] == PIN_MODE_I2C; }

void enable() {
  if (enabled()) return;
  Pins::configure(SDA, PIN_MODE_I2C);
  Pins::configure(SCL, PIN_MODE_I2C);
}

// A transfer stands still during a NeoPixel show, and so does millis(). A long show must not pass for a stuck bus.
ALWAYS_INLINE uint16_t nowMs() { return millis(); }
ALWAYS_INLINE uint16_t runningMs() { return nowMs() - startedMs; }

bool busy() { return running || TWCR & _BV(TWSTO); }

void checkTimeout() {
  if (!busy() || runningMs() <= timeoutMs) return;
  TWCR = 0;
  running = false;
  stuck = true;
}

void finish() {
  while (busy()) {
    checkTimeout();
    Pins::reportChanges();
  }
  if (versionOwed) Report::version();
  versionOwed = false;
}

void poll() {
  if (versionOwed && !busy()) finish();
}

// Starts to move `count` bytes from or into the buffer. The bus must be free.
void start(uint8_t address, uint8_t direction, uint8_t count, Speed speed, bool keepBus = false) {
  next = buffer;
  end = buffer + count;
  addressByte = address << 1 | direction;
  keepsBus = keepBus;
  running = true;
  startedMs = nowMs();
  timeoutMs = speed.timeoutMs;
  TWBR = speed.bitRate;
  TWCR = CONTINUE | _BV(TWSTA);
}

void startWrite(uint8_t address, const uint8_t *bytes, uint8_t count, Speed speed, bool keepBus = false) {
  finish();
  memcpy(buffer, bytes, count);
  start(address, TW_WRITE, count, speed, keepBus);
}

// Returns how many bytes came into the buffer.
uint8_t read(uint8_t address, uint8_t count) {
  finish();
  start(address, TW_READ, count, STANDARD);
  finish();
  return next - buffer;
}

// The command: an address, then the bytes to write to it.
bool writeFast(const uint8_t *arguments, uint8_t count) {
  if (count < 1 || count - 1 > BUFFER_SIZE || arguments[0] > 0x7F) return false;
  // Waiting for a stuck bus again and again would starve everything else.
  if (stuck && busy()) return true;
  enable();
  startWrite(arguments[0], arguments + 1, count - 1, FAST);
  return true;
}

ALWAYS_INLINE void conclude(uint8_t control) {
  TWCR = control;
  running = stuck = false;
}

ALWAYS_INLINE void step() {
  const uint8_t STOP = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
  const uint8_t status = TW_STATUS;
  uint8_t *at = next;
  if (status == TW_MT_DATA_ACK || status == TW_MT_SLA_ACK) {
    // Leaving TWINT set holds the clock low until the repeated start.
    if (at == end) return conclude(keepsBus ? _BV(TWEN) : STOP);
    TWDR = *at++;
    TWCR = CONTINUE;
  } else if (status == TW_START || status == TW_REP_START) {
    TWDR = addressByte;
    TWCR = CONTINUE;
  } else {
    if ((status == TW_MR_DATA_ACK || status == TW_MR_DATA_NACK) && at != end) *at++ = TWDR;
    if (status == TW_MR_SLA_ACK || status == TW_MR_DATA_ACK) TWCR = at + 1 < end ? CONTINUE | _BV(TWEA) : CONTINUE;
    else conclude(STOP);
  }
  next = at;
}

}  // namespace Twi

ISR(TWI_vect) { Twi::step(); }
