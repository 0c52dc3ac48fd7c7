// The agreement with j5-arcade's host: the baud rate, the order of frames, and what to do when it goes away.
#pragma once
#include "commands.h"
#include "handover.h"

namespace Session {

// A host must know the protocol's version. The revision counts our releases, and any host may ignore it.
const uint8_t PROTOCOL_VERSION = 1, REVISION = 3;
// 500,000 baud. The board could not keep up with the next rate.
const uint8_t FASTEST_DIVISOR = 3;
// How long the host may go without sending a good frame: on trial at a new rate; when other bytes come instead, as
// from a program that has just started; and otherwise.
const uint16_t TRIAL_MS = 400, STRANGER_MS = 750, ABSENCE_MS = 3000;

enum State : uint8_t { CLOSED, ON_TRIAL, ESTABLISHED };
enum Option : uint8_t { CHECK_REPLIES = 1, HOST_REOPENS = 2 };
enum Flag : uint8_t { LOST = 1, SHOW_OWED = 2, WANTS_MUSIC = 4, I2C_STUCK = 8, SCANNING = 16, SHOW_HELD = 32 };

struct Status {
  uint8_t flags, musicCount, scanLevels;
  uint16_t expected;
};

State state;
uint8_t options;
// Since the last reset. A host at a fast rate cannot read the start-up reports, and learns of a reset from this.
bool hasBeenOpened;
// The sequence number of the only frame that will be run: each may depend on the one before.
uint16_t expected;
bool toldOfLoss;
bool heardStranger;
uint16_t heardMs;
Status told;

Status status() {
  uint8_t flags = 0;
  if (Pixels::showOwed && !Remote::receiving()) flags |= SHOW_OWED;
  if (Pixels::showOwed) flags |= SHOW_HELD;
  if (Sound::wantsMusic()) flags |= WANTS_MUSIC;
  if (Twi::stuck) flags |= I2C_STUCK;
  if (Scanner::scanning) flags |= SCANNING;
  return {flags, Sound::music.given, Scanner::levels, expected};
}

void tellStatus(uint8_t moreFlags = 0) {
  told = status();
  told.flags |= moreFlags;
  Report::send(Report::STATUS, &told.flags, sizeof told);
}

// Sends the status when there is news in it. If that is lost, the host's next ping brings it again.
void poll() {
  if (state == CLOSED) return;
  const Status now = status();
  const bool isNews = now.flags & ~told.flags || told.flags & ~now.flags & SHOW_HELD ||
                      now.scanLevels != told.scanLevels;
  told.flags = now.flags;
  if (isNews) tellStatus();
}

// Asks for every frame from the expected one.
void reportLoss() {
  if (state == CLOSED) return;
  toldOfLoss = true;
  tellStatus(LOST);
}

void identify() {
  const uint8_t identity[] = {PROTOCOL_VERSION, hasBeenOpened, REVISION, SLOWER_BY_PERCENT};
  Report::send(Report::IDENTITY, identity, sizeof identity);
}

void announce() {
  Report::version();
  Report::firmware();
}

// The command: the UART's new divisor, and perhaps options.
void open(const uint8_t *arguments, uint8_t count) {
  if (count < 1 || count > 2 || arguments[0] < FASTEST_DIVISOR || arguments[0] > Uart::BOOT_DIVISOR) return;
  state = ON_TRIAL;
  options = count == 2 ? arguments[1] : 0;
  Report::isChecked = false;
  hasBeenOpened = true;
  toldOfLoss = false;
  expected = 0;
  Commands::stopAll();
  Pins::reset();
  Handover::take();
  if (options & HOST_REOPENS) Handover::leave(arguments[0], options);
  tellStatus();
  Uart::changeRate(arguments[0]);
}

// At the start: goes on with a trial that a reset has cut short, if there is one. It does so only once.
bool resume() {
  if (!Handover::take()) return false;
  state = ON_TRIAL;
  options = Handover::note().options;
  hasBeenOpened = true;
  Uart::begin(Handover::note().divisor);
  // The host keeps quiet until it hears this, so the bootloader is sent nothing.
  tellStatus();
  return true;
}

void close() {
  const bool wasEstablished = state == ESTABLISHED;
  state = CLOSED;
  Report::isChecked = false;
  Uart::changeRate(Uart::BOOT_DIVISOR);
  if (wasEstablished) {
    Commands::stopAll();
    Commands::blankDisplays();
  } else if (options & HOST_REOPENS) {
    Handover::take();
    // Some other host may have reset the board, and be waiting for this.
    announce();
  }
}

// Takes a frame whose checksum was right.
void accept(uint16_t sequence, uint8_t command, const uint8_t *arguments, uint8_t count) {
  heardMs = Clock::nowMs();
  heardStranger = false;
  if (command == Commands::OPEN) return open(arguments, count);
  if (state == CLOSED) return;
  // Below zero, the frame has been sent again and was run the first time.
  const int16_t missing = sequence - expected;
  if (command == Commands::ASK_STATUS) return missing > 0 ? reportLoss() : tellStatus();
  if (missing > 0 && !toldOfLoss) reportLoss();
  if (missing) return;
  if (state == ON_TRIAL) Handover::take();
  state = ESTABLISHED;
  Report::isChecked = options & CHECK_REPLIES;
  toldOfLoss = false;
  expected++;
  if (!Commands::run(command, arguments, count)) Report::text(PSTR("Bad command"));
  // Before any later query is answered as if the pixels had been shown.
  if (command == Commands::PIXEL_RUN || command == Commands::WIDE_PIXEL_RUN || command == Commands::PALETTE_RUN) poll();
}

bool hasLapsed(uint16_t nowMs) {
  // Reopening a port takes time, and may put stray bytes on the line.
  const uint16_t trialMs = options & HOST_REOPENS ? ABSENCE_MS : TRIAL_MS;
  const uint16_t patienceMs = state == ON_TRIAL ? trialMs : heardStranger ? STRANGER_MS : ABSENCE_MS;
  return state != CLOSED && uint16_t(nowMs - heardMs) > patienceMs;
}

}  // namespace Session
