# The parts of the original Falling Blocks: four modules stood on end, and six buttons behind a 74HC165.
# The pin numbers are ours.
version: 1
name: falling-blocks
board: nano
matrix: { data: 11, clock: 13, cs: 10, modules: 4, wiring: fc16, rotation: 90 }
shiftRegister:
  data: 4     # QH
  clock: 3    # CLK
  load: 2     # SH/LD
  pull: down
  buttons: { up: H, down: G, left: F, right: E, a: D, b: C }    # H is read first; A and B are grounded
buzzer: { pin: 9 }    # a 10 k pot in series makes a volume control
