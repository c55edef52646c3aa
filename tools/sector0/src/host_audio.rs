//! Giving QEMU's PC its sound cards, played through whatever the host has.
//!
//! That QEMU knows a back end does not mean that it can open it, and one that cannot stops QEMU
//! from starting. So each is tried first, all at once, on a PC that is never switched on.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// Best first: a sound server shares the device with other programs.
const BACK_ENDS: [&str; 8] =
    ["coreaudio", "dsound", "pipewire", "pa", "alsa", "sdl", "sndio", "oss"];
/// With any of these, QEMU lacks no package.
const SOUND_SERVERS: &[&str] = BACK_ENDS.split_at(4).0;
const INSTALL: &str = "install qemu-system-gui (apt) or qemu-audio-pa (dnf, pacman)";
/// A back end that takes longer to open is passed over.
const OPEN_TIMEOUT: Duration = Duration::from_secs(2);

/// The arguments for `devices` on the best back end that opens, or else the cause and its cure.
/// `offered` is QEMU's answer to `-audiodev help`.
pub fn cards(program: &str, offered: &str, devices: &str) -> Result<Vec<String>, String> {
    let is_offered = |name: &&str| offered.lines().any(|line| line.trim() == *name);
    // Before version 7.1, QEMU gives no list.
    let has_list = is_offered(&"none");
    let candidates = BACK_ENDS.into_iter().filter(|name| !has_list || is_offered(name));
    let mut probes: Vec<_> =
        candidates.filter_map(|name| BackEndProbe::start(program, name, devices)).collect();
    let deadline = Instant::now() + OPEN_TIMEOUT;
    let best = probes.iter_mut().find_map(|probe| probe.passes(deadline).then_some(probe.back_end));
    best.map(|back_end| arguments(back_end, devices)).ok_or_else(|| {
        let tried: Vec<_> = probes.iter().map(|probe| probe.back_end).collect();
        let failure = format!("QEMU cannot open {}", tried.join(", "));
        if tried.is_empty() {
            format!("this QEMU has no audio back end: {INSTALL}")
        } else if tried.iter().any(|name| SOUND_SERVERS.contains(name)) && has_list {
            format!("{failure}: see that other programs can play sound")
        } else {
            format!("{failure}: for PipeWire or PulseAudio, {INSTALL}")
        }
    })
}

fn arguments(back_end: &str, devices: &str) -> Vec<String> {
    let line = format!("-audiodev {back_end},id=host {devices}");
    line.split(' ').map(String::from).collect()
}

/// A QEMU that has been told to quit once it has set the cards up. Dropping it ends it.
struct BackEndProbe {
    back_end: &'static str,
    qemu: Child,
}

impl BackEndProbe {
    fn start(program: &str, back_end: &'static str, devices: &str) -> Option<Self> {
        let mut command = Command::new(program);
        command.args(["-S", "-nodefaults", "-m", "16", "-display", "none", "-monitor", "stdio"]);
        command.args(arguments(back_end, devices));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut qemu = command.spawn().ok()?;
        // It may have failed already.
        _ = writeln!(qemu.stdin.as_mut().expect("it is piped"), "quit");
        Some(Self { back_end, qemu })
    }

    fn passes(&mut self, deadline: Instant) -> bool {
        loop {
            match self.qemu.try_wait() {
                Ok(Some(status)) => return status.success(),
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(5)),
                _ => return false,
            }
        }
    }
}

impl Drop for BackEndProbe {
    fn drop(&mut self) {
        _ = self.qemu.kill();
        _ = self.qemu.wait();
    }
}
