//! The actions behind the code pointers of MBF and MBF21, most of which take a frame's arguments.

use sector0_math::{Angle, Fixed};

use super::{Dice, DoomBits, StateId, TypeId};

/// Doom's two links from one thing to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Whom a monster chases, or who shot a missile.
    Target,
    /// What it homes in on.
    Tracer,
}

/// When a jump is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// So many times in 256.
    Chance(u16),
    HealthBelow(i32),
    /// Within so wide a field of view, or any if that is 0.
    Sees(Link, Angle),
    Closer(Link, Fixed),
    HasBits(DoomBits),
    /// 0 is a shot's worth.
    AmmoBelow(u16),
    Firing {
        needs_ammo: bool,
    },
}

/// `docs/make/dehacked.md` lists the pointers. Triples are ahead, to the left and up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MbfAction {
    Die,
    Halt,
    /// A blast as great as its own missile damage.
    Detonate,
    Blast {
        damage: i32,
        radius: u16,
    },
    Mushroom {
        kind: TypeId,
        slope: Fixed,
        speed: Fixed,
    },
    /// What it spawns is on its side.
    Spawn {
        kind: TypeId,
        up: Fixed,
    },
    SpawnObject {
        kind: TypeId,
        turn: Angle,
        offset: [Fixed; 3],
        velocity: [Fixed; 3],
    },
    Turn(Angle),
    Face(Angle),
    LineEffect {
        special: u16,
        tag: u16,
    },
    Projectile {
        kind: TypeId,
        turn: Angle,
        pitch: Angle,
        right: Fixed,
        up: Fixed,
    },
    /// The state's further actions are done only if it hits. A range of 0 is its own.
    Melee {
        dice: Dice,
        berserk: Fixed,
        range: Fixed,
    },
    Alert,
    Seek {
        snap: Angle,
        most: Angle,
    },
    FindTracer {
        field_of_view: Angle,
        blocks: u8,
    },
    ClearTracer,
    Jump {
        to: StateId,
        when: Condition,
    },
    AddBits(DoomBits),
    RemoveBits(DoomBits),
    /// 0 is a shot's worth.
    UseAmmo(i16),
    FlashTo(StateId),
}

impl MbfAction {
    /// The type that it brings into the world.
    pub(super) fn makes(&self) -> Option<TypeId> {
        match *self {
            Self::Mushroom { kind, .. }
            | Self::Spawn { kind, .. }
            | Self::SpawnObject { kind, .. }
            | Self::Projectile { kind, .. } => Some(kind),
            _ => None,
        }
    }
}
