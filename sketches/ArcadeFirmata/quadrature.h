// A rotary encoder's two contacts, counted in quarters of their cycle.
//
// They are read once a millisecond, from an interrupt of the timer behind millis(), so no long command can hide a
// step and any two pins will do. Bounce only rocks the count to and fro.
#pragma once
#include "line.h"

// A spare register, since RAM is scarce. Its two lowest bits follow the contacts, and are 0 while both are open.
#define QUARTERS GPIOR1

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
  const uint8_t oneBack = QUARTERS - 1;
  QUARTERS = oneBack + ((phase - oneBack) & 3);
}

// Does the interrupt handler's work while interrupts are off.
ALWAYS_INLINE void sampleIfDue() {
  if (!(TIFR0 & _BV(OCF0A))) return;
  TIFR0 = _BV(OCF0A);
  if (isOn()) sample();
}

}  // namespace Quadrature

ISR(TIMER0_COMPA_vect) { Quadrature::sample(); }
