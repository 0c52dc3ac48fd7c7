// The WS2812's one-wire signal.
#pragma once
#include "quadrature.h"
#include "tone.h"
#include "uart.h"

namespace Ws2812 {

// A bit takes 20 cycles (1.25 us), and is high for 6 of them (375 ns) if 0, or 13 (812 ns) if 1.
ALWAYS_INLINE void sendBits(Line line, uint8_t value) {
  uint8_t left = 8;
  asm volatile(
      "1: st %a[input], %[mask] \n"  // Rise.
      "   rjmp .+0              \n"
      "   nop                   \n"
      "   sbrs %[value], 7      \n"
      "   st %a[input], %[mask] \n"  // A 0 falls here.
      "   rjmp .+0              \n"
      "   rjmp .+0              \n"
      "   nop                   \n"
      "   sbrc %[value], 7      \n"
      "   st %a[input], %[mask] \n"  // A 1 falls here.
      "   lsl %[value]          \n"
      "   nop                   \n"
      "   dec %[left]           \n"
      "   brne 1b               \n"
      : [value] "+r"(value), [left] "+r"(left)
      : [input] "e"(line.input), [mask] "r"(line.mask));
}

// No more than this many take less time than the 9 ms mark that starts an infrared code.
const uint8_t BRIEF_PIXELS = 216;

// How many more pixels of this show give way to the remote, and whether one has.
Board::PixelCount yieldingPixels;
bool hasYielded;

// Sends pixels of three bytes, in an order that is kept in flash. The line must be low.
//
// Interrupts are off, since a handler could keep the line low for long enough to latch the strip. Their urgent work
// is done between bytes instead, a little at a time: no serial byte is lost, and the tone and the clock keep going.
__attribute__((noinline)) void send(Line line, const uint8_t *pixel, Board::PixelCount count, const uint8_t order[3]) {
  const uint8_t first = pgm_read_byte(order), second = pgm_read_byte(order + 1), third = pgm_read_byte(order + 2);
  uint8_t overflows = 0;
  noInterrupts();
  for (; count; count--, pixel += 3) {
    sendBits(line, pixel[first]);
    Uart::receiveIfReady();
    Quadrature::sampleIfDue();
    sendBits(line, pixel[second]);
    Tone::flipIfDue();
    if (Clock::takeOverflow()) overflows++;
    if (Board::IS_LARGE && yieldingPixels) {
      yieldingPixels--;
      if (Board::isEdgePending()) {
        hasYielded = true;
        count = 1;
      }
    }
    sendBits(line, pixel[third]);
    Uart::receiveIfReady();
  }
  interrupts();
  Clock::addOverflows(overflows);
}

}  // namespace Ws2812
