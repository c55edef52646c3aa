//! Chooses what to do next, and works out what must be done first.
//!
//! If the path to an objective leads through a shut door or over a raised lift, the first objective
//! is the control that moves it. If no such control can be reached, it counts as a wall, and
//! another path is sought.

use std::collections::BTreeMap;

use sector0_game::specials::{Outcome, Trigger};
use sector0_game::things::{Flags, PickupEffect};
use sector0_game::{Actor, ActorId, World};
use sector0_level::{Face, Id, Level, LinedefFlags, LinedefId, SectorId};
use sector0_math::{Angle, Fixed, Point};

use crate::nav_grid::is_shut;
use crate::pathfinding::{AssumedMotion, PathFinder, SearchGoals, Waypoint};

/// The most searches for one plan.
const MAX_SEARCHES: u32 = 16;

/// One thing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Objective {
    GoTo([Fixed; 2]),
    PickUp(ActorId),
    /// By its index in [`Planner::controls`].
    Activate(usize),
}

/// A linedef or a decal with a special that the player can trigger.
pub struct Control {
    pub linedef: LinedefId,
    pub face: Face,
    decal: Option<usize>,
    pub at: Point,
    pub trigger: Trigger,
    pub outcome: Outcome,
    sectors: Vec<SectorId>,
}

/// A path to an objective, with no door or lift on it that has yet to be activated.
pub struct PlannedPath {
    pub objective: Objective,
    pub path: Vec<Waypoint>,
}

pub struct Planner {
    pub path_finder: PathFinder,
    pub controls: Vec<Control>,
    /// For each sector: how its controls can move it, its heights, and the tic when they changed.
    motions: Vec<AssumedMotion>,
    heights: Vec<([Fixed; 3], Option<u32>)>,
    /// For each sector, its sliding door.
    doors: Vec<Option<LinedefId>>,
    searches_left: u32,
}

impl Planner {
    pub fn new(world: &World) -> Self {
        let level = world.level();
        let linedefs = level.each_linedef().map(|(id, it, state)| {
            (id, Face::Front, None, it.line.length >> 1, state.special, it.tag)
        });
        let decals = level.decals.iter().zip(0..).map(|(it, index)| {
            (it.linedef, it.face, Some(index), it.along, level.state.decals[index].special, it.tag)
        });
        let controls =
            linedefs.chain(decals).filter_map(|(linedef, face, decal, along, action, tag)| {
                let (actions, line) = (&world.rules().actions, &level.linedefs[linedef].line);
                let kind = actions
                    .line(action)
                    .filter(|it| it.for_player && it.trigger != Trigger::Always)?;
                let sectors = match kind.trigger {
                    Trigger::Door => {
                        level.sector_beside(linedef, face.other()).into_iter().collect()
                    }
                    _ => level
                        .state
                        .sectors
                        .ids()
                        .filter(|&it| tag != 0 && level.state.sectors[it].tag == tag)
                        .collect(),
                };
                let along = if face == Face::Front { along } else { line.length - along };
                let (at, outcome) = (line.from + line.angle.unit() * along, actions.outcome(&kind));
                Some(Control { linedef, face, decal, at, trigger: kind.trigger, outcome, sectors })
            });
        let controls: Vec<_> = controls.collect();
        let mut motions = vec![AssumedMotion::Still; level.state.sectors.len()];
        for control in &controls {
            for &id in &control.sectors {
                let high = level.state.sectors[id].floor.height;
                match control.outcome {
                    Outcome::Opens => motions[id.index()] = AssumedMotion::Door,
                    Outcome::Lifts => {
                        motions[id.index()] =
                            AssumedMotion::Lift { low: lowest_floor(level, id), high }
                    }
                    _ => {}
                }
            }
        }
        let mut doors = vec![None; level.state.sectors.len()];
        for (id, linedef) in level.linedefs.entries() {
            if linedef.flags.contains(LinedefFlags::SLIDING) {
                doors[level.sidedefs[linedef.front].sector.index()] = Some(id);
            }
        }
        let heights = level.state.sectors.ids().map(|id| (sector_heights(level, id, &doors), None));
        Self {
            path_finder: PathFinder::new(world),
            controls,
            motions,
            heights: heights.collect(),
            doors,
            searches_left: 0,
        }
    }

