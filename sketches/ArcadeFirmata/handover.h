// A note that outlives a reset. A browser changes its rate only by reopening the port, which resets the board.
#pragma once
#include "twi.h"

namespace Handover {

// RAM is random at power-on, and holds this about once in four billion times.
const uint32_t MARK = 0x6A35C49E;

struct __attribute__((may_alias)) Note {
  uint32_t mark;
  uint8_t divisor, options;
};

// Nothing uses the bus during a trial. Its buffer lies in the middle of RAM, and bootloaders use only the two ends.
ALWAYS_INLINE Note &note() { return *reinterpret_cast<Note *>(Twi::buffer); }

void leave(uint8_t divisor, uint8_t options) { note() = {MARK, divisor, options}; }

// Whether there was a note. Its divisor and options can still be read.
bool take() {
  const bool isThere = note().mark == MARK;
  note().mark = 0;
  return isThere;
}

}  // namespace Handover
