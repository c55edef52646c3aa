//! The protocol, over links made of memory.

mod fuzz;
mod lan;
mod lockstep;
mod network;
mod null_modem;
mod terms;
