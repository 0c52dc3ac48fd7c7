# A pocket console: a colour TFT, six buttons and a buzzer. It needs our sketch. The pin numbers are ours.
version: 1
name: tft
board: uno
tft:     { driver: st7735, width: 160, height: 128, data: 11, clock: 13, cs: 10, dc: 9 }    # "setup" finds other modules' keys
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }    # to ground, internal pull-ups
buzzer:  { pin: 6 }
