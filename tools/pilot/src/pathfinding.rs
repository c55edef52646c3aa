//! The cheapest path to any of several goals, by Dijkstra's algorithm.
//!
//! The search is optimistic: it assumes that doors will open and lifts will come. The planner then
//! finds what on the path has yet to move, and goes to activate it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use sector0_game::specials::{Outcome, Trigger};
use sector0_game::things::Flags;
use sector0_game::{Opening, World};
use sector0_level::{Face, Id, Level, LinedefId, SectorId};
use sector0_math::{Fixed, Point};

use crate::nav_grid::{Footprint, NavCell, NavGrid, is_shut};

const MAX_CLIMB: Fixed = Fixed::int(24);
/// What steps cost, in map units: plain ones, and the extra beside an edge and on a harmful floor.
const STRAIGHT: u32 = 16;
const DIAGONAL: u32 = 23;
const CRAMPED: u32 = 20;
const HARMFUL: u32 = 120;

/// How a search assumes that a sector will move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AssumedMotion {
    Still,
    Door,
    /// Its floor goes between these heights.
    Lift {
        low: Fixed,
        high: Fixed,
    },
}

/// Where a search may end, each with the number of its objective.
#[derive(Default)]
pub struct SearchGoals {
    pub cells: BTreeMap<NavCell, usize>,
    pub crossings: BTreeMap<LinedefId, usize>,
}

#[derive(Clone, Copy)]
pub struct Waypoint {
    pub at: Point,
    footprint: usize,
}

/// The heights and cost of a footprint, during one search.
#[derive(Clone, Copy)]
pub struct Clearance {
    /// With every door open and every lift down.
    pub opening: Opening,
    /// The floor with every lift up.
    top: Fixed,
    extra_cost: u32,
}

#[derive(Clone, Copy, Default)]
struct SearchNode {
    search: u32,
    cost: u32,
    from: u32,
}

pub struct PathFinder {
    pub nav_grid: NavGrid,
    nodes: Vec<SearchNode>,
    clearances: Vec<Option<Clearance>>,
    searches: u32,
}

impl PathFinder {
    pub fn new(world: &World) -> Self {
        let nav_grid = NavGrid::new(world.level(), world.player().body.radius);
        let nodes = vec![SearchNode::default(); nav_grid.cell_count()];
        Self { nav_grid, nodes, clearances: Vec::new(), searches: 0 }
    }

