//! Drawing that needs no game, by which to time a PC.

use sector0_art::{Flat, LightRow};
use sector0_platform::{Frame, HEIGHT, WIDTH};

use super::{Raster, Span, SpanParams};
use crate::light::Brightness;

/// Fills the first rows of a frame with a black floor. A floor's time follows the CPU's speed, as a
/// whole frame's does, while a wall's would follow that of the memory.
#[inline(never)]
pub fn draw_test_floor(frame: &mut Frame, rows: usize) {
    // These are made here, since as constants they would be in memory for good.
    let (flat, light) = (Flat([0; _]), [LightRow([0; _]); _]);
    let reciprocals = [1 << 23; HEIGHT];
    let params = SpanParams {
        flat: Some(&flat),
        colour: 0,
        shades: Brightness::of(144).on_plane(),
        reciprocals: &reciprocals,
        eye: [0; 2],
        centre_x: WIDTH as i32 / 2,
        focal: WIDTH as i32 / 2,
        height_times: [30 << 16; 2],
        depth_at_one_row: 0,
    };
    let mut raster = Raster::new(frame, &light);
    for y in 0..rows {
        raster.spans(&[Span::begun(y, 0).ended_at(WIDTH)], &params);
    }
}