    /// Notes which sectors have moved in the last tic.
    pub fn watch(&mut self, world: &World) {
        for (id, known) in world.level().state.sectors.ids().zip(&mut self.heights) {
            let now = sector_heights(world.level(), id, &self.doors);
            if now != known.0 {
                *known = (now, Some(world.tic()));
            }
        }
    }

    fn is_moving(&self, world: &World, sector: SectorId) -> bool {
        self.heights[sector.index()].1.is_some_and(|tic| world.tic() - tic < 3)
    }

    /// Whether any floor, ceiling or door is under way.
    pub fn is_any_moving(&self, world: &World) -> bool {
        world.level().state.sectors.ids().any(|it| self.is_moving(world, it))
    }

    /// Whether anything that a control works on is under way.
    pub fn is_busy(&self, world: &World, control: usize) -> bool {
        self.controls[control].sectors.iter().any(|&it| self.is_moving(world, it))
    }

    /// The controls that are neither spent nor locked, with their numbers.
    pub fn usable<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (usize, &'a Control)> {
        self.controls.iter().enumerate().filter(|(_, control)| {
            let level = world.level();
            let action =
                control.decal.map_or(level.state.linedefs[control.linedef].special, |it| {
                    level.state.decals[it].special
                });
            world
                .rules()
                .actions
                .line(action)
                .is_some_and(|it| it.opens_with(world.inventory().keys))
        })
    }

    /// Finds the nearest of some objectives, within a cost of `most`. Gives the first path to take,
    /// which may be to a control, and that objective.
    pub fn plan(
        &mut self,
        world: &World,
        objectives: &[Objective],
        most: u32,
    ) -> Option<(PlannedPath, Objective)> {
        if objectives.is_empty() {
            return None;
        }
        let mut motions = vec![AssumedMotion::Still; self.motions.len()];
        let worked =
            self.usable(world).filter(|(_, it)| it.is_passage()).flat_map(|(_, it)| &it.sectors);
        let moving = world.level().state.sectors.ids().filter(|&it| self.is_moving(world, it));
        for id in worked.copied().chain(moving).chain([world.player().sector]) {
            motions[id.index()] = self.motions[id.index()];
        }
        self.searches_left = MAX_SEARCHES;
        self.plan_with(world, objectives, most, &mut motions)
    }

    fn plan_with(
        &mut self,
        world: &World,
        objectives: &[Objective],
        most: u32,
        motions: &mut [AssumedMotion],
    ) -> Option<(PlannedPath, Objective)> {
        let goals = self.goals(world, objectives);
        loop {
            self.searches_left = self.searches_left.checked_sub(1)?;
            let (path, found) = self.path_finder.find(world, motions, &goals, most)?;
            let objective = objectives[found];
            let Some(sector) = self.first_obstacle(world, &path, motions) else {
                return Some((PlannedPath { objective, path }, objective));
            };
            motions[sector.index()] = AssumedMotion::Still;
            let handles = self
                .usable(world)
                .filter(|(_, it)| it.is_passage() && it.sectors.contains(&sector));
            let handles: Vec<_> = handles.map(|(index, _)| Objective::Activate(index)).collect();
            if let Some((planned, _)) = self.plan_with(world, &handles, most, motions) {
                return Some((planned, objective));
            }
        }
    }

    /// The first door or lift that blocks a path until it is activated.
    fn first_obstacle(
        &self,
        world: &World,
        path: &[Waypoint],
        motions: &[AssumedMotion],
    ) -> Option<SectorId> {
        let shut =
            path.windows(2).filter(|step| !self.path_finder.is_open(world, step[0], step[1]));
        shut.flatten().flat_map(|&it| self.path_finder.sectors_under(it)).copied().find(|&id| {
            let sector = &world.level().state.sectors[id];
            !self.is_moving(world, id)
                && match motions[id.index()] {
                    AssumedMotion::Still => false,
                    AssumedMotion::Door => {
                        sector.ceiling.height - sector.floor.height < world.player().body.height
                            || self.doors[id.index()].is_some_and(|it| is_shut(world.level(), it))
                    }
                    AssumedMotion::Lift { low, .. } => sector.floor.height > low,
                }
        })
    }

