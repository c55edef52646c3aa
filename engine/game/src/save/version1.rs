//! Reads the state that version 1 wrote, and writes it as today's. The rest of a snapshot, its
//! legend and its actors, is the same in both.
//!
//! ```text
//!   | counters | player | weapon types | hearing | specials' age | four lists | echoes | changes |
//! ```
//!
//! Version 1 had one player and a table of echoes. A mover named its sector but not which plane.
//! A change to the level was a part, the number of one of its six fields, and an `i32`.

use alloc::{borrow::Cow, vec::Vec};

use sector0_level::{BulletMark, Face, LinedefId, MaterialId, Mount, Mouth, SectorId};
use sector0_math::Fixed;
use sector0_memory::push;
use sector0_wad::Name;
use serde::Deserialize;

use super::changes::Change;
use super::legend::{Key, Relabel};
use super::state::{Core, Record};
use crate::actor::PlayerId;
use crate::definitions::actions::EffectId;
use crate::definitions::things::Flags;
use crate::envelope::{self, append};
use crate::hearing::Hearing;
use crate::player::{Echo, Players, Slot};
use crate::scene::Scene;
use crate::specials::{movers::Mover, planes::MovingPart};

#[derive(Deserialize)]
enum OldMovingPart {
    Sector(SectorId),
    Sliding(LinedefId),
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Part {
    Sector(SectorId),
    Linedef(LinedefId),
    Decal(u32),
    Portal(u8),
    ShotMouth(u8),
    BulletMark(u8),
    NextBulletMark,
}

fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    envelope::take(bytes).ok()
}

/// Moves past the old state, and appends the new. Ids stay as the file has them: `relabel` serves
/// only to find out which plane a mover moves.
#[cold]
pub(super) fn upgrade_state(
    scene: &Scene,
    bytes: &mut &[u8],
    relabel: Relabel<'_>,
    out: &mut Vec<u8>,
) -> Option<()> {
    let (counters, mut players) = (take(bytes)?, Players::default());
    players.slots[0] = Some(Slot { echo: None, player: take(bytes)? });
    let (weapon_types, mut hearing) = (take(bytes)?, Hearing::default());
    for _ in 0..take::<u32>(bytes)? {
        push(&mut hearing.heard, take(bytes)?).ok()?;
    }
    (hearing.noises, hearing.last) = (take(bytes)?, take(bytes)?);
    let specials_age = take(bytes)?;

    let mut records = Vec::new();
    let write: &mut dyn FnMut(Record) -> Option<()> = &mut |it| append(&mut records, &it).ok();
    for _ in 0..take::<u32>(bytes)? {
        let (part, effect): (_, EffectId) = (take(bytes)?, take(bytes)?);
        let motion = scene.rules.actions.motion(EffectId(relabel(Key::Effect(effect.0))?))?;
        let part = match part {
            OldMovingPart::Sector(sector) => MovingPart::Plane(sector, motion.surface),
            OldMovingPart::Sliding(linedef) => MovingPart::SlidingDoor(linedef),
        };
        write(Record::Mover(Mover { part, effect, route: take(bytes)?, phase: take(bytes)? }))?;
    }
    (0..take::<u32>(bytes)?).try_for_each(|_| write(Record::Light(take(bytes)?)))?;
    (0..take::<u32>(bytes)?).try_for_each(|_| write(Record::Switch(take(bytes)?)))?;
    (0..take::<u32>(bytes)?).try_for_each(|_| write(Record::Tag(take(bytes)?)))?;
    for slot in &mut players.slots[1..] {
        if take(bytes)? {
            *slot = Some(Slot { echo: Some(take::<Echo>(bytes)?), player: take(bytes)? });
        }
    }

    // The changed fields of one part come together.
    let mut next: Option<(Part, u8, i32)> = take(bytes)?;
    while let Some((part, ..)) = next {
        let mut fields = [None; 6];
        while let Some((_, field, value)) = next.filter(|it| it.0 == part) {
            *fields.get_mut(usize::from(field))? = Some(value);
            next = take(bytes)?;
        }
        upgrade_part(scene, part, fields, &mut |change| write(Record::Level(change)))?;
    }
    write(Record::End)?;

    let hearing = Cow::Owned(hearing);
    append(out, &Core { counters, specials_age, players, weapon_types, hearing }).ok()?;
    envelope::append_bytes(out, &records).ok()
}

