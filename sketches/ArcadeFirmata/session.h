// The agreement with j5-arcade's host: the baud rate, the order of frames, and what to do when it goes away.
#pragma once
#include "commands.h"

namespace Session {

const uint8_t PROTOCOL_VERSION = 1;
// 500,000 baud. The board could not keep up with the next rate.
const uint8_t FASTEST_DIVISOR = 3;
// How long the host may go without sending a good frame: on trial at a new rate; when bytes come at some other rate,
// as from a program that has just started; and otherwise.
const uint16_t TRIAL_MS = 400, STRANGER_MS = 750, ABSENCE_MS = 3000;
// A status that asks for something is sent again this often, in case it was lost.
const uint8_t REMINDER_MS = 50;

enum State : uint8_t { CLOSED, ON_TRIAL, ESTABLISHED };
enum Flag : uint8_t { LOST = 1, SHOW_OWED = 2, WANTS_MUSIC = 4, I2C_STUCK = 8, SCANNING = 16 };

struct Status {
  uint8_t flags, musicCount, scanLevels;
};

State state;
// Since the last reset. A host at a fast rate cannot read the start-up reports, and learns of a reset from this.
bool hasBeenOpened;
uint8_t expected;
// Frames are dropped from a loss until RESUME, since each may depend on the one before.
bool lost;
uint16_t heardMs, toldMs;
Status told;

Status status() {
  uint8_t flags = 0;
  if (lost) flags |= LOST;
  if (Pixels::showOwed && !Remote::receiving()) flags |= SHOW_OWED;
  if (Sound::wantsMusic()) flags |= WANTS_MUSIC;
  if (Twi::stuck) flags |= I2C_STUCK;
  if (Scanner::scanning) flags |= SCANNING;
  return {flags, Sound::music.given, Scanner::levels};
}

void tellStatus() {
  told = status();
  toldMs = Clock::nowMs();
  Report::send(Report::STATUS, &told.flags, sizeof told);
}

// Tells the host at once, before any later query is answered as if all were well.
void noteLoss() {
  if (lost || state == CLOSED) return;
  lost = true;
  tellStatus();
}

void identify() {
  const uint8_t identity[] = {PROTOCOL_VERSION, hasBeenOpened};
  Report::send(Report::IDENTITY, identity, sizeof identity);
}

void open(uint8_t divisor) {
  state = ON_TRIAL;
  hasBeenOpened = true;
  lost = false;
  tellStatus();
  Uart::changeRate(divisor);
}

void close() {
  const bool wasEstablished = state == ESTABLISHED;
  state = CLOSED;
  Uart::changeRate(Uart::BOOT_DIVISOR);
  if (!wasEstablished) return;
  Commands::stopAll();
  Commands::blankDisplays();
}

// Takes a frame whose checksum was right.
void accept(uint8_t sequence, uint8_t command, const uint8_t *arguments, uint8_t count) {
  using namespace Commands;
  heardMs = Clock::nowMs();
  Uart::misframed = false;
  if (command == OPEN) {
    if (count != 1 || arguments[0] < FASTEST_DIVISOR || arguments[0] > Uart::BOOT_DIVISOR) return;
    open(arguments[0]);
  } else if (state == CLOSED) {
    return;
  } else if (command == RESUME) {
    state = ESTABLISHED;
    lost = false;
  } else if (lost || sequence != expected) {
    noteLoss();
  } else if (command == PING) {
    tellStatus();
  } else if (!run(command, arguments, count)) {
    Report::text(PSTR("Bad command"));
  }
  expected = sequence + 1;
}

void poll(uint16_t nowMs) {
  if (state == CLOSED) return;
  const uint16_t patienceMs = state == ON_TRIAL ? TRIAL_MS : Uart::misframed ? STRANGER_MS : ABSENCE_MS;
  if (uint16_t(nowMs - heardMs) > patienceMs) return close();
  if (Uart::overran) noteLoss();
  Uart::overran = false;

  const Status now = status();
  const bool isNews = now.flags & ~told.flags || now.scanLevels != told.scanLevels;
  const bool isAsking = now.flags & (LOST | SHOW_OWED | WANTS_MUSIC);
  told.flags = now.flags;
  if (isNews || (isAsking && uint16_t(nowMs - toldMs) >= REMINDER_MS)) tellStatus();
}

}  // namespace Session
