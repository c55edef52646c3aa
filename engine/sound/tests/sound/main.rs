//! Effects and music, on the host.

mod effects;
mod music;
