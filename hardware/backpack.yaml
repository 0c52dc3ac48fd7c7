# An 8x8 HT16K33 backpack: four wires, and full speed on plain StandardFirmata. For a wide one, add "size: 16x8".
version: 1
name: backpack
board: uno
matrix:  { driver: ht16k33, address: 0x70 }
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }
buzzer:  { pin: 9 }
