// The Firmata library names Serial in a function that this sketch never calls. That alone would link the core's
// serial driver, whose interrupt handlers clash with those in uart.h. Defining the name here keeps it out.
char Serial;
