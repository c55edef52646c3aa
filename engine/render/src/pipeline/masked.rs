//! The masked stage: sprites are sorted, clipped against the drawsegs and drawn, from far to near.
//!
//! They are drawn after the walls, and those in front of them must not be drawn over. A sprite shows
//! through the windows of all the drawsegs before it: see [`clip_by_drawseg`]. A masked wall is drawn
//! just before the first sprite that is in front of it, or else at the end. All that is planned
//! before any wall is drawn, since the walls that go under them have to be buffered.
//!
//! A drawseg's *window* is the rows that it left open in one column: Doom's `sprtopclip` and
//! `sprbottomclip`. Its `sill` and `lintel` are the heights of its bottom and top silhouettes. A
//! masked wall is the middle texture of a two-sided linedef.

use alloc::vec::Vec;
use core::mem::replace;
use core::ops::{ControlFlow, Range};

use sector0_level::{Face, Level};
use sector0_math::sort;
use sector0_memory::{CheckedReserve, NoMemory, push};
use sector0_platform::WIDTH;

use super::bands::Area;
use super::context::{Clips, Context};
use super::drawsegs::{Drawseg, Drawsegs, Occlusion, USUAL_DRAWSEGS};
use super::occluders::Occluders;
use super::sprites::{USUAL_SPRITES, Vissprite};
use super::wall_texture::masked_posts;
use crate::probe::{Step, Upcoming};
use crate::rows::Rows;
use crate::scale::Scale;

/// This many sprites leave too little of the view clear to repay finding it.
const CROWD: usize = 32;

/// Some columns of a sprite or a masked wall.
struct Turn {
    /// The place in its list.
    index: usize,
    columns: Range<usize>,
    /// For a sprite, where those columns' clips are kept, and the rows that it may cover.
    clips: Option<(usize, Rows)>,
}

/// What a view is to draw over its walls and planes, from far to near.
#[derive(Default)]
pub struct Plan {
    turns: Vec<Turn>,
    /// The sprites' clips, end to end, after those which serve every sprite that no wall clips.
    clips: Vec<Rows>,
}

/// The masked stage.
#[derive(Default)]
pub struct Masked {
    occluders: Occluders,
    /// The sprites' scales and indices, the nearest first.
    order: Vec<(Scale, usize)>,
    pub plan: Plan,
}

impl Masked {
    /// Makes room for more than most frames have, so that few of them allocate.
    pub fn reserve(&mut self) -> Result<(), NoMemory> {
        self.plan.turns.checked_reserve(USUAL_SPRITES)?;
        self.plan.clips.checked_reserve(16 * WIDTH)?;
        self.occluders.reserve(USUAL_DRAWSEGS)?;
        self.order.clear();
        self.order.checked_reserve(USUAL_SPRITES)
    }

    /// Sorts and clips a view's sprites. A view through a portal shows only in `view_windows`, which
    /// start at its first column.
    #[inline(never)]
    pub fn plan(
        &mut self,
        ctx: &mut Context<'_>,
        sprites: &[Vissprite],
        drawsegs: &Drawsegs,
        view_windows: Option<&[Rows]>,
    ) {
        self.plan.turns.clear();
        self.plan.clips.truncate(WIDTH);
        if sprites.is_empty()
            || self.plan.clips.checked_reserve(WIDTH).is_err()
            || self
                .sort(sprites)
                .and_then(|()| self.occluders.list(&drawsegs.list, &ctx.view))
                .is_err()
        {
            return;
        }
        self.plan.clips.resize(WIDTH, Rows::NONE);
        ctx.view.rows.fill(&mut self.plan.clips);
        for &(_, index) in self.order.iter().rev() {
            let sprite = &sprites[index];
            // Its clips are set up only once something cuts them.
            let mut is_clipped = false;
            let clip = |drawseg| {
                if !replace(&mut is_clipped, true) {
                    open_clips(ctx, sprite, view_windows);
                }
                clip_by_drawseg(ctx, sprite, drawsegs, drawseg, &mut self.plan)
            };
            if self.occluders.each_over(sprite, clip).is_break() {
                continue;
            }
            if !is_clipped && view_windows.is_none() {
                self.plan.add_whole_sprite(index, sprite, ctx.view.rows);
                continue;
            }
            if !is_clipped {
                open_clips(ctx, sprite, view_windows);
            }
            _ = self.plan.add_sprite(
                index,
                sprite,
                &ctx.scratch.clips[sprite.across.columns.clone()],
            );
        }
    }

