//! The level as it started, so that a snapshot need hold only the fields that differ. A map whose
//! other heights, pictures or lights have since been edited keeps those edits.

use alloc::vec::Vec;

use sector0_level::{
    BulletMark, DecalState, Face, Id, Level, LinedefFlags, LinedefId, LinedefState, MaterialId,
    Mouth, Sector, SectorId, SidedefState,
};
use sector0_math::Fixed;
use sector0_memory::{NoMemory, copied, push};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::digest::Digest;

/// The value of one field of the level that play can change. New kinds join at the end.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Change {
    FloorHeight(SectorId, Fixed),
    CeilingHeight(SectorId, Fixed),
    Light(SectorId, u8),
    SectorSpecial(SectorId, u16),
    FloorFlat(SectorId, MaterialId),
    CeilingFlat(SectorId, MaterialId),
    LineSpecial(LinedefId, u16),
    Slid(LinedefId, Fixed),
    /// This and the textures are those of the linedef's front side.
    OffsetX(LinedefId, Fixed),
    UpperTexture(LinedefId, Option<MaterialId>),
    MiddleTexture(LinedefId, Option<MaterialId>),
    LowerTexture(LinedefId, Option<MaterialId>),
    DecalSpecial(u32, u16),
    DecalPicture(u32, Name),
    PortalOpen(u8, bool),
    ShotMouth(u8, Mouth),
    BulletMark(u8, BulletMark),
    NextBulletMark(u8),
}

impl Change {
    pub fn material(&mut self) -> Option<&mut MaterialId> {
        match self {
            Self::FloorFlat(_, flat) | Self::CeilingFlat(_, flat) => Some(flat),
            Self::UpperTexture(_, it) | Self::MiddleTexture(_, it) | Self::LowerTexture(_, it) => {
                it.as_mut()
            }
            _ => None,
        }
    }
}

fn sector_fields(id: SectorId, it: &Sector) -> [Change; 6] {
    [
        Change::FloorHeight(id, it.floor.height),
        Change::CeilingHeight(id, it.ceiling.height),
        Change::Light(id, it.light),
        Change::SectorSpecial(id, it.special),
        Change::FloorFlat(id, it.floor.material),
        Change::CeilingFlat(id, it.ceiling.material),
    ]
}

fn line_fields(id: LinedefId, line: &LinedefState, front: &SidedefState) -> [Change; 6] {
    [
        Change::LineSpecial(id, line.special),
        Change::Slid(id, line.slid),
        Change::OffsetX(id, front.offset.x),
        Change::UpperTexture(id, front.upper),
        Change::MiddleTexture(id, front.middle),
        Change::LowerTexture(id, front.lower),
    ]
}

fn decal_fields(index: u32, it: &DecalState) -> [Change; 2] {
    [Change::DecalSpecial(index, it.special), Change::DecalPicture(index, it.picture)]
}

/// What play can change in a level, before its first tic. It has no shot mouths or bullet marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Baseline {
    pub fingerprint: u32,
    sectors: Vec<Sector>,
    /// Those that slide or have a special, in order, each with its front side.
    lines: Vec<(LinedefId, LinedefState, SidedefState)>,
    decals: Vec<DecalState>,
    open_portals: Vec<bool>,
}

/// A digest of the linedefs and the things, as the map's file has them. Pictures, heights and light
/// may differ under a save.
pub(crate) fn fingerprint(level: &Level) -> u32 {
    let mut digest = Digest::default();
    for (id, linedef, state) in level.each_linedef() {
        let (from, to) = (linedef.line.from, linedef.line.to);
        let [front, back] = [Face::Front, Face::Back]
            .map(|face| level.sector_beside(id, face).map_or(-1, |it| it.0 as i32));
        digest.add(&[from.x.0, from.y.0, to.x.0, to.y.0, front, back, state.special.into()]);
    }
    level.things.iter().for_each(|it| digest.add(&[it.at.x.0, it.at.y.0, it.kind.into()]));
    digest.0
}

impl Baseline {
    pub fn of(level: &Level, fingerprint: u32) -> Result<Self, NoMemory> {
        let mut lines = Vec::new();
        for (id, linedef, state) in level.each_linedef() {
            if state.special != 0 || linedef.flags.contains(LinedefFlags::SLIDING) {
                push(&mut lines, (id, *state, level.state.sidedefs[linedef.front]))?;
            }
        }
        lines.shrink_to_fit();
        Ok(Self {
            fingerprint,
            sectors: copied(&level.state.sectors)?,
            lines,
            decals: copied(&level.state.decals)?,
            open_portals: copied(&level.state.open_portals)?,
        })
    }

