//! The types of thing that a game has. `docs/things.md` describes the text that they come from.

mod parse;

use alloc::{format, string::String, string::ToString, vec::Vec};

use sector0_level::{Glow, Pose, Table, ids};
use sector0_math::Fixed;
use sector0_wad::{Library, Name};

pub use parse::{Error, Fault};

/// The lump in which a game defines its types.
pub const LUMP: Name = Name::new("THINGDEF");
/// The sequence that a thing starts in.
pub const IDLE: Name = Name::new("IDLE");

const MAX_LUMP_BYTES: usize = 256 << 10;

ids! {
    /// A type of thing.
    TypeId;
    /// One frame of a sequence.
    StateId;
}

bitflags::bitflags! {
    /// A thing's nature. The text has these names too.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// It blocks movement.
        const SOLID = 1;
        /// Its top touches the ceiling.
        const HANGING = 1 << 1;
        /// It does not fall.
        const FLOATING = 1 << 2;
        /// It is drawn as a blur of what is behind it.
        const SHADOW = 1 << 3;
    }
}

/// What collisions need to know of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    /// Half the side of its square footprint.
    pub radius: Fixed,
    /// From its feet to its top.
    pub height: Fixed,
    /// Its nature.
    pub flags: Flags,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Type {
    body: Body,
    sequences: Vec<(Name, StateId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub pose: Pose,
    pub glow: Glow,
    /// 0 is for ever.
    pub tics: u16,
    /// The sequence that follows, if this state ends its own. It is looked up in the thing's type,
    /// so types can share states and still go their own ways.
    then: Option<Name>,
}

/// A game's types of thing. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Types {
    types: Table<TypeId, Type>,
    /// Sorted.
    numbers: Vec<(u16, TypeId)>,
    pub(crate) states: Table<StateId, State>,
}

impl Types {
    /// The things of Doom and Doom II.
    pub fn doom() -> Self {
        Self::parse(include_str!("doom.txt")).expect("a test parses this text")
    }

    /// The types in the library's [`LUMP`], or else Doom's. An error names the file.
    pub fn load(library: &Library) -> Result<Self, String> {
        let Some(lump) = library.find(LUMP) else { return Ok(Self::doom()) };
        let place = format!("{}: lump {LUMP}", library.wads()[lump.wad()].name());
        if library.size(lump) > MAX_LUMP_BYTES {
            return Err(format!("{place}: it is longer than {MAX_LUMP_BYTES} bytes"));
        }
        let bytes = library.read(lump).map_err(|error| error.to_string())?;
        Self::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| format!("{place}: {error}"))
    }

    /// The type that maps place by this number.
    pub fn numbered(&self, number: u16) -> Option<TypeId> {
        let place = self.numbers.binary_search_by_key(&number, |&(number, _)| number);
        place.ok().map(|place| self.numbers[place].1)
    }

    /// The size and nature that things of a type start with.
    pub fn body(&self, kind: TypeId) -> Body {
        self.types[kind].body
    }

    /// The first state of one of a type's sequences.
    pub fn sequence(&self, kind: TypeId, label: Name) -> Option<StateId> {
        let found = self.types[kind].sequences.iter().find(|(name, _)| *name == label);
        found.map(|&(_, state)| state)
    }

    /// Every picture that a thing can show.
    pub fn poses(&self) -> impl Iterator<Item = Pose> + '_ {
        self.states.iter().map(|state| state.pose)
    }

    pub(crate) fn after(&self, kind: TypeId, state: StateId) -> StateId {
        match self.states[state].then {
            Some(label) => self.sequence(kind, label).unwrap_or(state),
            None => StateId(state.0 + 1),
        }
    }
}
