// NeoPixel strips, joined end to end into one run of pixels.
#pragma once
#include "remote.h"
#include "ws2812.h"

#define QUOTED(text) #text
#define IN_DIGITS(number) QUOTED(number)

namespace Pixels {

const uint8_t MAX_STRIPS = 8;
// The longest that any WS2812 needs the line low between two pictures.
const uint16_t LATCH_US = 300;
// Where each byte on the wire comes from in red, green, blue: node-pixel's GRB, RGB and BRG.
const uint8_t ORDERS[][3] PROGMEM = {{1, 0, 2}, {0, 1, 2}, {2, 0, 1}};
const uint8_t PALETTE_BYTES = 16 * 3;

// The most memory that any strips take.
const uint16_t MOST_BYTES = max(MOST_PIXELS * 3, PALETTE_BYTES + MOST_PALETTE_PIXELS / 2);

// The forms of the commands. The wide ones have room for a Mega's pins and pixels, and so have those for a palette.
enum Form : uint8_t { NARROW, WIDE, PALETTE };

struct Strip {
  uint8_t pin : Board::PIN_BITS;
  uint8_t order : 2;
  uint16_t length;
};

Strip strips[MAX_STRIPS];
uint8_t stripCount;
// Red, green and blue for each pixel. Or for each of a palette's colours, followed by four bits for each pixel.
uint8_t *colours;
bool hasPalette;
uint16_t total;
uint16_t shownUs;
// A show was passed over for the sake of an infrared code.
bool showOwed;

// The two ways to read the pixels in turn, each as its three bytes on the wire.
struct InFullColour {
  const uint8_t *pixel;
  uint8_t order[3];

  ALWAYS_INLINE InFullColour(uint16_t first, uint8_t orderNumber) : pixel(colours + first * 3) {
    const uint8_t *const kept = ORDERS[orderNumber];
    order[0] = pgm_read_byte(kept), order[1] = pgm_read_byte(kept + 1), order[2] = pgm_read_byte(kept + 2);
  }

  ALWAYS_INLINE void read(uint8_t &first, uint8_t &second, uint8_t &third) {
    first = pixel[order[0]], second = pixel[order[1]], third = pixel[order[2]];
    pixel += 3;
  }
};

struct FromPalette {
  const uint8_t *palette, *pair;
  bool isSecondOfPair;

  ALWAYS_INLINE explicit FromPalette(uint16_t first)
      : palette(colours), pair(colours + PALETTE_BYTES + first / 2), isSecondOfPair(first % 2) {}

