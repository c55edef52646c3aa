//! A patch's changes to states: `Frame`, `Pointer`, `[CODEPTR]` and the names of sprites.

use alloc::{format, vec::Vec};
use core::ops::{Range, RangeInclusive};

use sector0_level::{Compatibility, Id, SpriteFrame, SpriteLight};
use sector0_math::{Fixed, Point};
use sector0_memory::{collect, push};
use sector0_text::{Diagnostics, Error, Lexer};

use super::numbers::{self, FRAMES, Numbers, entry, find};
use super::pointers::Pointer;
use super::{bits, number, parse_number, set_within, unknown};
use crate::definitions::things::{
    MAX_INSTANT_STATES, Pointers, StateId, Then, TypeId, Types, labels,
};

/// The bit of a sprite's subnumber that makes it bright.
const BRIGHT: i32 = 1 << 15;
/// The row of Doom's screen from which a weapon at rest hangs.
const WEAPON_TOP: i32 = 32;
/// Doom shows these while the player walks and shoots, which here is no part of the world.
const PLAYERS_POSES: Range<usize> = 150..156;
/// The demon's, which take half as long on the hardest skill.
const FAST_FRAMES: RangeInclusive<usize> = 477..=489;
const MUSHROOM_FRAME: StateId = StateId(1075);
const MBF_POINTERS: &str = "Die Detonate Stop BetaSkullAttack FireOldBFG";

pub struct Frames {
    pointers: Pointers,
    /// The actions that each frame had before any patch.
    original_actions: Vec<Range<usize>>,
    /// The same for the first state of each type.
    first_actions: Vec<Range<usize>>,
    /// Sorted, as are the next two.
    drafts: Vec<(StateId, Draft)>,
    /// The names that sprites are given, by their numbers.
    sprite_names: Vec<(i32, [u8; 4])>,
    /// The same by their first names.
    renamed: Vec<([u8; 4], [u8; 4])>,
}

/// The fields of a frame whose meaning depends on others.
#[derive(Default)]
struct Draft {
    sprite: Option<i32>,
    subnumber: Option<u8>,
    pointer: Option<Pointer>,
    /// `Unknown 1` and `Unknown 2`.
    old_arguments: [i32; 2],
    arguments: [Option<i32>; 8],
}

impl Frames {
    /// Makes the types work as Doom's tables do, where that differs once they are patched.
    pub fn begin(types: &mut Types, pointers: Pointers) -> Result<Self, Error> {
        for kind in types.types.ids() {
            // A state leads to the same state whichever thing is in it.
            for place in 0..types.types[kind].sequences.len() {
                let first = types.types[kind].sequences[place].1;
                let last = StateId(first.0 + types.run(Some(first)).count() as u32 - 1);
                types.states[last].then = types.after(kind, last).map_or(Then::Vanish, Then::Enter);
            }
            // A pickup is known by its sprite.
            let first = types.film(kind, labels::IDLE).next();
            if let Some((frame, _)) = first.filter(|_| !types.pickup_effects(kind).is_empty()) {
                push(&mut types.pickups, (frame.sprite, kind))?;
            }
        }
        types.is_patched = true;
        types.states.as_mut_slice()[FAST_FRAMES].iter_mut().for_each(|it| it.quickens = true);
        Ok(Self {
            pointers,
            original_actions: collect(types.states.iter().map(|it| it.actions.clone()))?,
            first_actions: collect(types.types.ids().map(|kind| first_actions(types, kind)))?,
            drafts: Vec::new(),
            sprite_names: Vec::new(),
            renamed: Vec::new(),
        })
    }

    fn draft(&mut self, id: StateId) -> Result<&mut Draft, Error> {
        let pointer = (id == MUSHROOM_FRAME).then_some(Pointer::MUSHROOM);
        Ok(entry(&mut self.drafts, id, || Draft { pointer, ..Draft::default() })?)
    }

