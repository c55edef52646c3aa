//! The rules of co-op and deathmatch.

use std::{collections::BTreeSet, rc::Rc};

use sector0_game::GameMode::{Coop, Deathmatch};
use sector0_game::{
    Actor, Command, Exit, Inventory, Keys, NetgameRules, NetgameSetup, PlayerId, Power, Rules,
    Setup, Standing, World, things::Flags,
};
use sector0_level::{Billboards, PlayerColour, SpriteLight};
use sector0_math::Point;

use crate::arena::{FIRE, HALL, count};
use crate::{USE, WAIT, WALK, sectors};

/// Face to face.
const STARTS: &str = "thing 1 0,0\nthing 2 200,0 angle=180\n";

fn game(rules: NetgameRules, players: usize, text: &str) -> World {
    let (others, console_player) = (vec![None; players - 1], PlayerId::FIRST);
    let setup =
        Setup { netgame: Some(NetgameSetup { rules, others, console_player }), ..Setup::default() };
    World::new(sectors(text).level().clone(), Rc::new(Rules::doom()), setup).unwrap()
}

fn pair(rules: NetgameRules, things: &str) -> World {
    game(rules, 2, &format!("{HALL}{STARTS}{things}"))
}

fn body(world: &World, player: usize) -> &Actor {
    &world.actors()[world.players().nth(player).unwrap().1.body]
}

fn inventory(world: &World, player: usize) -> &Inventory {
    &world.players().nth(player).unwrap().1.inventory
}

fn standing(world: &World, player: usize) -> Standing {
    world.standings().nth(player).unwrap().1
}

fn hold(world: &mut World, commands: [Command; 2], tics: u32) {
    (0..tics).for_each(|_| world.tick_players(&commands));
}

#[track_caller]
fn until(world: &mut World, commands: [Command; 2], is_so: impl Fn(&World) -> bool) {
    let mut is_done = |_| {
        world.tick_players(&commands);
        is_so(world)
    };
    assert!((0..3000).any(&mut is_done), "it never happened");
}

#[test]
fn players_without_starts_stand_apart_and_inside_the_room() {
    let closet = "sector closet\n-24,-24 400,-24 400,24 -24,24\nsector next\n-24,40 400,40 400,200 -24,200\n";
    let world = game(NetgameRules::of(Coop), 4, &format!("{closet}thing 1 0,0\nthing 2028 48,0"));
    let places = (0..4).map(|player| body(&world, player).at);
    assert!(places.eq([0, 96, 144, 192].map(|x| Point::int(x, 0))));
}

#[test]
fn each_mode_has_its_own_things() {
    let things = "thing 3001 900,0\nthing 5 500,100\nthing 2001 500,200 multiplayer\n\
                  thing 2002 500,300 not-coop\nthing 2003 500,400 not-deathmatch\n";
    let present = |world: &World| {
        let has = |&number: &u16| {
            let kind = world.rules().types.numbered(number).unwrap();
            world.actors().iter().any(|it| it.kind == kind)
        };
        Vec::from_iter([3001, 5, 2001, 2002, 2003].into_iter().filter(has))
    };
    assert_eq!(present(&sectors(&format!("{HALL}{STARTS}{things}"))), [3001, 5, 2002, 2003]);
    assert_eq!(present(&pair(NetgameRules::of(Coop), things)), [3001, 5, 2001, 2003]);
    let arena = pair(NetgameRules::of(Deathmatch), things);
    assert_eq!((present(&arena), inventory(&arena, 1).keys), (vec![2001, 2002], Keys::all()));
    let with_monsters = NetgameRules { has_monsters: true, ..NetgameRules::of(Deathmatch) };
    assert_eq!(present(&pair(with_monsters, things))[0], 3001);
}

#[test]
fn weapons_and_keys_stay_for_the_next_player_but_give_only_once() {
    let mut world =
        pair(NetgameRules::of(Coop), "thing 2001 100,0\nthing 5 100,0\nthing 2007 100,0");
    hold(&mut world, [WALK, WALK], 200);
    let [first, second] = [0, 1].map(|player| inventory(&world, player).clone());
    assert_eq!((first.keys, first.weapons, first.ammo[1]), (Keys::BLUE_CARD, second.weapons, 8));
    assert_eq!(
        (second.keys, second.ammo[1], first.ammo[0] + second.ammo[0]),
        (Keys::BLUE_CARD, 8, 110)
    );
    assert_eq!(
        world.actors().iter().filter(|it| it.is(Flags::PICKUP) && !it.is(Flags::GONE)).count(),
        2
    );
}

