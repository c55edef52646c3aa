//! A thing in play, which Doom calls a map object, and the table of them.

mod lists;
mod table;

use core::cell::Cell;

use sector0_level::{Billboard, LinedefId, Sector, SectorId, SpriteLight, ids};
use sector0_math::{Angle, Bounds, Fixed, Point};
use serde::{Deserialize, Serialize};

use crate::definitions::things::{Body, Flags, State, StateId, TypeId, Types};
pub(crate) use table::Actors;

ids! {
    /// Indexes [`World::actors`](crate::World::actors).
    ActorId;
}

/// The most players in a world, echoes included.
pub const MAX_PLAYERS: usize = 4;

/// A place in the table of players, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// Player 1, whom every world has.
    pub const FIRST: Self = Self(0);
}

/// A player's body, a monster, a missile, an item or a decoration.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
// That makes it 128 bytes, so indexing shifts where a 486 would take 17 clocks to multiply.
#[repr(align(32))]
pub struct Actor {
    /// Its type.
    pub kind: TypeId,
    /// Its centre.
    pub at: Point,
    /// The height of its feet.
    pub z: Fixed,
    /// Where it faces.
    pub angle: Angle,
    /// Horizontal momentum, in map units per tic.
    pub velocity: Point,
    /// Vertical momentum, in map units per tic upwards.
    pub rise: Fixed,
    /// The sector that holds its centre.
    pub sector: SectorId,
    /// The highest floor and the lowest ceiling that it touches.
    pub opening: Opening,
    /// Its radius, height and flags.
    pub body: Body,
    /// It is dead at 0 or less.
    pub health: i32,
    /// Whom it chases or homes in on.
    pub target: Option<ActorId>,
    /// Who is blamed for its damage: a missile's shooter, or a corpse's or a barrel's killer.
    pub(crate) owner: Option<ActorId>,
    /// None if its type has no sequence to start in.
    pub(crate) state: Option<StateId>,
    /// 0 in a state that lasts for ever.
    pub(crate) tics_left: u16,
    pub(crate) ai: Ai,
    /// The player whom it belongs to. One that is not that player's [`body`](crate::Player::body)
    /// is a voodoo doll. A save holds this with the players.
    #[serde(skip)]
    pub player: Option<PlayerId>,
    /// The bits of Doom's word of flags that differ from its type's. A save holds this apart.
    #[serde(skip)]
    pub(crate) toggled_bits: u32,
    /// It has nothing to do but count its state down.
    #[serde(skip)]
    pub(crate) is_resting: Cached<bool>,
    /// The newest keyframe has it as it is, but for that count.
    #[serde(skip)]
    pub(crate) is_in_keyframe: Cached<bool>,
    /// What last hid something from it, and most likely still does.
    #[serde(skip)]
    pub(crate) hiding_linedef: Cached<LinedefId>,
}

/// Something found out about an actor, which is no part of its state. A copy of the actor may be
/// changed or put in another's place, so it has the default.
#[derive(Debug, Default)]
pub(crate) struct Cached<T: Copy>(pub Cell<T>);

impl<T: Copy + Default> Clone for Cached<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Copy> PartialEq for Cached<T> {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T: Copy> Eq for Cached<T> {}

/// The counters of a monster's behaviour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ai {
    pub move_dir: Option<MoveDir>,
    /// Steps until it chooses a new direction, or tics until `every` lets its actions go on.
    pub move_count: u8,
    /// Steps until it may first shoot.
    pub reaction_time: u8,
    /// Steps for which it keeps its target, whoever else hurts it.
    pub threshold: u8,
    /// A corpse's age, a ghost missile's tics to fly, an arcing missile's gravity, or the number
    /// of a spawn shooter's throws.
    pub count: u16,
    /// Its place among the level's things, if it is one of them.
    pub spawn_point: Option<u32>,
}

impl Ai {
    /// A missile's gravity is kept in [`Self::count`] without so many of its low bits.
    pub const GRAVITY_SHIFT: u32 = 6;
}

/// One of the eight directions in which monsters walk, anticlockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MoveDir(pub u8);

impl MoveDir {
    const SHIFT: u32 = 29;

    pub fn nearest(angle: Angle) -> Self {
        Self(((angle + Angle(1 << (Self::SHIFT - 1))).0 >> Self::SHIFT) as u8)
    }

    pub fn angle(self) -> Angle {
        Angle(u32::from(self.0) << Self::SHIFT)
    }
}

/// A range of heights, most often the space between a floor and a ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Opening {
    pub floor: Fixed,
    pub ceiling: Fixed,
}

impl Opening {
    pub(crate) fn of(sector: &Sector) -> Self {
        Self { floor: sector.floor.height, ceiling: sector.ceiling.height }
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    pub(crate) fn contains(self, z: Fixed) -> bool {
        self.floor <= z && z <= self.ceiling
    }

    /// Negative if the ceiling is under the floor.
    pub fn height(self) -> Fixed {
        Fixed(self.ceiling.0.saturating_sub(self.floor.0))
    }

    /// How far its middle is above a height.
    pub(crate) fn middle_above(self, z: Fixed) -> Fixed {
        self.floor - z + (self.height() >> 1)
    }
}

impl Actor {
    /// To be called by whoever may change it.
    #[inline]
    fn mark_changed(&mut self) {
        (self.is_resting, self.is_in_keyframe) = Default::default();
    }

