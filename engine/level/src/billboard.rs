//! What a renderer needs to know of the things that stand in a level.

use sector0_math::{Angle, Fixed, Point};

use crate::SectorId;

/// One picture of an animation, in all its rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpriteFrame {
    /// The four letters that its lumps' names start with.
    pub sprite: [u8; 4],
    /// The letter that follows them, from `b'A'` on.
    pub frame: u8,
}

/// How a sprite is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteLight {
    /// By its sector's light and its distance.
    Lit,
    /// It is always at full brightness.
    Bright,
    /// It is drawn as fuzz, like a spectre: it only darkens and disturbs what is behind it.
    Shadow,
    /// As `Lit`, and what is behind it shows through.
    Translucent,
    /// The same at full brightness.
    BrightTranslucent,
    /// As `Lit`, with its greens turned into another colour.
    Translated(PlayerColour),
}

/// What a player wears in the place of green.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum PlayerColour {
    Grey,
    Brown,
    Red,
}

/// A thing as it is to be drawn now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Billboard {
    /// Where it stands.
    pub at: Point,
    /// The height of its feet.
    pub z: Fixed,
    /// Where it faces.
    pub angle: Angle,
    /// Its picture.
    pub sprite_frame: SpriteFrame,
    /// Its light.
    pub sprite_light: SpriteLight,
}

/// Finds things by sector, so that a frame pays only for the sectors that it shows.
pub trait Billboards {
    /// Calls `visit` for each thing whose centre is in the sector, except the viewer's own.
    fn in_sector(&self, sector: SectorId, visit: &mut dyn FnMut(&Billboard));

    /// The viewer's own thing and its sector, for when it is seen through a portal.
    fn viewer(&self) -> Option<(SectorId, Billboard)> {
        None
    }
}

/// A loose list, each thing with its sector.
impl<List: AsRef<[(SectorId, Billboard)]>> Billboards for List {
    fn in_sector(&self, sector: SectorId, visit: &mut dyn FnMut(&Billboard)) {
        let here = self.as_ref().iter().filter(|(home, _)| *home == sector);
        here.for_each(|(_, billboard)| visit(billboard));
    }
}
