//! `sector0 test`: runs a script on the real kernel, and compares its screens with golden pictures.
//!
//! The disk is new and is thrown away, and its start-up file stops the engine's clock. So only the
//! script moves the game on, and neither the host's speed nor the user's saves can change a pixel.

mod guest;
mod script;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, ensure};
use sector0_image::Medium;

use crate::qemu::{DisplayMode, Machine, Qemu};
use crate::remote::golden::Golden;
use crate::volume::Volume;
use guest::Guest;
use script::Statement;

/// A script, and how to run it. The comments on the fields are the tool's help.
#[derive(clap::Args)]
#[group(skip)]
pub struct Test {
    /// Console commands, `shot NAME` and `expect WORDS`, one to a line
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
    /// Where each shot's NAME.png is, and where a failed shot leaves its pictures
    #[arg(long, value_name = "FOLDER")]
    golden: PathBuf,
    /// Make the shots the golden pictures, if nothing else fails
    #[arg(long)]
    accept: bool,
    /// The PC to emulate
    #[arg(long, value_enum, default_value_t)]
    machine: Machine,
    /// The longest wait for an answer
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

impl Test {
    /// Prints the answers and the failures as they come. It goes on past a failed `shot` or
    /// `expect`, and stops at a failed command, on which all that follows would depend.
    pub fn run(&self, volume: Volume) -> Result<()> {
        let script = script::read(&self.script)?;
        let qemu = Qemu::new(self.machine, DisplayMode::Headless)?;
        let disk = volume.with_clock_off().into_image(Medium::Disk)?.bytes;
        let timeout = Duration::from_secs(self.timeout.into());
        let mut guest = Guest::boot(&qemu, &disk, timeout).context("the PC did not start")?;
        let (mut answer, mut to_accept, mut failures) = (String::new(), Vec::new(), 0);
        let mut has_wrong_answer = false;
        for (line, statement) in &script {
            let place = format!("{}:{line}", self.script.display());
            let outcome = match statement {
                Statement::Command(command) => {
                    let warn = |warning: &str| eprintln!("warning: {place}: {warning}");
                    answer = guest.ask(command, &warn).context(format!("{place}: {command}"))?;
                    Ok(writeln!(io::stdout(), "{place}: {command}: {answer}")?)
                }
                Statement::Expect(words) if has_words(&answer, words) => Ok(()),
                Statement::Expect(words) => {
                    has_wrong_answer = true;
                    Err(anyhow!("expected `{words}`, but the answer was `{answer}`"))
                }
                Statement::Shot(name) => {
                    let golden = Golden::new(name, &self.golden, &self.golden);
                    let screenshot = guest.screenshot().context(format!("{place}: shot {name}"))?;
                    if self.accept {
                        to_accept.push((golden, screenshot));
                        continue;
                    }
                    golden.compare(&screenshot)
                }
            };
            if let Err(problem) = outcome {
                eprintln!("error: {place}: {problem}");
                failures += 1;
            }
        }
        let is_check = |it: &&(u32, Statement)| !matches!(it.1, Statement::Command(_));
        let checks = script.iter().filter(is_check).count();
        let advice = match self.accept {
            true => "; no golden picture was written",
            false if has_wrong_answer => "",
            false => "; if a new picture is right, --accept makes it the golden one",
        };
        ensure!(failures == 0, "{failures} of {checks} checks failed{advice}");
        for (golden, screenshot) in to_accept {
            if golden.accept(&screenshot)? {
                writeln!(io::stdout(), "wrote {}", golden.path.display())?;
            }
        }
        Ok(writeln!(io::stdout(), "{checks} of {checks} checks passed")?)
    }
}

/// Whether an answer has these whole words side by side, in any letter case.
fn has_words(answer: &str, words: &str) -> bool {
    let [answer, words] = [answer, words].map(|text| format!(" {} ", text.to_lowercase()));
    answer.contains(&words)
}
