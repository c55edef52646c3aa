//! Going back, and saves that hold a past.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use sector0_game::replay::Recorder;
use sector0_game::things::{DOOM, Types};
use sector0_game::{Buttons, Command, Event, Power, Rules, Setup, World};
use sector0_game::{MAX_REWIND_TICS, REWIND_SPEED};
use sector0_wad::Name;

use super::{REWIND, THINGS, build, echoes, hall, rewind_to, rules, with_power};
use crate::arena::{HALL, armed};
use crate::snapshots::{armed_with, rampage};
use crate::{WAIT, WALK, hold, place};

fn freedoom(map: &str) -> World {
    armed_with(map, rules(), with_power)
}

/// All that a world is, less its past and the last tic's events.
fn moment(world: &World) -> World {
    let mut world = world.clone();
    world.forget_past();
    world.restore(&world.snapshot().unwrap()).unwrap();
    world
}

/// A fight that has been rewound twice, and so has two echoes.
fn twice_rewound() -> World {
    let (mut world, mut commands) = (freedoom("MAP01"), rampage());
    for (tics, back) in [(300, 50), (40, 10)] {
        commands.by_ref().take(tics).for_each(|command| world.tick(command));
        hold(&mut world, REWIND, back);
    }
    commands.take(10).for_each(|command| world.tick(command));
    assert_eq!(echoes(&world).len(), 2);
    world
}

#[test]
fn every_tic_of_any_rewind_gives_exactly_an_earlier_world() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut world, mut commands, mut with_echoes) = (freedoom("MAP05"), rampage(), 0);
    let rewinding = Event::Sound { name: Name::new("REWIND"), from: None };
    let mut past = vec![moment(&world)];
    for longest in [500, 60, 30, 200, 30, 100] {
        for command in commands.by_ref().take(longest - random.next_u32() as usize % 20) {
            world.tick(command);
            past.extend(world.tic().is_multiple_of(REWIND_SPEED).then(|| moment(&world)));
        }
        for _ in 0..15 + random.next_u32() % 20 {
            let before = world.tic();
            world.tick(REWIND);
            assert_eq!(world.tic(), (before - 1) / REWIND_SPEED * REWIND_SPEED);
            past.truncate((world.tic() / REWIND_SPEED) as usize + 1);
            let mut now = world.clone();
            assert!(now.events().all(|it| it == rewinding));
            now.forget_past();
            now.forget_events();
            assert!(past.last() == Some(&now), "tic {}", world.tic());
            with_echoes += usize::from(!echoes(&world).is_empty());
        }
    }
    assert!(with_echoes > 10, "{with_echoes}");
    assert!(world.level() != past[0].level() && world.inventory() != past[0].inventory());
}

#[test]
fn it_goes_back_thirty_seconds_and_then_stands_still() {
    let mut world = freedoom("MAP01");
    rampage().take(1500).for_each(|command| world.tick(command));
    assert_eq!(world.rewindable_tics(), MAX_REWIND_TICS);
    hold(&mut world, REWIND, 400);
    assert_eq!((world.tic(), world.rewindable_tics()), (1500 - MAX_REWIND_TICS, 0));
    world.tick(WAIT);
    assert_eq!(world.echo_tics().collect::<Vec<_>>(), [(MAX_REWIND_TICS - 1, MAX_REWIND_TICS)]);
}

#[test]
fn a_world_too_busy_for_the_memory_goes_back_less_far_but_exactly() {
    let crowd =
        (0..150).map(|it| format!("thing 3002 {},{}\n", 300 + it / 15 * 90, it % 15 * 70 - 500));
    let mut world = hall(&crowd.collect::<String>());
    let mut places = vec![];
    for _ in 0..MAX_REWIND_TICS {
        places.push(world.actors().iter().map(|it| it.at).collect::<Vec<_>>());
        world.tick(Command { buttons: Buttons::FIRE, ..WAIT });
    }
    let reach = world.rewindable_tics();
    assert!((100..MAX_REWIND_TICS).contains(&reach), "{reach}");
    hold(&mut world, REWIND, MAX_REWIND_TICS / REWIND_SPEED);
    assert_eq!(world.tic(), MAX_REWIND_TICS - reach);
    assert!(world.actors().iter().map(|it| it.at).eq(places.swap_remove(world.tic() as usize)));
}

