//! What each of a level's materials looks like in the loaded game.

use alloc::vec::Vec;

use sector0_art::{Art, Flat, Handle, Picture, Texture};
use sector0_level::{Id, Level, Material, MaterialId, Progress, Table};

/// The most that one texture is expected to take. Preloading stops with this much room left.
pub const HEADROOM: usize = 128 * 1024;

/// A material, ready to draw.
#[derive(Clone, Copy)]
pub enum Skin {
    Texture { solid: Handle<Texture>, masked: Handle<Picture> },
    Flat(Handle<Flat>),
    Colour(u8),
    Sky,
}

#[derive(Default)]
pub struct Skins {
    by_material: Table<MaterialId, Skin>,
    shown: Vec<MaterialId>,
    /// The sky's texture, once a material needs it.
    pub sky: Option<Handle<Texture>>,
}

impl Skins {
    /// Looks up the materials that the level has gained, and follows its animations.
    pub fn dress(&mut self, level: &Level, art: &mut Art) {
        self.shown.clone_from(&level.shown);
        for &material in level.materials.iter().skip(self.by_material.len()) {
            self.by_material.push(match material {
                Material::Texture(name) => Skin::Texture {
                    solid: art.find_texture(name).unwrap_or_else(|| art.placeholder()),
                    masked: art.find_masked(name).unwrap_or_else(|| art.placeholder()),
                },
                Material::Flat(name) => {
                    Skin::Flat(art.find_flat(name).unwrap_or_else(|| art.placeholder()))
                }
                Material::Colour(colour) => Skin::Colour(art.nearest(colour)),
                Material::Sky => {
                    self.sky = art.find_texture(level.sky);
                    Skin::Sky
                }
            });
        }
    }

    /// Reads textures now, so that play does not wait for the disk.
    pub fn preload(&self, art: &mut Art, progress: Progress<'_>) {
        for (done, skin) in self.by_material.iter().enumerate() {
            progress(done, self.by_material.len());
            match *skin {
                _ if art.room() < HEADROOM => return,
                Skin::Texture { solid, .. } => drop(art.get(solid)),
                Skin::Flat(flat) => drop(art.get(flat)),
                Skin::Sky => drop(self.sky.map(|sky| art.get(sky))),
                Skin::Colour(_) => {}
            }
        }
    }

    /// The frame that stands for a material just now.
    #[inline]
    pub fn shown(&self, material: MaterialId) -> MaterialId {
        self.shown.get(material.index()).copied().unwrap_or(material)
    }

    #[inline]
    pub fn of(&self, material: MaterialId) -> Skin {
        self.by_material[self.shown(material)]
    }
}