    /// Where the planned sprites may show.
    pub fn areas(&self) -> impl Iterator<Item = Area> {
        let area = |turn: &Turn| Some(Area { columns: turn.columns.clone(), rows: turn.clips?.1 });
        let is_crowd = self.plan.turns.len() >= CROWD;
        let turns = if is_crowd { &[] } else { &self.plan.turns[..] };
        turns.iter().filter_map(area).chain(is_crowd.then_some(Area::ALL))
    }

    /// Draws the planned sprites, and the masked walls.
    #[inline(never)]
    pub fn draw(&self, ctx: &mut Context<'_>, sprites: &[Vissprite], drawsegs: &mut Drawsegs) {
        for &Turn { index, ref columns, clips } in &self.plan.turns {
            let Some((first, _)) = clips else {
                draw_masked_wall(ctx, drawsegs, index, columns.clone());
                continue;
            };
            let rows = Some(&self.plan.clips[first..first + columns.len()]);
            sprites[index].draw(ctx, &Clips { columns: columns.clone(), rows, window: Rows::ALL });
        }
        for index in (0..if drawsegs.has_masked { drawsegs.list.len() } else { 0 }).rev() {
            if matches!(drawsegs.list[index].occlusion, Occlusion::Masked { .. }) {
                draw_masked_wall(ctx, drawsegs, index, 0..WIDTH);
            }
        }
    }

    #[inline(never)]
    fn sort(&mut self, sprites: &[Vissprite]) -> Result<(), NoMemory> {
        self.order.clear();
        self.order.checked_reserve(sprites.len())?;
        self.order.extend(sprites.iter().map(|sprite| sprite.scale).zip(0..));
        sort::few_by(&mut self.order, |a, b| a.0 > b.0);
        for tied in self.order.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            break_tie(tied, sprites);
        }
        Ok(())
    }
}

#[cold]
#[inline(never)]
fn break_tie(tied: &mut [(Scale, usize)], sprites: &[Vissprite]) {
    sort::by(tied, |a, b| sprites[a.1].tie_break() > sprites[b.1].tie_break());
}

impl Plan {
    #[inline(always)]
    fn add_whole_sprite(&mut self, index: usize, sprite: &Vissprite, view: Rows) {
        let (columns, reach) = (sprite.across.columns.clone(), sprite.reach());
        if reach.top < view.bottom && reach.bottom > view.top {
            _ = push(&mut self.turns, Turn { index, columns, clips: Some((0, reach)) });
        }
    }

    /// Adds a sprite from the first of its columns that shows to the last, if any does.
    #[inline(never)]
    fn add_sprite(&mut self, index: usize, sprite: &Vissprite, clips: &[Rows]) -> Option<()> {
        let reach = sprite.reach();
        let shows =
            |clip: &Rows| clip.top < reach.bottom && clip.bottom > reach.top && !clip.is_empty();
        let (first, last) = (clips.iter().position(shows)?, clips.iter().rposition(shows)?);
        let (left, clips) = (sprite.across.columns.start + first, &clips[first..=last]);
        self.clips.checked_reserve(clips.len()).ok()?;
        let turn = Turn {
            index,
            columns: left..left + clips.len(),
            clips: Some((self.clips.len(), reach)),
        };
        self.clips.extend_from_slice(clips);
        push(&mut self.turns, turn).ok()
    }
}

/// Sets the context's `clips`, in a sprite's columns, to all that the view shows.
#[inline(never)]
fn open_clips(ctx: &mut Context<'_>, sprite: &Vissprite, view_windows: Option<&[Rows]>) {
    let columns = &sprite.across.columns;
    let clips = &mut ctx.scratch.clips[columns.clone()];
    match view_windows {
        None => ctx.view.rows.fill(clips),
        Some(windows) => {
            clips.copy_from_slice(&windows[columns.start - ctx.columns.start..][..columns.len()]);
        }
    }
}

