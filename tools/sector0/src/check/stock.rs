//! The names that a game has, and the nearest to one that it lacks.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use sector0_art::Art;
use sector0_game::Rules;
use sector0_level::{Material, Stock, Target};
use sector0_wad::{Library, Name};

pub struct GameStock {
    pub art: Art,
    rules: Rules,
}

impl GameStock {
    pub fn new(library: &Rc<Library>) -> Result<Self> {
        let rules = Rules::load(library).map_err(|problem| anyhow!(problem))?;
        Ok(Self { art: Art::new(library.clone())?, rules })
    }

    /// A hint for a missing texture or flat, unless the game has none at all.
    pub fn suggest(&self, missing: Name, is_flat: bool) -> Option<String> {
        let (textures, flats) = (self.art.texture_names().collect(), self.art.flat_names());
        let (own, other, home) = if is_flat {
            (flats, textures, "walls")
        } else {
            (textures, flats, "floors and ceilings")
        };
        let text = missing.to_string();
        let nearest = own.iter().min_by_key(|it| strsim::osa_distance(&it.to_string(), &text))?;
        Some(match other.contains(&missing) {
            true => format!("{missing} is for {home} only; the nearest name here is {nearest}"),
            false => format!("the nearest name is {nearest}"),
        })
    }
}

impl Stock for GameStock {
    fn has_material(&mut self, material: Material) -> bool {
        match material {
            Material::Texture(name) => self.art.find_texture(name).is_some(),
            Material::Flat(name) => self.art.find_flat(name).is_some(),
            Material::Colour(_) | Material::Sky => true,
        }
    }

    fn has_decal(&mut self, name: Name) -> bool {
        self.art.find_texture(name).is_some() || self.art.picture(name).is_some()
    }

    fn has_thing(&self, kind: u16) -> bool {
        self.rules.types.numbered(kind).is_some()
    }

    fn target_of(&self, action: u16) -> Option<Target> {
        self.rules.actions.target_of(action)
    }

    fn has_effect(&self, effect: u16) -> bool {
        self.rules.actions.has_effect(effect)
    }

    fn death_works_on(&self, tag: u16) -> bool {
        self.rules.actions.death_works_on(tag)
    }
}
