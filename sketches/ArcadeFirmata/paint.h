// Pixels unpacked straight onto a screen's bus, with no frame buffer. docs/protocol.md describes the steps.
#pragma once
#include "screen_bus.h"

namespace Paint {

// The high four bits of a step's first byte. Those below LONG_RUN are runs of one pixel more than their value.
enum Step : uint8_t { LONG_RUN = 9, COLOUR, INDICES, BITS, RAW, REPEAT, WINDOW };

// Limits on one command, so that not even a wrong one can keep the board from its inputs for long.
const uint16_t MOST_PIXELS_AT_ONCE = 2048, MOST_STEPS = 4096;
const uint8_t MOST_NESTED = 3;
// The commands that ST7735 and ST7789 share.
const uint8_t CASET = 0x2A, RASET = 0x2B, RAMWR = 0x2C;

uint16_t palette[16];

// Two ends of a window, each with its ninth bit in `ninthBits`.
void setRange(const ScreenBus::Transfer &bus, uint8_t code, const uint8_t *ends, uint8_t ninthBits) {
  bus.command(code);
  for (uint8_t i = 0; i < 2; i++, ninthBits >>= 1) {
    bus.write(ninthBits & 1);
    bus.write(ends[i]);
  }
}

// Earlier steps of the same command, being run again.
struct Repeat {
  // The first of them, and the repeat step itself, at which they start again.
  const uint8_t *from, *to;
  uint16_t leftAfter;
};

// The command: steps. What is read past its end is still the receiver's own memory, and the command then fails.
__attribute__((noinline)) bool run(const uint8_t *const steps, uint8_t count) {
  if (!ScreenBus::isChosen()) return false;
  const ScreenBus::Transfer bus;
  Repeat repeats[MOST_NESTED];
  Repeat *next = repeats;
  const uint8_t *at = steps, *stop = steps + count;
  // Pixels until the current repeat ends, or else until the command has had its share.
  uint16_t left = MOST_PIXELS_AT_ONCE;
  const auto one = [&](uint16_t pixel) __attribute__((always_inline)) {
    bus.pour(pixel, 1);
    return --left != 0;
  };
  const auto takePixel = [&]() __attribute__((always_inline)) {
    uint16_t pixel = *at++;
    if (!(ScreenBus::wiring.options & ScreenBus::ONE_BYTE_PIXELS)) pixel |= *at++ << 8;
    return pixel;
  };

  for (uint16_t stepsLeft = MOST_STEPS; stepsLeft; stepsLeft--) {
    if (!left || at >= stop) {
      if (next == repeats) return at == stop;
      if (left) {
        at = next[-1].from;
      } else {
        next--;
        at = next->to + 3;
        left = next->leftAfter;
        stop = next == repeats ? steps + count : next[-1].to;
        continue;
      }
    }
    const uint8_t first = *at++, step = first >> 4;
    uint8_t low = first & 0x0F;
    if (step <= LONG_RUN) {
      uint16_t length = step + 1;
      if (step == LONG_RUN) length += *at++;
      if (length > left) length = left;
      left -= length;
      bus.pour(palette[low], length);
    } else if (step == INDICES) {
      for (uint8_t bytes = low ? low : *at++; bytes && at < stop; bytes--) {
        const uint8_t pair = *at++;
        if (!one(palette[pair >> 4]) || !one(palette[pair & 0x0F])) break;
      }
    } else if (step == REPEAT) {
      if (next == repeats + MOST_NESTED || at[1] >= at - 1 - steps) return false;
      uint16_t length = low << 8 | at[0];
      if (length > left) length = left;
      stop = at - 1;
      at = steps + at[1];
      *next++ = {at, stop, uint16_t(left - length)};
      left = length;
    } else if (step == BITS) {
      const uint16_t zero = palette[*at >> 4], set = palette[*at & 0x0F];
      at++;
      for (low++; low && left; low--) {
        uint8_t bits = *at++;
        for (uint8_t i = 8; i && one(bits & 0x80 ? set : zero); i--) bits <<= 1;
      }
    } else if (step == RAW) {
      for (uint8_t pixels = low ? low : *at++; pixels && at < stop && one(takePixel());) pixels--;
    } else if (step == COLOUR) {
      palette[low] = takePixel();
    } else {
      // A repeat paints the same pixels again, but not in the same places.
      if (next == repeats) {
        setRange(bus, CASET, at, low);
        setRange(bus, RASET, at + 2, low >> 2);
        bus.command(RAMWR);
      }
      at += 4;
    }
  }
  return false;
}

}  // namespace Paint
