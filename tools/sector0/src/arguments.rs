//! The commands and their options, whose comments are the help.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Parser, ValueEnum};
use sector0::image_options::{ImageOptions, Size, size_named};
use sector0::network::NetworkArgs;
use sector0::{export::slot_named, qemu::Machine, testing::Test, viewer::Viewer, volume::Volume};
use sector0_image::Medium;
use sector0_wad::Name;

/// A first-person engine that is its own operating system.
#[derive(Parser)]
#[command(version)]
pub enum Command {
    /// Boot the game in QEMU, with its console on this terminal
    Run {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        pc: PcArgs,
        #[command(flatten)]
        network: NetworkArgs,
    },
    /// Boot into the editor on the last file, and bring the saved level back to it
    Edit {
        /// The game's WADs, and last a text map, which may be new, or a WAD, which is never written
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The WAD's map to edit [default: its first]
        #[arg(long, value_name = "NAME")]
        map: Option<String>,
        #[command(flatten)]
        pc: PcArgs,
    },
    /// Write a bootable image that starts with these files loaded
    Image {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        options: ImageArgs,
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
        view: ViewArgs,
        /// The renderer, such as bsp or ray [default: the map's own]
        #[arg(long, value_name = "NAME")]
        renderer: Option<String>,
        /// False colour: overdraw, visplanes, subsectors or portals
        #[arg(long, value_name = "NAME")]
        xray: Option<String>,
        /// Animate the frame being drawn, as slow motion shows it
        #[arg(long)]
        steps: bool,
        /// Draw a step of a lesson instead, such as raycasting or building
        #[arg(long, value_name = "NAME", conflicts_with_all = ["renderer", "xray", "steps", "at"])]
        lesson: Option<String>,
        /// The step of that lesson
        #[arg(long, value_name = "N", default_value_t = 1, requires = "lesson")]
        step: usize,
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
        view: ViewArgs,
    },
    /// Boot the game with no window, run a script, and compare its screens with golden pictures
    Test {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        test: Test,
    },
    /// List the errors and warnings of every text map, and of every map in the last file
    Check {
        /// WADs, patches, zips and text maps. Those before the last supply its textures and things
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Check only this map
        #[arg(long, value_name = "NAME")]
        map: Option<String>,
        /// Fail on warnings too
        #[arg(long)]
        strict: bool,
        /// Draw the map with its partition lines, and mark the problems
        #[arg(long, value_name = "OUT.png")]
        plan: Option<PathBuf>,
        /// Overwrite OUT.png even if it is a device, or a file that is not a PNG
        #[arg(long)]
        force: bool,
    },
    /// Write a map of the last file as a PWAD for Doom, and say what Doom cannot express
    Export {
        /// WADs and text maps. Name the IWAD that it is for first, so that its names are checked
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The map to export, if the file has several
        #[arg(long, value_name = "NAME")]
        map: Option<String>,
        /// The map of Doom's that it replaces [default: the game's first]
        #[arg(long = "as", value_name = "MAP01", value_parser = slot_named)]
        slot: Option<Name>,
        /// The WAD to write
        #[arg(short, long, value_name = "OUT.wad")]
        output: PathBuf,
        /// Overwrite OUT.wad even if it is a device, or a file that was not exported
        #[arg(long)]
        force: bool,
    },
    /// Copy the levels, saves, replays and settings off an image
    Extract {
        /// A disk, floppy or CD image, or a device
        image: PathBuf,
        /// Where to put them
        #[arg(short, long, value_name = "FOLDER", default_value = ".")]
        output: PathBuf,
        /// Overwrite files that differ
        #[arg(long)]
        force: bool,
    },
}

#[derive(Args)]
pub struct PcArgs {
    /// The PC to emulate
    #[arg(long, value_enum, default_value_t)]
    pub machine: Machine,
    /// Open no window: the console alone, until its input ends
    #[arg(long)]
    pub headless: bool,
    /// Give the PC no sound
    #[arg(long)]
    pub mute: bool,
    /// Where saves, settings and replays are kept [default: sector0 in your folder for data]
    #[arg(long, value_name = "FOLDER", env = "SECTOR0_DATA")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub struct ImageArgs {
    /// What the image is for [default: disk]
    #[arg(long, value_enum)]
    media: Option<Media>,
    /// For a disk 6M to 2G, and for a floppy 720K, 1.2M, 1.44M or 2.88M. An update keeps it, until `auto`
    #[arg(long, value_parser = size_named)]
    size: Option<Size>,
    /// Leave out the built-in game. An update keeps it out
    #[arg(long)]
    no_game: bool,
    /// Put the built-in game back
    #[arg(long, conflicts_with = "no_game")]
    with_game: bool,
}

impl ImageArgs {
    pub fn into_options(self) -> ImageOptions {
        let has_game = (self.no_game || self.with_game).then_some(self.with_game);
        ImageOptions { medium: self.media.map(Into::into), size: self.size, has_game }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Media {
    /// A hard disk or USB stick, by default with 32 MB free
    Disk,
    /// A floppy, by default of 1.44 MB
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
pub struct GameArgs {
    /// WADs, patches, zips and text maps, later ones overriding earlier ones [default: the built-in game]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The map to start on
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

impl GameArgs {
    pub fn volume(self) -> Result<Volume> {
        Volume::gather(&self.files, self.map)
    }
}

#[derive(Args)]
pub struct ViewArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Map units, and degrees anticlockwise from east [default: the player's start]
    #[arg(long, value_name = "X,Y,ANGLE", value_parser = viewpoint, allow_hyphen_values = true)]
    at: Option<[i32; 3]>,
}

impl ViewArgs {
    pub fn viewer(self) -> Result<Viewer> {
        self.game.volume()?.view_from(self.at)
    }
}

fn viewpoint(text: &str) -> Result<[i32; 3], &'static str> {
    let numbers: Option<Vec<i32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let three = numbers.and_then(|numbers| numbers.try_into().ok());
    three.ok_or("expected three whole numbers, such as -160,304,90")
}
