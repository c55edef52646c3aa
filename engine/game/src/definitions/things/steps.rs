//! Reads a type's sequences, step by step, into states and their actions.

use alloc::{format, string::String, vec::Vec};
use core::{mem::take, ops::Range};

use sector0_level::{Id, SpriteFrame, SpriteLight};
use sector0_memory::{CheckedReserve, push};
use sector0_text::{Error, Lexer, Place};
use sector0_wad::Name;

use super::values::{ThingValues, defined_twice, within};
use super::{Action, State, StateId, Then, Types};

const MAX_STATES: usize = 16_384;
const MAX_ACTIONS: usize = 8192;
const MAX_ACTIONS_IN_A_STEP: usize = 16;
const MAX_SEQUENCES: usize = 16;
const MAX_POINTERS: usize = 256;
const ENDED: &str = "nothing after `goto` or `vanish`";

/// A state that has been set aside and not yet defined. No sequence has its label.
const UNDEFINED: State = State {
    sprite_frame: None,
    sprite_light: SpriteLight::Lit,
    tics: 0,
    is_instant: false,
    quickens: false,
    actions: 0..0,
    then: Then::Goto(Name::new("")),
};

/// The lists of actions that have names, which Doom calls code pointers.
#[derive(Default)]
pub struct Pointers(Vec<(String, Range<usize>)>);

impl Pointers {
    /// Its places in [`Types::actions`].
    pub fn named(&self, name: &str) -> Option<Range<usize>> {
        self.0.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1.clone())
    }
}

#[derive(Default)]
pub(super) struct SequenceReader {
    pub pointers: Pointers,
    /// The states that `@` counts.
    numbered: Range<u32>,
    /// Where the next state goes, unless that is at the end of the table.
    cursor: Option<StateId>,
    /// The labels that the current type has not inherited.
    own_labels: Vec<Name>,
    /// The labels that the current type refers to, with their places.
    jumps: Vec<(Place, Name)>,
    /// The label of a sequence that has not ended, and its last state so far.
    open: Option<(Name, Option<StateId>)>,
    sprite: Option<[u8; 4]>,
}

impl SequenceReader {
    /// Whether the last line ended with a comma.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// `frames COUNT`
    pub fn set_aside(&mut self, types: &mut Types, mut words: Lexer<'_>) -> Result<(), Error> {
        let (first, count) = (types.states.len(), usize::from(words.number(1, u16::MAX)?));
        within(first + count - 1, MAX_STATES, "states")?;
        types.states.checked_reserve(count + 1)?;
        types.states.resize(first + count, UNDEFINED);
        self.numbered = first as u32..(first + count) as u32;
        words.end()
    }

    /// `pointer NAME ACTION...`
    pub fn pointer(&mut self, types: &mut Types, mut words: Lexer<'_>) -> Result<(), Error> {
        within(self.pointers.0.len(), MAX_POINTERS, "pointers")?;
        let name = words.word("a name")?;
        if self.pointers.named(name.text).is_some() {
            return Err(defined_twice(&name));
        }
        // Any type may use it, so the labels that it names may be missing.
        let known = self.jumps.len();
        let actions = self.actions(types, words)?;
        self.jumps.truncate(known);
        Ok(push(&mut self.pointers.0, (name.copy()?, actions))?)
    }

    /// What follows a label, for the last of the types.
    #[cold]
    pub fn begin(
        &mut self,
        types: &mut Types,
        label: Name,
        mut line: Lexer<'_>,
    ) -> Result<(), Error> {
        if self.own_labels.contains(&label) {
            return Err(defined_twice(&label));
        }
        let is_numbered = line.peek().text.starts_with('@');
        let numbered = is_numbered.then(|| line.state(&self.numbered)).transpose()?;
        let first = numbered.or(self.cursor).unwrap_or(StateId::new(types.states.len()));
        if let Some(kind) = types.types.last_mut() {
            kind.sequences.retain(|&(other, _)| other != label);
            within(kind.sequences.len(), MAX_SEQUENCES, "sequences in this type")?;
            kind.sequences.push((label, first));
        }
        self.own_labels.push(label);
        if is_numbered && line.is_empty() {
            return Ok(());
        }
        (self.open, self.cursor) = (Some((label, None)), numbered.or(self.cursor));
        self.steps(types, line)
    }

