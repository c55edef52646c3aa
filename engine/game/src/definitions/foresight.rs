//! The rules as `sector0 check` and the editor ask of them, to find the ways through a level.

use alloc::vec;

use sector0_level::{Activation, Foresight, LineWay, ThingWay, WayEffect};

use super::Rules;
use super::actions::{Boss, Deadly, Effect, EffectId, Spread, Surface, Trigger};
use super::basics::Keys;
use super::things::{Action, BOSSES, MbfAction, PickupEffect};

const KEY_NAMES: [&str; 3] = ["blue key", "yellow key", "red key"];

fn way_effect(rules: &Rules, effect: EffectId) -> Option<WayEffect> {
    Some(match rules.actions.effect_of(effect)? {
        Effect::Move(it) if it.spread == Spread::Ceiling => WayEffect::Floor,
        Effect::Move(it) if it.surface == Surface::Ceiling => WayEffect::Door,
        Effect::Move(it) if !it.rises && it.back.is_some() && !it.is_endless => WayEffect::Lift,
        Effect::Move(_) => WayEffect::Floor,
        Effect::Teleport(_) | Effect::SilentTeleport(_) => WayEffect::Teleport,
        Effect::LineTeleport { .. } => WayEffect::LineTeleport,
        Effect::Exit(_) => WayEffect::Exit,
        Effect::Write(_) => WayEffect::Write,
        _ => return None,
    })
}

impl Foresight for Rules {
    #[cold]
    fn line_way(&self, special: u16) -> Option<LineWay> {
        let line = self.actions.line(special).filter(|line| line.for_player)?;
        let activation = match line.trigger {
            Trigger::Walk => Activation::Walk,
            Trigger::Switch | Trigger::Door => Activation::Use,
            Trigger::Gun => Activation::Shoot,
            Trigger::Always => return None,
        };
        let keys = line.lock.as_ref().map_or(Keys::empty(), |lock| lock.keys);
        let colour = Keys::COLOURS.iter().position(|it| it.contains(keys));
        let key_name = colour.map_or("key", |it| KEY_NAMES[it]);
        let effect = way_effect(self, line.effect);
        Some(LineWay { activation, effect, keys: keys.bits(), key_name })
    }

    #[cold]
    fn sector_way(&self, special: u16) -> Option<WayEffect> {
        let kind = self.actions.sector(special)?;
        let exits = kind.ends_at.is_some() || matches!(kind.deadly, Some(Deadly::Exits(_)));
        exits.then_some(WayEffect::Exit).or_else(|| way_effect(self, kind.effect?))
    }

    #[cold]
    fn thing_ways(&self, kind: u16, map: &str, tell: &mut dyn FnMut(ThingWay)) {
        let types = &self.types;
        let Some(placed) = types.numbered(kind) else { return };
        types.visit(vec![placed], &mut |kind, state| {
            let gifts = types.pickup_showing(kind, state).map_or(&[][..], |it| &it.pickup_effects);
            for gift in gifts {
                if let PickupEffect::Key(keys) = gift {
                    tell(ThingWay::Keys(keys.bits()));
                }
            }
            let Some(state) = state else { return };
            for action in &types.actions[state.actions.clone()] {
                if let Action::Portal(_) = action {
                    tell(ThingWay::PortalGun);
                }
                if let &Action::Mbf(MbfAction::LineEffect { special, tag }) = action
                    && let Some(effect) =
                        self.actions.line(special).and_then(|it| way_effect(self, it.effect))
                {
                    tell(ThingWay::Death(effect, tag));
                }
                let &Action::Boss { number } = action else { continue };
                for death in &self.actions.deaths {
                    let is_its_own = match death.boss {
                        Boss::Numbered(boss) => {
                            number.or(kind.number) == Some(boss)
                                || BOSSES
                                    .iter()
                                    .any(|it| it.1 == boss && kind.body.flags.contains(it.0))
                        }
                        Boss::Type(boss) => core::ptr::eq(&types.types[boss], kind),
                    };
                    if is_its_own
                        && death.map.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(map))
                        && let Some(effect) = way_effect(self, death.effect)
                    {
                        tell(ThingWay::Death(effect, death.tag));
                    }
                }
            }
        });
    }
}
