//! Boom's deep water: sectors that are drawn at the heights of a control sector.
//!
//! ```text
//!   +-----------+  ceiling         The control sector's floor and ceiling cut such a sector into
//!   |   above   |                  three layers. The eye is in one layer of its own sector, and
//!   +- - - - - -+  fake ceiling    sees that layer of every such sector, as if it were a room. The
//!   |  between  |                  middle layer has the sector's own flats and light, and the
//!   +~~~~~~~~~~~+  fake floor      other two have the control sector's.
//!   |   below   |
//!   +-----------+  floor           So a frame starts by making the sectors that it will see, and
//! ```                              no renderer needs to know.
//!
//! Sprites are cut off where they leave the layer.

use alloc::vec::Vec;
use core::ops::Range;

use sector0_level::{Id, Level, Material, Plane, Sector, SectorId};
use sector0_math::Fixed;
use sector0_memory::CheckedReserve;
use sector0_wad::Name;

use crate::scene::Scene;

/// In the order of [`FakeHeights::colormaps`](sector0_level::FakeHeights::colormaps).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Layer {
    Below,
    #[default]
    Between,
    Above,
}

/// The sectors as one frame sees them.
#[derive(Default)]
pub struct SeenSectors {
    /// Empty if they are the level's own.
    sectors: Vec<Sector>,
    layer: Layer,
    /// The one that tints the frame.
    pub colormap: Option<Name>,
}

impl SeenSectors {
    #[inline]
    pub fn update(&mut self, scene: &Scene<'_>) {
        self.sectors.clear();
        (self.layer, self.colormap) = (Layer::Between, None);
        if !scene.level.state.transfers.fake_heights.is_empty() {
            self.fake(scene);
        }
    }

    #[inline]
    pub fn of<'a>(&'a self, level: &'a Level) -> &'a [Sector] {
        if self.sectors.is_empty() { &level.state.sectors } else { &self.sectors }
    }

    #[inline(never)]
    fn fake(&mut self, &Scene { level, camera, .. }: &Scene<'_>) {
        let (real, transfers) = (&level.state.sectors, &level.state.transfers);
        if self.sectors.checked_reserve(real.len()).is_err() {
            return;
        }
        if let Some(around) = transfers.fake_heights_of(level.sector_at(camera.at)) {
            if camera.eye_z <= real[around.control].floor.height {
                self.layer = Layer::Below;
            } else if camera.eye_z >= real[around.control].ceiling.height {
                self.layer = Layer::Above;
            }
            self.colormap = around.colormaps[self.layer as usize];
        }
        self.sectors.extend_from_slice(real);
        for (id, fake) in &transfers.fake_heights {
            self.sectors[id.index()] = self.layer.of(level, real[*id], &real[fake.control]);
        }
    }

    /// The sector whose flats a sector shows, and so whose scrolling and lights.
    pub fn source_of(&self, level: &Level, sector: SectorId) -> SectorId {
        match self.layer {
            Layer::Between => sector,
            _ => level.state.transfers.fake_heights_of(sector).map_or(sector, |it| it.control),
        }
    }

    /// The heights between which a sprite of such `heights` shows, unless it is wholly outside them.
    pub fn limits(
        &self,
        level: &Level,
        sector: SectorId,
        heights: &Range<Fixed>,
    ) -> Option<[Option<Fixed>; 2]> {
        let Some(fake) = level.state.transfers.fake_heights_of(sector) else {
            return Some([None; 2]);
        };
        let Sector { floor, ceiling, .. } = level.state.sectors[fake.control];
        let [bottom, top] = match self.layer {
            Layer::Below => [None, Some(floor.height)],
            Layer::Between => [Some(floor.height), Some(ceiling.height)],
            Layer::Above => [Some(ceiling.height), None],
        };
        let shows =
            bottom.is_none_or(|it| it <= heights.end) && top.is_none_or(|it| it > heights.start);
        shows.then(|| [bottom.filter(|&it| it > heights.start), top.filter(|&it| it < heights.end)])
    }
}

impl Layer {
    /// A control sector's sky stands for the other plane's flat, and makes the layer as thin as a sheet.
    fn of(self, level: &Level, own: Sector, control: &Sector) -> Sector {
        let Sector { floor, ceiling, light, .. } = *control;
        let at = |plane: Plane, height| Plane { height, ..plane };
        let is_sky = |plane: Plane| level.materials[plane.material] == Material::Sky;
        let (under, over) = (floor.height - Fixed(1), ceiling.height + Fixed(1));
        let [floor, ceiling] = match self {
            Self::Below if is_sky(ceiling) => [floor, at(floor, under)],
            Self::Below => [at(floor, own.floor.height), at(ceiling, under)],
            Self::Above if own.ceiling.height > ceiling.height => match is_sky(floor) {
                true => [at(ceiling, over), ceiling],
                false => [at(floor, over), at(ceiling, own.ceiling.height)],
            },
            _ => {
                let (floor, ceiling) =
                    (at(own.floor, floor.height), at(own.ceiling, ceiling.height));
                return Sector { floor, ceiling, ..own };
            }
        };
        Sector { floor, ceiling, light, ..own }
    }
}
