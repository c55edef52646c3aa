//! Reads thing types from text, a line at a time.

use alloc::{string::String, vec::Vec};
use core::mem::take;

use sector0_level::{Glow, Id, Pose};
use sector0_math::Fixed;
use sector0_wad::Name;

use super::{Body, Flags, State, StateId, Type, TypeId, Types};

const MAX_TYPES: usize = 4096;
const MAX_STATES: usize = 16_384;
const MAX_SEQUENCES: usize = 16;

const PLAIN: Body = Body { radius: Fixed::int(20), height: Fixed::int(16), flags: Flags::empty() };

/// A fault and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct Error {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("expected {0}, found `{1}`")]
    Unexpected(&'static str, String),
    #[error("expected {0}, found nothing")]
    Missing(&'static str),
    #[error("`{0}` is defined twice")]
    Twice(String),
    #[error("this type has no sequence called `{0}`")]
    NoSequence(Name),
    #[error("there are more than {0} {1}")]
    TooMany(usize, &'static str),
}

type Words<'a> = core::str::SplitAsciiWhitespace<'a>;

impl Types {
    /// Reads the text of a [`LUMP`](super::LUMP).
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').to_ascii_lowercase();
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim_ascii());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        let (line, header) = lines.next().unwrap_or((1, ""));
        if !header.split_ascii_whitespace().eq(["things", "1"]) {
            let fault = unexpected("`things 1`, the only version that this release reads", header);
            return Err(Error { line, fault });
        }
        let mut reader = Reader::default();
        for (line, text) in lines {
            if text.split_ascii_whitespace().next() == Some("thing") && reader.open.is_none() {
                reader.check_jumps()?;
            }
            reader.line = line;
            reader.read(text).map_err(|fault| Error { line, fault })?;
        }
        if reader.open.is_some() {
            return Err(Error {
                line: reader.line,
                fault: Fault::Missing("a step after the comma"),
            });
        }
        reader.check_jumps()?;
        Ok(reader.types)
    }
}

