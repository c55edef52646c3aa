//! What Boom's transfer lines and scrollers change about the look of sectors and walls.
//!
//! A transfer line stands out of sight, and lends something of its own or of the *control sector*
//! before it to the sectors with its tag. The game fills these tables, and the renderers read them.

use alloc::vec::Vec;

use sector0_math::Point;
use sector0_wad::Name;

use crate::{Id, LinedefId, SectorId, SidedefId};

/// All of a level's. A level that has none has empty tables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transfers {
    /// One for each sector, or none at all.
    pub sectors: Vec<SectorTransfers>,
    /// Sorted by sector.
    pub fake_heights: Vec<(SectorId, FakeHeights)>,
    /// The lines whose masked textures are translucent, sorted. Each may name its own table.
    pub translucent: Vec<(LinedefId, Option<Name>)>,
}

/// One sector's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SectorTransfers {
    /// The floor's, then the ceiling's.
    pub planes: [PlaneTransfers; 2],
    /// What it shows in place of the level's sky.
    pub sky: Option<SkyTransfer>,
}

/// A floor's or a ceiling's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaneTransfers {
    /// How far its flat has scrolled across the map.
    pub scroll: Point,
    /// The sector whose light it has.
    pub light: Option<SectorId>,
}

/// A sky that is a side's upper texture, turned and raised by that side's offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkyTransfer {
    /// That side.
    pub side: SidedefId,
    /// Whether it is mirrored, as Doom's own skies are.
    pub is_mirrored: bool,
}

/// A floor and a ceiling that are drawn at a control sector's heights, as deep water's surface is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FakeHeights {
    /// That sector.
    pub control: SectorId,
    /// The lumps that colour the view from under that floor, from between, and from above.
    pub colormaps: [Option<Name>; 3],
}

impl Transfers {
    /// A sector's, if any sector has some.
    #[inline]
    pub fn of(&self, sector: SectorId) -> Option<&SectorTransfers> {
        self.sectors.get(sector.index())
    }

    /// A sector's fake floor and ceiling.
    pub fn fake_heights_of(&self, sector: SectorId) -> Option<&FakeHeights> {
        let place = self.fake_heights.binary_search_by_key(&sector, |it| it.0).ok()?;
        Some(&self.fake_heights[place].1)
    }

    /// None if a line is opaque, and otherwise the table that it names, if any.
    pub fn translucency_of(&self, linedef: LinedefId) -> Option<Option<Name>> {
        let place = self.translucent.binary_search_by_key(&linedef, |it| it.0).ok()?;
        Some(self.translucent[place].1)
    }
}
