//! The pixel loops in safe Rust, for other processors and as the measure of the assembly ones.

use sector0_art::{FLAT_SIDE, Flat, LightRow};
use sector0_platform::Frame;

use super::{Crossing, Descent, Rows};

/// Draws a column, unless it is empty or leaves the frame or the texels. Says whether it did.
pub fn column(frame: &mut Frame, x: usize, rows: Rows, way: Descent<'_>, light: &LightRow) -> bool {
    if !way.fits(x, rows) {
        return false;
    }
    let mut at = way.at;
    for row in &mut frame.0[rows.range()] {
        row[x] = light.0[usize::from(way.texels[at.floor() as usize])];
        at += way.step;
    }
    true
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
