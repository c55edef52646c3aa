//! Which row of the light table a surface takes, from its sector's light and its distance.
//!
//! A sector's light picks a row for surfaces far away, and nearness takes rows off that.

use sector0_art::LIGHT_ROWS;
use sector0_level::Line;

use crate::scale::Scale;

const LEVELS: usize = 16;
/// Scales are looked up in sixteenths. The longest field of view stops brightening before the last.
pub const SCALE_STEPS: usize = 192;
/// Floors and ceilings are looked up in steps of 16 units of depth.
pub const DEPTH_STEPS: usize = 128;

/// After the levels come those that take one row at any distance.
const FIXED_ROWS: [u8; 2] = [1, LIGHT_ROWS as u8];
/// Then come two for a torch, which takes a row more for each 16 units of depth. The second is
/// dimmer.
const TORCH: usize = LEVELS + FIXED_ROWS.len();
const TABLES: usize = TORCH + 2;

/// What the viewer does to the light of every sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lighting {
    added: u8,
    most: u8,
}

impl Lighting {
    /// Nothing.
    pub const PLAIN: Self = Self::raised(0);
    /// Everything is bright, however far away.
    pub const VISOR: Self = Self { added: LEVELS as u8, most: LEVELS as u8 };
    /// Everything takes the light table's last row, which is usually a negative in grey.
    pub const INVERSE: Self = Self { added: LEVELS as u8 + 1, most: LEVELS as u8 + 1 };

    /// Brighter by some of the sixteen levels, as in the flash of a gun.
    pub const fn raised(levels: u8) -> Self {
        let most = LEVELS as u8 - 1;
        Self { added: if levels < most { levels } else { most }, most }
    }

    /// A torch in place of the sectors' light, unless that is overridden already.
    pub(crate) fn by_torch(self) -> Self {
        let torch = Self { added: TORCH as u8, most: TORCH as u8 };
        if self.shows_lamps() { torch } else { self }
    }

    #[inline]
    pub(crate) fn of(self, sector_light: u8) -> Brightness {
        Brightness((Brightness::of(sector_light).0 + self.added).min(self.most))
    }

    /// Whether the level's own light shows, and so its lamps' too.
    pub(crate) fn shows_lamps(self) -> bool {
        usize::from(self.most) < LEVELS
    }

    /// The row for what has a light of its own.
    #[inline]
    pub(crate) fn full_bright_row(self) -> u8 {
        if self == Self::INVERSE { LIGHT_ROWS as u8 } else { 0 }
    }
}

/// A sector's light, from 0 to 15, or above that for a fixed row or a torch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brightness(u8);

impl Brightness {
    #[inline]
    pub const fn of(sector_light: u8) -> Self {
        Self(sector_light / 16)
    }

    /// Walls along one axis are darker and along the other lighter, so that corners show.
    #[inline]
    pub fn on_wall(self, line: &Line) -> Self {
        if usize::from(self.0) >= LEVELS {
            Self(self.0 + u8::from(usize::from(self.0) == TORCH && line.from.y == line.to.y))
        } else if line.from.y == line.to.y {
            Self(self.0.saturating_sub(1))
        } else if line.from.x == line.to.x {
            Self((self.0 + 1).min(LEVELS as u8 - 1))
        } else {
            self
        }
    }

    /// Brighter by about so many rows of the light table.
    #[inline]
    pub fn raised_by_rows(self, rows: u8) -> Self {
        Self((self.0 + (rows + 2) / 4).min(self.0.max(LEVELS as u8 - 1)))
    }

    /// Half way to another.
    pub fn mean(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }

    #[inline]
    pub fn on_plane(self) -> &'static PlaneShades {
        &BY_DEPTH[usize::from(self.0)]
    }
}

/// The rows for a floor or ceiling of one brightness, at each 16 units of depth.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct PlaneShades([u8; DEPTH_STEPS]);

impl PlaneShades {
    #[inline]
    pub fn row(&self, sixteens: usize) -> u8 {
        self.0[sixteens.min(DEPTH_STEPS - 1)]
    }
}

const fn row(level: usize, nearness: usize, sixteens: usize) -> u8 {
    let row = match level {
        ..LEVELS => (4 * (LEVELS - 1 - level)).saturating_sub(nearness),
        LEVELS..TORCH => return FIXED_ROWS[level - LEVELS],
        _ => (sixteens + 4 * (level - TORCH)).saturating_sub(3),
    };
    (if row < LIGHT_ROWS { row } else { LIGHT_ROWS - 1 }) as u8
}

static BY_DEPTH: [PlaneShades; TABLES] = {
    let mut rows = [PlaneShades([0; DEPTH_STEPS]); TABLES];
    let mut at = 0;
    while at < TABLES * DEPTH_STEPS {
        let (level, step) = (at / DEPTH_STEPS, at % DEPTH_STEPS);
        rows[level].0[step] = row(level, 80 / (step + 1), step);
        at += 1;
    }
    rows
};

/// The rows for walls and sprites, which know their scale and so need no division to find one.
pub struct ScaleLight([Shades; TABLES]);

/// The rows for one brightness.
#[repr(transparent)]
pub struct Shades([u8; SCALE_STEPS]);

impl ScaleLight {
    pub fn new(focal: i32) -> Self {
        // Nearness is 2560 / depth, and depth is focal / scale.
        let nearness = |sixteenths: usize| (sixteenths * 160 / focal as usize).min(47) / 2;
        let at = |level, step: usize| row(level, nearness(step), focal as usize / step.max(1));
        let shades = |level| Shades(core::array::from_fn(|step| at(level, step)));
        Self(core::array::from_fn(shades))
    }

    #[inline]
    pub fn shades(&self, brightness: Brightness) -> &Shades {
        &self.0[usize::from(brightness.0)]
    }
}

impl Shades {
    /// The row at each sixteenth of scale.
    #[inline(always)]
    pub fn rows(&self) -> &[u8; SCALE_STEPS] {
        &self.0
    }

    #[inline(always)]
    pub fn row(&self, scale: Scale) -> u8 {
        self.0[scale.sixteenths().min(SCALE_STEPS - 1)]
    }
}
