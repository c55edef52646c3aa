//! Line types and sector types, each tried in one small level.
//!
//! ```text
//!   +-----:-----+--------+--------+     A switch is on the hall's west wall, a line to walk over
//!   |     :     |        | high   |     runs through it, and a door's line is its east edge.
//!   S  hall     D target | middle |     Each has the tag of the target.
//!   |     :     |        | low    |
//!   +-----W-----+--------+--------+
//! ```

mod lines;
mod sectors;
mod table;
mod tags;
mod triggers;

use std::rc::Rc;

use sector0_formats::Catalog;
use sector0_game::specials::Actions;
use sector0_game::{Buttons, Command, Event, Rules, Setup, World};
use sector0_level::{Material, MaterialId, Sector};
use sector0_math::{Angle, Fixed, Point};
use sector0_wad::Library;

use crate::{USE, WAIT, WALK, hold};

const ALL_KEYS: &str = "thing 5 40,128\nthing 6 40,128\nthing 13 40,128";

/// A level of that name, once the player has the pistol up and what lay at the start.
fn play(name: &str, text: &str, actions: Actions) -> World {
    let mut catalog = Catalog::default();
    catalog.add_text(&format!("{name}.txt"), Box::new(format!("sector0 sectors 1\n{text}")));
    let loaded = catalog.load(&Library::default(), name).unwrap_or_else(|why| panic!("{why}"));
    World::new(loaded.level, Rc::new(Rules { actions, ..Rules::doom() }), Setup::default()).unwrap()
}

/// `how` is the first letter of a trigger. `target` ends that sector, and may go on to add more.
fn plan(how: char, action: u16, target: &str) -> String {
    let on = |kinds: &str| match kinds.contains(how) {
        true => format!("action={action} tag=1"),
        false => String::new(),
    };
    format!(
        "sector hall\nfloor 0 HALL\nceiling 200\nlight 192\neffect 29\n\
         0,0 160,0 {}\n160,256 0,256 texture=SW1TEST {}\nwall 80,256 80,0 {}\n\
         sector low\nfloor -40 LOW\nceiling 100\nlight 80\neffect 28\n320,0 400,0 400,80 320,80\n\
         sector middle\nfloor 20 MID\nceiling 240\nlight 220\n320,80 400,80 400,160 320,160\n\
         sector high\nfloor 48 HIGH\nceiling 140\n320,160 400,160 400,256 320,256\n\
         thing 1 40,128\n\
         sector target\nfloor 0 OWN\nlight 160\neffect 27\ntag 1\n160,0 320,0 320,256 160,256\n{target}",
        on("D"),
        on("SG"),
        on("W")
    )
}

fn bench(how: char, action: u16, target: &str) -> World {
    settled(play("test", &plan(how, action, target), Actions::doom()))
}

fn settled(mut world: World) -> World {
    world.tick(WALK);
    hold(&mut world, WAIT, 20);
    world
}

/// Sets the line off as a player would, and shows `watch` the world after each tic.
fn work(world: &mut World, how: char, tics: u32, mut watch: impl FnMut(&World)) {
    let (x, degrees, command) = match how {
        'W' => (79, 0, WALK),
        'D' => (120, 0, USE),
        'S' => (40, 180, USE),
        _ => (40, 180, Command { buttons: Buttons::FIRE, ..WAIT }),
    };
    world.tick(WAIT);
    world.place_player(Point::int(x, 128), Angle::degrees(degrees));
    for tic in 0..tics {
        world.tick(if tic == 0 { command } else { WAIT });
        watch(world);
    }
}

fn sector(world: &World, x: i32, y: i32) -> &Sector {
    &world.level().state.sectors[world.level().sector_at(Point::int(x, y))]
}

fn target(world: &World) -> &Sector {
    sector(world, 170, 10)
}

fn name(world: &World, material: MaterialId) -> String {
    match world.level().materials[material] {
        Material::Texture(name) | Material::Flat(name) => name.to_string(),
        other => format!("{other:?}"),
    }
}

/// The sounds and sayings of the last tic.
fn heard(world: &World) -> impl Iterator<Item = String> {
    world.events().filter_map(|event| match event {
        Event::Sound { name, .. } => Some(name.to_string()),
        Event::Say(phrase) => Some(phrase.key.to_string()),
        _ => None,
    })
}

/// A height's course in words: `96@2` is a move to 96 at 2 a tic, and `150` a rest of that many tics.
fn course(heights: &[Fixed]) -> Vec<String> {
    let steps: Vec<_> = heights.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1])).collect();
    let mut legs: Vec<_> = steps.chunk_by(|a, b| a.0.signum() == b.0.signum()).collect();
    legs.pop_if(|last| last[0].0 == 0);
    let describe = |leg: &[(i32, Fixed)]| match leg[0].0 {
        0 => leg.len().to_string(),
        step => format!("{}@{}", leg[leg.len() - 1].1.round(), f64::from(step.abs()) / 65536.0),
    };
    legs.into_iter().skip_while(|leg| leg[0].0 == 0).map(describe).collect()
}
