//! The level with the actors in it: spawning them, setting their states, and their sounds.
//!
//! This is what most parts of the game share. It knows nothing of players, specials or noise.

use alloc::{boxed::Box, rc::Rc, vec::Vec};

use sector0_level::{Level, Thing, ThingFlags};
use sector0_math::{Angle, Fixed, Point};
use sector0_memory::NoMemory;
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::actor::{Actor, ActorId, Actors, Ai, Opening, PlayerId};
use crate::definitions::Rules;
use crate::definitions::basics::Skill;
use crate::definitions::things::{Flags, Link, Sound, State, StateId, Type, TypeId, labels};
use crate::event::{Audience, Event, Events};
use crate::netgame::{Netgame, Standing};
use crate::physics::{GRAVITY, gravity_on};
use crate::random::Random;
use crate::sector_lines::SectorLines;

/// The kills, items or secrets that the players have got, out of all that there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Count {
    pub got: u32,
    pub of: u32,
}

/// The level's statistics, as the intermission shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Tally {
    pub kills: Count,
    pub items: Count,
    pub secrets: Count,
    /// This level's part of [`Inventory::score`](crate::Inventory::score).
    pub score: u32,
}

/// The level and its actors: the part of a world that nearly all of the game needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scene {
    pub level: Level,
    pub actors: Actors,
    pub random: Random,
    pub skill: Skill,
    pub tally: Tally,
    pub tic: u32,
    /// None in a game for one.
    pub netgame: Option<Box<Netgame>>,

    // These never change, or last no longer than a tic.
    pub rules: Rc<Rules>,
    pub sector_lines: SectorLines,
    pub events: Events,
    /// The friendly monsters as this tic began.
    pub friends: Vec<ActorId>,
    /// False if there has never been one, which saves looking.
    pub has_friends: bool,
}

impl Scene {
    /// It has no actors yet.
    pub fn new(level: Level, rules: Rc<Rules>, skill: Skill, seed: u32) -> Result<Self, NoMemory> {
        Ok(Self {
            actors: Actors::new(&level)?,
            random: Random(seed),
            skill,
            tally: Tally::default(),
            tic: 0,
            netgame: None,
            rules,
            sector_lines: SectorLines::new(&level)?,
            events: Events::new(),
            friends: Vec::new(),
            has_friends: false,
            level,
        })
    }

    /// Spawns the map's things, other than players' starts, and counts the monsters and items.
    pub fn spawn_map_things(&mut self) {
        for index in 0..self.level.things.len() {
            let Thing { kind, flags, .. } = self.level.things[index];
            if self.has_things_with(flags)
                && !matches!(kind, 1..=4 | Thing::DEATHMATCH_START)
                && self.admits(kind)
                && let Some(id) = self.spawn_map_thing(index as u32)
            {
                let (actor, Tally { items, kills, .. }) = (&self.actors[id], &mut self.tally);
                let count = if actor.is(Flags::PICKUP) { items } else { kills };
                count.of += u32::from(actor.is(Flags::COUNTS) && !actor.is(Flags::FRIEND));
            }
        }
    }

    /// Whether a map's thing with these flags appears on this skill, and in this kind of game.
    pub fn has_things_with(&self, flags: ThingFlags) -> bool {
        let barring = self.netgame.as_ref().map(|it| it.rules.barring_flag());
        self.skill.has_things_with(flags)
            && !flags.contains(barring.unwrap_or(ThingFlags::MULTIPLAYER))
    }

    /// Whether a netgame's rules let in the things of this number.
    fn admits(&self, number: u16) -> bool {
        let types = &self.rules.types;
        self.netgame.as_ref().is_none_or(|netgame| {
            let admits =
                |kind| netgame.rules.admits(types.body(kind).flags, types.pickup_effects(kind));
            types.numbered(number).is_some_and(admits)
        })
    }

    /// In a netgame, adds one to a count of a player's.
    pub fn credit(&mut self, id: PlayerId, count: fn(&mut Standing) -> &mut u16) {
        if let Some(count) = self.netgame.as_mut().map(|it| count(it.standing(id))) {
            *count = count.saturating_add(1);
        }
    }

