// Sorts incoming bytes into our frames and plain Firmata messages.
#pragma once
#include "standard.h"

namespace Receiver {

const uint8_t FRAME_START = 0xAA;
// A sequence number and a command before the arguments, and a checksum after them.
const uint8_t FRAME_HEADER = 3, FRAME_OVERHEAD = 5;
// The bytes taken in one turn of the main loop, so that inputs are still read under a flood.
const uint8_t TURN_BYTES = 48;
// A group's byte of top bits is kept under a marker bit, which is all that remains when the group is used up.
const uint8_t GROUP_MARKER = 0x80, GROUP_OVER = 1;
// A host that has not noticed a reset is still sending at its fast rate, which looks like random commands. So only
// queries are obeyed for this long after a framing error: more than that host ever pauses.
const uint8_t WARY_MS = 250;

enum State : uint8_t { BETWEEN, IN_MESSAGE, IN_SYSEX, IN_FRAME, IN_DAMAGED_FRAME };

State state;
// The longest arguments are an I2C write's, or those of a wide pixel run, which has one byte more.
uint8_t buffer[FRAME_OVERHEAD + 1 + Twi::BUFFER_SIZE + 1];
uint8_t length;
uint8_t topBits;
uint16_t crc;
uint8_t waryMsLeft;

void endMessage() {
  state = BETWEEN;
  const bool wary = waryMsLeft || Uart::misframed;
  if (!wary || Messages::isQuery(buffer, length)) Messages::run(buffer, length);
}

void begin(uint8_t status) {
  length = 0;
  if (status == FRAME_START) {
    state = IN_FRAME;
    topBits = GROUP_OVER;
    crc = Report::CRC_START;
  } else if (Session::state == Session::CLOSED) {
    buffer[length++] = status;
    const uint8_t wanted = Messages::lengthStartedBy(status);
    state = status == START_SYSEX ? IN_SYSEX : wanted ? IN_MESSAGE : BETWEEN;
    if (wanted == 1) endMessage();
  } else if (status != Uart::IDLE) {
    Session::heardStranger = true;
  }
}

// Any byte may be data, as in StandardFirmata: firmata-io sends the I2C delay in eight bits.
void continueSysex(uint8_t value) {
  if (length <= Messages::LONGEST_SYSEX) buffer[length++] = value;
  if (value == END_SYSEX) endMessage();
}

void endFrame() {
  // A body followed by its own checksum leaves zero.
  const bool isWhole = state == IN_FRAME && length >= FRAME_OVERHEAD && crc == 0;
  state = BETWEEN;
  if (isWhole) Session::accept(word(buffer[1], buffer[0]), buffer[2], buffer + FRAME_HEADER, length - FRAME_OVERHEAD);
  else Session::reportLoss();
}

// Takes up to this many of a frame's packed bytes, which must be waiting, and returns how many more it was allowed.
// Most of a picture's time on the board is spent here, so it works on copies that stay in registers.
__attribute__((noinline)) uint8_t unpack(uint8_t most) {
  uint8_t tail = Uart::inTail, bits = topBits, room = sizeof buffer - length;
  uint8_t *at = buffer + length;
  uint16_t sum = crc;
  for (; most; most--, tail++) {
    uint8_t value = Uart::in[tail];
    if (value & 0x80) break;
    if (bits == GROUP_OVER) {
      bits = value | GROUP_MARKER;
      continue;
    }
    if (!room) break;
    room--;
    if (bits & 1) value |= 0x80;
    bits >>= 1;
    *at++ = value;
    sum = _crc_ccitt_update(sum, value);
  }
  Uart::inTail = tail, topBits = bits, length = sizeof buffer - room, crc = sum;
  return most;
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
    if (length == Messages::lengthStartedBy(buffer[0])) endMessage();
  }
}

// Takes bytes up to the end of one message.
void poll() {
  const uint8_t waiting = Uart::waiting();
  for (uint8_t left = min(waiting, TURN_BYTES); left; left--) {
    if (state == IN_FRAME && !(left = unpack(left))) return;
    const State before = state;
    sort(Uart::take());
    if (state == BETWEEN && before != BETWEEN) return;
  }
}

// Call about once a millisecond.
void watchHost(uint16_t nowMs) {
  if (waryMsLeft) waryMsLeft--;
  if (Uart::misframed) {
    Uart::misframed = false;
    if (Session::state == Session::CLOSED) waryMsLeft = WARY_MS;
    else Session::heardStranger = true;
  }
  if (!Session::hasLapsed(nowMs)) return;
  Session::close();
  // A frame cut off when its host left must not swallow what the next one says.
  state = BETWEEN;
}

}  // namespace Receiver
