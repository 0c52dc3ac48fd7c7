# A 32x8 NeoPixel panel and six buttons. On an Uno it needs our sketch. The pin numbers are ours.
version: 1
name: panel-32x8
board: uno
power:   { maxMilliamps: 450 }                                # dim, on USB; raise it with an outside supply
pixels:  { pins: [6], width: 32, height: 8, layout: serpentine-columns, order: GRB }
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }    # to ground, internal pull-ups
