# One NeoPixel grid, played from the keyboard. The pin number is ours.
version: 1
name: panel
board: uno
pixels: { pins: [6], width: 8, height: 8, layout: rows, order: GRB }
