//! What the symbols of a grid stand for.

use alloc::{format, vec::Vec};

use sector0_math::{Angle, Fixed};
use sector0_wad::Name;

use super::DEPTHS;
use crate::draft::{Behaviour, Draft, too_many};
use crate::problem::Fault;
use crate::text::wires::{self, Opener};
use crate::text::words::{Statement, Word};
use crate::text::{DECAL_HEIGHT, ThingOptions, hints, links, portals};
use crate::{Condition, Material, Thing, WallFlags};

const MAX_SYMBOLS: usize = 200;

/// The way that a face of a solid cell looks, anticlockwise from east.
#[derive(Clone, Copy)]
pub enum Compass {
    East,
    North,
    West,
    South,
}

/// What open cells must share to be one sector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style {
    pub floor: Material,
    pub ceiling: Material,
    pub light: u8,
    pub hint: u8,
    pub effect: u16,
    pub tag: u16,
    /// The tag that counts the bodies on it, or 0.
    pub plate: u16,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// Its faces are indexed by [`Compass`].
    Wall {
        faces: [Material; 4],
    },
    Open,
    /// An open cell whose edges have its symbol's action.
    Trip,
    Pit {
        shaft: Material,
    },
    Door {
        leaf: Material,
        frame: Option<Material>,
    },
    Thing(ThingOptions),
}

#[derive(Clone, Copy)]
pub struct Symbol {
    letter: char,
    pub kind: Kind,
    /// Its own style, if it gives one.
    pub style: Option<Style>,
    /// What its walls or its door do.
    pub behaviour: Behaviour,
    /// The picture on each of a wall's faces, which takes over its action and tag.
    pub decal: Option<Name>,
    pub decal_height: Fixed,
    /// As [`Decal::on`](crate::Decal::on).
    pub decal_on: Option<Name>,
    /// What opens its door.
    pub opener: Opener,
    /// When its portal is open.
    pub when: Condition,
    /// The number of the portal's name, if a wall has a mouth.
    pub portal: Option<usize>,
}

/// The stock symbols, and then the file's own. A cell is an index into them.
pub struct Legend {
    pub symbols: Vec<Symbol>,
    stock_count: usize,
}

impl Symbol {
    fn new(letter: char, kind: Kind) -> Self {
        let action = if matches!(kind, Kind::Door { .. }) { links::DOOR } else { 0 };
        Self {
            letter,
            kind,
            style: None,
            decal: None,
            decal_on: None,
            opener: Opener::default(),
            when: Condition::default(),
            portal: None,
            decal_height: DECAL_HEIGHT,
            behaviour: Behaviour { action, ..Behaviour::default() },
        }
    }

    fn read_option(
        &mut self,
        draft: &mut Draft,
        option: Word<'_>,
        plain: Style,
    ) -> Result<(), Fault> {
        if matches!(self.kind, Kind::Door { .. }) && self.opener.read(draft, option)? {
            self.behaviour.action = self.opener.action();
            return Ok(());
        }
        let (key, value) = option.option();
        let key = key.keyword();
        let face = ["east", "north", "west", "south"].iter().position(|face| *face == &*key);
        match (&mut self.kind, &*key, value) {
            (Kind::Wall { faces }, _, Some(value)) if let Some(face) = face => {
                faces[face] = value.texture()?;
            }
            (Kind::Wall { .. }, "action", Some(value)) => {
                self.behaviour.action = links::action(value)?;
            }
            (Kind::Wall { .. }, "tag", Some(value)) => {
                self.behaviour.tag = links::tag(draft, value)?
            }
            (Kind::Wall { .. }, "decal", Some(value)) => self.decal = Some(value.name()?),
            (Kind::Wall { .. }, "decal-height", Some(value)) => {
                self.decal_height = value.length()?
            }
            (Kind::Wall { .. }, "portal", Some(name)) => {
                self.portal = Some(portals::number(draft, name)?)
            }
            (Kind::Wall { .. }, "on", Some(value)) if self.decal.is_some() => {
                self.decal_on = Some(value.name()?)
            }
            (Kind::Wall { .. }, "when", Some(value)) if self.portal.is_some() => {
                self.when = wires::condition(draft, value)?
            }
            (Kind::Wall { .. }, key @ ("on" | "when"), Some(_)) => {
                let owner = if key == "on" { "decal" } else { "portal" };
                return Err(option.place.fault(format!("{key}= belongs after {owner}="), ""));
            }
            (Kind::Wall { .. }, ..) => {
                let hint = "a wall takes north=, south=, east=, west=, decal=, decal-height=, on=, portal=, when=, action= and tag=";
                return Err(option.unknown("option", hint));
            }
            (Kind::Door { frame, .. }, "frame", Some(value)) => *frame = Some(value.texture()?),
            (Kind::Door { .. }, "secret", None) => self.behaviour.flags |= WallFlags::SECRET,
            (_, "floor", Some(value)) => self.style.get_or_insert(plain).floor = value.flat()?,
            (_, "ceiling", Some(value)) => {
                self.style.get_or_insert(plain).ceiling = value.flat()?
            }
            (_, "light", Some(value)) => self.style.get_or_insert(plain).light = value.light()?,
            (_, "hint", Some(value)) => {
                self.style.get_or_insert(plain).hint = hints::named(draft, value)?
            }
            (_, "effect", Some(value)) => self.style.get_or_insert(plain).effect = value.code()?,
            (_, "tag", Some(value)) => {
                self.style.get_or_insert(plain).tag = links::tag(draft, value)?
            }
            (_, "plate", Some(value)) => {
                self.style.get_or_insert(plain).plate = wires::tag(draft, value)?
            }
            (Kind::Thing(thing), ..) => thing.read(option)?,
            _ => {
                let hint =
                    "an open cell takes floor=, ceiling=, light=, hint=, effect=, plate= and tag=";
                return Err(option.unknown("option", hint));
            }
        }
        Ok(())
    }
}

