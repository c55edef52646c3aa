//! Seeded random play on every Freedoom map.

use std::{collections::BTreeSet, rc::Rc};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sector0_game::{Buttons, Command, Rules, Setup, World, things::Types};
use sector0_level::{Catalog, Face, WallFlags};
use sector0_math::{Bounds, Point};
use sector0_wad::{Library, Space, Wad};

fn freedoom(name: &str) -> Library {
    let path = format!("/usr/share/games/doom/{name}");
    let bytes =
        std::fs::read(&path).unwrap_or_else(|why| panic!("{path}: {why}: install freedoom"));
    Library::new(vec![Wad::open(name, Box::new(bytes)).unwrap()])
}

/// Checks that the centre crossed no solid wall, and that the body has room where it stands.
fn check_move(world: &World, from: Point) {
    let (level, player) = (world.level(), world.player());
    let side = |point| Face::of(point, from, player.at - from);
    for wall in level.blocks.walls_near(Bounds::of([from, player.at])).map(|id| &level.walls[id]) {
        let is_solid = wall.back.is_none() || wall.flags.contains(WallFlags::BLOCKING);
        let crossed = wall.line.face_of(from) != wall.line.face_of(player.at)
            && side(wall.line.from) != side(wall.line.to);
        assert!(!(is_solid && crossed), "{}: through a wall from {from:?}", level.name);
    }
    let sector = &level.sectors[player.sector];
    let fits =
        player.z >= sector.floor.height && player.z + player.body.height <= sector.ceiling.height;
    assert!(fits, "{}: no room at {:?}", level.name, player.at);
}

/// Gives the number of sectors entered.
fn wander(world: &mut World) -> usize {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut visited = BTreeSet::new();
    for _ in 0..150 {
        let [turn, left, ..] = random.next_u32().to_le_bytes().map(u8::cast_signed);
        for tic in 0..20 {
            let from = world.player().at;
            world.tick(Command {
                forward: 50,
                left: left / 3,
                turn: if tic == 0 { i16::from(turn) * 128 } else { 0 },
                buttons: if tic == 19 { Buttons::USE } else { Buttons::empty() },
                ..Command::WAIT
            });
            check_move(world, from);
            visited.insert(world.player().sector);
        }
    }
    visited.len()
}

#[test]
fn the_player_travels_and_never_leaves_a_freedoom_map() {
    let rules = Rc::new(Rules::doom());
    let (mut maps, mut sectors) = (0, 0);
    for library in ["freedoom1.wad", "freedoom2.wad"].map(freedoom) {
        let catalog = Catalog::new(&library);
        for name in catalog.names() {
            let level = catalog.load(&library, name).unwrap().level;
            let mut world = World::new(level, rules.clone(), Setup::default()).unwrap();
            let twin = (maps % 16 == 0).then(|| world.clone());
            (maps, sectors) = (maps + 1, sectors + wander(&mut world));
            if let Some(mut twin) = twin {
                wander(&mut twin);
                assert!(twin == world, "{name}: the same commands gave another world");
            }
        }
    }
    println!("{sectors} sectors entered");
    assert_eq!(maps, 68);
    assert!(sectors > 10 * maps, "{sectors}");
}

#[test]
fn freedoom_has_a_picture_for_every_doom_state_and_a_type_for_every_thing() {
    let (library, types) = (freedoom("freedoom2.wad"), Types::doom());
    for pose in types.poses() {
        let prefix = [&pose.sprite[..], &[pose.frame]].concat();
        assert!(!library.starting_with(Space::Sprites, &prefix).is_empty(), "{pose:?}");
    }
    let catalog = Catalog::new(&library);
    for name in catalog.names() {
        let things = catalog.load(&library, name).unwrap().level.things;
        for thing in things.iter().filter(|thing| !thing.flags.is_empty()) {
            assert!(
                matches!(thing.kind, 1..=4 | 11) || types.numbered(thing.kind).is_some(),
                "{thing:?}"
            );
        }
    }
}
