//! The names that a game has, and the nearest to one that it lacks.

use std::rc::Rc;

use anyhow::Result;
use sector0_art::Art;
use sector0_editor::GameStock;
use sector0_game::Rules;
use sector0_wad::{Library, Name};

pub struct GameAssets {
    pub art: Art,
    pub rules: Rc<Rules>,
}

impl GameAssets {
    pub fn new(library: &Rc<Library>, rules: Rc<Rules>) -> Result<Self> {
        Ok(Self { art: Art::new(library.clone())?, rules })
    }

    pub fn stock(&mut self) -> GameStock<'_> {
        GameStock { art: &mut self.art, rules: &self.rules }
    }

    /// A hint for a missing texture or flat, unless the game has none at all.
    pub fn suggest(&self, missing: Name, is_flat: bool) -> Option<String> {
        let (textures, flats) =
            (self.art.texture_names().collect(), self.art.flat_names().collect::<Vec<_>>());
        let (own, other, proper_use) = if is_flat {
            (flats, textures, "walls")
        } else {
            (textures, flats, "floors and ceilings")
        };
        let text = missing.to_string();
        let nearest = own.iter().min_by_key(|it| strsim::osa_distance(&it.to_string(), &text))?;
        Some(match other.contains(&missing) {
            true => {
                format!("{missing} is for {proper_use} only; the nearest name here is {nearest}")
            }
            false => format!("the nearest name is {nearest}"),
        })
    }
}
