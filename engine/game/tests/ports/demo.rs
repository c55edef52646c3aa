//! Demos, which give another port a case's commands. The Doom wiki has their layouts.

use sector0_game::{Buttons, Command};
use sector0_level::Compatibility;

use crate::{Case, USE, WAIT};

/// A tic with this, and a slot shifted left by 2, asks Doom to save the game.
pub const SAVE_BUTTON: u8 = 0x82;
pub const END: u8 = 0x80;

/// So many presses of the use key lead through the tally and any text to the next map.
const PRESSES: usize = 150;
const SEED: [u8; 4] = [0, 0, 7, 201];

/// All that comes before the first tic: one player, and each option at its default.
pub fn header(case: &Case) -> Vec<u8> {
    let (start, options) = match case.compatibility {
        Compatibility::Vanilla => {
            return vec![109, case.skill as u8 - 1, 1, case.number, 0, 0, 0, 0, 0, 1, 0, 0, 0];
        }
        Compatibility::Boom => (&b"\xCA\x1DBoom\xE6\0"[..], options(case.compatibility)),
        Compatibility::Mbf => (&b"\xCB\x1DMBF\xE6\0\0"[..], options(case.compatibility)),
        Compatibility::Mbf21 => (&b"\xDD\x1DMBF\xE6\0"[..], options(case.compatibility)),
    };
    [start, &[case.skill as u8 - 1, 1, case.number, 0, 0], &options, &[1], &[0; 31]].concat()
}

/// The block of options, which saved games repeat.
pub fn options(compatibility: Compatibility) -> Vec<u8> {
    // Infighting, no dogs; friends' distance; and no backing, care of hazards, friction, no help,
    // jumping dogs and no monkeys.
    let (infighting, habits) = ([1, 0], [0, 128, 0, 1, 1, 0, 1, 0]);
    let flags =
        |count, set: &[usize]| Vec::from_iter((0..count).map(|it| set.contains(&it).into()));
    if compatibility == Compatibility::Mbf21 {
        // Memory, no recoil, bobbing, and no respawning, fast or absent monsters.
        let flags = flags(25, &[12, 15, 21, 22, 24]);
        return [&[1, 0, 1, 0, 0, 0], &SEED[..], &infighting, &habits, &[25], &flags].concat();
    }
    // Friction and pushers are options here too.
    let first = [1, 1, 0, 1, 0, 1, 0, 0, 0, 0];
    [&first, &SEED[..], &infighting, &[0, 0], &habits, &flags(38, &[15])].concat()
}

pub fn tic(case: &Case, Command { forward, left, turn, buttons, slot, .. }: Command) -> Vec<u8> {
    let [fires, uses] = [Buttons::FIRE, Buttons::USE].map(|it| u8::from(buttons.contains(it)));
    let change = slot.checked_sub(1).map_or(0, |weapon| 4 | weapon << 3);
    // MBF21 has the low byte of the turn too.
    let turn = &turn.to_le_bytes()[usize::from(case.compatibility != Compatibility::Mbf21)..];
    [&[forward as u8, -left as u8], turn, &[fires | uses << 1 | change]].concat()
}

/// The commands that lead from an exit to the next map.
pub fn to_next_map() -> impl Iterator<Item = Command> {
    [USE, WAIT].into_iter().cycle().take(2 * PRESSES)
}
