//! The console's lines, on the serial port and on screen. `docs/play/console.md` is its manual, and
//! `main_loop/commands.rs` has the commands.
//!
//! Scripts wait for a line that starts with `ok` or `error:`. So nothing is echoed, every other
//! line starts with words of ours, and no text from a file can start a line.

mod echo;
mod line;
mod panel;
mod words;

use alloc::{boxed::Box, format, string::String, vec::Vec};

use sector0_platform::Serial;

use echo::Echo;
pub(crate) use line::CommandLine;
use line::LineBuffer;
use panel::ConsolePanel;
pub(crate) use words::{is_second, number, split};

/// So that a flood of bytes with no end of line cannot hold up the game.
const MAX_BYTES_PER_STEP: usize = 512;

pub(crate) struct Console {
    /// The panel is on screen, and has the keyboard.
    pub is_open: bool,
    pub panel: ConsolePanel,
    serial: Box<dyn Serial>,
    incoming: LineBuffer,
    /// A whole line from the serial port that has not been run yet.
    waiting: Option<CommandLine>,
    echo: Echo,
}

impl Console {
    pub fn new(serial: Box<dyn Serial>) -> Self {
        let (panel, incoming, echo) = Default::default();
        Self { is_open: false, panel, serial, incoming, waiting: None, echo }
    }

    /// Reads the serial port until a command is waiting, and drops echoes. False if it took no byte.
    pub fn poll(&mut self) -> bool {
        let mut count = 0;
        while count < MAX_BYTES_PER_STEP
            && self.waiting.is_none()
            && let Some(byte) = self.serial.read()
        {
            count += 1;
            if matches!(byte, b'\r' | b'\n') && self.echo.claims(self.incoming.bytes()) {
                self.incoming = LineBuffer::default();
            }
            self.waiting = self.incoming.push(byte);
        }
        count > 0
    }

    /// The command that has come in on the serial port, if one has.
    pub fn take_command(&mut self) -> Option<CommandLine> {
        self.waiting.take()
    }

    /// Sends one line on the serial port, whatever the text holds.
    pub fn send_line(&mut self, text: &str) {
        let plain = text.bytes().map(|byte| if byte.is_ascii_control() { b' ' } else { byte });
        // A list of maps may be too long to copy.
        let mut bytes = plain.chain(*b"\r\n");
        let mut piece: Vec<_> = bytes.by_ref().take(line::MAX_BYTES).collect();
        self.echo.note_sent(&piece);
        while !piece.is_empty() {
            self.serial.write(&piece);
            piece.clear();
            piece.extend(bytes.by_ref().take(line::MAX_BYTES));
        }
        // The echo of many lines in a row would overflow the port's queue.
        if self.echo.is_heard() {
            self.poll();
        }
    }

    /// Puts a warning on the serial port and on the panel.
    pub fn warn(&mut self, problem: &str) {
        let line = format!("warning: {problem}");
        self.send_line(&line);
        self.panel.print(&line);
    }

    pub fn warn_all(&mut self, problems: &[String]) {
        problems.iter().for_each(|problem| self.warn(problem));
    }
}
