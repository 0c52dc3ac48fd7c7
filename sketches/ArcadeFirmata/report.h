// What the sketch tells the host beyond plain Firmata.
#pragma once
#include <Firmata.h>
#include <util/crc16.h>

#include "uart.h"

namespace Report {

// One of the sysex numbers that Firmata leaves to sketches.
const uint8_t SYSEX = 0x0A;
const uint16_t CRC_START = 0xFFFF;
const uint8_t MAX_ARGUMENTS = 5;
// Seven bytes travel as eight: their top bits, then the rest of each.
const uint8_t GROUP_BYTES = 7;

enum Kind : uint8_t { IDENTITY, STATUS, REMOTE_CODE, REMOTE_REPEAT };

void putGroup(const uint8_t *bytes, uint8_t count) {
  uint8_t topBits = 0;
  for (uint8_t i = count; i--;) topBits = topBits << 1 | bytes[i] >> 7;
  Uart::put(topBits);
  while (count--) Uart::put(*bytes++ & 0x7F);
}

void send(Kind kind, const uint8_t *arguments, uint8_t count) {
  uint8_t body[1 + MAX_ARGUMENTS + sizeof CRC_START] = {kind};
  memcpy(body + 1, arguments, count);
  uint8_t length = 1 + count;
  uint16_t crc = CRC_START;
  for (uint8_t i = 0; i < length; i++) crc = _crc_ccitt_update(crc, body[i]);
  body[length++] = lowByte(crc);
  body[length++] = highByte(crc);

  Uart::put(START_SYSEX);
  Uart::put(SYSEX);
  for (uint8_t at = 0; at < length; at += GROUP_BYTES) putGroup(body + at, min(length - at, GROUP_BYTES));
  Uart::put(END_SYSEX);
}

// A byte inside a plain Firmata sysex.
void putSplit(uint8_t value) {
  Uart::put(value & 0x7F);
  Uart::put(value >> 7);
}

// Firmata's string message, from flash: Firmata.sendString() would keep every text in RAM.
void text(PGM_P message) {
  Uart::put(START_SYSEX);
  Uart::put(STRING_DATA);
  while (const char letter = pgm_read_byte(message++)) putSplit(letter);
  Uart::put(END_SYSEX);
}

}  // namespace Report

// Two seven-bit bytes of a plain Firmata sysex, low first.
inline uint16_t joined(const uint8_t *bytes) { return bytes[0] + (bytes[1] << 7); }
