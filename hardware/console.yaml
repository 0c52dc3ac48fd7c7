# Every kind of display and the usual controls, on an Uno or a Nano. The pin numbers are ours.
version: 1
name: console
board: uno
power:   { maxMilliamps: 450 }                                # for the whole rig; raise it with an outside supply
matrix:  { data: 11, clock: 13, cs: 10, modules: 4, wiring: fc16 }
pixels:  { pins: [6], width: 8, height: 8, layout: rows, order: GRB }
oled:    { driver: ssd1306, bus: i2c, address: 0x3C }
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }    # to ground, internal pull-ups
pots:    { x: A0, y: A1 }
buzzer:  { pin: 9 }
ir:      { pin: 12 }
