// Hobby servos, pulsed one after another by a 16-bit timer. While any is attached, that timer's pins have no PWM.
#pragma once
#include <util/atomic.h>

#include "heap.h"
#include "line.h"

namespace Servos {

const uint8_t CAPACITY = 12;
const uint16_t DEFAULT_MIN_US = 544, DEFAULT_MAX_US = 2400, CENTRE_US = 1500;
// What a host may ask for as the ends of a servo's travel.
const uint16_t SHORTEST_US = 100, LONGEST_US = 4000;
const uint16_t PERIOD_US = 20000;
const uint8_t TICKS_PER_US = 2;
const uint8_t FULL_TURN_DEGREES = 180;

struct Servo {
  uint8_t pin;  // 0 in a free place.
  uint16_t minUs, maxUs, pulseUs;
  // The last value written, in degrees or microseconds.
  uint16_t written;
};

Servo *servos;
uint8_t attached;
uint8_t pulsing;
uint16_t spentUs;

Servo *find(uint8_t pin) {
  for (uint8_t i = 0; servos && i < CAPACITY; i++) {
    if (servos[i].pin == pin) return servos + i;
  }
  return nullptr;
}

// The bits are named for timer 1, and are in the same places in every 16-bit timer.
void startTimer() {
  pulsing = CAPACITY;
  SERVO_TIMER(TCCR, A) = 0;
  SERVO_TIMER(TCCR, B) = _BV(WGM12) | _BV(CS11);
  SERVO_TIMER(OCR, A) = SHORTEST_US * TICKS_PER_US;
  SERVO_TIMER(TCNT, ) = 0;
  SERVO_TIMER(TIMSK, ) = _BV(OCIE1A);
}

// Back to the 8-bit PWM that analogWrite() expects.
void stopTimer() {
  SERVO_TIMER(TIMSK, ) = 0;
  SERVO_TIMER(TCCR, A) = _BV(WGM10);
  SERVO_TIMER(TCCR, B) = _BV(CS11) | _BV(CS10);
  SERVO_TIMER(TCNT, ) = 0;
}

bool attach(uint8_t pin) {
  if (Servo *const servo = find(pin)) {
    servo->written = 0;
    return true;
  }
  if (!servos) servos = allocate<Servo>(CAPACITY);
  if (!servos) return false;
  Servo *const place = find(0);
  if (!place) {
    Report::text(PSTR("Max servos attached"));
    return false;
  }
  digitalWrite(pin, LOW);
  pinMode(pin, OUTPUT);
  ATOMIC_BLOCK(ATOMIC_FORCEON) *place = {pin, DEFAULT_MIN_US, DEFAULT_MAX_US, CENTRE_US, 0};
  if (attached++ == 0) startTimer();
  return true;
}

void detach(uint8_t pin) {
  Servo *const servo = find(pin);
  if (!servo) return;
  servo->pin = 0;
  digitalWrite(pin, LOW);
  if (--attached) return;
  stopTimer();
  free(servos);
  servos = nullptr;
}

void setRange(uint8_t pin, uint16_t minUs, uint16_t maxUs) {
  Servo *const servo = find(pin);
  if (!servo || minUs < SHORTEST_US || maxUs > LONGEST_US || minUs > maxUs) return;
  servo->minUs = minUs;
  servo->maxUs = maxUs;
}

// As in Arduino's Servo library, small values are degrees and large ones microseconds.
void write(uint8_t pin, uint16_t value) {
  Servo *const servo = find(pin);
  if (!servo) return;
  servo->written = value;
  if (value < DEFAULT_MIN_US) value = map(min(value, FULL_TURN_DEGREES), 0, FULL_TURN_DEGREES, servo->minUs, servo->maxUs);
  value = constrain(value, servo->minUs, servo->maxUs);
  ATOMIC_BLOCK(ATOMIC_FORCEON) servo->pulseUs = value;
}

// Ends one pulse and starts the next, or the rest that fills the period. Returns how long that lasts.
ALWAYS_INLINE uint16_t advance() {
  if (pulsing == CAPACITY) {
    pulsing = 0;
    spentUs = 0;
  } else {
    if (servos[pulsing].pin) Line::of(servos[pulsing].pin).set(LOW);
    pulsing++;
  }
  while (pulsing < CAPACITY && !servos[pulsing].pin) pulsing++;
  if (pulsing == CAPACITY) return spentUs < PERIOD_US - SHORTEST_US ? PERIOD_US - spentUs : SHORTEST_US;
  Line::of(servos[pulsing].pin).set(HIGH);
  spentUs += servos[pulsing].pulseUs;
  return servos[pulsing].pulseUs;
}

}  // namespace Servos

ISR(SERVO_TIMER(TIMER, _COMPA_vect)) {
  // Counting from now, not from the match: after a NeoPixel show the timer may be past the next one.
  SERVO_TIMER(TCNT, ) = 0;
  SERVO_TIMER(OCR, A) = Servos::advance() * Servos::TICKS_PER_US - 1;
}
