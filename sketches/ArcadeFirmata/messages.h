// Plain Firmata messages. Only whole ones are run, so a broken message is never finished with bytes from the next.
#pragma once
#include "twi.h"

namespace Standard {
void run(const uint8_t *message, uint8_t count);
}

namespace Messages {

const uint8_t SHORTEST_SYSEX = 3, LONGEST_SYSEX = 1 + MAX_DATA_BYTES + 1;

// Without its port, pin or channel.
uint8_t kindOf(uint8_t status) { return status < START_SYSEX ? status & 0xF0 : status; }

// The length of the short message that this byte starts, or 0 if it starts none.
uint8_t lengthStartedBy(uint8_t status) {
  switch (kindOf(status)) {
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

bool isWhole(const uint8_t *bytes, uint8_t count) {
  if (!count) return false;
  if (bytes[0] == START_SYSEX) {
    return count >= SHORTEST_SYSEX && count <= LONGEST_SYSEX && memchr(bytes, END_SYSEX, count) == bytes + count - 1;
  }
  for (uint8_t i = 1; i < count; i++) {
    if (bytes[i] & 0x80) return false;
  }
  return count == lengthStartedBy(bytes[0]);
}

// Of a whole message: whether it only asks what the board is.
bool isQuery(const uint8_t *bytes, uint8_t count) {
  return bytes[0] == REPORT_VERSION || (bytes[0] == START_SYSEX && count == SHORTEST_SYSEX);
}

bool run(const uint8_t *bytes, uint8_t count) {
  if (!isWhole(bytes, count)) return false;
  // Replies keep the order of their queries.
  if (Twi::versionOwed) Twi::finish();
  if (bytes[0] != REPORT_VERSION) Standard::run(bytes, count);
  else if (Twi::busy() && !Twi::stuck) Twi::versionOwed = true;
  else Report::version();
  return true;
}

}  // namespace Messages
