# The original Minesweeper: the game is in the browser, and the board only listens to a remote.
# The pin numbers are its maker's. The remote needs our sketch: j5-arcade flash --firmware arcade
version: 1
name: minesweeper
board: uno
ir: { pin: 9, power: 10, ground: 11 }
