// Plain Firmata: hands each message to its feature, and answers the queries.
#pragma once
#include "node_pixel.h"
#include "session.h"

namespace Standard {

// Ends a pin's list of modes, and stands for "no analog channel".
const uint8_t NONE = 0x7F;
const uint8_t MODES[] PROGMEM = {INPUT,        PIN_MODE_PULLUP, OUTPUT,      PIN_MODE_ANALOG,
                                 PIN_MODE_PWM, PIN_MODE_SERVO,  PIN_MODE_I2C};

void putCapabilities() {
  for (uint8_t pin = 0; pin < TOTAL_PINS; pin++) {
    for (uint8_t i = 0; i < sizeof MODES; i++) {
      const uint8_t mode = pgm_read_byte(MODES + i), bits = Pins::resolution(pin, mode);
      if (!bits) continue;
      Report::put(mode);
      Report::put(bits);
    }
    Report::put(NONE);
  }
}

void putAnalogMapping() {
  for (uint8_t pin = 0; pin < TOTAL_PINS; pin++) Report::put(Pins::isAnalog(pin) ? pin - A0 : NONE);
}

void putPinState(uint8_t pin) {
  Report::put(pin);
  if (pin >= TOTAL_PINS) return;
  Report::put(Pins::modes[pin]);
  uint16_t value = Pins::modes[pin] == PIN_MODE_SERVO ? Servos::find(pin)->written : Pins::states[pin];
  do Report::put(value & 0x7F);
  while (value >>= 7);
}

void configureServo(const uint8_t *arguments) {
  const uint8_t pin = arguments[0];
  if (!Pins::isDigital(pin)) return;
  Pins::setMode(pin, PIN_MODE_SERVO);
  Servos::setRange(pin, joined(arguments + 1), joined(arguments + 3));
}

void writeExtended(const uint8_t *arguments, uint8_t count) {
  uint16_t value = 0;
  while (--count) value = value << 7 | arguments[count];
  Pins::writeAnalog(arguments[0], value);
}

void onSysex(uint8_t command, const uint8_t *arguments, uint8_t count) {
  switch (command) {
    case REPORT_FIRMWARE: return Report::firmware();
    case CAPABILITY_QUERY: return Report::sysex(CAPABILITY_RESPONSE, Report::TWICE, putCapabilities);
    case ANALOG_MAPPING_QUERY: return Report::sysex(ANALOG_MAPPING_RESPONSE, Report::TWICE, putAnalogMapping);
    case I2C_CONFIG: return I2c::configure(arguments, count);
    case I2C_REQUEST: return I2c::request(arguments, count);
    case NodePixel::SYSEX: return NodePixel::handle(arguments, count);
    case Report::SYSEX: return count ? Remote::listen(arguments[0]) : Session::identify();
    case PIN_STATE_QUERY:
      if (count >= 1) Report::sysex(PIN_STATE_RESPONSE, Report::TWICE, [=] { putPinState(arguments[0] & 0x7F); });
      return;
    case SERVO_CONFIG:
      if (count >= 5) configureServo(arguments);
      return;
    case EXTENDED_ANALOG:
      if (count >= 2) writeExtended(arguments, count);
      return;
    case SAMPLING_INTERVAL:
      if (count >= 2) Sampling::setInterval(joined(arguments));
      return;
  }
}

void reset() {
  // In a session the pins are j5-arcade's, and a user's script must not take them from the game.
  if (Session::state != Session::CLOSED) return;
  Commands::stopAll();
  Pins::reset();
}

__attribute__((noinline)) void run(const uint8_t *message, uint8_t count) {
  const uint8_t low = message[0] & 0x0F;
  switch (Messages::kindOf(message[0])) {
    case DIGITAL_MESSAGE: return Pins::writeLevels(low, joined(message + 1));
    case ANALOG_MESSAGE: return Pins::writeAnalog(low, joined(message + 1));
    case REPORT_DIGITAL: return Pins::setPortReporting(low, message[1]);
    case REPORT_ANALOG: return Pins::setChannelReporting(low, message[1]);
    case SET_PIN_MODE: return Pins::setMode(message[1], message[2]);
    case SET_DIGITAL_PIN_VALUE: return Pins::writePin(message[1], message[2]);
    case START_SYSEX: return onSysex(message[1], message + 2, count - Messages::SHORTEST_SYSEX);
    case SYSTEM_RESET: return reset();
  }
}

void begin() {
  reset();
  if (!Session::resume()) Session::announce();
}

}  // namespace Standard
