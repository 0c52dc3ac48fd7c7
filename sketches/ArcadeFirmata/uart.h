// The serial port. The core's driver keeps only 64 bytes, 1.3 ms at 500,000 baud, and hides framing errors.
#pragma once
#include "board.h"

namespace Uart {

// The rate is 2,000,000 / (divisor + 1), but for this one, which stands for StandardFirmata's 57,600 baud.
const uint8_t BOOT_DIVISOR = 34;
// What the host sends to pass time. A run of them takes one place in the buffer.
const uint8_t IDLE = 0x80;
const uint8_t OUT_SIZE = 32;

// 256 places, so that the indices wrap by themselves.
volatile uint8_t in[256];
volatile uint8_t inHead, inTail;
uint8_t lastIn;
volatile uint8_t out[OUT_SIZE];
volatile uint8_t outHead, outTail;
volatile bool misframed;

// Call while the receiving interrupt cannot run.
ALWAYS_INLINE void keep(uint8_t value) {
  if (value == IDLE && lastIn == IDLE) return;
  lastIn = value;
  uint8_t head = inHead;
  in[head++] = value;
  // With no room the byte is dropped, and its frame's checksum shows that.
  if (head != inTail) inHead = head;
}

// Call with interrupts off, when a byte has arrived.
ALWAYS_INLINE void receive(uint8_t status) {
  if (status & _BV(FE0)) misframed = true;
  keep(UDR0);
}

// Switches the receiving interrupt, for a loop that reads the port itself.
ALWAYS_INLINE void setListening(bool isOn) {
  noInterrupts();
  bitWrite(UCSR0B, RXCIE0, isOn);
  interrupts();
}

ALWAYS_INLINE void receiveIfReady() {
  const uint8_t status = UCSR0A;
  if (status & _BV(RXC0)) receive(status);
}

ALWAYS_INLINE uint8_t waiting() { return inHead - inTail; }

ALWAYS_INLINE uint8_t take() {
  const uint8_t tail = inTail;
  const uint8_t value = in[tail];
  inTail = tail + 1;
  return value;
}

uint8_t unsent() { return outHead - outTail; }

// What can wait does so while this holds, so that put() does not hold up the commands that are arriving.
bool isBackedUp() { return unsent() > OUT_SIZE / 2; }

void put(uint8_t value) {
  while (unsent() == OUT_SIZE) continue;
  out[outHead % OUT_SIZE] = value;
  noInterrupts();
  outHead++;
  UCSR0B |= _BV(UDRIE0);
  interrupts();
}

void begin(uint8_t divisor) {
  // For 57,600 baud an Uno's USB chip makes 58,824, at single speed, and so does the core's HardwareSerial. The
  // 57,143 of double speed is nearer to what was asked for, but too slow to read that chip's bytes back to back.
  const uint8_t SINGLE_SPEED_DIVISOR = 16;
  const bool isBootRate = divisor == BOOT_DIVISOR;
  UCSR0A = isBootRate ? 0 : _BV(U2X0);
  UBRR0H = 0;
  UBRR0L = isBootRate ? SINGLE_SPEED_DIVISOR : divisor;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0);
}

// Lets what is queued leave at the old rate, and forgets what came in at it.
void changeRate(uint8_t divisor) {
  const uint16_t TWO_SLOW_BYTES_US = 400;
  while (unsent()) continue;
  delayMicroseconds(TWO_SLOW_BYTES_US);
  begin(divisor);
  inTail = inHead;
  misframed = false;
}

}  // namespace Uart

ISR(UART_RECEIVED_vect) { Uart::receive(UCSR0A); }

ISR(UART_EMPTY_vect) {
  using namespace Uart;
  UDR0 = out[outTail++ % OUT_SIZE];
  if (outTail == outHead) UCSR0B &= ~_BV(UDRIE0);
}
