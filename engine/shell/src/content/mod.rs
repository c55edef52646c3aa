//! The game in play: its WADs stacked, and the maps, art and things in them.
//!
//! A file that is at fault is reported and left out, and what remains still plays.

pub mod choice;
pub mod paths;
pub mod scan;
pub mod warnings;

use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, rc::Rc, vec::Vec};
use core::mem::take;

use sector0_art::Art;
use sector0_formats::{Catalog, Diagnostics, Loaded};
use sector0_game::Rules;
use sector0_game::dehacked::{self, Patching};
use sector0_level::Level;
use sector0_memory::{NoMemory, collect, in_full};
use sector0_platform::{DiskError, File, Files};
use sector0_ui::{printable, shortened};
use sector0_wad::{Error, Kind, Library, LumpId, Name, Space, Wad};

use crate::progress::Progress;
use crate::start::{self, Start};
use crate::story::{Episode, Story, spare_skies};
use scan::{FileKind, PlayableFile};

/// As many letters as a menu's row holds in a wide font.
const LABEL_COLUMNS: usize = 32;

/// The error for whatever needs a [`Content`] when there is none.
pub(crate) const NO_GAME: &str = "no game is loaded";

/// [`Content::open_wads`], which the kernel has in an overlay.
pub(crate) type Opener = dyn Fn(&mut dyn Files, &Start, &mut Vec<String>) -> Option<Stacked>;

/// A game whose WADs and patches are open, and whose text maps have yet to be added.
pub(crate) struct Stacked {
    content: Content,
    texts: Vec<String>,
    brings_maps: bool,
}

impl Stacked {
    /// Gives the game, and the map to start on, if there is one. Each text map is loaded to try it,
    /// so this runs once the overlay has been freed.
    pub fn add_texts(
        self,
        files: &mut dyn Files,
        start: &Start,
        problems: &mut Vec<String>,
    ) -> (Content, Option<String>) {
        let Self { mut content, texts, mut brings_maps } = self;
        for name in &texts {
            match content.add_text(files, name) {
                Ok(()) => brings_maps = true,
                Err(problem) => problems.push(problem),
            }
        }
        for place in 0..content.maps.len() {
            content.faults.extend(content.clash(&content.maps[place]));
        }
        let first = content.catalog.first().filter(|_| brings_maps).map(String::from);
        (content, start.map.clone().or(first))
    }
}

pub(crate) struct Content {
    pub art: Art,
    pub library: Rc<Library>,
    catalog: Catalog,
    pub rules: Rc<Rules>,
    pub story: Story,
    /// Faults that leave the game playable, until they are reported.
    pub faults: Vec<String>,
    pub maps: Vec<String>,
    /// The place in `maps` of the one last asked for.
    pub last_map: usize,
    text_files: Vec<String>,
    /// The places in `maps` of those that have fitted in memory.
    loaded: Vec<usize>,
}

impl Content {
    /// Opens those of the files listed that are not text maps.
    pub fn open_wads(
        files: &mut dyn Files,
        start: &Start,
        problems: &mut Vec<String>,
    ) -> Option<Stacked> {
        let (mut wads, mut texts) = (Vec::new(), Vec::new());
        for name in &start.files {
            match files.open(name).and_then(|file| joins_the_stack(name, &*file)) {
                Ok(true) => wads.push(name.as_str()),
                Ok(false) => texts.push(name.clone()),
                Err(cause) => problems.push(format!("{name}: {cause}")),
            }
        }
        let mut content = Self::stack(files, wads, problems)?;
        // Without this file, maps only take longer to load.
        if let Ok(trees) = open_wad(files, start::TREES) {
            _ = content.catalog.use_trees(trees);
        }
        Some(Stacked { brings_maps: content.users_wads_have_maps(), content, texts })
    }

    /// Notes the choice of a map, named in any letter case, and gives its proper name.
    pub fn select(&mut self, name: &str) -> Option<String> {
        self.last_map = self.maps.iter().position(|map| map.eq_ignore_ascii_case(name))?;
        Some(self.maps[self.last_map].clone())
    }

    /// Whether the map last selected has fitted in memory before.
    pub fn has_loaded(&self) -> bool {
        self.loaded.contains(&self.last_map)
    }

    /// Records that the map last selected has fitted in memory.
    pub fn note_loaded(&mut self) {
        if !self.has_loaded() {
            self.loaded.push(self.last_map);
        }
    }

    /// Whether a map is the base game's own, and that game has a menu from which to start it.
    pub fn opens_on_title(&self, map: &str) -> bool {
        self.is_games_own(map) && self.has_dooms_menu()
    }

    /// Whether the game has the pictures of Doom's menu, and so is of Doom's kind.
    pub fn has_dooms_menu(&self) -> bool {
        self.library.find(Name::new("M_NGAME")).is_some()
    }

