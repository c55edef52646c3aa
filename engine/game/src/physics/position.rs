//! Whether an actor fits at a point. Monsters and all else but players and missiles move by this
//! test: a whole step at a time, or not at all.

use sector0_level::{Level, LinedefFlags, SectorId};
use sector0_math::{Bounds, Fixed, Point};

use super::obstacle::find_under;
use super::{MAX_CLIMB, sector_at};
use crate::actor::{Actor, ActorId, Actors, Opening};
use crate::definitions::things::Flags;

/// Why a step cannot be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blocked {
    Actor(ActorId),
    /// Or an opening that is too low.
    Wall,
    /// It would fit there, at another height.
    Height {
        floor: Fixed,
    },
    /// It would stand over a drop.
    Dropoff,
}

/// What there is at the end of a step.
pub(crate) struct Footing {
    pub opening: Opening,
    pub sector: SectorId,
    lowest_floor: Fixed,
    /// Whether any linedef that it overlaps has a special.
    pub is_on_special: bool,
}

impl Footing {
    /// That of an actor which walls do not stop, and which feels only the sector at its centre.
    #[cold]
    pub fn unclipped(level: &Level, to: Point) -> Self {
        let sector = sector_at(level, to);
        let opening = Opening::of(&level.state.sectors[sector]);
        Self { opening, sector, lowest_floor: opening.floor, is_on_special: false }
    }
}

/// Whether an actor can step to `to` from its present height.
#[inline]
pub(crate) fn check_step(
    level: &Level,
    actors: &Actors,
    actor: &Actor,
    to: Point,
) -> Result<Footing, Blocked> {
    let footing = check_position(level, actors, actor, to)?;
    let Opening { floor, ceiling } = footing.opening;
    if floor - actor.z > MAX_CLIMB || actor.top() > ceiling {
        return Err(Blocked::Height { floor });
    }
    if !actor.is(Flags::FLOATING | Flags::CORPSE | Flags::DROPOFF | Flags::CARRIED)
        && floor - footing.lowest_floor > MAX_CLIMB
    {
        return Err(Blocked::Dropoff);
    }
    Ok(footing)
}

/// Whether there is space for an actor at `to`, at some height.
#[inline(always)]
pub(crate) fn check_position(
    level: &Level,
    actors: &Actors,
    actor: &Actor,
    to: Point,
) -> Result<Footing, Blocked> {
    check_actors(level, actors, actor, to)?;
    check_lines(level, actor, to)
}

/// Whether a solid actor would meet another at `to`.
#[inline]
pub(crate) fn check_actors(
    level: &Level,
    actors: &Actors,
    mover: &Actor,
    to: Point,
) -> Result<(), Blocked> {
    if !mover.is(Flags::SOLID) {
        return Ok(());
    }
    find_blocker(level, actors, mover, to, &mut |_| true)
        .map_or(Ok(()), |id| Err(Blocked::Actor(id)))
}

/// The first actor that is in a mover's way at `to`, and is `wanted`. Whatever the mover overlaps
/// already, itself included, lets it go.
#[inline(never)]
pub(super) fn find_blocker(
    level: &Level,
    actors: &Actors,
    mover: &Actor,
    to: Point,
    wanted: &mut dyn FnMut(&Actor) -> bool,
) -> Option<ActorId> {
    let (from, radius) = (mover.at, mover.body.radius);
    actors.find_near(level, Bounds::around(to, radius), |_, other| {
        other.overlaps(to, radius)
            && !other.overlaps(from, radius)
            && other.blocks(mover)
            && wanted(other)
    })
}

/// Whether the linedefs leave space for an actor at `to`, at some height.
pub(crate) fn check_lines(level: &Level, actor: &Actor, to: Point) -> Result<Footing, Blocked> {
    let radius = actor.body.radius;
    let mut blocking = LinedefFlags::BLOCKING;
    if actor.body.flags & (Flags::MONSTER | Flags::FRIEND) == Flags::MONSTER {
        blocking |= LinedefFlags::BLOCKS_MONSTERS;
        blocking.set(LinedefFlags::BLOCKS_LAND_MONSTERS, !actor.is(Flags::FLOATING));
    }
    let mut opening = Opening { floor: Fixed::MIN, ceiling: Fixed::MAX };
    let (mut lowest_floor, mut is_on_special) = (Fixed::MAX, false);
    let wall = find_under(level, to, radius, &mut |id| {
        let (linedef, state) = (&level.linedefs[id], &level.state.linedefs[id]);
        is_on_special |= state.special != 0;
        let is_shut =
            linedef.flags.contains(LinedefFlags::SLIDING) && state.slid < linedef.line.length;
        let Some(back) = linedef.back.filter(|_| !is_shut && !linedef.flags.intersects(blocking))
        else {
            return true;
        };
        for side in [linedef.front, back] {
            let beside = Opening::of(&level.state.sectors[level.sidedefs[side].sector]);
            (opening, lowest_floor) = (opening.intersect(beside), lowest_floor.min(beside.floor));
        }
        false
    });
    if wall.is_some() {
        return Err(Blocked::Wall);
    }
    let sector = sector_at(level, to);
    let opening = opening.intersect(Opening::of(&level.state.sectors[sector]));
    if opening.height() < actor.body.height {
        return Err(Blocked::Wall);
    }
    Ok(Footing { opening, sector, lowest_floor: lowest_floor.min(opening.floor), is_on_special })
}
