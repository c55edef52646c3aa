//! One player's commands as bytes. A command is seven bytes, and most are like the one before.
//! Each run of equal commands is
//!
//! ```text
//!   | bits 0 to 6: which bytes change; bit 7: it repeats | those bytes | how many more times |
//! ```

use alloc::vec::Vec;

use crate::command::Command;

/// The most that one command adds.
pub(super) const MAX_BYTES: usize = 8;
const REPEATS: u8 = 1 << 7;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Writer {
    /// The last run's command, and where that run starts.
    command: [u8; 7],
    run: usize,
}

impl Writer {
    pub fn write(&mut self, runs: &mut Vec<u8>, command: Command) {
        let command = command.to_bytes();
        match &mut runs[self.run..] {
            [head, ..] if command == self.command && *head < REPEATS => {
                *head |= REPEATS;
                runs.push(1);
            }
            [_, .., repeats] if command == self.command && *repeats < u8::MAX => *repeats += 1,
            _ => {
                self.run = runs.len();
                runs.push(0);
                for place in (0..7).filter(|&place| command[place] != self.command[place]) {
                    runs[self.run] |= 1 << place;
                    runs.push(command[place]);
                }
            }
        }
        self.command = command;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reader {
    read: usize,
    command: [u8; 7],
    repeats: u8,
}

impl Reader {
    pub fn read(&mut self, runs: &[u8]) -> Option<Command> {
        if self.repeats > 0 {
            self.repeats -= 1;
        } else {
            let mut byte = || runs.get(self.read).copied().inspect(|_| self.read += 1);
            let head = byte()?;
            for place in (0..7).filter(|place| head >> place & 1 != 0) {
                self.command[place] = byte()?;
            }
            self.repeats = if head < REPEATS { 0 } else { byte()? };
        }
        Some(Command::from_bytes(self.command))
    }
}
