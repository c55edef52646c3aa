//! A thing in play.

use sector0_level::{Figure, Glow, SectorId, ids};
use sector0_math::{Angle, Bounds, Fixed, Point};

use crate::things::{Body, Flags, StateId, TypeId, Types};

ids! {
    /// Indexes [`World::actors`](crate::World::actors).
    ActorId;
}

/// The player, a monster, an item or a decoration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    /// Its centre.
    pub at: Point,
    /// The height of its feet.
    pub z: Fixed,
    /// Where it faces.
    pub angle: Angle,
    /// Map units per tic, across the map.
    pub velocity: Point,
    /// Map units per tic, upwards.
    pub rise: Fixed,
    /// The sector that holds its centre.
    pub sector: SectorId,
    /// What it stands on and what is over it.
    pub room: Room,
    /// Its size and nature.
    pub body: Body,
    /// What it shows, unless it is invisible.
    pub(crate) animation: Option<Animation>,
}

/// The space between a floor and a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Room {
    pub floor: Fixed,
    pub ceiling: Fixed,
}

impl Room {
    pub(crate) fn of(sector: &sector0_level::Sector) -> Self {
        Self { floor: sector.floor.height, ceiling: sector.ceiling.height }
    }

    /// The space that both have.
    pub(crate) fn shared(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    /// Negative if the ceiling is under the floor.
    pub fn height(self) -> Fixed {
        Fixed(self.ceiling.0.saturating_sub(self.floor.0))
    }
}

/// A place in a type's sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Animation {
    pub kind: TypeId,
    pub state: StateId,
    /// 0 in a state that lasts for ever.
    pub tics_left: u16,
}

impl Animation {
    pub fn tick(&mut self, types: &Types) {
        if self.tics_left == 1 {
            self.state = types.after(self.kind, self.state);
            self.tics_left = types.states[self.state].tics;
        } else {
            self.tics_left = self.tics_left.saturating_sub(1);
        }
    }
}

impl Actor {
    /// The square that it covers.
    pub fn footprint(&self) -> Bounds {
        Bounds::around(self.at, self.body.radius)
    }

    /// Stops it, on the floor or hanging from the ceiling.
    pub(crate) fn rest_in(&mut self, room: Room) {
        let hangs = self.body.flags.contains(Flags::HANGING);
        self.z = if hangs { room.ceiling - self.body.height } else { room.floor };
        (self.room, self.velocity, self.rise) = (room, Point::ZERO, Fixed::ZERO);
    }

    pub(crate) fn figure(&self, types: &Types) -> Option<Figure> {
        let state = &types.states[self.animation?.state];
        let glow = if self.body.flags.contains(Flags::SHADOW) { Glow::Shadow } else { state.glow };
        Some(Figure { at: self.at, z: self.z, angle: self.angle, pose: state.pose, glow })
    }
}
