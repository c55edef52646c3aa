//! The editor over the built-in game, worked through its keys and mouse.

mod frame;
mod rig;
mod solid;
