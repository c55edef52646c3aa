//! Palettes, textures, flats and sprites, behind a bounded cache.
//!
//! A name is looked up once and gives a [`Handle`]. The picture behind a handle is read from its
//! file on first use, and is dropped again when the cache needs the room. Asking for one never
//! fails: what is missing or damaged gets a placeholder, and is noted in [`Art::take_problems`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cache;
mod canvas;
mod colours;
mod composite;
mod flat;
mod load;
mod panel;
mod patch;
mod picture;
mod preload;
mod sprites;
mod stock;
mod texture;
mod tints;

use alloc::rc::{Rc, Weak};
use alloc::{string::String, string::ToString, vec::Vec};

use sector0_platform::Palette;
use sector0_wad::{Error, Library, Name, ReadAhead, Space};

use cache::{Cache, Cached, Source};
use colours::Colours;
use composite::Composites;
use sprites::{Sprite, Sprites};
use tints::Tints;

pub use cache::Handle;
pub use canvas::PatchOffsets;
pub use colours::{LIGHT_ROWS, LightRow, LightTable, nearest};
pub use composite::{Listed, listed_textures};
pub use flat::{FLAT_SIDE, Flat};
pub use panel::Panel;
pub use patch::{MAX_AREA, MAX_SIDE, write_patch};
pub use picture::{Picture, Post, StoredPost};
pub use preload::{Wanted, preload};
pub use sprites::Rotation;
pub use stock::stand_ins;
pub use texture::Texture;
pub use tints::Blend;

/// The most damaged pictures that are named at one time.
const MAX_PROBLEMS: usize = 32;

/// All the pictures of a game.
pub struct Art {
    library: Rc<Library>,
    colours: Colours,
    tints: Tints,
    composites: Composites,
    read_ahead: ReadAhead,
    sprites: Sprites,
    cache: Cache,
    problems: Vec<String>,
    has_failed: bool,
}

impl Art {
    /// Reads the palettes, the light table and the list of textures.
    pub fn new(library: Rc<Library>) -> Result<Self, Error> {
        Ok(Self {
            colours: Colours::read(&library)?,
            tints: Tints::default(),
            composites: Composites::read(&library)?,
            read_ahead: ReadAhead::default(),
            library,
            sprites: Sprites::new(),
            cache: Cache::new(),
            problems: Vec::new(),
            has_failed: false,
        })
    }

    /// The cache, for the heap to take memory back from.
    pub fn cache(&self) -> Weak<dyn sector0_memory::Cache> {
        self.cache.for_heap()
    }

    /// Limits the cache, and drops what no longer fits.
    pub fn set_budget(&mut self, bytes: usize) {
        self.cache.set_budget(bytes);
    }

    /// Drops all that nobody is drawing with, to be read again when it is next wanted.
    pub fn empty_cache(&mut self) {
        self.cache.drop_idle();
    }

    /// Frees all that it has looked up or read. The handles that it gave out must not be used
    /// again.
    pub fn start_afresh(&mut self) {
        self.sprites = Sprites::new();
        self.cache.clear();
        self.tints = Tints::default();
        self.has_failed = false;
    }

    /// Whether a placeholder has stood in for something that could not be read, since it started afresh.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The bytes that the cache can take before it drops anything.
    pub fn room(&self) -> usize {
        self.cache.room()
    }

    /// The bytes that the cache holds.
    pub fn held_bytes(&self) -> usize {
        self.cache.held_bytes()
    }

    /// Marks the start of a frame. The cache drops first what has gone unused for most frames.
    pub fn begin_frame(&mut self) {
        self.cache.begin_frame();
    }

    /// Whether this frame has used more pictures than memory holds at once.
    pub fn has_overflowed(&self) -> bool {
        self.cache.has_overflowed()
    }

    /// What was found damaged since the last call, each naming its file and lump.
    pub fn take_problems(&mut self) -> Vec<String> {
        core::mem::take(&mut self.problems)
    }

    /// A palette. The first is the plain one, and stands in for those that the game lacks.
    pub fn palette(&self, number: usize) -> &Palette {
        self.colours.palette(number)
    }

    /// How many palettes the game has: at least one.
    pub fn palette_count(&self) -> usize {
        self.colours.palettes.len()
    }

