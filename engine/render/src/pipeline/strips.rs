//! The strips that walls have claimed, which are drawn once all of a view's walls are known.
//!
//! The code that finds what shows, the code that textures walls, and the code that draws planes each
//! fill most of a 486's cache. Taking turns for every wall, each would be read again every time.

use core::ops::Range;

use sector0_level::{Face, LinedefId, SectorId};
use sector0_platform::WIDTH;

use super::bands::Area;
use super::context::Context;
use super::wall_range::WallRange;
use crate::projection::{Cursor, Projection};
use crate::raster::End;
use crate::rows::Rows;

/// More than most views have. When there are too many, those that wait are drawn early.
const MOST_WALLS: usize = 256;
pub const MOST_STRIPS: usize = 256;
const MOST_ROWS: usize = 20 * WIDTH;
/// A linedef may come in two pieces, and each piece has at most five strips in a column, or
/// four and its windows.
const PIECES: usize = 2;
const STRIPS_IN_A_COLUMN: usize = 5;

/// What a strip shows. Those that are claimed from the top have even numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Part {
    Ceiling,
    Floor,
    SkyAbove,
    SkyBelow,
    Upper,
    Lower,
    Middle,
    /// What is left of an opening that is shut, which is black.
    Shut = 8,
}

impl Part {
    #[inline(always)]
    pub fn end(self) -> End {
        if self as u8 & 1 == 0 { End::Top } else { End::Bottom }
    }
}

/// Which list a strip waits in.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A sky, or a wall with nothing on it.
    Bare,
    /// A wall that has decals or mouths.
    Adorned,
    Plane,
}

/// Enough of a [`WallRange`] to make it again.
#[derive(Clone, Copy)]
pub struct KeptWall {
    id: LinedefId,
    face: Face,
    pub sector: SectorId,
    /// At the first of its columns.
    pub cursor: Cursor,
    end: u16,
    pub occluder: Occluder,
}

impl KeptWall {
    #[inline(always)]
    pub fn in_view<'a>(&self, ctx: &Context<'a>) -> Option<WallRange<'a>> {
        let Cursor { projection, x } = self.cursor;
        WallRange::with_projection(ctx, self.id, self.face, x..self.end.into(), projection)
    }
}

/// Whether a wall is to have a drawseg.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occluder {
    None,
    Solid,
    /// It has a silhouette or a masked texture, and the windows that it left are kept there.
    Opening {
        windows: u16,
        is_masked: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Strip {
    pub part: Part,
    wall: u8,
    start: u16,
    end: u16,
    /// Where its first column's rows are kept.
    rows: u16,
}

impl Strip {
    #[inline(always)]
    pub fn columns(&self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

/// The strips that wait.
pub struct Strips {
    walls: [KeptWall; MOST_WALLS],
    wall_count: usize,
    /// By [`Kind`].
    lists: [[Strip; MOST_STRIPS]; 3],
    counts: [usize; 3],
    /// Each strip's rows in each of its columns, end to end.
    rows: [Rows; MOST_ROWS],
    rows_used: usize,
}

impl Default for Strips {
    #[inline(always)]
    fn default() -> Self {
        let ((id, sector), cursor) =
            (Default::default(), Cursor { projection: Projection::NONE, x: 0 });
        let wall =
            KeptWall { id, face: Face::Front, sector, cursor, end: 0, occluder: Occluder::None };
        let strip = Strip { part: Part::Ceiling, wall: 0, start: 0, end: 0, rows: 0 };
        Self {
            walls: [wall; MOST_WALLS],
            wall_count: 0,
            lists: [[strip; MOST_STRIPS]; 3],
            counts: [0; 3],
            rows: [Rows::NONE; MOST_ROWS],
            rows_used: 0,
        }
    }
}

impl Strips {
    /// Whether there is room for whatever a linedef may claim in so many columns.
    #[inline(always)]
    pub fn has_room_for(&self, columns: usize) -> bool {
        self.wall_count <= MOST_WALLS - PIECES
            && self.counts.iter().all(|&count| count <= MOST_STRIPS - PIECES * STRIPS_IN_A_COLUMN)
            && self.rows_used + STRIPS_IN_A_COLUMN * columns <= MOST_ROWS
    }

    /// Keeps the wall whose strips come next.
    #[inline(always)]
    pub fn begin_wall(&mut self, wall: &WallRange<'_>) {
        let WallRange { id, face, sector, projection, .. } = *wall;
        let (cursor, end) = (Cursor { projection, x: wall.columns.start }, wall.columns.end as u16);
        self.walls[self.wall_count % MOST_WALLS] =
            KeptWall { id, face, sector, cursor, end, occluder: Occluder::None };
        self.wall_count += 1;
    }

    /// Notes that the last wall hides all behind it.
    #[inline(always)]
    pub fn close_wall(&mut self) {
        self.walls[(self.wall_count - 1) % MOST_WALLS].occluder = Occluder::Solid;
    }

    /// Keeps the windows that the last wall has left.
    #[inline(always)]
    pub fn keep_opening(&mut self, windows: &[Rows], is_masked: bool) {
        self.free_rows(windows.len()).copy_from_slice(windows);
        let opening = Occluder::Opening { windows: self.rows_used as u16, is_masked };
        self.walls[(self.wall_count - 1) % MOST_WALLS].occluder = opening;
        self.rows_used += windows.len();
    }

    #[inline(always)]
    pub fn walls(&self) -> &[KeptWall] {
        &self.walls[..self.wall_count]
    }

    #[inline(always)]
    pub fn rows_at(&self, first: u16, count: usize) -> &[Rows] {
        &self.rows[first.into()..][..count]
    }

    /// Where the next strip's rows go.
    #[inline(always)]
    pub fn free_rows(&mut self, columns: usize) -> &mut [Rows] {
        &mut self.rows[self.rows_used..self.rows_used + columns]
    }

    /// Adds a strip whose rows have been put there.
    #[inline(always)]
    pub fn add(&mut self, kind: Kind, part: Part, Range { start, end }: Range<usize>) {
        let (kind, wall, rows) = (kind as usize, self.wall_count - 1, self.rows_used);
        self.lists[kind][self.counts[kind] % MOST_STRIPS] = Strip {
            part,
            wall: wall as u8,
            start: start as u16,
            end: end as u16,
            rows: rows as u16,
        };
        self.counts[kind] += 1;
        self.rows_used += end - start;
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> &[Strip] {
        &self.lists[kind as usize][..self.counts[kind as usize]]
    }

    #[inline(always)]
    pub fn wall_of(&self, strip: &Strip) -> &KeptWall {
        &self.walls[usize::from(strip.wall) % MOST_WALLS]
    }

    /// The first of a strip's columns that is in an area, and its rows in each of those.
    #[inline(always)]
    pub fn part_of(&self, strip: &Strip, area: &Area) -> Option<(usize, &[Rows])> {
        let Range { start, end } = strip.columns();
        if end <= area.columns.start || start >= area.columns.end {
            return None;
        }
        let (left, right) = (start.max(area.columns.start), end.min(area.columns.end));
        let first = usize::from(strip.rows);
        Some((left, &self.rows[first + left - start..first + right - start]))
    }

    /// Forgets those of walls and skies.
    #[inline(always)]
    pub fn clear_walls(&mut self) {
        (self.counts[Kind::Bare as usize], self.counts[Kind::Adorned as usize]) = (0, 0);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.wall_count, self.counts, self.rows_used) = (0, [0; 3], 0);
    }
}
