//! Floors and ceilings: noted in columns, drawn in rows.
//!
//! Walls find them a column at a time, but only along a row is their depth constant. So their
//! columns are gathered into *visplanes*, each a patch of one surface with at most one stretch of
//! rows in any column. Reading a visplane from left to right, a row's span starts where the
//! stretch grows to include it and ends where the stretch leaves it.
//!
//! ```text
//!        . | | . .            . - - . .
//!        | | | | .     ->     - - - - .
//!        | | | | |            - - - - -
//! ```

use alloc::{vec, vec::Vec};
use core::ops::Range;

use sector0_level::{ChartId, Plane};
use sector0_math::wide;
use sector0_platform::{HEIGHT, WIDTH};

use super::Painter;
use super::lamplight::{LitWords, light_spans};
use crate::light::Brightness;
use crate::probe::Step;
use crate::raster::{Covering, Ground, Rows, Span};
use crate::skins::Skin;
use crate::view::View;

/// Visplanes overlap nothing, so when this many are waiting they are simply drawn early.
const POOL: usize = 96;

/// From `HEIGHT` rows above the horizon to as many below, one over the distance to a row's middle.
static RECIPROCALS: [i32; 2 * HEIGHT] = {
    let mut table = [0; 2 * HEIGHT];
    let mut rows = 0;
    while rows < HEIGHT {
        table[HEIGHT + rows] = (1 << 30) / (2 * rows as i32 + 1);
        table[HEIGHT - 1 - rows] = table[HEIGHT + rows];
        rows += 1;
    }
    table
};

/// Spans are drawn in batches of this many, and one column can end a screen's height more.
const BATCH: usize = 256;

/// All that decides how a floor or ceiling looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Surface {
    pub plane: Plane,
    pub brightness: Brightness,
    pub chart: Option<ChartId>,
}

struct Visplane {
    surface: Surface,
    columns: Range<usize>,
}

/// The visplanes that are waiting to be drawn.
pub struct Visplanes {
    waiting: Vec<Visplane>,
    /// Each one's rows in each column. Everything else in here is `Rows::NONE`.
    marks: Vec<[Rows; WIDTH + 1]>,
    cutter: Cutter,
}

impl Visplanes {
    pub fn new() -> Self {
        Self {
            waiting: Vec::with_capacity(POOL),
            marks: vec![[Rows::NONE; WIDTH + 1]; POOL],
            cutter: Cutter { starts: [0; 256], spans: [Span::default(); 2 * BATCH] },
        }
    }

    pub fn is_full(&self) -> bool {
        self.waiting.len() == POOL
    }

    /// Blank marks for those columns, in a visplane that they join on to if there is one.
    #[inline]
    pub fn marks_for(&mut self, surface: Surface, columns: Range<usize>) -> &mut [Rows] {
        let joins = |(plane, marks): (&Visplane, &[Rows; WIDTH + 1])| {
            if plane.surface != surface {
                return false;
            }
            let shared = columns.start.max(plane.columns.start)..columns.end.min(plane.columns.end);
            marks.get(shared).is_some_and(|shared| shared.iter().all(|&rows| rows == Rows::NONE))
        };
        let place = self.waiting.iter().zip(&self.marks).rposition(joins).unwrap_or_else(|| {
            self.waiting.push(Visplane { surface, columns: columns.clone() });
            self.waiting.len() - 1
        });
        let extent = &mut self.waiting[place].columns;
        *extent = extent.start.min(columns.start)..extent.end.max(columns.end);
        &mut self.marks[place][columns]
    }
}

/// Turns a visplane's columns into spans.
struct Cutter {
    /// The column in which each row's span began.
    starts: [u16; 256],
    spans: [Span; 2 * BATCH],
}

