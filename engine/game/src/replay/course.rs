//! The digest by which a replay tells whether play has kept to its course.
//!
//! Released replays hold these, so **the words and their order never change**, however the world
//! comes to be stored. `docs/develop/save-formats.md` lists them. Every number is spelled out here, and none is
//! taken from an enum's order, a flag's bit or the format of saves.

use sector0_level::{BulletMark, Face, Mount, Rim};

use crate::definitions::basics::{Keys, Power};
use crate::definitions::things::Flags;
use crate::digest::Digest;
use crate::player::Player;
use crate::time::{MAX_REWIND_TICS, REWIND_SPEED};
use crate::world::World;

/// From the lowest bit.
const KEYS: [Keys; 6] = [
    Keys::BLUE_CARD,
    Keys::YELLOW_CARD,
    Keys::RED_CARD,
    Keys::BLUE_SKULL,
    Keys::YELLOW_SKULL,
    Keys::RED_SKULL,
];
const POWERS: [Power; 6] =
    [Power::Invulnerable, Power::Berserk, Power::Invisible, Power::Suit, Power::Map, Power::Visor];
const AMMO_KINDS: usize = 8;

/// Version 1's digest of a world.
pub fn digest(world: &World) -> u32 {
    digest_with(world, world.rewindable_tics())
}

/// Whether a recorded digest is that of this world.
///
/// When the rewind history is full, how many tics it holds depends on how tightly a release encodes
/// them. That is no change of course, so every length that it could have had is tried, the nearest first.
pub(super) fn matches(recorded: u32, world: &World) -> bool {
    let own = world.rewindable_tics();
    let most_apart = if world.inventory().has(Power::Rewind) { MAX_REWIND_TICS } else { 0 };
    // The history loses a keyframe at a time, and a tic of rewinding undoes one.
    let distances = (REWIND_SPEED..=most_apart).step_by(REWIND_SPEED as usize);
    let others = distances.flat_map(|apart| [own.wrapping_sub(apart), own + apart]);
    let mut lengths = [own].into_iter().chain(others.filter(|&tics| tics <= MAX_REWIND_TICS));
    lengths.any(|tics| digest_with(world, tics) == recorded)
}

fn digest_with(world: &World, rewindable_tics: u32) -> u32 {
    let (mut digest, tally) = (Digest::default(), world.tally());
    let counts = [
        world.tic(),
        world.sim.scene.random.0,
        tally.kills.got,
        tally.items.got,
        tally.secrets.got,
    ];
    digest.add(&counts.map(u32::cast_signed));
    for (_, player) in world.players() {
        add_player(&mut digest, world, player, rewindable_tics);
    }
    for it in world.actors().iter().filter(|actor| !actor.is(Flags::GONE)) {
        digest.add(&[it.at.x.0, it.at.y.0, it.z.0, it.angle.signed(), it.health]);
        digest.add(&[it.velocity.x.0, it.velocity.y.0, it.rise.0, it.tics_left.into()]);
    }
    add_level(&mut digest, world);
    digest.0
}

fn add_player(digest: &mut Digest, world: &World, player: &Player, rewindable_tics: u32) {
    let (inventory, eye_z) = (&player.inventory, player.eye_z(&world.actors()[player.body]));
    let keys =
        KEYS.iter().rfold(0, |bits, &key| bits << 1 | i32::from(inventory.keys.contains(key)));
    digest.add(&[inventory.armour.into(), keys, player.pitch(), eye_z.0]);
    if inventory.score > 0 {
        digest.add(&[inventory.score.cast_signed()]);
    }
    inventory.ammo[..AMMO_KINDS].iter().for_each(|&amount| digest.add(&[amount.into()]));
    POWERS.iter().for_each(|&power| digest.add(&[inventory.tics_left(power).into()]));
    if inventory.has(Power::Rewind) {
        digest.add(&[inventory.tics_left(Power::Rewind).into(), rewindable_tics as i32]);
        world.echo_tics().for_each(|(left, all)| digest.add(&[left as i32, all as i32]));
    }
}

fn add_level(digest: &mut Digest, world: &World) {
    let level = world.level();
    for it in level.state.sectors.iter() {
        digest.add(&[it.floor.height.0, it.ceiling.height.0, it.light.into()]);
    }
    let mut later = world.later_lines.iter().peekable();
    for (id, it) in level.state.linedefs.entries() {
        let special = later.next_if(|later| later.0 == id).map_or(it.special, |later| later.1);
        digest.add(&[it.slid.0, special.into()]);
    }
    for hole in level.holes() {
        let rim = match hole.rim {
            Rim::Cyan => 0,
            Rim::Amber => 1,
            Rim::Placed => 2,
        };
        let (mouth, is_open) = (hole.mouth, hole.twin.is_some());
        digest.add(&[mouth.linedef.0 as i32, mouth.along.0, mouth.height.0, rim, is_open.into()]);
    }
    for &BulletMark { linedef, face, along, mount } in level.marks().iter().flatten() {
        let (part, above) = match mount {
            Mount::Floor(above) => (0, above),
            Mount::Step(above) => (2, above),
            Mount::Lintel(above) => (4, above),
        };
        digest.add(&[
            8 * linedef.0 as i32 + part + i32::from(face == Face::Back),
            along.0,
            above.0,
        ]);
    }
    for it in &world.sim.specials.tags.0 {
        digest.add(&[it.tag, it.written, it.bodies].map(i32::from));
    }
}

#[cfg(test)]
mod tests {
    use alloc::{boxed::Box, rc::Rc, string::String};

    use sector0_formats::Catalog;
    use sector0_wad::Library;

    use super::*;
    use crate::{Command, Inventory, Rules, Setup};

    #[test]
    fn a_history_of_another_length_is_no_change_of_course() {
        let text = "sector0 sectors 1\nsector hall\n0,0 400,0 400,400 0,400\nthing 1 100,100";
        let (mut catalog, rules) = (Catalog::default(), Rc::new(Rules::doom()));
        catalog.add_text("hall.txt", Box::new(String::from(text)));
        let level = catalog.load(&Library::default(), "hall").unwrap().level;
        let mut inventory = Inventory::new(&rules.types);
        inventory.powers[Power::Rewind as usize] = u16::MAX;
        let setup = Setup { inventory: Some(inventory), ..Setup::default() };
        let mut world = World::new(level, rules, setup).unwrap();
        (0..128).for_each(|_| world.tick(Command::WAIT));

        let shorter = digest_with(&world, world.rewindable_tics() - 4 * REWIND_SPEED);
        assert!(shorter != digest(&world) && matches(shorter, &world));
        world.tick(Command::WAIT);
        assert!(!matches(shorter, &world));
    }
}
