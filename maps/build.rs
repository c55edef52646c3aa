//! Packs the studio's art, the game's texts and the levels with their trees into the built-in WAD.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

use sector0_formats::Catalog;
use sector0_wad::{Kind, Library, write_deflated};

/// The episode in playing order, the showrooms and the arenas. Each is `levels/NAME.txt`, in lower case.
const LEVELS: [&str; 11] = [
    "CISTERN", "ARCHIVE", "BOILERS", "TERRACE", "FOUNDRY", "PENDULUM", "ORRERY", "MAZE", "COURT",
    "CLOISTER", "FURNACE",
];
/// Lumps of text, and their files.
const TEXTS: [(&str, &str); 3] =
    [("THINGDEF", "things.txt"), ("ACTIONS", "actions.txt"), ("STORYDEF", "story.txt")];

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo already tracks the studio, as a source of this program.
    println!("cargo::rerun-if-changed=levels");
    let directory = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let (mut texts, mut levels, mut catalog) = (Vec::new(), Vec::new(), Catalog::default());
    for (name, path) in TEXTS {
        println!("cargo::rerun-if-changed={path}");
        texts.push((name, read_text(path)?));
    }
    for name in LEVELS {
        let path = format!("levels/{}.txt", name.to_lowercase());
        let text = read_text(&path)?;
        catalog.add_text(name, Box::new(text.clone().into_bytes()));
        levels.push((name, text));
    }
    println!("cargo::rerun-if-changed=music");
    let mut ready = catalog.build_trees(&Library::default());
    ready.extend(sector0_studio::music::lumps("music".as_ref())?);
    let lumps = sector0_studio::pack(&texts, &levels, ready);
    fs::write(directory.join("floppy.dat"), sector0_packer::pack(Kind::Iwad, &lumps))?;
    Ok(fs::write(directory.join("sector0.dat"), write_deflated(Kind::Iwad, &lumps))?)
}

/// With the same line ends on every system, so that every system builds the same WAD.
fn read_text(path: &str) -> Result<String, String> {
    let mut bytes = fs::read(path).map_err(|cause| format!("{path}: {cause}"))?;
    let text = sector0_text::decode(&mut bytes).map_err(|cause| format!("{path}: {cause}"))?;
    Ok(sector0_text::lines(text).flat_map(|line| [line.text, "\n"]).collect())
}
