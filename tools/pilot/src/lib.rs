//! A player for the tests. It may look at the whole world, but acts through commands alone.
//!
//! ```text
//!   route --> pilot --+-- errands --> search --> chart      where to go, and by what way
//!                     +-- combat                            whom to shoot
//!                     +-- crawl                             the same, by whole cells
//!                     '-- steering --> Command              how a person would do it
//! ```
//!
//! It reckons in integers and ordered tables, so a route and a seed give the same play everywhere.

mod chart;
mod combat;
mod crawl;
mod errands;
mod explorer;
mod flight;
mod pilot;
mod portals;
mod route;
mod search;
mod steering;

pub use combat::monsters_in_view;
pub use explorer::Explorer;
pub use flight::Game;
pub use pilot::Pilot;
pub use route::{Route, Step};
