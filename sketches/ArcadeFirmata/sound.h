// Notes timed on the board. An effect is heard over the music, which keeps its place underneath.
#pragma once
#include "pins.h"
#include "tone.h"

namespace Sound {

const uint8_t QUEUE_SIZE = 16;

// As on the wire: both low byte first.
struct Note {
  uint16_t hz, ms;
};

struct Voice {
  Note notes[QUEUE_SIZE];
  // Running counts of the notes given and finished.
  uint8_t given, finished;
  uint16_t noteStartedMs;

  uint8_t queued() const { return given - finished; }
  const Note &current() const { return notes[finished % QUEUE_SIZE]; }
  void clear() { given = finished = 0; }

  bool add(const uint8_t *bytes, uint8_t count) {
    if (count % sizeof(Note) || count / sizeof(Note) + queued() > QUEUE_SIZE) return false;
    if (!queued()) noteStartedMs = Clock::nowMs();
    for (uint8_t i = 0; i < count; i += sizeof(Note)) memcpy(&notes[given++ % QUEUE_SIZE], bytes + i, sizeof(Note));
    return true;
  }

  void advance(uint16_t nowMs) {
    while (queued() && uint16_t(nowMs - noteStartedMs) >= current().ms) {
      noteStartedMs += current().ms;
      finished++;
    }
  }
};

Voice effect, music;
uint8_t buzzerPin;
bool musicOn;

bool wantsMusic() { return musicOn && music.queued() <= QUEUE_SIZE / 2; }

void poll(uint16_t nowMs) {
  effect.advance(nowMs);
  music.advance(nowMs);
  const Voice &heard = effect.queued() ? effect : music;
  Tone::play(heard.queued() && Pins::owned.has(buzzerPin) ? heard.current().hz : 0);
}

bool usePin(uint8_t pin) {
  if (!Pins::isDigital(pin)) return false;
  if (pin != buzzerPin) Tone::silence();
  buzzerPin = pin;
  Tone::line = Pins::own(pin);
  return true;
}

// The command: a pin, then notes that replace any effect in progress.
bool playEffect(const uint8_t *arguments, uint8_t count) {
  if (count < 1 || !usePin(arguments[0])) return false;
  effect.clear();
  return effect.add(arguments + 1, count - 1);
}

// The command: a pin, whether to drop what is queued, then notes. No notes end the music.
bool queueMusic(const uint8_t *arguments, uint8_t count) {
  const uint8_t HEADER = 2;
  if (count < HEADER || !usePin(arguments[0])) return false;
  if (arguments[1]) music.clear();
  musicOn = count > HEADER;
  return music.add(arguments + HEADER, count - HEADER);
}

void stop() {
  effect.clear();
  music.clear();
  musicOn = false;
  Tone::silence();
}

}  // namespace Sound
