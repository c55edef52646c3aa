//! The sectors that the player may reach, found by a flood from the start.
//!
//! ```text
//!   sector reached --+--> the neighbours that are open, and low enough --> sector reached
//!                    +--> keys ----+
//!                    +--> lines <--+--> doors and floors move, teleports, the exit
//! ```
//!
//! It errs on the side of the map, so that a warning is seldom false. What has moved once
//! is ever after at the best height. Any floor up to a step above the highest so far may be jumped
//! to. Widths, timing and monsters are ignored. Since nothing is ever undone, a sector is looked at
//! only when it gains a mark or the player gains a key, and so the cost is linear.

use alloc::vec::Vec;

use sector0_level::{
    Activation, Face, Id, Level, LineWay, LinedefFlags, LinedefId, SectorId, WayEffect,
};
use sector0_math::{Fixed, sort};
use sector0_memory::{NoMemory, collect, filled, push};

const PLAYER_HEIGHT: i32 = 56;
const MAX_CLIMB: i32 = 24;

// The marks of a sector.
pub const REACHED: u8 = 1;
/// Its floor is at most a step above the highest that has been reached.
const LOW_ENOUGH: u8 = 1 << 1;
const FLOOR_MOVES: u8 = 1 << 2;
pub const CEILING_MOVES: u8 = 1 << 3;
/// It has a sliding door, which bars it until its ceiling is told to move.
pub const SLIDES: u8 = 1 << 4;

/// A linedef's or a decal's special.
#[derive(Clone, Copy)]
pub struct Trigger {
    pub linedef: LinedefId,
    pub face: Face,
    pub way: LineWay,
    pub tag: u16,
    /// The sector that it works on, if that is not found by the tag.
    pub behind: Option<SectorId>,
}

/// What a sector leads to.
#[derive(Clone, Copy)]
pub enum Link {
    Opening {
        to: SectorId,
        is_fenced: bool,
    },
    Portal(SectorId),
    /// A trigger, by its index, that works once that other sector has been reached too.
    Trigger(u32, SectorId),
    /// A key, by the index of its thing.
    Thing(u32),
}

/// Items filed under numbers, such as sectors or tags.
pub struct Index(Vec<(u32, u32)>);

impl Index {
    /// Files the place of each item in a list under that item's number.
    pub fn new(numbers: &mut dyn Iterator<Item = u32>) -> Result<Self, NoMemory> {
        let mut entries = collect(numbers.zip(0..))?;
        sort::ascending(&mut entries);
        Ok(Self(entries))
    }

    pub fn find(&self, number: u32) -> impl Iterator<Item = usize> + '_ {
        let rest = &self.0[self.0.partition_point(|it| it.0 < number)..];
        rest.iter().take_while(move |it| it.0 == number).map(|it| it.1 as usize)
    }
}

/// What is the same on every skill.
pub struct Graph<'a> {
    pub level: &'a Level,
    pub triggers: Vec<Trigger>,
    links: Vec<(SectorId, Link)>,
    links_by_sector: Index,
    sectors_by_tag: Index,
    sectors_by_floor: Index,
}

impl<'a> Graph<'a> {
    /// Adds the openings and portals to the `links` of triggers and keys.
    pub fn new(
        level: &'a Level,
        triggers: Vec<Trigger>,
        mut links: Vec<(SectorId, Link)>,
    ) -> Result<Self, NoMemory> {
        for (id, linedef) in level.linedefs.entries() {
            let is_fenced =
                linedef.flags.intersects(LinedefFlags::BLOCKING | LinedefFlags::BLOCKS_PLAYERS);
            if let [Some(front), Some(back)] = sides(level, id) {
                push(&mut links, (front, Link::Opening { to: back, is_fenced }))?;
                push(&mut links, (back, Link::Opening { to: front, is_fenced }))?;
            }
        }
        for portal in &level.portals {
            let [one, other] =
                portal.mouths.map(|it| sides(level, it.linedef)[0].unwrap_or_default());
            push(&mut links, (one, Link::Portal(other)))?;
            push(&mut links, (other, Link::Portal(one)))?;
        }
        let sectors = || level.state.sectors.iter();
        Ok(Self {
            links_by_sector: Index::new(&mut links.iter().map(|it| it.0.0))?,
            sectors_by_tag: Index::new(&mut sectors().map(|it| it.tag.into()))?,
            sectors_by_floor: Index::new(&mut sectors().map(|it| rank(it.floor.height)))?,
            level,
            triggers,
            links,
        })
    }
}

/// The sectors before and behind a linedef.
pub fn sides(level: &Level, linedef: LinedefId) -> [Option<SectorId>; 2] {
    [Face::Front, Face::Back].map(|face| level.sector_beside(linedef, face))
}

/// A height in whole units above the lowest that there can be.
fn rank(height: Fixed) -> u32 {
    (height.floor() - i32::from(i16::MIN)) as u32
}

pub struct Flood<'a> {
    graph: &'a Graph<'a>,
    /// The keys that each thing gives.
    keys_of: &'a dyn Fn(usize) -> u8,
    marks: Vec<u8>,
    /// The marks that a tag's sectors have all been given, kept with the first of them.
    tag_marks: Vec<u8>,
    /// For each trigger, whether the player can get at it, with its key or not.
    pub is_met: Vec<bool>,
    waiting: Vec<SectorId>,
    /// How many sectors, from the lowest up, are low enough.
    low_count: usize,
    keys: u8,
    /// Portals can be shot through any gap.
    has_portal_gun: bool,
    pub has_left: bool,
}

