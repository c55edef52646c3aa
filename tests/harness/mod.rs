//! What the tests stand on. Every wait is for an event and has a time-out.
//!
//! ```text
//!          +- Console -- COM1 ---- commands and answers -----+
//! Machine -+                                                 +- Process (the emulator)
//!          +- Monitor -- QMP ----- keys, screen and memory --+
//! ```
//!
//! Only `Monitor` and `Machine` know QEMU. Any emulator that can connect its serial port to a
//! socket can have a `Console`. What `sector0 test` needs too is in the tool's module `remote`.

mod cables;
mod console;
mod controls;
mod debugger;
mod golden;
mod machine;
mod monitor;
mod others;
mod process;
mod screen;
mod workspace;

use std::time::{Duration, Instant};

pub use cables::{hub, null_modem};
pub use console::{Console, Place};
pub use debugger::{Debugger, Register};
pub use golden::assert_golden;
pub use machine::{Machine, Pc};
pub use monitor::Monitor;
pub use others::Guest;
pub use process::{Pending, Process, listen};
pub use screen::Screen;
pub use sector0_installed::freedoom_path as freedoom;
pub use workspace::{Outcome, Workspace};

/// The longest wait for anything. It is generous, since only a failing test spends it.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until `probe` gives `Ok`. Its `Err` is what it saw instead, and is shown at the time-out.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match probe() {
            Ok(found) => return found,
            Err(seen) => assert!(Instant::now() < deadline, "waited in vain for {what}: {seen}"),
        }
    }
}
