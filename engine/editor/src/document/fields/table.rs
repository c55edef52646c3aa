//! Every field: what it is called, what it holds, and a line on what it is for.

use core::mem::discriminant;

use sector0_level::{LinedefFlags, ThingFlags};
use sector0_math::Fixed;

/// A property of an element. Those that an element can have several of carry an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the table below explains each")]
pub enum Field {
    Sky,
    View,
    LightMap,
    PortalWall(u8),
    X,
    Y,
    Upper,
    Middle,
    Lower,
    OffsetX,
    OffsetY,
    Action,
    Tag,
    Blocking,
    BlocksMonsters,
    BlocksSound,
    BlocksLandMonsters,
    BlocksPlayers,
    PassesUse,
    Opaque,
    UpperUnpegged,
    LowerUnpegged,
    Secret,
    Hidden,
    Mapped,
    Name,
    FloorHeight,
    CeilingHeight,
    FloorMaterial,
    CeilingMaterial,
    Light,
    Effect,
    Hint,
    Plate(u8),
    When(u8),
    Part(u8),
    Goal(u8),
    Speed(u8),
    Kind,
    Angle,
    Easy,
    Medium,
    Hard,
    Ambush,
    Multiplayer,
    NotCoop,
    NotDeathmatch,
    Friendly,
    Picture,
    OnPicture,
    Along,
    Height,
    Reach,
    CellKind,
    Wall,
    North,
    South,
    East,
    West,
    Frame,
    Decal,
    Portal,
    Borrows,
    CellTag,
    Crawl,
    Columns,
    Rows,
    Lock,
}

/// What a field holds, and so which [`Value`](super::Value) it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the bounds are inclusive, and a step is that of one key")]
pub enum FieldType {
    /// A whole `Number`.
    Number { least: i16, most: i16, step: u8 },
    /// A `Number`, or a `Length` if it has a fraction.
    Length { least: Fixed, most: Fixed, step: u8 },
    /// A `Number` of degrees, from 0 to 359.
    Angle,
    /// A `Flag`.
    Flag,
    /// The `Number` of one of these, from 0.
    Choice(&'static [&'static str]),
    /// The `Number` of a line type.
    Action,
    /// The `Number` of a sector type.
    Effect,
    /// The `Number` of a type of thing.
    Thing,
    /// A `Material` for a wall.
    Texture,
    /// A `Material` for a floor or ceiling.
    Flat,
    /// A `Picture`.
    Picture,
    /// `Text`: one word in lower case.
    Word,
    /// `Text`: a tag's number or name.
    Tag,
    /// `Text`: tags joined by `&`, each perhaps after a `!`.
    Condition,
    /// `Text` for the player.
    Hint,
}

const fn number(least: i16, most: i16, step: u8) -> FieldType {
    FieldType::Number { least, most, step }
}

const fn length(step: u8) -> FieldType {
    FieldType::Length { least: Fixed::MIN, most: Fixed::int(32_767), step }
}

const SPEED: FieldType =
    FieldType::Length { least: Fixed::ratio(1, 16), most: Fixed::int(1024), step: 1 };
const LIGHT_MAPS: FieldType = FieldType::Choice(&["off", "on", "no ceilings"]);
const PARTS: FieldType = FieldType::Choice(&["floor", "ceiling", "light", "door"]);
const CELL_KINDS: FieldType =
    FieldType::Choice(&["open", "wall", "door", "pit", "trip", "thing", "start"]);
const CRAWLS: FieldType = FieldType::Choice(&["off", "on", "textured"]);
const FACE: &str = "This face, if it differs from the others";
const SKILL: &str = "Whether it is there on this skill";