    pub fn set(
        &mut self,
        (types, numbers): (&mut Types, &mut Numbers),
        frame: i32,
        key: &str,
        value: Lexer<'_>,
    ) -> Result<(), Error> {
        let id = numbers.frame(types, frame)?;
        let argument =
            key.strip_prefix("args").and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
        let value = match key {
            "mbf21 bits" => bits::read(value, &[bits::FRAME]),
            _ if argument.is_some() => bits::read(value, &[bits::THING, bits::MBF21_THING]),
            _ => number(value),
        }?;
        let state = &mut types.states[id];
        match key {
            "sprite number" if value < 0 => {
                return Err(format!("Doom has no sprite {value}").into());
            }
            "sprite number" => self.draft(id)?.sprite = Some(value),
            "sprite subnumber" => {
                state.sprite_light =
                    if value & BRIGHT == 0 { SpriteLight::Lit } else { SpriteLight::Bright };
                let draft = self.draft(id)?;
                return set_within(value & !BRIGHT, 0, (b']' - b'A').into(), &mut |frame| {
                    draft.subnumber = Some(frame as u8);
                });
            }
            "duration" => {
                // Doom counts any negative number down for years.
                state.is_instant = value == 0;
                return set_within(value.max(-1), -1, u16::MAX.into(), &mut |tics| {
                    state.tics = if tics < 0 { 0 } else { tics.max(1) as u16 };
                });
            }
            "next frame" => {
                types.states[id].then = match numbers.frame(types, value)? {
                    StateId(0) => Then::Vanish,
                    StateId(next) if next == id.0 + 1 => Then::Next,
                    next => Then::Enter(next),
                }
            }
            "unknown 1" => self.draft(id)?.old_arguments[0] = value,
            "unknown 2" => self.draft(id)?.old_arguments[1] = value,
            "mbf21 bits" => {
                state.quickens = value & 1 != 0;
                numbers.need(Compatibility::Mbf21);
            }
            _ => {
                let all = &mut self.draft(id)?.arguments;
                *argument.and_then(|it| all.get_mut(it)).ok_or_else(|| unknown(key))? = Some(value);
            }
        }
        Ok(())
    }

    /// `Codep Frame = N` gives a frame the code pointer that frame N has in Doom.
    pub fn copy_pointer(
        &mut self,
        (types, numbers): (&mut Types, &mut Numbers),
        frame: i32,
        key: &str,
        value: Lexer<'_>,
    ) -> Result<(), Error> {
        if key != "codep frame" {
            return Err(unknown(key));
        }
        let (from, id) = (numbers.frame(types, number(value)?)?, numbers.frame(types, frame)?);
        types.states[id].actions =
            self.original_actions.get(from.index()).cloned().unwrap_or_default();
        self.draft(id)?.pointer = (from == MUSHROOM_FRAME).then_some(Pointer::MUSHROOM);
        Ok(())
    }

    /// `Frame N = NAME`
    pub fn name_pointer(
        &mut self,
        (types, numbers): (&mut Types, &mut Numbers),
        key: &str,
        mut value: Lexer<'_>,
    ) -> Result<(), Error> {
        let frame =
            key.strip_prefix("frame ").and_then(parse_number).ok_or_else(|| unknown(key))?;
        let (id, word) = (numbers.frame(types, frame)?, value.token());
        let name =
            word.text.strip_prefix("A_").or(word.text.strip_prefix("a_")).unwrap_or(word.text);
        if MBF_POINTERS.split(' ').any(|it| it.eq_ignore_ascii_case(name)) {
            numbers.need(Compatibility::Mbf);
        }
        let (actions, pointer) = (self.pointers.named(name), Pointer::named(name));
        (types.states[id].actions, self.draft(id)?.pointer) =
            (actions.clone().unwrap_or_default(), pointer);
        match actions.is_some() || pointer.is_some() || name.eq_ignore_ascii_case("null") {
            true => Ok(()),
            false => Err(word.unknown("code pointer", "the frame does nothing")),
        }
    }

