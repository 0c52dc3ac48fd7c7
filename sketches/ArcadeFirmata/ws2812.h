// The WS2812's one-wire signal.
#pragma once
#include "quadrature.h"
#include "tone.h"
#include "uart.h"

namespace Ws2812 {

// A bit takes 20 cycles (1.25 us), and is high for 6 of them (375 ns) if 0, or 13 (812 ns) if 1. These are its first 15.
template <uint8_t BIT>
ALWAYS_INLINE void sendBit(Line line, uint8_t value) {
  asm volatile(
      "st %a[input], %[mask] \n"  // Rise.
      "rjmp .+0              \n"
      "nop                   \n"
      "sbrs %[value], %[bit] \n"
      "st %a[input], %[mask] \n"  // A 0 falls here.
      "rjmp .+0              \n"
      "rjmp .+0              \n"
      "nop                   \n"
      "sbrc %[value], %[bit] \n"
      "st %a[input], %[mask] \n"  // A 1 falls here.
      :
      : [value] "r"(value), [bit] "I"(BIT), [input] "e"(line.input), [mask] "r"(line.mask)
      : "memory");
}

ALWAYS_INLINE void rest() { __builtin_avr_delay_cycles(5); }

// Four bits, from this one down. The caller's work, of five cycles or more, stands in for the last one's rest.
template <uint8_t BIT>
ALWAYS_INLINE void sendFour(Line line, uint8_t value) {
  sendBit<BIT>(line, value), rest();
  sendBit<BIT - 1>(line, value), rest();
  sendBit<BIT - 2>(line, value), rest();
  sendBit<BIT - 3>(line, value);
}

// No more than this many take less time than the 9 ms mark that starts an infrared code.
const uint8_t BRIEF_PIXELS = 216;

// Sends pixels, which `Source` reads one at a time. The line must be low. If the remote's pin changes while more than
// `mustFinish` are left, it stops and returns false.
//
// Interrupts are off, since a handler could keep the line low for long enough to latch the strip. Their urgent work
// is done after every fourth bit instead, a little at a time: no serial byte or encoder step is lost, and the tone and
// the clock keep going. Each piece of it must stay under 5 us.
template <typename Source>
ALWAYS_INLINE bool send(Line line, Source source, uint16_t count, uint16_t mustFinish) {
  uint8_t overflows = 0;
  bool isWhole = true;
  noInterrupts();
  for (; count; count--) {
    uint8_t first, second, third;
    source.read(first, second, third);
    sendFour<7>(line, first);
    Uart::receiveIfReady();
    sendFour<3>(line, first);
    Tone::flipIfDue();
    if (Clock::takeOverflow()) overflows++;
    sendFour<7>(line, second);
    Quadrature::sampleIfDue();
    __builtin_avr_delay_cycles(2);
    sendFour<3>(line, second);
    Uart::receiveIfReady();
    sendFour<7>(line, third);
    if (Board::isEdgePending() && count > mustFinish) {
      isWhole = false;
      count = 1;
    }
    sendFour<3>(line, third);
  }
  interrupts();
  Clock::addOverflows(overflows);
  return isWhole;
}

}  // namespace Ws2812
