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

use sector0_level::Plane;
use sector0_math::{Fixed, wide};
use sector0_platform::{HEIGHT, WIDTH};

use super::Painter;
use crate::lens::CENTRE_X;
use crate::light::Brightness;
use crate::raster::{Crossing, Rows};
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
#[inline(always)]
fn for_each_span(
    marks: &mut [Rows; WIDTH + 1],
    columns: Range<usize>,
    mut draw: impl FnMut(usize, Range<usize>),
) {
    let mut starts = [0u16; 256];
    let mut last = Rows::NONE;
    // The blank column after the last ends every span.
    for (x, &rows) in (columns.start..).zip(&marks[columns.start..=columns.end]) {
        if rows == last {
            continue;
        }
        for ended in [last.top..rows.top.min(last.bottom), rows.bottom.max(last.top)..last.bottom] {
            ended.map(usize::from).for_each(|y| draw(y, starts[y].into()..x));
        }
        for begun in [rows.top..last.top.min(rows.bottom), last.bottom.max(rows.top)..rows.bottom] {
            begun.for_each(|y| starts[usize::from(y)] = x as u16);
        }
        last = rows;
    }
    marks[columns].fill(Rows::NONE);
}

/// A level plane as the eye sees it.
struct Perspective<'a> {
    view: &'a View<'a>,
    brightness: Brightness,
    /// The plane's distance above or below the eye, times the cosine and sine of the view.
    height_times: [i32; 2],
    /// That distance times the focal length, with 7 binary places.
    depth_at_one_row: i32,
}

impl<'a> Perspective<'a> {
    fn new(view: &'a View<'a>, surface: Surface) -> Self {
        let height = (surface.plane.height - view.eye_z).abs();
        Self {
            view,
            brightness: surface.brightness,
            height_times: view.ahead.map(|part| wide::mul_shift(height.0, part, 30)),
            depth_at_one_row: wide::mul_shift(height.0, view.lens.focal, 9),
        }
    }

    #[inline(always)]
    fn reciprocal(&self, y: usize) -> i32 {
        let below = y as i32 - self.view.horizon;
        RECIPROCALS[if below < 0 { !below } else { below } as usize]
    }

    #[inline(always)]
    fn light_row(&self, y: usize) -> u8 {
        let sixteens = wide::mul_shift(self.depth_at_one_row, self.reciprocal(y), 40);
        self.brightness.plane_row(sixteens as usize)
    }

    /// Flats repeat every 64 units, so with 26 binary places any overflow here is harmless.
    #[inline(always)]
    fn crossing(&self, y: usize, x: usize) -> Crossing {
        let [cos, sin] =
            self.height_times.map(|part| wide::mul_shift(part, self.reciprocal(y), 19));
        let (ahead, right) = (self.view.lens.focal, x as i32 - CENTRE_X);
        let east = Fixed(self.view.eye.x.0 << 10) + Fixed(cos) * ahead + Fixed(sin) * right;
        let north = Fixed(self.view.eye.y.0 << 10) + Fixed(sin) * ahead - Fixed(cos) * right;
        Crossing::new([east.0, (-north).0], [sin, cos])
    }
}

impl Painter<'_> {
    /// Draws and forgets the waiting visplanes.
    pub(super) fn draw_planes(&mut self) {
        let Visplanes { waiting, marks } = &mut self.easel.planes;
        for (Visplane { surface, columns }, marks) in waiting.drain(..).zip(marks) {
            let plane = Perspective::new(&self.view, surface);
            let flat = match self.skins.of(surface.plane.material) {
                Skin::Flat(flat) => flat,
                Skin::Texture { .. } | Skin::Sky => self.art.placeholder(),
                Skin::Colour(colour) => {
                    for_each_span(marks, columns, |y, span| {
                        self.raster.plain_span(y, span, colour, plane.light_row(y));
                    });
                    continue;
                }
            };
            let flat = self.art.get(flat);
            for_each_span(marks, columns, |y, span| {
                let crossing = plane.crossing(y, span.start);
                self.raster.span(y, span, &flat, crossing, plane.light_row(y));
            });
        }
    }
}