    /// Tells each field that differs from the start, or else every one.
    pub(super) fn changes(
        &self,
        level: &Level,
        even_unchanged: bool,
        tell: &mut dyn FnMut(Change),
    ) {
        let state = &level.state;
        let compare: &mut dyn FnMut(&[Change], &[Change]) = &mut |now, was| {
            now.iter()
                .zip(was)
                .filter(|(now, was)| even_unchanged || now != was)
                .for_each(|(&now, _)| tell(now));
        };
        for ((id, now), was) in state.sectors.entries().zip(&self.sectors) {
            if even_unchanged || now != was {
                compare(&sector_fields(id, now), &sector_fields(id, was));
            }
        }
        for &(id, ref line, ref front) in &self.lines {
            let now = (&state.linedefs[id], &state.sidedefs[level.linedefs[id].front]);
            if even_unchanged || now != (line, front) {
                compare(&line_fields(id, now.0, now.1), &line_fields(id, line, front));
            }
        }
        for (index, (now, was)) in (0..).zip(state.decals.iter().zip(&self.decals)) {
            if even_unchanged || now != was {
                compare(&decal_fields(index, now), &decal_fields(index, was));
            }
        }
        for (index, (&now, &was)) in (0..).zip(state.open_portals.iter().zip(&self.open_portals)) {
            compare(&[Change::PortalOpen(index, now)], &[Change::PortalOpen(index, was)]);
        }
        for (end, mouth) in (0..).zip(level.shot_mouths()) {
            mouth.into_iter().for_each(|mouth| tell(Change::ShotMouth(end, mouth)));
        }
        for (place, mark) in (0..).zip(level.marks()) {
            mark.iter().for_each(|&mark| tell(Change::BulletMark(place, mark)));
        }
        if state.next_mark != 0 {
            tell(Change::NextBulletMark(state.next_mark));
        }
    }

    /// Undoes every change.
    pub(super) fn reset(&self, level: &mut Level) {
        let (geometry, state) = level.split_mut();
        state.sectors.copy_from_slice(&self.sectors);
        for &(id, LinedefState { special, slid, .. }, front) in &self.lines {
            (state.linedefs[id].special, state.linedefs[id].slid) = (special, slid);
            state.sidedefs[geometry.linedefs[id].front] = front;
        }
        state.decals.copy_from_slice(&self.decals);
        state.open_portals.copy_from_slice(&self.open_portals);
        state.next_mark = 0;
        level.set_shot_mouths([None; 2]);
        level.clear_marks();
    }

    /// None if the level has no such field. Materials are known to exist, and lengths are brought
    /// within their range.
    pub(super) fn apply(&self, level: &mut Level, change: Change) -> Option<()> {
        let (geometry, state) = level.split_mut();
        let linedef = |id| {
            self.lines.binary_search_by_key(&id, |it| it.0).ok().map(|_| &geometry.linedefs[id])
        };
        let (sectors, sides) = (&mut state.sectors, &mut state.sidedefs);
        match change {
            Change::FloorHeight(id, it) => sectors.get_mut(id.index())?.floor.height = it,
            Change::CeilingHeight(id, it) => sectors.get_mut(id.index())?.ceiling.height = it,
            Change::Light(id, it) => sectors.get_mut(id.index())?.light = it,
            Change::SectorSpecial(id, it) => sectors.get_mut(id.index())?.special = it,
            Change::FloorFlat(id, it) => sectors.get_mut(id.index())?.floor.material = it,
            Change::CeilingFlat(id, it) => sectors.get_mut(id.index())?.ceiling.material = it,
            Change::LineSpecial(id, it) => linedef(id).map(|_| state.linedefs[id].special = it)?,
            Change::Slid(id, it) => {
                let door = linedef(id).filter(|it| it.flags.contains(LinedefFlags::SLIDING))?;
                state.linedefs[id].slid = it.min(door.line.length).max(Fixed::ZERO);
            }
            Change::OffsetX(id, it) => sides[linedef(id)?.front].offset.x = it,
            Change::UpperTexture(id, it) => sides[linedef(id)?.front].upper = it,
            Change::MiddleTexture(id, it) => sides[linedef(id)?.front].middle = it,
            Change::LowerTexture(id, it) => sides[linedef(id)?.front].lower = it,
            Change::DecalSpecial(index, it) => state.decals.get_mut(index as usize)?.special = it,
            Change::DecalPicture(index, it) => {
                state.decals.get_mut(index as usize)?.picture = Name::from_bytes(&it.padded());
            }
            Change::PortalOpen(index, it) => *state.open_portals.get_mut(usize::from(index))? = it,
            Change::ShotMouth(end, Mouth { linedef, along, height }) => {
                let wall = geometry.linedefs.get(linedef.index()).filter(|it| it.back.is_none())?;
                let (along, height) =
                    (Mouth::fit_along(&wall.line, along)?, height.max(Fixed::ZERO));
                let mut mouths = level.shot_mouths();
                *mouths.get_mut(usize::from(end))? = Some(Mouth { linedef, along, height });
                level.set_shot_mouths(mouths);
            }
            Change::BulletMark(place, mark) => {
                geometry.linedefs.get(mark.linedef.index())?.side(mark.face)?;
                level.marks().get(usize::from(place))?;
                level.set_mark(place.into(), Some(mark));
            }
            Change::NextBulletMark(place) => state.next_mark = place,
        }
        Some(())
    }
}
