//! Strips: the rows between one end of each column's window and a line across the screen.
//!
//! Claiming a strip moves that end of the window to the line. A wall's strip is drawn at once,
//! column by column. A floor's or ceiling's is only noted, to be drawn later in rows.

use sector0_level::Plane;
use sector0_math::Fixed;

use super::Painter;
use super::planes::Surface;
use super::walls::Slice;
use crate::light::Brightness;
use crate::projection::Edge;
use crate::raster::{Descent, Rows};
use crate::skins::Skin;

/// The end of the window that a strip is taken from.
pub type End = bool;
pub const FROM_TOP: End = true;
pub const FROM_BOTTOM: End = false;

/// The sky has 1024 columns to the circle.
const SKY_COLUMN_BITS: u32 = 10;
/// The row of the sky's texture that is level with the eye.
const SKY_HORIZON: i32 = 100;

/// How a texture lies on a strip.
#[derive(Clone, Copy)]
pub struct Hanging {
    pub skin: Skin,
    /// The height of the strip's top edge.
    pub top: Fixed,
    /// A height at which the texture starts afresh, before the side's offset moves it.
    pub seam: Fixed,
}

/// Takes the strip that reaches to `edge`, and gives `take` each column's share, unless it is
/// empty. Says whether any window was closed.
#[inline(always)]
fn claim<const END: End>(
    windows: &mut [Rows],
    mut edge: Edge,
    mut take: impl FnMut(usize, Rows),
) -> bool {
    let mut closed_any = false;
    for (column, window) in windows.iter_mut().enumerate() {
        let (row, whole) = (edge.advance(), *window);
        let (top, bottom) = (i32::from(whole.top), i32::from(whole.bottom));
        if if END == FROM_TOP { row <= top } else { row >= bottom } {
            continue;
        }
        if if END == FROM_TOP { row >= bottom } else { row <= top } {
            if top < bottom {
                closed_any = true;
                window.top = whole.bottom;
                take(column, whole);
            }
        } else if END == FROM_TOP {
            window.top = row as u8;
            take(column, Rows { bottom: row as u8, ..whole });
        } else {
            window.bottom = row as u8;
            take(column, Rows { top: row as u8, ..whole });
        }
    }
    closed_any
}

impl Painter<'_> {
    /// Claims a ceiling or floor up to where it meets the wall.
    pub(super) fn plane_strip<const END: End>(&mut self, slice: &Slice<'_>, plane: Plane) -> bool {
        let edge = slice.projection.edge(&self.view, plane.height, slice.columns.len());
        if matches!(self.skins.of(plane.material), Skin::Sky) {
            return self.sky_strip::<END>(slice, edge);
        }
        if self.easel.planes.is_full() {
            self.draw_planes();
        }
        let surface = Surface { plane, brightness: Brightness::of(slice.near.light) };
        let marks = self.easel.planes.marks_for(surface, slice.columns.clone());
        let windows = &mut self.easel.windows[slice.columns.clone()];
        claim::<END>(windows, edge, |column, rows| marks[column] = rows)
    }

    /// Claims and draws a part of the wall.
    pub(super) fn wall_strip<const END: End>(
        &mut self,
        slice: &Slice<'_>,
        hanging: Hanging,
        edge: Edge,
    ) -> bool {
        let (left, projection) = (slice.columns.start, slice.projection);
        let shades = self.view.lens.fading.shades(slice.brightness());
        let texture = match hanging.skin {
            Skin::Texture { solid, .. } => solid,
            Skin::Flat(_) => self.art.placeholder(),
            Skin::Sky => return self.sky_strip::<END>(slice, edge),
            Skin::Colour(colour) => {
                let windows = &mut self.easel.windows[slice.columns.clone()];
                return claim::<END>(windows, edge, |column, rows| {
                    let light_row = shades.row(projection.skip(column).scale);
                    self.raster.plain_column(left + column, rows, colour, light_row);
                });
            }
        };
        let texture = self.art.get(texture);
        // Counting from the repeat that the strip starts in spares most columns from wrapping.
        let at_top = hanging.seam - hanging.top + slice.side.offset.y;
        let at_top = Fixed(at_top.0.rem_euclid(Fixed::int(texture.height() as i32).0));
        let (at_horizon, horizon) = (at_top + hanging.top - self.view.eye_z, self.view.horizon);
        claim::<END>(&mut self.easel.windows[slice.columns.clone()], edge, |column, rows| {
            let here = projection.skip(column);
            let step = here.scale.texel_step();
            let texels = texture.column(here.texture_column(step));
            let at = at_horizon + step * (i32::from(rows.top) - horizon);
            let light_row = shades.row(here.scale);
            self.raster.column(left + column, rows, Descent { texels, at, step }, light_row);
        })
    }

    /// The sky is so far away that only a column's direction matters. It is never shaded.
    fn sky_strip<const END: End>(&mut self, slice: &Slice<'_>, edge: Edge) -> bool {
        let sky = self.skins.sky.unwrap_or_else(|| self.art.placeholder());
        let (sky, view) = (self.art.get(sky), self.view);
        claim::<END>(&mut self.easel.windows[slice.columns.clone()], edge, |column, rows| {
            let x = slice.columns.start + column;
            let texels = sky.column((view.direction_of(x).0 >> (32 - SKY_COLUMN_BITS)) as i32);
            let at = Fixed::int(i32::from(rows.top) - view.horizon + SKY_HORIZON);
            self.raster.column(x, rows, Descent { texels, at, step: Fixed::ONE }, 0);
        })
    }
}
