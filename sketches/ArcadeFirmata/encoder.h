// Tells the host how far a rotary encoder has turned.
#pragma once
#include "pins.h"

namespace Encoder {

uint8_t reportedSum;

// The report is the counts themselves, so the next one makes up for any that is lost.
void report() {
  const uint8_t halves[] = {HALVES_FORWARD, HALVES_BACK};
  reportedSum = halves[0] + halves[1];
  Report::send(Report::ENCODER, halves, sizeof halves);
}

void poll(uint16_t nowMs) {
  if (Quadrature::isOn() && (uint8_t(HALVES_FORWARD + HALVES_BACK) != reportedSum || lowByte(nowMs) == 0)) report();
}

// The command: the pins for A and B. Asking again for the same ones disturbs no count.
bool start(const uint8_t *arguments, uint8_t count) {
  if (count != 2 || !Pins::isDigital(arguments[0]) || !Pins::isDigital(arguments[1])) return false;
  noInterrupts();
  Quadrature::a = Line::of(arguments[0]);
  Quadrature::b = Line::of(arguments[1]);
  Quadrature::start();
  interrupts();
  for (uint8_t i = 0; i < count; i++) Pins::configure(arguments[i], PIN_MODE_PULLUP);
  // The first report waits for a reading that was taken with the pull-ups on.
  delay(2);
  report();
  return true;
}

}  // namespace Encoder
