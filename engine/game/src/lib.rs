//! The simulation: 35 tics a second over any level.

#![no_std]
