//! Sets up the lines that work all the time: transfers, scrollers, friction and pushers.

use sector0_level::{
    FakeHeights, Id, Level, LevelState, LinedefId, Material, MaterialId, SectorId, SectorTransfers,
    SkyTransfer, Target,
};
use sector0_math::sort;
use sector0_memory::{NoMemory, filled, push};
use sector0_wad::Name;

use super::Specials;
use crate::definitions::actions::{Actions, Effect, Transfer};
use crate::scene::Scene;

/// The most pairs of such a line and a sector or wall that it works on.
pub const MAX_TRANSFERS: usize = 1 << 18;

/// Why a level's specials cannot start.
pub(crate) enum StartError {
    TooManyTransfers,
    NoMemory(NoMemory),
}

impl From<NoMemory> for StartError {
    fn from(error: NoMemory) -> Self {
        Self::NoMemory(error)
    }
}

/// A sector's, in a table that is made when it is first needed.
pub(super) fn sector_transfers(
    level: &mut LevelState,
    sector: SectorId,
) -> Result<&mut SectorTransfers, NoMemory> {
    if level.transfers.sectors.is_empty() {
        level.transfers.sectors = filled(SectorTransfers::default(), level.sectors.len())?;
    }
    Ok(&mut level.transfers.sectors[sector.index()])
}

impl Specials {
    /// Where two lines give a sector the same kind of thing, the later one counts.
    #[cold]
    pub(super) fn start_constant_lines(&mut self, scene: &mut Scene) -> Result<(), StartError> {
        let (level, actions, mut count) = (&mut scene.level, &scene.rules.actions, 0);
        for id in level.linedefs.ids() {
            let (special, tag) = (level.state.linedefs[id].special, level.linedefs[id].tag.into());
            let effect = (special != 0).then(|| actions.line_effect(special)).flatten();
            let Some(effect @ (Effect::Scroller(_) | Effect::Transfer(_))) = effect else {
                continue;
            };
            count += match actions.target_of(special) {
                Some(Target::Tagged) => self.lookups.sectors_by_tag.places(tag).len(),
                _ => self.lookups.lines_by_tag.places(tag).len(),
            };
            match effect {
                _ if count > MAX_TRANSFERS => return Err(StartError::TooManyTransfers),
                Effect::Scroller(it) => self.scrollers.add(level, &self.lookups, id, it)?,
                Effect::Transfer(it) => self.transfer(level, actions, id, it)?,
                _ => {}
            }
        }
        let transfers = &mut level.state.transfers;
        keep_last(&mut transfers.fake_heights)?;
        keep_last(&mut transfers.translucent)?;
        Ok(self.forces.finish(level, actions)?)
    }

    #[cold]
    fn transfer(
        &mut self,
        level: &mut Level,
        actions: &Actions,
        id: LinedefId,
        transfer: Transfer,
    ) -> Result<(), NoMemory> {
        let (side, tag) = (level.linedefs[id].front, level.linedefs[id].tag);
        let (control, (geometry, state)) = (level.sidedefs[side].sector, level.split_mut());
        // A name that is no texture's is a lump's, and is not to be drawn.
        let take_lump = |part: &mut Option<MaterialId>| -> Option<Name> {
            let Material::Texture(name) = geometry.materials[(*part)?] else { return None };
            actions.pictures.height_of(name).is_none().then(|| part.take().map(|_| name))?
        };
        let own = &mut state.sidedefs[side];
        if transfer == Transfer::Translucency {
            let (table, lines) = (take_lump(&mut own.middle), &mut state.transfers.translucent);
            return match tag {
                0 => push(lines, (id, table)),
                _ => (self.lookups.lines_by_tag.find(tag.into()))
                    .try_for_each(|line| push(lines, (LinedefId::new(line), table))),
            };
        }
        let colormaps = match transfer {
            Transfer::Heights => [&mut own.lower, &mut own.middle, &mut own.upper].map(take_lump),
            _ => [None; 3],
        };
        for sector in self.lookups.sectors_by_tag.find(tag.into()).map(SectorId::new) {
            match transfer {
                Transfer::Light(surface) => {
                    sector_transfers(state, sector)?.planes[surface as usize].light = Some(control);
                }
                Transfer::Sky { is_mirrored } => {
                    sector_transfers(state, sector)?.sky = Some(SkyTransfer { side, is_mirrored });
                }
                Transfer::Heights => {
                    sector_transfers(state, sector)?;
                    let heights = FakeHeights { control, colormaps };
                    push(&mut state.transfers.fake_heights, (sector, heights))?;
                }
                _ => self.forces.add(sector, transfer, geometry.linedefs[id].line.step())?,
            }
        }
        Ok(())
    }
}

/// Sorts pairs by their keys, and keeps the last of those that have the same.
#[cold]
pub(super) fn keep_last<Key: Id, T: Copy>(
    pairs: &mut alloc::vec::Vec<(Key, T)>,
) -> Result<(), NoMemory> {
    let keys = pairs.iter().map(|it| it.0.index() as u32);
    let mut order = sector0_memory::collect(keys.zip((0..=u32::MAX).rev()))?;
    sort::ascending(&mut order);
    order.dedup_by_key(|it| it.0);
    *pairs = sector0_memory::collect(order.iter().map(|it| pairs[!it.1 as usize]))?;
    Ok(())
}
