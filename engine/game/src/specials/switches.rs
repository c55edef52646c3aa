//! Switches: changing their textures, and changing back those that can be used again.

use alloc::vec::Vec;

use sector0_level::{Face, Id, Level, LevelState, LinedefId, Material, MaterialId};
use sector0_math::Fixed;
use serde::{Deserialize, Serialize};

use crate::scene::Scene;

/// How long a switch that works again stays pressed.
const PRESS_TICS: u8 = 35;

/// Something that has a special and a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Activator {
    Line(LinedefId),
    /// A button on a wall, by its place among the level's decals.
    Decal(u32),
}

impl Activator {
    /// The linedef that it is on, and the side that it faces.
    pub fn side(self, level: &Level) -> (LinedefId, Face) {
        match self {
            Self::Line(linedef) => (linedef, Face::Front),
            Self::Decal(index) => {
                let decal = &level.decals[index as usize];
                (decal.linedef, decal.face)
            }
        }
    }

    pub fn special_and_tag(self, level: &Level) -> (u16, u16) {
        match self {
            Self::Line(id) => (level.state.linedefs[id].special, level.linedefs[id].tag),
            Self::Decal(index) => {
                (level.state.decals[index as usize].special, level.decals[index as usize].tag)
            }
        }
    }

    pub fn set_special(self, level: &mut LevelState, special: u16) {
        match self {
            Self::Line(id) => level.linedefs[id].special = special,
            Self::Decal(index) => level.decals[index as usize].special = special,
        }
    }
}

/// A switch that will spring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PressedSwitch {
    activator: Activator,
    tics_left: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches(pub Vec<PressedSwitch>);

impl Switches {
    pub(super) fn press(&mut self, scene: &mut Scene, activator: Activator, springs_back: bool) {
        let is_down = self.0.iter().any(|it| it.activator == activator);
        if !is_down && change_texture(scene, activator).is_some() && springs_back {
            self.0.push(PressedSwitch { activator, tics_left: PRESS_TICS });
        }
    }

    pub(super) fn tick(&mut self, scene: &mut Scene) {
        self.0.retain_mut(|it| {
            it.tics_left = it.tics_left.saturating_sub(1);
            if it.tics_left == 0 {
                change_texture(scene, it.activator);
            }
            it.tics_left > 0
        });
    }

    /// Whether the level has them all.
    pub(super) fn are_valid(&self, level: &Level) -> bool {
        self.0.iter().all(|it| match it.activator {
            Activator::Line(linedef) => linedef.index() < level.linedefs.len(),
            Activator::Decal(index) => (index as usize) < level.decals.len(),
        })
    }
}

/// Shows a switch's other picture, if it has one.
fn change_texture(scene: &mut Scene, activator: Activator) -> Option<()> {
    let (linedef, _) = activator.side(&scene.level);
    let ((geometry, state), pictures) = (scene.level.split_mut(), &scene.rules.actions.pictures);
    let linedef = &geometry.linedefs[linedef];
    let sound = if let Activator::Decal(index) = activator {
        let (picture, sound) = pictures.flipped(state.decals[index as usize].picture)?;
        state.decals[index as usize].picture = picture;
        sound
    } else {
        let side = &mut state.sidedefs[linedef.front];
        [&mut side.upper, &mut side.middle, &mut side.lower].into_iter().flatten().find_map(
            |part| {
                let Material::Texture(name) = geometry.materials[*part] else { return None };
                let (other, sound) = pictures.flipped(name)?;
                let other =
                    geometry.materials.iter().position(|&it| it == Material::Texture(other))?;
                *part = MaterialId::new(other);
                Some(sound)
            },
        )?
    };
    scene.events.sound(sound, Some(linedef.line.from + linedef.line.step() * (Fixed::ONE >> 1)));
    Some(())
}
