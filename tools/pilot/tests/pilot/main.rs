//! What the pilot has recorded, and what it finds when it is let loose.

mod replays;
mod soak;
