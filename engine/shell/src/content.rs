//! The game on the boot volume: its WADs stacked, and the maps, art and things in them.
//!
//! A file that is at fault is reported and left out, and what remains still plays.

use alloc::string::{String, ToString};
use alloc::{format, rc::Rc, vec, vec::Vec};

use sector0_art::Art;
use sector0_game::{World, things::Types};
use sector0_level::Catalog;
use sector0_platform::{DiskError, File, Files};
use sector0_wad::{Kind, Library, Name, Space, Wad};

use crate::start::{self, Start};

const MAX_START_BYTES: u32 = 128 << 10;

pub(crate) struct Content {
    pub art: Art,
    library: Rc<Library>,
    catalog: Catalog,
    types: Rc<Types>,
}

impl Content {
    /// Opens what the start-up file lists, and gives the map to start on, if there is one.
    pub fn open(
        volume: &mut dyn Files,
        problems: &mut Vec<String>,
    ) -> (Option<Self>, Option<String>) {
        let start = read_start(volume).unwrap_or_else(|cause| {
            problems.push(format!("{}: {cause}", start::FILE_NAME));
            Start::default()
        });
        let (mut wads, mut texts) = (Vec::new(), Vec::new());
        for name in &start.files {
            match volume.open(name).and_then(|file| is_wad(name, &*file)) {
                Ok(true) => wads.push(name.as_str()),
                Ok(false) => texts.push(name.as_str()),
                Err(cause) => problems.push(format!("{name}: {cause}")),
            }
        }
        let Some(mut content) = Self::stack(volume, wads, problems) else { return (None, None) };
        let mut brings_maps = content.users_wads_have_maps();
        for name in texts {
            match content.add_text(volume, name) {
                Ok(()) => brings_maps = true,
                Err(problem) => problems.push(problem),
            }
        }
        let first = content.catalog.first().filter(|_| brings_maps).map(String::from);
        (Some(content), start.map.or(first))
    }

    pub fn map_names(&self) -> Vec<String> {
        self.catalog.names().map(String::from).collect()
    }

    pub fn load_world(&self, name: &str) -> Result<World, String> {
        let level = self.catalog.load(&self.library, name).map_err(|why| why.to_string())?.level;
        World::new(level, self.types.clone()).map_err(|cause| format!("{name}: {cause}"))
    }

    /// Puts the PWADs on the last IWAD, or on the built-in game.
    fn stack(
        volume: &mut dyn Files,
        mut names: Vec<&str>,
        problems: &mut Vec<String>,
    ) -> Option<Self> {
        loop {
            let mut wads = Vec::new();
            names.retain(|name| match open_wad(volume, name) {
                Ok(wad) => {
                    wads.push(wad);
                    true
                }
                Err(problem) => {
                    problems.push(problem);
                    false
                }
            });
            let base = match wads.iter().rposition(|wad| wad.kind() == Kind::Iwad) {
                Some(last) => wads.remove(last),
                None => open_wad(volume, start::BUILT_IN).map_err(|why| problems.push(why)).ok()?,
            };
            wads.retain(|wad| wad.kind() == Kind::Pwad);
            wads.insert(0, base);
            let library = Rc::new(Library::new(wads));
            match Art::new(library.clone()) {
                Ok(art) => {
                    let types = Types::load(&library).map_err(|problem| problems.push(problem));
                    let types = Rc::new(types.unwrap_or_else(|()| Types::doom()));
                    return Some(Self { art, catalog: Catalog::new(&library), library, types });
                }
                Err(error) => {
                    problems.push(error.to_string());
                    names.remove(names.iter().position(|&name| name == error.file)?);
                }
            }
        }
    }

    fn users_wads_have_maps(&self) -> bool {
        let library = &self.library;
        let texts = library.starting_with(Space::Levels, b"").iter();
        let mut maps = texts.chain(library.all_named(Space::Global, Name::new("LINEDEFS")));
        maps.any(|lump| library.wads()[lump.wad()].name() != start::BUILT_IN)
    }

    /// Any file might be offered as text, so it is tried before it may hide a map that works.
    fn add_text(&mut self, volume: &mut dyn Files, name: &str) -> Result<(), String> {
        let mut open = || volume.open(name).map_err(|cause| format!("{name}: {cause}"));
        let mut trial = Catalog::default();
        trial.add_text(name, open()?);
        trial
            .load(&self.library, trial.first().unwrap_or_default())
            .map_err(|why| why.to_string())?;
        self.catalog.add_text(name, open()?);
        Ok(())
    }
}

fn read_start(volume: &mut dyn Files) -> Result<Start, String> {
    let file = match volume.open(start::FILE_NAME) {
        Err(DiskError::NotFound) => return Ok(Start::default()),
        opened => opened.map_err(|cause| cause.to_string())?,
    };
    if file.size() > MAX_START_BYTES {
        return Err(format!("it is longer than {MAX_START_BYTES} bytes"));
    }
    let mut bytes = vec![0; file.size() as usize];
    file.read_at(0, &mut bytes).map_err(|cause| cause.to_string())?;
    String::from_utf8_lossy(&bytes).parse().map_err(|cause: start::Error| cause.to_string())
}

/// Whether a file claims to be a WAD, by its name or its first bytes.
fn is_wad(name: &str, file: &dyn File) -> Result<bool, DiskError> {
    let mut magic = [0; 4];
    file.read_at(0, &mut magic[..file.size().min(4) as usize])?;
    Ok(Kind::of(&magic).is_some() || name.to_ascii_lowercase().ends_with(".wad"))
}

fn open_wad(volume: &mut dyn Files, name: &str) -> Result<Wad, String> {
    let file = volume.open(name).map_err(|cause| format!("{name}: {cause}"))?;
    Wad::open(name, file).map_err(|error| error.to_string())
}
