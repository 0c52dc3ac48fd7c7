// NeoPixel strips, joined end to end into one run of pixels.
#pragma once
#include "remote.h"
#include "ws2812.h"

namespace Pixels {

const uint8_t MAX_STRIPS = 8, MAX_PIXELS = 216;
// The longest that any WS2812 needs the line low between two pictures.
const uint16_t LATCH_US = 300;
// Where each byte on the wire comes from in red, green, blue: node-pixel's GRB, RGB and BRG.
const uint8_t ORDERS[][3] PROGMEM = {{1, 0, 2}, {0, 1, 2}, {2, 0, 1}};

struct Strip {
  uint8_t pin : 5;
  uint8_t order : 2;
  uint8_t length;
};

Strip strips[MAX_STRIPS];
uint8_t stripCount;
// Red, green and blue for each pixel.
uint8_t *colours;
uint8_t total;
uint16_t shownMs;
// A show was passed over for the sake of an infrared code.
bool showOwed;

uint16_t byteCount() { return total * 3; }

void release() {
  free(colours);
  colours = nullptr;
  stripCount = total = 0;
  showOwed = false;
}

// Three bytes a strip: its colour order and pin, then its length as two seven-bit bytes. Says why if it refuses.
void configure(const uint8_t *arguments, uint8_t count) {
  release();
  const uint8_t wanted = count / 3;
  if (count % 3 || wanted > MAX_STRIPS) return Report::text(PSTR("Pixels: at most 8 strips"));
  uint16_t sum = 0;
  for (uint8_t i = 0; i < wanted; i++, arguments += 3) {
    const uint8_t pin = arguments[0] & 0x1F, order = arguments[0] >> 5;
    const uint16_t length = joined(arguments + 1);
    if (!Pins::isDigital(pin) || order >= sizeof ORDERS / 3) return Report::text(PSTR("Pixels: bad pin or order"));
    sum += length;
    if (sum > MAX_PIXELS) return Report::text(PSTR("Pixels: at most 216 pixels"));
    strips[i] = {pin, order, uint8_t(length)};
  }
  colours = allocate<uint8_t>(sum * 3);
  if (!colours) return;
  stripCount = wanted;
  total = sum;
  for (uint8_t i = 0; i < stripCount; i++) Pins::own(strips[i].pin).set(LOW);
}

void show() {
  showOwed = false;
  // The clock moves by as much as 2 ms at a time.
  if (Clock::since(shownMs) <= 2) delayMicroseconds(LATCH_US);
  const uint8_t *pixel = colours;
  for (const Strip *strip = strips; strip < strips + stripCount; pixel += strip++->length * 3) {
    const Line line = Pins::own(strip->pin);
    line.set(LOW);
    Ws2812::send(line, pixel, strip->length, ORDERS[strip->order]);
  }
  shownMs = Clock::nowMs();
}

void blank() {
  memset(colours, 0, byteCount());
  show();
}

// The command: whether to show afterwards, the first pixel, then red, green and blue for each pixel from there.
bool writeRun(const uint8_t *arguments, uint8_t count) {
  const uint8_t HEADER = 2;
  if (count < HEADER) return false;
  const uint16_t offset = arguments[1] * 3;
  const uint8_t length = count - HEADER;
  if (length % 3 || offset + length > byteCount()) return false;
  memcpy(colours + offset, arguments + HEADER, length);
  if (!arguments[0]) return true;
  // The host is asked to send the show again, since only the host can leave time for it on the wire.
  if (Remote::receiving()) showOwed = true;
  else show();
  return true;
}

}  // namespace Pixels
