//! Playing a case here.

use std::{rc::Rc, sync::LazyLock};

use sector0_formats::Catalog;
use sector0_game::things::{Flags, TypeId};
use sector0_game::{ActorId, Exit, Inventory, Keys, Power, Rules, Setup, World};
use sector0_level::{Material, MaterialId};
use sector0_wad::{Library, Name, Wad};

use crate::facts::{AMMO, Facts, WEAPONS};
use crate::{Case, Leeway, SLACK_TICS};

/// Freedoom's second game under a PWAD.
pub fn library(pwad: Vec<u8>) -> Library {
    static GAME: LazyLock<Vec<u8>> = LazyLock::new(|| sector0_installed::freedoom("freedoom2.wad"));
    let game = Wad::open("freedoom2.wad", Box::new(GAME.as_slice())).unwrap();
    Library::new(vec![game, Wad::open("case.wad", Box::new(pwad)).unwrap()]).unwrap()
}

pub fn enter(library: &Library, map: &str, setup: Setup) -> World {
    let level = Catalog::new(library).load(library, map).unwrap().level;
    World::new(level, Rc::new(Rules::load(library).unwrap()), setup).unwrap()
}

/// The facts after each number of tics from 0, if the case has a use for them, and those that the next map starts with.
pub fn play(case: &Case, library: &Library) -> (Vec<Facts>, Facts) {
    let setup = Setup { skill: case.skill, ..Setup::default() };
    let mut world = enter(library, &case.map_name(), setup);
    let (unplayed, rules) = (world.clone(), world.rules().clone());
    let types = &rules.types;
    let number = |kind| types.numbers().find(|&it| types.numbered(it) == Some(kind)).unwrap();
    let mut things: Vec<_> =
        world.actors().entries().map(|(id, it)| (id, it.kind, number(it.kind) as i16)).collect();
    // The player's own start is the last.
    things.rotate_left(1);

    let looks = Vec::from_iter(case.looks());
    let wants_all = case.leeways.iter().any(|it| matches!(it.1, Leeway::AnyTime));
    let is_wanted = |tics| wants_all || looks.iter().any(|it| it.abs_diff(tics) <= SLACK_TICS);
    let mut moments = vec![facts(case, &world, &things)];
    for (tics, (command, _)) in (1..).zip(case.tics()) {
        if world.exit().is_none() {
            world.tick(command);
        }
        // All that is under way has to survive a save and a load.
        if looks.contains(&(tics + 2 * SLACK_TICS)) && world.exit().is_none() {
            let snapshot = world.snapshot().unwrap();
            world = unplayed.clone();
            world.restore(&snapshot).unwrap();
        }
        moments.push(if is_wanted(tics) { facts(case, &world, &things) } else { Facts::default() });
    }
    let (mut next, inventory) = (Facts::default(), world.inventory_to_carry());
    add_inventory(&mut next, &world, &inventory, inventory.first_health.into());
    next.set("secret exit", world.exit() == Some(Exit::Secret));
    (moments, next)
}

fn add_inventory(facts: &mut Facts, world: &World, inventory: &Inventory, health: i32) {
    use Power::{Berserk, Invisible, Invulnerable, Map, Suit, Visor};
    facts.set("health", health.max(0));
    facts.set("armour", inventory.armour);
    facts.set("heavy armour", inventory.armour > 0 && inventory.armour_percent == 50);
    facts.set("backpack", inventory.has_pack);
    for (place, key) in Keys::all().iter().enumerate() {
        facts.set(format!("key {place}"), inventory.keys.contains(key));
    }
    for (place, power) in [Invulnerable, Berserk, Invisible, Suit, Map, Visor].iter().enumerate() {
        facts.set_power(place, inventory.tics_left(*power).into());
    }
    // Our kinds of ammunition have rockets before cells.
    for (name, place) in AMMO.iter().zip([0, 1, 3, 2]) {
        facts.set(*name, inventory.ammo[place]);
    }
    let types = &world.rules().types;
    let mut weapons = WEAPONS.map(|name| (types.named(name).unwrap(), name));
    weapons.sort();
    for (place, (_, name)) in (0..).zip(weapons) {
        facts.set(format!("has {name}"), inventory.weapons >> place & 1);
        facts.set(format!("holds {name}"), inventory.weapon == Some(place));
    }
}

fn facts(case: &Case, world: &World, things: &[(ActorId, TypeId, i16)]) -> Facts {
    let (mut facts, level, tally) = (Facts::default(), world.level(), world.tally());
    if world.exit().is_some() {
        return Facts::only("left");
    } else if world.player().health <= 0 {
        return Facts::only("dead");
    }
    add_inventory(&mut facts, world, world.inventory(), world.player().health);
    facts.set("kills", tally.kills.got);
    facts.set("items", tally.items.got);
    facts.set("secrets", tally.secrets.got);
    let name = |material: MaterialId| match level.materials[material] {
        Material::Texture(name) | Material::Flat(name) => name,
        _ => Name::default(),
    };
    for (index, it) in level.state.sectors.iter().enumerate() {
        let [floor, ceiling] = [it.floor, it.ceiling].map(|plane| plane.height.floor());
        let values = [floor, ceiling, it.light.into(), it.special.into()];
        facts.set_sector(index, values, [it.floor, it.ceiling].map(|it| name(it.material)));
    }
    for (index, (_, linedef, state)) in level.each_linedef().enumerate() {
        let front = level.state.sidedefs[linedef.front];
        facts.set(format!("line-type {index}"), state.special);
        facts.set(format!("offset {index}"), front.offset.x.floor());
        facts.set(format!("row-offset {index}"), front.offset.y.floor());
        front.middle.inspect(|&it| facts.set_picture(format!("texture {index}"), name(it)));
    }
    let spawned = case.watched.iter().flat_map(|&(_, number)| {
        let kind = world.rules().types.numbered(number as u16).unwrap();
        let ids = world.actors().ids().filter(move |&id| !things.contains(&(id, kind, number)));
        ids.map(move |id| (id, kind, number))
    });
    for (id, kind, number) in things.iter().copied().chain(spawned) {
        let it = &world.actors()[id];
        if it.kind == kind && !it.is(Flags::GONE) {
            let health = (it.is(Flags::SHOOTABLE) && id != world.player_id()).then_some(it.health);
            facts.add_thing(number, [it.at.x, it.at.y, it.z].map(|it| it.floor()), health);
        }
    }
    facts
}
