//! Everything between the calculator and the computer: the wall clock, the key queue, files and the ROM.
