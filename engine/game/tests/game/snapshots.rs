//! Snapshots and replays, in Freedoom's maps.

use std::rc::Rc;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sector0_formats::Catalog;
use sector0_game::replay::{OutOfStep, Recorder, Replay};
use sector0_game::save::Error;
use sector0_game::specials::Actions;
use sector0_game::things::{DOOM, Types};
use sector0_game::{Buttons, Command, Inventory, Rules, Setup, Skill, World};
use sector0_wad::{Library, Wad};

use crate::arena::until;
use crate::{RUN, WAIT, sectors};

/// With all the weapons, and health to outlast the test.
fn armed(map: &str, rules: Rules) -> World {
    armed_with(map, rules, |inventory| inventory)
}

pub fn armed_with(map: &str, rules: Rules, more: fn(Inventory) -> Inventory) -> World {
    let bytes = sector0_installed::freedoom("freedoom2.wad");
    let library = Library::new(vec![Wad::open("freedoom2.wad", Box::new(bytes)).unwrap()]).unwrap();
    let level = Catalog::new(&library).load(&library, map).unwrap().level;
    let mut inventory = Inventory::new(&rules.types);
    (inventory.first_health, inventory.weapons) = (30_000, u32::MAX);
    inventory.ammo[..4].fill(50);
    let setup =
        Setup { skill: Skill::Hard, seed: 7, inventory: Some(more(inventory)), ..Setup::default() };
    World::new(level, Rc::new(rules), setup).unwrap()
}

/// Running about, firing and trying walls.
pub fn rampage() -> impl Iterator<Item = Command> {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let spurts = std::iter::repeat_with(move || random.next_u32().to_le_bytes());
    spurts.flat_map(|[turn, buttons, slot, _]| {
        let first = Command { turn: i16::from(turn.cast_signed()) * 128, slot: slot % 32, ..RUN };
        let rest = Command { buttons: Buttons::from_bits_retain(buttons & 3), ..RUN };
        [first].into_iter().chain([rest; 19])
    })
}

fn after(mut world: World, tics: usize) -> World {
    rampage().take(tics).for_each(|command| world.tick(command));
    world
}

#[test]
fn a_snapshot_comes_back_whole_from_any_other_moment() {
    let fresh = armed("MAP05", Rules::doom());
    let (middle, late) = (after(fresh.clone(), 700), after(fresh.clone(), 1500));
    assert!(middle.level() != fresh.level() && middle.inventory() != fresh.inventory());
    let snapshot = middle.snapshot().unwrap();
    assert!(snapshot.len() < 80 * middle.actors().len(), "{} bytes", snapshot.len());
    for mut world in [fresh, late] {
        world.restore(&snapshot).unwrap();
        assert_eq!(world.checksum(), middle.checksum());
        assert!(after(world, 200) == after(middle.clone(), 200));
    }
}

#[test]
fn a_snapshot_outlives_the_renumbering_of_types_states_and_deeds() {
    let before = "things 1\nthing - newcomer\nidle: NEWC ABCDEFG 3\n";
    let types = Types::parse(&DOOM.replacen("things 1", before, 1)).unwrap();
    let deeds = include_str!("../../src/definitions/actions/doom.txt");
    let deeds = deeds.replacen("actions 1", "actions 1\ndeed newcomer floor up here", 1);
    let edited =
        Rules { types, actions: Actions::default().with(&deeds).unwrap(), ..Rules::doom() };

    let old = after(armed("MAP05", Rules::doom()), 700);
    let mut new = armed("MAP05", edited);
    new.restore(&old.snapshot().unwrap()).unwrap();
    assert_ne!(old.player().kind, new.player().kind);
    assert_eq!(after(old, 500).checksum(), after(new, 500).checksum());
}

