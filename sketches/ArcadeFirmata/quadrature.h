// A rotary encoder's two contacts, counted in halves of their cycle.
//
// They are read once a millisecond, from an interrupt of the timer behind millis(), so no long command can hide a
// step and any two pins will do. Bounce rocks one contact to and fro, which is a quarter, and so never counts.
#pragma once
#include "line.h"

// In spare registers, since RAM is scarce. Each way is counted apart, so that a turn out and back is not lost while
// the main loop is busy. Their difference is even if the contacts last rested open.
#define HALVES_FORWARD GPIOR0
#define HALVES_BACK GPIOR1
// Quarters from that resting place.
#define QUARTERS_ON GPIOR2

namespace Quadrature {

Line a, b;

ALWAYS_INLINE bool isOn() { return TIMSK0 & _BV(OCIE0A); }
ALWAYS_INLINE void start() { TIMSK0 |= _BV(OCIE0A); }
ALWAYS_INLINE void stop() { TIMSK0 &= ~_BV(OCIE0A); }

bool uses(Line line) {
  return isOn() && ((line.input == a.input && line.mask == a.mask) || (line.input == b.input && line.mask == b.mask));
}

// Clockwise, A closes first.
ALWAYS_INLINE void sample() {
  uint8_t phase = a.isHigh() ? 0 : 1;
  if (!b.isHigh()) phase ^= 3;
  const uint8_t quarters = (phase ^ (HALVES_FORWARD ^ HALVES_BACK) << 1) & 3;
  if (quarters == 2) {
    // Only the quarter before tells which way it has come.
    if (QUARTERS_ON == 3) HALVES_BACK++;
    else HALVES_FORWARD++;
  }
  QUARTERS_ON = quarters;
}

// Does the interrupt handler's work while interrupts are off.
ALWAYS_INLINE void sampleIfDue() {
  if (!(TIFR0 & _BV(OCF0A))) return;
  TIFR0 = _BV(OCF0A);
  if (isOn()) sample();
}

}  // namespace Quadrature

ISR(TIMER0_COMPA_vect) { Quadrature::sample(); }