impl<'a> Flood<'a> {
    pub fn new(graph: &'a Graph<'a>, keys_of: &'a dyn Fn(usize) -> u8) -> Result<Self, NoMemory> {
        let sectors = graph.level.state.sectors.len();
        Ok(Self {
            graph,
            keys_of,
            marks: filled(0, sectors)?,
            tag_marks: filled(0, sectors)?,
            is_met: filled(false, graph.triggers.len())?,
            waiting: Vec::new(),
            low_count: 0,
            keys: 0,
            has_portal_gun: false,
            has_left: false,
        })
    }

    pub fn has(&self, sector: SectorId, marks: u8) -> bool {
        self.marks[sector.index()] & marks != 0
    }

    pub fn mark(&mut self, sector: SectorId, mark: u8) -> Result<(), NoMemory> {
        if self.has(sector, mark) {
            return Ok(());
        }
        self.marks[sector.index()] |= mark;
        push(&mut self.waiting, sector)
    }

    /// To be called before the flood runs.
    pub fn give_portal_gun(&mut self) -> Result<(), NoMemory> {
        self.has_portal_gun = true;
        self.rise_to(Fixed(i32::MAX))
    }

    fn rise_to(&mut self, height: Fixed) -> Result<(), NoMemory> {
        while let Some(&(floor, sector)) = self.graph.sectors_by_floor.0.get(self.low_count)
            && floor <= rank(height) + MAX_CLIMB as u32
        {
            self.low_count += 1;
            self.mark(SectorId(sector), LOW_ENOUGH)?;
        }
        Ok(())
    }

    /// Does an effect to one sector, or else to those with a tag.
    pub fn apply(
        &mut self,
        effect: WayEffect,
        sector: Option<SectorId>,
        tag: u16,
    ) -> Result<(), NoMemory> {
        self.has_left |= effect == WayEffect::Exit;
        let mark = match effect {
            WayEffect::Door => CEILING_MOVES,
            WayEffect::Lift | WayEffect::Floor => FLOOR_MOVES,
            WayEffect::Teleport => REACHED,
            WayEffect::Exit | WayEffect::Write | WayEffect::LineTeleport => return Ok(()),
        };
        if effect == WayEffect::Floor {
            // It may carry the player up, or build stairs of other sectors.
            self.rise_to(Fixed(i32::MAX))?;
        }
        if let Some(sector) = sector {
            return self.mark(sector, mark);
        }
        let mut all = self.graph.sectors_by_tag.find(tag.into()).peekable();
        let Some(&first) = all.peek().filter(|&&it| self.tag_marks[it] & mark == 0) else {
            return Ok(());
        };
        self.tag_marks[first] |= mark;
        all.try_for_each(|sector| self.mark(SectorId::new(sector), mark))
    }

    /// Whether anything has moved the sectors with a tag.
    pub fn has_moved(&self, tag: u16) -> bool {
        let first = self.graph.sectors_by_tag.find(tag.into()).next();
        first.is_some_and(|it| self.marks[it] & (FLOOR_MOVES | CEILING_MOVES) != 0)
    }

    /// Spreads until nothing more can be reached.
    pub fn run(&mut self) -> Result<(), NoMemory> {
        let graph = self.graph;
        // A shot may come from afar.
        for trigger in graph.triggers.iter().filter(|it| it.way.activation == Activation::Shoot) {
            trigger.way.effect.map_or(Ok(()), |it| self.apply(it, trigger.behind, trigger.tag))?;
        }
        while let Some(sector) = self.waiting.pop() {
            if self.has(sector, REACHED) {
                self.rise_to(graph.level.state.sectors[sector].floor.height)?;
            }
            for place in graph.links_by_sector.find(sector.0) {
                self.follow(sector, graph.links[place].1)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, from: SectorId, link: Link) -> Result<(), NoMemory> {
        match link {
            Link::Opening { is_fenced: true, .. } if !self.has_portal_gun => Ok(()),
            // This sector's new mark may be what lets the player in.
            Link::Opening { to, .. } => self.step(from, to).and(self.step(to, from)),
            _ if !self.has(from, REACHED) => Ok(()),
            Link::Portal(to) => self.mark(to, REACHED),
            Link::Trigger(index, other) if self.has(other, REACHED) => {
                self.is_met[index as usize] = true;
                let Trigger { way, behind, tag, .. } = self.graph.triggers[index as usize];
                let effect = way.effect.filter(|_| way.keys == 0 || way.keys & self.keys != 0);
                effect.map_or(Ok(()), |effect| self.apply(effect, behind, tag))
            }
            Link::Trigger(..) => Ok(()),
            Link::Thing(index) => {
                let new_keys = (self.keys_of)(index as usize) & !self.keys;
                self.keys |= new_keys;
                let mut all = self.graph.level.state.sectors.ids().take_while(|_| new_keys != 0);
                all.try_for_each(|sector| push(&mut self.waiting, sector))
            }
        }
    }

    fn step(&mut self, from: SectorId, to: SectorId) -> Result<(), NoMemory> {
        if !self.has(from, REACHED) || self.has(to, REACHED) {
            return Ok(());
        }
        let (mut floor, mut ceiling) = (i32::from(i16::MIN), i32::from(i16::MAX));
        for id in [from, to] {
            let sector = &self.graph.level.state.sectors[id];
            if !self.has(id, FLOOR_MOVES) {
                floor = floor.max(sector.floor.height.floor());
            }
            if !self.has(id, CEILING_MOVES) {
                ceiling = ceiling.min(sector.ceiling.height.floor());
            }
        }
        let fits = ceiling - floor >= if self.has_portal_gun { 1 } else { PLAYER_HEIGHT };
        let is_barred = self.has(to, SLIDES) && !self.has(to, CEILING_MOVES);
        let climbs = self.has(to, LOW_ENOUGH | FLOOR_MOVES);
        if fits && climbs && !is_barred { self.mark(to, REACHED) } else { Ok(()) }
    }
}
