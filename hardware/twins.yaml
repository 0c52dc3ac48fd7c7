# Two displays of each of two kinds: matrix, matrix2, oled and oled2.
version: 1
name: twins
board: uno
matrix:    # they share DIN and CLK, and each has its own CS
  - { data: 11, clock: 13, cs: 10, modules: 4 }
  - { data: 11, clock: 13, cs: 6, modules: 1 }
oled:      # they share SDA and SCL, and each has its own address
  - { address: 0x3C }
  - { address: 0x3D }
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }
buzzer:  { pin: 9 }
