//! The part of a level that play changes.
//!
//! Its tables run parallel to those of the [`Geometry`](crate::Geometry), and share their ids. A
//! state that was read from a file is not to be trusted until its lengths and ids are checked.

use alloc::vec::Vec;

use sector0_math::{Fixed, Point};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::{
    BulletMark, LinedefId, MaterialId, Mouth, Sector, SectorId, Sidedef, SidedefId, Table,
    Transfers,
};

/// Heights, light, textures, specials, bullet marks and portals, as they are now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelState {
    /// There is at least one.
    pub sectors: Table<SectorId, Sector>,
    /// One for each linedef.
    pub linedefs: Table<LinedefId, LinedefState>,
    /// One for each sidedef.
    pub sidedefs: Table<SidedefId, SidedefState>,
    /// One for each decal.
    pub decals: Vec<DecalState>,
    /// For each of the map's portals, whether it can be seen and walked through.
    pub open_portals: Vec<bool>,
    /// A ring of bullet marks: see [`Level::set_mark`](crate::Level::set_mark).
    pub(crate) marks: Vec<Option<BulletMark>>,
    /// The place in the ring that the next bullet mark takes.
    pub next_mark: u8,
    /// See [`Level::set_shot_mouths`](crate::Level::set_shot_mouths).
    pub(crate) shot_mouths: [Option<Mouth>; 2],
    /// The frame of animation that each material shows. One that is past the end shows itself.
    pub shown: Table<MaterialId, MaterialId>,
    /// What transfer lines and scrollers do to its look.
    #[serde(skip)]
    pub transfers: Transfers,
}

/// What play changes in a [`Linedef`](crate::Linedef).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinedefState {
    /// What using, crossing or shooting it does, as WAD maps number it; 0 for nothing.
    pub special: u16,
    /// How far a sliding door has slid: the gap runs this far from the linedef's start.
    pub slid: Fixed,
    /// Whether it has decals or bullet marks. The level keeps this up to date.
    pub has_decals: bool,
    /// Whether it has mouths of portals. The level keeps this up to date.
    pub has_mouths: bool,
}

/// The textures of a [`Sidedef`]. They run from left to right, as seen from its
/// sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SidedefState {
    /// The texture column at its left end, and the rows by which textures are moved up.
    pub offset: Point,
    /// Above the opening.
    pub upper: Option<MaterialId>,
    /// The whole of a one-sided wall, or a masked texture in an opening.
    pub middle: Option<MaterialId>,
    /// Below the opening.
    pub lower: Option<MaterialId>,
}

/// What play changes in a [`Decal`](crate::Decal).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecalState {
    /// What it shows now.
    pub picture: Name,
    /// As [`LinedefState::special`].
    pub special: u16,
}

/// A [`Sidedef`] and its [`SidedefState`] in one record, as a map's file gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct MapSidedef {
    pub sector: SectorId,
    pub offset: Point,
    pub upper: Option<MaterialId>,
    pub middle: Option<MaterialId>,
    pub lower: Option<MaterialId>,
}

impl MapSidedef {
    /// The record of two parts.
    pub fn join(Sidedef { sector }: Sidedef, state: SidedefState) -> Self {
        let SidedefState { offset, upper, middle, lower } = state;
        Self { sector, offset, upper, middle, lower }
    }

    /// Its two parts.
    pub fn split(self) -> (Sidedef, SidedefState) {
        let Self { sector, offset, upper, middle, lower } = self;
        (Sidedef { sector }, SidedefState { offset, upper, middle, lower })
    }
}