/// The thrower's spot is close by and far below, so its missile dives thousands of units in a tic.
#[test]
fn the_steepest_flight_comes_back_unchanged() {
    let map = "sector top\n0,0 200,0 200,200 0,200\nsector pit\nfloor -30000\n\
        200,0 400,0 400,200 200,200\nthing 1 40,100\nthing 89 190,100 angle=180\nthing 87 220,100";
    let (mut world, mut loaded) = (sectors(map), sectors(map));
    until(&mut world, WAIT, |world| world.actors().iter().any(|it| it.rise.round() < -5000));
    loaded.restore(&world.snapshot().unwrap()).unwrap();
    assert!(loaded.actors() == world.actors());
}

#[test]
fn another_map_or_a_missing_type_is_named() {
    let snapshot = armed("MAP01", Rules::doom()).snapshot().unwrap();
    assert_eq!(armed("MAP02", Rules::doom()).restore(&snapshot), Err(Error::OtherMap));
    let types = Types::parse(&DOOM.replace("zombie", "ghoul")).unwrap();
    let mut world = armed("MAP01", Rules { types, ..Rules::doom() });
    assert_eq!(world.restore(&snapshot), Err(Error::Unknown("zombie".into())));
}

#[test]
fn no_damage_to_a_snapshot_of_a_fight_causes_a_panic() {
    let mut world = after(armed("MAP01", Rules::doom()), 400);
    let sound = world.snapshot().unwrap();
    let (mut random, mut played) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), 0);
    for _ in 0..3000 {
        let (mut bytes, at) = (sound.clone(), random.next_u32() as usize % sound.len());
        // A varint's last byte is under 128, so each of these leaves the next field in its place.
        let end = (at..bytes.len()).find(|&end| bytes[end] < 128).unwrap_or(at);
        let numbers: [&[u8]; 6] = [
            &[0],
            &[random.next_u32() as u8 & 127],
            &[255, 255, 3],
            &[255, 255, 255, 255, 15],
            &[254, 255, 255, 255, 15],
            &[255, 255, 255, 255, 3],
        ];
        bytes.splice(at..=end, numbers[random.next_u32() as usize % 6].iter().copied());
        if world.restore(&bytes).is_ok() {
            (world, played) = (after(world, 40), played + 1);
        }
    }
    assert!(played > 500, "only {played} were played");
}

/// The worlds' own equality is the judge, so no field that a save holds can be left out.
#[test]
fn any_byte_of_a_snapshot_that_changes_the_world_changes_the_checksum() {
    let mut world = after(armed("MAP01", Rules::doom()), 400);
    world.forget_events();
    let (sound, checksum) = (world.snapshot().unwrap(), world.checksum());
    let (mut other, mut differing) = (world.clone(), 0);
    for at in 0..sound.len() {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        if other.restore(&bytes).is_ok() && other != world {
            assert_ne!(other.checksum(), checksum, "byte {at}");
            differing += 1;
        }
    }
    assert!(differing > sound.len() / 3, "{differing} of {}", sound.len());
}

#[test]
fn a_replay_gives_back_its_commands_and_notices_another_world() {
    let fresh = armed("MAP01", Rules::doom());
    let commands: Vec<_> = [WAIT; 600].into_iter().chain(rampage().take(900)).collect();
    let (mut world, mut recorder) = (fresh.clone(), Recorder::new("MAP01", Setup::default()));
    for &command in &commands {
        world.tick(command);
        recorder.note(&[command], &world).unwrap();
    }
    let bytes = Replay { files: vec![], legs: vec![recorder.finish(&world)] }.to_bytes().unwrap();
    assert!(bytes.len() < commands.len() / 2, "{} bytes", bytes.len());

    let playback = Replay::from_bytes(&bytes).unwrap().legs.remove(0).play();
    assert_eq!(playback.clone().collect::<Vec<_>>(), commands);
    assert_eq!(playback.clone().run(&mut fresh.clone()), Ok(()));
    assert_eq!(playback.clone().run(&mut after(fresh, 1)), Err(OutOfStep(128)));
}
