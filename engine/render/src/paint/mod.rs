//! From walls in order of depth to pixels, with none drawn twice.
//!
//! Each column has a *window*: the rows that nothing has claimed yet. A wall claims the ceiling and
//! floor in front of it and its own upper and lower parts, from the outside in, and leaves the rest
//! to whatever is behind. Only sprites and masked walls, which come last, go over anything.

mod claim;
mod depths;
mod facet;
mod hands;
mod masked;
mod planes;
mod sprites;
mod strips;
mod walls;

use alloc::{vec, vec::Vec};
use core::ops::Range;

use sector0_art::Art;
use sector0_level::{Figures, Id, Level, Plane, SectorId, WallId};
use sector0_platform::{HEIGHT, WIDTH};

use crate::Scene;
use crate::lit::LitFlats;
use crate::probe::Step;
use crate::projection::Scale;
use crate::raster::{Raster, Rows};
use crate::skins::{Skin, Skins};
use crate::view::View;
pub use depths::keep;
pub use facet::{Facet, Take};
pub use hands::Hand;
pub use masked::Cover;
use masked::Occluders;
use planes::Visplanes;
pub use sprites::Sprite;
pub use walls::Slice;

/// How many of a wall's columns it left with no window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closed {
    None,
    Some,
    All,
}

/// The working memory of a [`Painter`].
pub struct Easel {
    pub windows: [Rows; WIDTH],
    /// The rows that the last strip of wall took from the windows, or that a sprite shows in.
    shares: [Rows; WIDTH],
    planes: Visplanes,
    pub lit: LitFlats,
    pub occluders: Occluders,
    /// Each pixel's scale, by columns. It is empty unless the renderer needs it.
    pub depths: Vec<[u32; HEIGHT]>,
    sprites: Vec<Sprite>,
    /// For each sector, the last frame that took its sprites.
    reached_in: Vec<u32>,
    frame_number: u32,
    /// For each wall, whether any frame has shown it.
    pub seen: Vec<bool>,
}

impl Easel {
    pub fn new() -> Self {
        Self {
            windows: [Rows::ALL; WIDTH],
            shares: [Rows::NONE; WIDTH],
            planes: Visplanes::new(),
            lit: LitFlats::default(),
            occluders: Occluders::new(),
            depths: vec![],
            sprites: Vec::with_capacity(128),
            reached_in: vec![],
            frame_number: 0,
            seen: vec![],
        }
    }

    /// The scale of the solid wall that the last frame showed in a column.
    pub fn last_scale_at(&self, x: usize) -> Option<Scale> {
        self.occluders.solid_scale_at(x)
    }
}

/// One frame in the making.
pub struct Painter<'a> {
    pub level: &'a Level,
    pub view: View<'a>,
    figures: &'a dyn Figures,
    hands: &'a [Hand],
    skins: &'a Skins,
    pub art: &'a mut Art,
    pub raster: Raster<'a>,
    pub easel: &'a mut Easel,
}

impl<'a> Painter<'a> {
    pub fn new(
        scene: &Scene<'a>,
        view: View<'a>,
        skins: &'a Skins,
        art: &'a mut Art,
        raster: Raster<'a>,
        easel: &'a mut Easel,
    ) -> Self {
        easel.windows[view.lens.columns.clone()].fill(view.rows);
        easel.lit.begin_frame();
        easel.occluders.clear();
        easel.sprites.clear();
        easel.reached_in.resize(scene.level.sectors.len(), 0);
        easel.frame_number = easel.frame_number.wrapping_add(1);
        let Scene { level, figures, hands, .. } = *scene;
        Self { level, view, figures, hands, skins, art, raster, easel }
    }

    /// Whether a probe is attached, for steps so fine that they need a loop of their own.
    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.raster.probe.is_some()
    }

    /// Tells the probe, if there is one, what is about to be done.
    #[inline(always)]
    pub fn note(&mut self, step: impl FnOnce() -> Step) {
        if self.is_watched() {
            self.report(step());
        }
    }

    #[cold]
    #[inline(never)]
    fn report(&mut self, step: Step) {
        self.raster.report_step(step, &self.easel.windows, self.easel.depths.as_flattened());
    }

    /// Tells the probe, if there is one, of walls that are looked at but may not be painted.
    #[inline(always)]
    pub fn consider(&mut self, walls: impl IntoIterator<Item = WallId>) {
        if let Some(probe) = &mut self.raster.probe {
            walls.into_iter().for_each(|wall| probe.consider(wall));
        }
    }

    /// Notes a wall for the automap.
    #[inline]
    pub fn mark_seen(&mut self, wall: WallId) {
        self.easel.seen[wall.index()] = true;
    }

    #[inline]
    pub fn is_sky(&self, plane: Plane) -> bool {
        matches!(self.skins.of(plane.material), Skin::Sky)
    }

    /// Says that every pixel is drawn, for a renderer that claims no windows.
    pub fn close_windows(&mut self) {
        self.easel.windows.fill(Rows::NONE);
    }

    /// Notes that some of a sector may be in view, and so may what stands in it.
    #[inline]
    pub fn reach_sector(&mut self, sector: SectorId) {
        let reached_in = &mut self.easel.reached_in[sector.0 as usize];
        if core::mem::replace(reached_in, self.easel.frame_number) != self.easel.frame_number {
            self.gather_sprites(sector);
        }
    }

    /// The stretches of `columns` that have no window left.
    pub fn closed_parts(&self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.parts::<true>(columns)
    }

    /// The stretches of `columns` that still have a window.
    pub fn open_parts(&self, columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.parts::<false>(columns)
    }

    fn parts<const CLOSED: bool>(
        &self,
        mut rest: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        let windows = &self.easel.windows;
        core::iter::from_fn(move || {
            let wanted = |window: &Rows| window.is_empty() == CLOSED;
            let start = rest.start + windows[rest.clone()].iter().position(wanted)?;
            rest.start =
                start + windows[start..rest.end].iter().take_while(|it| wanted(it)).count();
            Some(start..rest.start)
        })
    }

    /// Draws what was put off until all the walls were known.
    #[inline(never)]
    pub fn finish(mut self) {
        self.draw_planes();
        // Outside the level, or through a gap in it, no wall closes a column.
        let columns = self.view.lens.columns.clone();
        let windows = &self.easel.windows[columns.clone()];
        if windows.iter().any(|&window| window != Rows::NONE) {
            self.note(|| Step::Void);
            let windows = &self.easel.windows[columns.clone()];
            let mut raster = self.raster.strip(columns.start, windows);
            columns.zip(windows).for_each(|(x, &window)| raster.plain_column(x, window, 0, 0));
        }
        self.draw_masked();
        if !self.hands.is_empty() {
            self.note(|| Step::Hands);
            self.draw_hands();
        }
        self.note(|| Step::Done);
    }
}