    /// The path from the player to the nearest goal, and its objective, unless it costs over
    /// `most`.
    pub fn find(
        &mut self,
        world: &World,
        motions: &[AssumedMotion],
        goals: &SearchGoals,
        most: u32,
    ) -> Option<(Vec<Waypoint>, usize)> {
        if goals.cells.is_empty() && goals.crossings.is_empty() {
            return None;
        }
        self.begin(world);
        let (level, height) = (world.level(), world.player().body.height);
        let start = self.start(world, motions)?;
        self.nodes[start] = SearchNode { search: self.searches, cost: 0, from: start as u32 };
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((cost, cell))) = queue.pop().filter(|it| it.0.0 <= most) {
            if cost > self.nodes[cell].cost {
                continue;
            }
            if let Some(&objective) = goals.cells.get(&cell) {
                return Some((self.path_to(level, cell), objective));
            }
            let Some((footprint, here)) = self.clearance(world, motions, cell) else { continue };
            let cells = self.nav_grid.neighbours(cell);
            let around = cells.map(|it| {
                self.clearance(world, motions, it).filter(|it| here.leads_to(it.1, height))
            });
            let is_roomy = around.iter().all(|it| it.is_some_and(|it| it.1.leads_to(here, height)));
            for (side, mut next) in cells.into_iter().enumerate() {
                let Some((next_footprint, there)) = around[side] else { continue };
                let is_diagonal = side % 2 == 1;
                if is_diagonal && (around[side - 1].is_none() || around[(side + 1) % 8].is_none()) {
                    continue;
                }
                for (linedef, face) in
                    self.crossed(level, [cell, next], [footprint, next_footprint])
                {
                    if let Some(&objective) = goals.crossings.get(&linedef) {
                        let (mut path, at) =
                            (self.path_to(level, cell), self.nav_grid.centre(next));
                        let beyond = at + (at - self.nav_grid.centre(cell));
                        path.extend(
                            [at, beyond].map(|at| Waypoint { at, footprint: next_footprint }),
                        );
                        return Some((path, objective));
                    }
                    if let Some(pad) =
                        teleport_destination(world, linedef).filter(|_| face == Face::Front)
                    {
                        next = self.nav_grid.cell_at(pad);
                        break;
                    }
                }
                let length = if is_diagonal { DIAGONAL } else { STRAIGHT };
                let cost = cost + length + there.extra_cost + if is_roomy { 0 } else { CRAMPED };
                let node = &mut self.nodes[next];
                if node.search != self.searches || cost < node.cost {
                    *node = SearchNode { search: self.searches, cost, from: cell as u32 };
                    queue.push(Reverse((cost, next)));
                }
            }
        }
        None
    }

    /// Whether a step can be taken now, with nothing assumed to move.
    pub fn is_open(&self, world: &World, from: Waypoint, to: Waypoint) -> bool {
        let [from, to] =
            [from, to].map(|it| Clearance::of(world, &self.nav_grid.footprints[it.footprint], &[]));
        from.leads_to(to, world.player().body.height)
    }

    pub fn sectors_under(&self, waypoint: Waypoint) -> &[SectorId] {
        &self.nav_grid.footprints[waypoint.footprint].sectors
    }

    /// Whether the player could step to a place nearby and back again, unharmed.
    pub fn is_safe(&mut self, world: &World, at: Point) -> bool {
        let (player, cell) = (world.player(), self.nav_grid.cell_at(at));
        self.nav_grid.footprint(world.level(), cell).is_some_and(|footprint| {
            let Clearance { opening, extra_cost, .. } =
                Clearance::of(world, &self.nav_grid.footprints[footprint], &[]);
            extra_cost == 0
                && (opening.floor - player.z).abs() <= MAX_CLIMB
                && opening.height() >= player.body.height
        })
    }

    /// Forgets the last search, and blocks the cells of solid things that do not move.
    fn begin(&mut self, world: &World) {
        self.searches += 1;
        self.clearances.clear();
        for (id, thing) in world.actors().entries() {
            if thing.is(Flags::SOLID)
                && !thing.is(Flags::MONSTER | Flags::ECHO | Flags::GONE)
                && id != world.player_id()
            {
                for cell in self
                    .nav_grid
                    .cells_near(thing.at, thing.body.radius + world.player().body.radius)
                {
                    self.nodes[cell] =
                        SearchNode { search: self.searches, cost: 0, from: u32::MAX };
                }
            }
        }
    }

    /// The nearest cell that is level with the player.
    fn start(&mut self, world: &World, motions: &[AssumedMotion]) -> Option<NavCell> {
        let player = world.player();
        let cells = self.nav_grid.cells_near(player.at, Fixed::int(24)).filter_map(|cell| {
            let Clearance { opening, top, .. } = self.clearance(world, motions, cell)?.1;
            let step =
                (player.opening.floor.clamp(opening.floor, top) - player.opening.floor).abs();
            let distance = player.distance_to(self.nav_grid.centre(cell));
            (opening.height() >= player.body.height).then_some((step > MAX_CLIMB, distance, cell))
        });
        cells.min().map(|(.., cell)| cell)
    }

    fn clearance(
        &mut self,
        world: &World,
        motions: &[AssumedMotion],
        cell: NavCell,
    ) -> Option<(usize, Clearance)> {
        let footprint = self.nav_grid.footprint(world.level(), cell)?;
        if self.nodes[cell].search == self.searches && self.nodes[cell].from == u32::MAX {
            return None;
        }
        self.clearances.resize(self.nav_grid.footprints.len(), None);
        let measure = || Clearance::of(world, &self.nav_grid.footprints[footprint], motions);
        Some((footprint, *self.clearances[footprint].get_or_insert_with(measure)))
    }

    /// The linedefs with specials between two neighbours, and the side that each is crossed from.
    fn crossed(
        &self,
        level: &Level,
        cells: [NavCell; 2],
        footprints: [usize; 2],
    ) -> Vec<(LinedefId, Face)> {
        let lines = footprints.iter().flat_map(|&it| &self.nav_grid.footprints[it].lines);
        lines
            .filter_map(|&id| {
                let (line, [from, to]) =
                    (&level.linedefs[id].line, cells.map(|it| self.nav_grid.centre(it)));
                let side = |end| Face::of(end, from, to - from);
                let is_crossed =
                    line.face_of(from) != line.face_of(to) && side(line.from) != side(line.to);
                is_crossed.then(|| (id, line.face_of(from)))
            })
            .collect()
    }

    /// It ends just beyond the first teleporter, if it takes one.
    fn path_to(&mut self, level: &Level, mut cell: NavCell) -> Vec<Waypoint> {
        let mut path = Vec::new();
        loop {
            let (from, at) = (self.nodes[cell].from as NavCell, self.nav_grid.centre(cell));
            path.extend(
                self.nav_grid.footprint(level, cell).map(|footprint| Waypoint { at, footprint }),
            );
            if from == cell {
                path.reverse();
                return path;
            }
            if !self.nav_grid.neighbours(from).contains(&cell) {
                path = self.teleporter_waypoint(level, from).into_iter().collect();
            }
            cell = from;
        }
    }

    /// A waypoint beyond the nearest linedef with a special, which is the teleporter.
    fn teleporter_waypoint(&mut self, level: &Level, cell: NavCell) -> Option<Waypoint> {
        let at = self.nav_grid.centre(cell);
        let around = self.nav_grid.neighbours(cell).map(|it| self.nav_grid.footprint(level, it));
        let footprint = self.nav_grid.footprint(level, cell)?;
        let lines = around.into_iter().flatten().flat_map(|it| &self.nav_grid.footprints[it].lines);
        let middles =
            lines.map(|&id| &level.linedefs[id].line).filter(|it| it.face_of(at) == Face::Front);
        let line = middles.min_by_key(|line| line.distance_to(at))?;
        let ahead = (line.angle + sector0_math::Angle::QUARTER).unit();
        Some(Waypoint { at: at + ahead * Fixed::int(40), footprint })
    }
}

