//! All the actors, each linked into the blockmap and into its sector by its centre.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use sector0_level::{Blockmap, Id, Level, Quirks, SectorId, Table};
use sector0_math::{Bounds, Fixed, Point};
use sector0_memory::{CheckedReserve, NoMemory};

use super::lists::ActorLists;
use super::{Actor, ActorId};
use crate::definitions::things::Flags;

/// Room for missiles, puffs and newcomers. With none left, no more appear until some have gone.
const SPARE_ACTORS: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Actors {
    /// Whoever changes it other than by indexing `self` calls [`Self::relink_all`].
    pub table: Table<ActorId, Actor>,
    /// The greatest radius so far: how far an actor can reach out of its block.
    pub max_radius: Fixed,
    by_block: ActorLists,
    by_sector: ActorLists,
    /// The places in the table that are free, highest first.
    free: Vec<ActorId>,
}

impl Index<ActorId> for Actors {
    type Output = Actor;

    #[inline]
    fn index(&self, id: ActorId) -> &Actor {
        &self.table[id]
    }
}

impl IndexMut<ActorId> for Actors {
    #[inline]
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        let actor = &mut self.table[id];
        actor.mark_changed();
        actor
    }
}

impl Actors {
    /// The most that a level has at once.
    pub fn limit(level: &Level) -> usize {
        let is_roomy = level.quirks.contains(Quirks::MANY_ACTORS);
        level.things.len()
            + SPARE_ACTORS
            + if is_roomy { level.things.len() + 3 * SPARE_ACTORS } else { 0 }
    }

    pub fn new(level: &Level) -> Result<Self, NoMemory> {
        let most = Self::limit(level);
        let mut new = Self {
            table: Table::default(),
            max_radius: Fixed::ZERO,
            by_block: ActorLists::new(level.blockmap.count(), most)?,
            by_sector: ActorLists::new(level.state.sectors.len(), most)?,
            free: Vec::new(),
        };
        new.table.checked_reserve_exact(most)?;
        new.free.checked_reserve_exact(most)?;
        Ok(new)
    }

    /// Gives an actor the lowest free place, if there is one.
    pub fn add(&mut self, level: &Level, actor: Actor) -> Option<ActorId> {
        let id = match self.free.pop() {
            Some(id) => id,
            None if self.table.len() < Self::limit(level) => self.table.add(Actor::default()),
            None => return None,
        };
        self.max_radius = self.max_radius.max(actor.body.radius);
        self[id] = actor;
        self.link(level, id);
        Some(id)
    }

    fn link(&mut self, level: &Level, id: ActorId) {
        let actor = &self.table[id];
        self.by_block.insert(level.blockmap.block_at(actor.at), id);
        self.by_sector.insert(actor.sector.index(), id);
    }

    pub fn relink_all(&mut self, level: &Level) {
        self.by_block.clear();
        self.by_sector.clear();
        self.free.clear();
        // From the last, so that each goes to the front of its lists, which takes no search.
        for id in self.table.ids().rev() {
            self.table[id].mark_changed();
            if self[id].is(Flags::GONE) { self.free.push(id) } else { self.link(level, id) }
        }
    }

    /// Takes an actor out of the world, unless it is the body of a live player.
    pub fn remove(&mut self, level: &Level, id: ActorId) {
        let actor = &mut self.table[id];
        if actor.is(Flags::GONE) || actor.player.is_some() && !actor.is(Flags::ECHO) {
            return;
        }
        self.by_block.remove(level.blockmap.block_at(actor.at), id);
        self.by_sector.remove(actor.sector.index(), id);
        // Its place and type stay, for whatever it was in the middle of.
        *actor = Actor { kind: actor.kind, at: actor.at, sector: actor.sector, ..Actor::default() };
        actor.body.flags = Flags::GONE;
        self.free.insert(self.free.partition_point(|&other| other > id), id);
    }

    /// Moves an actor's centre, keeping it on the right lists.
    pub fn set_position(&mut self, level: &Level, id: ActorId, to: Point) {
        self.set_position_in(level, id, to, level.sector_at(to));
    }