    /// The story's episodes whose first maps exist.
    pub fn episodes(&self) -> Vec<&Episode> {
        self.story.episodes.iter().filter(|it| self.maps.contains(&it.first_map)).collect()
    }

    /// The contents for [`start::TREES`], if any map needs it.
    pub fn build_trees(&self) -> Option<Vec<u8>> {
        let lumps = self.catalog.build_trees(&self.library);
        (!lumps.is_empty()).then(|| sector0_wad::write_deflated(Kind::Pwad, &lumps))
    }

    /// The files in use, in order.
    pub fn file_names(&self) -> Vec<String> {
        let wads = self.library.wads().iter().map(|wad| wad.name().into());
        wads.chain(self.text_files.iter().cloned()).collect()
    }

    /// The same, with what each is for.
    pub fn files_in_use(&self) -> Vec<PlayableFile> {
        let describe = |(place, path): (usize, String)| {
            let kind = match place {
                0 => FileKind::Game,
                _ if place >= self.library.wads().len() => FileKind::Map,
                _ if start::is_patch(&path) => FileKind::Patch,
                _ => FileKind::AddOn,
            };
            PlayableFile { path, size: 0, kind }
        };
        self.file_names().into_iter().enumerate().map(describe).collect()
    }

    /// The user's files that a map depends on: every WAD and patch, and its own text.
    pub fn files_behind(&self, map: &str) -> Vec<String> {
        let (mut names, origin) = (self.file_names(), self.catalog.origin(&self.library, map));
        names.retain(|name| {
            name != start::BUILT_IN
                && (!self.text_files.contains(name) || Some(name) == origin.as_ref())
        });
        names
    }

    /// The text file that a map is, if it is in no WAD.
    pub fn file_of(&self, map: &str) -> Option<String> {
        self.catalog.origin(&self.library, map).filter(|origin| self.text_files.contains(origin))
    }

    /// What the list of levels calls a map: its title, or else its name. A file's own name tells
    /// more than one that lost letters or gained a number.
    pub fn label(&self, map: &str) -> String {
        let title = self.story.title(map);
        if title != map {
            return title.into();
        }
        let file = self.file_of(map).filter(|it| !it.is_ascii() || Catalog::unnumbered(map) != map);
        shortened(&printable(file.as_deref().unwrap_or(map)), LABEL_COLUMNS)
    }

    /// Today's name for the `map` of a save or replay that needs `files`. Of text files that would
    /// share a name, which has which number depends on what else is loaded.
    fn stored_map(&self, files: &[&str], map: &str) -> String {
        let is_needed = |file: String| files.iter().any(|it| it.eq_ignore_ascii_case(&file));
        let namesakes = self.maps.iter().filter(|it| {
            Catalog::unnumbered(it) == Catalog::unnumbered(map)
                && self.file_of(it).is_some_and(is_needed)
        });
        namesakes.min_by_key(|&it| it != map).map_or(map, String::as_str).into()
    }

    /// Checks that the files and the map of a save or replay are loaded, from whatever folders. Gives
    /// the map's name today.
    pub fn require(&self, files: &[&str], map: &str) -> Result<String, String> {
        let (loaded, map) = (self.file_names(), self.stored_map(files, map));
        match files.iter().find(|name| !loaded.iter().any(|it| paths::are_namesakes(it, name))) {
            Some(name) => Err(format!("it needs {name:.195}, which is not loaded")),
            None if self.maps.iter().any(|it| it.eq_ignore_ascii_case(&map)) => Ok(map),
            None => Err(format!("it needs the map {map:.195}, which is not loaded")),
        }
    }

    /// Reads a map, under the sky that the story gives it.
    pub fn load_level(&self, name: &str, progress: &Progress) -> Result<Loaded, String> {
        progress.stage("Reading the map", 0..25);
        let loaded = self.catalog.load_with_progress(&self.library, name, &mut |done, total| {
            progress.stage("Building its tree", 25..50);
            progress.advance(done, total);
        });
        let mut loaded = loaded.map_err(|why| why.to_string())?;
        let sky = self.story.map_info(name).and_then(|map_info| map_info.sky);
        let (own, has) =
            (loaded.level.sky, |&sky: &Name| self.art.texture_names().any(|it| it == sky));
        let spare = || spare_skies(name).filter(|_| !has(&own))?.into_iter().find(has);
        loaded.level.set_sky(sky.or_else(spare).unwrap_or(own));
        Ok(loaded)
    }

    /// What the player should know of a level that has loaded, each line naming its file.
    pub fn warnings(&mut self, level: &Level, mended: &Diagnostics) -> Vec<String> {
        let origin = self.catalog.origin(&self.library, &level.name).unwrap_or_default();
        let lacking = warnings::lacking(level, &self.library, &mut self.art, &self.rules);
        let lacking = lacking.iter().map(|line| format!("{origin}: {line}"));
        lacking.chain(warnings::mended(mended, &origin)).collect()
    }