    fn goals(&self, world: &World, objectives: &[Objective]) -> SearchGoals {
        let (nav_grid, mut goals) = (&self.path_finder.nav_grid, SearchGoals::default());
        for (index, &objective) in objectives.iter().enumerate() {
            let mut add = |at, reach, suits: &dyn Fn(Point) -> bool| {
                let cells = nav_grid
                    .cells_near(at, Fixed::int(reach))
                    .filter(|&it| suits(nav_grid.centre(it)));
                goals.cells.extend(cells.map(|cell| (cell, index)));
            };
            match objective {
                Objective::GoTo([x, y]) => add(Point { x, y }, 12, &|_| true),
                Objective::PickUp(item) => add(world.actors()[item].at, 22, &|_| true),
                Objective::Activate(control) => match &self.controls[control] {
                    it if it.trigger == Trigger::Walk => {
                        goals.crossings.insert(it.linedef, index);
                    }
                    it => add(it.at, 64, &|from| it.is_in_reach(world.level(), from)),
                },
            }
        }
        goals
    }
}

impl Control {
    /// Whether it works a door or a lift, which paths may rely on.
    pub fn is_passage(&self) -> bool {
        matches!(self.outcome, Outcome::Opens | Outcome::Lifts)
    }

    fn is_in_reach(&self, level: &Level, from: Point) -> bool {
        let linedef = &level.linedefs[self.linedef];
        let (ahead, distance) = (linedef.line.distance_to(from), (from - self.at).length());
        let is_before = linedef.line.face_of(from) == self.face
            || linedef.flags.contains(LinedefFlags::SLIDING);
        is_before
            && distance <= Fixed::int(52)
            && ahead.abs() >= distance * Angle::degrees(35).cos()
    }
}

/// A sector's floor and ceiling, and how far its door has slid.
fn sector_heights(level: &Level, id: SectorId, doors: &[Option<LinedefId>]) -> [Fixed; 3] {
    let slid = doors[id.index()].map_or(Fixed::ZERO, |it| level.state.linedefs[it].slid);
    [level.state.sectors[id].floor.height, level.state.sectors[id].ceiling.height, slid]
}

fn lowest_floor(level: &Level, sector: SectorId) -> Fixed {
    let sides = level
        .linedefs
        .ids()
        .map(|id| [Face::Front, Face::Back].map(|it| level.sector_beside(id, it)));
    let around = sides.filter(|pair| pair.contains(&Some(sector))).flatten().flatten();
    around
        .map(|it| level.state.sectors[it].floor.height)
        .fold(level.state.sectors[sector].floor.height, Fixed::min)
}

/// The items that the player needs, keyed by the longest detour that each is worth.
pub fn wanted_items(world: &World) -> BTreeMap<u32, Vec<Objective>> {
    let mut items = BTreeMap::<_, Vec<_>>::new();
    for (id, item) in
        world.actors().entries().filter(|(_, it)| it.is(Flags::PICKUP) && !it.is(Flags::GONE))
    {
        if let Some(detour) = detour_for(world, item) {
            items.entry(detour).or_default().push(Objective::PickUp(id));
        }
    }
    items
}

/// How far it is worth going for an item. A key is worth any distance.
fn detour_for(world: &World, item: &Actor) -> Option<u32> {
    let (inventory, health) = (world.inventory(), world.player().health);
    let detours =
        world.rules().types.pickup_effects(item.kind).iter().filter_map(|&gift| match gift {
            PickupEffect::Key(keys) => (!inventory.keys.contains(keys)).then_some(u32::MAX),
            PickupEffect::Weapon(weapon) => (inventory.weapons >> weapon & 1 == 0).then_some(1500),
            PickupEffect::Health { amount, .. } if health < 50 && amount >= 10 => Some(1500),
            PickupEffect::Health { amount, most } => {
                (amount >= 10 && health + 10 <= most.into()).then_some(400)
            }
            PickupEffect::Armour { amount, .. } => (inventory.armour + 40 < amount).then_some(1500),
            PickupEffect::Ammo { kind, .. } => world
                .ammo_stock()
                .nth(kind.into())
                .filter(|(has, most)| has * 2 < *most)
                .map(|_| 400),
            _ => None,
        });
    detours.max()
}
