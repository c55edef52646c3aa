//! What Boom's transfers and scrollers make of a plane's look and a sprite's light.

use alloc::rc::Rc;
use sector0_art::Blend;

use sector0_level::{Id, LinedefId, Quirks, SectorId};

use super::context::Context;
use crate::light::Brightness;

/// How a floor or a ceiling looks, apart from its height and its flat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlaneLook {
    pub brightness: Brightness,
    /// How far its flat has scrolled east and north, in 65,536ths of the flat's side.
    pub scroll: [u16; 2],
}

impl Context<'_> {
    #[inline(always)]
    pub fn plane_look(&self, sector: SectorId, is_ceiling: bool) -> PlaneLook {
        match self.has_transfers {
            true => self.transferred_look(sector, is_ceiling),
            false => PlaneLook {
                brightness: self.view.lighting.of(self.sector(sector).light),
                scroll: [0; 2],
            },
        }
    }

    #[inline(never)]
    fn transferred_look(&self, sector: SectorId, is_ceiling: bool) -> PlaneLook {
        let (state, source) = (&self.level.state, self.seen_sectors.source_of(self.level, sector));
        let plane = state.transfers.sectors[source.index()].planes[usize::from(is_ceiling)];
        let light = plane.light.map_or(self.sector(sector).light, |it| state.sectors[it].light);
        let scroll = [plane.scroll.x, plane.scroll.y].map(|it| (it.0 >> 6) as u16);
        PlaneLook { brightness: self.view.lighting.of(light), scroll }
    }

    /// Whether they make the floors of two sectors differ, and the ceilings. Skies do not count: as
    /// in MBF, one that is open to the next is drawn as the next.
    pub(super) fn transfers_differ(&self, [one, other]: [SectorId; 2]) -> [bool; 2] {
        [false, true].map(|it| self.plane_look(one, it) != self.plane_look(other, it))
    }

    /// That of the things in a sector.
    pub fn sprite_brightness(&self, sector: SectorId) -> Brightness {
        if !(self.has_transfers && self.level.quirks.contains(Quirks::PLANES_LIGHT_THINGS)) {
            return self.view.lighting.of(self.sector(sector).light);
        }
        self.plane_look(sector, false).brightness.mean(self.plane_look(sector, true).brightness)
    }

    /// The table for a linedef's masked texture, if that is translucent.
    #[inline]
    pub fn blend_of(&mut self, linedef: LinedefId) -> Option<Rc<Blend>> {
        self.art.blend(self.level.state.transfers.translucency_of(linedef)?)
    }
}
