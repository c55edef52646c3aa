//! The PC that a test runs on. It boots a disk of its own, and never outlives the tool.

use std::{
    fs,
    io::{BufReader, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use tempfile::TempDir;

use crate::qemu::Qemu;
use crate::remote::{Monitor, Ports, Screenshot, read_line, verdict};
use crate::save_folder::DISK;

/// A short time-out is meant for the script's lines, and not for the BIOS.
const LEAST_BOOT_TIME: Duration = Duration::from_secs(120);
/// Its input ends when the tool does, even if that is killed. Then it clears up in the tool's place.
const WATCHDOG: &str = r#"trap '' HUP INT TERM; read -r _; kill -9 "$1"; rm -rf -- "$2""#;

/// QEMU, with its watchdog where the system has a shell.
struct Processes(Child, Option<Child>);

impl Drop for Processes {
    fn drop(&mut self) {
        for child in self.1.iter_mut().chain([&mut self.0]) {
            _ = child.kill().and_then(|()| child.wait());
        }
    }
}

pub struct Guest {
    serial: BufReader<TcpStream>,
    monitor: Monitor,
    _processes: Processes,
    folder: TempDir,
}

impl Guest {
    /// Switches on, and waits for `ready`. After that each answer may take up to `timeout`.
    pub fn boot(qemu: &Qemu, disk: &[u8], timeout: Duration) -> Result<Self> {
        let folder = TempDir::with_prefix("sector0-test-")?;
        fs::write(folder.path().join(DISK), disk).context("cannot write a temporary disk")?;
        let mut command = qemu.command(folder.path());
        let ports = Ports::attach(&mut command)?;
        let child = command.spawn().context("cannot start QEMU")?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG, "sh", &child.id().to_string()])
            .arg(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let mut processes = Processes(child, watchdog.ok());
        let (serial, monitor) = ports.connect(&mut processes.0, timeout.max(LEAST_BOOT_TIME))?;
        let mut serial = BufReader::new(serial);
        // The host has opened the same files, and has printed their warnings.
        while let line = read_line(&mut serial)?
            && line != "ready"
        {
            verdict(&line).transpose().map_err(|cause| anyhow!("{cause}"))?;
        }
        serial.get_ref().set_read_timeout(Some(timeout))?;
        Ok(Self { serial, monitor, _processes: processes, folder })
    }

    /// Runs a command, and gives its answer once the screen shows what it did. Warnings go to `warn`.
    pub fn ask(&mut self, command: &str, warn: &dyn Fn(&str)) -> Result<String> {
        let answer = self.exchange(command, warn)?;
        // The engine draws after it has answered, and before it takes the next command.
        self.exchange("skill", warn)?;
        Ok(answer)
    }

    fn exchange(&mut self, command: &str, warn: &dyn Fn(&str)) -> Result<String> {
        // If the machine has stopped, the read says so.
        _ = self.serial.get_mut().write_all(format!("{command}\n").as_bytes());
        loop {
            let line = read_line(&mut self.serial)?;
            line.strip_prefix("warning: ").into_iter().for_each(warn);
            if let Some(verdict) = verdict(&line) {
                return verdict.map(|_| line.clone()).map_err(|cause| anyhow!("{cause}"));
            }
        }
    }

    pub fn screenshot(&mut self) -> Result<Screenshot> {
        self.monitor.screenshot(&std::path::absolute(self.folder.path().join("screen.ppm"))?)
    }
}
