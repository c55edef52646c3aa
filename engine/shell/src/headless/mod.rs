//! The engine on a machine made of memory, for the host tool and for tests.
//!
//! Its clock moves only when the engine sleeps or is told that time has passed, so a run is the
//! same every time.

mod cables;
mod disks;
mod recorder;

use alloc::rc::{Rc, Weak};
use alloc::{boxed::Box, collections::VecDeque, string::String, vec::Vec};
use core::cell::RefCell;

use sector0_game::Rules;
use sector0_memory::Cache;
use sector0_platform::{
    BLOCK_WIDTH, Cards, Clock, DirtyRegion, DiskError, DoubledBlocks, Event, Frame, Input, Key,
    Machine, Memory, Overlays, Palette, Power, Resident, Screen, Serial, WIDTH,
};

use sector0_wad::Library;

use crate::{content::Content, main_loop::Shell, start::Start};
pub use cables::{Cable, Sockets};
use disks::Contents;
use recorder::Recorder;
pub use recorder::Recording;

/// A [`Shell`], and the far ends of its devices.
pub struct Headless {
    shell: Shell,
    devices: Devices,
    frame: Box<Frame>,
    palette: Palette,
    warnings: Vec<String>,
}

fn machine(files: Vec<(String, Vec<u8>)>) -> (Machine, Devices) {
    let volume = files.into_iter().map(|(name, bytes)| (name, Contents(Rc::new(bytes))));
    let devices = Devices(Rc::new(RefCell::new(State {
        volume: volume.collect(),
        write_error: None,
        largest_write: None,
        is_off: false,
        millis: 0,
        events: VecDeque::new(),
        received: VecDeque::new(),
        sent: Vec::new(),
        echo_room: 0,
        frame: Frame::blank(),
        palette: [[0; 3]; 256],
        frames_shown: 0,
        retrace_budget: None,
        copy_millis: 0,
        look_millis: [0].into(),
        recorder: None,
        sockets: Sockets::default(),
    })));
    let machine = Machine {
        files: Box::new(devices.clone()),
        clock: Box::new(devices.clone()),
        input: Box::new(devices.clone()),
        screen: Box::new(devices.clone()),
        audio: Box::new(devices.clone()),
        serial: Box::new(devices.clone()),
        links: Box::new(devices.0.borrow().sockets.clone()),
        memory: Box::new(devices.clone()),
        overlays: Box::new(Resident),
        power: Box::new(devices.clone()),
    };
    (machine, devices)
}

/// A game's lumps and rules, and the faults that leave it playable.
pub type Opened = (Rc<Library>, Rc<Rules>, Vec<String>);

/// The game that `start` would open on such a volume, or what is wrong with its files.
pub fn library(files: Vec<(String, Vec<u8>)>, start: &Start) -> Result<Opened, Vec<String>> {
    let mut problems = Vec::new();
    let files = &mut *machine(files).0.files;
    let stacked = Content::open_wads(files, start, &mut problems);
    let content = stacked.map(|it| it.add_texts(files, start, &mut problems).0);
    content
        .filter(|_| problems.is_empty())
        .map(|it| (it.library, it.rules, it.faults))
        .ok_or(problems)
}

impl Headless {
    /// Boots from a volume of these names and contents. A name may be a path, on any drive.
    pub fn new(files: Vec<(String, Vec<u8>)>) -> Self {
        Self::boot(files, Box::new(Resident), |_| ())
    }

    /// The same with these cards, at port 220, IRQ 5 and DMA 1. Its sound is recorded.
    pub fn with_cards(files: Vec<(String, Vec<u8>)>, cards: Cards) -> Self {
        Self::boot(files, Box::new(Resident), |it| it.recorder = Some(Recorder::new(cards)))
    }

    /// The same as [`Self::new`], with something else to load the overlays.
    pub fn with_overlays(files: Vec<(String, Vec<u8>)>, overlays: Box<dyn Overlays>) -> Self {
        Self::boot(files, overlays, |_| ())
    }

    /// The same as [`Self::new`], but the times before its looks at the clock go round these.
    pub fn with_slow_clock(files: Vec<(String, Vec<u8>)>, look_millis: &[u64]) -> Self {
        Self::boot(files, Box::new(Resident), |it| it.look_millis = look_millis.to_vec().into())
    }

    /// What the cards and the speaker have played since the last call.
    pub fn take_recording(&mut self) -> Recording {
        let State { recorder, millis, .. } = &mut *self.devices.0.borrow_mut();
        recorder.as_mut().map(|recorder| recorder.take(*millis)).unwrap_or_default()
    }

    fn boot(
        files: Vec<(String, Vec<u8>)>,
        overlays: Box<dyn Overlays>,
        set_up: impl FnOnce(&mut State),
    ) -> Self {
        let (machine, devices) = machine(files);
        set_up(&mut devices.0.borrow_mut());
        let shell = Shell::new(Machine { overlays, ..machine });
        let mut headless = Self {
            shell,
            devices,
            frame: Frame::blank(),
            palette: [[0; 3]; 256],
            warnings: Vec::new(),
        };
        headless.look();
        headless
    }