    /// The old name may also be the sprite's number.
    pub fn rename_sprite(&mut self, numbers: &Numbers, old: &str, new: &str) -> Result<(), Error> {
        let number = parse_number(old)
            .or_else(|| numbers::sprite_number(old))
            .ok_or_else(|| unknown(old))?;
        let new: [u8; 4] = new.as_bytes().try_into().or(Err("a sprite's name has four letters"))?;
        let new = new.map(|it| it.to_ascii_uppercase());
        *entry(&mut self.sprite_names, number, || new)? = new;
        if let Some(old) = numbers.sprite(number) {
            *entry(&mut self.renamed, old, || new)? = new;
        }
        Ok(())
    }

    /// Gives the frames their sprites, and the actions that take arguments.
    pub fn finish_drafts(
        &mut self,
        types: &mut Types,
        numbers: &mut Numbers,
        faults: &mut Diagnostics,
    ) {
        let shown = types.states.iter_mut().filter_map(|state| state.sprite_frame.as_mut());
        for sprite in
            shown.map(|it| &mut it.sprite).chain(types.pickups.iter_mut().map(|it| &mut it.0))
        {
            *sprite = find(&self.renamed, *sprite).unwrap_or(*sprite);
        }
        for (id, draft) in core::mem::take(&mut self.drafts) {
            let old = types.states[id].sprite_frame;
            let named = |number| find(&self.sprite_names, number).or(numbers.sprite(number));
            let sprite = draft.sprite.map_or(old.map(|it| it.sprite), named);
            let frame =
                draft.subnumber.map(|it| b'A' + it).or(old.map(|it| it.frame)).unwrap_or(b'A');
            types.states[id].sprite_frame = sprite.map(|sprite| SpriteFrame { sprite, frame });

            let ([x, y], first) = (draft.old_arguments, types.actions.len());
            if let Some(pointer) = draft.pointer {
                let written = pointer.write(types, numbers, draft.old_arguments, draft.arguments);
                types.states[id].actions = first..types.actions.len();
                written.err().into_iter().for_each(|fault| faults.warn(fault));
            }
            if x != 0 && !draft.pointer.is_some_and(Pointer::takes_old_arguments) {
                let pixels = |it: i32, from: i32| Fixed::int(it.clamp(-320, 320) - from);
                let offset = Point { x: pixels(x, 1), y: pixels(y, WEAPON_TOP) };
                _ = push(&mut types.weapon_offsets, (id, offset));
            }
        }
    }

    /// Does what has to wait for all else.
    pub fn finish(self, types: &mut Types, faults: &mut Diagnostics) {
        // Doom does not run the pointer of the state in which a thing appears. Its own are harmless.
        for kind in types.types.ids() {
            let original = self.first_actions.get(kind.index()).cloned().unwrap_or_default();
            types.types[kind].patched.skips_first_actions = first_actions(types, kind) != original;
        }

        let is_instant = |&id: &StateId| types.states[id].is_instant;
        let is_long_run = |&first: &StateId| {
            let run = core::iter::successors(Some(first), |&id| types.after(types.player, id));
            run.take_while(is_instant).nth(MAX_INSTANT_STATES.into()).is_some()
        };
        if let Some(StateId(first)) = types.states.ids().take(FRAMES).find(is_long_run) {
            let cause = format!(
                "from frame {first}, over {MAX_INSTANT_STATES} frames in a row take no time"
            );
            faults.warn(sector0_text::Place::Whole.error(cause, "the rest wait for the next tic"));
        }
        if types.states.as_slice()[PLAYERS_POSES].iter().any(|it| !it.actions.is_empty()) {
            faults.warn("the player does not run the pointers of frames 150 to 155".into());
        }
    }
}

fn first_actions(types: &Types, kind: TypeId) -> Range<usize> {
    types.sequence(kind, labels::IDLE).map_or(0..0, |first| types.states[first].actions.clone())
}
