//! What a special does once it is activated, or all the time.

use sector0_level::ids;
use sector0_math::Fixed;
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::definitions::basics::Exit;

ids! {
    /// Indexes a game's effects, or stands for a generalised line type.
    EffectId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Move(Motion),
    /// Halts what would move for ever, until an effect moves it again.
    Stop(Surface),
    Light(Brightness),
    Blink(LightPattern),
    /// To a thing of this type.
    Teleport(u16),
    /// The same with no fog, and at the same speed and height above the floor.
    SilentTeleport(u16),
    /// To the same place on a line with the same tag, to come out of its front, or else its back.
    LineTeleport {
        is_reversed: bool,
    },
    Exit(Exit),
    /// Texels to the left in each tic.
    Scroll(Fixed),
    Write(TagWrite),
    /// Changes a floor's flat without moving it.
    Change(FlatChange),
    Scroller(Scroller),
    Transfer(Transfer),
    Nothing,
}

impl Effect {
    /// Whether it works from the start, and nothing sets it off.
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Scroll(_) | Self::Scroller(_) | Self::Transfer(_) | Self::Nothing)
    }

    pub fn teleports(self) -> bool {
        matches!(self, Self::Teleport(_) | Self::SilentTeleport(_) | Self::LineTeleport { .. })
    }
}

/// Scrolling whose rate a line gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scroller {
    pub moves: Scrolled,
    pub drive: Drive,
}

/// What a scroller moves. But for the last two, the line's length and direction give the rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scrolled {
    Ceilings,
    Floors,
    Things,
    FloorsAndThings,
    Walls,
    /// The line's own front, by its offsets in each tic.
    OwnWall,
    /// The other lines with its tag, by an eighth of its offsets.
    WallsByOffsets,
}

/// What makes a scroller run. A control sector's height is the sum of its floor's and its ceiling's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Constant,
    /// It moves as far as that height changes.
    Displacement,
    /// It speeds up by as much as that height changes.
    Acceleration,
}

/// What a line lends to the sectors with its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transfer {
    Light(Surface),
    Heights,
    Sky {
        is_mirrored: bool,
    },
    /// This one is for the lines with its tag, or for itself if it has none.
    Translucency,
    Friction,
    Wind,
    Current,
    /// From or to a thing in the sector.
    PointPush,
}

/// What is done to a tag's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TagWrite {
    Set,
    Clear,
    Toggle,
    /// Sets it for so many tics.
    Pulse(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Surface {
    #[default]
    Floor,
    Ceiling,
}

/// How a door, lift, floor or ceiling moves: out, and perhaps back again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Motion {
    pub surface: Surface,
    pub rises: bool,
    pub out: Height,
    pub back: Option<Height>,
    /// Map units per tic.
    pub speed: Fixed,
    /// Tics before it sets out.
    pub delay: u16,
    /// Tics before it turns round.
    pub wait: u16,
    pub is_endless: bool,
    /// It stops at each end, until it is set off again.
    pub pauses: bool,
    pub when_blocked: WhenBlocked,
    pub flat_change: Option<FlatChange>,
    pub spread: Spread,
    /// As it sets out, and as it turns back.
    pub start_sounds: [Option<Name>; 2],
    /// In place of both, for a sliding door.
    pub slide_sound: Option<Name>,
    /// Repeated while it moves.
    pub hum: Option<Name>,
    pub end_sound: Option<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Height {
    pub reference: HeightRef,
    pub offset: Fixed,
}

/// A height that is found by looking at a sector and its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HeightRef {
    #[default]
    Here,
    Floor,
    LowestFloor,
    HighestFloor,
    NextFloor,
    LowestCeiling,
    HighestCeiling,
    Texture,
    Ceiling,
    NextLowerFloor,
    NextCeiling,
    NextLowerCeiling,
    /// From here, in the way that it goes, by the shortest texture on its own edge.
    ByTexture,
    /// The floor before the line, whether that is up or down.
    LineFloor,
}

/// What a mover does about somebody in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WhenBlocked {
    /// Waits until the way is clear.
    #[default]
    Stalls,
    /// Turns round, as a door does.
    Yields,
    /// Goes on, and hurts them.
    Crushes,
    /// Crushes, and slows down.
    Grinds,
}

/// How a floor or ceiling takes another sector's flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FlatChange {
    /// The other is a neighbour at the height that it is bound for, and not that before the line.
    pub is_from_neighbour: bool,
    /// On arrival, and not at once.
    pub is_late: bool,
    pub sector_type: TypeChange,
}

/// What becomes of a sector's type as its flat changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TypeChange {
    Kept,
    Cleared,
    Copied,
}

/// Which other sectors move too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spread {
    #[default]
    Alone,
    Stairs,
    /// Stairs that go on whatever the next step's flat is.
    AnyStairs,
    Donut,
    /// Its own ceiling, as in an elevator.
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Brightness {
    Exactly(u8),
    Brightest,
    Darkest,
}

/// How a light goes to and fro between its own level and that of its darkest neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LightPattern {
    /// The least and most tics for which it stays bright, and then dark.
    pub holds: [[u16; 2]; 2],
    /// The change in a tic, or 0 for all at once.
    pub fade: u8,
    /// Unless 0, each level is a few random steps of this size below the brightest.
    pub jitter: u8,
    /// With no darker neighbour, it goes black.
    pub or_black: bool,
    pub is_in_step: bool,
}
