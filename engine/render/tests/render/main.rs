//! What the renderers draw, on the built-in game's art and on Freedoom's.

mod agreement;
mod animation;
mod freedoom;
mod geometry;
mod nodes;
mod rig;
mod sprites;
mod viewer;
mod viewport;