    #[cold]
    pub fn steps(&mut self, types: &mut Types, line: Lexer<'_>) -> Result<(), Error> {
        let is_continued = line.as_str().ends_with(',');
        let count = line.split(',').count() - usize::from(is_continued);
        for mut words in line.split(',').take(count) {
            let (label, last) = self.open.ok_or_else(|| words.expected(ENDED))?;
            let place = words.peek().place;
            let then = match words.accept_any("vanish, goto") {
                None => {
                    self.open = Some((label, Some(self.frames(types, words)?)));
                    continue;
                }
                Some("vanish") => Then::Vanish,
                _ if words.peek().text.starts_with('@') => {
                    Then::Enter(words.state(&self.numbered)?)
                }
                _ => {
                    let label = words.label()?;
                    push(&mut self.jumps, (place, label))?;
                    Then::Goto(label)
                }
            };
            let last = last.ok_or_else(|| place.error("expected a frame before this step", ""))?;
            if !words.is_empty() {
                return Err(words.expected(ENDED));
            }
            (types.states[last].then, self.open) = (then, None);
        }
        match (self.open, is_continued) {
            (Some((label, Some(last))), false) => {
                // What follows a state without end matters once a patch gives it one.
                let last = &mut types.states[last];
                last.then = if last.tics == 0 { Then::Vanish } else { Then::Goto(label) };
                self.open = None;
            }
            (None, true) => return Err(format!("expected {ENDED}, found `,`").into()),
            _ => {}
        }
        Ok(())
    }

    /// Checks, once the last of the types is complete, that its labels lead somewhere.
    pub fn end_type(&mut self, types: &Types) -> Result<(), Error> {
        (self.cursor, self.sprite) = (None, None);
        self.own_labels.clear();
        let Some(kind) = types.types.ids().next_back() else { return Ok(()) };
        for (place, label) in take(&mut self.jumps) {
            if types.sequence(kind, label).is_none() {
                let cause = format!("this type has no sequence called `{label}`");
                return Err(place.error(cause, ""));
            }
        }
        Ok(())
    }

    /// Reads one step, and gives the last of its states.
    #[cold]
    fn frames(&mut self, types: &mut Types, mut words: Lexer<'_>) -> Result<StateId, Error> {
        let mut frames = words.token();
        let next = words.peek().text;
        if !matches!(next, "forever" | "instant")
            && !next.starts_with(|it: char| it.is_ascii_digit())
        {
            let sprite = frames.text.to_ascii_uppercase().as_bytes().try_into();
            self.sprite =
                Some(sprite.map_err(|_| frames.expected("a sprite name of four characters", ""))?);
            frames = words.token();
        }
        let sprite = self.sprite.ok_or_else(|| frames.expected("SPRITE FRAMES TICS", ""))?;
        let (tics, is_instant) = match words.accept_any("forever, instant") {
            None => (words.number(1, u16::MAX)?, false),
            Some("forever") => (0, false),
            Some(_) => (1, true),
        };
        let sprite_light =
            if words.accept("bright") { SpriteLight::Bright } else { SpriteLight::Lit };
        let actions = match self.pointers.named(words.as_str().trim_ascii()) {
            Some(actions) => actions,
            None => self.actions(types, words)?,
        };

        let mut last = None;
        for frame in frames.text.bytes().map(|letter| letter.to_ascii_uppercase()) {
            if !(b'A'..=b']').contains(&frame) {
                return Err(frames.expected("frame letters", ""));
            }
            let sprite_frame = (&sprite != b"NONE").then_some(SpriteFrame { sprite, frame });
            let (actions, then) = (actions.clone(), Then::Next);
            let state = State {
                quickens: false,
                sprite_frame,
                sprite_light,
                tics,
                is_instant,
                actions,
                then,
            };
            last = Some(self.place(types, state)?);
        }
        last.ok_or_else(|| frames.expected("frame letters", ""))
    }

    fn place(&mut self, types: &mut Types, state: State) -> Result<StateId, Error> {
        let Some(id) = self.cursor else {
            within(types.states.len(), MAX_STATES, "states")?;
            push(&mut types.states, state)?;
            return Ok(StateId::new(types.states.len() - 1));
        };
        let free = types.states.get_mut(id.index()).filter(|it| **it == UNDEFINED);
        *free.ok_or("its states run into others, or past those that were set aside")? = state;
        self.cursor = Some(StateId(id.0 + 1));
        Ok(id)
    }

    /// Reads to the end, and gives the places of the actions in [`Types::actions`].
    fn actions(&mut self, types: &mut Types, mut words: Lexer<'_>) -> Result<Range<usize>, Error> {
        let first = types.actions.len();
        while !words.is_empty() {
            within(types.actions.len(), MAX_ACTIONS, "actions")?;
            within(types.actions.len() - first, MAX_ACTIONS_IN_A_STEP, "actions in this step")?;
            let place = words.peek().place;
            let action = Action::read(&mut words, types, &self.numbered)?;
            if let Action::Flash(label, _) = action {
                push(&mut self.jumps, (place, label))?;
            }
            push(&mut types.actions, action)?;
        }
        Ok(first..types.actions.len())
    }
}
