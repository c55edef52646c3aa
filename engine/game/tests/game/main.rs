//! The simulation, played on small text maps and on Freedoom's.

mod arena;
mod crawler;
mod dehacked;
mod doors;
mod freedoom;
mod generated;
mod monsters;
mod motion;
mod netgames;
mod pickups;
mod players;
mod portals;
mod score;
mod snapshots;
mod specials;
mod things;
mod time;
mod weapons;

use std::rc::Rc;

use sector0_formats::Catalog;
use sector0_game::{Buttons, Command, Rules, Setup, World, things::Types};
use sector0_wad::Library;

const WAIT: Command = Command::WAIT;
const WALK: Command = Command { forward: 25, ..WAIT };
const RUN: Command = Command { forward: 50, ..WAIT };
const USE: Command = Command { buttons: Buttons::USE, ..WAIT };

fn world_with(text: &str, types: Types) -> World {
    world_under(text, Rules { types, ..Rules::doom() }, Setup::default())
}

fn world_under(text: &str, rules: Rules, setup: Setup) -> World {
    let mut catalog = Catalog::default();
    catalog.add_text("test.txt", Box::new(text.to_owned()));
    let loaded = catalog.load(&Library::default(), "test").unwrap_or_else(|why| panic!("{why}"));
    World::new(loaded.level, Rc::new(rules), setup).unwrap()
}

fn sectors(text: &str) -> World {
    world_with(&format!("sector0 sectors 1\n{text}"), Types::doom())
}

fn grid(text: &str) -> World {
    world_with(&format!("sector0 grid 1\n{text}"), Types::doom())
}

fn hold(world: &mut World, command: Command, tics: u32) {
    (0..tics).for_each(|_| world.tick(command));
}

/// The player's x, y and z, to the nearest unit.
fn place(world: &World) -> [i32; 3] {
    let player = world.player();
    [player.at.x, player.at.y, player.z].map(|length| length.round())
}
