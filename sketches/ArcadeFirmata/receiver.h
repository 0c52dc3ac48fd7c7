// Sorts incoming bytes into our frames and plain Firmata messages.
//
// The library's parser is given only whole messages that fit it: it overruns its buffer on a long string, and would
// finish a broken message with bytes from the next.
#pragma once
#include "standard.h"

namespace Receiver {

const uint8_t FRAME_START = 0xAA;
// A sequence number and a command before the arguments, and a checksum after them.
const uint8_t FRAME_HEADER = 2, FRAME_OVERHEAD = 4;
// The bytes taken in one turn of the main loop, so that inputs are still read under a flood.
const uint8_t TURN_BYTES = 24;
// A group's byte of top bits is kept under a marker bit, which is all that remains when the group is used up.
const uint8_t GROUP_MARKER = 0x80, GROUP_OVER = 1;

enum State : uint8_t { BETWEEN, IN_MESSAGE, IN_SYSEX, IN_FRAME, IN_DAMAGED_FRAME };

State state;
uint8_t buffer[FRAME_OVERHEAD + 1 + Twi::BUFFER_SIZE];
uint8_t length;
uint8_t messageLength;
uint8_t topBits;
uint16_t crc;

void passToFirmata() {
  state = BETWEEN;
  // Replies keep the order of their queries.
  if (Twi::versionOwed) Twi::finish();
  if (buffer[0] == REPORT_VERSION && Twi::busy() && !Twi::stuck) Twi::versionOwed = true;
  else for (uint8_t i = 0; i < length; i++) Firmata.parse(buffer[i]);
}

// The length of the short message that this byte starts, or 0 if it starts none.
uint8_t lengthStartedBy(uint8_t status) {
  switch (status < START_SYSEX ? status & 0xF0 : status) {
    case DIGITAL_MESSAGE:
    case ANALOG_MESSAGE:
    case SET_PIN_MODE:
    case SET_DIGITAL_PIN_VALUE: return 3;
    case REPORT_ANALOG:
    case REPORT_DIGITAL: return 2;
    case REPORT_VERSION:
    case SYSTEM_RESET: return 1;
    default: return 0;
  }
}

void begin(uint8_t status) {
  length = 0;
  if (status == FRAME_START) {
    state = IN_FRAME;
    topBits = GROUP_OVER;
    crc = Report::CRC_START;
    return;
  }
  buffer[length++] = status;
  messageLength = lengthStartedBy(status);
  state = status == START_SYSEX ? IN_SYSEX : messageLength ? IN_MESSAGE : BETWEEN;
  if (messageLength == 1) passToFirmata();
}

void continueSysex(uint8_t value) {
  const uint8_t LONGEST = 1 + MAX_DATA_BYTES + 1;
  // Outside a session any byte may be data, as in StandardFirmata: firmata-io sends the I2C delay in eight bits.
  if (Session::state != Session::CLOSED && (value == FRAME_START || value == START_SYSEX)) return begin(value);
  if (length <= LONGEST) buffer[length++] = value;
  if (value != END_SYSEX) return;
  state = BETWEEN;
  if (length > 2 && length <= LONGEST) passToFirmata();
}

void endFrame() {
  // A body followed by its own checksum leaves zero.
  const bool isWhole = state == IN_FRAME && length >= FRAME_OVERHEAD && crc == 0;
  state = BETWEEN;
  if (isWhole) Session::accept(buffer[0], buffer[1], buffer + FRAME_HEADER, length - FRAME_OVERHEAD);
  else Session::noteLoss();
}

ALWAYS_INLINE void unpack(uint8_t value) {
  if (topBits == GROUP_OVER) {
    topBits = value | GROUP_MARKER;
  } else if (length == sizeof buffer) {
    state = IN_DAMAGED_FRAME;
  } else {
    if (topBits & 1) value |= 0x80;
    topBits >>= 1;
    buffer[length++] = value;
    crc = _crc_ccitt_update(crc, value);
  }
}

__attribute__((noinline)) void sort(uint8_t value) {
  const bool isStatus = value & 0x80;
  if (state == IN_SYSEX) {
    continueSysex(value);
  } else if (state == IN_FRAME || state == IN_DAMAGED_FRAME) {
    if (value == END_SYSEX) endFrame();
    else if (value == FRAME_START) begin(value);
    else state = IN_DAMAGED_FRAME;
  } else if (isStatus) {
    begin(value);
  } else if (state == IN_MESSAGE) {
    buffer[length++] = value;
    if (length == messageLength) passToFirmata();
  }
}

// Takes bytes up to the end of one message.
void poll() {
  // A frame cut off when its host left must not swallow what the next one says.
  static Session::State sessionBefore;
  if (Session::state == Session::CLOSED && sessionBefore != Session::CLOSED) state = BETWEEN;
  sessionBefore = Session::state;

  for (uint8_t left = TURN_BYTES; left && Uart::waiting(); left--) {
    const uint8_t value = Uart::take();
    if (state == IN_FRAME && !(value & 0x80)) {
      unpack(value);
    } else {
      const State before = state;
      sort(value);
      if (state == BETWEEN && before != BETWEEN) return;
    }
  }
}

}  // namespace Receiver
