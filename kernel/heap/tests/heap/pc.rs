//! The engine in an arena, with devices that take nothing from it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use sector0_memory::{Cache, collect};
use sector0_platform::{
    Audio, Cards, Chip, Clock, Cue, DirtyRegion, DiskError, Event, File, FileInfo, Files, Format,
    Frame, Input, Key, Machine, Memory, Palette, Power, Resident, Screen, Serial, Wiring,
};
use sector0_shell::Shell;

use crate::arena::{Arena, outside, with_heap};

/// Names and contents.
pub type Volume = Vec<(String, Rc<[u8]>)>;

#[derive(Default)]
struct State {
    volume: Volume,
    millis: u64,
    events: VecDeque<Event>,
    received: VecDeque<u8>,
    sent: Vec<u8>,
}

#[derive(Clone, Default)]
struct Devices(Rc<RefCell<State>>);

pub struct Pc {
    // The order of the fields is that in which they are dropped.
    shell: Shell,
    devices: Devices,
    pub arena: Arena,
}

impl Pc {
    pub fn boot(heap_bytes: usize, volume: &Volume) -> Self {
        let (arena, devices) = (Arena::new(heap_bytes), Devices::default());
        devices.0.borrow_mut().volume = volume.clone();
        let device = || Box::new(devices.clone());
        let machine = Machine {
            links: Box::new(sector0_shell::headless::Sockets::default()),
            files: device(),
            clock: device(),
            input: device(),
            screen: device(),
            audio: device(),
            serial: device(),
            memory: device(),
            overlays: Box::new(Resident),
            power: device(),
        };
        Self { shell: arena.run(|| Shell::new(machine)), devices, arena }
    }

    /// Gives what follows the `ok` or the `error:` of a console command.
    pub fn ask(&mut self, command: &str) -> Result<String, String> {
        self.devices.0.borrow_mut().sent.clear();
        self.devices.0.borrow_mut().received.extend(command.bytes().chain([b'\n']));
        self.run(0);
        let sent = String::from_utf8_lossy(&self.devices.0.borrow().sent).into_owned();
        let answer = |line: &str| match line.strip_prefix("ok") {
            Some(words) => Some(Ok(words.trim().into())),
            None => line.strip_prefix("error: ").map(|problem| Err(problem.into())),
        };
        sent.lines().find_map(answer).unwrap_or_else(|| panic!("{command} has no answer"))
    }

    /// Holds keys down for some tenths of a second, with a frame in each.
    pub fn hold(&mut self, keys: &[Key], tenths: usize) {
        self.devices.0.borrow_mut().events.extend(keys.iter().map(|&key| Event::Press(key)));
        (0..tenths).for_each(|_| self.run(100));
        self.devices.0.borrow_mut().events.extend(keys.iter().map(|&key| Event::Release(key)));
        self.run(0);
    }

    pub fn tap(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.hold(&[key], 0));
    }

    pub fn volume(&self) -> Volume {
        self.devices.0.borrow().volume.clone()
    }

    fn run(&mut self, millis: u64) {
        self.devices.0.borrow_mut().millis += millis;
        self.arena.run(|| self.shell.step());
    }
}

impl Files for Devices {
    fn list(&mut self, _: &str) -> Result<Vec<FileInfo>, DiskError> {
        let info = |(name, bytes): &(String, Rc<[u8]>)| FileInfo {
            name: name.clone(),
            size: bytes.size(),
            is_folder: false,
        };
        Ok(collect(self.0.borrow().volume.iter().map(info))?)
    }

    fn open(&mut self, name: &str) -> Result<Box<dyn File>, DiskError> {
        let state = self.0.borrow();
        let found = state.volume.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name));
        Ok(Box::new(found.ok_or(DiskError::NotFound)?.1.clone()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), DiskError> {
        let volume = &mut self.0.borrow_mut().volume;
        volume.retain(|(own, _)| !own.eq_ignore_ascii_case(name));
        outside(|| volume.push((name.into(), bytes.into())));
        Ok(())
    }
}

impl Clock for Devices {
    fn millis(&self) -> u64 {
        self.0.borrow().millis
    }

    fn idle(&mut self) {}
}

impl Input for Devices {
    fn next_event(&mut self) -> Option<Event> {
        self.0.borrow_mut().events.pop_front()
    }
}

impl Screen for Devices {
    fn set_palette(&mut self, _: &Palette) {}

    fn show(&mut self, _: &Frame, _: &DirtyRegion) -> usize {
        0
    }

    fn await_retrace(&mut self, _: u32) {}
}

/// Both cards, so that effects and tunes are read.
impl Audio for Devices {
    fn start(&mut self, _: Wiring) -> Cards {
        let samples = Some(Format { rate: 22_050, is_stereo: true });
        Cards { samples, has_opl: true, ..Cards::default() }
    }

    fn feed(&mut self, mix: &mut dyn FnMut(&mut [u8]) -> bool) {
        mix(&mut [0; 1024]);
    }

    fn now(&self) -> u32 {
        (self.millis() / 7) as u32
    }

    fn cue(&mut self, _: u32, _: Cue) -> bool {
        true
    }

    fn hush(&mut self, _: Chip) {}

    fn stalls(&self) -> u32 {
        0
    }
}

impl Serial for Devices {
    fn read(&mut self) -> Option<u8> {
        self.0.borrow_mut().received.pop_front()
    }

    fn write(&mut self, bytes: &[u8]) {
        outside(|| self.0.borrow_mut().sent.extend_from_slice(bytes));
    }
}

impl Memory for Devices {
    fn set_caches(&mut self, caches: [Weak<dyn Cache>; 2]) {
        // SAFETY: an arena's heap is used by one thread.
        with_heap(|heap| unsafe { heap.set_caches(caches) });
    }
}

impl Power for Devices {
    fn switch_off(&mut self) {}
}