    /// The lump that has a map's name, unless the map is a file of its own.
    pub fn lump_of(&self, map: &str) -> Option<LumpId> {
        self.catalog.lump_of(map)
    }

    /// Whether a map is the base game's, and no other file has replaced it.
    pub fn is_games_own(&self, map: &str) -> bool {
        self.catalog.lump_of(map).is_some_and(|lump| lump.wad() == 0)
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
            let mut faults = Vec::new();
            match in_full(|| Self::read(wads, &mut faults)).flatten() {
                Ok(Ok(content)) => {
                    problems.append(&mut faults);
                    return Some(content);
                }
                Ok(Err(error)) => {
                    problems.push(error.to_string());
                    names.remove(names.iter().position(|&name| name == error.file)?);
                }
                Err(cause) => {
                    let last = names.pop();
                    let name = last.unwrap_or(start::BUILT_IN);
                    problems.push(format!("{name}: {cause} for this file"));
                    last?;
                }
            }
        }
    }

    /// Reads the tables of a stack of WADs. The inner error is a file that has to be left out.
    fn read(wads: Vec<Wad>, problems: &mut Vec<String>) -> Result<Result<Self, Error>, NoMemory> {
        let mut library = Library::new(wads)?;
        let mut rules = Rules::load(&library).or_else(|problem| {
            problems.push(problem);
            Rules::load(&Library::default()).or(Err(NoMemory))
        })?;
        let Patching { renamed, warnings: mut faults, .. } = take(&mut rules.patching);
        library.rename(renamed);
        let library = Rc::new(library);
        let art = match Art::new(library.clone()) {
            Ok(art) => art,
            Err(error) => return Ok(Err(error)),
        };
        let catalog = Catalog::new(&library);
        let maps = collect(catalog.names().map(String::from))?;
        let story = Story::load(&library, &mut rules, &mut faults);
        let (rules, (text_files, loaded)) = (Rc::new(rules), Default::default());
        Ok(Ok(Self {
            art,
            library,
            catalog,
            rules,
            story,
            faults,
            maps,
            last_map: 0,
            text_files,
            loaded,
        }))
    }

    fn users_wads_have_maps(&self) -> bool {
        let library = &self.library;
        let texts = library.starting_with(Space::Levels, b"").iter();
        let named = |name| library.all_named(Space::Global, Name::new(name));
        let mut maps = texts.chain(named("LINEDEFS")).chain(named("TEXTMAP"));
        maps.any(|lump| library.wads()[lump.wad()].name() != start::BUILT_IN)
    }

    /// Any file might be offered as text, so it is tried before it may hide a map that works.
    fn add_text(&mut self, volume: &mut dyn Files, name: &str) -> Result<(), String> {
        let mut open = || volume.open(name).map_err(|cause| format!("{name}: {cause}"));
        let mut trial = self.catalog.without_maps();
        trial.add_text(name, open()?);
        trial
            .load(&self.library, trial.first().unwrap_or_default())
            .map_err(|why| why.to_string())?;
        self.catalog.add_text(name, open()?);
        self.note_text(name);
        Ok(())
    }

    /// Makes a text file one of the maps, in the place of a WAD's of the same name. No other text
    /// file's map is renamed, since it may be in play. Gives a warning if one has the name.
    pub fn list_text(&mut self, name: &str, file: Box<dyn File>) -> Option<String> {
        let known = self.maps.len();
        self.catalog.add_text_beside(name, file);
        self.note_text(name);
        self.clash(self.maps.get(known)?)
    }

    /// Says why a map has a number after its name, if it has.
    fn clash(&self, map: &str) -> Option<String> {
        let plain = Some(Catalog::unnumbered(map)).filter(|&plain| plain != map)?;
        let (file, other) = (self.file_of(map)?, self.file_of(plain)?);
        Some(format!("{file}: {other} is the map {plain}, so this one is {map}"))
    }

    fn note_text(&mut self, name: &str) {
        self.text_files.retain(|listed| !listed.eq_ignore_ascii_case(name));
        self.text_files.push(name.into());
        self.maps.extend(self.catalog.names().skip(self.maps.len()).map(String::from));
    }
}

/// Whether a file is a WAD or a patch, and not a text map.
fn joins_the_stack(name: &str, file: &dyn File) -> Result<bool, DiskError> {
    let mut magic = [0; 4];
    file.read_at(0, &mut magic[..file.size().min(4) as usize])?;
    Ok(start::is_patch(name) || start::is_wad(name, &magic))
}

fn open_wad(volume: &mut dyn Files, name: &str) -> Result<Wad, String> {
    let file = volume.open(name).map_err(|cause| format!("{name}: {cause}"))?;
    if start::is_patch(name) {
        return Ok(Wad::of_one_lump(name, dehacked::LUMP, file));
    }
    Wad::open(name, file).map_err(|error| error.to_string())
}
