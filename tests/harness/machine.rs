//! A PC in QEMU, booted from a real image.

use std::{path::Path, process::Command};

use sector0::{ovmf::Ovmf, remote::Ports};

use super::{PATIENCE, Place, Process, Screen, console::Console, monitor::Monitor, wait_for};

/// The hardware to emulate.
#[derive(Clone, Copy)]
pub struct Pc {
    /// QEMU's program, with the arguments that choose the board and CPU.
    pub model: &'static [&'static str],
    /// The arguments that attach the drive called `boot`.
    pub medium: &'static [&'static str],
    pub memory_mb: u32,
}

impl Pc {
    /// A 64-bit PC with a SATA disk. The BIOS reads that by DMA, and here without a detour through
    /// system management mode, which makes it several times as quick to emulate as IDE.
    pub const X86_64: Self = Self {
        model: &["qemu-system-x86_64"],
        medium: &[
            "-M",
            "smm=off",
            "-device",
            "ahci,id=sata",
            "-device",
            "ide-hd,drive=boot,bus=sata.0",
        ],
        memory_mb: 16,
    };

    /// The same with an IDE disk.
    pub const X86_64_IDE: Self = Self { medium: &["-device", "ide-hd,drive=boot"], ..Self::X86_64 };

    /// A 486SX, which has no FPU, on an ISA board with an IDE disk.
    pub const I486: Self = Self {
        model: &["qemu-system-i386", "-M", "isapc", "-cpu", "486,-fpu"],
        ..Self::X86_64_IDE
    };

    /// The same on a PCI board, with the quick SATA disk.
    pub const I486_PCI: Self =
        Self { model: &["qemu-system-i386", "-cpu", "486,-fpu"], ..Self::X86_64 };

    /// The least that the game asks for.
    pub const FLOPPY: Self = Self {
        medium: &["-device", "floppy,drive=boot,drive-type=144"],
        memory_mb: 4,
        ..Self::I486
    };

    /// The arguments that add a Sound Blaster 16 and an OPL, which play to nobody.
    pub const SOUND_CARDS: &[&str] =
        &["-audiodev", "none,id=no", "-device", "sb16,audiodev=no", "-device", "adlib,audiodev=no"];

    /// One PC for each kernel.
    pub const BOTH: [Self; 2] = [Self::X86_64, Self::I486];

    /// A UEFI PC like a laptop: no 8042, a USB keyboard and mouse (`keyboard` and `mouse`, on the bus
    /// `xhci.0`), and the game on a USB stick. Its screen is 640x480, which is quick to emulate.
    pub fn uefi() -> Self {
        let medium = &["-device", "usb-storage,drive=boot,bootindex=0"];
        Self { medium, ..Self::uefi_on(&Ovmf::find().unwrap().arguments(), [640, 480]) }
    }

    /// The same with no medium, on these flash chips and with a screen of this size.
    pub fn uefi_on(flash: &[String], [width, height]: [u32; 2]) -> Self {
        let board = format!(
            "qemu-system-x86_64 -M q35,i8042=off,smm=off -device VGA,xres={width},yres={height} \
             -device qemu-xhci,id=xhci,p2=8,p3=8 -device usb-kbd,id=keyboard -device usb-mouse,id=mouse"
        );
        let model = board.split(' ').chain(flash.iter().map(String::as_str));
        Self { model: leaked(model), medium: &[], memory_mb: 128 }
    }

    /// The same PC with more of QEMU's arguments.
    pub fn with(self, arguments: &[&str]) -> Self {
        Self { medium: leaked(self.medium.iter().chain(arguments).copied()), ..self }
    }

    /// Switches on, and waits for `ready`.
    pub fn boot(self, image: &Path) -> Machine {
        let mut machine = self.switch_on(image);
        machine.console.await_line(|line| line == "ready");
        machine
    }

    pub fn switch_on(self, image: &Path) -> Machine {
        let image = image.to_str().unwrap().replace(',', ",,");
        let mut qemu = Command::new(self.model[0]);
        qemu.args(&self.model[1..])
            .args(["-m", &self.memory_mb.to_string(), "-nic", "none", "-no-reboot"])
            .args(["-drive", &format!("id=boot,if=none,format=raw,file={image}")])
            .args(self.medium);
        let ports = Ports::attach(&mut qemu).unwrap();
        let mut process = Process::start(&mut qemu);
        let (serial, monitor) = ports.connect(&mut process.0, PATIENCE).unwrap();
        Machine { monitor: Monitor::new(monitor), console: Console::new(serial), process }
    }
}

fn leaked<'a>(arguments: impl Iterator<Item = &'a str>) -> &'static [&'static str] {
    arguments.map(|argument| &*argument.to_owned().leak()).collect::<Vec<_>>().leak()
}

/// A running PC. Dropping it switches it off.
pub struct Machine {
    pub console: Console,
    pub monitor: Monitor,
    process: Process,
}

impl Drop for Machine {
    fn drop(&mut self) {
        // QEMU would announce a gentler signal among the test results.
        let _ = self.process.0.kill();
    }
}

impl Machine {
    /// Waits for the PC to switch itself off.
    pub fn await_power_off(&mut self) {
        assert!(self.process.finish().success());
    }

    /// Waits for the player to be at a place that is `wanted`.
    #[track_caller]
    pub fn await_place(&mut self, what: &str, wanted: impl Fn(Place) -> bool) -> Place {
        wait_for(what, || {
            let place = self.console.place();
            if wanted(place) { Ok(place) } else { Err(format!("{place:?}")) }
        })
    }

    /// Waits for `text` to be legible on the screen.
    #[track_caller]
    pub fn await_text(&mut self, text: &str) -> Screen {
        wait_for(&format!("{text:?} on the screen"), || {
            let screen = self.monitor.screen();
            if screen.shows(text) { Ok(screen) } else { Err(screen.keep_as("no-text")) }
        })
    }

    /// Starts the level that is `downs` lines down the menu's list, and gives the player's start.
    pub fn choose_from_menu(&mut self, downs: usize) -> Place {
        self.monitor.tap("l");
        (0..downs).for_each(|_| self.monitor.tap("down"));
        (0..2).for_each(|_| self.monitor.tap("ret"));
        wait_for("a level to start", || self.console.try_ask("where"));
        self.console.place()
    }
}
