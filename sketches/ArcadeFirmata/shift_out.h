// Bytes clocked out on any pins, highest bit first: a MAX7219 chain, or an SPI OLED.
#pragma once
#include "pins.h"

namespace ShiftOut {

// D0 belongs to the serial port, so its number is free to mean "not wired".
const uint8_t NO_PIN = 0;

struct Header {
  uint8_t data, clock, select;
  // An OLED's data/command pin, and the level to hold it at.
  uint8_t mode, modeLevel;
  // The select pin rises after each group of this many bytes.
  uint8_t latchBytes;
};

__attribute__((noinline)) void send(Line data, Line clock, const uint8_t *bytes, uint8_t count) {
  data.set(LOW);
  uint8_t previous = 0;
  while (count--) {
    const uint8_t value = *bytes++;
    // A 1 for each bit that differs from the one before it.
    uint8_t changes = value ^ (value >> 1 | previous << 7);
    previous = value;
    for (uint8_t left = 8; left; left--, changes <<= 1) {
      if (changes & 0x80) data.flip();
      clock.flip();
      clock.flip();
    }
  }
}

bool isOptionalPin(uint8_t pin) { return pin == NO_PIN || Pins::isDigital(pin); }

// The command: a header, then the bytes.
__attribute__((noinline)) bool write(const uint8_t *arguments, uint8_t count) {
  if (count < sizeof(Header)) return false;
  const Header &header = *reinterpret_cast<const Header *>(arguments);
  count -= sizeof header;
  if (!Pins::isDigital(header.data) || !Pins::isDigital(header.clock)) return false;
  if (!isOptionalPin(header.select) || !isOptionalPin(header.mode)) return false;
  // Bytes that fill only part of a latch are repeated, which gives one word to every module of a long chain.
  const uint8_t groupBytes = count && count < header.latchBytes ? count : header.latchBytes;
  if (!groupBytes || count % groupBytes || header.latchBytes % groupBytes) return false;

  const Line data = Pins::own(header.data), clock = Pins::own(header.clock);
  // With no mask, flipping it does nothing.
  const Line select = header.select == NO_PIN ? Line{data.input, 0} : Pins::own(header.select);
  if (header.mode != NO_PIN) Pins::own(header.mode).set(header.modeLevel);
  clock.set(LOW);
  for (const uint8_t *bytes = arguments + sizeof header; count; count -= groupBytes) {
    select.set(LOW);
    for (uint8_t left = header.latchBytes; left; left -= groupBytes) send(data, clock, bytes, groupBytes);
    select.set(HIGH);
    bytes += groupBytes;
  }
  return true;
}

}  // namespace ShiftOut
