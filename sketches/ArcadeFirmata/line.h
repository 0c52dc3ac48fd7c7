// A pin as a register and a mask, for code that cannot wait for digitalWrite().
#pragma once
#include "clock.h"

struct Line {
  // Writing the mask to the input register flips the output in one step, so no interrupt handler is disturbed.
  volatile uint8_t *input;
  uint8_t mask;

  static Line of(uint8_t pin) { return {portInputRegister(digitalPinToPort(pin)), digitalPinToBitMask(pin)}; }

  ALWAYS_INLINE bool isHigh() const { return *input & mask; }
  ALWAYS_INLINE void flip() const { *input = mask; }

  ALWAYS_INLINE void set(bool high) const {
    // Each port's registers come in the order PIN, DDR, PORT.
    const bool drivenHigh = input[2] & mask;
    if (drivenHigh != high) flip();
  }
};