  ALWAYS_INLINE void read(uint8_t &green, uint8_t &red, uint8_t &blue) {
    const uint8_t index = isSecondOfPair ? *pair++ & 0x0F : *pair >> 4;
    isSecondOfPair ^= 1;
    const uint8_t *const colour = palette + uint8_t(index * 3);
    red = colour[0], green = colour[1], blue = colour[2];
  }
};

// Functions of their own, so that all that a pixel needs stays in registers.
__attribute__((noinline)) bool sendInFullColour(Line line, uint16_t first, const Strip &strip, uint16_t mustFinish) {
  return Ws2812::send(line, InFullColour(first, strip.order), strip.length, mustFinish);
}

__attribute__((noinline)) bool sendFromPalette(Line line, uint16_t first, const Strip &strip, uint16_t mustFinish) {
  return Ws2812::send(line, FromPalette(first), strip.length, mustFinish);
}

uint16_t byteCount() { return hasPalette ? PALETTE_BYTES + (total + 1) / 2 : total * 3; }

// How many pixels can be given any colour.
uint16_t fullColourCount() { return hasPalette ? 0 : total; }

void release() {
  free(colours);
  colours = nullptr;
  stripCount = total = 0;
  hasPalette = showOwed = false;
}

// Three bytes a strip: its colour order and pin, then its length as two seven-bit bytes. Only the narrow form has an
// order: in the others the first byte is all pin, and the order is GRB. Says why if it refuses.
void configure(Form form, const uint8_t *arguments, uint8_t count) {
  release();
  const uint8_t wanted = count / 3;
  if (count % 3 || wanted > MAX_STRIPS) return Report::text(PSTR("Pixels: at most 8 strips"));
  uint16_t sum = 0;
  for (uint8_t i = 0; i < wanted; i++, arguments += 3) {
    const uint8_t pin = form == NARROW ? arguments[0] & 0x1F : arguments[0], order = form == NARROW ? arguments[0] >> 5 : 0;
    const uint16_t length = joined(arguments + 1);
    if (!Pins::isDigital(pin) || order >= sizeof ORDERS / 3) return Report::text(PSTR("Pixels: bad pin or order"));
    sum += length;
    if (form != PALETTE && sum > MOST_PIXELS) return Report::text(PSTR("Pixels: at most " IN_DIGITS(MOST_PIXELS) " pixels"));
    if (sum > MOST_PALETTE_PIXELS) return Report::text(PSTR("Pixels: at most " IN_DIGITS(MOST_PALETTE_PIXELS) " pixels"));
    strips[i] = {pin, order, length};
  }
  hasPalette = form == PALETTE;
  total = sum;
  colours = allocate<uint8_t>(byteCount());
  if (!colours) return release();
  stripCount = wanted;
  for (uint8_t i = 0; i < stripCount; i++) Pins::own(strips[i].pin).set(LOW);
}

// Until it has sent `yielding` pixels, it stops if an infrared code begins, and the show is then owed.
void show(uint16_t yielding = 0) {
  showOwed = false;
  while (uint16_t(micros() - shownUs) < LATCH_US) continue;
  uint16_t first = 0;
  for (const Strip *strip = strips; strip < strips + stripCount && !showOwed; first += strip++->length) {
    const uint16_t end = first + strip->length, mustFinish = end > yielding ? end - yielding : 0;
    const Line line = Pins::own(strip->pin);
    line.set(LOW);
    if (first < yielding && Remote::receiving()) showOwed = true;
    else if (hasPalette) showOwed = !sendFromPalette(line, first, *strip, mustFinish);
    else showOwed = !sendInFullColour(line, first, *strip, mustFinish);
  }
  shownUs = micros();
}

// A show would spoil an infrared code, and a long one would hide the start of the next. If it is passed over, the host
// is asked to send it again, since only the host can leave time for it on the wire.
void showUnlessInterrupted() {
  if (Remote::receiving()) showOwed = true;
  else show(total > Ws2812::BRIEF_PIXELS ? total - Ws2812::BRIEF_PIXELS : 0);
}

void blank() {
  memset(colours, 0, byteCount());
  show();
}

// The command: whether to show afterwards, the first pixel, then red, green and blue for each pixel from there.
// In the wide form the first pixel's number takes two bytes.
bool writeRun(Form form, const uint8_t *arguments, uint8_t count) {
  const uint8_t HEADER = form == WIDE ? 3 : 2;
  if (count < HEADER) return false;
  const uint16_t first = form == WIDE ? word(arguments[2], arguments[1]) : arguments[1];
  const uint8_t length = count - HEADER;
  if (length % 3 || first > total || first + length / 3 > fullColourCount()) return false;
  memcpy(colours + first * 3, arguments + HEADER, length);
  if (arguments[0]) showUnlessInterrupted();
  return true;
}

// The command: whether to show afterwards, where to write in the palette and the pixels that follow it, then bytes.
bool writePaletteRun(const uint8_t *arguments, uint8_t count) {
  const uint8_t HEADER = 3;
  if (count < HEADER || !hasPalette) return false;
  const uint16_t offset = word(arguments[2], arguments[1]), size = byteCount();
  const uint8_t length = count - HEADER;
  if (offset > size || length > size - offset) return false;
  memcpy(colours + offset, arguments + HEADER, length);
  if (arguments[0]) showUnlessInterrupted();
  return true;
}

}  // namespace Pixels
