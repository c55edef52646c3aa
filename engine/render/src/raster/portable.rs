//! The pixel loops in safe Rust, for other processors and as the measure of the assembly ones.

use sector0_art::{FLAT_SIDE, Flat, LightRow, LightTable};
use sector0_math::Fixed;
use sector0_platform::{Frame, WIDTH};

use super::{Crossing, Descent, HAIR, Mapping, Rows};

/// Draws a column, unless it is empty or outside the frame.
pub fn column(frame: &mut Frame, x: usize, rows: Rows, way: Descent<'_>, light: &LightRow) {
    if !(x < WIDTH && rows.is_in_frame() && way.is_in_range()) {
        return;
    }
    let length = Fixed::int(way.texels.len() as i32).0;
    let mut at = if (-HAIR..Fixed::ZERO).contains(&way.at) { 0 } else { way.at.0 };
    for row in &mut frame.0[rows.range()] {
        at = at.rem_euclid(length);
        row[x] = light.0[usize::from(way.texels[at as usize >> 16])];
        at += way.step.0;
    }
}

/// Draws each column's share of a wall, from column `left` on.
pub fn wall(frame: &mut Frame, left: usize, shares: &[Rows], way: &Mapping, light: &LightTable) {
    if !(left + shares.len() <= WIDTH && way.projection.stays_in_range(shares.len())) {
        return;
    }
    for (skipped, &rows) in shares.iter().enumerate() {
        let here = way.projection.skip(skipped);
        let step = here.scale.texel_step();
        let texels = way.texture.column(here.texture_column(step));
        let at = way.at_horizon + step * (i32::from(rows.top) - way.horizon);
        let light = &light[usize::from(way.shades.row(here.scale))];
        column(frame, left + skipped, rows, Descent { texels, at, step }, light);
    }
}

/// Draws a span.
pub fn span(pixels: &mut [u8], flat: &Flat, way: Crossing, light: &LightRow) {
    let mut at = way.at;
    for pixel in pixels {
        let row = at >> 26;
        at = at.wrapping_add(way.step);
        let column = (at & 0xFFFF) >> 10;
        *pixel = light.0[usize::from(flat.0[row as usize * FLAT_SIDE + column as usize])];
    }
}
