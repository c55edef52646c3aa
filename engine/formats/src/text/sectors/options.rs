//! The options of a linedef, and how those of its two sectors combine.

use sector0_level::{LinedefFlags, MapSidedef, Material, SectorId};
use sector0_math::Point;
use sector0_text::{Error, Token};

use crate::draft::{Draft, LinedefProperties};
use crate::text::links;
use crate::text::values::MapValue;

pub const FLAGS: [(&str, LinedefFlags); 11] = [
    ("blocking", LinedefFlags::BLOCKING),
    ("blocks-monsters", LinedefFlags::BLOCKS_MONSTERS),
    ("blocks-sound", LinedefFlags::BLOCKS_SOUND),
    ("blocks-land-monsters", LinedefFlags::BLOCKS_LAND_MONSTERS),
    ("blocks-players", LinedefFlags::BLOCKS_PLAYERS),
    ("passes-use", LinedefFlags::PASSES_USE),
    ("upper-unpegged", LinedefFlags::UPPER_UNPEGGED),
    ("lower-unpegged", LinedefFlags::LOWER_UNPEGGED),
    ("secret", LinedefFlags::SECRET),
    ("hidden", LinedefFlags::HIDDEN),
    ("mapped", LinedefFlags::MAPPED),
];
const HINT: &str = "a wall takes texture=, upper=, middle=, lower=, offset=, action=, tag= and flags such as blocking";

/// `None` if the file says nothing, and `Some(None)` if it says `-`.
type MaterialChoice = Option<Option<Material>>;

/// What a file says about one side of a linedef.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SidedefOptions {
    texture: MaterialChoice,
    upper: MaterialChoice,
    middle: MaterialChoice,
    lower: MaterialChoice,
    offset: Option<Point>,
}

impl SidedefOptions {
    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// These options, with `other` for what they leave open.
    pub fn or(self, other: Self) -> Self {
        let part = |own: MaterialChoice, others: MaterialChoice| {
            own.or(others.filter(|_| self.texture.is_none()))
        };
        Self {
            texture: self.texture.or(other.texture),
            upper: part(self.upper, other.upper),
            middle: self.middle.or(other.middle),
            lower: part(self.lower, other.lower),
            offset: self.offset.or(other.offset),
        }
    }

    /// The side, with `plain` on the parts that need a material and were given none.
    pub fn side(
        &self,
        draft: &mut Draft,
        sector: SectorId,
        plain: Material,
        is_opening: bool,
    ) -> Result<MapSidedef, Error> {
        let plain = self.texture.unwrap_or(Some(plain));
        let mut part = |choice: MaterialChoice, is_needed: bool| {
            let material = choice.unwrap_or(plain.filter(|_| is_needed));
            material.map(|material| draft.material(material)).transpose()
        };
        Ok(MapSidedef {
            sector,
            offset: self.offset.unwrap_or_default(),
            upper: part(self.upper, is_opening)?,
            middle: part(self.middle, !is_opening)?,
            lower: part(self.lower, is_opening)?,
        })
    }
}

/// What a file says about a linedef.
#[derive(Clone, Copy, Default)]
pub struct LinedefOptions {
    pub front: SidedefOptions,
    pub back: SidedefOptions,
    pub flags: LinedefFlags,
    pub is_opaque: bool,
    /// The side that lists it is the front.
    pub is_front: bool,
    /// It is the back.
    pub is_back: bool,
    /// The edge makes no linedef.
    pub is_gap: bool,
    pub special: Option<u16>,
    pub tag: Option<u16>,
}

impl LinedefOptions {
    pub fn read(&mut self, draft: &mut Draft, option: Token<'_>) -> Result<(), Error> {
        let (whole_key, value) = option.option();
        let (side, key) = match whole_key.split('.') {
            Some((prefix, key)) if prefix.is("back") => (&mut self.back, key),
            _ => (&mut self.front, whole_key),
        };
        let choice =
            |value: Token<'_>| (!value.is("-")).then(|| value.texture()).transpose().map(Some);
        match (&*key.keyword(), value) {
            ("texture", Some(value)) => side.texture = choice(value)?,
            ("upper", Some(value)) => side.upper = choice(value)?,
            ("middle", Some(value)) => side.middle = choice(value)?,
            ("lower", Some(value)) => side.lower = choice(value)?,
            ("offset", Some(value)) => side.offset = Some(value.point()?),
            (_, Some(value)) if whole_key.is("action") => {
                self.special = Some(links::action(value)?)
            }
            (_, Some(value)) if whole_key.is("tag") => self.tag = Some(links::tag(draft, value)?),
            _ if option.is("front") => self.is_front = true,
            _ if option.is("back") => self.is_back = true,
            _ if option.is("gap") => self.is_gap = true,
            _ if option.is("opaque") => self.is_opaque = true,
            _ => {
                let flag = FLAGS.iter().find(|(name, _)| option.is(name));
                self.flags |= flag.ok_or_else(|| option.undefined("option", HINT))?.1;
            }
        }
        Ok(())
    }

    /// The options of a linedef that has these from the sector in front and `behind` from the
    /// other.
    pub fn joined(&self, behind: &Self) -> Self {
        Self {
            front: self.front.or(behind.back),
            back: behind.front.or(self.back),
            flags: self.flags | behind.flags,
            is_opaque: self.is_opaque || behind.is_opaque,
            is_front: self.is_front,
            is_back: self.is_back,
            is_gap: self.is_gap || behind.is_gap,
            special: self.special.or(behind.special),
            tag: self.tag.or(behind.tag),
        }
    }

    pub fn behaviour(&self) -> LinedefProperties {
        let flags = if self.is_opaque { self.flags } else { self.flags | LinedefFlags::TWO_SIDED };
        LinedefProperties { flags, special: self.special.unwrap_or(0), tag: self.tag.unwrap_or(0) }
    }
}
