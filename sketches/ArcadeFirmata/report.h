// All that the sketch tells the host: its own reports, and plain Firmata.
#pragma once
#include <util/crc16.h>

#include "firmata_codes.h"
#include "uart.h"

namespace Report {

// One of the sysex numbers that Firmata leaves to sketches.
const uint8_t SYSEX = 0x0A;
const uint16_t CRC_START = 0xFFFF;
// Seven bytes travel as eight: their top bits, then the rest of each.
const uint8_t GROUP_BYTES = 7;

enum Kind : uint8_t { IDENTITY, STATUS, REMOTE_CODE, REMOTE_REPEAT, FIRMATA, ENCODER };
// Added to the kind when the report's number follows it.
const uint8_t NUMBERED = 0x80;
// There is no room to keep a report in case it is lost, so it goes twice, unless a newer one will soon follow.
enum Copies : uint8_t { ONCE = 1, TWICE };

// The host has asked that nothing come without a checksum: an Uno's USB chip spoils a byte now and then at fast rates.
bool isChecked;
uint8_t number;

// The report that is being sent.
uint8_t group[GROUP_BYTES];
uint8_t groupLength;
uint16_t crc;

void putGroup() {
  uint8_t topBits = 0;
  for (uint8_t i = groupLength; i--;) topBits = topBits << 1 | group[i] >> 7;
  Uart::put(topBits);
  for (uint8_t i = 0; i < groupLength; i++) Uart::put(group[i] & 0x7F);
  groupLength = 0;
}

void pack(uint8_t value) {
  crc = _crc_ccitt_update(crc, value);
  group[groupLength++] = value;
  if (groupLength == GROUP_BYTES) putGroup();
}

void begin(Kind kind) {
  Uart::put(START_SYSEX);
  Uart::put(SYSEX);
  crc = CRC_START;
  pack(isChecked ? kind | NUMBERED : kind);
  if (isChecked) pack(number);
}

void end() {
  const uint16_t checksum = crc;
  pack(lowByte(checksum));
  pack(highByte(checksum));
  if (groupLength) putGroup();
  Uart::put(END_SYSEX);
}

template <typename Body>
void report(Kind kind, Copies copies, Body packBody) {
  for (uint8_t left = isChecked ? copies : ONCE; left--;) {
    begin(kind);
    packBody();
    end();
    // So that two wrong bytes in a row cannot spoil both.
    if (left) Uart::put(Uart::IDLE);
  }
  number++;
}

void send(Kind kind, const uint8_t *arguments, uint8_t count) {
  report(kind, TWICE, [=] {
    for (uint8_t i = 0; i < count; i++) pack(arguments[i]);
  });
}

// A byte of a Firmata message. Only for the bodies that are given to firmata() and sysex().
void put(uint8_t value) { isChecked ? pack(value) : Uart::put(value); }

void putSplit(uint8_t value) {
  put(value & 0x7F);
  put(value >> 7);
}

// One whole Firmata message. The body may be called twice.
template <typename Body>
void firmata(Copies copies, Body putMessage) {
  isChecked ? report(FIRMATA, copies, putMessage) : putMessage();
}

template <typename Body>
void sysex(uint8_t command, Copies copies, Body putBody) {
  firmata(copies, [&] {
    put(START_SYSEX);
    put(command);
    putBody();
    put(END_SYSEX);
  });
}

// A Firmata message of three bytes, whose number is sent seven bits at a time.
void triple(uint8_t status, uint16_t value, Copies copies) {
  firmata(copies, [=] {
    put(status);
    put(value & 0x7F);
    put(value >> 7);
  });
}

void version() { triple(REPORT_VERSION, FIRMATA_MINOR_VERSION << 7 | FIRMATA_MAJOR_VERSION, TWICE); }

void putText(PGM_P letters) {
  while (const char letter = pgm_read_byte(letters++)) putSplit(letter);
}

void text(PGM_P message) {
  sysex(STRING_DATA, TWICE, [=] { putText(message); });
}

void firmware() {
  // node-pixel refuses firmware of any other name.
  static const char NAME[] PROGMEM = "node_pixel_firmata.ino";
  sysex(REPORT_FIRMWARE, TWICE, [] {
    put(FIRMATA_MAJOR_VERSION);
    put(FIRMATA_MINOR_VERSION);
    putText(NAME);
  });
}

}  // namespace Report

// Two seven-bit bytes of a plain Firmata sysex, low first.
inline uint16_t joined(const uint8_t *bytes) { return bytes[0] + (bytes[1] << 7); }
