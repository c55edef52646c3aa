//! DOSBox and Bochs: other CPUs and other BIOSes than QEMU's, reached through COM1 alone.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use super::{Process, console::Console, process::listen};

const FLOPPY_BYTES: u64 = 1_474_560;
const CYLINDER_BYTES: u64 = 16 * 63 * 512;

/// A running emulator. Dropping it switches it off.
pub struct Guest {
    pub console: Console,
    process: Process,
}

impl Drop for Guest {
    fn drop(&mut self) {
        let _ = self.process.0.kill();
    }
}

impl Guest {
    /// Settings that leave DOSBox with only its speaker. It has a Sound Blaster 16 otherwise.
    pub const NO_CARDS: &str = "[sblaster]\nsbtype=none\noplmode=none";

    /// Boots a floppy or disk image on DOSBox's 486, with 30,000 instructions to a millisecond.
    /// `settings` are lines of its configuration file that override ours.
    pub fn dosbox(image: &Path, settings: &str) -> Self {
        let boot = match cylinders(image) {
            None => "boot disk.img -l a".to_owned(),
            Some(cylinders) => {
                format!(
                    "imgmount 2 disk.img -size 512,63,16,{cylinders} -t hdd -fs none\nboot -l c"
                )
            }
        };
        Self::start(image, &["dosbox", "-conf", "settings"], |port| {
            format!(
                "[dosbox]\nmemsize=16\n[cpu]\ncore=normal\ncputype=486_slow\ncycles=fixed 30000\n\
                 [mixer]\nnosound=true\n[midi]\nmididevice=none\n[serial]\nserial2=disabled\n\
                 serial1=nullmodem server:127.0.0.1 port:{port} transparent:1\n{settings}\n\
                 [autoexec]\n{boot}\n"
            )
        })
    }

    /// Boots a floppy or disk image in Bochs, with Bochs's own BIOS, on one of its CPU models.
    pub fn bochs(image: &Path, cpu: &str) -> Self {
        let boot = match cylinders(image) {
            None => "floppya: 1_44=disk.img, status=inserted\nboot: floppy".to_owned(),
            Some(cylinders) => format!(
                "ata0-master: type=disk, path=disk.img, cylinders={cylinders}, heads=16, spt=63\n\
                 boot: disk"
            ),
        };
        // A Bochs that was built with its debugger waits to be told to go on.
        fs::write(image.with_file_name("go"), "continue\n").unwrap();
        Self::start(image, &["bochs", "-q", "-f", "settings", "-rc", "go"], |port| {
            format!(
                "megs: 16\ncpu: model={cpu}, ips=30000000, reset_on_triple_fault=0\n\
                 display_library: sdl2\nsound: driver=dummy\nspeaker: enabled=0\n{boot}\n\
                 com1: enabled=1, mode=socket-client, dev=127.0.0.1:{port}\n"
            )
        })
    }

    /// Runs an emulator beside `disk.img` with `settings` for a port.
    fn start(image: &Path, command: &[&str], settings: impl Fn(u16) -> String) -> Self {
        let (folder, (address, link)) = (image.parent().unwrap(), listen());
        fs::write(folder.join("settings"), settings(address.port())).unwrap();
        let log = fs::File::create(folder.join("log")).unwrap();
        let process = Process::start(
            Command::new(command[0])
                .args(&command[1..])
                .current_dir(folder)
                .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
                .env("HOME", folder)
                .stdin(Stdio::null())
                .stdout(log.try_clone().unwrap())
                .stderr(log),
        );
        let console = Console::new(link.wait(&format!("{}'s serial port", command[0])));
        Self { console, process }
    }
}

/// None for a floppy.
fn cylinders(image: &Path) -> Option<u64> {
    let bytes = image.metadata().unwrap().len();
    (bytes != FLOPPY_BYTES).then_some(bytes / CYLINDER_BYTES)
}