/// Narrows the context's `clips` to the rows that a drawseg leaves of a sprite, or plans it if it is
/// a masked wall behind the sprite. Breaks off if it hides all.
#[inline(never)]
fn clip_by_drawseg(
    ctx: &mut Context<'_>,
    sprite: &Vissprite,
    drawsegs: &Drawsegs,
    index: usize,
    plan: &mut Plan,
) -> ControlFlow<()> {
    let drawseg = &drawsegs.list[index];
    let cuts = |sill, lintel| (sprite.heights.start < sill, sprite.heights.end > lintel);
    if let Occlusion::Silhouette { sill, lintel, .. } = drawseg.occlusion
        && cuts(sill, lintel) == (false, false)
    {
        return ControlFlow::Continue(());
    }
    let in_front = columns_in_front(ctx.level, drawseg, sprite);
    let clips = &mut ctx.scratch.clips[drawseg.columns.start..][in_front.clone()];
    match drawseg.occlusion {
        Occlusion::Solid if clips.len() == sprite.across.columns.len() => {
            return ControlFlow::Break(());
        }
        Occlusion::Solid => clips.fill(Rows::NONE),
        Occlusion::Silhouette { sill, lintel, windows, .. } => {
            let windows = &drawsegs.windows[windows..][in_front];
            let (cuts_feet, cuts_head) = cuts(sill, lintel);
            if cuts_feet {
                let lower = clips.iter_mut().zip(windows).filter(|(it, by)| by.bottom < it.bottom);
                lower.for_each(|(clip, window)| clip.bottom = window.bottom);
            }
            if cuts_head {
                let higher = clips.iter_mut().zip(windows).filter(|(it, by)| by.top > it.top);
                higher.for_each(|(clip, window)| clip.top = window.top);
            }
        }
        Occlusion::Masked { .. } if in_front.is_empty() => {
            _ = push(
                &mut plan.turns,
                Turn { index, columns: sprite.across.columns.clone(), clips: None },
            );
        }
        Occlusion::Masked { .. } => {}
    }
    ControlFlow::Continue(())
}

/// The columns in which a drawseg is in front of a sprite that it overlaps, counted from its first.
#[inline]
fn columns_in_front(level: &Level, drawseg: &Drawseg, sprite: &Vissprite) -> Range<usize> {
    let Drawseg { columns, projection, .. } = drawseg;
    let start = columns.start.max(sprite.across.columns.start) - columns.start;
    let end = columns.end.min(sprite.across.columns.end) - columns.start;
    let is_nearer = |column: usize| projection.skip(column).scale >= sprite.scale;
    match (is_nearer(0), is_nearer(columns.len() - 1)) {
        (true, true) => start..end,
        (false, false) => 0..0,
        // A flat picture can cut through a wall that its thing only stands beside.
        _ if let [left, right] = drawseg.ends(level)
            && Face::of(sprite.at, left, right - left) == Face::Front =>
        {
            0..0
        }
        (true, false) => start..start + (start..end).take_while(|&x| is_nearer(x)).count(),
        (false, true) => end - (start..end).rev().take_while(|&x| is_nearer(x)).count()..end,
    }
}

/// Draws whichever of those columns a masked wall has yet to draw.
#[inline(never)]
fn draw_masked_wall(
    ctx: &mut Context<'_>,
    drawsegs: &mut Drawsegs,
    index: usize,
    wanted: Range<usize>,
) {
    let drawseg @ Drawseg { columns, projection, .. } = &drawsegs.list[index];
    let Occlusion::Masked { picture, top, brightness, windows, .. } = drawseg.occlusion else {
        return;
    };
    if ctx.is_watched() {
        ctx.note(|| Step::MaskedWall { columns: columns.clone() });
        ctx.announce(Upcoming::MaskedWall { ends: drawseg.ends(ctx.level) });
    }
    let wanted = wanted.start.max(columns.start)..wanted.end.min(columns.end);
    let windows = &mut drawsegs.windows[windows..][..columns.len()];
    let Some(start) = wanted.clone().find(|x| !windows[x - columns.start].is_empty()) else {
        return;
    };
    let (picture, blend) = (ctx.art.get(picture), ctx.blend_of(drawseg.linedef));
    let shades = ctx.view.frustum.scale_light.shades(brightness);
    let mut here = projection.skip(start - columns.start);
    for (x, window) in (start..wanted.end).zip(&mut windows[start - columns.start..]) {
        let window = core::mem::take(window);
        if !window.is_empty() {
            for (rows, params) in masked_posts(&ctx.view, &here, &picture, top, window) {
                ctx.raster.post(x, rows, params, shades.row(here.scale), blend.as_deref());
            }
        }
        here = here.skip(1);
    }
}
