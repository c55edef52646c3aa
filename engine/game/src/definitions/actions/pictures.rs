//! The table's switches and animations, and what they need to know of a game's pictures.

use alloc::vec::Vec;
use core::cmp::Reverse;

use sector0_art::{Listed, listed_textures};
use sector0_level::{Id, Level, Material, MaterialId};
use sector0_math::sort;
use sector0_memory::copied;
use sector0_text::{Error, Lexer};
use sector0_wad::{Library, Name, Space};

use super::values::ActionValues;

const MAX_FRAMES: usize = 64;
/// The same for those of a range.
const MAX_RANGE: usize = 512;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pictures {
    /// Of those that fit a name, the last counts.
    pub switches: Vec<Switch>,
    /// The same.
    pub animations: Vec<Animation>,
    /// Sorted by name. Empty if there is no game to ask.
    textures: Vec<Listed>,
    /// The one that Doom numbers 0, and so takes for no texture.
    pub first_texture: Option<Listed>,
}

/// Two textures, or two beginnings of names, that turn into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Switch {
    pub patterns: [Name; 2],
    pub sound: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Animation {
    is_flat: bool,
    /// For each frame.
    pub tics: u16,
    frames: Vec<Name>,
    /// Whether the two frames stand for all that the game lists from one to the other.
    is_range: bool,
}

impl Pictures {
    /// Learns the textures' heights, and the frames of the animations that the game has.
    pub fn look_through(&mut self, library: &Library) -> Result<(), sector0_wad::Error> {
        let mut textures = listed_textures(library)?;
        let mut flats = copied(library.starting_with(Space::Flats, b"")).unwrap_or_default();
        sort::by_key(&mut flats, |&lump| (Reverse(lump.wad()), lump));
        self.animations.retain_mut(|animation| match animation.is_flat {
            true => animation.fill_in(flats.len(), &|place| library.name(flats[place])),
            false => animation.fill_in(textures.len(), &|place| textures[place].name),
        });
        // Doom cannot start on a list without the sky, so such a list only adds to an earlier one.
        let sky = textures.iter().position(|it| it.name == Name::new("SKY1"));
        let first = textures[..sky.map_or(0, |sky| sky + 1)].iter().rfind(|it| it.is_first);
        self.first_texture = first.or(textures.iter().rfind(|it| it.is_first)).copied();
        sort::by_key(&mut textures, |it| (it.name, it.place));
        textures.dedup_by_key(|it| it.name);
        self.textures = textures;
        Ok(())
    }

    /// Takes the first texture off every wall that has it.
    pub fn blank_first_texture(&self, level: &mut Level) {
        let first = self.first_texture.map(|it| Material::Texture(it.name));
        let Some(place) = level.materials.iter().position(|&it| Some(it) == first) else { return };
        for side in level.state.sidedefs.iter_mut() {
            for part in [&mut side.upper, &mut side.middle, &mut side.lower] {
                part.take_if(|it| *it == MaterialId::new(place));
            }
        }
    }

    pub fn height_of(&self, texture: Name) -> Option<u16> {
        let place = self.textures.binary_search_by_key(&texture, |it| it.name);
        place.ok().map(|place| self.textures[place].height)
    }

    /// What a switch turns into, and the sound that it makes.
    pub fn flipped(&self, name: Name) -> Option<(Name, Option<Name>)> {
        self.switches.iter().rev().find_map(|&Switch { patterns: [off, on], sound }| {
            let other = rename(name, off, on).or_else(|| rename(name, on, off))?;
            let exists = |name| self.height_of(name).is_some();
            (exists(other) || !exists(name)).then_some((other, sound))
        })
    }
}

/// The name that fits `to` as `name` fits `from`.
fn rename(name: Name, from: Name, to: Name) -> Option<Name> {
    let Some(stem) = from.as_bytes().strip_suffix(b"*") else {
        return (name == from).then_some(to);
    };
    let mut renamed = name.padded();
    renamed[..stem.len()].copy_from_slice(&to.padded()[..stem.len()]);
    name.as_bytes().starts_with(stem).then(|| Name::from_bytes(&renamed))
}

impl Switch {
    pub fn read(words: &mut Lexer<'_>) -> Result<Self, Error> {
        let patterns = [words.name()?, words.name()?];
        let [off, on] = patterns.map(|name| name.as_bytes().strip_suffix(b"*").map(<[u8]>::len));
        if off != on {
            return Err("both names need their `*` in the same place".into());
        }
        Ok(Self { patterns, sound: if words.accept("sound") { words.sound()? } else { None } })
    }
}

impl Animation {
    pub fn read(words: &mut Lexer<'_>, is_flat: bool) -> Result<Self, Error> {
        let (tics, first) = (words.number(1, u16::MAX)?, words.name()?);
        let is_range = words.accept("..");
        let mut frames = alloc::vec![first, words.name()?];
        while !is_range && !words.is_empty() && frames.len() < MAX_FRAMES {
            frames.push(words.name()?);
        }
        Ok(Self { is_flat, tics, frames, is_range })
    }

    /// All that the game lists from the first name to the last.
    pub fn range(is_flat: bool, tics: u16, ends: [Name; 2]) -> Self {
        Self { is_flat, tics, frames: ends.into(), is_range: true }
    }

    pub fn frames(&self) -> impl Iterator<Item = Material> + '_ {
        self.frames.iter().copied().map(if self.is_flat {
            Material::Flat
        } else {
            Material::Texture
        })
    }

    /// Spells a range out, and says whether the game has it.
    fn fill_in(&mut self, count: usize, listed: &dyn Fn(usize) -> Name) -> bool {
        let (true, &[first, last]) = (self.is_range, &self.frames[..]) else { return true };
        let found = (0..count).filter(|&start| listed(start) == first).find_map(|start| {
            Some(start..=(start..count).take(MAX_RANGE).find(|&end| listed(end) == last)?)
        });
        self.frames = found.into_iter().flatten().map(listed).collect();
        !self.frames.is_empty()
    }
}
