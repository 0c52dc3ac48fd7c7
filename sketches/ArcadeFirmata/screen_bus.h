// The wires to a screen with a data/command pin: the processor's own SPI where the pins allow it, or else any pins.
#pragma once
#include "shift_out.h"

namespace ScreenBus {

enum Option : uint8_t { MAY_USE_SPI = 1, CLOCK_IDLES_HIGH = 2, ONE_BYTE_PIXELS = 4 };

// As on the wire.
struct Wiring {
  uint8_t data, clock, select, mode, options;
} wiring;

// The command: the pins of the screen that the next commands are for, and its options.
bool choose(const uint8_t *arguments, uint8_t count) {
  if (count != sizeof wiring) return false;
  const Wiring &given = *reinterpret_cast<const Wiring *>(arguments);
  if (!Pins::isDigital(given.data) || !Pins::isDigital(given.clock) || !Pins::isDigital(given.mode)) return false;
  if (!ShiftOut::isOptionalPin(given.select)) return false;
  wiring = given;
  return true;
}

bool isChosen() { return wiring.data != ShiftOut::NO_PIN; }

// At 8 MHz a byte takes 16 cycles, and the next may be written 18 cycles after it. Counting them is a fifth quicker
// than asking the SPI whether it has finished, and an interrupt can only make the wait longer.
const uint8_t SPI_BYTE_CYCLES = 18;

ALWAYS_INLINE void spiWrite(uint8_t value) {
  SPDR = value;
  __builtin_avr_delay_cycles(SPI_BYTE_CYCLES - 1);
}

// One command's use of the bus. Other parts may share its pins, so it leaves the screen deselected and the SPI off.
class Transfer {
 public:
  Transfer() : data(Pins::own(wiring.data)), clock(Pins::own(wiring.clock)), mode(Pins::own(wiring.mode)) {
    // With no mask, flipping it does nothing.
    select = wiring.select == ShiftOut::NO_PIN ? Line{data.input, 0} : Pins::own(wiring.select);
    const bool idlesHigh = wiring.options & CLOCK_IDLES_HIGH;
    clock.set(idlesHigh);
    mode.set(HIGH);
    // If SS were an input, a low on it would stop the SPI.
    const Line ss = Line::of(SS);
    usesSpi = wiring.options & MAY_USE_SPI && wiring.data == MOSI && wiring.clock == SCK && ss.input[1] & ss.mask;
    if (usesSpi) {
      SPSR = _BV(SPI2X);
      // The mode first, so that the clock does not twitch as the SPI takes it over.
      SPCR = idlesHigh ? _BV(MSTR) | _BV(CPOL) | _BV(CPHA) : _BV(MSTR);
      SPCR |= _BV(SPE);
    }
    select.set(LOW);
  }

  ~Transfer() {
    select.set(HIGH);
    SPCR &= ~_BV(SPE);
  }

  void write(uint8_t value) const { usesSpi ? spiWrite(value) : shift(value); }

  void command(uint8_t code) const {
    mode.flip();
    write(code);
    mode.flip();
  }

  // The same pixel, `count` times. That must not be 0.
  ALWAYS_INLINE void pour(uint16_t pixel, uint16_t count) const {
    if (usesSpi && !(wiring.options & ONE_BYTE_PIXELS)) pourOnSpi(pixel, count);
    else pourSlowly(pixel, count);
  }

 private:
  Line data, clock, mode, select;
  bool usesSpi;

  ALWAYS_INLINE static void pourOnSpi(uint16_t pixel, uint16_t count) {
    // In assembly, since the loop's own four cycles are part of the second byte's wait. A jump to the next word is two.
    asm volatile(
        "1: out %[spdr], %B[pixel] \n .rept 8 \n rjmp . \n .endr \n nop \n"
        "   out %[spdr], %A[pixel] \n .rept 6 \n rjmp . \n .endr \n nop \n"
        "   sbiw %[count], 1 \n brne 1b \n nop"
        : [count] "+w"(count)
        : [pixel] "r"(pixel), [spdr] "I"(_SFR_IO_ADDR(SPDR)));
  }

  __attribute__((noinline)) void pourSlowly(uint16_t pixel, uint16_t count) const {
    do {
      if (!(wiring.options & ONE_BYTE_PIXELS)) write(highByte(pixel));
      write(lowByte(pixel));
    } while (--count);
  }

  __attribute__((noinline)) void shift(uint8_t value) const {
    // Copies, which the compiler keeps in registers.
    const Line dataLine = data, clockLine = clock;
    // A 1 for each bit that differs from the one before it.
    uint8_t changes = value ^ value >> 1;
    if (dataLine.input[2] & dataLine.mask) changes ^= 0x80;
    const auto send = [&](uint8_t bit) __attribute__((always_inline)) {
      if (changes & _BV(bit)) dataLine.flip();
      clockLine.flip();
      clockLine.flip();
    };
    send(7), send(6), send(5), send(4), send(3), send(2), send(1), send(0);
  }
};

// The command: any number of the screen's own commands, each a code, a count and that many parameters.
bool sendCommands(const uint8_t *arguments, uint8_t count) {
  if (!isChosen()) return false;
  const Transfer transfer;
  for (const uint8_t *const end = arguments + count; arguments < end;) {
    if (end - arguments < 2 || end - arguments < 2 + arguments[1]) return false;
    transfer.command(*arguments++);
    for (uint8_t left = *arguments++; left; left--) transfer.write(*arguments++);
  }
  return true;
}

}  // namespace ScreenBus
