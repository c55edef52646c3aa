//! What a game is besides its maps: their order, names and par times, and its words.
//!
//! ```text
//!   doom.txt --> implied --> originals --> each WAD's STORYDEF, DEHACKED --> each UMAPINFO --> Story
//!   (the order)  (E5, MAP33)  (id's names)
//! ```
//!
//! Each source adds to the lists, and a look-up takes the last match. `docs/make/story.md` is the manual.

mod dehacked;
mod implied;
mod musinfo;
mod originals;
mod parse;
mod slot;
mod umapinfo;

use alloc::{format, string::String, string::ToString, vec::Vec};

use sector0_game::{Exit, Phrase, Rules};
use sector0_memory::{CheckedReserve, check_for, push};
use sector0_text::{Diagnostics, Error};
use sector0_ui::printable;
use sector0_wad::{Library, LumpId, Name, Space};

pub(crate) use implied::spare_skies;
use musinfo::NumberedTune;
use originals::Original;
pub(crate) use slot::Slot;

const MAX_EPISODES: usize = 8;
const MAX_LUMP_BYTES: usize = sector0_game::dehacked::MAX_BYTES;
/// More faults than this in one lump go unreported.
const MAX_FAULTS: usize = 8;
const MAX_STRINGS: usize = 2048;
const MAX_STRING_BYTES: usize = 128 << 10;
/// What is behind a text that has nothing else.
const TEXT_FLAT: &str = "FLOOR4_8";

/// Adds a lump's text to the story, and lists its faults. An error ends the reading.
type Reader<'a> = &'a mut dyn FnMut(&mut Story, &str, &mut Diagnostics) -> Result<(), Error>;

#[derive(Default)]
pub(crate) struct Story {
    pub episodes: Vec<Episode>,
    /// The monsters of the cast call: a thing's number, and the key of its name.
    pub cast: Vec<(u16, String)>,
    /// Pictures for the help, each with its words.
    pub lessons: Vec<(Name, String)>,
    /// For each of [`MUSIC_SLOTS`].
    pub tunes: [Option<Name>; MUSIC_SLOTS.len()],
    map_infos: Vec<MapInfo>,
    numbered_tunes: Vec<NumberedTune>,
    strings: Vec<(String, String)>,
    string_bytes: usize,
    /// Which of id's games it is, if any.
    original: Option<Original>,
}

/// A screen that has music of its own. The last two have that of a text, unless they have their own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MusicSlot {
    Title,
    Tally,
    Text,
    Pan,
    Cast,
}

const MUSIC_SLOTS: [&str; 5] = ["title", "tally", "text", "pan", "cast"];

/// A place to start a new game.
#[derive(Default)]
pub(crate) struct Episode {
    pub name: String,
    pub banner: Name,
    /// The letter that goes to it in the menu.
    pub key: Option<char>,
    pub first_map: String,
    /// What comes before that map in a new game.
    pub opening: Vec<Cutscene>,
}

/// What the story says of one map, as MAPINFO does in other engines.
#[derive(Clone, Default)]
pub(crate) struct MapInfo {
    map: String,
    /// What the automap and the menus call it, and what the tally does. Otherwise a string says.
    title: Option<String>,
    name: Option<String>,
    pub author: Option<String>,
    /// Its name as a picture, in the place of the usual lump. An empty name is no picture.
    banner: Option<Name>,
    pub sky: Option<Name>,
    /// The picture behind its tally.
    pub backdrop: Option<Name>,
    /// The picture shown on the way to it, if that is not the one behind the last map's tally.
    pub entering_backdrop: Option<Name>,
    pub par_seconds: u16,
    pub tune: Option<Name>,
    /// The one that it had before a `UMAPINFO` gave it another.
    pub usual_tune: Option<Name>,
    /// Where that picture marks the map, in pixels.
    pub spot: Option<(i32, i32)>,
    /// A player who dies starts again with the weapons found so far.
    pub keeps_inventory: bool,
    /// It cannot be played in a netgame.
    pub is_for_one: bool,
    exit: Transition,
    secret: Option<Transition>,
}

/// What follows an exit's tally.
#[derive(Clone, Default)]
pub(crate) struct Transition {
    pub scenes: Vec<Cutscene>,
    /// None at the end of the game.
    pub to: Option<String>,
    /// For its texts and pictures, in the place of the game's.
    pub tune: Option<Name>,
    pub skips_tally: bool,
}

