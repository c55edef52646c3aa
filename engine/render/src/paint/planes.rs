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

use sector0_art::Flat;
use sector0_level::Plane;
use sector0_math::{Fixed, wide};
use sector0_platform::{HEIGHT, WIDTH};

use super::Painter;
use crate::light::Brightness;
use crate::raster::{Crossing, Raster, Rows};
use crate::skins::Skin;
use crate::view::View;

/// Visplanes overlap nothing, so when this many are waiting they are simply drawn early.
const POOL: usize = 96;

/// For a row that many rows from the horizon, one over the distance to its middle, with 29 binary
/// places. A plane's height above or below the eye, times this, is the map units in one pixel.
static RECIPROCALS: [i32; HEIGHT] = {
    let mut table = [0; HEIGHT];
    let mut rows = 0;
    while rows < HEIGHT {
        table[rows] = (1 << 30) / (2 * rows as i32 + 1);
        rows += 1;
    }
    table
};

/// All that decides how a floor or ceiling looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Surface {
    pub plane: Plane,
    pub brightness: Brightness,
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
}

impl Visplanes {
    pub fn new() -> Self {
        Self { waiting: Vec::with_capacity(POOL), marks: vec![[Rows::NONE; WIDTH + 1]; POOL] }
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

/// Gives `draw` each row's spans, and leaves the marks blank.
#[inline(never)]
fn for_each_span(
    marks: &mut [Rows; WIDTH + 1],
    columns: Range<usize>,
    starts: &mut [u16; 256],
    mut draw: impl FnMut(usize, Range<usize>),
) {
    let (mut x, mut last) = (columns.start, Rows::NONE);
    // The blank column after the last ends every span.
    while let Some(alike) = marks[x..=columns.end].iter().position(|&rows| rows != last) {
        x += alike;
        let rows = marks[x];
        let (old, new) = (last.range(), rows.range());
        let mut end = |y: usize| draw(y, starts[y % 256].into()..x);
        if old.start < new.start {
            (old.start..new.start.min(old.end)).for_each(&mut end);
        }
        if new.end < old.end {
            (new.end.max(old.start)..old.end).for_each(&mut end);
        }
        let mut begin = |y: usize| starts[y % 256] = x as u16;
        if new.start < old.start {
            (new.start..old.start.min(new.end)).for_each(&mut begin);
        }
        if old.end < new.end {
            (old.end.max(new.start)..new.end).for_each(&mut begin);
        }
        last = rows;
    }
    marks[columns].fill(Rows::NONE);
}

/// A level plane as the eye sees it.
struct Perspective {
    brightness: Brightness,
    /// The eye's place on the flat, as column and row with 26 binary places.
    eye: [i32; 2],
    horizon: i32,
    centre_x: i32,
    focal: i32,
    /// The plane's distance above or below the eye, times the cosine and sine of the view.
    height_times: [i32; 2],
    /// That distance times the focal length, with 7 binary places.
    depth_at_one_row: i32,
}

impl Perspective {
    fn new(view: &View<'_>, surface: Surface) -> Self {
        let height = (surface.plane.height - view.eye_z).abs();
        Self {
            brightness: surface.brightness,
            eye: [view.eye.x.0 << 10, (-view.eye.y).0 << 10],
            horizon: view.horizon,
            centre_x: view.lens.centre_x,
            focal: view.lens.focal,
            height_times: view.ahead.map(|part| wide::mul_shift(height.0, part, 30)),
            depth_at_one_row: wide::mul_shift(height.0, view.lens.focal, 9),
        }
    }

    #[inline(always)]
    fn reciprocal(&self, y: usize) -> i32 {
        let below = y as i32 - self.horizon;
        RECIPROCALS[if below < 0 { !below } else { below } as usize]
    }

    #[inline(always)]
    fn light_row(&self, y: usize) -> u8 {
        let sixteens = wide::product(self.depth_at_one_row, self.reciprocal(y)) >> 40;
        self.brightness.plane_row(sixteens as usize)
    }

    /// Flats repeat every 64 units, so with 26 binary places any overflow here is harmless.
    #[inline(never)]
    fn draw_span(&self, raster: &mut Raster<'_>, flat: &Flat, y: usize, columns: Range<usize>) {
        let step = |part| Fixed((wide::product(part, self.reciprocal(y)) >> 19) as i32);
        let (cos, sin) = (step(self.height_times[0]), step(self.height_times[1]));
        let (ahead, right) = (self.focal, columns.start as i32 - self.centre_x);
        let east = Fixed(self.eye[0]) + cos * ahead + sin * right;
        let south = Fixed(self.eye[1]) - sin * ahead + cos * right;
        let crossing = Crossing::new([east.0, south.0], [sin.0, cos.0]);
        raster.span(y, columns, flat, crossing, self.light_row(y));
    }
}

impl Painter<'_> {
    /// Draws and forgets the waiting visplanes.
    #[inline(never)]
    pub(super) fn draw_planes(&mut self) {
        let Visplanes { waiting, marks } = &mut self.easel.planes;
        let starts = &mut [0; 256];
        for (Visplane { surface, columns }, marks) in waiting.drain(..).zip(marks) {
            let plane = Perspective::new(&self.view, surface);
            let flat = match self.skins.of(surface.plane.material) {
                Skin::Flat(flat) => flat,
                Skin::Texture { .. } | Skin::Sky => self.art.placeholder(),
                Skin::Colour(colour) => {
                    for_each_span(marks, columns, starts, |y, span| {
                        self.raster.plain_span(y, span, colour, plane.light_row(y));
                    });
                    continue;
                }
            };
            let flat = self.art.get(flat);
            for_each_span(marks, columns, starts, |y, span| {
                plane.draw_span(&mut self.raster, &flat, y, span);
            });
        }
    }
}
