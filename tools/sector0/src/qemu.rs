//! Starting QEMU on a disk image.
//!
//! The CPU is always emulated: an engine made for a 486 needs no accelerator, and emulation needs
//! no privileges and behaves alike on every host.

use std::{
    env,
    hash::{BuildHasher, RandomState},
    path::Path,
    process::{Command, Output, Stdio},
};

use anyhow::{Context, Result, anyhow, ensure};

pub use crate::terminal::DisplayMode;
use crate::{host_audio, network::Network, ovmf::Ovmf, save_folder::DISK, terminal};

const PROGRAM: &str = "qemu-system-x86_64";
const PACKAGES: &str = "install it with one of
  sudo apt install qemu-system-x86 qemu-system-gui
  sudo dnf install qemu-system-x86-core qemu-ui-gtk qemu-audio-pa
  sudo pacman -S qemu-system-x86 qemu-ui-gtk qemu-audio-pa
  brew install qemu";

/// Window systems, best first, each with the options that we use if this QEMU knows them.
///
/// Mode 13h fills a 4:3 tube, but QEMU shows it as 640 by 400 square pixels. A GTK window that
/// zooms opens at 4:3, and a QEMU that has `keep-aspect-ratio` stretches the picture over it.
const WINDOW_SYSTEMS: [(&str, &[&str]); 3] = [
    ("cocoa", &["zoom-to-fit=on"]),
    ("gtk", &["zoom-to-fit=on", "keep-aspect-ratio=off", "show-menubar=off", "grab-on-hover=on"]),
    ("sdl", &[]),
];

/// The PC to emulate.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Machine {
    /// A 64-bit PC with 64 MB
    #[default]
    #[value(name = "x86-64")]
    X86_64,
    /// A 486SX with 16 MB and no FPU
    #[value(name = "486")]
    I486,
    /// A UEFI PC with 256 MB, a USB keyboard and mouse, and HD Audio
    Uefi,
}

impl Machine {
    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::X86_64 => &["-m", "64"],
            Self::I486 => &["-M", "isapc", "-cpu", "486,-fpu", "-m", "16"],
            Self::Uefi => &[
                "-M",
                "q35,i8042=off",
                "-m",
                "256",
                "-device",
                "VGA,xres=1280,yres=960",
                "-device",
                "qemu-xhci",
                "-device",
                "usb-kbd",
                "-device",
                "usb-mouse",
            ],
        }
    }

    /// With no boot ROM, which would only slow the start.
    fn network_card(self) -> &'static str {
        match self {
            Self::X86_64 => "ne2k_pci,romfile=",
            Self::I486 => "ne2k_isa",
            Self::Uefi => "virtio-net-pci,romfile=",
        }
    }

    /// The arguments for its sound cards, which play to the back end called `host`.
    fn cards(self) -> &'static str {
        match self {
            Self::Uefi => "-device ich9-intel-hda -device hda-output,audiodev=host",
            Self::X86_64 | Self::I486 => {
                "-machine pcspk-audiodev=host -device sb16,audiodev=host -device adlib,audiodev=host"
            }
        }
    }
}

/// A QEMU that is installed, and can show the screen as asked.
pub struct Qemu {
    machine: Machine,
    /// With none, it is the BIOS.
    firmware: Option<Ovmf>,
    display_mode: DisplayMode,
    display: String,
    /// The arguments that add sound cards.
    cards: Vec<String>,
}

impl Qemu {
    /// Fails with advice if QEMU, its firmware or a display is missing.
    pub fn new(machine: Machine, display_mode: DisplayMode) -> Result<Self> {
        let offered = ask(&["-display", "help"])?.stdout;
        let display = match display_mode {
            DisplayMode::Window => window(&String::from_utf8_lossy(&offered))?,
            DisplayMode::Headless => "none".into(),
        };
        let firmware = matches!(machine, Machine::Uefi).then(Ovmf::find).transpose()?;
        Ok(Self { machine, firmware, display_mode, display, cards: Vec::new() })
    }

    /// Adds the machine's sound cards, or says why the host cannot play them.
    pub fn with_sound(self) -> Result<Self> {
        let offered = ask(&["-audiodev", "help"])?.stdout;
        let cards =
            host_audio::cards(PROGRAM, &String::from_utf8_lossy(&offered), self.machine.cards());
        let cards = cards.inspect_err(|cause| eprintln!("warning: there is no sound: {cause}"));
        Ok(Self { cards: cards.unwrap_or_default(), ..self })
    }

    /// The command that boots the [`DISK`] in `folder`.
    pub(crate) fn command(&self, folder: &Path) -> Command {
        // QEMU gives commas in a path a meaning, so it runs beside the image and sees no path.
        let mut command = Command::new(PROGRAM);
        command
            .current_dir(folder)
            .args(self.machine.arguments())
            .args(self.firmware.iter().flat_map(Ovmf::arguments))
            .args(["-name", "Sector Zero", "-nic", "none", "-no-reboot"])
            .args(["-drive", &format!("file={DISK},format=raw")])
            .args(&self.cards);
        command
    }

    /// Boots that disk, with COM1 on the terminal, until the machine stops.
    pub fn boot(&self, folder: &Path, network: Option<&Network>) -> Result<()> {
        let mut command = self.command(folder);
        if let Some(Network { hub, .. }) = network {
            // The first byte marks an address that no maker has given out.
            let [a, b, c, d, e, ..] = RandomState::new().hash_one(hub).to_le_bytes();
            let card = self.machine.network_card();
            command.args(["-netdev", &format!("socket,id=cable,connect={hub}"), "-device"]);
            command
                .arg(format!("{card},netdev=cable,mac=02:{a:02x}:{b:02x}:{c:02x}:{d:02x}:{e:02x}"));
        }
        command.args(["-serial", "stdio", "-monitor", "none", "-display", &self.display]);
        if env::var_os("GDK_SCALE").is_none() {
            command.env("GDK_SCALE", "2");
        }
        terminal::run_with_console(command, self.display_mode, network.map(|it| &*it.command))
    }
}

fn ask(arguments: &[&str]) -> Result<Output> {
    let output = Command::new(PROGRAM).args(arguments).stdin(Stdio::null()).output();
    output.map_err(|error| anyhow!("cannot start {PROGRAM}: {error}; {PACKAGES}"))
}

/// Chooses the value of `-display` from the window systems that QEMU has `offered`.
fn window(offered: &str) -> Result<String> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    ensure!(
        cfg!(any(target_os = "macos", windows)) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"),
        "there is no display to open a window on (DISPLAY and WAYLAND_DISPLAY are not set)\n\
         For the console alone, add --headless, or use `make run ARGS=--headless`."
    );
    let (system, options) = WINDOW_SYSTEMS
        .into_iter()
        .find(|(system, _)| offered.lines().any(|line| line == *system))
        .with_context(|| {
            format!("this QEMU lacks the part that opens a window: add --headless, or {PACKAGES}")
        })?;
    let mut display = system.to_owned();
    for option in options {
        // QEMU checks its arguments in order, so it only reaches `-version` past a known option.
        let extended = format!("{display},{option}");
        if ask(&["-display", &extended, "-version"])?.status.success() {
            display = extended;
        }
    }
    Ok(display)
}
