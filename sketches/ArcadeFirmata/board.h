// All that differs between the boards: an Uno or a Nano (ATmega328P), and a Mega (ATmega2560).
#pragma once
#include "clock.h"

#if F_CPU != 16000000L || !(defined(__AVR_ATmega328P__) || defined(__AVR_ATmega2560__))
#error "ArcadeFirmata needs an ATmega328P or 2560 at 16 MHz. Choose Arduino Uno, Nano or Mega under Tools > Board."
#endif

// Pins are numbered as in Firmata, which groups them in ports of eight. A Nano's A6 and A7 are analog only.
const uint8_t TOTAL_ANALOG_PINS = NUM_ANALOG_INPUTS, TOTAL_PINS = A0 + TOTAL_ANALOG_PINS;
const uint8_t TOTAL_PORTS = (TOTAL_PINS + 7) / 8;

#ifdef __AVR_ATmega328P__

#define UART_RECEIVED_vect USART_RX_vect
#define UART_EMPTY_vect USART_UDRE_vect
// The register of the servos' timer: SERVO_TIMER(TCCR, A) is TCCR1A.
#define SERVO_TIMER(name, ending) name##1##ending
#define SHARES_SERVO_TIMER(pin) (pin == 9 || pin == 10)
// In full colour, and with a palette.
#define MOST_PIXELS 216
#define MOST_PALETTE_PIXELS 512
// Than the host's estimates, which are an Uno's. Here the identity report leaves it out.
#define SLOWER_BY_PERCENT
// With no loop, so that each of Firmata's ports is read from registers that are known beforehand.
#define FOR_EACH_PORT(run) run(0), run(1), run(2)

namespace Board {

// One bit for each of Firmata's ports, or for each analog channel.
typedef uint8_t Bits;
const uint8_t PIN_BITS = 5;
// More than the deepest call and an interrupt need.
const uint8_t STACK_RESERVE = 160;

// Of these pins in one of Firmata's ports.
// D0 to D7 are on port D, D8 to D13 on port B, and A0 to A5 on port C.
ALWAYS_INLINE uint8_t levelsOf(uint8_t port, uint8_t pins) {
  return pins & (port == 0 ? PIND : port == 1 ? (PINB & 0x3F) | PINC << 6 : PINC >> 2);
}

// Sets these pins of one of Firmata's ports. Writing to an input register flips outputs, and leaves the others alone.
ALWAYS_INLINE void setLevels(uint8_t port, uint8_t pins, uint8_t levels) {
  if (port == 0) PIND = (PORTD ^ levels) & pins;
  if (port == 1) PINB = (PORTB ^ levels) & pins & 0x3F;
  if (port == 1) PINC = (PORTC ^ levels >> 6) & pins >> 6;
  if (port == 2) PINC = (PORTC ^ levels << 2) & pins << 2;
}

// The remote's pin interrupts at each edge. Here any pin can.
ALWAYS_INLINE bool canWatch(uint8_t) { return true; }
ALWAYS_INLINE bool isWatching() { return PCICR; }
ALWAYS_INLINE bool isEdgePending() { return PCIFR & PCICR; }
ALWAYS_INLINE void stopWatching() { PCICR = PCMSK0 = PCMSK1 = PCMSK2 = 0; }

struct Watch {
  uint8_t pin, group;

  ALWAYS_INLINE explicit Watch(uint8_t pin) : pin(pin), group(_BV(digitalPinToPCICRbit(pin))) {}
  // Whether the pin being watched, if it has this one's mask, is this one.
  ALWAYS_INLINE bool isOn() const { return PCICR == group; }

  ALWAYS_INLINE void start(uint8_t mask) const {
    *digitalPinToPCMSK(pin) = mask;
    PCICR = group;
  }
};

}  // namespace Board

#else

#define UART_RECEIVED_vect USART0_RX_vect
#define UART_EMPTY_vect USART0_UDRE_vect
// The timer that Arduino's Servo library takes first.
#define SERVO_TIMER(name, ending) name##5##ending
#define SHARES_SERVO_TIMER(pin) (pin >= 44 && pin <= 46)
#define MOST_PIXELS 1024
#define MOST_PALETTE_PIXELS 1024
// Each call and each interrupt saves a byte or two more, and there are three times as many ports to watch.
#define SLOWER_BY_PERCENT 5
#define FOR_EACH_PORT(run) run(0), run(1), run(2), run(3), run(4), run(5), run(6), run(7), run(8)

