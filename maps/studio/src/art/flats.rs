//! Floors and ceilings. They are seen at a slant, so their patterns are broad and quiet.

use std::f32::consts::TAU;

use glam::vec2;

use super::fittings::*;
use super::materials::*;
use crate::tools::canvas::Canvas;
use crate::tools::material::{Grain, Material};
use crate::tools::noise::{clouds, courses, random, rubble};
use crate::tools::shape::*;

fn squares(of: Material) -> Canvas {
    let mut c = Canvas::new(64, 64, of);
    c.lay(&everywhere(), courses(vec2(32.0, 32.0), 0.0, c.size()), 0.6, of);
    c
}

pub fn flagstones() -> Canvas {
    let mut c = squares(SANDSTONE.shade(0.95));
    c.crack(44.0, 2.0, 18);
    c
}

pub fn cobbles() -> Canvas {
    let mut c = Canvas::new(64, 64, SLATE);
    let stones = rubble((4, 4), c.size());
    c.lay(&everywhere(), &stones, 0.4, SANDSTONE.shade(0.72));
    // Drifted sand fills the joints.
    let joints = Shape::new(move |p| stones(p).inset - 0.6);
    c.raise(&joints, -0.6, 0.1, SANDSTONE.shade(0.62));
    c
}

/// Slate octagons with ivory insets.
pub fn paving() -> Canvas {
    let mut c = squares(SLATE.shade(0.9));
    let inset =
        rect(-4.5, -4.5, 9.0, 9.0).turned(45.0).at(16.0, 16.0).tiled(32.0, 32.0).at(15.5, 15.5);
    c.engrave(&inset.grown(1.0));
    c.raise(&inset, 0.0, 0.6, SANDSTONE);
    c
}

pub fn mosaic() -> Canvas {
    let mut c = Canvas::new(64, 64, SANDSTONE);
    c.raise(&star(32.0, 32.0, 31.0), 0.3, 0.6, LAPIS);
    c.raise(&star(32.0, 32.0, 23.0).outline(2.5), 0.4, 0.6, IVORY.shade(0.9));
    c.raise(&star(32.0, 32.0, 13.0), 0.6, 0.8, BRASS);
    c.raise(&disc(32.0, 32.0, 5.0), 0.6, 0.6, TURQUOISE);
    c.raise(&disc(32.0, 32.0, 8.0).tiled(64.0, 64.0).at(32.0, 32.0), 0.3, 0.6, BRICK);
    c
}

pub fn planks() -> Canvas {
    let mut c = Canvas::new(64, 64, WALNUT);
    let boards = courses(vec2(64.0, 8.0), 0.375, c.size());
    c.lay(&everywhere(), |p| boards(vec2(p.y, p.x)), 0.0, WALNUT);
    c
}

pub fn deck() -> Canvas {
    let mut c = Canvas::new(64, 64, SOOT);
    let each = |shape: Shape| shape.tiled(32.0, 32.0);
    c.raise(&each(rect(0.0, 0.0, 31.5, 31.5)), 1.0, 1.0, IRON.shade(1.2));
    c.sink(
        &(rect(1.0, 1.0, 3.0, 3.0).tiled(4.0, 4.0) & rect(8.0, 8.0, 16.0, 16.0).tiled(32.0, 32.0)),
        0.4,
        0.4,
        IRON.shade(0.7),
    );
    c.overgrow(&everywhere(), 0.13, RUST.shade(0.75));
    c.raise(
        &each(disc(3.5, 3.5, 1.4).mirrored(16.0) | disc(3.5, 28.5, 1.4).mirrored(16.0)),
        2.0,
        1.4,
        IRON.shade(1.2),
    );
    c
}

pub fn turf() -> Canvas {
    let mut c = Canvas::new(64, 64, MOSS);
    c.emboss(&everywhere(), |p| clouds(p / 64.0, (12, 12), 2, 1) * 0.9);
    c
}

pub fn dunes() -> Canvas {
    let mut c = Canvas::new(64, 64, Material { grain: Grain::Metal, ..SANDSTONE.shade(0.9) });
    c.emboss(&everywhere(), |p| {
        libm::sinf(p.y / 16.0 * TAU + clouds(p / 64.0, (3, 2), 2, 1) * 4.0) * 0.6
    });
    c
}

pub fn water() -> Canvas {
    let mut c = Canvas::new(64, 64, TURQUOISE);
    let cells = rubble((4, 4), c.size());
    let between_caustics = Shape::new(move |p| {
        let ripple = vec2(clouds(p / 64.0, (5, 5), 1, 1), clouds(p / 64.0, (5, 5), 1, 2));
        -cells((p + ripple * 5.0).rem_euclid(vec2(64.0, 64.0))).inset - 0.01
    });
    c.glow(&between_caustics, 1.36, 2.6, TURQUOISE.shade(0.72));
    c
}

pub fn coffers() -> Canvas {
    let timber = Material { grain: Grain::Metal, ..WALNUT.shade(0.8) };
    let mut c = Canvas::new(64, 64, timber);
    c.sink(&rect(5.0, 5.0, 54.0, 54.0), -1.5, 1.5, timber.shade(0.8));
    c.sink(&rect(10.0, 10.0, 44.0, 44.0), -2.5, 1.5, LAPIS.shade(0.62));
    c.raise(&star(32.0, 32.0, 17.0).outline(1.6), -2.0, 0.8, BRASS.shade(0.75));
    c.raise(&star(32.0, 32.0, 5.0), -1.0, 2.0, BRASS);
    c
}

pub fn ceiling_lamp() -> Canvas {
    let mut c = coffers();
    let globe = disc(32.0, 32.0, 15.0);
    c.glow(&globe, 0.55, 10.0, FLAME);
    c.raise(&globe.outline(3.5), 0.5, 1.8, BRASS);
    c
}

pub fn beams() -> Canvas {
    let mut c = blockwork((64, 64), (64.0, 8.0), RUST.shade(0.66));
    c.raise(&post(24.0, 16.0), 3.0, 2.0, WALNUT.shade(0.8));
    c.raise(&rect(23.0, 29.0, 18.0, 6.0), 3.6, 1.0, IRON.shade(0.8));
    c
}

pub fn girders() -> Canvas {
    let mut c = Canvas::new(64, 64, IRON.shade(0.75));
    c.sink(&rect(5.0, 5.0, 54.0, 54.0), -3.0, 1.0, PATINA.shade(0.5));
    for x in [20.0, 38.0] {
        c.raise(&rect(x, 5.0, 6.0, 54.0), -0.5, 3.0, RUST.shade(0.8));
    }
    c
}

/// A painted night sky.
pub fn stars() -> Canvas {
    let mut c = Canvas::new(64, 64, LAPIS.shade(0.58));
    for n in 0..16 {
        let place = |cell: i32, seed| {
            (cell * 16 + 3) as f32 + libm::floorf(random(n, 0, seed) * 10.0) + 0.5
        };
        let radius = if n % 5 == 0 { 2.0 } else { 0.8 };
        c.raise(&star(place(n % 4, 1), place(n / 4, 2), radius), 0.5, 1.0, BRASS.shade(1.25));
    }
    c
}

pub fn aether_pad() -> Canvas {
    let mut c = deck();
    c.raise(&disc(32.0, 32.0, 28.0), 2.0, 1.5, BRASS);
    c.sink(&disc(32.0, 32.0, 24.0), 0.5, 1.0, SOOT);
    c.glow(&(disc(32.0, 32.0, 17.0).outline(6.0) | disc(32.0, 32.0, 6.0)), 0.3, 3.5, AETHER);
    c
}