#[rustfmt::skip]
static TABLE: &[(Field, FieldType, &str, &str)] = &[
    (Field::Sky, FieldType::Picture, "Sky", "What floors and ceilings of sky show"),
    (Field::View, number(30, 120, 2), "View", "The field of view, in degrees"),
    (Field::LightMap, LIGHT_MAPS, "Light map", "Lamps are dark without one"),
    (Field::PortalWall(0), FieldType::Texture, "Portal wall", "Takes a shot portal. With none, all walls do"),
    (Field::X, length(8), "X", "Grows to the east"),
    (Field::Y, length(8), "Y", "Grows to the north"),
    (Field::Upper, FieldType::Texture, "Upper", "The lintel above the opening"),
    (Field::Middle, FieldType::Texture, "Middle", "The wall, or what hangs in an opening"),
    (Field::Lower, FieldType::Texture, "Lower", "The step below the opening"),
    (Field::OffsetX, length(8), "Offset X", "Moves the textures left"),
    (Field::OffsetY, length(8), "Offset Y", "Moves the textures up"),
    (Field::Action, FieldType::Action, "Action", "Exits and push need no tag; most others do"),
    (Field::Tag, FieldType::Tag, "Tag", "A name or number that links actions to sectors"),
    (Field::Blocking, FieldType::Flag, "Blocks all", "Nobody walks through"),
    (Field::BlocksMonsters, FieldType::Flag, "Blocks monsters", "Only the player walks through"),
    (Field::BlocksSound, FieldType::Flag, "Blocks sound", "Noise does not cross two of these"),
    (Field::BlocksLandMonsters, FieldType::Flag, "Blocks walkers", "Stops the monsters that do not fly"),
    (Field::BlocksPlayers, FieldType::Flag, "Blocks players", "Only monsters walk through"),
    (Field::PassesUse, FieldType::Flag, "Passes use", "The use key also works what is behind it"),
    (Field::Opaque, FieldType::Flag, "Opaque", "Nothing is seen through it"),
    (Field::UpperUnpegged, FieldType::Flag, "Upper unpegged", "The upper texture starts at the ceiling"),
    (Field::LowerUnpegged, FieldType::Flag, "Lower unpegged", "A wall's texture stays still as its ceiling moves"),
    (Field::Secret, FieldType::Flag, "Secret", "The automap shows it as solid"),
    (Field::Hidden, FieldType::Flag, "Hidden", "The automap never shows it"),
    (Field::Mapped, FieldType::Flag, "Mapped", "The automap shows it from the start"),
    (Field::Name, FieldType::Word, "Name", "What the map's text calls it"),
    (Field::FloorHeight, length(8), "Floor at", "The player climbs 24"),
    (Field::CeilingHeight, length(8), "Ceiling at", "The player is 56 tall"),
    (Field::FloorMaterial, FieldType::Flat, "Floor", ""),
    (Field::CeilingMaterial, FieldType::Flat, "Ceiling", ""),
    (Field::Light, number(0, 255, 16), "Light", "From 0 to 255"),
    (Field::Effect, FieldType::Effect, "Effect", "Flicker, harm or a secret"),
    (Field::Hint, FieldType::Hint, "Hint", "Read on first entering. {use} shows that key"),
    (Field::Plate(0), FieldType::Tag, "Plate", "A tag that is on while somebody stands here"),
    (Field::When(0), FieldType::Condition, "When", "Tags to follow, as in a, !a or a&!b"),
    (Field::Part(0), PARTS, " changes", "What follows the tags"),
    (Field::Goal(0), length(8), " to", "Where it goes while the condition holds"),
    (Field::Speed(0), SPEED, " speed", "The change in a tic"),
    (Field::Kind, FieldType::Thing, "Type", ""),
    (Field::Angle, FieldType::Angle, "Angle", "Degrees anticlockwise from east"),
    (Field::Easy, FieldType::Flag, "Easy", SKILL),
    (Field::Medium, FieldType::Flag, "Medium", SKILL),
    (Field::Hard, FieldType::Flag, "Hard", SKILL),
    (Field::Ambush, FieldType::Flag, "Ambush", "It waits until it sees the player"),
    (Field::Multiplayer, FieldType::Flag, "Multiplayer", "Never there when playing alone"),
    (Field::NotCoop, FieldType::Flag, "Not in co-op", "Never there in a co-operative game"),
    (Field::NotDeathmatch, FieldType::Flag, "Not in deathmatch", "Never there in a deathmatch"),
    (Field::Friendly, FieldType::Flag, "Friendly", "It fights on the player's side"),
    (Field::Picture, FieldType::Picture, "Picture", ""),
    (Field::OnPicture, FieldType::Picture, "When on", "Shown instead while its tag is on"),
    (Field::Along, number(0, i16::MAX, 8), "Along", "From the wall's left end"),
    (Field::Height, length(8), "Height", "Above the floor"),
    (Field::Reach, number(16, 1024, 32), "Reach", "Where its light ends"),
    (Field::CellKind, CELL_KINDS, "Kind", ""),
    (Field::Wall, FieldType::Texture, "Texture", ""),
    (Field::North, FieldType::Texture, "North", FACE),
    (Field::South, FieldType::Texture, "South", FACE),
    (Field::East, FieldType::Texture, "East", FACE),
    (Field::West, FieldType::Texture, "West", FACE),
    (Field::Frame, FieldType::Texture, "Frame", "The walls beside the door"),
    (Field::Decal, FieldType::Picture, "Decal", "A picture on each face"),
    (Field::Portal, number(0, 32, 1), "Portal", "A number that two walls share, or 0"),
    (Field::Borrows, FieldType::Flag, "Like the room", "Floor, ceiling and light come from beside it"),
    (Field::CellTag, FieldType::Tag, "Own tag", "The tag by which actions find this cell"),
    (Field::Crawl, CRAWLS, "Crawl", "Starts in crawler mode"),
    (Field::Columns, number(3, 256, 1), "Columns", ""),
    (Field::Rows, number(3, 256, 1), "Rows", ""),
    (Field::Lock, FieldType::Choice(&["blue", "yellow", "red"]), "Lock", "The colour of the key that opens the door"),
];

