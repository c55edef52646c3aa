//! The table's switches and animations, and what they need to know of a game's pictures.

use alloc::vec::Vec;

use sector0_level::Material;
use sector0_math::sort;
use sector0_wad::{Error, Library, Name, Space};

use super::words::{Fault, Words};

const MAX_FRAMES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pictures {
    /// Of those that fit a name, the last counts.
    pub switches: Vec<Switch>,
    /// The same.
    pub animations: Vec<Animation>,
    /// Each texture's height, sorted. Empty if there is no game to ask.
    heights: Vec<(Name, u16)>,
}

/// Two textures, or two beginnings of names, that turn into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Switch {
    patterns: [Name; 2],
    sound: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Animation {
    is_flat: bool,
    /// For each frame.
    pub tics: u16,
    frames: Vec<Name>,
    /// Whether the two frames stand for all that the game lists from one to the other.
    is_range: bool,
}

impl Pictures {
    /// Learns the textures' heights, and the frames of the animations that the game has.
    pub fn look_through(&mut self, library: &Library) -> Result<(), Error> {
        self.heights = sector0_art::listed_textures(library)?;
        let textures: Vec<_> = self.heights.iter().map(|&(name, _)| name).collect();
        let flats: Vec<_> =
            library.lumps().filter(|&it| library.space(it) == Space::Flats).collect();
        let files = flats.chunk_by(|a, b| a.wad() == b.wad());
        let flats: Vec<_> = files.rev().flatten().map(|&lump| library.name(lump)).collect();
        self.animations.retain_mut(|it| it.fill_in(if it.is_flat { &flats } else { &textures }));

        let mut ranked: Vec<_> = self.heights.iter().copied().zip(0u32..).collect();
        sort::by_key(&mut ranked, |&((name, _), place)| (name, place));
        ranked.dedup_by_key(|&mut ((name, _), _)| name);
        self.heights = ranked.into_iter().map(|(texture, _)| texture).collect();
        Ok(())
    }

    pub fn height_of(&self, texture: Name) -> Option<u16> {
        let place = self.heights.binary_search_by_key(&texture, |&(name, _)| name);
        place.ok().map(|place| self.heights[place].1)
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
    pub fn read(words: &mut Words<'_>) -> Result<Self, Fault> {
        let patterns = [words.name()?, words.name()?];
        let [off, on] = patterns.map(|name| name.as_bytes().strip_suffix(b"*").map(<[u8]>::len));
        if off != on {
            return Err("both names need their `*` in the same place".into());
        }
        Ok(Self { patterns, sound: if words.take("sound") { words.sound()? } else { None } })
    }
}

impl Animation {
    pub fn read(words: &mut Words<'_>, is_flat: bool) -> Result<Self, Fault> {
        let (tics, first) = (words.number(1, u16::MAX)?, words.name()?);
        let is_range = words.take("..");
        let mut frames = alloc::vec![first, words.name()?];
        while !is_range && !words.is_empty() && frames.len() < MAX_FRAMES {
            frames.push(words.name()?);
        }
        Ok(Self { is_flat, tics, frames, is_range })
    }

    pub fn frames(&self) -> impl Iterator<Item = Material> + '_ {
        self.frames.iter().copied().map(if self.is_flat {
            Material::Flat
        } else {
            Material::Texture
        })
    }

    /// Spells a range out, and says whether the game has it.
    fn fill_in(&mut self, listed: &[Name]) -> bool {
        let (true, &[first, last]) = (self.is_range, &self.frames[..]) else { return true };
        let mut starts = (0..listed.len()).filter(|&start| listed[start] == first);
        let found = starts.find_map(|start| {
            let length = listed[start..].iter().take(MAX_FRAMES).position(|&name| name == last)?;
            Some(&listed[start..=start + length])
        });
        self.frames = found.unwrap_or_default().into();
        found.is_some()
    }
}
