//! The guest's serial console, on the user's terminal.
//!
//! The emulator gets pipes and never the terminal, which therefore keeps its line editing and its
//! Ctrl-C, and is left as it was however the emulator ends. A line is passed on only when the
//! guest waits for one, so a script piped in loses nothing to the BIOS or to a full UART.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use anyhow::{Context, Result, bail, ensure};

/// Where the picture goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DisplayMode {
    /// To a window.
    Window,
    /// Nowhere.
    Headless,
}

/// A line, or `None` at the end of its stream.
type Line = Option<String>;

enum Event {
    User(Line),
    Guest(Line),
    Signal,
}

enum Ending {
    EmulatorQuit,
    UserQuit,
}

/// Runs the emulator until it ends, a signal comes or, with no window, the input ends. `first` is
/// a command to give before the user's.
pub fn run_with_console(
    mut emulator: Command,
    display_mode: DisplayMode,
    first: Option<&str>,
) -> Result<()> {
    let (sender, events) = mpsc::channel();
    first.into_iter().try_for_each(|line| sender.send(Event::User(Some(line.into()))))?;
    let signals = sender.clone();
    ctrlc::set_handler(move || drop(signals.send(Event::Signal)))?;

    emulator.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = emulator.spawn().context("cannot start QEMU")?;
    forward(child.stdout.take().expect("it is piped"), Event::Guest, sender.clone());
    forward(io::stdin(), Event::User, sender);

    let ending = relay(&mut child, &events, display_mode);
    let quit_itself = matches!(ending, Ok(Ending::EmulatorQuit));
    if !quit_itself {
        child.kill()?;
    }
    let status = child.wait()?;
    ensure!(!quit_itself || status.success(), "QEMU failed ({status})");
    ending.map(drop)
}

fn forward(stream: impl Read + Send + 'static, event: fn(Line) -> Event, to: Sender<Event>) {
    thread::spawn(move || {
        let lines = BufReader::new(stream).split(b'\n').map_while(Result::ok);
        let lines = lines.map(|line| Some(String::from_utf8_lossy(&line).trim_end().to_owned()));
        lines.chain([None]).try_for_each(|line| to.send(event(line)))
    });
}

fn relay(
    emulator: &mut Child,
    events: &Receiver<Event>,
    display_mode: DisplayMode,
) -> Result<Ending> {
    let serial = emulator.stdin.as_mut().expect("it is piped");
    let mut typed = VecDeque::new();
    let mut guest_waits = false;
    loop {
        match events.recv()? {
            Event::Signal => return Ok(Ending::UserQuit),
            Event::User(Some(line)) if line.is_empty() => {}
            Event::User(line) => typed.push_back(line),
            Event::Guest(None) => return Ok(Ending::EmulatorQuit),
            // UEFI talks first, and its escape sequences would clear the terminal.
            Event::Guest(Some(line)) if line.contains('\x1B') || line.starts_with("BdsDxe: ") => {}
            Event::Guest(Some(line)) => {
                writeln!(io::stdout(), "{line}").context("cannot print the console")?;
                let first_word = line.split(' ').next();
                guest_waits |= matches!(first_word, Some("ready" | "ok" | "error:"));
                // The machine with no APM can only say so.
                if line == "off" {
                    return Ok(Ending::UserQuit);
                }
                if display_mode == DisplayMode::Headless && line.starts_with("error: panic:") {
                    bail!("the machine has stopped");
                }
            }
        }
        if guest_waits {
            match typed.pop_front() {
                Some(Some(command)) => {
                    // If the machine has just switched off, the end of its output follows.
                    _ = writeln!(serial, "{command}");
                    guest_waits = false;
                }
                Some(None) if display_mode == DisplayMode::Headless => return Ok(Ending::UserQuit),
                _ => {}
            }
        }
    }
}