#[test]
fn the_past_begins_with_the_gift_and_only_a_lasting_one_is_carried() {
    for (thing, lasts) in [(307, true), (308, false)] {
        let mut world = build(&format!("{HALL}thing 1 0,0\nthing {thing} 200,0"), armed());
        hold(&mut world, Command { buttons: Buttons::REWIND, ..WALK }, 10);
        assert_eq!((world.tic(), world.is_rewinding()), (10, false));
        hold(&mut world, WALK, 60);
        hold(&mut world, REWIND, 100);
        assert!(world.inventory().has(Power::Rewind) && (164..174).contains(&place(&world)[0]));
        assert_eq!(world.inventory_to_carry().has(Power::Rewind), lasts);
        hold(&mut world, WAIT, 110);
        assert_eq!(world.rewindable_tics() > 0, lasts);
    }
}

#[test]
fn a_death_is_undone_however_long_ago() {
    let inventory = with_power(sector0_game::Inventory { first_health: 20, ..armed() });
    let mut world = build(&format!("{HALL}thing 1 0,0\nthing 3002 400,0 angle=180"), inventory);
    crate::arena::until(&mut world, WAIT, |world| world.player().health <= 0);
    let died = world.tic();
    hold(&mut world, WAIT, 2 * MAX_REWIND_TICS);
    world.tick(REWIND);
    assert!(world.player().health > 0 && died - world.tic() <= REWIND_SPEED);
    rewind_to(&mut world, 0);
    assert_eq!(world.player().health, 20);
}

#[test]
fn a_save_holds_the_past_and_the_echoes_even_within_a_rewind() {
    for rewinding_tics in [0, 1, 9] {
        let mut saved = twice_rewound();
        hold(&mut saved, REWIND, rewinding_tics);
        let mut loaded = armed_with("MAP01", rules(), |inventory| inventory);
        loaded.restore(&saved.snapshot().unwrap()).unwrap();
        assert!(loaded.snapshot() == saved.snapshot());
        for command in [REWIND; 40].into_iter().chain(rampage().take(300)) {
            saved.tick(command);
            loaded.tick(command);
            assert_eq!(loaded.checksum(), saved.checksum());
        }
        assert!(loaded == saved);
    }
}

#[test]
fn a_save_from_a_game_with_other_tables_loads_without_its_past() {
    let newer = DOOM.replacen("things 1", "things 1\nthing - newcomer\nidle: NEWC AB 3\n", 1);
    let types = Types::parse(&(newer + THINGS)).unwrap();
    let (saved, mut loaded) =
        (twice_rewound(), armed_with("MAP01", Rules { types, ..rules() }, with_power));
    loaded.restore(&saved.snapshot().unwrap()).unwrap();
    assert_eq!((place(&loaded), loaded.rewindable_tics()), (place(&saved), 0));
    hold(&mut loaded, WAIT, 30);
    assert_eq!((echoes(&loaded).len(), loaded.rewindable_tics()), (0, 30));
}

#[test]
fn no_damage_to_a_saved_past_causes_a_panic() {
    let mut world = hall("thing 3001 300,0 angle=180\nthing 2035 200,90");
    for (command, tics) in [(crate::arena::FIRE, 60), (REWIND, 12), (WALK, 12)] {
        hold(&mut world, command, tics);
    }
    let sound = world.snapshot().unwrap();
    let (mut random, mut played) = (TestRng::deterministic_rng(RngAlgorithm::ChaCha), 0);
    for _ in 0..4000 {
        let mut bytes = sound.clone();
        for _ in 0..1 + random.next_u32() % 3 {
            bytes[random.next_u32() as usize % sound.len()] ^= 1 << (random.next_u32() % 7);
        }
        if world.restore(&bytes).is_ok() {
            for (command, tics) in [(WAIT, 2), (REWIND, 14), (WALK, 40)] {
                hold(&mut world, command, tics);
            }
            played += 1;
        }
    }
    assert!(played > 1000, "only {played} were played");
}

#[test]
fn a_replay_holds_rewinds() {
    let (fresh, mut recorder) = (freedoom("MAP01"), Recorder::new("MAP01", Setup::default()));
    let mut world = fresh.clone();
    for command in rampage().take(200).chain([REWIND; 50]).chain(rampage().take(100)) {
        world.tick(command);
        recorder.note(&[command], &world).unwrap();
    }
    let mut again = fresh;
    assert_eq!(recorder.finish(&world).play().run(&mut again), Ok(()));
    assert!(again == world && again.tic() == 151);
}
