//! Deaths that one map gives an effect to, as UMAPINFO's `bossaction` does.

use alloc::{format, string::String};
use core::iter::successors;

use sector0_memory::{CheckedReserve, NoMemory, push};
use sector0_wad::Name;

use super::Rules;
use super::actions::{Boss, Death, Effect, EffectId, Trigger};
use super::things::{Action, TypeId, Types, labels};

/// A death that has more states than this goes round for ever.
const MAX_DEATH_STATES: usize = 256;

/// A line type's effect, to follow the death of the last thing of a type.
#[derive(Clone, Copy)]
pub struct BossAction {
    kind: TypeId,
    effect: EffectId,
    tag: u16,
}

impl Rules {
    /// For a thing as DeHackEd numbers it, and a line type. An error says why it could not work.
    #[cold]
    pub fn boss_action(&self, thing: u16, special: u16, tag: u16) -> Result<BossAction, String> {
        let kind = self.types.dehacked(thing).ok_or("the game has no such type of thing")?;
        let refuse = |why| Err(format!("line type {special} {why}"));
        let Some(line) = self.actions.line(special) else { return refuse("is not known") };
        let effect = self.actions.effect_of(line.effect);
        if !matches!(line.trigger, Trigger::Walk | Trigger::Switch)
            || line.lock.is_some()
            || effect.is_some_and(Effect::teleports)
        {
            return refuse("cannot follow a death");
        }
        if tag == 0 && !matches!(effect, Some(Effect::Exit(_))) {
            return refuse("needs a tag");
        }
        Ok(BossAction { kind, effect: line.effect, tag })
    }

    /// Puts these in the place of the deaths that work on this map alone.
    #[cold]
    pub fn set_boss_actions(&mut self, map: &str, all: &[BossAction]) -> Result<(), NoMemory> {
        let deaths = &mut self.actions.deaths;
        deaths.retain(|death| death.map.as_deref() != Some(map));
        for &BossAction { kind, effect, tag } in all {
            let (boss, map) = (Boss::Type(kind), Some(map.into()));
            push(deaths, Death { boss, map, awaits_all: true, tag, effect })?;
            for label in [labels::DEATH, labels::BURST] {
                make_boss(&mut self.types, kind, label)?;
            }
        }
        Ok(())
    }
}

/// Has the last state of a death tell the level, as a boss's does, unless some state does already.
fn make_boss(types: &mut Types, kind: TypeId, death: Name) -> Result<(), NoMemory> {
    let next = |&state: &_| types.after(kind, state).filter(|_| types.states[state].tics > 0);
    let mut last = None;
    for state in successors(types.sequence(kind, death), next).take(MAX_DEATH_STATES) {
        let actions = &types.actions[types.states[state].actions.clone()];
        if actions.iter().any(|action| matches!(action, Action::Boss { .. })) {
            return Ok(());
        }
        last = Some(state);
    }
    let Some(last) = last else { return Ok(()) };
    // A state's actions lie side by side, and other states may share them.
    let (own, start) = (types.states[last].actions.clone(), types.actions.len());
    types.actions.checked_reserve(1 + own.len())?;
    types.actions.push(Action::Boss { number: None });
    types.actions.extend_from_within(own);
    types.states[last].actions = start..types.actions.len();
    Ok(())
}
