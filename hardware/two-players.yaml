# Buttons for each of two players, for Pong and for games of your own.
version: 1
name: two-players
board: uno
oled:    { driver: ssd1306, bus: i2c, address: 0x3C }
buttons: { up: 2, down: 3, a: 7, pause: 8 }    # to ground, internal pull-ups
player2: { up: A0, down: A1, a: A2 }
buzzer:  { pin: 9 }
