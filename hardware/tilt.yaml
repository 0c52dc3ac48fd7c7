# Hold the breadboard and tip it. The OLED and the sensor share the two I2C wires.
version: 1
name: tilt
board: uno
oled:    { driver: ssd1306, bus: i2c, address: 0x3C }
tilt:    { driver: mpu6050 }    # flat, with its X arrow to your right
buttons: { a: 7, b: 8 }
buzzer:  { pin: 9 }
