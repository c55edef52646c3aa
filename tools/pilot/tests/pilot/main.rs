//! What the pilot has recorded, and what it finds when it is let loose.

mod explorer;
pub mod levels;
mod portals;
mod replays;
mod rewinding;
mod soak;
