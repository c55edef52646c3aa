//! Facets: the level as flat pieces on the screen, for renderers that sort out polygons.
//!
//! ```text
//!      /|      +--__                Every piece has upright sides, so it is a range of columns
//!     / |      |    --__            between two straight edges. A wall gives one for each of its
//!    | A|      |   B    |           strips. A subsector's floor is cut at its corners' columns.
//!     \ |      +----____|           Across any flat piece, the scale is linear in column and row.
//!      \|
//! ```

use core::ops::Range;

use sector0_art::{Handle, Picture};
use sector0_level::{Face, LinedefId};
use sector0_math::{Fixed, wide};
use sector0_platform::WIDTH;

use crate::light::Brightness;
use crate::pipeline::{Pipeline, Planes, VisplaneKey, WallRange, WallTexture, masked_posts};
use crate::probe::Step;
use crate::projection::{Edge, Projection};
use crate::rows::Rows;
use crate::view::View;

/// How near a flat surface is, as a scale, at each pixel. Greater is nearer.
#[derive(Clone, Copy)]
pub struct Nearness {
    pub origin: (i32, i32),
    pub there: i32,
    pub per_column: i32,
    pub per_row: i32,
}

impl Nearness {
    /// The same all over.
    pub const fn even(scale: i32) -> Self {
        Self { origin: (0, 0), there: scale, per_column: 0, per_row: 0 }
    }

    /// That of a floor or ceiling, which is linear in the row alone.
    pub fn of_plane(view: &View<'_>, height: Fixed) -> Self {
        let per_row = wide::div(1 << 40, (view.eye_z - height).0);
        Self { origin: (0, view.horizon), there: 0, per_column: 0, per_row }
    }

    #[inline]
    pub fn at(&self, x: usize, y: u8) -> i64 {
        i64::from(self.there)
            + wide::product(self.per_column, x as i32 - self.origin.0)
            + wide::product(self.per_row, i32::from(y) - self.origin.1)
    }
}

#[derive(Clone, Copy)]
pub enum Fill {
    Blank,
    Clear,
    /// The projection is that of the facet's first column.
    Wall(LinedefId, Face, Projection, WallTexture),
    MaskedWall(LinedefId, Projection, Handle<Picture>, Fixed, Brightness),
    Plane(VisplaneKey),
}

/// A flat piece of the level, on the screen.
#[derive(Clone)]
pub struct Facet {
    pub columns: Range<usize>,
    pub top: Edge,
    pub bottom: Edge,
    pub nearness: Nearness,
    pub fill: Fill,
}

impl Facet {
    /// Black, behind everything and all over the screen.
    pub const VOID: Self = Self {
        columns: 0..WIDTH,
        top: Edge::ABOVE,
        bottom: Edge::BELOW,
        nearness: Nearness::even(1),
        fill: Fill::Blank,
    };

    /// The same, where it goes first and the rest is drawn over it.
    pub const CLEAR: Self = Self { fill: Fill::Clear, ..Self::VOID };

    /// Whether it has holes.
    pub fn is_masked(&self) -> bool {
        matches!(self.fill, Fill::MaskedWall(..))
    }

    /// Its first row in one of its columns, and the row after its last. They may be off screen.
    #[inline]
    pub fn reach_at(&self, x: usize) -> (i32, i32) {
        let skipped = x - self.columns.start;
        (self.top.skip(skipped).row(), self.bottom.skip(skipped).row())
    }

    /// Its rows in one of its columns, inside a window.
    #[inline]
    pub fn rows_at(&self, x: usize, window: Rows) -> Rows {
        let (top, bottom) = self.reach_at(x);
        let (top, bottom) = (top.max(window.top.into()), bottom.min(window.bottom.into()));
        if top < bottom { Rows { top: top as u8, bottom: bottom as u8 } } else { Rows::NONE }
    }

    /// Draws all of it that is inside some columns and rows.
    pub fn draw_within(&self, pipeline: &mut Pipeline<'_>, columns: Range<usize>, window: Rows) {
        let columns = columns.start.max(self.columns.start)..columns.end.min(self.columns.end);
        let (ctx, mut is_any) = (&mut pipeline.ctx, false);
        for x in columns.clone() {
            ctx.scratch.clips[x] = self.rows_at(x, window);
            is_any |= ctx.scratch.clips[x] != Rows::NONE;
        }
        if is_any {
            self.draw(pipeline, columns);
        }
    }

    /// Draws it in the context's `clips` of some of its columns.
    pub fn draw(&self, pipeline: &mut Pipeline<'_>, columns: Range<usize>) {
        let ctx = &mut pipeline.ctx;
        match self.fill {
            Fill::Blank | Fill::Clear => {
                let is_clear = matches!(self.fill, Fill::Clear);
                ctx.note(|| if is_clear { Step::Clear } else { Step::Void });
                columns.for_each(|x| ctx.raster.plain_column(x, ctx.scratch.clips[x], 0, 0));
            }
            Fill::Wall(id, face, projection, texture) => {
                if let Some(wall) =
                    WallRange::with_projection(ctx, id, face, self.columns.clone(), projection)
                {
                    ctx.note(|| Step::Wall { linedef: id, face, columns: columns.clone() });
                    pipeline.draw_wall_part(&wall, Some(texture), columns);
                }
            }
            Fill::MaskedWall(id, projection, picture, top, brightness) => {
                let blend = ctx.blend_of(id);
                ctx.note(|| Step::MaskedWall { columns: columns.clone() });
                let (picture, shades) =
                    (ctx.art.get(picture), ctx.view.frustum.scale_light.shades(brightness));
                for x in columns {
                    let here = projection.skip(x - self.columns.start);
                    for (rows, params) in
                        masked_posts(&ctx.view, &here, &picture, top, ctx.scratch.clips[x])
                    {
                        ctx.raster.post(x, rows, params, shades.row(here.scale), blend.as_deref());
                    }
                }
            }
            Fill::Plane(key) => Planes::draw_clipped(ctx, key, columns),
        }
    }
}
