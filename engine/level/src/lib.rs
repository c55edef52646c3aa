//! The level model, the node builder, the blockmap and light maps.
//!
//! Every id in a [`Level`] is in range and its tree has no cycles: the readers in
//! `sector0-formats` see to that, so that nothing after them has to check.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod billboard;
mod blockmap;
mod builder;
mod compatibility;
mod decals;
mod foresight;
mod grid;
mod ids;
mod lamplight;
mod level;
mod light_tracer;
mod line;
mod model;
mod portals;
mod quirks;
mod ray;
mod reject;
mod state;
mod table;
mod transfers;
mod tree;
mod wires;

pub use billboard::*;
pub use blockmap::*;
pub use builder::prebuilt::{CRC_32, PrebuiltKey};
pub use builder::{
    BuildError, Candidate, Choice, Corner, Outlines, Progress, Score, build_tree, build_tree_guided,
};
pub use compatibility::Compatibility;
pub use decals::{BulletMark, DECAL_HEIGHT, MAX_DECALS, MAX_MARKS, Mount, WallPicture};
pub use foresight::{Activation, Foresight, LineWay, ThingWay, WayEffect};
pub use grid::*;
pub use ids::*;
pub use lamplight::*;
pub use level::*;
pub use light_tracer::*;
pub use line::*;
pub use model::*;
pub use portals::*;
pub use quirks::Quirks;
pub use ray::{Hit, Ray};
pub use reject::Reject;
pub use state::*;
pub use table::*;
pub use transfers::*;
pub use tree::*;
pub use wires::*;
