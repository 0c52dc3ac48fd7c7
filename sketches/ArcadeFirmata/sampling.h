// The readings that repeat at the sampling interval: analog pins, then continuous I2C reads.
#pragma once
#include "i2c.h"

namespace Sampling {

const uint8_t DEFAULT_INTERVAL_MS = 19;
// A reading waits while more bytes than this have yet to be read, so that sampling cannot crowd out commands.
const uint8_t BUSY_BYTES = 16;
const uint8_t ROUND_OVER = 0xFF;

uint16_t intervalMs = DEFAULT_INTERVAL_MS;
uint16_t roundStartedMs;
uint8_t turn = ROUND_OVER;

void setInterval(uint16_t ms) { intervalMs = max(ms, 1); }

// Takes at most one reading.
void poll(uint16_t nowMs) {
  if (turn == ROUND_OVER) {
    if (uint16_t(nowMs - roundStartedMs) < intervalMs) return;
    roundStartedMs = nowMs;
    turn = 0;
  }
  if (Uart::waiting() > BUSY_BYTES || Uart::isBackedUp()) return;
  if (turn < TOTAL_ANALOG_PINS) {
    const bool wanted = Pins::reportedChannels & _BV(turn) && Pins::modes[A0 + turn] == PIN_MODE_ANALOG;
    if (wanted) Pins::reportChannel(turn);
    turn++;
    return;
  }
  if (!Twi::enabled()) I2c::watchCount = 0;
  const uint8_t watch = turn - TOTAL_ANALOG_PINS;
  if (watch >= I2c::watchCount) {
    turn = ROUND_OVER;
  } else if (!Twi::busy()) {
    I2c::perform(I2c::watches[watch], Report::ONCE);
    turn++;
  }
}

void stop() { Pins::reportedChannels = Pins::reportedPorts = I2c::watchCount = 0; }

}  // namespace Sampling
