// Firmata's I2C messages.
#pragma once
#include "twi.h"

namespace I2c {

const uint8_t MAX_WATCHES = 8;
// As many as Wire gives StandardFirmata.
const uint8_t MAX_READ = 32;

// The second byte of a request.
enum Action : uint8_t { WRITE = 0x00, READ_ONCE = 0x08, WATCH = 0x10, UNWATCH = 0x18 };
const uint8_t ACTION_BITS = 0x18, TEN_BIT_ADDRESS = 0x20, REPEATED_START = 0x40;

struct Read {
  uint8_t address;
  uint8_t reg;
  uint8_t count;
  bool hasRegister : 1, repeatedStart : 1;
  // Set, so that two can be compared byte by byte.
  uint8_t unused : 6;
};

Read watches[MAX_WATCHES];
uint8_t watchCount;
uint16_t readDelayUs;

void perform(const Read &read, Report::Copies copies) {
  if (read.hasRegister) {
    Twi::startWrite(read.address, &read.reg, 1, Twi::STANDARD, read.repeatedStart);
    Twi::finish();
    delayMicroseconds(readDelayUs);
  }
  const uint8_t received = Twi::read(read.address, min(read.count, MAX_READ));
  if (received < read.count) Report::text(PSTR("I2C: Too few bytes received"));
  Report::sysex(I2C_REPLY, copies, [&] {
    Report::putSplit(read.address);
    Report::putSplit(read.reg);
    for (uint8_t i = 0; i < received; i++) Report::putSplit(Twi::buffer[i]);
  });
}

void write(uint8_t address, const uint8_t *halves, uint8_t count) {
  // The pause that StandardFirmata leaves, which some devices have come to need.
  const uint8_t SETTLE_US = 70;
  Twi::finish();
  for (uint8_t i = 0; i < count; i++) Twi::buffer[i] = joined(halves + 2 * i);
  Twi::start(address, TW_WRITE, count, Twi::STANDARD);
  Twi::finish();
  delayMicroseconds(SETTLE_US);
}

void watch(const Read &read) {
  // A host that suspects a loss asks again for what may still be running.
  for (uint8_t i = 0; i < watchCount; i++) {
    if (memcmp(watches + i, &read, sizeof read) == 0) return;
  }
  if (watchCount < MAX_WATCHES) watches[watchCount++] = read;
  else Report::text(PSTR("too many queries"));
}

void unwatch(uint8_t address) {
  for (uint8_t i = 0; i < watchCount; i++) {
    if (watches[i].address != address) continue;
    memmove(watches + i, watches + i + 1, (--watchCount - i) * sizeof(Read));
    return;
  }
}

void request(const uint8_t *arguments, uint8_t count) {
  if (count < 2 || !Twi::enabled()) return;
  const uint8_t address = arguments[0], options = arguments[1], action = options & ACTION_BITS;
  if (options & TEN_BIT_ADDRESS) return Report::text(PSTR("10-bit addressing not supported"));
  if (action == WRITE) return write(address, arguments + 2, count / 2 - 1);
  if (action == UNWATCH) return unwatch(address);
  if (count != 4 && count != 6) return;

  const bool hasRegister = count == 6;
  const uint8_t reg = hasRegister ? joined(arguments + 2) : 0;
  const Read read = {address, reg, uint8_t(joined(arguments + count - 2)), hasRegister, bool(options & REPEATED_START), 0};
  if (action == READ_ONCE) perform(read, Report::TWICE);
  else watch(read);
}

void configure(const uint8_t *arguments, uint8_t count) {
  if (count >= 2 && joined(arguments)) readDelayUs = joined(arguments);
  Twi::enable();
}

}  // namespace I2c