impl Clearance {
    pub fn of(world: &World, footprint: &Footprint, motions: &[AssumedMotion]) -> Self {
        let sectors = &world.level().state.sectors;
        let mut opening = Opening { floor: Fixed::MIN, ceiling: Fixed::MAX };
        let mut top = Fixed::MIN;
        for &id in &footprint.sectors {
            let (floor, ceiling) = (sectors[id].floor.height, sectors[id].ceiling.height);
            let (low, high, ceiling) = match motions
                .get(id.index())
                .unwrap_or(&AssumedMotion::Still)
            {
                AssumedMotion::Still => (floor, floor, ceiling),
                AssumedMotion::Door => (floor, floor, Fixed::MAX),
                &AssumedMotion::Lift { low, high } => (low.min(floor), high.max(floor), ceiling),
            };
            opening =
                Opening { floor: opening.floor.max(low), ceiling: opening.ceiling.min(ceiling) };
            top = top.max(high);
        }
        let may_open = |id: &SectorId| motions.get(id.index()) == Some(&AssumedMotion::Door);
        if footprint.door.is_some_and(|it| is_shut(world.level(), it))
            && !footprint.sectors.iter().any(may_open)
        {
            opening.ceiling = opening.floor;
        }
        let harms = world.rules().actions.harms(sectors[footprint.sectors[0]].special);
        Self { opening, top, extra_cost: if harms { HARMFUL } else { 0 } }
    }

    pub fn leads_to(self, next: Self, height: Fixed) -> bool {
        let floor = self.opening.floor.max(next.opening.floor);
        next.opening.floor <= self.top + MAX_CLIMB
            && floor + height <= self.opening.ceiling.min(next.opening.ceiling)
    }
}

/// Where crossing a linedef teleports the player to.
fn teleport_destination(world: &World, linedef: LinedefId) -> Option<Point> {
    let (level, actions) = (world.level(), &world.rules().actions);
    let (special, linedef) = (level.state.linedefs[linedef].special, &level.linedefs[linedef]);
    let line = actions.line(special).filter(|it| it.for_player && it.trigger == Trigger::Walk)?;
    let Outcome::Teleports(kind) = actions.outcome(&line) else { return None };
    let mut pads = level.things.iter().filter(|it| it.kind == kind).map(|it| it.at);
    pads.find(|&at| level.state.sectors[level.sector_at(at)].tag == linedef.tag)
}
