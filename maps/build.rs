//! Packs the studio's art, the thing types and the levels with their trees into the built-in WAD.

use std::error::Error;
use std::path::PathBuf;

use sector0_level::Catalog;
use sector0_wad::Library;

/// In playing order.
const LEVELS: &[(&str, &str)] =
    &[("MAZE", include_str!("levels/maze.txt")), ("COURT", include_str!("levels/court.txt"))];

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo already tracks the included texts and the studio, as sources of this program.
    println!("cargo::rerun-if-changed=build.rs");
    let directory = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let mut catalog = Catalog::default();
    LEVELS.iter().for_each(|&(name, text)| catalog.add_text(name, Box::new(text)));
    let trees = catalog.build_trees(&Library::default());
    let wad = sector0_studio::pack(include_str!("things.txt"), LEVELS, trees);
    Ok(std::fs::write(directory.join("sector0.dat"), wad)?)
}
