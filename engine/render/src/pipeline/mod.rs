//! From walls in order of depth to pixels, with none drawn twice.
//!
//! ```text
//!   a renderer --+-- wall() --> walls --+--> strips --+--> wall_texture, decals, portals
//!                |                      |             +--> planes
//!                |                      +--> drawsegs --+
//!                +-- reach_sector() --> sprites --------+--> masked   (last: clips sprites)
//! ```
//!
//! Each column has a *window*: the rows that nothing has claimed yet, which Doom keeps as its
//! ceiling and floor clip arrays. A wall claims the ceiling and floor in front of it and its own
//! upper and lower parts, from the outside in, and leaves the rest to whatever is behind. Only
//! sprites and masked walls, which come last, are drawn over anything.
//!
//! Each stage owns its lists, and is handed the [`Context`] and the other stages that it feeds.

mod bands;
mod context;
mod decals;
mod drawsegs;
mod lightmap;
mod masked;
mod occluders;
mod planes;
mod portals;
mod sky;
mod solids;
mod sprites;
mod stages;
mod strips;
mod transfers;
mod wall_range;
mod wall_texture;
mod walls;

use core::mem::replace;
use core::ops::Range;

use sector0_level::SectorId;
use sector0_platform::Frame;

use crate::crosshair::Crosshair;
use crate::probe::{Step, Upcoming, ViewRays};
use crate::rows::Rows;
pub use bands::{Area, Bands};
pub use context::{Clips, Context, Scratch};
pub use drawsegs::{Drawsegs, Occlusion};
pub use planes::{Planes, VisplaneKey};
use portals::Gap;
pub use portals::MOST_PORTALS_DEEP;
pub use sprites::Vissprite;
pub use stages::Stages;
pub use transfers::PlaneLook;
pub use wall_range::{WallRange, WallTexture};
pub use wall_texture::masked_posts;
pub use walls::Closed;

/// A renderer: it finds what is visible in a view's columns, and tells the pipeline.
pub type Visibility<'f, 'a> = &'f mut dyn FnMut(&mut Pipeline<'a>);

/// One frame in the making.
pub struct Pipeline<'a> {
    pub ctx: Context<'a>,
    pub stages: &'a mut Stages,
    /// Set by a renderer that knows that it has closed every window, to spare a search for gaps.
    pub is_full: bool,
}

impl<'a> Pipeline<'a> {
    #[inline]
    pub fn new(ctx: Context<'a>, stages: &'a mut Stages) -> Self {
        Self { ctx, stages, is_full: false }
    }

    /// Notes that some of a sector may be in view, and so may what stands in it.
    #[inline]
    pub fn reach_sector(&mut self, sector: SectorId) {
        self.stages.sprites.reach(sector);
    }

    /// Draws a part of a wall, with its decals and mouths, in the context's `clips`.
    pub fn draw_wall_part(
        &mut self,
        wall: &WallRange<'_>,
        texture: Option<WallTexture>,
        columns: Range<usize>,
    ) {
        solids::draw_clipped(&mut self.ctx, &mut self.stages.portals, wall, texture, columns);
    }

    /// Draws the frame, with views through portals to some depth. `find` is called for each view.
    pub fn draw(&mut self, deepest: usize, find: Visibility<'_, 'a>) {
        self.ctx.view.rows.fill(&mut self.ctx.scratch.windows[self.ctx.columns.clone()]);
        self.stages.begin_view();
        self.stages.portals.begin_frame(deepest);
        self.draw_view(find);
        if !self.ctx.scene.psprites.is_empty() {
            self.ctx.note(|| Step::Psprites);
            sprites::draw_psprites(&mut self.ctx);
        }
        self.ctx.note(|| Step::Done);
    }

    /// Finishes in the raster's frame one that was drawn with `bands`, whose buffered parts are in
    /// `back_buffer`.
    #[inline(never)]
    pub fn finish(&mut self, bands: &Bands, back_buffer: &Frame, crosshair: Option<&Crosshair>) {
        let (ctx, solids) = (&mut self.ctx, &*self.stages.solids);
        bands.each(&mut |area, is_buffered| match is_buffered {
            true => ctx.raster.copy(back_buffer, area.columns.clone(), area.rows),
            false => solids.draw_area(ctx, area, crosshair.filter(|it| area.touches(it.area()))),
        });
    }

