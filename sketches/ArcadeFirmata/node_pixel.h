// The messages that the node-pixel library sends.
#pragma once
#include "pixels.h"

namespace NodePixel {

const uint8_t SYSEX = 0x51;

enum Command : uint8_t { OFF, CONFIG, SHOW, SET_PIXEL, SET_STRIP, SHIFT_PIXELS };
const uint8_t SHIFT_PLACES = 0x1F, SHIFT_FORWARD = 0x20, SHIFT_WRAPS = 0x40;

// The colour is 0xRRGGBB as four seven-bit bytes, low first.
void fill(uint16_t first, uint16_t count, const uint8_t *colour) {
  if (first + count > Pixels::fullColourCount()) return;
  const uint8_t red = colour[2] >> 2 | colour[3] << 5, green = colour[1] >> 1 | colour[2] << 6, blue = joined(colour);
  for (uint8_t *at = Pixels::colours + first * 3; count; count--) {
    *at++ = red;
    *at++ = green;
    *at++ = blue;
  }
}

void reverse(uint8_t *from, uint8_t *to) {
  while (to - from > 1) {
    const uint8_t kept = *from;
    *from++ = *--to;
    *to = kept;
  }
}

void shift(uint8_t options) {
  if (!Pixels::fullColourCount()) return;
  const uint8_t places = options & SHIFT_PLACES;
  const bool forward = options & SHIFT_FORWARD, wraps = options & SHIFT_WRAPS;
  const uint8_t moved = 3 * (wraps ? places % Pixels::total : min(places, Pixels::total));
  uint8_t *const start = Pixels::colours, *const end = start + Pixels::byteCount();
  uint8_t *const split = forward ? end - moved : start + moved;
  if (!wraps) memset(forward ? split : start, 0, moved);
  // Three reversals swap the two parts with no second buffer.
  reverse(start, split);
  reverse(split, end);
  reverse(start, end);
}

void handle(const uint8_t *arguments, uint8_t count) {
  if (count-- == 0) return;
  const uint8_t command = *arguments++;
  if (command == OFF) Pixels::blank();
  if (command == CONFIG) Pixels::configure(Pixels::NARROW, arguments, count);
  if (command == SHOW) Pixels::show();
  if (command == SET_PIXEL && count == 6) fill(joined(arguments), 1, arguments + 2);
  if (command == SET_STRIP && count == 4) fill(0, Pixels::total, arguments);
  if (command == SHIFT_PIXELS && count == 1) shift(arguments[0]);
}

}  // namespace NodePixel