impl Transition {
    /// Straight to a map.
    pub fn to(map: String) -> Self {
        Self { to: Some(map), ..Self::default() }
    }
}

#[derive(Clone)]
pub(crate) enum Cutscene {
    /// The keys of the words and of the flat or picture behind them.
    Text {
        words: String,
        flat: String,
    },
    Picture(Name),
    /// The last words and the final score, over this picture.
    Score(Name),
    /// From one picture to its neighbour on the left, and then a third on top.
    Pan([Name; 3]),
    /// The monsters in turn, before this picture.
    Cast(Name),
}

impl Cutscene {
    fn is_text(&self) -> bool {
        matches!(self, Self::Text { .. })
    }
}

impl Story {
    /// A line with an error is left out, and added to `faults`. The rules get UMAPINFO's boss actions.
    pub fn load(library: &Library, rules: &mut Rules, faults: &mut Vec<String>) -> Self {
        let mut story = Self { original: Original::of(library), ..Self::default() };
        let mut found = Diagnostics::new(String::new(), 1);
        let outcome = parse::read(&mut story, include_str!("doom.txt"), &mut found)
            .and_then(|()| implied::add_maps(&mut story, library))
            .and_then(|()| story.original.map_or(Ok(()), |it| it.name_maps(&mut story, library)));
        outcome.unwrap_or_else(|error| found.error(error));
        faults.extend(found.iter().map(ToString::to_string));
        story.drop_pointers_to_missing_episodes(library);
        for wad in 0..library.wads().len() {
            let readers: [(_, Reader<'_>); 3] = [
                ("STORYDEF", &mut parse::read),
                ("DEHACKED", &mut dehacked::read),
                ("MUSINFO", &mut musinfo::read),
            ];
            for (name, read) in readers {
                let lumps = library.all_named(Space::Global, Name::new(name));
                if let Some(&lump) = lumps.iter().rfind(|lump| lump.wad() == wad) {
                    story.add(library, lump, read, faults);
                }
            }
            if wad == 0 {
                originals::forget_replaced_maps(&mut story, library);
            }
        }
        umapinfo::load(&mut story, library, rules, faults);
        story.map_infos.shrink_to_fit();
        story
    }

    /// The second paragraph of our words for an ending says where the next episode is. A game may
    /// lack that episode, as the shareware Doom does.
    fn drop_pointers_to_missing_episodes(&mut self, library: &Library) {
        for (key, words) in &mut self.strings {
            let next_map = match key.as_str() {
                "E1TEXT" => "E2M1",
                "E2TEXT" => "E3M1",
                _ => continue,
            };
            if library.find(Name::new(next_map)).is_none() {
                words.truncate(words.find('\n').unwrap_or(words.len()));
            }
        }
    }

    fn add(&mut self, library: &Library, lump: LumpId, read: Reader<'_>, faults: &mut Vec<String>) {
        let mut found = Diagnostics::new(library.place(lump), MAX_FAULTS);
        let mut read_lump = || {
            if library.size(lump) > MAX_LUMP_BYTES {
                return Err(format!("it is longer than {MAX_LUMP_BYTES} bytes").into());
            }
            let mut bytes = library.read(lump).map_err(|error| error.cause.to_string())?;
            read(self, sector0_text::decode(&mut bytes)?, &mut found)
        };
        read_lump().unwrap_or_else(|error| found.error(error));
        faults.extend(found.iter().map(ToString::to_string));
    }

    /// The string with this key, such as `E1TEXT`.
    pub fn string(&self, key: &str) -> Option<&str> {
        let found = self.strings.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(key));
        found.map(|(_, words)| words.as_str())
    }

    /// The game's text for a message, or else the engine's.
    pub fn phrase<'a>(&'a self, phrase: &'a Phrase) -> &'a str {
        self.string(&phrase.key).unwrap_or(&phrase.plain)
    }

    /// What the game calls a map.
    pub fn title<'a>(&'a self, map: &'a str) -> &'a str {
        self.map_info(map).and_then(|info| info.title.as_deref()).unwrap_or(self.usual_title(map))
    }

