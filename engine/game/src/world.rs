//! A level in play: setting it up, and the order of a tic.

use alloc::{rc::Rc, vec::Vec};

use sector0_level::{Figure, Figures, Id, Level, NoMemory, SectorId, Table, Thing, ThingFlags};
use sector0_math::{Angle, Bounds, Fixed, Point};

use crate::actor::Animation;
use crate::doors::Door;
use crate::lists::Lists;
use crate::things::{Body, IDLE, Types};
use crate::{Actor, ActorId, Command, Player, Room, player};

/// Why a level cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SetupError {
    #[error("the map has no start for the player (a thing of type 1)")]
    NoStart,
    #[error(transparent)]
    NoMemory(#[from] NoMemory),
}

/// Everything that changes in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    pub(crate) level: Level,
    pub(crate) actors: Table<ActorId, Actor>,
    pub(crate) player: Player,
    pub(crate) doors: Vec<Door>,
    pub(crate) tic: u32,
    /// The game's rules, which play never changes.
    types: Rc<Types>,
    by_block: Lists,
    by_sector: Lists,
    /// The greatest radius of any actor: how far one can reach out of its block.
    widest: Fixed,
}

impl World {
    /// Peoples a level for one player on the middle skill.
    pub fn new(level: Level, types: Rc<Types>) -> Result<Self, SetupError> {
        let start = level.things.iter().rfind(|thing| thing.kind == Thing::PLAYER_START);
        let start = *start.ok_or(SetupError::NoStart)?;
        let most = level.things.len();
        let mut world = Self {
            actors: Table::default(),
            player: Player::new(ActorId(0)),
            doors: Vec::with_capacity(16),
            tic: 0,
            by_block: Lists::new(level.blocks.count(), most)?,
            by_sector: Lists::new(level.sectors.len(), most)?,
            widest: Fixed::ZERO,
            level,
            types,
        };
        world.actors.try_reserve_exact(most).map_err(NoMemory::from)?;
        world.player.actor = world.spawn(start, player::BODY, None);
        for index in 0..most {
            world.spawn_listed(index);
        }
        Ok(world)
    }

    /// Moves everything on by one tic.
    pub fn tick(&mut self, command: Command) {
        self.obey(command);
        self.move_doors();
        for animation in self.actors.iter_mut().filter_map(|actor| actor.animation.as_mut()) {
            animation.tick(&self.types);
        }
        self.tic = self.tic.wrapping_add(1);
    }

    /// The level, with its doors as they now stand.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Everything in the level, the player included.
    pub fn actors(&self) -> &Table<ActorId, Actor> {
        &self.actors
    }

    /// The player's body.
    pub fn player(&self) -> &Actor {
        &self.actors[self.player.actor]
    }

    /// How many tics have passed.
    pub fn tic(&self) -> u32 {
        self.tic
    }

    /// Stands the player on the floor at a point, whatever is in the way.
    pub fn place_player(&mut self, at: Point, angle: Angle) {
        self.player = Player::new(self.player.actor);
        self.relocate(self.player.actor, at);
        let actor = &mut self.actors[self.player.actor];
        actor.angle = angle;
        actor.rest_in(Room::of(&self.level.sectors[actor.sector]));
    }

    /// Moves an actor's centre, keeping it on the right lists.
    pub(crate) fn relocate(&mut self, id: ActorId, to: Point) {
        let (actor, blocks) = (&mut self.actors[id], &self.level.blocks);
        let sector = self.level.sector_at(to);
        self.by_block.transfer(id, blocks.block_at(actor.at), blocks.block_at(to));
        self.by_sector.transfer(id, actor.sector.index(), sector.index());
        (actor.at, actor.sector) = (to, sector);
    }

    /// Every actor that reaches into a square, and some that are only near it.
    pub(crate) fn actors_near(&self, at: Point, radius: Fixed) -> impl Iterator<Item = ActorId> {
        let blocks = self.level.blocks.blocks_near(Bounds::around(at, radius + self.widest));
        blocks.flat_map(|block| self.by_block.members(block))
    }

    /// Lets the things in a sector follow its floor and ceiling.
    pub(crate) fn carry_things(&mut self, sector: SectorId) {
        for id in self.by_sector.members(sector.index()).filter(|&id| id != self.player.actor) {
            self.actors[id].rest_in(Room::of(&self.level.sectors[sector]));
        }
    }

    fn spawn_listed(&mut self, index: usize) {
        let thing = self.level.things[index];
        let appears = thing.flags & (ThingFlags::MEDIUM | ThingFlags::MULTIPLAYER);
        if appears != ThingFlags::MEDIUM || matches!(thing.kind, 1..=4 | 11) {
            return;
        }
        let Some(kind) = self.types.numbered(thing.kind) else { return };
        let animation = self.types.sequence(kind, IDLE).map(|state| {
            // The first state is cut short, so that a row of torches does not flicker in step.
            let tics = self.types.states[state].tics;
            Animation {
                kind,
                state,
                tics_left: tics - (index as u16).checked_rem(tics).unwrap_or(0),
            }
        });
        self.spawn(thing, self.types.body(kind), animation);
    }

    fn spawn(&mut self, thing: Thing, body: Body, animation: Option<Animation>) -> ActorId {
        let Thing { at, angle, .. } = thing;
        let sector = self.level.sector_at(at);
        let room = Room::of(&self.level.sectors[sector]);
        let (z, velocity, rise) = (room.floor, Point::ZERO, Fixed::ZERO);
        let mut actor = Actor { at, z, angle, velocity, rise, sector, room, body, animation };
        actor.rest_in(room);
        let id = self.actors.add(actor);
        self.by_block.insert(self.level.blocks.block_at(at), id);
        self.by_sector.insert(sector.index(), id);
        self.widest = self.widest.max(body.radius);
        id
    }
}

impl Figures for World {
    fn in_sector(&self, sector: SectorId, visit: &mut dyn FnMut(&Figure)) {
        let here = self.by_sector.members(sector.index());
        here.filter_map(|id| self.actors[id].figure(&self.types)).for_each(|figure| visit(&figure));
    }
}
