//! Puts a WAD's PNG pictures and WAV effects into Doom's own formats, which an old PC reads quickly.
//!
//! Only the copy that goes on the disk changes.

mod pictures;
mod sounds;

use anyhow::Result;
use sector0_wad::{Kind, Library, Name, Space, Wad};

use pictures::Palette;

const PNG: &[u8] = b"\x89PNG";
const WAV: &[u8] = b"RIFF";

/// Converts the WADs among some files, by the last palette that they have. Gives a warning for each
/// lump that it has to leave as it is.
pub fn wads(files: &mut [(String, Vec<u8>)]) -> Vec<String> {
    let open = |(name, bytes): &(String, Vec<u8>)| {
        Kind::of(bytes)?;
        Library::new(vec![Wad::open(name, Box::new(bytes.clone())).ok()?]).ok()
    };
    let wads = Vec::from_iter(files.iter().map(open));
    let palettes = wads.iter().flatten().rev();
    let mut palettes = palettes.filter_map(|it| it.read(it.find(Name::new("PLAYPAL"))?).ok());
    let (mut palette, mut warnings) =
        (Palette::new(&palettes.next().unwrap_or_default()), Vec::new());
    for (wad, (_, bytes)) in wads.iter().zip(files) {
        if let Some(new) = wad.as_ref().and_then(|it| converted(it, &mut palette, &mut warnings)) {
            *bytes = new;
        }
    }
    warnings
}

/// None if nothing in it needs converting.
fn converted(wad: &Library, palette: &mut Palette, warnings: &mut Vec<String>) -> Option<Vec<u8>> {
    let is_modern = |lump| {
        let start = wad.read_start(lump, PNG.len()).unwrap_or_default();
        start == PNG || start == WAV && wad.name(lump).as_bytes().starts_with(b"DS")
    };
    // The built-in game is deflated, and has neither.
    if wad.wads()[0].name() == sector0_shell::start::BUILT_IN || !wad.lumps().any(is_modern) {
        return None;
    }
    let mut lumps = Vec::new();
    for lump in wad.lumps() {
        let bytes = wad.read(lump).ok()?;
        let new: Result<_> = match wad.space(lump) {
            _ if !is_modern(lump) => Ok(bytes.clone()),
            _ if bytes.starts_with(WAV) => sounds::effect(&bytes),
            Space::Flats => pictures::flat(&bytes, palette),
            _ => pictures::patch(&bytes, palette),
        };
        let new = new.inspect_err(|cause| warnings.push(format!("{}: {cause}", wad.place(lump))));
        lumps.push((wad.name(lump), new.unwrap_or(bytes)));
    }
    Some(sector0_wad::write(wad.wads()[0].kind(), &lumps))
}
