# The parts of the original Pong, moved to an Arduino: check that your OLED takes 5 V. The pin numbers are ours.
version: 1
name: pong
board: uno
oled:    { driver: ssd1306, bus: i2c, address: 0x3C }
buttons: { up: 2, down: 3, a: 7, b: 8 }    # left paddle: up and down; right paddle: a and b
