# One knob plays everything: turn it to move, and press it for button a.
version: 1
name: encoder
board: uno
oled:    { driver: ssd1306, bus: i2c, address: 0x3C }
encoder: { a: 2, b: 3, press: 4 }    # CLK, DT and SW; add "cycle: half" if it takes two clicks for a step
buzzer:  { pin: 9 }