    /// Boots another machine from this one's volume as it is now.
    pub fn reboot(&self) -> Self {
        Self::new(self.files())
    }

    /// The names and contents on the volume.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let state = self.devices.0.borrow();
        state.volume.iter().map(|(name, bytes)| (name.clone(), bytes.0.to_vec())).collect()
    }

    /// The contents of the file of this name, in any letter case.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.devices.find(name).map(|bytes| bytes.0.to_vec())
    }

    /// Makes every write fail with this error, or with `None` work again.
    pub fn fail_writes(&mut self, error: Option<DiskError>) {
        self.devices.0.borrow_mut().write_error = error;
    }

    /// Makes the disk too full for any longer file.
    pub fn limit_writes(&mut self, bytes: usize) {
        self.devices.0.borrow_mut().largest_write = Some(bytes);
    }

    /// Gives it a serial port and a network card, both on this cable.
    pub fn plug_into(&mut self, cable: &Cable) {
        self.devices.0.borrow().sockets.0.replace(Some(cable.clone()));
    }

    /// Whether the engine has asked to switch off. It runs on all the same.
    pub fn is_off(&self) -> bool {
        self.devices.0.borrow().is_off
    }

    /// What went wrong at start-up, each naming its file.
    pub fn problems(&self) -> &[String] {
        self.shell.problems()
    }

    /// The warnings that have come up the serial line since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.exchange(b"");
        core::mem::take(&mut self.warnings)
    }

    /// The contents for [`TREES`](crate::start::TREES), if any map in play lacks a tree.
    pub fn build_trees(&self) -> Option<Vec<u8>> {
        self.shell.services().content.as_ref()?.build_trees()
    }

    /// What the display shows.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The display's colours.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// How many frames have been copied to the display.
    pub fn frames_shown(&self) -> usize {
        self.devices.0.borrow().frames_shown
    }

    /// Whether the display shows what the engine believes it to.
    pub fn shows_back_buffer(&mut self) -> bool {
        *self.shell.frame() == *self.frame
    }

    /// How many times the world has been drawn.
    pub fn views_drawn(&self) -> u64 {
        self.shell.services().renderers.views_drawn
    }

    /// The milliseconds that the engine last offered to wait for retrace, if it has since the last call.
    pub fn take_retrace_budget(&mut self) -> Option<u32> {
        self.devices.0.borrow_mut().retrace_budget.take()
    }

    /// Makes every copy to the display take this long.
    pub fn slow_display(&mut self, copy_millis: u64) {
        self.devices.0.borrow_mut().copy_millis = copy_millis;
    }

    /// Makes this much time pass before every look at the clock, as a slow disk would in a load.
    pub fn slow_clock(&mut self, look_millis: u64) {
        self.devices.0.borrow_mut().look_millis = [look_millis].into();
    }

    /// The engine, to read from.
    pub fn shell(&self) -> &Shell {
        &self.shell
    }

    /// Lets `work` call the engine, and then brings the display up to date. No time passes.
    pub fn call<T>(&mut self, work: impl FnOnce(&mut Shell) -> T) -> T {
        let outcome = work(&mut self.shell);
        self.shell.refresh();
        self.look();
        outcome
    }

    /// Sends one command down the serial line, and gives what follows its `ok` or `error:`.
    pub fn command(&mut self, line: &str) -> Result<String, String> {
        if line.contains(['\r', '\n']) {
            return Err("a command is one line".into());
        }
        let output = self.exchange(&[line.as_bytes(), b"\n"].concat());
        let answer = |line: &str| match line.strip_prefix("ok") {
            Some(words) => Some(Ok(words.trim_ascii().into())),
            None => line.strip_prefix("error: ").map(|problem| Err(problem.into())),
        };
        output.lines().find_map(answer).unwrap_or_else(|| Err("there is no command".into()))
    }

    /// Sends bytes down the serial line, and gives all that has come up it since the last call.
    pub fn exchange(&mut self, bytes: &[u8]) -> String {
        self.devices.0.borrow_mut().received.extend(bytes);
        while !self.devices.0.borrow().received.is_empty() {
            self.shell.step();
        }
        self.look();
        let sent = core::mem::take(&mut self.devices.0.borrow_mut().sent);
        let output = String::from_utf8_lossy(&sent).into_owned();
        let warnings = output.lines().filter_map(|line| line.strip_prefix("warning: "));
        self.warnings.extend(warnings.map(String::from));
        output
    }

    /// Makes the serial line echo at once, into a queue that drops all past this many bytes.
    pub fn echo_serial(&mut self, queue_bytes: usize) {
        self.devices.0.borrow_mut().echo_room = queue_bytes;
    }

    /// Queues an event, which the engine sees when it next runs.
    pub fn send(&mut self, event: Event) {
        self.devices.0.borrow_mut().events.push_back(event);
    }

    /// Presses a key and lets it go, with no time between.
    pub fn tap(&mut self, key: Key) {
        self.send(Event::Press(key));
        self.send(Event::Release(key));
        self.step_after(0);
    }

    /// Runs the main loop for a time, on a machine so fast that drawing takes none.
    pub fn run_for(&mut self, millis: u64) {
        let end = self.devices.millis() + millis;
        while self.devices.millis() <= end {
            self.shell.step();
        }
        // The last sleep has not been acted on.
        self.devices.0.borrow_mut().millis = end;
        self.look();
    }

    /// Moves the clock on, and runs nothing.
    pub fn pass_time(&mut self, millis: u64) {
        self.devices.0.borrow_mut().millis += millis;
    }

    /// Runs one turn of the main loop, as if the one before had taken this long.
    pub fn step_after(&mut self, millis: u64) {
        self.pass_time(millis);
        self.shell.step();
        self.look();
    }

    fn look(&mut self) {
        let state = self.devices.0.borrow();
        (self.frame.0, self.palette) = (state.frame.0, state.palette);
    }
}

