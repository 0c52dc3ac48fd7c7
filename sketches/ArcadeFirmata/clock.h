// Milliseconds that keep counting while interrupts are off, so that NeoPixels do not slow the music.
#pragma once
#include <Arduino.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

namespace Clock {

const uint16_t OVERFLOW_US = 1024;

uint16_t missedMs;
uint16_t missedUs;

// Wraps after a minute: compare times only through since().
uint16_t nowMs() { return millis() + missedMs; }

uint16_t since(uint16_t thenMs) { return nowMs() - thenMs; }

// With interrupts off: whether the timer behind millis() has overflowed. Pass the count to addOverflows().
ALWAYS_INLINE bool takeOverflow() {
  if (!(TIFR0 & _BV(TOV0))) return false;
  TIFR0 = _BV(TOV0);
  return true;
}

void addOverflows(uint8_t count) {
  for (missedUs += count * OVERFLOW_US; missedUs >= 1000; missedUs -= 1000) missedMs++;
}

}  // namespace Clock
