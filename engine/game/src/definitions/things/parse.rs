//! Reads thing types from text, a line at a time.

use alloc::{rc::Rc, string::String};

use sector0_level::{Id, Thing};
use sector0_math::Fixed;
use sector0_memory::{CheckedReserve, check_for, push};
use sector0_text::{Error, Lexer, Place, Token, expect_header, statements};

use super::steps::{Pointers, SequenceReader};
use super::values::{ThingValues, defined_twice, within};
use super::{Ammo, Body, Flags, MAX_AMMO, REACTION_TIME, Type, TypeId, Types, property};
use crate::definitions::basics::Phrase;

const MAX_TYPES: usize = 1024;
const MAX_WEAPONS: usize = 32;
/// For a game that does not define its own.
const PLAYER: &str = "thing 1 player radius 16 height 56 health 100 solid shootable";

impl Types {
    /// Reads the text of a [`LUMP`](super::LUMP).
    #[cold]
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_with_pointers(text).map(|(types, _)| types)
    }

    #[cold]
    pub(crate) fn parse_with_pointers(text: &str) -> Result<(Self, Pointers), Error> {
        let mut lines = statements(text).map(|line| line.lexer().before('#'));
        expect_header(lines.next(), "things 1")?;
        let (mut reader, mut place) = (Reader::default(), Place::Whole);
        for line in lines {
            place = line.peek().place;
            reader.read(line).map_err(|error| error.or_at(place))?;
        }
        reader.finish().map_err(|error| error.or_at(place))?;
        Ok((reader.types, reader.sequences.pointers))
    }
}

#[derive(Default)]
struct Reader {
    types: Types,
    sequences: SequenceReader,
}

impl Reader {
    #[cold]
    fn read(&mut self, mut as_written: Lexer<'_>) -> Result<(), Error> {
        check_for(4 * as_written.as_str().len())?;
        let lower = as_written.as_str().trim_ascii_end().to_ascii_lowercase();
        let mut line = Lexer::new(&lower, as_written.line());
        if self.sequences.is_open() {
            return self.sequences.steps(&mut self.types, line);
        }
        let mut words = line;
        match (words.token().text, line.take_through(':')) {
            ("thing", _) if words.accept("-") => self.new_type(None, words),
            ("thing", _) => self.new_type(Some(words.number(1, u16::MAX)?), words),
            ("weapon", _) => {
                within(self.types.weapons.len(), MAX_WEAPONS, "weapons")?;
                self.types.weapons.push(TypeId::new(self.types.types.len()));
                self.new_type(None, words)
            }
            ("ammo", _) => self.ammo(words),
            ("frames", None) => self.sequences.set_aside(&mut self.types, words),
            ("pointer", None) => self.sequences.pointer(&mut self.types, words),
            ("says", _) => {
                as_written.token();
                let (key, plain) = (as_written.token(), as_written.rest());
                if plain.text.is_empty() {
                    return Err(plain.expected("a key and words", ""));
                }
                let phrase = Phrase { key: key.text.to_ascii_uppercase(), plain: plain.copy()? };
                self.current()?.says = Some(Rc::new(phrase));
                Ok(())
            }
            (_, Some(mut label)) => {
                let label = label.label()?;
                self.current()?;
                self.sequences.begin(&mut self.types, label, line)
            }
            (_, None) => self.properties(line),
        }
    }

    #[cold]
    fn finish(&mut self) -> Result<(), Error> {
        if self.sequences.is_open() {
            return Err("expected a step after the comma".into());
        }
        self.sequences.end_type(&self.types)?;
        if self.types.numbered(Thing::PLAYER_START).is_none() {
            self.read(Lexer::new(PLAYER, 0))?;
        }
        let types = &mut self.types;
        types.player = types.numbered(Thing::PLAYER_START).unwrap_or_default();
        [types.puff, types.blood, types.fog] = ["puff", "blood", "fog"].map(|it| types.named(it));
        [types.fizzle, types.echo] = ["fizzle", "echo"].map(|it| types.named(it));
        Ok(())
    }

    fn current(&mut self) -> Result<&mut Type, Error> {
        self.types.types.last_mut().ok_or_else(|| "expected a `thing` line before this one".into())
    }

    fn ammo(&mut self, mut words: Lexer<'_>) -> Result<(), Error> {
        within(self.types.ammo.len(), MAX_AMMO, "kinds of ammunition")?;
        if words.clone().ammo(&self.types).is_ok() {
            return Err(token_twice(words.token()));
        }
        let (name, most) = (words.token().copy()?, words.number(1, 499)?);
        self.types.ammo.push(Ammo { name, most, start: words.number(0, most)? });
        words.end()
    }

    #[cold]
    fn new_type(&mut self, number: Option<u16>, mut words: Lexer<'_>) -> Result<(), Error> {
        self.sequences.end_type(&self.types)?;
        let id = TypeId::new(self.types.types.len());
        within(id.index(), MAX_TYPES, "types")?;
        if let Some(number) = number {
            let place = self.types.numbers.binary_search_by_key(&number, |&(it, _)| it).err();
            self.types.numbers.checked_reserve(1)?;
            self.types.numbers.insert(place.ok_or_else(|| defined_twice(&number))?, (number, id));
        }
        let token = words.peek();
        let name =
            words.expect_with("a name", |name| (1..=32).contains(&name.len()).then_some(name))?;
        if self.types.named(name).is_some() {
            return Err(token_twice(token));
        }
        let model = match words.accept("like") {
            true => self.types.types[words.kind(&self.types)?].clone(),
            false => {
                let body =
                    Body { radius: Fixed::int(20), height: Fixed::int(16), flags: Flags::empty() };
                Type {
                    body,
                    health: 1000,
                    mass: 100,
                    reaction_time: REACTION_TIME,
                    ..Type::blank(String::new(), id)
                }
            }
        };
        push(&mut self.types.types, Type { name: name.into(), number, kin: id, ..model })?;
        self.properties(words)
    }

    #[cold]
    fn properties(&mut self, mut words: Lexer<'_>) -> Result<(), Error> {
        let mut kind = self.current()?.clone();
        while !words.is_empty() {
            property::read(&mut kind, &mut words, &self.types)?;
        }
        *self.current()? = kind;
        Ok(())
    }
}

fn token_twice(name: Token<'_>) -> Error {
    defined_twice(&name).or_at(name.place)
}