impl Cutter {
    /// Reads on from column `x`, whose rows were `last`, and gives the spans that end. The blank
    /// column after a visplane's last ends them all, so a short batch is the last.
    #[inline(never)]
    fn next_batch(&mut self, marks: &[Rows], x: &mut usize, last: &mut Rows) -> &[Span] {
        let (mut count, mut old, mut column) = (0, *last, *x);
        while count < BATCH
            && let Some(alike) = marks[column..].iter().position(|&rows| rows != old)
        {
            column += alike;
            let new = marks[column];
            let (was, is) = (old.range(), new.range());
            let (mut top, mut bottom) = (was.start, was.end);
            let mut end = |y: usize| {
                self.spans[count % (2 * BATCH)] = Span::new(y, self.starts[y % 256].into()..column);
                count += 1;
            };
            if is.start >= bottom || is.end <= top {
                was.for_each(&mut end);
                (top, bottom) = (is.start, is.start);
            } else {
                (top..is.start).for_each(&mut end);
                (is.end..bottom).for_each(&mut end);
            }
            (is.start..top).for_each(|y| self.starts[y % 256] = column as u16);
            (bottom..is.end).for_each(|y| self.starts[y % 256] = column as u16);
            (old, column) = (new, column + 1);
        }
        (*x, *last) = (column, old);
        &self.spans[..count]
    }
}

#[inline(always)]
fn in_perspective<'a>(view: &View<'_>, surface: Surface, covering: Covering<'a>) -> Ground<'a> {
    let height = (surface.plane.height - view.eye_z).abs();
    let from_top = &RECIPROCALS[HEIGHT - view.horizon as usize..];
    Ground {
        covering,
        shades: surface.brightness.on_plane(),
        reciprocals: from_top.first_chunk().expect("the horizon is in the frame"),
        eye: [view.eye.x.0 << 10, (-view.eye.y).0 << 10],
        centre_x: view.lens.centre_x,
        focal: view.lens.focal,
        height_times: view.ahead.map(|part| wide::mul_shift(height.0, part, 30)),
        depth_at_one_row: wide::mul_shift(height.0, view.lens.focal, 9),
    }
}

impl Painter<'_> {
    /// Draws and forgets the waiting visplanes.
    #[inline(never)]
    pub(super) fn draw_planes(&mut self) {
        let (Visplanes { waiting, marks, cutter }, lit) =
            (&mut self.easel.planes, &mut self.easel.lit);
        for (Visplane { surface, columns }, marks) in waiting.drain(..).zip(marks) {
            if self.raster.probe.is_some() {
                let step = Step::Plane { columns: columns.clone() };
                let depths = self.easel.depths.as_flattened();
                self.raster.report_step(step, &self.easel.windows, depths);
            }
            let material = self.skins.shown(surface.plane.material);
            let flat = match self.skins.of(surface.plane.material) {
                Skin::Flat(flat) => Ok(flat),
                Skin::Texture { .. } | Skin::Sky => Ok(self.art.placeholder()),
                Skin::Colour(colour) => Err(colour),
            };
            let flat = flat.map(|flat| self.art.get(flat));
            let (mut x, mut last) = (columns.start, Rows::NONE);
            let chart = surface.chart.and_then(|id| Some(self.light_map?.chart(id)));
            if let (Some(chart), Some(glow)) = (chart, &mut self.easel.glow) {
                let covering = match &flat {
                    Ok(flat) => lit.covering(material, flat),
                    Err(colour) => Covering::Colour(*colour),
                };
                let (ground, mut words) =
                    (in_perspective(&self.view, surface, covering), LitWords::NONE);
                while let spans @ [_, ..] =
                    cutter.next_batch(&marks[..=columns.end], &mut x, &mut last)
                {
                    light_spans(glow, chart, &self.view, &mut words, spans, &ground);
                    self.raster.glowing_spans(spans, &ground, glow);
                }
                marks[columns].fill(Rows::NONE);
                continue;
            }
            loop {
                let spans = cutter.next_batch(&marks[..=columns.end], &mut x, &mut last);
                let covering = match &flat {
                    Ok(flat) => lit.covering(material, flat),
                    Err(colour) => Covering::Colour(*colour),
                };
                let wanted =
                    self.raster.spans(spans, &in_perspective(&self.view, surface, covering));
                if let (Some(row), Ok(flat)) = (wanted, &flat) {
                    lit.add(material, flat, row, &self.raster.light[usize::from(row)]);
                }
                if spans.len() < BATCH {
                    break;
                }
            }
            marks[columns].fill(Rows::NONE);
        }
    }
}
