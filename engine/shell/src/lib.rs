//! The main loop, and all that joins the game to a machine.
//!
//! ```text
//!   keys --> controls --Command--> game (the world) --> view --> display
//!     '----> modes ----Request--+     ^
//!                               v     |
//!   serial --> console ----> main_loop --> services: content, sound, display, console, renderers
//! ```
//!
//! | To find | Read |
//! |---|---|
//! | a turn of the loop, and where an event goes | `main_loop/mod.rs` |
//! | how keys become a tic's command | `controls/mod.rs` |
//! | the title, menus, play, editor and so on | `modes/` |
//! | loading and leaving maps | `game/` |
//! | games for several players | `netgame/` |
//! | what the console and the host tool can ask | `main_loop/interface.rs` |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod console;
mod content;
mod controls;
mod display;
mod game;
pub mod headless;
mod intermission;
mod main_loop;
mod modes;
mod netgame;
mod overlays;
mod progress;
mod renderers;
mod replays;
mod saves;
mod services;
mod settings;
mod sound;
pub mod start;
mod story;
mod tic_clock;
mod view;
mod watch;

use sector0_platform::Machine;

pub use content::warnings::game_needed;
pub use controls::unknown_keys;
pub use display::Speed;
pub use main_loop::{Shell, Timing};
pub use renderers::renderer_named;
pub use replays::is_replay;
pub use watch::{SlowMotionStep, Xray};

/// Runs the engine for ever.
pub fn run(machine: Machine) -> ! {
    let mut shell = Shell::new(machine);
    loop {
        shell.step();
    }
}
