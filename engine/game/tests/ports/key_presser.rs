//! A library that is preloaded into `dsda-doom`, to press its quick-save key at chosen tics.
//!
//! That port saves nothing at a demo's request. But in a timed demo it asks SDL for events once a
//! tic, until there are none, so counting those questions counts the tics.

#![allow(unsafe_code, reason = "it stands in for a function of SDL")]

use std::{env, fs, sync::Mutex};

/// Names the tics, with spaces between.
pub const TICS: &str = "SAVE_TICS";
/// Names the file that the key writes. It becomes `TIC.dsg`, before the next press replaces it.
pub const FILE: &str = "SAVE_FILE";

const KEY_DOWN: u32 = 0x300;
const KEY_UP: u32 = 0x301;
const F6: u32 = 0x4000_003F;

/// The tic, and how many events it has had.
static CLOCK: Mutex<(usize, usize)> = Mutex::new((0, 0));

/// Fills in an `SDL_Event` and returns 1, or returns 0 at the end of a tic's events.
#[unsafe(no_mangle)]
extern "C" fn SDL_PollEvent(event: &mut [u32; 14]) -> i32 {
    let (tic, given) = &mut *CLOCK.lock().unwrap();
    _ = fs::rename(env::var(FILE).unwrap(), format!("{tic}.dsg"));
    let is_due = env::var(TICS).unwrap().split(' ').any(|it| it.parse() == Ok(*tic));
    let Some(&kind) = [KEY_DOWN, KEY_UP].get(*given).filter(|_| is_due) else {
        (*tic, *given) = (*tic + 1, 0);
        return 0;
    };
    *event = [0; 14];
    (event[0], event[5]) = (kind, F6);
    *given += 1;
    1
}
