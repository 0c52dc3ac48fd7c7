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
__attribute__((noinline)) bool choose(const uint8_t *arguments, uint8_t count) {
  if (count != sizeof wiring) return false;
  const Wiring &given = *reinterpret_cast<const Wiring *>(arguments);
  if (!Pins::isDigital(given.data) || !Pins::isDigital(given.clock) || !Pins::isDigital(given.mode)) return false;
  if (!ShiftOut::isOptionalPin(given.select)) return false;
  wiring = given;
  return true;
}

bool isChosen() { return wiring.data != ShiftOut::NO_PIN; }

ALWAYS_INLINE void shift(Line data, Line clock, uint8_t value) {
  // A 1 for each bit that differs from the one before it.
  uint8_t changes = value ^ value >> 1;
  if (data.input[2] & data.mask) changes ^= 0x80;
  // In assembly, since the compiler would load the two pointers afresh for every bit.
#define SHIFT(bit) "sbrc %[changes], " #bit " \n st Z, %[data] \n st X, %[clock] \n st X, %[clock] \n"
  asm volatile(SHIFT(7) SHIFT(6) SHIFT(5) SHIFT(4) SHIFT(3) SHIFT(2) SHIFT(1) SHIFT(0)
               :
               : [changes] "r"(changes), "z"(data.input), [data] "r"(data.mask), "x"(clock.input), [clock] "r"(clock.mask)
               : "memory");
#undef SHIFT
}

// One command's use of the wires. Other parts may share them, so it leaves the screen deselected and the SPI off.
struct Transfer {
  Line data, clock, mode, select;
  bool usesSpi;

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

  // Returns once the byte has gone.
  __attribute__((noinline)) void write(uint8_t value) const {
    if (!usesSpi) return shift(data, clock, value);
    // Reading the status first clears the flag that the last byte left.
    (void)SPSR;
    SPDR = value;
    loop_until_bit_is_set(SPSR, SPIF);
  }

  void command(uint8_t code) const {
    mode.flip();
    write(code);
    mode.flip();
  }
};

// Each of the ways below to send pixels has the same calls. Their counts must not be 0.

// Pixels on any pins.
struct ShiftedPixels {
  const Line data, clock;
  const bool hasTwoBytes;

  ALWAYS_INLINE void settle() const {}

  ALWAYS_INLINE void put(uint16_t pixel) const {
    if (hasTwoBytes) shift(data, clock, highByte(pixel));
    shift(data, clock, lowByte(pixel));
  }

  ALWAYS_INLINE void putSome(uint16_t pixel, uint16_t count) const {
    do put(pixel);
    while (--count);
  }

  ALWAYS_INLINE void putMany(uint16_t pixel, uint16_t count) const { putSome(pixel, count); }
};

// Pixels on the SPI, at 8 MHz. A call returns while its last byte is still going, so that the caller's work costs nothing.
struct OnSpi {
  // Stands in for the SPI's own flag until a byte has been written.
  uint8_t idle = _BV(SPIF);

  // Call it before each write.
  ALWAYS_INLINE void finish() {
    while (!((SPSR | idle) & _BV(SPIF))) continue;
    idle = 0;
  }

  // Call it before the bus is used in any other way.
  ALWAYS_INLINE void settle() {
    finish();
    idle = _BV(SPIF);
  }
};

struct SpiBytes : OnSpi {
  static const bool hasTwoBytes = false;

  ALWAYS_INLINE void put(uint8_t pixel) {
    finish();
    SPDR = pixel;
  }

  ALWAYS_INLINE void putSome(uint8_t pixel, uint16_t count) {
    do put(pixel);
    while (--count);
  }

  ALWAYS_INLINE void putMany(uint8_t pixel, uint16_t count) { putSome(pixel, count); }
};

// A byte takes 16 cycles, and the next may be written 18 cycles after it. Counting those is a fifth quicker than asking
// the SPI whether it has finished, and an interrupt can only make the wait longer.
struct SpiPixels : OnSpi {
  static const bool hasTwoBytes = true;

// Spelt out, since the compiler judges the size of assembly by its lines. A jump to the next word takes two cycles.
#define WAIT_2 "rjmp . \n"
#define WAIT_4 WAIT_2 WAIT_2
#define WAIT_8 WAIT_4 WAIT_4
// Reading the status before the last byte is written clears the flag that the byte before it left.
#define LAST_PIXEL "out %[spdr], %B[pixel] \n" WAIT_8 WAIT_8 "nop \n in __tmp_reg__, %[spsr] \n out %[spdr], %A[pixel]"
#define SPI_OPERANDS [pixel] "r"(pixel), [spdr] "I"(_SFR_IO_ADDR(SPDR)), [spsr] "I"(_SFR_IO_ADDR(SPSR))

  ALWAYS_INLINE void put(uint16_t pixel) {
    finish();
    asm volatile(LAST_PIXEL::SPI_OPERANDS);
  }

  ALWAYS_INLINE void putSome(uint16_t pixel, uint8_t count) {
    finish();
    asm volatile(
        "   rjmp 2f \n"
        "1: out %[spdr], %B[pixel] \n" WAIT_8 WAIT_8 "nop \n out %[spdr], %A[pixel] \n" WAIT_8 WAIT_4 WAIT_2
        "2: dec %[count] \n brne 1b \n nop \n" LAST_PIXEL
        : [count] "+r"(count)
        : SPI_OPERANDS);
  }

  // While a command runs the host sends idle bytes, and their interrupts would take a fifth of the time. So this reads
  // the serial port itself, while it waits for the SPI. It hands back to the interrupt at the first byte that matters.
  ALWAYS_INLINE void putMany(uint16_t pixel, uint16_t count) {
    uint8_t received;
    finish();
    Uart::setListening(false);
    asm volatile(
        "   rjmp 4f \n"
        "1: out %[spdr], %B[pixel] \n"
        "   ldi %[received], %[idle] \n lds __tmp_reg__, %[status] \n"
        "   sbrs __tmp_reg__, %[rxc] \n rjmp 2f \n lds %[received], %[udr] \n rjmp 3f \n"
        "2: rjmp . \n nop \n"
        "3: " WAIT_8 "out %[spdr], %A[pixel] \n" WAIT_8 WAIT_2 "nop \n"
        "   cpi %[received], %[idle] \n brne 5f \n"
        "4: sbiw %[count], 1 \n brne 1b \n"
        "   ldi %[received], %[idle] \n adiw %[count], 1 \n rjmp 6f \n"
        "5: " WAIT_4 "6:"
        : [count] "+w"(count), [received] "=&d"(received)
        : SPI_OPERANDS, [idle] "M"(int(Uart::IDLE)), [rxc] "I"(RXC0), [status] "n"(_SFR_MEM_ADDR(UCSR0A)),
          [udr] "n"(_SFR_MEM_ADDR(UDR0)));
    if (received != Uart::IDLE) Uart::keep(received);
    Uart::setListening(true);
    idle = _BV(SPIF);
    for (; count > 0xFF; count -= 0xFF) putSome(pixel, 0xFF);
    putSome(pixel, count);
  }

#undef WAIT_2
#undef WAIT_4
#undef WAIT_8
#undef LAST_PIXEL
#undef SPI_OPERANDS
};

// The command: any number of the screen's own commands, each a code, a count and that many parameters.
__attribute__((noinline)) bool sendCommands(const uint8_t *arguments, uint8_t count) {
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
