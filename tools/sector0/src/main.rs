//! The command line. Exit status: 0 success, 1 bad input or failure, 2 bad usage.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Result, bail, ensure};
use clap::{Args, Parser, ValueEnum};
use sector0::{
    carry,
    check::Checker,
    output::{Kind, Output},
    picture::animated_png,
    qemu::{Machine, Qemu, Screen},
    store::Store,
    viewer::Viewer,
    volume::Volume,
};
use sector0_image::Medium;

/// A first-person engine that is its own operating system.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Boot the game in QEMU, with its console on this terminal
    Run {
        #[command(flatten)]
        game: Game,
        /// The PC to emulate
        #[arg(long, value_enum, default_value_t)]
        machine: Machine,
        /// Open no window: the console alone, until its input ends
        #[arg(long)]
        headless: bool,
        /// Where saves, settings and replays are kept [default: sector0 in your folder for data]
        #[arg(long, value_name = "FOLDER", env = "SECTOR0_DATA")]
        data: Option<PathBuf>,
    },
    /// Write a bootable image that starts with these files loaded
    Image {
        #[command(flatten)]
        game: Game,
        /// What the image is for
        #[arg(long, value_enum, default_value = "disk")]
        media: Media,
        /// The image to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// Overwrite OUT even if it is a device, or a file that is not a Sector Zero image
        #[arg(long)]
        force: bool,
        /// Do not carry over the saves and other files of the image that OUT is now
        #[arg(long)]
        fresh: bool,
    },
    /// Draw one frame, without an emulator
    Shot {
        #[command(flatten)]
        view: View,
        /// The renderer, such as bsp or ray [default: the map's own]
        #[arg(long, value_name = "NAME")]
        renderer: Option<String>,
        /// False colour: overdraw, visplanes, subsectors or portals
        #[arg(long, value_name = "NAME")]
        xray: Option<String>,
        /// Animate the frame being drawn, as slow motion shows it
        #[arg(long)]
        steps: bool,
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        /// Overwrite OUT.png even if it is a device, or a file that is not a PNG
        #[arg(long)]
        force: bool,
    },
    /// Print what each renderer does to draw one frame
    Compare {
        #[command(flatten)]
        view: View,
    },
    /// List the errors and warnings of every map in the last file
    Check {
        /// WADs and text maps. Those before the last supply its textures and things
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Check only this map
        #[arg(long, value_name = "NAME")]
        map: Option<String>,
        /// Draw the map with its partition lines, and mark the problems
        #[arg(long, value_name = "OUT.png")]
        plan: Option<PathBuf>,
        /// Overwrite OUT.png even if it is a device, or a file that is not a PNG
        #[arg(long)]
        force: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Media {
    /// A hard disk or USB stick, with 32 MB free
    Disk,
    /// A 1.44 MB floppy
    Floppy,
    /// An ISO 9660 CD
    Cd,
}

impl From<Media> for Medium {
    fn from(media: Media) -> Self {
        match media {
            Media::Disk => Self::Disk,
            Media::Floppy => Self::Floppy,
            Media::Cd => Self::Cd,
        }
    }
}

#[derive(Args)]
struct Game {
    /// WADs and text maps, later ones overriding earlier ones [default: the built-in game]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The map to start on
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

impl Game {
    fn volume(self) -> Result<Volume> {
        Volume::gather(&self.files, self.map)
    }
}

#[derive(Args)]
struct View {
    #[command(flatten)]
    game: Game,
    /// Map units, and degrees anticlockwise from east [default: the player's start]
    #[arg(long, value_name = "X,Y,ANGLE", value_parser = viewpoint, allow_hyphen_values = true)]
    at: Option<[i32; 3]>,
}

impl View {
    fn viewer(self) -> Result<Viewer> {
        self.game.volume()?.view_from(self.at)
    }
}

fn viewpoint(text: &str) -> Result<[i32; 3], &'static str> {
    let numbers: Option<Vec<i32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let three = numbers.and_then(|numbers| numbers.try_into().ok());
    three.ok_or("expected three whole numbers, such as -160,304,90")
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Run { game, machine, headless, data } => {
            let volume = game.volume()?;
            let qemu = Qemu::new(if headless { Screen::Headless } else { Screen::Window })?;
            Store::open(data, volume.base_game())?.run(
                |kept| Ok(volume.into_image_with(Medium::Disk, kept)?.bytes),
                |folder| qemu.boot(machine, folder),
            )
        }
        Command::Image { game, media, output: path, force, fresh } => {
            let output = Output::claim(&path, Kind::Image, force)?;
            let volume = game.volume()?;
            let kept = if fresh { Vec::new() } else { carry::files_from(&path, &volume)? };
            if !kept.is_empty() {
                let names: Vec<_> = kept.iter().map(|file| file.name.as_str()).collect();
                eprintln!("carrying over {} (--fresh leaves them out)", names.join(", "));
            }
            let image = volume.into_image_with(media.into(), kept)?;
            output.write(&image.bytes)?;
            eprintln!("{}", image.report);
            Ok(())
        }
        Command::Check { files, map, plan, force } => {
            let plan = plan.map(|path| Output::claim(&path, Kind::Picture, force)).transpose()?;
            check(Checker::new(Volume::gather(&files, None)?)?, map.as_deref(), plan)
        }
        Command::Shot { view, renderer, xray, steps, output, force } => {
            let output = Output::claim(&output, Kind::Picture, force)?;
            let mut viewer = view.viewer()?;
            viewer.choose("renderer", renderer.as_deref())?;
            viewer.choose("xray", xray.as_deref())?;
            let png =
                if steps { animated_png(&viewer.steps()?) } else { viewer.picture()?.to_png() };
            output.write(&png?)
        }
        Command::Compare { view } => Ok(write!(io::stdout(), "{}", view.viewer()?.compare()?)?),
    }
}

fn check(mut checker: Checker, map: Option<&str>, mut plan: Option<Output>) -> Result<()> {
    let maps = checker.maps(map)?;
    if plan.is_some() && maps.len() != 1 {
        bail!("a plan shows one map, and the file has {}: choose with --map", maps.len());
    }
    let [mut errors, mut warnings] = [0, 0];
    for map in &maps {
        let verdict = checker.check(map)?;
        write!(io::stdout(), "{}", verdict.report(plan.is_some()))?;
        [errors, warnings] = [errors + verdict.counts()[0], warnings + verdict.counts()[1]];
        if let Some(output) = plan.take() {
            output.write(&verdict.plan()?)?;
        }
    }
    let summary = [(maps.len(), "map"), (errors, "error"), (warnings, "warning")]
        .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    writeln!(io::stdout(), "{}", summary.join(", "))?;
    ensure!(errors == 0, "a map with an error cannot be played");
    Ok(())
}

fn main() -> ExitCode {
    match execute(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
