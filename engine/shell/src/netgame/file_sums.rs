//! Checksums by which two machines tell whether they have the same files.
//!
//! Reading a whole IWAD would take a 486 a minute. So a sum covers each lump's name and size, and
//! the contents of only those that hold rules or the first map. Any other difference that matters
//! shows in the world's own checksum.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sector0_game::envelope::CRC_32;
use sector0_net::{FileSum, MAX_FILES};
use sector0_ui::{printable, shortened};
use sector0_wad::Name;

use crate::services::Services;

/// They count by their lines, however those end.
const TEXTS: [&str; 7] =
    ["DEHACKED", "THINGDEF", "ACTIONS", "STORYDEF", "UMAPINFO", "OPTIONS", "COMPLVL"];
const TABLES: [&str; 2] = ["ANIMATED", "SWITCHES"];
const MAP_PARTS: [&str; 5] = ["THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"];
/// The most lumps that follow a map's name.
const MAP_LUMPS: u32 = 10;

/// One for each WAD and patch, and one for the map if it is a file of its own.
pub(super) fn file_sums(map: &str, services: &mut Services) -> Result<Vec<FileSum>, String> {
    let text_file = services.content()?.file_of(map);
    let text = text_file.as_ref().map(|name| services.read_file(name)).transpose()?;
    let content = services.content()?;
    let (library, marker) = (&content.library, content.lump_of(map));
    if library.wads().len() + text.iter().len() > MAX_FILES {
        return Err(format!("a multiplayer game can have at most {MAX_FILES} files"));
    }
    let mut digests: Vec<_> = library.wads().iter().map(|_| CRC_32.digest()).collect();
    let (texts, tables, map_parts) =
        (TEXTS.map(Name::new), TABLES.map(Name::new), MAP_PARTS.map(Name::new));
    for lump in library.lumps() {
        let (name, digest) = (library.name(lump), &mut digests[lump.wad()]);
        let is_near_marker =
            marker.is_some_and(|it| lump.rank().wrapping_sub(it.rank()) <= MAP_LUMPS);
        let read = || library.read(lump).map_err(|error| error.to_string());
        digest.update(name.as_bytes());
        if texts.contains(&name) || marker == Some(lump) {
            digest.update(&sum_of_text(read()?).to_le_bytes());
        } else if tables.contains(&name) || is_near_marker && map_parts.contains(&name) {
            digest.update(&read()?);
        } else {
            digest.update(&(library.size(lump) as u32).to_le_bytes());
        }
    }
    let wads = library.wads().iter().zip(digests).map(|(wad, it)| named(wad.name(), it.finalize()));
    Ok(wads
        .chain(text_file.zip(text).map(|(name, text)| named(&name, sum_of_text(text))))
        .collect())
}

fn sum_of_text(mut bytes: Vec<u8>) -> u32 {
    let mut digest = CRC_32.digest();
    for line in sector0_text::lines(sector0_text::decode(&mut bytes).unwrap_or_default()) {
        let words = line.text.split_ascii_whitespace();
        words.for_each(|word| [word, " "].iter().for_each(|it| digest.update(it.as_bytes())));
    }
    digest.finalize()
}

fn named(path: &str, sum: u32) -> FileSum {
    let name = path.rsplit(['/', '\\', ':']).next().unwrap_or(path);
    FileSum { name: shortened(&printable(name), FileSum::NAME_BYTES), sum }
}
