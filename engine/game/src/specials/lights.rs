//! Light levels that are set, and lights that blink, glow or flicker.

use alloc::vec::Vec;

use sector0_level::{Id, Quirks, Sector, SectorId};
use sector0_math::Fixed;
use sector0_memory::CheckedReserve;
use serde::{Deserialize, Serialize};

use super::lookups::Lookups;
use crate::definitions::actions::{Brightness, EffectId, LightPattern};
use crate::random::Random;
use crate::scene::Scene;

/// Changes a sector's light by a [`LightPattern`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LightThinker {
    sector: SectorId,
    pub effect: EffectId,
    bright: u8,
    dark: u8,
    /// Which way its next change goes.
    darkens: bool,
    tics_left: u16,
}

/// Sorted by sector.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lights(pub Vec<LightThinker>);

pub(super) fn light_level(scene: &Scene, sector: SectorId, brightness: Brightness) -> u8 {
    let sectors = &scene.level.state.sectors;
    let around = scene.sector_lines.neighbours(&scene.level, sector).map(|it| sectors[it].light);
    match brightness {
        Brightness::Exactly(light) => light,
        Brightness::Brightest => around.max().unwrap_or(sectors[sector].light),
        Brightness::Darkest => around.fold(sectors[sector].light, u8::min),
    }
}

/// Lights the sectors with a tag by how far a door is on its way to being `open`. They go from as
/// dark as their darkest neighbour to as bright as their brightest.
#[inline(never)]
pub(super) fn light_by_door(
    scene: &mut Scene,
    lookups: &Lookups,
    tag: u32,
    door: SectorId,
    open: Fixed,
    has_arrived: bool,
) {
    let Sector { floor, ceiling, .. } = scene.level.state.sectors[door];
    let (gap, full) = ((ceiling.height - floor.height).floor(), (open - floor.height).floor());
    if full > 0 && (has_arrived || !scene.level.quirks.contains(Quirks::SUDDEN_DOOR_LIGHTS)) {
        for sector in lookups.sectors_by_tag.find(tag).map(SectorId::new) {
            let [dark, bright] = [Brightness::Darkest, Brightness::Brightest]
                .map(|it| i32::from(light_level(scene, sector, it)));
            let gap = gap.clamp(0, full);
            scene.level.state.sectors[sector].light =
                ((bright * gap + dark * (full - gap)) / full) as u8;
        }
    }
}

impl Lights {
    /// Does nothing to a sector that has a thinker already.
    pub(super) fn start(
        &mut self,
        scene: &mut Scene,
        sector: SectorId,
        effect: EffectId,
        pattern: &LightPattern,
    ) {
        let Err(place) = self.0.binary_search_by_key(&sector, |it| it.sector) else { return };
        let bright = scene.level.state.sectors[sector].light;
        let darkest = light_level(scene, sector, Brightness::Darkest);
        let dark = if pattern.or_black && darkest == bright { 0 } else { darkest };
        let tics_left = if pattern.is_in_step { 1 } else { tics_within(&mut scene.random, [1, 8]) };
        if self.0.checked_reserve(1).is_ok() {
            self.0.insert(
                place,
                LightThinker { sector, effect, bright, dark, darkens: true, tics_left },
            );
        }
    }

    pub(super) fn tick(&mut self, scene: &mut Scene) {
        for thinker in &mut self.0 {
            if thinker.tics_left > 1 {
                thinker.tics_left -= 1;
            } else if let Some(pattern) = scene.rules.actions.light_pattern(thinker.effect) {
                let light = &mut scene.level.state.sectors[thinker.sector].light;
                thinker.change(light, pattern, &mut scene.random);
            }
        }
    }

    /// Whether they are in order, and all that they refer to exists.
    pub(super) fn are_valid(&self, scene: &Scene) -> bool {
        self.0.is_sorted_by(|a, b| a.sector < b.sector)
            && self.0.iter().all(|it| {
                it.sector.index() < scene.level.state.sectors.len()
                    && scene.rules.actions.light_pattern(it.effect).is_some()
            })
    }
}

impl LightThinker {
    fn change(&mut self, light: &mut u8, pattern: &LightPattern, random: &mut Random) {
        let goal = match pattern.jitter {
            0 if self.darkens => self.dark,
            0 => self.bright,
            step => self.bright.saturating_sub(step * random.below(4) as u8).max(self.dark),
        };
        let most = if pattern.fade == 0 { u8::MAX } else { pattern.fade };
        *light = goal.clamp(light.saturating_sub(most), light.saturating_add(most));
        if *light == goal {
            self.tics_left = tics_within(random, pattern.holds[usize::from(self.darkens)]);
            self.darkens = !self.darkens;
        }
    }
}

fn tics_within(random: &mut Random, [least, most]: [u16; 2]) -> u16 {
    least + random.below(u32::from(most - least) + 1) as u16
}
