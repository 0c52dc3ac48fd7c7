# The smallest rig, which runs on plain StandardFirmata too. The pin numbers are ours.
version: 1
name: one-matrix
board: uno
matrix:  { data: 11, clock: 13, cs: 10, modules: 1, wiring: fc16 }
buttons: { a: 7, b: 8 }    # b steps through the choices, a takes one
