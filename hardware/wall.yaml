# Two strips of four MAX7219 modules, one above the other: 32x16. Play on it with our sketch.
version: 1
name: wall
board: uno
matrix:  { data: 11, clock: 13, cs: 10, modules: 8, rows: 2 }    # add "layout: serpentine" if row 2 is upside down
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }
buzzer:  { pin: 9 }