#[derive(Default)]
struct Reader<'a> {
    types: Types,
    /// Sorted.
    names: Vec<(&'a str, TypeId)>,
    line: usize,
    /// The first state that the current type has not inherited.
    own_states: StateId,
    /// The current type's `goto`s, with their lines.
    jumps: Vec<(usize, Name)>,
    /// The label and first state of a sequence that has not ended.
    open: Option<(Name, StateId)>,
    sprite: Option<[u8; 4]>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), Fault> {
        let mut words = line.split_ascii_whitespace();
        if self.open.is_some() {
            self.steps(line)
        } else if words.next() == Some("thing") {
            self.thing(words)
        } else if let Some((label, steps)) = line.split_once(':') {
            self.sequence(label.trim_ascii())?;
            self.steps(steps)
        } else {
            self.properties(line.split_ascii_whitespace())
        }
    }

    fn current(&mut self) -> Result<&mut Type, Fault> {
        self.types.types.last_mut().ok_or(Fault::Missing("a `thing` line before this one"))
    }

    fn next_state(&self) -> StateId {
        StateId::new(self.types.states.len())
    }

    fn thing(&mut self, mut words: Words<'a>) -> Result<(), Fault> {
        let id = TypeId::new(self.types.types.len());
        within(id.index(), MAX_TYPES, "types")?;
        let listed = words.next();
        if listed != Some("-") {
            let number = number(listed, 1, u16::MAX, "a number from 1 to 65535, or -")?;
            insert_new(&mut self.types.numbers, number, id)?;
        }
        let name = words.next().ok_or(Fault::Missing("a name"))?;
        let mut kind = Type { body: PLAIN, sequences: Vec::new() };
        if words.clone().next() == Some("like") {
            let model = expect(words.nth(1), "the name of an earlier type", |model| {
                self.names.binary_search_by_key(&model, |&(name, _)| name).ok()
            })?;
            kind = self.types.types[self.names[model].1].clone();
        }
        insert_new(&mut self.names, name, id)?;
        self.types.types.push(kind);
        (self.own_states, self.sprite) = (self.next_state(), None);
        self.properties(words)
    }

    fn properties(&mut self, mut words: Words<'_>) -> Result<(), Fault> {
        let body = &mut self.current()?.body;
        while let Some(word) = words.next() {
            let mut length = |most, wanted| {
                number(words.next(), 0, most, wanted).map(|units| Fixed::int(units.into()))
            };
            match word {
                "radius" => body.radius = length(128, "a radius from 0 to 128")?,
                "height" => body.height = length(1024, "a height from 0 to 1024")?,
                _ => {
                    let flag = Flags::from_name(&word.to_ascii_uppercase());
                    body.flags |= flag.ok_or_else(|| unexpected("a property", word))?;
                }
            }
        }
        Ok(())
    }

    fn sequence(&mut self, word: &str) -> Result<(), Fault> {
        let (name, first, own) = (label(Some(word))?, self.next_state(), self.own_states);
        let sequences = &mut self.current()?.sequences;
        sequences.retain(|&(other, state)| other != name || state >= own);
        if sequences.iter().any(|&(other, _)| other == name) {
            return Err(Fault::Twice(word.into()));
        }
        within(sequences.len(), MAX_SEQUENCES, "sequences in this type")?;
        sequences.push((name, first));
        self.open = Some((name, first));
        Ok(())
    }

    fn steps(&mut self, line: &str) -> Result<(), Fault> {
        let continued = line.strip_suffix(',');
        for step in continued.unwrap_or(line).split(',') {
            let after_goto = || unexpected("nothing after `goto`", step.trim_ascii());
            let (_, first) = self.open.ok_or_else(after_goto)?;
            let words: Vec<_> = step.split_ascii_whitespace().take(6).collect();
            match words[..] {
                ["goto", target] if first < self.next_state() => {
                    let target = label(Some(target))?;
                    self.jumps.push((self.line, target));
                    self.end_sequence(target);
                }
                ["goto", _] => return Err(Fault::Missing("a frame before `goto`")),
                [ref rest @ .., "bright"] => self.frames(rest, Glow::Bright)?,
                _ => self.frames(&words, Glow::Lit)?,
            }
        }
        match (self.open, continued) {
            (Some((own_label, _)), None) => self.end_sequence(own_label),
            (None, Some(_)) => return Err(unexpected("nothing after `goto`", ",")),
            _ => {}
        }
        Ok(())
    }

    fn end_sequence(&mut self, then: Name) {
        self.open = None;
        if let Some(last) = self.types.states.last_mut() {
            last.then = Some(then);
        }
    }

    fn frames(&mut self, words: &[&str], glow: Glow) -> Result<(), Fault> {
        let (sprite, frames, tics) = match (words, self.sprite) {
            (&[sprite, frames, tics], _) => {
                let letters = |word: &str| word.to_ascii_uppercase().as_bytes().try_into().ok();
                (expect(Some(sprite), "a sprite name of four characters", letters)?, frames, tics)
            }
            (&[frames, tics], Some(sprite)) => (sprite, frames, tics),
            _ => return Err(unexpected("SPRITE FRAMES TICS", &words.join(" "))),
        };
        self.sprite = Some(sprite);
        let tics = match tics {
            "forever" => 0,
            _ => number(Some(tics), 1, u16::MAX, "tics from 1 to 65535, or `forever`")?,
        };
        for frame in frames.bytes().map(|letter| letter.to_ascii_uppercase()) {
            if !(b'A'..=b']').contains(&frame) {
                return Err(unexpected("frame letters", frames));
            }
            within(self.types.states.len(), MAX_STATES, "states")?;
            self.types.states.push(State { pose: Pose { sprite, frame }, glow, tics, then: None });
        }
        Ok(())
    }

    /// Checks, once a type is complete, that its `goto`s lead somewhere.
    fn check_jumps(&mut self) -> Result<(), Error> {
        let Some(kind) = self.types.types.ids().next_back() else { return Ok(()) };
        let mut jumps = take(&mut self.jumps).into_iter();
        match jumps.find(|&(_, target)| self.types.sequence(kind, target).is_none()) {
            Some((line, target)) => Err(Error { line, fault: Fault::NoSequence(target) }),
            None => Ok(()),
        }
    }
}

fn unexpected(wanted: &'static str, found: &str) -> Fault {
    match found {
        "" => Fault::Missing(wanted),
        _ => Fault::Unexpected(wanted, found.chars().take(40).collect()),
    }
}

fn expect<T>(
    word: Option<&str>,
    wanted: &'static str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T, Fault> {
    word.and_then(read).ok_or_else(|| unexpected(wanted, word.unwrap_or_default()))
}

fn number(word: Option<&str>, least: u16, most: u16, wanted: &'static str) -> Result<u16, Fault> {
    expect(word, wanted, |word| word.parse().ok().filter(|value| (least..=most).contains(value)))
}

fn label(word: Option<&str>) -> Result<Name, Fault> {
    expect(word, "a label of 1 to 8 letters or digits", |word| {
        let is_plain = word.bytes().all(|letter| letter.is_ascii_alphanumeric());
        (is_plain && (1..=8).contains(&word.len())).then(|| Name::new(word))
    })
}

/// Checks that there is room for one more.
fn within(count: usize, most: usize, what: &'static str) -> Result<(), Fault> {
    if count < most { Ok(()) } else { Err(Fault::TooMany(most, what)) }
}

fn insert_new<Key>(sorted: &mut Vec<(Key, TypeId)>, key: Key, id: TypeId) -> Result<(), Fault>
where
    Key: Copy + Ord + alloc::string::ToString,
{
    let place = sorted.binary_search_by_key(&key, |&(key, _)| key).err();
    sorted.insert(place.ok_or_else(|| Fault::Twice(key.to_string()))?, (key, id));
    Ok(())
}
