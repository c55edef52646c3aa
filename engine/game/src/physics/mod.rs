//! Collision and traces. These read the level and the actors, and decide where something can go
//! or what a line meets; their callers do the moving.
//!
//! ```text
//!   slide, obstacle    a player's move, which slides along walls
//!   position           whether anything else fits at a point
//!   trace              straight lines, for sight, hitscans and the use key
//! ```

pub(crate) mod obstacle;
pub(crate) mod position;
pub(crate) mod slide;
pub(crate) mod trace;

use sector0_level::{Level, Linedef, SectorId};
use sector0_math::{Angle, Fixed, Point};

use crate::actor::{Actor, Opening};
use crate::definitions::things::Flags;

/// How far the eye of a player at rest is above the floor.
pub const EYE_HEIGHT: Fixed = Fixed::int(41);
/// The highest step that a body climbs.
pub(crate) const MAX_CLIMB: Fixed = Fixed::int(24);
/// In map units per tic, on each axis.
pub(crate) const MAX_SPEED: Fixed = Fixed::int(30);
/// The fraction of its speed that a body on the floor keeps from tic to tic.
pub(crate) const FRICTION: Fixed = Fixed::ratio(29, 32);
/// Slower than this, a player who is not pushing stops.
pub(crate) const STOP_SPEED: Fixed = Fixed::ratio(1, 16);
/// What a floating monster rises or sinks in one go.
pub(crate) const FLOAT_SPEED: Fixed = Fixed::int(4);
/// How far autoaim looks.
pub(crate) const AIM_RANGE: Fixed = Fixed::int(1024);
/// Autoaim finds what is on the screen: up to 100 rows over a focal length of 160.
pub(crate) const MAX_AIM_SLOPE: Fixed = Fixed::ratio(100, 160);
/// In map units per tic per tic.
pub(crate) const GRAVITY: Fixed = Fixed::ONE;
const MAX_FALL: Fixed = Fixed::int(256);

/// [`Geometry::sector_at`](sector0_level::Geometry::sector_at), in one copy that stays in the cache.
#[inline(never)]
pub(crate) fn sector_at(level: &Level, point: Point) -> SectorId {
    level.sector_at(point)
}

/// The gap in a two-sided linedef.
#[inline]
pub(crate) fn line_opening(level: &Level, linedef: &Linedef) -> Option<Opening> {
    let beside = |side| Opening::of(&level.state.sectors[level.sidedefs[side].sector]);
    Some(beside(linedef.front).intersect(beside(linedef.back?)))
}

/// A length as Doom's successors measure it, which is up to 12% too long.
pub(crate) fn rough_length(step: Point) -> i32 {
    let (across, up) = (step.x.abs().floor(), step.y.abs().floor());
    across + up - (across.min(up) + 1) / 2
}

/// How a floor takes to feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Friction {
    /// The fraction of its speed that a body keeps from tic to tic.
    pub kept: Fixed,
    /// The speed that a unit of a command's force adds.
    grip: Fixed,
}

impl Friction {
    pub const USUAL: Self = Self { kept: FRICTION, grip: Fixed(1 << 11) };

    /// Mud from a line shorter than 100, and ice from a longer one. Both give little grip.
    pub fn of_line(length: i32) -> Self {
        let kept = 0xD000 + length * 0x1EB8 / 128;
        let grip =
            if kept > FRICTION.0 { (0x1_0092 - kept) * 14 / 43 } else { (kept - 0xDB34) * 5 / 64 };
        Self { kept: Fixed(kept).min(Fixed::ONE), grip: Fixed(grip.max(32)) }
    }

    /// How far a monster of some speed steps. The thickest mud halves that.
    #[inline]
    pub fn step_of(self, speed: Fixed) -> Fixed {
        if self.kept < FRICTION { (speed + speed * (self.grip * 32)) >> 1 } else { speed }
    }

    /// In mud it doubles, up to three times, as one gets going.
    #[inline]
    pub fn grip_at(self, velocity: Point) -> Fixed {
        if self.kept >= FRICTION {
            return self.grip;
        }
        let (across, up) = (velocity.x.abs().0, velocity.y.abs().0);
        let speed = across.max(up).saturating_add(across.min(up) / 2);
        Fixed(self.grip.0 << [15_000, 30_000, 60_000].iter().filter(|&&it| speed > it).count())
    }
}

#[inline(never)]
pub(crate) fn turned(step: Point, turn: Angle) -> Point {
    (Angle::of(step) + turn).unit() * step.length()
}

/// A tic of friction for a player's body or doll, unless it is in the air.
pub(crate) fn rub_on_floor(body: &mut Actor, friction: Friction, is_pushing: bool) {
    if body.z <= body.opening.floor {
        let is_slow = body.velocity.x.abs().max(body.velocity.y.abs()) < STOP_SPEED;
        body.velocity =
            if is_slow && !is_pushing { Point::ZERO } else { body.velocity * friction.kept };
    }
}

/// A tic of vertical movement. Gives the speed at which the actor hit the floor, if it did.
#[inline]
pub(crate) fn fall(actor: &mut Actor) -> Fixed {
    fall_under(actor, gravity_on(actor))
}

pub(crate) fn gravity_on(actor: &Actor) -> Fixed {
    if actor.is(Flags::LOW_GRAVITY) { GRAVITY >> 3 } else { GRAVITY }
}

/// The same under some gravity.
pub(crate) fn fall_under(actor: &mut Actor, gravity: Fixed) -> Fixed {
    let Opening { floor, ceiling } = actor.opening;
    if actor.is(Flags::HANGING) {
        return Fixed::ZERO;
    }
    if !actor.is(Flags::FLOATING) && actor.z > floor {
        actor.rise = (actor.rise - gravity).max(-MAX_FALL);
    }
    let wanted = Fixed(actor.z.0.saturating_add(actor.rise.0));
    actor.z = wanted.min(ceiling - actor.body.height).max(floor);
    let is_stopped = actor.z != wanted || actor.z == floor;
    if is_stopped { -core::mem::take(&mut actor.rise) } else { Fixed::ZERO }
}

/// How far a floating monster rises in a tic. It comes to its target's height once it is near.
pub(crate) fn hover(actor: &Actor, target: &Actor) -> Fixed {
    let above = target.z + (actor.body.height >> 1) - actor.z;
    let is_near = (actor.distance_to(target.at) >> 2) < above.abs() - (above.abs() >> 2);
    if is_near { above.clamp(-FLOAT_SPEED, FLOAT_SPEED) } else { Fixed::ZERO }
}