namespace Board {

typedef uint16_t Bits;
const uint8_t PIN_BITS = 7;
// Each call puts three bytes on the stack, where an Uno's puts two.
const uint8_t STACK_RESERVE = 200;

// A digitalRead() for each pin would be too slow for every turn of the main loop.
ALWAYS_INLINE uint8_t levelsOf(uint8_t port, uint8_t pins) {
  uint8_t levels = 0, place = 1;
  const auto read = [&](uint8_t input, uint8_t bit) __attribute__((always_inline)) {
    if (input & _BV(bit)) levels |= place;
    place <<= 1;
  };
#define P(letter, bit) read(PIN##letter, bit)
  switch (port) {
    case 0: P(E, 0), P(E, 1), P(E, 4), P(E, 5), P(G, 5), P(E, 3), P(H, 3), P(H, 4); break;
    case 1: P(H, 5), P(H, 6), P(B, 4), P(B, 5), P(B, 6), P(B, 7), P(J, 1), P(J, 0); break;
    case 2: P(H, 1), P(H, 0), P(D, 3), P(D, 2), P(D, 1), P(D, 0), P(A, 0), P(A, 1); break;
    case 3: P(A, 2), P(A, 3), P(A, 4), P(A, 5), P(A, 6), P(A, 7), P(C, 7), P(C, 6); break;
    case 4: P(C, 5), P(C, 4), P(C, 3), P(C, 2), P(C, 1), P(C, 0), P(D, 7), P(G, 2); break;
    case 5: P(G, 1), P(G, 0), P(L, 7), P(L, 6), P(L, 5), P(L, 4), P(L, 3), P(L, 2); break;
    case 6: P(L, 1), P(L, 0), P(B, 3), P(B, 2), P(B, 1), P(B, 0), P(F, 0), P(F, 1); break;
    case 7: P(F, 2), P(F, 3), P(F, 4), P(F, 5), P(F, 6), P(F, 7), P(K, 0), P(K, 1); break;
    case 8: P(K, 2), P(K, 3), P(K, 4), P(K, 5), P(K, 6), P(K, 7); break;
  }
#undef P
  return levels & pins;
}

ALWAYS_INLINE void setLevels(uint8_t port, uint8_t pins, uint8_t levels) {
  for (uint8_t pin = port * 8; pins; pin++, pins >>= 1, levels >>= 1) {
    if (pins & 1) digitalWrite(pin, levels & 1);
  }
}

// Only some pins can interrupt: those with a pin-change interrupt, and six with an external interrupt of their own.
// The core's tables leave out D14 and D15, which are PCINT10 and PCINT9.
ALWAYS_INLINE bool isOnPortJ(uint8_t pin) { return pin == 14 || pin == 15; }
ALWAYS_INLINE bool hasOwnInterrupt(uint8_t pin) { return digitalPinToInterrupt(pin) != NOT_AN_INTERRUPT; }

ALWAYS_INLINE bool canWatch(uint8_t pin) { return digitalPinToPCICR(pin) || isOnPortJ(pin) || hasOwnInterrupt(pin); }
ALWAYS_INLINE bool isWatching() { return PCICR || EIMSK; }
ALWAYS_INLINE bool isEdgePending() { return (PCIFR & PCICR) | (EIFR & EIMSK); }
ALWAYS_INLINE void stopWatching() { EIMSK = PCICR = PCMSK0 = PCMSK1 = PCMSK2 = 0; }

struct Watch {
  uint8_t pin, group;

  explicit Watch(uint8_t pin) : pin(pin), group(_BV(isOnPortJ(pin) ? PCIE1 : digitalPinToPCICRbit(pin))) {}
  bool isOn() const { return hasOwnInterrupt(pin) ? EIMSK : PCICR == group; }

  void start(uint8_t mask) const {
    if (hasOwnInterrupt(pin)) {
      // INT0 to INT3 are bits 0 to 3 of port D, and INT4 and INT5 bits 4 and 5 of port E, so the mask is the same.
      const uint8_t ALL_ON_ANY_EDGE = 0x55;
      EICRA = EICRB = ALL_ON_ANY_EDGE;
      EIFR = mask;
      EIMSK = mask;
      return;
    }
    if (isOnPortJ(pin)) PCMSK1 = mask << 1;
    else *digitalPinToPCMSK(pin) = mask;
    PCICR = group;
  }
};

}  // namespace Board

ISR(INT0_vect, ISR_ALIASOF(PCINT0_vect));
ISR(INT1_vect, ISR_ALIASOF(PCINT0_vect));
ISR(INT2_vect, ISR_ALIASOF(PCINT0_vect));
ISR(INT3_vect, ISR_ALIASOF(PCINT0_vect));
ISR(INT4_vect, ISR_ALIASOF(PCINT0_vect));
ISR(INT5_vect, ISR_ALIASOF(PCINT0_vect));

#endif
