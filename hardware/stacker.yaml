# The parts of the original Stacker, moved to an Arduino: check that your OLED takes 5 V. The pin numbers are ours.
version: 1
name: stacker
board: uno
oled:    { driver: ssd1309, bus: spi, data: 11, clock: 13, dc: 9, cs: 10, reset: 8 }
buttons: { a: 7 }