    /// The plain palette's nearest colour.
    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        self.colours.nearest(colour)
    }

    /// Every colour at every level of light.
    pub fn light_table(&self) -> &Rc<LightTable> {
        &self.colours.light
    }

    /// The same as a lump of Boom's has it. The game's own stands in for one that is missing.
    pub fn colormap(&mut self, name: Name) -> Rc<LightTable> {
        self.tints.colormap(&self.library, &self.colours, name)
    }

    /// For each colour, what it becomes when the greens are turned into shades of another colour.
    pub fn translation(&mut self, to: [u8; 3]) -> Option<Rc<[u8; 256]>> {
        self.tints.translation(&self.colours, to)
    }

    /// Whether a name is that of a colormap or a table for translucency, as Boom's lines may give.
    pub fn has_table(&self, name: Name) -> bool {
        tints::is_table(&self.library, name)
    }

    /// The table for translucency of that name, or else the usual one. None if there is no memory.
    pub fn blend(&mut self, name: Option<Name>) -> Option<Rc<Blend>> {
        self.tints.blend(&self.library, &self.colours, name)
    }

    /// Every colour at one level of light, from 0 for full brightness to 31.
    pub fn light_row(&self, row: usize) -> &[u8; 256] {
        &self.colours.light[row].0
    }

    /// The names of the wall textures, in alphabetical order.
    pub fn texture_names(&self) -> impl Iterator<Item = Name> + '_ {
        self.composites.names()
    }

    /// The names of the flats, in alphabetical order.
    pub fn flat_names(&self) -> impl Iterator<Item = Name> + '_ {
        let lumps = self.library.starting_with(Space::Flats, b"");
        let name = |lump| self.library.name(lump);
        lumps.chunk_by(move |&a, &b| name(a) == name(b)).map(move |alike| name(alike[0]))
    }

    /// A wall texture, with any holes filled.
    pub fn find_texture(&mut self, name: Name) -> Option<Handle<Texture>> {
        self.find_wall(name, PatchOffsets::Exact)
    }

    /// A wall texture with its holes, to hang in an opening.
    pub fn find_masked(&mut self, name: Name) -> Option<Handle<Picture>> {
        self.find_wall(name, PatchOffsets::Exact)
    }

    /// Either of those, with a choice of how its patches are placed.
    pub fn find_wall<T: Cached>(&mut self, name: Name, offsets: PatchOffsets) -> Option<Handle<T>> {
        self.composite(name, offsets).map(|source| self.cache.handle(source))
    }

    /// A floor or ceiling.
    pub fn find_flat(&mut self, name: Name) -> Option<Handle<Flat>> {
        let find = |name| self.library.find_in(Space::Flats, name);
        let lump = find(name).or_else(|| stock::stand_ins(name).find_map(find))?;
        Some(self.cache.handle(Source::Lump(lump)))
    }

    /// The chequered pattern that shows where art is missing.
    pub fn placeholder<T: Cached>(&mut self) -> Handle<T> {
        Handle::PLACEHOLDER
    }

    /// A texture or a flat of plain colours.
    pub fn panel<T: Cached>(&mut self, panel: Panel) -> Handle<T> {
        self.cache.handle(Source::Panel(panel))
    }

    /// A picture outside all markers, such as a title or a piece of a menu.
    pub fn picture(&mut self, name: Name) -> Option<Rc<Picture>> {
        let handle = self.cache.handle(Source::Lump(self.library.find(name)?));
        Some(self.get(handle))
    }

    /// What a decal shows: a wall texture with its holes, or else a picture outside all markers.
    pub fn find_decal(&mut self, name: Name) -> Handle<Picture> {
        let texture = self.composite(name, PatchOffsets::Exact);
        let source = texture.or_else(|| self.library.find(name).map(Source::Lump));
        source.map_or(Handle::PLACEHOLDER, |source| self.cache.handle(source))
    }

    /// The picture itself.
    pub fn decal(&mut self, name: Name) -> Rc<Picture> {
        let handle = self.find_decal(name);
        self.get(handle)
    }

    /// A sprite's frame, seen from one of eight directions: 0 is from the front, and the viewer
    /// goes on anticlockwise round it.
    #[inline]
    pub fn find_sprite(&mut self, name: [u8; 4], frame: u8, direction: usize) -> Option<Rotation> {
        self.find_sprite_by(name, frame, || direction)
    }

    /// The same, asking for the direction only if the frame has more than one picture.
    #[inline]
    pub fn find_sprite_by(
        &mut self,
        name: [u8; 4],
        frame: u8,
        direction: impl FnOnce() -> usize,
    ) -> Option<Rotation> {
        let place = self.sprites.recall(name).or_else(|| self.gather_sprite(name))?;
        self.sprites.at(place).rotation(frame, direction)
    }

    /// Makes a picture frame A of a sprite, for as long as what this gives is kept.
    pub fn lend_sprite(&mut self, name: [u8; 4], picture: Picture) -> Rc<Picture> {
        let handle = self.cache.handle(Source::Lent(name));
        self.sprites.place(name, &mut || Ok(Sprite::still(handle)));
        self.cache.put(handle, Rc::new(picture))
    }

    #[cold]
    fn gather_sprite(&mut self, name: [u8; 4]) -> Option<usize> {
        self.sprites.place(name, &mut || Sprite::gather(name, &self.library, &mut self.cache))
    }

    /// The item behind a handle, read from its file if the cache does not hold it.
    #[inline]
    pub fn get<T: Cached>(&mut self, handle: Handle<T>) -> Rc<T> {
        match self.cache.get(handle) {
            Some(item) => item,
            None => self.load(handle),
        }
    }

    #[cold]
    fn load<T: Cached>(&mut self, handle: Handle<T>) -> Rc<T> {
        let source = self.cache.source(handle);
        let item = T::load(source, self).unwrap_or_else(|error| {
            self.has_failed = true;
            let problem = error.to_string();
            if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
            None
        });
        let item = item.unwrap_or_else(|| Rc::new(T::chequered(self.colours.chequer())));
        self.cache.put(handle, item)
    }

    fn composite(&self, name: Name, offsets: PatchOffsets) -> Option<Source> {
        let find = |name| self.composites.find(name);
        let number = find(name).or_else(|| stock::stand_ins(name).find_map(find))?;
        Some(Source::Composite(number, offsets))
    }
}
