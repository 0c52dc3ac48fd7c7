// Pixels unpacked straight onto a screen's bus, with no frame buffer. docs/protocol.md describes the steps.
#pragma once
#include "screen_bus.h"

namespace Paint {

// Where each kind of step begins among first bytes. Those below COPY are short runs.
enum Step : uint8_t {
  COPY = 0x80,
  LONG_RUN = 0x90,
  COLOUR = 0xA0,
  INDICES = 0xB0,
  BITS = 0xC0,
  RAW = 0xD0,
  REPEAT = 0xE0,
  PLACE = 0xF0,
};
const uint8_t SHORTEST_COPY = 3, SHORTEST_LONG_RUN = 9, REPEAT_BYTES = 3;

// Limits on one command, so that not even a wrong one can keep the board from its inputs for long. A turn is a repeat
// going round again, or ending.
const uint16_t MOST_PIXELS_AT_ONCE = 2048, MOST_TURNS = 1024;
const uint8_t MOST_NESTED = 3;
// The commands that ST7735 and ST7789 share.
const uint8_t CASET = 0x2A, RASET = 0x2B, RAMWR = 0x2C;

uint16_t palette[16];

// A TFT's. Left, right, top and bottom, each with its ninth bit in `ninthBits`.
__attribute__((noinline)) void setWindow(const ScreenBus::Transfer &bus, const uint8_t *edges, uint8_t ninthBits) {
  for (uint8_t i = 0; i < 4; i++, ninthBits >>= 1) {
    if (i % 2 == 0) bus.command(i ? RASET : CASET);
    bus.write(ninthBits & 1);
    bus.write(edges[i]);
  }
  bus.command(RAMWR);
}

// Earlier steps of the same command, being run again.
struct Repeat {
  // The first of them, and where the steps around the repeat stop.
  const uint8_t *from, *stopAfter;
  uint16_t leftAfter;
};

// What is read past the end of a wrong command is only ever painted, and does no harm.
template <typename Pixels>
__attribute__((noinline)) bool runSteps(const ScreenBus::Transfer &bus, Pixels out, const uint8_t *at, uint8_t count) {
  // The first is the command itself.
  Repeat repeats[1 + MOST_NESTED];
  Repeat *repeat = repeats;
  repeat->from = at;
  const uint8_t *stop = at + count;
  // Pixels until the current repeat ends, or else until the command has had its share.
  uint16_t left = MOST_PIXELS_AT_ONCE;
  uint16_t turnsLeft = MOST_TURNS;
  const auto put = [&](uint16_t pixel) __attribute__((always_inline)) {
    out.put(pixel);
    return --left != 0;
  };
  const auto takePixel = [&]() __attribute__((always_inline)) {
    const uint8_t low = *at++;
    return out.hasTwoBytes ? word(*at++, low) : low;
  };

  for (;;) {
    if (at >= stop || !left) {
      if (repeat == repeats || !--turnsLeft) break;
      if (left) {
        at = repeat->from;
      } else {
        at = stop + REPEAT_BYTES;
        stop = repeat->stopAfter;
        left = repeat->leftAfter;
        repeat--;
        continue;
      }
    }
    const uint8_t first = *at++;
    uint8_t low = first & 0x0F;
    if (first < COPY) {
      uint8_t length = uint8_t(first >> 4) + 1;
      if (length > left) length = left;
      left -= length;
      out.putSome(palette[low], length);
    } else if (first < LONG_RUN) {
      const uint8_t *const after = at + 1;
      at = repeats[0].from + *at;
      for (low += SHORTEST_COPY; low && put(takePixel());) low--;
      at = after;
    } else if (first < COLOUR) {
      uint16_t length = *at++ + SHORTEST_LONG_RUN;
      if (length > left) length = left;
      left -= length;
      out.putMany(palette[low], length);
    } else if (first < INDICES) {
      palette[low] = takePixel();
    } else if (first < BITS) {
      for (uint8_t bytes = low ? low : *at++; bytes; bytes--) {
        const uint8_t pair = *at++;
        if (!put(palette[uint8_t(pair >> 4)]) || !put(palette[pair & 0x0F])) break;
      }
    } else if (first < RAW) {
      const uint8_t slots = *at++;
      const uint16_t zero = palette[uint8_t(slots >> 4)], one = palette[slots & 0x0F];
      for (low++; low && left; low--) {
        uint8_t bits = *at++;
        for (uint8_t i = 8; i && put(bits & 0x80 ? one : zero); i--) bits <<= 1;
      }
    } else if (first < REPEAT) {
      for (uint8_t pixels = low ? low : *at++; pixels && put(takePixel());) pixels--;
    } else if (first < PLACE) {
      const uint8_t *const from = repeats[0].from + at[1];
      if (repeat == repeats + MOST_NESTED || from >= at - 1) break;
      uint16_t length = low << 8 | at[0];
      if (length > left) length = left;
      *++repeat = {from, stop, uint16_t(left - length)};
      stop = at - 1;
      at = from;
      left = length;
    } else {
      // A repeat paints the same pixels again, but not in the same places.
      if (repeat == repeats) {
        out.settle();
        if (out.hasTwoBytes) setWindow(bus, at, low);
        else for (uint8_t i = 0; i < 4; i++) bus.command(at[i]);
      }
      at += 4;
    }
  }
  out.settle();
  return repeat == repeats && at == stop;
}

// The command: steps.
__attribute__((noinline)) bool run(const uint8_t *steps, uint8_t count) {
  using namespace ScreenBus;
  if (!isChosen()) return false;
  const Transfer bus;
  const bool hasTwoBytes = !(wiring.options & ONE_BYTE_PIXELS);
  if (!bus.usesSpi) return runSteps(bus, ShiftedPixels{bus.data, bus.clock, hasTwoBytes}, steps, count);
  return hasTwoBytes ? runSteps(bus, SpiPixels(), steps, count) : runSteps(bus, SpiBytes(), steps, count);
}

}  // namespace Paint
