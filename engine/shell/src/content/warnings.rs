//! What the player is told about a map that loads, but not as its author meant.
//!
//! Each kind of fault takes one line, however often it occurs, and costs one pass over a table.

use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use core::fmt::Display;

use sector0_art::Art;
use sector0_formats::Diagnostics;
use sector0_game::Rules;
use sector0_level::{Level, Material};
use sector0_wad::{Library, Name, Space};

use crate::controls::unknown_keys;

/// The most mended records that are named. The rest are counted.
const MAX_MENDED: usize = 5;
/// The most names or numbers on one line.
const MAX_LISTED: usize = 24;

/// The two families of IWAD, which have different textures and name their maps differently.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Episodes,
    Numbered,
}

impl Family {
    fn of_map(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [b'E', b'0'..=b'9', b'M', b'0'..=b'9', ..] => Some(Self::Episodes),
            [b'M', b'A', b'P', b'0'..=b'9', ..] => Some(Self::Numbered),
            _ => None,
        }
    }

    fn has_base_of(self, library: &Library) -> bool {
        let first_map = Name::new(if self == Self::Episodes { "E1M1" } else { "MAP01" });
        library.all_named(Space::Global, first_map).first().is_some_and(|lump| lump.wad() == 0)
    }

    fn games(self) -> &'static str {
        match self {
            Self::Episodes => "Doom or Freedoom Phase 1 (doom.wad or freedoom1.wad)",
            Self::Numbered => "Doom II or Freedoom Phase 2 (doom2.wad or freedoom2.wad)",
        }
    }
}

/// The first few of the faults that the reader worked round. `origin` names the file and map.
pub(crate) fn mended(problems: &Diagnostics, origin: &str) -> Vec<String> {
    let mut lines: Vec<_> = problems.iter().take(MAX_MENDED).map(ToString::to_string).collect();
    if problems.total() > MAX_MENDED {
        let more = problems.total() - MAX_MENDED;
        lines.push(format!("{origin}: and {more} more (`sector0 check` lists them)"));
    }
    lines
}

/// What a level uses and the game does not have, the gravest first.
pub(crate) fn lacking(
    level: &Level,
    library: &Library,
    art: &mut Art,
    rules: &Rules,
) -> Vec<String> {
    let (missing, named) = missing_art(level, art);
    let mut lines = Vec::new();
    if !missing.is_empty() {
        lines.extend(base_needed(&level.name, library, missing.len(), named));
    }
    let is_unknown = |&action: &u16| action != 0 && rules.actions.line(action).is_none();
    let actions = distinct(
        &mut level.state.linedefs.iter().map(|linedef| linedef.special).filter(is_unknown),
    );
    // Starts are not things in play, and 32000 is where an editor keeps its camera.
    let is_lacking = |&kind: &u16| !matches!(kind, 1..=4 | 11 | 32000) && !rules.has_thing(kind);
    let kinds = distinct(&mut level.things.iter().map(|thing| thing.kind).filter(is_lacking));
    lines.extend(list("missing textures show as a placeholder", &missing));
    lines.extend(list("unknown line types do nothing", &actions));
    lines.extend(list("thing types that the game lacks are left out", &kinds));
    lines.extend(unknown_keys(level));
    lines
}

/// Says which game a level should be loaded with, if it seems to have the wrong one or none.
pub fn game_needed(level: &Level, library: &Library, art: &mut Art) -> Option<String> {
    let (missing, named) = missing_art(level, art);
    base_needed(&level.name, library, missing.len(), named).filter(|_| !missing.is_empty())
}

/// The textures and flats that no file has, and how many the level names in all.
fn missing_art(level: &Level, art: &mut Art) -> (Vec<Name>, usize) {
    let (mut missing, mut named) = (Vec::new(), 0);
    for &material in level.materials.iter() {
        let (name, is_found) = match material {
            Material::Texture(name) => {
                (name, art.find_texture(name).is_some() || art.has_table(name))
            }
            Material::Flat(name) => (name, art.find_flat(name).is_some()),
            Material::Sky => (level.sky, art.find_texture(level.sky).is_some()),
            Material::Colour(_) => continue,
        };
        named += 1;
        missing.extend((!is_found).then_some(name));
    }
    (missing, named)
}

/// Says which game to load, if that is the likely reason for what is missing.
fn base_needed(map: &str, library: &Library, missing: usize, named: usize) -> Option<String> {
    let is_most = 2 * missing > named;
    // The families share many textures, so over the wrong one far fewer than half may be missing.
    let needed = match Family::of_map(map) {
        Some(family) if !family.has_base_of(library) => family.games(),
        Some(_) if is_most => "another game, or a WAD of textures",
        None if is_most => "the game or the WAD of textures that it was made for",
        _ => return None,
    };
    Some(format!("{missing} of its {named} textures are missing: load it with {needed}"))
}

/// Each number once, in order. A bit for each keeps memory the same for any map.
fn distinct(numbers: &mut dyn Iterator<Item = u16>) -> Vec<u16> {
    let mut seen = vec![0u32; 1 << 11];
    numbers.for_each(|number| seen[usize::from(number / 32)] |= 1 << (number % 32));
    let mut found = Vec::new();
    for (word, bits) in (0..).zip(seen).filter(|&(_, bits)| bits != 0) {
        found.extend((0..32).filter(|bit| bits >> bit & 1 != 0).map(|bit| word * 32 + bit));
    }
    found
}

fn list(heading: &str, items: &[impl Display]) -> Option<String> {
    let (first, rest) = items.split_first()?;
    let mut line = format!("{heading}: {first}");
    rest.iter().take(MAX_LISTED - 1).for_each(|item| line += &format!(", {item}"));
    if items.len() > MAX_LISTED {
        line += &format!(" and {} more", items.len() - MAX_LISTED);
    }
    Some(line)
}
