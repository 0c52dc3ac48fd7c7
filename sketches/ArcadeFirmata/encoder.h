// Tells the host how far a rotary encoder has turned.
#pragma once
#include "pins.h"

#define REPORTED_QUARTERS GPIOR2

namespace Encoder {

// The report is the count itself, so the next one makes up for any that is lost.
void report() {
  const uint8_t quarters = REPORTED_QUARTERS = QUARTERS;
  Report::send(Report::ENCODER, &quarters, 1);
}

void poll(uint16_t nowMs) {
  if (!Quadrature::isOn()) return;
  const uint8_t quarters = QUARTERS;
  const int8_t moved = quarters - REPORTED_QUARTERS;
  // A knob rests on even counts. Passing over the odd ones keeps bounce off the wire.
  const bool isNews = quarters % 2 ? abs(moved) > 2 : moved;
  if (isNews || lowByte(nowMs) == 0) report();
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