    pub fn spawn_map_thing(&mut self, index: u32) -> Option<ActorId> {
        let thing = *self.level.things.get(index as usize)?;
        let id = self.spawn(self.rules.types.numbered(thing.kind)?, thing.at, thing.angle)?;
        let actor = &mut self.actors[id];
        actor.ai.spawn_point = Some(index);
        if thing.flags.contains(ThingFlags::AMBUSH) {
            actor.body.flags |= Flags::AMBUSH;
        }
        if thing.flags.contains(ThingFlags::FRIENDLY) {
            actor.body.flags |= Flags::FRIEND;
            self.has_friends = true;
        }
        // The first state is cut short, so that torches do not flicker, or monsters look, in step.
        if let Some(early) = (index as u16).checked_rem(actor.tics_left) {
            actor.tics_left -= early;
            actor.body.flags -= Flags::FRESH;
        }
        Some(id)
    }

    /// Puts a new actor on the floor, or under the ceiling if it hangs. None if the table is full.
    pub fn spawn(&mut self, kind: TypeId, at: Point, angle: Angle) -> Option<ActorId> {
        let (&Type { body, health, reaction_time, ref patched, .. }, sector) =
            (&self.rules.types.types[kind], self.level.sector_at(at));
        let reaction_time = if self.skill == Skill::Nightmare { 0 } else { reaction_time };
        let ai = Ai { reaction_time, ..Ai::default() };
        let mut actor = Actor { kind, at, angle, sector, body, health, ai, ..Actor::default() };
        actor.rest_in(Opening::of(&self.level.state.sectors[sector]));
        if patched.starts_at_ceiling {
            actor.z = actor.opening.ceiling - body.height;
        }
        let (falls, skips_first_actions) = (patched.has_gravity, patched.skips_first_actions);
        let id = self.actors.add(&self.level, actor)?;
        self.has_friends |= body.flags.contains(Flags::FRIEND);
        if falls {
            self.set_missile_gravity(id);
        }
        self.start_sequence(id, labels::IDLE);
        if skips_first_actions {
            self.actors[id].body.flags -= Flags::FRESH;
        }
        Some(id)
    }

    /// How much faster an actor falls in each tic, unless it floats. One that bounces goes by its mass.
    pub fn gravity_of(&self, id: ActorId) -> Fixed {
        match &self.actors[id] {
            it if it.is(Flags::BOUNCES) => {
                Fixed(GRAVITY.0 / 256 * i32::from(self.type_of(id).mass.min(4096)))
            }
            it => gravity_on(it),
        }
    }

    /// Has a missile fall as its flags say.
    pub fn set_missile_gravity(&mut self, id: ActorId) {
        let (gravity, actor) = (self.gravity_of(id), &mut self.actors[id]);
        if actor.is(Flags::MISSILE) && !actor.is(Flags::GHOST) {
            actor.ai.count =
                if actor.is(Flags::FLOATING) { 0 } else { (gravity.0 >> Ai::GRAVITY_SHIFT) as u16 };
        }
    }

    /// That of a missile, or the length of a monster's step.
    #[inline]
    pub fn speed_of(&self, id: ActorId) -> Fixed {
        let (kind, is_fast) = (self.type_of(id), self.skill == Skill::Nightmare);
        let [usual, fast] = kind.patched.speeds;
        let own = usual.unwrap_or(Fixed::int(kind.speed.into()));
        if !is_fast {
            return own;
        }
        let is_thrown = !kind.body.flags.contains(Flags::MONSTER);
        fast.unwrap_or(own.max(Fixed::int(if is_thrown { kind.fast_speed.into() } else { 0 })))
    }

    /// Makes an actor a friend if another is, and otherwise a foe.
    pub fn take_side_of(&mut self, id: ActorId, other: ActorId) {
        let is_friend = self.actors[other].is(Flags::FRIEND);
        self.actors[id].body.flags.set(Flags::FRIEND, is_friend);
    }

    /// Whether a link is an actor's `target`, and not its `owner`. A missile has them the other way.
    fn is_kept_in_target(&self, id: ActorId, link: Link) -> bool {
        (link == Link::Tracer) == self.type_of(id).body.flags.contains(Flags::MISSILE)
    }

    /// Whom Doom would call an actor's target or tracer.
    pub fn linked(&self, id: ActorId, link: Link) -> Option<ActorId> {
        let actor = &self.actors[id];
        let other = if self.is_kept_in_target(id, link) { actor.target } else { actor.owner };
        other.filter(|&it| !self.actors[it].is(Flags::GONE))
    }