#[test]
fn in_a_deathmatch_items_come_back_after_30_seconds_but_for_the_rare_ones() {
    for (mode, clips) in [(Coop, 0), (Deathmatch, 1)] {
        let mut world = pair(NetgameRules::of(mode), "thing 2007 60,0\nthing 2022 60,0");
        until(&mut world, [WALK, WAIT], |it| inventory(it, 0).has(Power::Invulnerable));
        hold(&mut world, [WALK, WAIT], 30 * 35 - 1);
        let items = |world: &World| {
            world.actors().iter().filter(|it| it.is(Flags::PICKUP) && !it.is(Flags::GONE)).count()
        };
        assert_eq!(items(&world), 0);
        hold(&mut world, [WAIT, WAIT], 2);
        assert_eq!(items(&world), clips);
    }
}

#[test]
fn the_dead_start_again_with_a_pistol_and_their_keys_and_leave_a_body_in_their_colour() {
    let mut world = pair(NetgameRules::of(Coop), "thing 5 200,0\nthing 2001 200,0");
    until(&mut world, [FIRE, WAIT], |it| body(it, 1).health <= 0);
    hold(&mut world, [WAIT, USE], 20);
    assert!(body(&world, 1).health <= 0, "it is too soon");
    until(&mut world, [WAIT, USE], |it| body(it, 1).health > 0);
    assert_eq!((body(&world, 1).at, body(&world, 1).health), (Point::int(200, 0), 100));
    assert_eq!((inventory(&world, 1).keys, count(&world, "player")), (Keys::BLUE_CARD, 3));
    let mut greys = 0;
    world.in_sector(body(&world, 1).sector, &mut |it| {
        greys += usize::from(it.sprite_light == SpriteLight::Translated(PlayerColour::Grey));
    });
    assert_eq!(greys, 2);
}

#[test]
fn a_deathmatch_uses_all_its_starts_and_keeps_few_bodies() {
    let starts = "sector pit\neffect 16\n-600,-600 600,-600 600,600 -600,600\nthing 1 0,0\n\
                  thing 11 100,100\nthing 11 200,200\nthing 11 300,300";
    let (mut world, mut used) = (game(NetgameRules::of(Deathmatch), 2, starts), BTreeSet::new());
    for _ in 0..5000 {
        world.tick_players(&[USE, USE]);
        let [first, second] = [0, 1].map(|player| body(&world, player));
        assert!(first.at != second.at || first.health.min(second.health) <= 0);
        used.insert(first.at.x.round());
    }
    assert_eq!(Vec::from_iter(used), [100, 200, 300]);
    let Standing { frags, deaths, .. } = standing(&world, 0);
    assert!(deaths > 16 && frags == -(deaths as i16) && count(&world, "player") == 2 + 16);
}

#[test]
fn a_deathmatch_ends_at_either_limit() {
    let mut world = pair(NetgameRules { frag_limit: 1, ..NetgameRules::of(Deathmatch) }, "");
    until(&mut world, [WAIT, FIRE], |it| it.exit() == Some(Exit::Normal));
    assert_eq!([standing(&world, 1).frags, standing(&world, 0).deaths as i16], [1, 1]);
    let mut world = pair(NetgameRules { minutes: 1, ..NetgameRules::of(Deathmatch) }, "");
    until(&mut world, [WAIT, WAIT], |it| it.exit().is_some());
    assert_eq!(world.tic(), 60 * 35);
}

#[test]
fn a_player_who_has_left_is_in_nobodys_way_and_can_come_back() {
    let mut world = pair(NetgameRules::of(Coop), "");
    hold(&mut world, [Command::LEAVE, Command { forward: 50, ..FIRE }], 60);
    assert!(standing(&world, 0).has_left && body(&world, 1).at.x.round() < -100);
    let snapshot = world.snapshot().unwrap();
    let mut resumed = pair(NetgameRules::of(Coop), "");
    resumed.restore(&snapshot).unwrap();
    for world in [&mut world, &mut resumed] {
        hold(world, [WALK, WAIT], 10);
    }
    assert_eq!((world.checksum(), body(&world, 0).health), (resumed.checksum(), 100));
    assert!(sectors(&format!("{HALL}{STARTS}")).restore(&snapshot).is_err());
}
