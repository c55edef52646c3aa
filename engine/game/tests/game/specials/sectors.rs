//! Every sector type of Doom II.

use std::collections::BTreeSet;

use sector0_game::Exit;

use super::*;

fn with_effect(effect: u16, more: &str) -> World {
    play("test", &plan('-', 0, &format!("effect {effect}\n{more}")), Actions::doom())
}

/// Each level that the light takes, with each number of tics for which it holds it.
fn spells(effect: u16, more: &str) -> BTreeSet<(u8, usize)> {
    let mut world = with_effect(effect, more);
    let lights: Vec<_> = (0..2000).map(|_| (world.tick(WAIT), target(&world).light).1).collect();
    let runs: Vec<_> = lights.chunk_by(u8::eq).map(|run| (run[0], run.len())).collect();
    runs[1..runs.len() - 1].iter().copied().collect()
}

fn stand_in(effect: u16, more: &str, tics: u32) -> World {
    let mut world = settled(with_effect(effect, more));
    world.place_player(Point::int(240, 128), Angle::ZERO);
    hold(&mut world, WAIT, tics);
    world
}

#[test]
fn the_table_has_the_types_of_doom_and_the_generalised() {
    let actions = Actions::doom();
    let known = (0..=u16::MAX).filter(|&number| actions.has_effect(number));
    assert!(
        known.eq([1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 16, 17]
            .into_iter()
            .chain(32..1 << 14))
    );
}

#[test]
fn strobes_flash_for_five_tics() {
    for (effect, dark) in [(2, 15), (3, 35), (4, 15), (12, 35), (13, 15)] {
        assert_eq!(spells(effect, ""), [(80, dark), (160, 5)].into(), "type {effect}");
        assert_eq!(spells(effect, "light 64"), [(0, dark), (64, 5)].into(), "type {effect}");
    }
}

#[test]
fn only_types_12_and_13_keep_in_step() {
    for (effect, in_step) in [(2, false), (3, false), (12, true), (13, true)] {
        let room = |x| format!("sector s{x}\neffect {effect}\n{x},400 {x},410 {},400\n", x + 5);
        let mut world = with_effect(0, &(0..10).map(|it| room(10 * it)).collect::<String>());
        let agree = (0..50).all(|_| {
            world.tick(WAIT);
            world.level().state.sectors.as_slice()[5..]
                .windows(2)
                .all(|it| it[0].light == it[1].light)
        });
        assert_eq!(agree, in_step, "type {effect}");
    }
}

#[test]
fn other_lights_fail_glow_and_flicker() {
    let failing = spells(1, "");
    assert!(failing.len() > 20);
    assert!(failing.iter().all(|spell| matches!(spell, (80, 1..=8) | (160, 1..=65))));
    assert_eq!(spells(8, ""), (80..=160).step_by(8).map(|light| (light, 1)).collect());
    let fire = spells(17, "");
    assert!(fire.iter().all(|(_, tics)| tics % 4 == 0));
    assert_eq!(fire.iter().map(|it| it.0).collect::<BTreeSet<_>>(), [112, 128, 144, 160].into());
}

#[test]
fn floors_hurt_every_32_tics_unless_a_suit_holds() {
    for (effect, hurt) in [(4, 20), (5, 10), (7, 5), (16, 20), (11, 20), (6, 0), (15, 0)] {
        assert_eq!(stand_in(effect, "", 96).player().health, 100 - 3 * hurt, "type {effect}");
    }
    for (effect, least, most) in
        [(5, 100, 100), (7, 100, 100), (4, 80, 100), (16, 80, 100), (11, 40, 40)]
    {
        let health = stand_in(effect, "thing 2025 40,128", 96).player().health;
        assert!((least..=most).contains(&health), "type {effect}: {health}");
    }
}

#[test]
fn type_11_ends_the_level_before_it_kills() {
    assert_eq!(stand_in(11, "", 128).exit(), None);
    let world = stand_in(11, "", 160);
    assert_eq!((world.exit(), world.player().health), (Some(Exit::Normal), 1));
}

#[test]
fn a_secret_counts_once() {
    for (tics, got) in [(0, 0), (1, 1), (50, 1)] {
        let secrets = stand_in(9, "", tics).tally().secrets;
        assert_eq!((secrets.got, secrets.of), (got, 1));
    }
}

#[test]
fn timed_doors_keep_their_times() {
    for (effect, start, seconds, expected) in [(10, 120, 30, "0@2"), (14, 0, 300, "96@2 150 0@2")] {
        let mut world = with_effect(effect, &format!("ceiling {start}"));
        hold(&mut world, WAIT, 35 * seconds);
        let mut heights = vec![target(&world).ceiling.height];
        heights.extend((0..300).map(|_| (world.tick(WAIT), target(&world).ceiling.height).1));
        assert_eq!((heights[0].round(), heights[1] != heights[0]), (start, true));
        assert_eq!(course(&heights).join(" "), expected);
    }
}