impl Legend {
    /// The stock symbols. The first ten are the digits, each at its own value.
    pub fn new() -> Self {
        let stock =
            |digit: u8| Material::Texture(Name::from_bytes(&[b'G', b'R', b'I', b'D', digit]));
        let wall = |digit| Kind::Wall { faces: [stock(digit); 4] };
        let start = |degrees| {
            let angle = Angle::degrees(degrees);
            Kind::Thing(ThingOptions { angle, ..ThingOptions::new(Thing::PLAYER_START) })
        };
        let mut symbols = alloc::vec![Symbol::new('0', Kind::Open)];
        symbols.extend((b'1'..=b'9').map(|digit| Symbol::new(digit.into(), wall(digit))));
        let others = [
            ('.', Kind::Open),
            (' ', Kind::Open),
            ('#', wall(b'1')),
            ('+', Kind::Door { leaf: stock(b'9'), frame: None }),
            ('>', start(0)),
            ('^', start(90)),
            ('<', start(180)),
            ('v', start(270)),
        ];
        symbols.extend(others.map(|(letter, kind)| Symbol::new(letter, kind)));
        Self { stock_count: symbols.len(), symbols }
    }

    /// The symbol for a letter, or failing that for its other case.
    pub fn find(&self, letter: char) -> Option<u8> {
        let exact = self.symbols.iter().rposition(|symbol| symbol.letter == letter);
        let similar = || self.symbols.iter().rposition(|s| s.letter.eq_ignore_ascii_case(&letter));
        exact.or_else(similar).map(|index| index as u8)
    }

    /// What closes an open border and fills short rows: `#`, unless that is no longer a wall.
    pub fn rock(&self) -> u8 {
        let is_wall =
            |&index: &u8| matches!(self.symbols[usize::from(index)].kind, Kind::Wall { .. });
        self.find('#').filter(is_wall).unwrap_or(1)
    }

    /// Reads a line of the legend. `plain` is the style of the map's settings.
    pub fn define(
        &mut self,
        draft: &mut Draft,
        first: Word<'_>,
        rest: &mut Statement<'_>,
        plain: Style,
    ) -> Result<(), Fault> {
        let Ok(letter) = first.text.parse::<char>() else {
            return Err(first.expected(
                "one character",
                "settings go before `legend`, and the plan after `map`",
            ));
        };
        if self.symbols[self.stock_count..].iter().any(|symbol| symbol.letter == letter) {
            return Err(first.place.fault(format!("`{first}` is in the legend twice"), ""));
        }
        if self.symbols.len() == self.stock_count + MAX_SYMBOLS {
            return Err(too_many("symbols", MAX_SYMBOLS));
        }
        // Even a faulty line defines its symbol, so that each use is not one more error.
        let index = self.symbols.len();
        self.symbols.push(Symbol::new(letter, Kind::Wall { faces: [plain.floor; 4] }));
        let kind = rest.word("wall, open, trip, pit, door, thing or start")?;
        let kind = match &*kind.keyword() {
            "wall" => Kind::Wall { faces: [rest.word("a material")?.texture()?; 4] },
            "open" => Kind::Open,
            "trip" => Kind::Trip,
            "pit" => Kind::Pit { shaft: rest.word("a material")?.texture()? },
            "door" => Kind::Door { leaf: rest.word("a material")?.texture()?, frame: None },
            "thing" => Kind::Thing(ThingOptions::new(rest.word("a thing type")?.code()?)),
            "start" => Kind::Thing(ThingOptions::new(Thing::PLAYER_START)),
            _ => {
                return Err(kind.unknown("kind", "use wall, open, trip, pit, door, thing or start"));
            }
        };
        self.symbols[index] = Symbol::new(letter, kind);
        if matches!(kind, Kind::Trip) {
            let action = links::action(rest.word("an action")?)?;
            let tag = links::tag(draft, rest.word("a tag")?)?;
            self.symbols[index].behaviour = Behaviour { action, tag, ..Behaviour::default() };
        }
        let is_pit = matches!(kind, Kind::Pit { .. });
        let plain = if is_pit { Style { floor: DEPTHS, ..plain } } else { plain };
        let symbol = &mut self.symbols[index];
        rest.try_for_each(|option| symbol.read_option(draft, option, plain))?;
        wires::check_indicator(symbol.decal_on, symbol.behaviour.tag, first.place)
    }
}
