//! Loads a game, and plays, records and explores its maps.

use std::{fs, rc::Rc};

use sector0_formats::Catalog;
use sector0_game::replay::{Leg, Recorder, Replay};
use sector0_game::things::Flags;
use sector0_game::{Inventory, Rules, Setup, TICS_PER_SECOND, World};
use sector0_wad::{Library, Wad};

use crate::{Explorer, Pilot, Route, Step, monsters_in_view};

const MAX_SEEDS: u32 = 24;
/// Few seeds bring a crowd together soon.
const CROWD_SEEDS: u32 = 400;
const MAX_TICS: u32 = 6 * 60 * TICS_PER_SECOND;
/// How long play runs on in the next map.
const ARRIVAL_TICS: u32 = 2 * TICS_PER_SECOND;

/// A game's maps and rules.
pub struct LoadedGame {
    library: Library,
    catalog: Catalog,
    rules: Rc<Rules>,
}

impl LoadedGame {
    /// Opens a WAD among the system's, or the built-in game.
    pub fn open(file: Option<&str>) -> Result<Self, String> {
        let wad = match file {
            None => Wad::open("built-in", Box::new(sector0_maps::WAD)),
            Some(file) => {
                let bytes = sector0_installed::find(file).and_then(fs::read);
                let bytes = bytes.map_err(|why| format!("{file}: {why}"))?;
                Wad::open(file, Box::new(bytes))
            }
        };
        let library = Library::new(vec![wad.map_err(|why| why.to_string())?])
            .map_err(|why| why.to_string())?;
        Ok(Self {
            catalog: Catalog::new(&library),
            rules: Rc::new(Rules::load(&library)?),
            library,
        })
    }

    /// Adds a text map, in place of any of that name.
    pub fn add_text(&mut self, file_name: &str, text: Vec<u8>) {
        self.catalog.add_text(file_name, Box::new(text));
    }

    /// The names of its maps.
    pub fn maps(&self) -> impl Iterator<Item = &str> {
        self.catalog.names()
    }

    /// The start of a map.
    pub fn enter(&self, map: &str, setup: Setup) -> Result<World, String> {
        let loaded = self.catalog.load(&self.library, map).map_err(|why| why.to_string())?;
        World::new(loaded.level, self.rules.clone(), setup).map_err(|why| why.to_string())
    }

    /// The world that a part of a replay ends in, unless it falls out of step.
    pub fn play(&self, leg: &Leg) -> Result<World, String> {
        let mut world = self.enter(&leg.map, leg.setup.clone())?;
        leg.clone().play().run(&mut world).map_err(|why| format!("{}: {why}", leg.map))?;
        Ok(world)
    }

    /// The start of a map without the things that have any of these flags, and with the most health
    /// that a player can have.
    fn enter_without(&self, map: &str, flags: Flags) -> Result<World, String> {
        let loaded = self.catalog.load(&self.library, map).map_err(|why| why.to_string())?;
        let (mut level, types) = (loaded.level, &self.rules.types);
        let inventory = Inventory { first_health: u16::MAX, ..Inventory::new(types) };
        let setup = Setup { inventory: Some(inventory), ..Setup::default() };
        let whole = self.enter(map, setup.clone())?;
        let others = whole.actors().entries().filter(|&(id, _)| id != whole.player_id());
        let kinds: Vec<_> = others.filter(|it| it.1.is(flags)).map(|it| it.1.kind).collect();
        #[expect(clippy::disallowed_methods, reason = "the level has not been played")]
        let things = &mut level.reshape().0.things;
        things.retain(|it| types.numbered(it.kind).is_none_or(|it| !kinds.contains(&it)));
        World::new(level, self.rules.clone(), setup).map_err(|why| why.to_string())
    }

    /// Finds all that can be reached of a map.
    pub fn explore(&self, map: &str) -> Result<Explorer, String> {
        self.enter_without(map, Flags::MONSTER | Flags::SOLID).map(Explorer::run)
    }

    /// Follows a route with no monsters about, until it is done or the time is up.
    pub fn rehearse(&self, route: &Route, seconds: u32) -> Result<World, String> {
        let mut world = self.enter_without(&route.map, Flags::MONSTER)?;
        let mut pilot = Pilot::new(&world, route.steps.iter().copied(), 0);
        for _ in 0..seconds * TICS_PER_SECOND {
            let Some(command) = pilot.command(&world) else { break };
            world.tick(command);
        }
        Ok(world)
    }

    /// Records a route with the first seed that gets through it, or says what became of each. For
    /// a route that waits for a crowd, it is the seed that does so soonest.
    pub fn record(&self, route: &Route) -> Result<Replay, String> {
        let mut failures = String::from("no seed gets through");
        let inventory = route
            .health
            .map(|first_health| Inventory { first_health, ..Inventory::new(&self.rules.types) });
        let seeds = if route.crowd.is_some() { CROWD_SEEDS } else { MAX_SEEDS };
        let mut recordings = (0..seeds).filter_map(|seed| {
            let (skill, inventory) = (route.skill, inventory.clone());
            let legs = self.try_route(route, Setup { skill, seed, inventory, ..Setup::default() });
            legs.map_err(|why| failures += &format!("\n  seed {seed}: {why}")).ok()
        });
        // A long, quiet wait for the crowd would make a timed fight an easy one.
        let legs = match route.crowd {
            Some(_) => recordings.min_by_key(|legs| legs[0].tics()),
            None => recordings.next(),
        };
        Ok(Replay { files: route.game.iter().cloned().collect(), legs: legs.ok_or(failures)? })
    }

    fn try_route(&self, route: &Route, setup: Setup) -> Result<Vec<Leg>, String> {
        let (leg, world) = self.try_map(route, setup.clone())?;
        let Some(map) = route.then.clone() else { return Ok(vec![leg]) };
        let arrival = Route { map, steps: vec![Step::Roam(ARRIVAL_TICS)], ..Route::default() };
        let setup = Setup { inventory: Some(world.inventory_to_carry()), ..setup };
        Ok(vec![leg, self.try_map(&arrival, setup)?.0])
    }

    fn try_map(&self, route: &Route, setup: Setup) -> Result<(Leg, World), String> {
        let mut world = self.enter(&route.map, setup.clone())?;
        let mut pilot = Pilot::new(&world, route.steps.iter().copied(), setup.seed.into());
        let (mut recorder, mut crowded_tics) = (Recorder::new(&route.map, setup), 0);
        while let Some(command) = pilot.command(&world) {
            world.tick(command);
            recorder.note(&[command], &world).map_err(|why| why.to_string())?;
            let (player, tic) = (world.player(), world.tic());
            if player.health <= 0 || tic >= MAX_TICS {
                let fate = if player.health <= 0 { "dead" } else { "lost" };
                let ([x, y], left) =
                    ([player.at.x, player.at.y].map(|it| it.round()), pilot.steps_left());
                return Err(format!("{fate} at {x} {y} in tic {tic}, with {left} steps to go"));
            }
            if let Some((monsters, tics)) = route.crowd {
                crowded_tics =
                    if monsters_in_view(&world) >= monsters { crowded_tics + 1 } else { 0 };
                if crowded_tics == tics {
                    return Ok((recorder.finish(&world), world));
                }
            }
        }
        if route.crowd.is_some() {
            return Err("the crowd did not gather".into());
        }
        Ok((recorder.finish(&world), world))
    }
}
