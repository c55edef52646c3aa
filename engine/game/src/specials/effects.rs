//! Does an effect to the sectors with a tag, or to one sector.

use sector0_level::{Id, LinedefId, Quirks, SectorId};

use super::Triggers;
use super::floors::{SectorMove, change_flat};
use super::lights::light_level;
use super::planes::MovingPart;
use super::teleport::{teleport, teleport_silently, teleport_to_line};
use crate::actor::ActorId;
use crate::definitions::actions::{Effect, EffectId, Surface};

/// Who started an effect, and where.
#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    /// Whoever a teleporter may take.
    pub traveller: Option<ActorId>,
    pub linedef: Option<LinedefId>,
    /// The sector before the line.
    pub model: Option<SectorId>,
    /// Where the last stair that it built has ended.
    pub last_step: Option<SectorId>,
}

impl Triggers<'_> {
    /// Says whether the effect worked on any sector with the tag.
    pub(super) fn apply_to_tag(&mut self, id: EffectId, tag: u16, mut cause: Cause) -> bool {
        let Some(effect) = self.scene.rules.actions.effect_of(id) else { return false };
        let (quirks, is_light) =
            (self.scene.level.quirks, matches!(effect, Effect::Light(_) | Effect::Blink(_)));
        let takes_zero = quirks.contains(Quirks::TAG_ZERO)
            || quirks.contains(Quirks::TAG_ZERO_LIGHTS) && (is_light || effect.teleports());
        match effect {
            Effect::Exit(exit) => {
                self.specials.exit = Some(exit);
                true
            }
            Effect::Write(write) => self.specials.tags.write(tag, write),
            _ if tag == 0 && !takes_zero => false,
            Effect::LineTeleport { is_reversed } => {
                let (Some(id), Some(entry)) = (cause.traveller, cause.linedef) else {
                    return false;
                };
                let exit =
                    (self.specials.lookups.lines_by_tag.find(tag.into()).map(LinedefId::new))
                        .find(|&it| it != entry && self.scene.level.linedefs[it].back.is_some());
                exit.is_some_and(|exit| {
                    teleport_to_line(self.scene, self.players, id, [entry, exit], is_reversed)
                })
            }
            _ => {
                let mut worked = false;
                for place in self.specials.lookups.sectors_by_tag.places(tag.into()) {
                    let sector = SectorId::new(self.specials.lookups.sectors_by_tag.at(place));
                    let is_passed =
                        Some(sector) <= cause.last_step && quirks.contains(Quirks::DOOM_STAIRS);
                    worked |= !is_passed && self.apply_to_sector(id, sector, &mut cause);
                    cause.traveller.take_if(|_| worked);
                }
                // A line that works on lights or stops lifts is spent even if it finds none.
                worked
                    || (is_light || effect == Effect::Stop(Surface::Floor))
                        && quirks.contains(Quirks::LINES_WAIT)
            }
        }
    }

    /// Says whether it worked.
    pub(super) fn apply_to_sector(
        &mut self,
        effect: EffectId,
        sector: SectorId,
        cause: &mut Cause,
    ) -> bool {
        let (Self { scene, players, specials }, model) = (self, cause.model.unwrap_or(sector));
        let Some(what) = scene.rules.actions.effect_of(effect) else { return false };
        match what {
            Effect::Move(motion) => {
                let (movers, last_step) = (&mut specials.movers, &mut cause.last_step);
                return SectorMove { scene, movers, effect, motion: &motion, model, last_step }
                    .start(sector);
            }
            Effect::Stop(surface) => {
                let part = MovingPart::Plane(sector, surface);
                return specials.movers.set_stopped(&scene.rules.actions, part, true);
            }
            Effect::Teleport(kind) | Effect::SilentTeleport(kind) => {
                let things = specials.lookups.destinations.find(sector.0);
                let destination = (things.map(|index| scene.level.things[index]))
                    .find(|it| it.kind == kind && scene.has_things_with(it.flags));
                let Some((id, to)) = cause.traveller.zip(destination) else { return false };
                return match cause.linedef.filter(|_| matches!(what, Effect::SilentTeleport(_))) {
                    Some(entry) => teleport_silently(scene, players, id, entry, to),
                    None => teleport(scene, players, id, to),
                };
            }
            Effect::Light(brightness) => {
                scene.level.state.sectors[sector].light = light_level(scene, sector, brightness);
            }
            Effect::Blink(pattern) => specials.lights.start(scene, sector, effect, &pattern),
            Effect::Exit(exit) => specials.exit = Some(exit),
            Effect::Write(write) => {
                return specials.tags.write(scene.level.state.sectors[sector].tag, write);
            }
            Effect::Change(change) => change_flat(scene, sector, model, change),
            Effect::LineTeleport { .. }
            | Effect::Scroll(_)
            | Effect::Scroller(_)
            | Effect::Transfer(_)
            | Effect::Nothing => return false,
        }
        true
    }
}
