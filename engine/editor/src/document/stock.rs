//! Which textures, thing types and specials a game has, for the editor and `sector0 check`.

use sector0_art::Art;
use sector0_formats::GameResources;
use sector0_game::Rules;
use sector0_level::{Foresight, Material, Target};
use sector0_wad::Name;

/// What a level is checked against.
#[allow(missing_docs)]
pub struct GameStock<'a> {
    pub art: &'a mut Art,
    pub rules: &'a Rules,
}

impl GameResources for GameStock<'_> {
    fn has_material(&mut self, material: Material) -> bool {
        match material {
            Material::Texture(name) => {
                self.art.find_texture(name).is_some() || self.art.has_table(name)
            }
            Material::Flat(name) => self.art.find_flat(name).is_some(),
            Material::Colour(_) | Material::Sky => true,
        }
    }

    fn has_decal(&mut self, name: Name) -> bool {
        self.art.find_texture(name).is_some() || self.art.picture(name).is_some()
    }

    fn has_thing(&self, kind: u16) -> bool {
        self.rules.has_thing(kind)
    }

    fn target_of(&self, special: u16) -> Option<Target> {
        self.rules.actions.target_of(special)
    }

    fn has_effect(&self, special: u16) -> bool {
        self.rules.actions.has_effect(special)
    }

    fn death_works_on(&self, tag: u16) -> bool {
        self.rules.actions.death_works_on(tag)
    }

    fn foresight(&self) -> Option<&dyn Foresight> {
        Some(self.rules)
    }
}
