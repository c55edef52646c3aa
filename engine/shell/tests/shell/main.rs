//! The whole engine on a headless machine, worked through its keyboard and serial line.

mod boom;
mod cheats;
mod chooser;
mod console;
mod crawler;
mod crosshair;
mod display;
mod drives;
mod editing;
mod episode;
mod episode_map;
mod files;
mod first_boot;
mod first_minute;
mod flow;
mod frame_rate;
mod fuzz;
mod hints;
mod hud;
mod later_maps;
mod lessons;
#[path = "../../../art/tests/lumps/mod.rs"]
mod lumps;
mod map_names;
mod melt;
mod mouse;
mod multiplayer;
mod options;
mod overlays;
mod play;
mod portals;
mod release;
mod replays;
mod rewinding;
mod rules;
#[path = "../../../text/tests/saved/mod.rs"]
mod saved;
mod saves;
mod screens;
mod slow_motion;
mod small_game;
mod sound;
mod stepping;
mod text;
#[path = "../../../formats/tests/formats/two_rooms.rs"]
mod two_rooms;
mod umapinfo;
mod wads;
mod watch;

use sector0_platform::Key;
use sector0_shell::headless::Headless;
use sector0_shell::start::{self, Start};

const FIELD: &str =
    "sector0 sectors 1\nsector field\n0,0 4000,0 4000,4000 0,4000\nthing 1 2000,2000";
const MAZE: &str = "sector0 grid 1\nmap\n1234567\n2>.+..8\n3456789";

/// Boots with the built-in game and these files listed.
fn boot(files: &[(&str, &[u8])]) -> Headless {
    let names = files.iter().map(|(name, _)| name.to_string()).collect();
    let start = Start { files: names, ..Start::default() }.to_string();
    let own = [(start::BUILT_IN, sector0_maps::WAD), (start::FILE_NAME, start.as_bytes())];
    boot_volume(&[&own, files].concat())
}

fn boot_volume(files: &[(&str, &[u8])]) -> Headless {
    Headless::new(files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect())
}

/// Playing in an open field, with a maze on the disk too.
fn in_field() -> Headless {
    let mut engine = boot(&[("maze.txt", MAZE.as_bytes()), ("field.txt", FIELD.as_bytes())]);
    assert_eq!(engine.exchange(b""), "ready\r\n");
    engine
}

fn ask(engine: &mut Headless, command: &str) -> String {
    engine.command(command).unwrap_or_else(|problem| panic!("{command}: {problem}"))
}

fn tap_all(engine: &mut Headless, keys: &[Key]) {
    keys.iter().for_each(|&key| engine.tap(key));
}

/// The player's x, y, z and angle.
fn place(engine: &mut Headless) -> [i32; 4] {
    let numbers: Vec<_> =
        ask(engine, "where").split(' ').map(|word| word.parse().unwrap()).collect();
    numbers.try_into().unwrap()
}

/// Whether the display has this text in the built-in font, in one colour.
fn shows(engine: &Headless, text: &str) -> bool {
    !places(engine, text).is_empty()
}

/// The top left corners at which it has.
fn places(engine: &Headless, text: &str) -> Vec<(usize, usize)> {
    use sector0_platform::{HEIGHT, WIDTH, font};
    let pixels = &engine.frame().0;
    let dots: Vec<_> = (text.chars().enumerate())
        .flat_map(|(index, letter)| {
            let lit = move |x: usize, y: usize| font::glyph(letter)[y] & (0x80 >> x) != 0;
            (0..40).map(move |at| (index * font::ADVANCE + at % 5, at / 5, lit(at % 5, at / 5)))
        })
        .collect();
    let &(ink_x, ink_y, _) = dots.iter().find(|dot| dot.2).unwrap();
    let row = |top| (0..=WIDTH - text.len() * font::ADVANCE).map(move |left| (left, top));
    let matches = |&(left, top): &(usize, usize)| {
        let ink = pixels[top + ink_y][left + ink_x];
        dots.iter().all(|&(x, y, lit)| (pixels[top + y][left + x] == ink) == lit)
    };
    (0..=HEIGHT - 8).flat_map(row).filter(matches).collect()
}