    /// Whether it has any of these flags.
    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.body.flags.intersects(flags)
    }

    /// Whether it is a voodoo doll: a player's, and yet one of the map's things.
    #[inline]
    pub fn is_doll(&self) -> bool {
        self.player.is_some() && self.ai.spawn_point.is_some()
    }

    /// Whether it is on the players' side.
    #[inline]
    pub fn is_friendly(&self) -> bool {
        self.player.is_some() || self.is(Flags::FRIEND)
    }

    /// Its bounding box.
    pub fn footprint(&self) -> Bounds {
        Bounds::around(self.at, self.body.radius)
    }

    /// The height of its top.
    pub fn top(&self) -> Fixed {
        self.z + self.body.height
    }

    /// The height of its middle.
    pub fn waist(&self) -> Fixed {
        self.z + (self.body.height >> 1)
    }

    /// From its feet to its top.
    pub(crate) fn heights(&self) -> Opening {
        Opening { floor: self.z, ceiling: self.top() }
    }

    /// The height from which its hitscans start.
    pub(crate) fn shoot_z(&self) -> Fixed {
        self.waist() + Fixed::int(8)
    }

    /// Whether its square and another overlap, and do not merely touch.
    #[inline]
    pub fn overlaps(&self, centre: Point, radius: Fixed) -> bool {
        // Once moved by the reach, a length between minus and plus that takes one comparison.
        let reach = (self.body.radius + radius).0;
        let is_within =
            |length: Fixed| (length.0.wrapping_add(reach - 1) as u32) < 2 * reach as u32 - 1;
        reach > 0 && is_within(self.at.x - centre.x) && is_within(self.at.y - centre.y)
    }

    /// The distance to a point, within 4%.
    pub fn distance_to(&self, point: Point) -> Fixed {
        let (across, up) = ((point.x - self.at.x).abs(), (point.y - self.at.y).abs());
        let (long, short) = (across.max(up), across.min(up));
        Fixed((long - (long >> 5)).0.saturating_add(((short >> 2) + (short >> 3)).0))
    }

    /// Whether it stands in a mover's way. An echo walks through all, and a player through it.
    #[inline]
    pub(crate) fn blocks(&self, mover: &Self) -> bool {
        self.is(Flags::SOLID)
            && !mover.is(Flags::ECHO)
            && !(self.is(Flags::ECHO) && mover.player.is_some())
    }

    /// Turns towards an angle, by no more than `most`.
    pub(crate) fn turn_towards(&mut self, angle: Angle, most: Angle) {
        let most = most.signed();
        self.angle += Angle((angle - self.angle).signed().clamp(-most, most) as u32);
    }

    /// Whether so many tics of its states have passed since this last said so.
    pub(crate) fn is_due(&mut self, tics: u8) -> bool {
        let is_due = self.ai.move_count == 0;
        let left = if is_due { tics } else { self.ai.move_count };
        self.ai.move_count = u16::from(left).saturating_sub(self.tics_left) as u8;
        is_due
    }

    /// Takes a conveyor's or a pusher's thrust.
    pub(crate) fn push(&mut self, thrust: Point) {
        self.velocity += thrust;
        self.body.flags |= Flags::CARRIED;
    }

    /// Stops it, on the floor or hanging from the ceiling.
    pub(crate) fn rest_in(&mut self, opening: Opening) {
        let hangs = self.is(Flags::HANGING);
        self.z = if hangs { opening.ceiling - self.body.height } else { opening.floor };
        (self.opening, self.velocity, self.rise) = (opening, Point::ZERO, Fixed::ZERO);
    }

    /// Gives it the opening at the end of a step, and lifts it on to that floor.
    pub(crate) fn step_into(&mut self, opening: Opening) {
        (self.opening, self.z) = (opening, self.z.max(opening.floor));
    }

    #[inline(always)]
    pub(crate) fn billboard(&self, types: &Types) -> Option<Billboard> {
        self.billboard_in(&types.states[self.state?])
    }

    /// How it would look in a state.
    #[inline(always)]
    pub(crate) fn billboard_in(&self, state: &State) -> Option<Billboard> {
        let unusual = Flags::SHADOW | Flags::INVISIBLE | Flags::TRANSLUCENT | Flags::COLOURS;
        let sprite_light = match self.is(unusual) {
            false => state.sprite_light,
            true if self.is(Flags::INVISIBLE) => return None,
            true if self.is(Flags::SHADOW) => SpriteLight::Shadow,
            true if let Some(colour) = self.body.flags.colour() => SpriteLight::Translated(colour),
            true if state.sprite_light == SpriteLight::Bright => SpriteLight::BrightTranslucent,
            true => SpriteLight::Translucent,
        };
        let (at, z, angle) = (self.at, self.z, self.angle);
        Some(Billboard { at, z, angle, sprite_frame: state.sprite_frame?, sprite_light })
    }
}