    fn usual_title<'a>(&'a self, map: &'a str) -> &'a str {
        self.string(&title_key(map)).unwrap_or(map)
    }

    /// A map's name for the tally: the lump that may have it as a picture, and the words.
    pub fn heading<'a>(&'a self, map: &'a str) -> (Name, &'a str) {
        let info = self.map_info(map);
        let lump = info.and_then(|it| it.banner).or_else(|| banner(map)).unwrap_or_default();
        (lump, info.and_then(|it| it.name.as_deref()).unwrap_or(self.title(map)))
    }

    pub fn is_for_one(&self, map: &str) -> bool {
        self.map_info(map).is_some_and(|it| it.is_for_one)
    }

    pub fn map_info(&self, map: &str) -> Option<&MapInfo> {
        self.map_infos.iter().rfind(|map_info| map_info.map == map)
    }

    /// Where an exit leads, among the maps that exist. With no secret map, it is a plain exit.
    pub fn transition(&self, map: &str, exit: Exit, maps: &[String]) -> Transition {
        let Some(map_info) = self.map_info(map) else { return Transition::default() };
        let is_sound =
            |transition: &&Transition| transition.to.as_ref().is_none_or(|to| maps.contains(to));
        let secret = map_info.secret.iter().filter(|_| exit == Exit::Secret);
        secret.chain([&map_info.exit]).find(is_sound).cloned().unwrap_or_default()
    }

    /// Adds it to the menu, or replaces the one that starts on the same map.
    fn add_episode(&mut self, library: &Library, episode: Episode) -> Result<(), Error> {
        if let Some(old) = self.episodes.iter_mut().find(|it| it.first_map == episode.first_map) {
            *old = episode;
            return Ok(());
        }
        let is_there = |it: &&Episode| library.find(Name::new(&it.first_map)).is_some();
        if self.episodes.iter().filter(is_there).count() >= MAX_EPISODES {
            return Err(format!("there are more than {MAX_EPISODES} episodes").into());
        }
        Ok(push(&mut self.episodes, episode)?)
    }

    /// `\n` in the words starts a new line.
    fn define(&mut self, key: &str, words: &str) -> Result<(), Error> {
        let count = self.strings.len();
        let is_full = |bytes| count == MAX_STRINGS || bytes > MAX_STRING_BYTES;
        let too_much =
            || format!("there are over {MAX_STRINGS} strings or {MAX_STRING_BYTES} bytes").into();
        // `printable` lengthens words, so their length is tried both before and after.
        if is_full(self.string_bytes + key.len() + words.len()) {
            return Err(too_much());
        }
        check_for(4 * (key.len() + words.len()))?;
        self.strings.checked_reserve(1)?;
        let words = printable(words).replace("\\n", "\n").replace("\\\"", "\"");
        let bytes = self.string_bytes + key.len() + words.len();
        if is_full(bytes) {
            return Err(too_much());
        }
        self.string_bytes = bytes;
        let common_key = self.original.and_then(|game| game.common_key(key));
        self.strings.push((common_key.unwrap_or_else(|| key.into()), words));
        Ok(())
    }
}

/// `HUSTR_E1M1` for E1M1, and `HUSTR_7` for MAP07.
fn title_key(map: &str) -> String {
    match map.strip_prefix("MAP").and_then(|number| number.parse::<u16>().ok()) {
        Some(number) => format!("HUSTR_{number}"),
        None => format!("HUSTR_{map}"),
    }
}

/// The lump in which a game in Doom's format has a map's name as a picture.
fn banner(map: &str) -> Option<Name> {
    let name = match *map.as_bytes() {
        [b'E', episode @ b'1'..=b'9', b'M', map @ b'1'..=b'9'] => {
            format!("WILV{}{}", episode - b'1', map - b'1')
        }
        _ => format!("CWILV{:02}", map.strip_prefix("MAP")?.parse::<u16>().ok()?.checked_sub(1)?),
    };
    Some(Name::new(&name))
}

/// The lump of a sound or a tune, whose kind is told by two letters before its name.
pub(crate) fn prefixed([first, second]: [u8; 2], name: Name) -> Name {
    let [a, b, c, d, e, f, ..] = name.padded();
    Name::from_bytes(&[first, second, a, b, c, d, e, f])
}