    /// The same, where the sector there is known.
    pub fn set_position_in(&mut self, level: &Level, id: ActorId, to: Point, sector: SectorId) {
        let (actor, blocks) = (&mut self.table[id], &level.blockmap);
        if !actor.is(Flags::GONE) {
            if !Blockmap::are_in_one_square(actor.at, to) {
                self.by_block.transfer(id, blocks.block_at(actor.at), blocks.block_at(to));
            }
            self.by_sector.transfer(id, actor.sector.index(), sector.index());
            (actor.at, actor.sector) = (to, sector);
            actor.mark_changed();
        }
    }

    #[inline]
    pub fn in_sector(&self, sector: SectorId) -> impl Iterator<Item = ActorId> {
        self.by_sector.members(sector.index())
    }

    pub fn next_in_sector(&self, id: ActorId) -> Option<ActorId> {
        self.by_sector.after(id)
    }

    #[inline]
    pub fn in_block(&self, block: usize) -> impl Iterator<Item = ActorId> {
        self.by_block.members(block)
    }

    /// The box that holds the centre of every actor that reaches into another.
    #[inline]
    fn grown(&self, area: Bounds) -> Bounds {
        let grown = |at: Fixed, by: Fixed| Fixed(at.0.saturating_add(by.0));
        let corner = |at: Point, by| Point { x: grown(at.x, by), y: grown(at.y, by) };
        Bounds { min: corner(area.min, -self.max_radius), max: corner(area.max, self.max_radius) }
    }

    /// Offers every actor that reaches into a box, and some that are only near it, until one is
    /// `wanted`.
    #[inline(always)]
    pub fn find_near(
        &self,
        level: &Level,
        area: Bounds,
        mut wanted: impl FnMut(ActorId, &Actor) -> bool,
    ) -> Option<ActorId> {
        for row in level.blockmap.rows_near(&self.grown(area)) {
            let found = self.by_block.find(
                row,
                #[inline(always)]
                |id| wanted(id, &self[id]),
            );
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// The same actors, one by one.
    #[inline]
    pub fn near(&self, level: &Level, area: Bounds) -> impl Iterator<Item = ActorId> {
        level.blockmap.blocks_near(self.grown(area)).flat_map(|block| self.by_block.members(block))
    }

    /// Goes through the same actors, and leaves them free to change meanwhile.
    #[inline]
    pub fn cursor(
        &self,
        level: &Level,
        area: Bounds,
    ) -> Cursor<impl Iterator<Item = usize> + use<>> {
        Cursor { blocks: level.blockmap.blocks_near(self.grown(area)), next: None }
    }

    /// An actor's target, while that lives.
    #[inline]
    pub fn live_target(&self, id: ActorId) -> Option<ActorId> {
        self[id].target.filter(|&target| self[target].is(Flags::SHOOTABLE))
    }

    /// Whether two actors are one, or are selves of a time traveller. Those never hit each other.
    #[inline]
    pub fn are_one(&self, one: ActorId, other: ActorId) -> bool {
        let is_self = |id: ActorId| self[id].is(Flags::ECHO) || self[id].player.is_some();
        let is_echo = |id: ActorId| self[id].is(Flags::ECHO);
        one == other || is_self(other) && is_self(one) && (is_echo(one) || is_echo(other))
    }
}

/// A walk through the actors of some blocks. None is visited twice unless it moves.
pub(crate) struct Cursor<Blocks> {
    blocks: Blocks,
    next: Option<ActorId>,
}

impl<Blocks: Iterator<Item = usize>> Cursor<Blocks> {
    #[inline]
    pub fn next(&mut self, actors: &Actors) -> Option<ActorId> {
        loop {
            let Some(id) = self.next else {
                self.next = actors.in_block(self.blocks.next()?).next();
                continue;
            };
            self.next = actors.by_block.after(id);
            if !actors[id].is(Flags::GONE) {
                return Some(id);
            }
        }
    }
}