/// `fields` has those of a part's six numbers that differed from the start of the level.
#[cold]
fn upgrade_part(
    scene: &Scene,
    part: Part,
    fields: [Option<i32>; 6],
    write: &mut dyn FnMut(Change) -> Option<()>,
) -> Option<()> {
    let material = |number: i32| u32::try_from(number).ok().map(MaterialId);
    let [first, second, third] = [0, 1, 2].map(|field| fields[field].unwrap_or(0));
    for (field, value) in fields.into_iter().enumerate() {
        let Some(value) = value else { continue };
        let change = match (part, field) {
            (Part::Sector(id), 0) => Change::FloorHeight(id, Fixed(value)),
            (Part::Sector(id), 1) => Change::CeilingHeight(id, Fixed(value)),
            (Part::Sector(id), 2) => {
                write(Change::Light(id, value as u8))?;
                Change::SectorSpecial(id, (value >> 8) as u16)
            }
            (Part::Sector(id), 3) => Change::FloorFlat(id, material(value)?),
            (Part::Sector(id), 4) => Change::CeilingFlat(id, material(value)?),
            (Part::Linedef(id), 0) => Change::LineSpecial(id, value as u16),
            (Part::Linedef(id), 1) => Change::Slid(id, Fixed(value)),
            (Part::Linedef(id), 2) => Change::OffsetX(id, Fixed(value)),
            (Part::Linedef(id), 3) => Change::UpperTexture(id, material(value)),
            (Part::Linedef(id), 4) => Change::MiddleTexture(id, material(value)),
            (Part::Linedef(id), 5) => Change::LowerTexture(id, material(value)),
            (Part::Decal(index), 0) => Change::DecalSpecial(index, value as u16),
            (Part::Portal(index), 0) => Change::PortalOpen(index, value != 0),
            (Part::NextBulletMark, 0) => Change::NextBulletMark(value as u8),
            _ => continue,
        };
        write(change)?;
    }
    // These were spread over several numbers.
    match part {
        Part::Decal(index) if fields[1].or(fields[2]).is_some() => {
            let mut name = scene.level.decals.get(index as usize)?.picture.padded();
            for (half, value) in name.as_chunks_mut().0.iter_mut().zip(&fields[1..]) {
                *half = value.map_or(*half, i32::to_le_bytes);
            }
            write(Change::DecalPicture(index, Name::from_bytes(&name)))
        }
        Part::ShotMouth(end) => {
            let (linedef, along, height) = (LinedefId(first as u32), Fixed(second), Fixed(third));
            write(Change::ShotMouth(end, Mouth { linedef, along, height }))
        }
        // The linedef's number has the mount and the face in three bits below it.
        Part::BulletMark(place) => {
            let (linedef, along) = (LinedefId(first as u32 >> 3), Fixed(second));
            let face = [Face::Front, Face::Back][first as usize & 1];
            let mount = [Mount::Floor, Mount::Step, Mount::Lintel].get(first as usize >> 1 & 3)?(
                Fixed(third),
            );
            write(Change::BulletMark(place, BulletMark { linedef, face, along, mount }))
        }
        _ => Some(()),
    }
}

/// Fits the player's gun and the actors to Doom's types, which had fewer states.
pub(super) fn upgrade_states(scene: &mut Scene, players: &mut Players) {
    let (types, player) = (&scene.rules.types, &mut players[PlayerId::FIRST]);
    if let Some(kind) =
        player.inventory.weapon_type(types).filter(|&it| types.types[it].is_scripted)
    {
        player.psprites.enter_change_of_weapon(kind, types);
    }
    for id in scene.actors.table.ids() {
        let actor = &mut scene.actors[id];
        // Those that are not drawn had no sprite instead, and there were only 32 flags.
        if !actor.is(Flags::GONE) {
            actor.body.flags |= types.body(actor.kind).flags
                & (Flags::INVISIBLE | Flags::from_bits_truncate(!0 << 32));
        }
        // Doom's types now mark the states that quicken.
        actor.body.flags -= Flags::QUICKENS - types.body(actor.kind).flags;
        // The last state of a sequence that was longer, such as the brain's death, has yet to act.
        let lasts = actor.state.is_some_and(|state| types.states[state].tics == 0);
        if lasts && core::mem::take(&mut actor.tics_left) > 0 {
            actor.body.flags |= Flags::FRESH;
        }
    }
}
