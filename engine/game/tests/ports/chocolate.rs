//! Playing a case in Chocolate Doom, which is a black box: a demo goes in, and saved games come out.
//!
//! A tic of a demo can ask for the game to be saved, in one of eight slots. The Doom wiki has the
//! layout of the files.

use std::{fs, path::Path};

use crate::demo::{self, SAVE_BUTTON};
use crate::saved_game::{Layout, SavedGame};
use crate::{Case, run};

const LAST_SLOT: u8 = 7;

const MAP: usize = 42;
const LEVEL_TIME: usize = 47;
const PLAYER: usize = 52;
const THING_BYTES: usize = 154;
const LAYOUT: Layout = Layout {
    health: 32,
    armour_class: 40,
    powers: 44,
    keys: 68,
    backpack: 92,
    weapon: 112,
    weapons: 120,
    ammo: 156,
    kills: 204,
    player_bytes: 280,
    length_bytes: 2,
    sector_bytes: 14,
    line_type: 2,
    line_bytes: 6,
    x: 12,
    flags: 104,
    thing_health: 108,
    owner: 132,
    map_type: 146,
    thing_type: 88,
};

/// What is saved at each of the case's looks, and as the next map starts. To a dead player the
/// request is the use key, which saves nothing. The folder has the case's `case.wad`.
pub fn play(case: &Case, folder: &Path) -> Vec<Option<SavedGame>> {
    let save = |slot: u8| vec![0, 0, 0, SAVE_BUTTON | slot << 2];
    let (mut bytes, mut slots) = (demo::header(case), 0..LAST_SLOT);
    for (command, is_look) in case.tics() {
        let slot = is_look.then(|| slots.next().expect("there are too many looks"));
        bytes.extend(slot.map_or(demo::tic(case, command), save));
    }
    bytes.extend(demo::to_next_map().flat_map(|it| demo::tic(case, it)));
    bytes.extend([save(LAST_SLOT), vec![0; 8], vec![demo::END]].concat());
    fs::write(folder.join("case.lmp"), bytes).unwrap();
    fs::write(folder.join("doom.cfg"), "startup_delay 0\n").unwrap();
    let game = sector0_installed::freedoom_path("freedoom2.wad");
    let options = "-file case.wad -dehlump -savedir . -extraconfig doom.cfg -nosound -nogui -nodraw -timedemo";
    let words = ["chocolate-doom", "-iwad", game.to_str().unwrap()].into_iter();
    let said = run(folder, words.chain(options.split(' ')).chain(["case.lmp"]));
    // A timed demo ends as an error does, with its time for the message.
    assert!(said.contains("gametics in"), "{}: {said}", case.name);

    let read = |slot| fs::read(folder.join(format!("doomsav{slot}.dsg"))).ok().map(saved_game);
    (0..slots.start).chain([LAST_SLOT]).map(read).collect()
}

fn saved_game(bytes: Vec<u8>) -> SavedGame {
    let tics = bytes[LEVEL_TIME..][..3].iter().fold(0, |sum, &it| sum << 8 | usize::from(it));
    let map = bytes[MAP];
    SavedGame { bytes, layout: &LAYOUT, map, tics, player: PLAYER, things }
}

/// Each follows a byte of 1, and padding.
fn things(bytes: &[u8], mut at: usize) -> Vec<usize> {
    let mut places = Vec::new();
    while bytes[at] == 1 {
        at = (at + 1).next_multiple_of(4);
        places.push(at);
        at += THING_BYTES;
    }
    places
}
