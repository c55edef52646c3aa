//! Packs the studio's art, the thing types and the levels into the built-in WAD.

use std::error::Error;
use std::path::PathBuf;

/// In playing order.
const LEVELS: &[(&str, &str)] =
    &[("MAZE", include_str!("levels/maze.txt")), ("COURT", include_str!("levels/court.txt"))];

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo already tracks the included texts and the studio, as sources of this program.
    println!("cargo::rerun-if-changed=build.rs");
    let directory = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let wad = sector0_studio::pack(include_str!("things.txt"), LEVELS);
    Ok(std::fs::write(directory.join("sector0.dat"), wad)?)
}
