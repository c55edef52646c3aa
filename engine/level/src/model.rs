//! The records that a level is made of.
//!
//! ```text
//!   vertex o-------------o      A linedef joins two vertices. Each of its one or two sidedefs
//!          |  sector 0   |      faces into a sector, which has a floor and a ceiling.
//!          o - - - - - - o      A linedef with two is a way through: its upper and lower
//!          |  sector 1   |      textures fill the differences in height.
//!          o-------------o
//! ```

use sector0_math::{Angle, Fixed, Point};
use sector0_wad::Name;
use serde::{Deserialize, Serialize};

use crate::{Face, Line, LinedefId, MaterialId, SectorId, SidedefId, VertexId};

/// The most linedefs in a level. A WAD map can number no more than 65,536.
pub const MAX_LINEDEFS: usize = 1 << 18;

/// What a surface shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    /// A wall texture.
    Texture(Name),
    /// A 64x64 floor or ceiling picture.
    Flat(Name),
    /// The palette's nearest colour to this red, green and blue.
    Colour([u8; 3]),
    /// The sky, on a floor or ceiling.
    Sky,
}

bitflags::bitflags! {
    /// How a linedef behaves. All but the last have the values that WAD maps give them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct LinedefFlags: u16 {
        /// Nobody walks through it.
        const BLOCKING = 1;
        /// Monsters do not walk through it.
        const BLOCKS_MONSTERS = 1 << 1;
        /// It can be seen through. Set exactly when the wall has two sides and is not opaque.
        const TWO_SIDED = 1 << 2;
        /// The upper texture starts at the ceiling, instead of ending at the opening.
        const UPPER_UNPEGGED = 1 << 3;
        /// The lower texture counts from the ceiling, and a middle one stands on the floor.
        const LOWER_UNPEGGED = 1 << 4;
        /// The automap shows it as solid.
        const SECRET = 1 << 5;
        /// Sound does not cross two of these.
        const BLOCKS_SOUND = 1 << 6;
        /// The automap never shows it.
        const HIDDEN = 1 << 7;
        /// The automap shows it.
        const MAPPED = 1 << 8;
        /// The use key works it, and goes on to the line behind.
        const PASSES_USE = 1 << 9;
        /// Monsters that do not float do not walk through it.
        const BLOCKS_LAND_MONSTERS = 1 << 12;
        /// Players do not walk through it.
        const BLOCKS_PLAYERS = 1 << 13;
        /// Its middle texture is a door from floor to ceiling that slides towards the wall's end.
        const SLIDING = 1 << 15;
    }
}

/// A one-sided wall, or the boundary between two sectors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Linedef {
    /// Its start and end.
    pub vertices: [VertexId; 2],
    /// The line between them.
    pub line: Line,
    /// The side on the right, looking from start to end.
    pub front: SidedefId,
    /// The side on the left, unless that is solid.
    pub back: Option<SidedefId>,
    /// Whether it blocks, and how its textures are pegged.
    pub flags: LinedefFlags,
    /// The tag of the sectors that its [special](crate::LinedefState::special) works on.
    pub tag: u16,
}

impl Linedef {
    /// One of its sides.
    #[inline]
    pub fn side(&self, face: Face) -> Option<SidedefId> {
        if face == Face::Front { Some(self.front) } else { self.back }
    }
}

/// What a special works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// It is an exit, or a wall that scrolls.
    Nothing,
    /// The sector behind its wall.
    SectorBehind,
    /// The sectors with its tag.
    Tagged,
    /// A thing of this type in one of those.
    TaggedThing(u16),
    /// The other lines with its tag.
    TaggedLines,
    /// Those lines, or its own if it has no tag.
    ItselfOrTaggedLines,
    /// The value of its tag.
    Value,
}

/// One side of a linedef. Its textures are a [`SidedefState`](crate::SidedefState).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sidedef {
    /// The sector that it faces.
    pub sector: SectorId,
}

/// A floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Plane {
    pub height: Fixed,
    pub material: MaterialId,
}

/// An area with one floor, one ceiling and one light level. Its shape is given by the sidedefs
/// that face it, so the whole of this record is state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Sector {
    pub floor: Plane,
    pub ceiling: Plane,
    /// From 0 for dark to 255.
    pub light: u8,
    /// The number of the [hint](crate::Geometry::hint) shown on first entering; 0 for none.
    pub hint: u8,
    /// Flicker, damage or a secret, as WAD maps number them; 0 for none.
    pub special: u16,
    /// The number by which linedefs' specials find it.
    pub tag: u16,
}

/// A picture on a wall, as the map places it. With a special, it is a button. Play reads and
/// changes the picture and the special in its [`DecalState`](crate::DecalState).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decal {
    /// The wall that it hangs on.
    pub linedef: LinedefId,
    /// The side that it is seen from, which is never a solid one.
    pub face: Face,
    /// The name of a texture or a picture.
    pub picture: Name,
    /// What it shows instead while its tag's value is not 0.
    pub on: Option<Name>,
    /// From that side's left end to its centre.
    pub along: Fixed,
    /// From the floor before it to its centre, as the level starts.
    pub height: Fixed,
    /// As [`LinedefState::special`](crate::LinedefState::special).
    pub special: u16,
    /// As [`Linedef::tag`].
    pub tag: u16,
}

bitflags::bitflags! {
    /// When and how a thing appears, with the values that WAD maps use.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ThingFlags: u16 {
        /// On skills 1 and 2.
        const EASY = 1;
        /// On skill 3.
        const MEDIUM = 1 << 1;
        /// On skills 4 and 5.
        const HARD = 1 << 2;
        /// It waits until it sees the player, whatever it hears.
        const AMBUSH = 1 << 3;
        /// Never when playing alone.
        const MULTIPLAYER = 1 << 4;
        /// Never in a deathmatch.
        const NOT_DEATHMATCH = 1 << 5;
        /// Never in a co-operative game.
        const NOT_COOP = 1 << 6;
        /// It fights on the players' side.
        const FRIENDLY = 1 << 7;
    }
}

/// A start, monster, item or decoration, as the map places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    /// Where it stands.
    pub at: Point,
    /// Where it faces.
    pub angle: Angle,
    /// Its type number.
    pub kind: u16,
    /// When and how it appears.
    pub flags: ThingFlags,
}

impl Thing {
    /// The type number of the player's start. Of several, the last counts.
    pub const PLAYER_START: u16 = 1;
    /// That of the places where a deathmatch starts its players.
    pub const DEATHMATCH_START: u16 = 11;
}