struct State {
    volume: Vec<(String, Contents)>,
    write_error: Option<DiskError>,
    largest_write: Option<usize>,
    is_off: bool,
    millis: u64,
    events: VecDeque<Event>,
    received: VecDeque<u8>,
    sent: Vec<u8>,
    /// What is sent comes back, until this many bytes are waiting.
    echo_room: usize,
    frame: Box<Frame>,
    palette: Palette,
    frames_shown: usize,
    retrace_budget: Option<u32>,
    copy_millis: u64,
    look_millis: VecDeque<u64>,
    /// Without one there is only the speaker, and nobody hears it.
    recorder: Option<Recorder>,
    sockets: Sockets,
}

#[derive(Clone)]
struct Devices(Rc<RefCell<State>>);

impl Clock for Devices {
    fn millis(&self) -> u64 {
        let mut state = self.0.borrow_mut();
        state.look_millis.rotate_left(1);
        state.millis += state.look_millis[0];
        state.millis
    }

    fn idle(&mut self) {
        self.0.borrow_mut().millis += 1;
    }
}

impl Input for Devices {
    fn next_event(&mut self) -> Option<Event> {
        self.0.borrow_mut().events.pop_front()
    }
}

impl Screen for Devices {
    fn set_palette(&mut self, palette: &Palette) {
        self.0.borrow_mut().palette = *palette;
    }

    fn show(&mut self, frame: &Frame, dirty: &DirtyRegion) -> usize {
        let mut state = self.0.borrow_mut();
        state.frames_shown += 1;
        state.millis += state.copy_millis;
        let video = state.frame.0.as_flattened_mut();
        dirty.copy_with(|stretch| video[stretch.clone()].copy_from_slice(&frame.bytes()[stretch]))
    }

    /// Like a VGA card, it is given just one pixel in four of a doubled block.
    fn show_low_detail(
        &mut self,
        frame: &Frame,
        dirty: &DirtyRegion,
        doubled: &DoubledBlocks,
    ) -> usize {
        let bytes = self.show(frame, dirty);
        for (y, row) in self.0.borrow_mut().frame.0.iter_mut().enumerate() {
            let is_doubled = |x: &usize| doubled.0[y / 2] >> (x / BLOCK_WIDTH) & 1 != 0;
            (0..WIDTH).filter(is_doubled).for_each(|x| row[x] = frame.0[y & !1][x & !1]);
        }
        bytes - doubled.0.iter().map(|it| it.count_ones() as usize * BLOCK_WIDTH).sum::<usize>()
    }

    fn lends_memory(&self) -> bool {
        true
    }

    fn lend_memory(&mut self, work: &mut dyn FnMut(&mut Frame) -> usize) -> usize {
        // The work may read files, which are among the devices too.
        let mut video = self.0.borrow().frame.clone();
        let bytes = work(&mut video);
        let mut state = self.0.borrow_mut();
        state.frame = video;
        if bytes > 0 {
            state.frames_shown += 1;
            state.millis += state.copy_millis;
        }
        bytes
    }

    fn await_retrace(&mut self, spare_millis: u32) {
        self.0.borrow_mut().retrace_budget = Some(spare_millis);
    }
}

impl Serial for Devices {
    fn read(&mut self) -> Option<u8> {
        self.0.borrow_mut().received.pop_front()
    }

    fn write(&mut self, bytes: &[u8]) {
        let State { sent, received, echo_room, .. } = &mut *self.0.borrow_mut();
        sent.extend_from_slice(bytes);
        received.extend(bytes.iter().take(echo_room.saturating_sub(received.len())));
    }
}

impl Memory for Devices {
    /// The host's allocator takes nothing back.
    fn set_caches(&mut self, _: [Weak<dyn Cache>; 2]) {}
}

impl Power for Devices {
    fn switch_off(&mut self) {
        self.0.borrow_mut().is_off = true;
    }
}
