// Buttons behind a 74HC165, read every millisecond.
#pragma once
#include "pins.h"

namespace Scanner {

Line data, clock, load;
bool scanning;
// Input H is the highest bit.
uint8_t levels;

void poll() {
  if (!scanning) return;
  clock.set(LOW);
  load.set(LOW);
  load.set(HIGH);
  for (uint8_t left = 8; left; left--) {
    levels = levels << 1 | data.isHigh();
    clock.flip();
    clock.flip();
  }
}

// The command: the pins for QH, CLK and SH/LD.
bool start(const uint8_t *arguments, uint8_t count) {
  if (count != 3) return false;
  for (uint8_t i = 0; i < count; i++) {
    if (!Pins::isDigital(arguments[i])) return false;
  }
  Pins::configure(arguments[0], INPUT);
  // Its level in mid-scan is not for Firmata's port reports.
  Pins::inputs.put(arguments[0], false);
  data = Line::of(arguments[0]);
  clock = Pins::own(arguments[1]);
  load = Pins::own(arguments[2]);
  scanning = true;
  poll();
  return true;
}

}  // namespace Scanner
