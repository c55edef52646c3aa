//! The view from outside the guest: its keyboard, mouse, ports, memory and screen.

use std::fs;

use sector0::remote;
use sector0_platform::{HEIGHT, WIDTH};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{Screen, wait_for};

pub struct Monitor {
    link: remote::Monitor,
    /// QEMU hands over memory and pictures through a file.
    dump: NamedTempFile,
}

impl Monitor {
    pub fn new(link: remote::Monitor) -> Self {
        Self { link, dump: NamedTempFile::new().unwrap() }
    }

    /// Runs a QMP command that must succeed.
    pub fn call(&mut self, command: &str, arguments: Value) -> Value {
        self.link.call(command, arguments).unwrap()
    }

    /// Presses keys on the PS/2 keyboard. Their names are QEMU's: `w`, `up`, `spc`, `ret`, `esc`.
    pub fn press(&mut self, keys: &[&str]) {
        self.send_keys(keys.iter().map(|&key| (key, true)));
    }

    pub fn release(&mut self, keys: &[&str]) {
        self.send_keys(keys.iter().map(|&key| (key, false)));
    }

    /// Presses and releases a key with no time in between.
    pub fn tap(&mut self, key: &str) {
        self.send_keys([(key, true), (key, false)].into_iter());
    }

    fn send_keys<'a>(&mut self, changes: impl Iterator<Item = (&'a str, bool)>) {
        let events = changes.map(|(key, down)| {
            json!({ "type": "key", "data": { "down": down, "key": { "type": "qcode", "data": key } } })
        });
        self.send_input(events.collect());
    }

    /// Moves the PS/2 mouse, by counts to the right and down the screen.
    pub fn move_mouse(&mut self, right: i32, down: i32) {
        let events = [("x", right), ("y", down)].map(
            |(axis, value)| json!({ "type": "rel", "data": { "axis": axis, "value": value } }),
        );
        self.send_input(events.into_iter().collect());
    }

    /// Presses its left button, or lets it go.
    pub fn set_left_button(&mut self, down: bool) {
        let event = json!({ "type": "btn", "data": { "button": "left", "down": down } });
        self.send_input(json!([event]));
    }

    /// Turns its wheel a notch, away from the user or towards.
    pub fn turn_wheel(&mut self, is_away: bool) {
        let button = if is_away { "wheel-up" } else { "wheel-down" };
        for down in [true, false] {
            self.send_input(json!([{ "type": "btn", "data": { "button": button, "down": down } }]));
        }
    }

    /// Sends events once the guest has read all earlier ones. QEMU's keyboard and mouse hold 16
    /// bytes each and drop the rest, and on a busy host the guest may not run between two sends.
    fn send_input(&mut self, events: Value) {
        const STATUS_8042: u16 = 0x64;
        const HOLDS_A_BYTE: u8 = 1;
        const NO_8042: u8 = 0xFF;
        wait_for("the guest to read the 8042", || {
            let status = self.port(STATUS_8042);
            let is_ready = status & HOLDS_A_BYTE == 0 || status == NO_8042;
            if is_ready { Ok(()) } else { Err(format!("status {status:#x}")) }
        });
        self.call("input-send-event", json!({ "events": events }));
    }

    /// Reads a byte from an I/O port, as the guest would.
    pub fn port(&mut self, port: u16) -> u8 {
        let answer = self.human(&format!("i /b {port:#x}"));
        u8::from_str_radix(answer.trim().rsplit_once("0x").unwrap().1, 16).unwrap()
    }

    /// Whether the CPU is waiting in `hlt` at this instant.
    pub fn is_halted(&mut self) -> bool {
        self.registers().contains("HLT=1")
    }

    /// The CPU's state, as QEMU's monitor prints it.
    pub fn registers(&mut self) -> String {
        self.human("info registers")
    }

    /// Runs a command of the monitor that people use, and gives what it prints.
    pub fn human(&mut self, line: &str) -> String {
        let command = json!({ "command-line": line });
        self.call("human-monitor-command", command).as_str().unwrap().into()
    }

    /// The palette indices at 0xA0000.
    pub fn video_memory(&mut self) -> Vec<u8> {
        self.memory(0xA0000, WIDTH * HEIGHT)
    }

    /// The bytes at a physical address.
    pub fn memory(&mut self, address: usize, length: usize) -> Vec<u8> {
        let path = self.dump.path().to_str();
        self.call("pmemsave", json!({ "val": address, "size": length, "filename": path }));
        fs::read(self.dump.path()).unwrap()
    }

    /// What the card shows, which depends on its mode and palette too.
    pub fn screen(&mut self) -> Screen {
        self.link.screenshot(self.dump.path()).unwrap().into()
    }
}
