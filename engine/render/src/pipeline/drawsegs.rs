//! Drawsegs: what the walls of a view leave behind, for sprites to be clipped against.
//!
//! Each wall that can hide something records its scale in each column, and the windows that it left
//! open. A masked wall is recorded too, and is drawn later, among the sprites.

use alloc::vec::Vec;
use core::ops::Range;

use sector0_art::{Handle, Picture};
use sector0_level::{Face, Level, LinedefId, MaterialId, Sector};
use sector0_math::{Fixed, Point};
use sector0_memory::{CheckedReserve, NoMemory};
use sector0_platform::WIDTH;

use super::bands::Area;
use super::context::Context;
use super::wall_range::WallRange;
use crate::light::Brightness;
use crate::projection::Projection;
use crate::raster::PictureRows;
use crate::rows::Rows;
use crate::scale::Scale;
use crate::view::View;

/// More than most frames have.
pub const USUAL_DRAWSEGS: usize = 512;

/// What a wall does to the sprites behind it.
#[derive(Clone, Copy)]
pub enum Occlusion {
    /// It hides them.
    Solid,
    /// It is two-sided, and may hide what is below `sill` or above `lintel`. Elsewhere its windows
    /// do not apply, which lets a sprite dip into the floor that its thing stands on.
    Silhouette {
        sill: Fixed,
        lintel: Fixed,
        /// Where its columns start in [`Drawsegs::windows`].
        windows: usize,
        /// The heights of its opening's top and bottom.
        opening: [Fixed; 2],
    },
    /// It is drawn over them. Each of its windows is closed when that column has been drawn.
    Masked {
        picture: Handle<Picture>,
        top: Fixed,
        height: u16,
        brightness: Brightness,
        windows: usize,
    },
}

pub struct Drawseg {
    pub columns: Range<usize>,
    pub projection: Projection,
    pub linedef: LinedefId,
    face: Face,
    pub occlusion: Occlusion,
}

impl Drawseg {
    /// The wall's ends, which have the eye to their right.
    #[inline]
    pub fn ends(&self, level: &Level) -> [Point; 2] {
        level.linedefs[self.linedef].line.ends(self.face)
    }
}

/// The drawsegs of a view. In any one column they run from near to far.
#[derive(Default)]
pub struct Drawsegs {
    pub(super) list: Vec<Drawseg>,
    /// The windows that each left open, end to end.
    pub(super) windows: Vec<Rows>,
    /// Whether any is a masked wall.
    pub(super) has_masked: bool,
}

impl Drawsegs {
    /// Makes room for more than most frames have, so that few of them allocate.
    pub fn reserve(&mut self) -> Result<(), NoMemory> {
        self.clear();
        self.list.checked_reserve(USUAL_DRAWSEGS)?;
        self.windows.checked_reserve(32 * WIDTH)
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.windows.clear();
        self.has_masked = false;
    }

    #[inline(never)]
    pub fn add(&mut self, wall: &WallRange<'_>, occlusion: Occlusion) {
        if self.list.checked_reserve(1).is_ok() {
            let WallRange { id: linedef, face, projection, .. } = *wall;
            let columns = wall.columns.clone();
            self.list.push(Drawseg { columns, projection, linedef, face, occlusion });
        }
    }

    /// Adds those of a wall between two sectors, given the windows that it has left.
    #[inline(never)]
    pub fn add_two_sided(
        &mut self,
        ctx: &mut Context<'_>,
        wall: &WallRange<'_>,
        far: &Sector,
        masked: Option<MaterialId>,
        left_open: &[Rows],
    ) {
        let near = wall.near;
        if let Some([sill, lintel]) = silhouette(near, far, ctx.view.eye_z)
            && let Some(windows) = self.keep(left_open)
        {
            let opening = [
                near.ceiling.height.min(far.ceiling.height),
                near.floor.height.max(far.floor.height),
            ];
            self.add(wall, Occlusion::Silhouette { sill, lintel, windows, opening });
        }
        if let Some((picture, top)) = wall.masked(ctx, masked)
            && let Some(windows) = self.keep(left_open)
        {
            let brightness = wall.masked_brightness(ctx, far);
            let height = ctx.art.get(picture).height as u16;
            self.add(wall, Occlusion::Masked { picture, top, height, brightness, windows });
            self.has_masked = true;
        }
    }

    /// Keeps a copy of some windows, and says where.
    fn keep(&mut self, windows: &[Rows]) -> Option<usize> {
        self.windows.checked_reserve(windows.len()).ok()?;
        self.windows.extend_from_slice(windows);
        Some(self.windows.len() - windows.len())
    }

    /// Where masked walls may show.
    pub fn masked_areas(&self, view: &View<'_>) -> impl Iterator<Item = Area> {
        let list = if self.has_masked { &self.list[..] } else { &[] };
        list.iter().filter_map(|it| {
            let Occlusion::Masked { windows, top, height, .. } = it.occlusion else { return None };
            let windows = &self.windows[windows..][..it.columns.len()];
            let is_open = |window: &Rows| !window.is_empty();
            let (first, last) =
                (windows.iter().position(is_open)?, windows.iter().rposition(is_open)?);
            let [left, right] = [first, last].map(|x| {
                PictureRows::new(view.horizon, it.projection.skip(x).scale, top - view.eye_z)
                    .reach(height.into())
            });
            let reach =
                Rows { top: left.top.min(right.top), bottom: left.bottom.max(right.bottom) };
            let rows = Rows::around_all(&windows[first..=last]).inside(reach);
            Some(Area { columns: it.columns.start + first..it.columns.start + last + 1, rows })
        })
    }

    /// The scale of the solid wall in a column.
    pub fn solid_scale_at(&self, x: usize) -> Option<Scale> {
        let is_there =
            |it: &&Drawseg| matches!(it.occlusion, Occlusion::Solid) && it.columns.contains(&x);
        self.list.iter().find(is_there).map(|it| it.projection.skip(x - it.columns.start).scale)
    }
}

/// The sill and lintel of a wall between two sectors, unless it can hide nothing.
#[inline(always)]
pub fn silhouette(near: &Sector, far: &Sector, eye_z: Fixed) -> Option<[Fixed; 2]> {
    if far.ceiling.height <= far.floor.height {
        return Some([Fixed::MAX, Fixed::MIN]);
    }
    // An edge hides what is beyond it only if the surface drops away there, as the eye sees it.
    let sill = match near.floor.height {
        floor if floor > far.floor.height => Some(floor),
        _ => (far.floor.height > eye_z).then_some(Fixed::MAX),
    };
    let lintel = match near.ceiling.height {
        ceiling if ceiling < far.ceiling.height => Some(ceiling),
        _ => (far.ceiling.height < eye_z).then_some(Fixed::MIN),
    };
    (sill.is_some() || lintel.is_some())
        .then(|| [sill.unwrap_or(Fixed::MIN), lintel.unwrap_or(Fixed::MAX)])
}
