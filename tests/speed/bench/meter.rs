//! A PC that is metered from outside, at no cost to the guest.
//!
//! The plugin holds it as each console command begins, and from there it is let run from one function
//! to another. So a reading owes nothing to the host's speed.

use std::{
    io::{BufRead, BufReader},
    net::TcpStream,
    path::Path,
    time::{Duration, Instant},
};

use sector0_bench::{
    Cost,
    link::{self, Order},
};
use sector0_handover::address::BOOT_SECTOR;
use sector0_image::boot_code::{KERNEL_I486, KERNEL_X86_64, LOADER};
use serde_json::json;

use super::{breakdown::Breakdown, plugin, symbols::Symbols};
use crate::harness::{Machine, PATIENCE, Pc, listen};

/// The endings of the paths of functions at which readings begin and end.
pub mod mark {
    /// A console command is about to be parsed.
    pub const COMMAND: &str = "commands::answer";
    pub const SPIN: &str = "commands::spin";
    /// A replay is about to run a tic, or to end.
    pub const TIC: &str = "::step_replay";
    pub const DRAW: &str = "Shell>::redraw";
    /// The start-up is about to time the PC's drawing.
    pub const TEST_FLOOR: &str = "::draw_test_floor";
    pub const COPY: &str = "Vga as sector0_platform::Screen>::show";
    pub const CLOCK: &str = "Pit as sector0_platform::Clock>::millis";
    /// A line is about to be sent to the console.
    pub const ANSWER: &str = "Com1 as sector0_platform::Serial>::write";
    /// The screen is up to date, and there is nothing to do.
    pub const IDLE: &str = "Pit as sector0_platform::Clock>::idle";
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kernel {
    I486,
    /// The modelled PCs cannot run it, so only its instructions mean anything.
    X86_64,
}

impl Kernel {
    pub const BOTH: [Self; 2] = [Self::I486, Self::X86_64];

    pub fn name(self) -> &'static str {
        match self {
            Self::I486 => "486",
            Self::X86_64 => "x86-64",
        }
    }

    /// The one with the quickest disk.
    pub fn pc(self) -> Pc {
        match self {
            Self::I486 => Pc::I486_PCI,
            Self::X86_64 => Pc::X86_64,
        }
    }

    /// The one figure by which stages and functions are compared.
    pub fn figure(self, cost: Cost) -> u64 {
        match self {
            Self::I486 => cost.clocks[0],
            Self::X86_64 => cost.instructions,
        }
    }
}

pub struct Meter {
    pub pc: Machine,
    plugin: BufReader<TcpStream>,
    symbols: Symbols,
    /// Of the last order. Each change makes QEMU translate the guest's code again.
    is_metered: bool,
}

impl Meter {
    /// Holds the PC at its boot sector.
    pub fn switch_on(kernel: Kernel, pc: Pc, image: &Path) -> Self {
        let (bits, symbols) = match kernel {
            Kernel::I486 => (32, Symbols::of(&[LOADER.elf, KERNEL_I486.elf])),
            Kernel::X86_64 => (64, Symbols::of(&[KERNEL_X86_64.elf])),
        };
        let (address, link) = listen();
        let pc = plugin::plug_into(pc, address, bits).switch_on(image);
        let plugin = BufReader::new(link.wait("QEMU's plugin"));
        let mut meter = Self { pc, plugin, symbols, is_metered: false };
        meter.run(Order { until: BOOT_SECTOR as u32, ..Order::default() });
        meter
    }

    pub fn boot(kernel: Kernel, image: &Path) -> Self {
        Self::switch_on(kernel, kernel.pc(), image).ready()
    }

    /// Lets a PC that was switched on run until it takes commands.
    pub fn ready(mut self) -> Self {
        self.release();
        self.pc.console.await_line(|line| line == "ready");
        self
    }

    /// Runs a command at full speed, and gives the text after its `ok`.
    pub fn ask(&mut self, command: &str) -> String {
        if self.is_metered {
            // The plugin lets go when the guest halts, as it does by its second idle turn.
            self.begin("screen");
            self.skip_to(mark::IDLE, 2);
            self.finish();
        }
        self.begin(command);
        self.finish()
    }

    /// Runs a command, and gives what it cost from one [`mark`] to another.
    pub fn measure(&mut self, command: &str, from: &str, to: &str) -> Breakdown {
        self.begin(command);
        if from != mark::COMMAND {
            self.meter_to(from, 0);
        }
        let breakdown = self.meter_to(to, 0);
        self.finish();
        breakdown
    }

    /// Sends a command, and holds the PC at [`mark::COMMAND`].
    pub fn begin(&mut self, command: &str) {
        self.pc.console.send(command);
        self.await_hold(0);
    }

    /// Lets a held PC pass a [`mark`] so many times, and holds it the next time. Gives the cost.
    pub fn meter_to(&mut self, mark: &str, passes: u32) -> Breakdown {
        self.run(Order { until: self.symbols.address(mark), passes, is_metered: true })
    }

    /// The same at full speed.
    pub fn skip_to(&mut self, mark: &str, passes: u32) {
        self.run(Order { until: self.symbols.address(mark), passes, is_metered: false });
    }

    /// Lets a held PC finish its command, which must succeed. Gives the text after the `ok`.
    pub fn finish(&mut self) -> String {
        self.release();
        self.pc.console.await_answer().unwrap()
    }

    fn release(&mut self) {
        let (until, is_metered) = (self.symbols.address(mark::COMMAND), self.is_metered);
        link::send(self.plugin.get_mut(), &Order { until, passes: 0, is_metered }).unwrap();
    }

    fn run(&mut self, order: Order) -> Breakdown {
        self.is_metered = order.is_metered;
        link::send(self.plugin.get_mut(), &order).unwrap();
        let profile = self.await_hold(order.passes);
        Breakdown::of(&profile, &self.symbols)
    }

    fn await_hold(&mut self, passes: u32) -> sector0_bench::Profile {
        const LONGEST_SLEEP: Duration = Duration::from_millis(500);
        const PATIENCE_PER_PASS: Duration = Duration::from_millis(500);
        let deadline = Instant::now() + PATIENCE + PATIENCE_PER_PASS * passes;
        while peek(&mut self.plugin, LONGEST_SLEEP).is_none() {
            let said =
                peek(&mut self.pc.console.link, Duration::from_millis(1)).unwrap_or_default();
            assert!(!said.contains("error:"), "{said}");
            assert!(Instant::now() < deadline, "the guest never came to its mark");
            // With `-icount`, QEMU now and then falls asleep with input on its way to a halted
            // guest, and any monitor command wakes it.
            self.pc.monitor.call("query-status", json!({}));
        }
        link::receive(&mut self.plugin).expect("QEMU stopped")
    }
}

/// What a link has to read within some time, which is left unread.
fn peek(link: &mut BufReader<TcpStream>, within: Duration) -> Option<String> {
    link.get_ref().set_read_timeout(Some(within)).unwrap();
    let text = link.fill_buf().ok().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    link.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    text
}
