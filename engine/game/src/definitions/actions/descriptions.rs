//! Line types and sector types in words, for those who choose among them.

use alloc::vec::Vec;

use super::effects::{Effect, EffectId, Surface};
use super::generalised;
use super::table::Actions;
use super::types::{Deadly, Trigger};

/// What a sector type does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectorTypeInfo<'a> {
    /// The name of what is done to the sector as the level starts, or nothing.
    pub effect: &'a str,
    /// The health that it takes each time.
    pub hurts: u16,
    /// Whether it ends the level.
    pub is_exit: bool,
    /// Whether entering it counts as a secret.
    pub is_secret: bool,
}

impl Actions {
    /// Every line type's number but the generalised. Those of one effect are together, and the ones that repeat first.
    #[cold]
    pub fn line_numbers(&self) -> Vec<u16> {
        let mut numbers = Vec::new();
        for turn in 0..2 * self.effects.len() as u32 {
            for (number, line) in &self.lines {
                if 2 * line.effect.0 + u32::from(!line.repeats) == turn {
                    numbers.push(*number);
                }
            }
        }
        numbers
    }

    /// A line type as what sets it off, its effect, and remarks, of which any may be empty.
    #[cold]
    pub fn line_words(&self, number: u16) -> Option<[&str; 6]> {
        let line = self.line(number)?;
        let trigger = match line.trigger {
            Trigger::Walk => "walk",
            Trigger::Switch => "use",
            Trigger::Door => "push",
            Trigger::Gun => "shoot",
            Trigger::Always => "always",
        };
        let lock = self.locks.iter().find(|(_, lock)| Some(lock) == line.lock.as_ref());
        let once = if line.repeats || line.trigger == Trigger::Always { "" } else { "once" };
        let moves = match self.effect_of(line.effect)? {
            Effect::Move(motion) => match (motion.surface, motion.rises) {
                (Surface::Floor, true) => "floor up",
                (Surface::Floor, false) => "floor down",
                (Surface::Ceiling, true) => "ceiling up",
                (Surface::Ceiling, false) => "ceiling down",
            },
            Effect::Light(_) | Effect::Blink(_) => "light",
            _ => "",
        };
        let who = if line.for_player { "" } else { "monsters only" };
        Some([
            trigger,
            self.effect_name(line.effect),
            lock.map_or("", |it| &it.0),
            once,
            who,
            moves,
        ])
    }

    /// Every sector type's number, in order.
    pub fn effect_numbers(&self) -> impl Iterator<Item = u16> + '_ {
        self.sectors.iter().map(|&(number, _)| number)
    }

    /// The sector type of that number.
    #[cold]
    pub fn effect(&self, number: u16) -> Option<SectorTypeInfo<'_>> {
        let kind = self.sector(number)?;
        let effect = kind.effect.map_or("", |effect| self.effect_name(effect));
        let is_exit = kind.ends_at.is_some() || matches!(kind.deadly, Some(Deadly::Exits(_)));
        Some(SectorTypeInfo { effect, hurts: kind.hurts, is_exit, is_secret: kind.is_secret })
    }

    fn effect_name(&self, effect: EffectId) -> &str {
        self.effect_names
            .get(effect.0 as usize)
            .map_or_else(|| generalised::name(effect), AsRef::as_ref)
    }
}
