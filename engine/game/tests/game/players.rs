//! Two players in one world. The first starts at 0,0 and the second at 300,0, face to face.

use std::rc::Rc;

use sector0_game::{
    Actor, Buttons, Command, Event, GameMode, Inventory, Keys, NetgameRules, NetgameSetup,
    PlayerId, Power, Rules, Setup, SetupError, World,
};
use sector0_math::Point;

use crate::arena::{FIRE, HALL, HEALTH, armed, the};
use crate::{WAIT, WALK, sectors};

const SECOND: PlayerId = PlayerId(1);
const STARTS: &str = "thing 1 0,0\nthing 2 300,0 angle=180\n";

fn join(text: &str, inventory: Inventory, others: usize) -> Result<World, SetupError> {
    let (level, rules) = (sectors(text).level().clone(), Rc::new(Rules::doom()));
    let (inventory, mode) = (Some(inventory), NetgameRules::of(GameMode::Coop));
    let others = vec![inventory.clone(); others];
    let netgame = Some(NetgameSetup { rules: mode, others, console_player: PlayerId::FIRST });
    World::new(level, rules, Setup { seed: 7, inventory, netgame, ..Setup::default() })
}

fn pair(things: &str) -> World {
    join(&format!("{HALL}{STARTS}{things}"), armed(), 1).unwrap()
}

fn hold(world: &mut World, commands: [Command; 2], tics: u32) {
    (0..tics).for_each(|_| world.tick_players(&commands));
}

fn bodies(world: &World) -> [Actor; 2] {
    let bodies = world.players().map(|(_, player)| world.actors()[player.body].clone());
    bodies.collect::<Vec<_>>().try_into().unwrap()
}

/// What each player sees and hears while the commands are held.
fn perceived(world: &mut World, commands: [Command; 2], tics: u32) -> [Vec<Event>; 2] {
    let mut events = [vec![], vec![]];
    for _ in 0..tics {
        world.tick_players(&commands);
        for id in [SECOND, PlayerId::FIRST] {
            assert!(world.set_console_player(id));
            events[usize::from(id.0)].extend(world.events());
        }
    }
    events
}

#[test]
fn there_are_at_most_four() {
    let text = format!("{HALL}{STARTS}");
    assert_eq!(join(&text, armed(), 4).err(), Some(SetupError::TooManyPlayers));
    assert!(!pair("").set_console_player(PlayerId(2)));
}

#[test]
fn each_obeys_its_own_command_and_blocks_the_other() {
    let mut world = pair("");
    hold(&mut world, [WAIT, WALK], 100);
    let [first, second] = bodies(&world);
    assert_eq!((first.at, second.at), (Point::int(0, 0), Point::int(32, 0)));
    assert_eq!((first.player, second.player), (Some(PlayerId::FIRST), Some(SECOND)));
}

#[test]
fn an_item_and_its_message_go_to_one_but_both_hear_it() {
    let mut world = pair("thing 5 200,0");
    let [first, second] = perceived(&mut world, [WAIT, WALK], 30);
    let keys: Vec<_> = world.players().map(|(_, player)| player.inventory.keys).collect();
    assert_eq!(keys, [Keys::empty(), Keys::BLUE_CARD]);
    assert!(matches!(first[..], [Event::Sound { from: Some(_), .. }]), "{first:?}");
    assert!(matches!(second[..], [Event::Sound { from: None, .. }, Event::Say(_)]), "{second:?}");
}

#[test]
fn bullets_and_missiles_hurt_the_other_player() {
    for slot in [2, 6] {
        let mut world = pair("");
        hold(&mut world, [WAIT, Command { slot, ..WAIT }], 60);
        hold(&mut world, [WAIT, FIRE], 40);
        let [first, second] = bodies(&world);
        assert!(first.health < HEALTH && second.health == HEALTH, "slot {slot}");
        assert!(world.feedback().hurt_from.is_some());
        world.set_console_player(SECOND);
        assert_eq!((world.feedback().hurt_from, world.slot_in_hand()), (None, Some(slot.into())));
    }
}

#[test]
fn a_monster_goes_for_whoever_made_the_noise() {
    /// Its far end is out of both players' sight.
    const BAY: &str = "sector bay\n1400,-600 1600,-600 1600,1200 1400,1200 1400,600\n";
    for (shooter, commands) in [[FIRE, WAIT], [WAIT, FIRE]].into_iter().enumerate() {
        let text = format!("{HALL}{BAY}{STARTS}thing 3001 1500,1100");
        let mut world = join(&text, armed(), 1).unwrap();
        hold(&mut world, commands, 40);
        let body = world.players().nth(shooter).unwrap().1.body;
        assert_eq!(the(&world, "imp").target, Some(body));
    }
}

#[test]
fn a_monster_turns_to_the_second_when_the_first_is_dead() {
    let frail = Inventory { first_health: 5, ..armed() };
    let mut world = join(&format!("{HALL}{STARTS}thing 3002 -200,0"), frail, 1).unwrap();
    hold(&mut world, [WAIT; 2], 600);
    assert!(bodies(&world).iter().all(|body| body.health <= 0));
}

#[test]
fn a_save_holds_both_and_the_checksum_is_the_same_at_either_machine() {
    let [mut world, mut other] = ["thing 3001 150,300 angle=270"; 2].map(pair);
    hold(&mut world, [WALK, FIRE], 80);
    other.set_console_player(SECOND);
    other.restore(&world.snapshot().unwrap()).unwrap();
    for _ in 0..200 {
        [&mut world, &mut other].into_iter().for_each(|it| it.tick_players(&[FIRE, WALK]));
        assert_eq!(world.checksum(), other.checksum());
    }
    assert_eq!(other.player(), &bodies(&world)[1]);
}

#[test]
fn nobody_rewinds_a_shared_world() {
    let mut inventory = armed();
    inventory.powers[Power::Rewind as usize] = u16::MAX;
    let mut world = join(&format!("{HALL}{STARTS}"), inventory, 1).unwrap();
    hold(&mut world, [WAIT; 2], 30);
    hold(&mut world, [Command { buttons: Buttons::REWIND, ..WAIT }; 2], 5);
    assert_eq!((world.tic(), world.rewindable_tics()), (35, 0));
}