    pub fn link_mut(&mut self, id: ActorId, link: Link) -> &mut Option<ActorId> {
        let (is_target, actor) = (self.is_kept_in_target(id, link), &mut self.actors[id]);
        if is_target { &mut actor.target } else { &mut actor.owner }
    }

    /// Spawns a puff, blood, fog or the like at a height, if the game has such a type.
    pub fn spawn_effect(&mut self, kind: Option<TypeId>, at: Point, z: Fixed) -> Option<ActorId> {
        let kind = kind.filter(|_| self.sector_lines.extent.contains(at))?;
        let id = self.spawn(kind, at, Angle::ZERO)?;
        self.actors[id].z = z.max(self.actors[id].z);
        Some(id)
    }

    pub fn spawn_fog(&mut self, at: Point, z: Fixed) {
        if let Some(fog) = self.spawn_effect(self.rules.types.fog, at, z) {
            self.start_any_sound(fog, self.type_of(fog).wake_sound);
        }
    }

    pub fn remove(&mut self, id: ActorId) {
        self.actors.remove(&self.level, id);
    }

    pub fn set_position(&mut self, id: ActorId, to: Point) {
        self.actors.set_position(&self.level, id, to);
    }

    /// Stands an actor still on the floor at a point, whatever is in the way.
    pub fn place(&mut self, id: ActorId, at: Point, angle: Angle) {
        self.set_position(id, at);
        let actor = &mut self.actors[id];
        actor.angle = angle;
        actor.rest_in(Opening::of(&self.level.state.sectors[actor.sector]));
    }

    #[inline]
    pub fn type_of(&self, id: ActorId) -> &Type {
        &self.rules.types.types[self.actors[id].kind]
    }

    /// The number by which maps place things like this one.
    pub fn type_number(&self, id: ActorId) -> Option<u16> {
        self.type_of(id).number.filter(|_| !self.actors[id].is(Flags::GONE))
    }

    pub fn has_sequence(&self, id: ActorId, label: Name) -> bool {
        self.rules.types.sequence(self.actors[id].kind, label).is_some()
    }

    /// Sends an actor to the first state of one of its sequences. False if it has no such sequence.
    pub fn start_sequence(&mut self, id: ActorId, label: Name) -> bool {
        let actor = &self.actors[id];
        let first = self.rules.types.sequence(actor.kind, label).filter(|_| !actor.is(Flags::GONE));
        first.inspect(|&state| self.set_state(id, state)).is_some()
    }

    /// The state's actions wait for the actor's own turn.
    pub fn set_state(&mut self, id: ActorId, state: StateId) {
        let (actor, &State { tics, quickens, .. }) =
            (&mut self.actors[id], &self.rules.types.states[state]);
        let is_fast = self.skill == Skill::Nightmare
            && (quickens || actor.is(Flags::QUICKENS) && actor.health > 0);
        actor.tics_left = if is_fast { tics.div_ceil(2) } else { tics };
        actor.state = Some(state);
        actor.body.flags |= Flags::FRESH;
    }

    /// Starts a sequence that an action asks for. In Doom's tables, one that is missing leads to the
    /// state in which things vanish.
    #[inline]
    pub fn jump(&mut self, id: ActorId, label: Name) {
        if !self.start_sequence(id, label) && self.rules.types.is_patched {
            self.remove(id);
        }
    }

    /// Sends an actor on from a state that is over.
    #[inline]
    pub fn leave_state(&mut self, id: ActorId, state: StateId) {
        match self.rules.types.after(self.actors[id].kind, state) {
            Some(next) => self.set_state(id, next),
            None => self.remove(id),
        }
    }

    /// Starts one of a type's choice of sounds.
    pub fn start_any_sound(&mut self, origin: ActorId, sound: Sound) {
        let choices = sound.choices();
        // The tic chooses, so that a game's sounds draw no random numbers.
        match (self.tic as usize).checked_rem(choices.len()).map(|choice| choices[choice]) {
            Some(name) if !sound.is_loud => self.start_sound(origin, name),
            name => self.events.sound(name, None),
        }
    }

    #[inline(never)]
    pub fn start_sound(&mut self, origin: ActorId, name: Name) {
        let actor = &self.actors[origin];
        let maker = actor.player.filter(|_| !actor.is_doll());
        let audience = maker.map_or(Audience::Everyone, Audience::MadeBy);
        self.events.emit(audience, Event::Sound { name, from: Some(actor.at) });
    }
}
