//! Machines stay in step whatever the links do, and whoever goes.

use std::{fs, rc::Rc};

use sector0_formats::Catalog;
use sector0_game::{Command, NetgameSetup, PlayerId, Rules, Setup, World, replay::digest};
use sector0_net::{Address, Guest, LOADING_MILLIS, OutOfStep, SILENCE_MILLIS};
use sector0_wad::{Library, Wad};

use crate::network::{BAD, Faults, Plug, TURN_MILLIS, Table, network, terms};

const SILENCE: u64 = SILENCE_MILLIS as u64;

fn worlds() -> Vec<World> {
    let bytes = fs::read(sector0_installed::freedoom_path("freedoom2.wad")).unwrap();
    let library = Library::new(vec![Wad::open("game", Box::new(bytes)).unwrap()]).unwrap();
    let (terms, rules) = (terms(), Rc::new(Rules::load(&library).unwrap()));
    let world = |seat| {
        let level = Catalog::new(&library).load(&library, &terms.map).unwrap().level;
        let (others, console_player) = (vec![None; 3], PlayerId(seat));
        let netgame = Some(NetgameSetup { rules: terms.rules, others, console_player });
        let setup = Setup { skill: terms.skill, seed: terms.seed, netgame, ..Setup::default() };
        World::new(level, rules.clone(), setup).unwrap()
    };
    (0..4).map(world).collect()
}

#[test]
fn four_worlds_stay_equal_for_10_000_tics_over_bad_links() {
    const TICS: u32 = 10_000;
    let (mut table, mut worlds) = (Table::over(&network(BAD, 1), 4), worlds());
    let (began, mut sums) = (table.now_millis, [const { Vec::new() }; 4]);
    while worlds.iter().any(|it| it.tic() < TICS) {
        let mut run = |seat: usize, tic: &sector0_net::Tic| {
            let world = &mut worlds[seat];
            world.tick_players(&tic.map(|input| input.map_or(Command::LEAVE, |it| it.command)));
            sums[seat].extend(
                (world.tic().is_multiple_of(250) && world.tic() <= TICS).then(|| world.checksum()),
            );
            if world.tic().is_multiple_of(128) { digest(world) } else { 0 }
        };
        table.turn(&mut run).unwrap();
    }
    assert!(sums.iter().all(|it| *it == sums[0] && it.len() == 40));
    assert_eq!(table.assert_agreed(&[0, 1, 2, 3]), [0, 1, 2, 3]);
    assert!(worlds[0].standings().all(|(_, it)| it.deaths > 0) && worlds[0].tally().kills.got > 0);
    let percent_of_full_speed = u64::from(TICS) * 100_000 / 35 / (table.now_millis - began);
    assert!(percent_of_full_speed >= 90, "{percent_of_full_speed}");
}

#[test]
fn the_delay_follows_the_link() {
    let network = network(Faults::default(), 2);
    let mut table = Table::over(&network, 2);
    for (millis, delays) in [(1, 2..=3), (200, 15..=18), (1, 2..=3)] {
        network.borrow_mut().faults.millis = (millis, millis);
        table.run_for(10_000);
        let before = table.machines[0].tics.len();
        table.run_for(7000);
        let (delay, played) =
            (table.machines[0].lockstep.delay(), table.machines[0].tics.len() - before);
        assert!(delays.contains(&delay) && played >= 7 * 35 - 2, "{millis} ms: {delay}, {played}");
    }
}

#[test]
fn the_rest_go_on_from_the_same_tic_when_any_leave_or_fall_silent() {
    for seed in 0..24 {
        let mut table = Table::over(&network(BAD, seed), 4);
        let [first, second] = [seed as usize % 4, (seed as usize + 1 + seed as usize / 4 % 3) % 4];
        table.run_for(3000);
        table.machines[first].is_on = false;
        // The second goes while the others may be settling the first.
        table.run_for(SILENCE - 200 + 30 * seed);
        let leaver = &mut table.machines[second];
        leaver.lockstep.leave(&mut *leaver.link);
        leaver.is_on = false;
        table.run_for(SILENCE + 3000);
        let rest = Vec::from_iter((0..4).filter(|it| ![first, second].contains(it)));
        assert_eq!(table.assert_agreed(&rest), rest, "seed {seed}");
    }
}

#[test]
fn one_who_says_goodbye_holds_nobody_up() {
    let mut table = Table::over(&network(Faults::default(), 3), 3);
    table.run_for(1000);
    let host = &mut table.machines[0];
    host.lockstep.leave(&mut *host.link);
    host.is_on = false;
    table.run_for(300);
    assert_eq!(table.assert_agreed(&[1, 2]), [1, 2]);
}

#[test]
fn a_machine_that_goes_deaf_does_not_part_the_others() {
    let network = network(Faults { millis: (1, 40), ..Faults::default() }, 4);
    let mut table = Table::over(&network, 3);
    table.run_for(3000);
    network.borrow_mut().cuts = vec![(1, 0), (2, 0)];
    table.run_for(2 * SILENCE + 2000);
    assert_eq!((table.assert_agreed(&[1, 2]), table.assert_agreed(&[0])), (vec![1, 2], vec![0]));
}

#[test]
fn a_slow_disk_is_waited_for_but_not_for_ever() {
    for (away, present) in [(6 * SILENCE, vec![0, 1]), (u64::from(LOADING_MILLIS) + 1000, vec![0])]
    {
        let mut table = Table::over(&network(Faults::default(), 5), 2);
        table.machines[1].is_on = false;
        table.run_for(away);
        table.machines[1].is_on = true;
        table.run_for(1000);
        assert_eq!(table.assert_agreed(&[0]), present);
    }
}

#[test]
fn worlds_that_differ_stop_every_machine() {
    let mut table = Table::over(&network(BAD, 6), 3);
    table.run_for(2000);
    let mut stopped = Vec::new();
    for _ in 0..12_000 / TURN_MILLIS {
        if let Err((seat, OutOfStep(other))) = table.turn(&mut |seat, _| u32::from(seat == 2)) {
            assert!(stopped.len() > 1 || seat == 2 || other.0 == 2 || stopped == [other.0.into()]);
            let machine = &mut table.machines[seat];
            machine.lockstep.leave(&mut *machine.link);
            machine.is_on = false;
            stopped.push(seat);
        }
    }
    assert_eq!(stopped.len(), 3);
}

#[test]
fn nobody_finds_or_joins_a_game_that_has_begun() {
    let network = network(Faults::default(), 7);
    let mut table = Table::over(&network, 2);
    let (mut link, mut guest) = (Plug::new(&network, 9), Guest::new(Address::EVERYONE));
    for _ in 0..300 {
        table.run_for(TURN_MILLIS);
        assert!(guest.poll(&mut link, table.now_millis).is_none() && guest.offers().count() == 0);
    }
}