    /// Draws a view's walls and planes, the views through its mouths, and then its masked pictures.
    #[inline(never)]
    fn draw_view(&mut self, find: Visibility<'_, 'a>) {
        let first = self.stages.portals.gap_count();
        find(self);
        self.finish_solids();
        self.stages.portals.sort_gaps(first);
        while let Some(gap) = self.stages.portals.take_gap(first, &mut self.ctx.scratch.windows) {
            self.draw_view_through(gap, find);
        }
        let Stages { masked, sprites, drawsegs, .. } = self.stages;
        masked.draw(&mut self.ctx, &sprites.list, drawsegs);
    }

    /// Draws the strips, which were put off until all of a view's walls were known.
    #[inline(never)]
    fn finish_solids(&mut self) {
        let (ctx, stages) = (&mut self.ctx, &mut *self.stages);
        stages.sprites.project(ctx);
        // Drawsegs are for clipping sprites, and for the rays that are drawn over a finished frame.
        let wants_all = !stages.sprites.list.is_empty() || stages.bands.is_none();
        stages.solids.add_drawsegs(ctx, &mut stages.drawsegs, wants_all);
        let view_windows = ctx.exit.as_ref().map(|exit| stages.portals.windows_of(exit));
        stages.masked.plan(ctx, &stages.sprites.list, &stages.drawsegs, view_windows);
        // Outside the level, or through a gap in it, no wall closes a column.
        let columns = ctx.columns.clone();
        let windows = &ctx.scratch.windows[columns.clone()];
        let has_void = !core::mem::take(&mut self.is_full)
            && windows.iter().any(|&window| window != Rows::NONE);
        match stages.bands.as_mut().filter(|_| ctx.depth == 0) {
            None => stages.solids.draw_all(ctx, &mut stages.portals),
            Some(bands) => {
                if has_void {
                    bands
                        .buffer(Area { columns: columns.clone(), rows: Rows::around_all(windows) });
                }
                stages.masked.areas().for_each(|area| bands.buffer(area));
                sprites::each_psprite(ctx, &mut |_, placed| bands.buffer(placed.area()));
                stages.drawsegs.masked_areas(&ctx.view).for_each(|area| bands.buffer(area));
                let solids = &mut *stages.solids;
                solids.draw_adorned(ctx, &mut stages.portals, Some(bands));
                // The views through portals will need the strips' room.
                if stages.portals.gap_count() > 0 {
                    bands.buffer(Area::ALL);
                }
                solids.prepare(ctx);
                bands.merge(&|columns, y| solids.walls_across(columns, y));
                bands.each(&mut |area, is_buffered| {
                    if is_buffered {
                        solids.draw_area(ctx, area, None);
                    }
                });
            }
        }
        if has_void {
            ctx.note(|| Step::Void);
            columns.for_each(|x| ctx.raster.plain_column(x, ctx.scratch.windows[x], 0, 0));
        }
    }

    /// Draws the view through a gap whose windows are open.
    #[inline(never)]
    fn draw_view_through(&mut self, gap: Gap, find: Visibility<'_, 'a>) {
        let ctx = &mut self.ctx;
        let Some((columns, rows)) = gap.open_area(&ctx.scratch.windows) else { return };
        if ctx.is_picking {
            ctx.announce(Upcoming::Mouth { mouth: gap.entry, hole: columns.clone() });
        }
        let view = ctx.view.carried(&ctx.level.passage(&gap.entry, &gap.exit), rows);
        let exit = self.stages.portals.exit_at(ctx, &gap.exit, view.eye, columns.clone());
        let outside = (
            replace(&mut ctx.view, view),
            replace(&mut ctx.columns, columns.clone()),
            replace(&mut ctx.exit, exit),
        );
        let depth = ctx.depth;
        self.stages.swap_suspended(depth);
        self.stages.begin_view();
        ctx.depth = depth + 1;
        ctx.note(|| Step::Mouth { columns, depth: depth + 1, sight: ViewRays::new(&view) });
        match exit {
            Some(_) => self.draw_view(find),
            None => self.finish_solids(),
        }
        self.ctx.depth = depth;
        self.stages.swap_suspended(depth);
        (self.ctx.view, self.ctx.columns, self.ctx.exit) = outside;
    }
}
