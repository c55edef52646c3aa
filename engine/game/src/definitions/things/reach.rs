//! The pictures and sounds that things can come to use, which are read before play.

use alloc::{vec, vec::Vec};
use core::mem::replace;

use sector0_level::{Id, SpriteFrame};
use sector0_memory::{collect, push};
use sector0_wad::Name;

use super::{Action, Flags, PickupEffect, Sound, State, Then, Type, TypeId, Types};

impl Types {
    /// Every picture that a thing can show.
    pub fn sprite_frames(&self) -> impl Iterator<Item = SpriteFrame> + '_ {
        self.states.iter().filter_map(|state| state.sprite_frame)
    }

    /// Every picture that these types can show, with those of all that they can make or give.
    pub fn sprite_frames_of(&self, kinds: impl Iterator<Item = TypeId>) -> Vec<SpriteFrame> {
        let mut frames = Vec::new();
        self.visit(collect(kinds).unwrap_or_default(), &mut |kind, state| {
            if let Some(frame) = state.and_then(|state| state.sprite_frame)
                && frames.last() != Some(&frame)
                && !kind.body.flags.contains(Flags::INVISIBLE)
            {
                _ = push(&mut frames, frame);
            }
        });
        frames
    }

    /// Tells each sound of the same types, as often as it occurs.
    pub(crate) fn sounds_of(&self, kinds: Vec<TypeId>, tell: &mut dyn FnMut(Name)) {
        let mut tell = |sound: &Sound| sound.choices().iter().for_each(|&name| tell(name));
        self.visit(kinds, &mut |kind, state| match state {
            Some(state) => self.actions[state.actions.clone()]
                .iter()
                .filter_map(Action::sound)
                .for_each(&mut tell),
            None => [
                &kind.wake_sound,
                &kind.roam_sound,
                &kind.take_sound,
                &kind.attack_sound,
                &kind.pain_sound,
                &kind.death_sound,
                &kind.patched.rip_sound,
            ]
            .into_iter()
            .for_each(&mut tell),
        });
    }

    /// Goes through these types, the last first, and all that they make or give. Each is shown with
    /// no state, and then with each state that it can reach.
    pub(crate) fn visit(
        &self,
        mut waiting: Vec<TypeId>,
        visit: &mut dyn FnMut(&Type, Option<&State>),
    ) {
        let add = |waiting: &mut Vec<_>, kinds: &mut dyn Iterator<Item = TypeId>| {
            kinds.for_each(|kind| _ = push(waiting, kind));
        };
        add(&mut waiting, &mut [self.puff, self.blood, self.fizzle].into_iter().flatten());
        let mut is_done = vec![false; self.types.len()];
        let mut seen_by = vec![u16::MAX; self.states.len()];
        while let Some(id) = waiting.pop() {
            if replace(&mut is_done[id.index()], true) {
                continue;
            }
            let kind = &self.types[id];
            visit(kind, None);
            add(&mut waiting, &mut kind.drops.into_iter());
            add(
                &mut waiting,
                &mut kind.pickup_effects.iter().filter_map(|effect| match *effect {
                    PickupEffect::Weapon(weapon) => Some(self.weapons[usize::from(weapon)]),
                    _ => None,
                }),
            );
            let mut firsts =
                collect(kind.sequences.iter().rev().map(|it| it.1)).unwrap_or_default();
            while let Some(first) = firsts.pop() {
                let mut next = Some(first);
                while let Some(at) = next
                    && replace(&mut seen_by[at.index()], id.0 as u16) != id.0 as u16
                {
                    let state = &self.states[at];
                    visit(kind, Some(state));
                    let actions = &self.actions[state.actions.clone()];
                    add(&mut waiting, &mut actions.iter().filter_map(Action::makes));
                    actions
                        .iter()
                        .filter_map(Action::leads_to)
                        .for_each(|it| _ = push(&mut firsts, it));
                    next = self.after(id, at).filter(|_| !matches!(state.then, Then::Goto(_)));
                }
            }
        }
    }
}
