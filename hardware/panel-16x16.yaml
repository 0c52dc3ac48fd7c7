# A 16x16 NeoPixel panel and six buttons. On an Uno it needs our sketch. The pin numbers are ours.
version: 1
name: panel-16x16
board: uno
power:   { maxMilliamps: 450 }                                # dim, on USB; raise it with an outside supply
pixels:  { pins: [6], width: 16, height: 16, layout: serpentine, order: GRB }
buttons: { up: 2, down: 3, left: 4, right: 5, a: 7, b: 8 }    # to ground, internal pull-ups
