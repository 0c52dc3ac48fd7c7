// Pin modes, digital input and output, and PWM.
#pragma once
#include "quadrature.h"
#include "servos.h"

namespace Pins {

// One bit a pin, in Firmata's ports of eight.
struct Set {
  uint8_t ports[TOTAL_PORTS];

  bool has(uint8_t pin) const { return ports[pin / 8] & _BV(pin % 8); }
  void put(uint8_t pin, bool member) { bitWrite(ports[pin / 8], pin % 8, member); }
};

Set inputs;
// No host has set these up. They float, and become outputs when first written high, because programs written for
// StandardFirmata may count on its pins starting as outputs.
Set untouched;
// Driven by the sketch's own commands, so Firmata's port writes pass them by.
Set owned;
Set lastReported;
Board::Bits reportedPorts;
Board::Bits reportedChannels;

uint8_t modes[TOTAL_PINS];
// The last value written to each pin, for Firmata's pin state query. A servo keeps its own, which is larger.
uint8_t states[TOTAL_PINS];

// D0 and D1 belong to the serial port.
bool isDigital(uint8_t pin) { return pin >= 2 && pin < NUM_DIGITAL_PINS; }
bool isAnalog(uint8_t pin) { return pin >= A0 && pin < TOTAL_PINS; }

void reportPort(uint8_t port, uint8_t levels) {
  lastReported.ports[port] = levels;
  Report::triple(DIGITAL_MESSAGE | port, levels, Report::TWICE);
}

ALWAYS_INLINE uint8_t levelsOf(uint8_t port) { return Board::levelsOf(port, inputs.ports[port]); }

ALWAYS_INLINE void reportIfChanged(uint8_t port) {
  if (!(reportedPorts & _BV(port))) return;
  const uint8_t levels = levelsOf(port);
  if (levels != lastReported.ports[port] && !Uart::isBackedUp()) reportPort(port, levels);
}

void reportChanges() { FOR_EACH_PORT(reportIfChanged); }

void setPortReporting(uint8_t port, int on) {
  if (port >= TOTAL_PORTS) return;
  bitWrite(reportedPorts, port, on);
  if (on) reportPort(port, levelsOf(port));
}

void reportChannel(uint8_t channel) { Report::triple(ANALOG_MESSAGE | channel, analogRead(channel), Report::ONCE); }

void setChannelReporting(uint8_t channel, int on) {
  if (channel >= TOTAL_ANALOG_PINS) return;
  bitWrite(reportedChannels, channel, on);
  if (on) reportChannel(channel);
}

// The bits of resolution that a pin has in a mode, or 0 if it lacks the mode.
uint8_t resolution(uint8_t pin, uint8_t mode) {
  switch (mode) {
    case INPUT:
    case PIN_MODE_PULLUP:
    case OUTPUT: return isDigital(pin);
    case PIN_MODE_ANALOG: return isAnalog(pin) ? 10 : 0;
    case PIN_MODE_PWM: return digitalPinHasPWM(pin) ? 8 : 0;
    case PIN_MODE_SERVO: return isDigital(pin) ? 14 : 0;
    case PIN_MODE_I2C: return pin == SDA || pin == SCL;
    default: return 0;
  }
}

// Sets a mode that the pin is known to have.
void configure(uint8_t pin, uint8_t mode) {
  const uint8_t before = modes[pin];
  if (before == PIN_MODE_PWM) digitalWrite(pin, LOW);
  if (before == PIN_MODE_SERVO && mode != PIN_MODE_SERVO) Servos::detach(pin);
  if (before == PIN_MODE_I2C && mode != PIN_MODE_I2C) TWCR = 0;

  if (mode == PIN_MODE_SERVO) {
    if (!Servos::attach(pin)) return;
  } else if (mode == OUTPUT || mode == PIN_MODE_PWM) {
    pinMode(pin, OUTPUT);
    if (mode == PIN_MODE_PWM) digitalWrite(pin, LOW);
  } else if (isDigital(pin)) {
    pinMode(pin, mode == PIN_MODE_PULLUP || mode == PIN_MODE_I2C ? INPUT_PULLUP : INPUT);
  }
  // An encoder's bounce is not for Firmata's port reports.
  inputs.put(pin, (mode == INPUT || mode == PIN_MODE_PULLUP) && !Quadrature::uses(Line::of(pin)));
  untouched.put(pin, false);
  owned.put(pin, false);
  modes[pin] = mode;
  states[pin] = mode == PIN_MODE_PULLUP;
}

void setMode(uint8_t pin, int mode) {
  if (pin >= TOTAL_PINS) return;
  if (!resolution(pin, mode)) {
    // D2 has every mode that any pin has, but for these three.
    const bool known = resolution(2, mode) || mode == PIN_MODE_ANALOG || mode == PIN_MODE_PWM || mode == PIN_MODE_I2C;
    if (!known) Report::text(PSTR("Unknown pin mode"));
    return;
  }
  configure(pin, mode);
  if (isAnalog(pin)) setChannelReporting(pin - A0, mode == PIN_MODE_ANALOG);
}

// Takes a digital pin as an output for one of the sketch's own commands.
Line own(uint8_t pin) {
  if (!owned.has(pin)) {
    configure(pin, OUTPUT);
    owned.put(pin, true);
  }
  return Line::of(pin);
}

void writePin(uint8_t pin, int level) {
  if (!isDigital(pin)) return;
  if (untouched.has(pin)) configure(pin, OUTPUT);
  if (modes[pin] != OUTPUT) return;
  states[pin] = level;
  digitalWrite(pin, level);
}

void writeLevels(uint8_t port, int levels) {
  if (port >= TOTAL_PORTS) return;
  uint8_t outputs = 0;
  for (uint8_t pin = port * 8, mask = 1; mask; pin++, mask <<= 1) {
    const bool high = levels & mask;
    if (!isDigital(pin) || owned.ports[port] & mask) continue;
    if (high && untouched.ports[port] & mask) configure(pin, OUTPUT);
    const uint8_t mode = modes[pin];
    if (mode == OUTPUT) outputs |= mask;
    else if (mode != INPUT) continue;
    else if (high) pinMode(pin, INPUT_PULLUP);
    states[pin] = high;
  }
  Board::setLevels(port, outputs, levels);
}

void writeAnalog(uint8_t pin, int value) {
  if (!isDigital(pin)) return;
  const uint8_t mode = modes[pin];
  if (mode == PIN_MODE_SERVO) Servos::write(pin, value);
  else if (mode != PIN_MODE_PWM) return;
  // A servo's timer cannot also make PWM, and analogWrite() would upset its period.
  else if (!Servos::attached || !SHARES_SERVO_TIMER(pin)) analogWrite(pin, value);
  states[pin] = value;
}

void reset() {
  for (uint8_t pin = 0; pin < TOTAL_PINS; pin++) {
    if (isAnalog(pin)) {
      configure(pin, PIN_MODE_ANALOG);
    } else if (isDigital(pin)) {
      configure(pin, INPUT);
      inputs.put(pin, false);
      untouched.put(pin, true);
    }
  }
}

}  // namespace Pins
