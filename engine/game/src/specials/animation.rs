//! Scrolling walls, and animated textures and flats.

use alloc::vec::Vec;

use sector0_level::{Level, LevelState, Material, MaterialId, SidedefId};
use sector0_math::Fixed;
use sector0_memory::{CheckedReserve, NoMemory, check, collect, copied, push};

use crate::definitions::actions::{Actions, Effect};

/// Scrolling starts over after this many texels, which the usual widths all divide.
const SCROLL_PERIOD: Fixed = Fixed::int(3072);

/// An animation that the level shows.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Cycle {
    tics: u16,
    frames: Vec<MaterialId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Animations {
    /// With texels to a tic.
    scrollers: Vec<(SidedefId, Fixed)>,
    cycles: Vec<Cycle>,
}

impl Animations {
    /// Also gives the level every material that its switches and animations will show.
    pub fn new(level: &mut Level, actions: &Actions) -> Result<Self, NoMemory> {
        let mut new = Self::default();
        for (_, linedef, state) in level.each_linedef().filter(|it| it.2.special != 0) {
            let effect = actions.line_effect(state.special);
            if let Some(Effect::Scroll(speed)) = effect {
                push(&mut new.scrollers, (linedef.front, speed))?;
            }
        }
        for id in level.materials.ids() {
            if let Material::Texture(name) = level.materials[id]
                && let Some((other, _)) = actions.pictures.flipped(name)
            {
                level.add_material(Material::Texture(other))?;
            }
        }
        let mut unclaimed = copied(&level.materials)?;
        for animation in actions.pictures.animations.iter().rev() {
            let before = unclaimed.len();
            unclaimed.retain(|&material| animation.frames().all(|frame| frame != material));
            if unclaimed.len() < before {
                let frames = animation.frames().map(|frame| level.add_material(frame));
                let frames = frames.collect::<Result<_, _>>()?;
                new.cycles.checked_reserve(1).and(check())?;
                new.cycles.insert(0, Cycle { tics: animation.tics, frames });
            }
        }
        level.state.shown = collect(level.materials.ids())?.into();
        Ok(new)
    }

    pub fn tick(&self, level: &mut LevelState, age: u32) {
        for &(side, speed) in &self.scrollers {
            let column = &mut level.sidedefs[side].offset.x;
            *column = Fixed(column.0.wrapping_add(speed.0) % SCROLL_PERIOD.0);
        }
        self.show_frames(level, age, false);
    }

    /// Each frame shows the one that is as far ahead of it as the animation has run.
    pub fn show_frames(&self, level: &mut LevelState, age: u32, even_unchanged: bool) {
        for Cycle { tics, frames } in &self.cycles {
            if even_unchanged || age.is_multiple_of(u32::from(*tics)) {
                let ahead = (age / u32::from(*tics)) as usize % frames.len();
                for (&frame, &shown) in frames.iter().zip(frames.iter().cycle().skip(ahead)) {
                    level.shown[frame] = shown;
                }
            }
        }
    }
}
