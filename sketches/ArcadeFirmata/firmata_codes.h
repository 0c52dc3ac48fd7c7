// The numbers of the Firmata protocol, version 2.5, under their usual names.
//
// The sketch does without the Firmata library, whose buffer and callbacks take 180 bytes that an Uno's pixels need.
#pragma once
#include <stdint.h>

const uint8_t FIRMATA_MAJOR_VERSION = 2, FIRMATA_MINOR_VERSION = 5;
// The most between a sysex's start and its end.
const uint8_t MAX_DATA_BYTES = 64;

// A message's first byte. Below START_SYSEX, its low four bits are a port, a pin or a channel.
enum : uint8_t {
  DIGITAL_MESSAGE = 0x90,
  REPORT_ANALOG = 0xC0,
  REPORT_DIGITAL = 0xD0,
  ANALOG_MESSAGE = 0xE0,
  START_SYSEX = 0xF0,
  SET_PIN_MODE = 0xF4,
  SET_DIGITAL_PIN_VALUE = 0xF5,
  END_SYSEX = 0xF7,
  REPORT_VERSION = 0xF9,
  SYSTEM_RESET = 0xFF,
};

// A sysex's second byte.
enum : uint8_t {
  ANALOG_MAPPING_QUERY = 0x69,
  ANALOG_MAPPING_RESPONSE = 0x6A,
  CAPABILITY_QUERY = 0x6B,
  CAPABILITY_RESPONSE = 0x6C,
  PIN_STATE_QUERY = 0x6D,
  PIN_STATE_RESPONSE = 0x6E,
  EXTENDED_ANALOG = 0x6F,
  SERVO_CONFIG = 0x70,
  STRING_DATA = 0x71,
  I2C_REQUEST = 0x76,
  I2C_REPLY = 0x77,
  I2C_CONFIG = 0x78,
  REPORT_FIRMWARE = 0x79,
  SAMPLING_INTERVAL = 0x7A,
};

// Modes 0 and 1 are Arduino's own INPUT and OUTPUT.
const uint8_t PIN_MODE_ANALOG = 2, PIN_MODE_PWM = 3, PIN_MODE_SERVO = 4, PIN_MODE_I2C = 6, PIN_MODE_PULLUP = 11;
