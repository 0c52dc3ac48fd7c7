# The parts of the original Othello: a strip for each row, two pots and a button. The pin numbers are ours.
version: 1
name: othello
board: uno
pixels:  { pins: [2, 3, 4, 5, 6, 7, 8, 9], width: 8, height: 8, layout: rows, order: GRB }   # top row first
pots:    { x: A0, y: A1 }                # column and row
buttons: { a: { pin: 10, pull: up } }    # to ground, with a 10 k pull-up
