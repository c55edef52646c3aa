//! The renderers, and the projection, lighting and pixel loops that they share.
//!
//! A renderer decides only what shows where. Three say *which wall is in which columns, nearest
//! first*. The four teaching renderers work on polygons or lines. Everything after that is common:
//!
//! ```text
//!   bsp, portal, grid_rays, blockmap_rays --> pipeline::walls --+--> wall and sky columns --+
//!                                                               +--> pipeline::planes ------+--> raster
//!   teaching (painter, zbuffer, warnock, wire) -----------------+--> pipeline::masked ------+
//! ```
//!
//! | In Doom | Here |
//! |---|---|
//! | the BSP walk, and solid segs | `bsp`, `solid` |
//! | storing a wall range | `pipeline::walls`, `wall_range`, `strips` |
//! | drawing it | `pipeline::solids`, `wall_texture` |
//! | visplanes and spans | `pipeline::planes` |
//! | projecting vissprites, and psprites | `pipeline::sprites` |
//! | drawsegs | `pipeline::drawsegs` |
//! | sorting and clipping sprites, and masked textures | `pipeline::masked` |
//! | the column and span loops | `raster` |
//!
//! A frame depends on the scene alone, writes every pixel of the view, and allocates nothing once
//! its pictures are cached.

#![no_std]

extern crate alloc;

mod appearances;
mod blockmap_rays;
mod bsp;
pub mod canvas;
mod crosshair;
mod facing_wall;
mod fake_heights;
mod fallback;
mod frustum;
mod grid_rays;
mod light;
mod method;
mod pipeline;
mod portal;
pub mod probe;
mod projection;
mod raster;
mod ray_map;
mod renderer;
mod rows;
mod scale;
mod scene;
mod sector_linedefs;
mod solid;
mod teaching;
mod view;
mod viewport;

pub use crosshair::Crosshair;
pub use fallback::Shortage;
pub use light::Lighting;
pub use method::Method;
pub use pipeline::MOST_PORTALS_DEEP;
pub use probe::Counters;
pub use raster::draw_test_floor;
pub use renderer::Renderer;
pub use scene::{Camera, Psprite, Scene};
pub use teaching::{Teaching, teaching};
pub use viewport::Viewport;