impl Field {
    fn row(self) -> &'static (Self, FieldType, &'static str, &'static str) {
        let found = TABLE.iter().find(|row| discriminant(&row.0) == discriminant(&self));
        found.unwrap_or(&TABLE[0])
    }

    /// What it holds.
    pub fn field_type(self) -> FieldType {
        self.row().1
    }

    /// What a panel calls it.
    pub fn label(self) -> &'static str {
        self.row().2
    }

    /// A line on what it is for, which is empty if the label says it all.
    pub fn help(self) -> &'static str {
        self.row().3
    }

    /// Whether it can be emptied, or set to 0.
    pub fn may_be_none(self) -> bool {
        !matches!(self, Self::Sky | Self::Picture | Self::Wall | Self::Kind)
            && self.field_type() != FieldType::Flat
    }
}

/// A field's bit in a linedef's or a thing's flags. That of `Opaque` is inverted.
pub(crate) fn flag_bit(field: Field) -> Option<u16> {
    Some(match field {
        Field::Blocking => LinedefFlags::BLOCKING.bits(),
        Field::BlocksMonsters => LinedefFlags::BLOCKS_MONSTERS.bits(),
        Field::BlocksSound => LinedefFlags::BLOCKS_SOUND.bits(),
        Field::BlocksLandMonsters => LinedefFlags::BLOCKS_LAND_MONSTERS.bits(),
        Field::BlocksPlayers => LinedefFlags::BLOCKS_PLAYERS.bits(),
        Field::PassesUse => LinedefFlags::PASSES_USE.bits(),
        Field::Opaque => LinedefFlags::TWO_SIDED.bits(),
        Field::UpperUnpegged => LinedefFlags::UPPER_UNPEGGED.bits(),
        Field::LowerUnpegged => LinedefFlags::LOWER_UNPEGGED.bits(),
        Field::Secret => LinedefFlags::SECRET.bits(),
        Field::Hidden => LinedefFlags::HIDDEN.bits(),
        Field::Mapped => LinedefFlags::MAPPED.bits(),
        Field::Easy => ThingFlags::EASY.bits(),
        Field::Medium => ThingFlags::MEDIUM.bits(),
        Field::Hard => ThingFlags::HARD.bits(),
        Field::Ambush => ThingFlags::AMBUSH.bits(),
        Field::Multiplayer => ThingFlags::MULTIPLAYER.bits(),
        Field::NotCoop => ThingFlags::NOT_COOP.bits(),
        Field::NotDeathmatch => ThingFlags::NOT_DEATHMATCH.bits(),
        Field::Friendly => ThingFlags::FRIENDLY.bits(),
        _ => return None,
    })
}
