// The commands that frames carry to the parts.
#pragma once
#include "encoder.h"
#include "messages.h"
#include "paint.h"
#include "pixels.h"
#include "sampling.h"
#include "scanner.h"
#include "shift_out.h"
#include "sound.h"

namespace Commands {

enum Command : uint8_t {
  OPEN,
  // The ping. On a Mega, PING is the name of a register.
  ASK_STATUS,
  FIRMATA,
  ON_DISCONNECT,
  SHIFT_OUT,
  I2C_WRITE,
  PIXEL_CONFIG,
  PIXEL_RUN,
  EFFECT,
  MUSIC,
  SCAN,
  WIDE_PIXEL_CONFIG,
  WIDE_PIXEL_RUN,
  PALETTE_CONFIG,
  PALETTE_RUN,
  CHOOSE_SCREEN = 0x12,
  SCREEN_COMMANDS,
  PAINT,
  ENCODER = 0x20,
};

// A command that is kept to darken a display when the host has gone.
struct KeptCommand {
  uint8_t command, count;
  uint8_t arguments[];
};

// The first slot holds one latch of eight MAX7219s. The others hold a short command.
const uint8_t KEPT_SLOTS = 4, FIRST_KEPT_ARGUMENTS = 22, KEPT_ARGUMENTS = 10;
const uint8_t FIRST_SLOT_BYTES = sizeof(KeptCommand) + FIRST_KEPT_ARGUMENTS, SLOT_BYTES = sizeof(KeptCommand) + KEPT_ARGUMENTS;
uint8_t slots[FIRST_SLOT_BYTES + (KEPT_SLOTS - 1) * SLOT_BYTES];

KeptCommand &keptIn(uint8_t slot) {
  return *reinterpret_cast<KeptCommand *>(slots + (slot ? FIRST_SLOT_BYTES + (slot - 1) * SLOT_BYTES : 0));
}

// The command: a slot, then the command to keep and its arguments.
bool keepForDisconnect(const uint8_t *arguments, uint8_t count) {
  const uint8_t HEADER = 2;
  if (count < HEADER || arguments[0] >= KEPT_SLOTS) return false;
  KeptCommand &kept = keptIn(arguments[0]);
  const uint8_t command = arguments[1], length = count - HEADER;
  if (length > (arguments[0] ? KEPT_ARGUMENTS : FIRST_KEPT_ARGUMENTS)) return false;
  if (command != SHIFT_OUT && command != I2C_WRITE) return false;
  kept.command = command;
  kept.count = length;
  memcpy(kept.arguments, arguments + HEADER, length);
  return true;
}

// Returns false, having driven no pin that it should not, if the command or its arguments are wrong.
bool run(uint8_t command, const uint8_t *arguments, uint8_t count) {
  switch (command) {
    case FIRMATA: return !count || Messages::run(arguments, count);
    case ON_DISCONNECT: return keepForDisconnect(arguments, count);
    case SHIFT_OUT: return ShiftOut::write(arguments, count);
    case I2C_WRITE: return Twi::writeFast(arguments, count);
    case PIXEL_CONFIG: Pixels::configure(Pixels::NARROW, arguments, count); return true;
    case PIXEL_RUN: return Pixels::writeRun(Pixels::NARROW, arguments, count);
    case WIDE_PIXEL_CONFIG: Pixels::configure(Pixels::WIDE, arguments, count); return true;
    case WIDE_PIXEL_RUN: return Pixels::writeRun(Pixels::WIDE, arguments, count);
    case PALETTE_CONFIG: Pixels::configure(Pixels::PALETTE, arguments, count); return true;
    case PALETTE_RUN: return Pixels::writePaletteRun(arguments, count);
    case EFFECT: return Sound::playEffect(arguments, count);
    case MUSIC: return Sound::queueMusic(arguments, count);
    case CHOOSE_SCREEN: return ScreenBus::choose(arguments, count);
    case SCREEN_COMMANDS: return ScreenBus::sendCommands(arguments, count);
    case PAINT: return Paint::run(arguments, count);
    case ENCODER: return Encoder::start(arguments, count);
    case SCAN: return Scanner::start(arguments, count);
    default: return false;
  }
}

// Ends everything that goes on by itself.
void stopAll() {
  Sampling::stop();
  Sound::stop();
  Remote::stop();
  Quadrature::stop();
  Scanner::scanning = false;
  Twi::finish();
}

void blankDisplays() {
  Pixels::blank();
  for (uint8_t slot = 0; slot < KEPT_SLOTS; slot++) {
    KeptCommand &kept = keptIn(slot);
    if (kept.count) run(kept.command, kept.arguments, kept.count);
    kept.count = 0;
  }
}

}  // namespace Commands
