//! Playing a case in `dsda-doom`, which is a black box: a demo and presses of a key go in, and saved
//! games come out.
//!
//! The layout is that of version 0.25 on x86-64. It was found by saving maps of known values.

use std::{fs, path::Path, path::PathBuf, process::Command, sync::LazyLock};

use sector0_level::Compatibility;

use crate::saved_game::{Layout, SavedGame};
use crate::{Case, WAIT, demo, key_presser, run};

const QUICK_SAVE: &str = "dsda_doom_data/freedoom2/case/dsda-doom-savegame999.dsg";

/// The names of the WADs start here, and end with a zero. The next three count from that.
const WAD_NAMES: usize = 36;
const MAP: usize = 4;
const OPTIONS: usize = 38;
/// The level's time and two others lie between the options and the player.
const TIMES_BYTES: usize = 12;
/// From the last line to the first thing.
const GAP_BYTES: usize = 13;
/// The address of the function that moves a thing, which is the same for all.
const THINKER: std::ops::Range<usize> = 16..24;
const LAYOUT: Layout = Layout {
    health: 40,
    armour_class: 60,
    powers: 64,
    keys: 112,
    backpack: 156,
    weapon: 192,
    weapons: 200,
    ammo: 236,
    kills: 300,
    player_bytes: 792,
    length_bytes: 4,
    sector_bytes: 30,
    line_type: 4,
    line_bytes: 14,
    x: 48,
    flags: 184,
    thing_health: 196,
    owner: 224,
    map_type: 244,
    thing_type: 156,
};

static KEY_PRESSER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("key_presser.rs"), include_str!("key_presser.rs")).unwrap();
    let words = "--edition 2024 --crate-type cdylib key_presser.rs".split(' ');
    assert!(Command::new("rustc").args(words).current_dir(folder).status().unwrap().success());
    folder.join("libkey_presser.so")
});

/// What is saved at each of the case's looks, and as the next map starts. Between maps the key
/// saves nothing. The folder has the case's `case.wad`.
pub fn play(case: &Case, folder: &Path) -> Vec<Option<SavedGame>> {
    let commands = Vec::from_iter(case.tics().map(|it| it.0).chain(demo::to_next_map()));
    let tics = Vec::from_iter(case.looks().chain([commands.len()]).map(|it| it.to_string()));
    let mut bytes = demo::header(case);
    bytes.extend(commands.into_iter().chain([WAIT; 2]).flat_map(|it| demo::tic(case, it)));
    bytes.push(demo::END);
    fs::write(folder.join("case.lmp"), bytes).unwrap();
    let game = sector0_installed::freedoom_path("freedoom2.wad");
    let settings = [
        format!("LD_PRELOAD={}", KEY_PRESSER.display()),
        format!("{}={}", key_presser::TICS, tics.join(" ")),
        format!("{}={QUICK_SAVE}", key_presser::FILE),
    ];
    let words = ["env"].into_iter().chain(settings.iter().map(String::as_str));
    let options = "-file case.wad -data . -vidmode sw -nosound -nodraw -timedemo case.lmp";
    let words = words.chain(["dsda-doom", "-iwad", game.to_str().unwrap()]);
    let said = run(folder, words.chain(options.split(' ')));
    assert!(said.contains("gametics in"), "{}: {said}", case.name);

    let read = |tic| fs::read(folder.join(format!("{tic}.dsg"))).ok();
    tics.iter().map(|tic| read(tic).map(|bytes| saved_game(bytes, case.compatibility))).collect()
}

fn saved_game(bytes: Vec<u8>, compatibility: Compatibility) -> SavedGame {
    let start = WAD_NAMES + bytes[WAD_NAMES..].iter().position(|&it| it == 0).unwrap();
    let times = start + OPTIONS + demo::options(compatibility).len();
    let tics = u32::from_le_bytes(*bytes[times..].first_chunk().unwrap()) as usize;
    let (map, player) = (bytes[start + MAP], times + TIMES_BYTES);
    SavedGame { bytes, layout: &LAYOUT, map, tics, player, things }
}

/// Movers of several sizes lie among the things, but a thing is first.
fn things(bytes: &[u8], after_lines: usize) -> Vec<usize> {
    let first = after_lines + GAP_BYTES;
    let thinker = |at: usize| bytes[at..].get(THINKER);
    (first..bytes.len()).filter(|&at| thinker(at) == thinker(first)).collect()
}
