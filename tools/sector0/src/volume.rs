//! The files that a game boots with, tried out in the engine before anything is written.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    rc::Rc,
};

use anyhow::{Context, Result, anyhow, ensure};
use sector0_game::{Rules, replay::Replay};
use sector0_image::{Entry, Image, MAX_BYTES, Medium};
use sector0_shell::{
    headless::{self, Headless},
    is_replay,
    start::{self, Start},
};
use sector0_wad::{Kind, Library};

use crate::{
    archive, convert,
    digests::{self, Digests},
    image_options::ImageOptions,
    viewer::{Viewer, print_warnings},
    write_back::WriteBackList,
};

/// The files that are made afresh for every disk, or left off it.
const OWN_FILES: [&str; 5] =
    [start::BUILT_IN, start::FILE_NAME, start::TREES, start::CHOICE, digests::FILE_NAME];

pub(crate) fn is_own_file(name: &str) -> bool {
    OWN_FILES.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// The top folder of a boot disk: the built-in game, the user's files and the start-up file.
pub struct Volume {
    /// The start-up file is the last.
    files: Vec<(String, Vec<u8>)>,
    start: Start,
    write_back: WriteBackList,
    /// The name that the editor is to save under, which no kept file may have.
    reserved: Option<String>,
    /// The user's own start-up file, which goes on the disk in place of ours.
    edited_start: Option<Vec<u8>>,
    digests: Digests,
    /// The files that the last path gave: itself, or those of a zip.
    last_named: Vec<String>,
}

/// The files of a volume, as `check` needs them.
pub(crate) struct Checked {
    pub library: Rc<Library>,
    pub rules: Rc<Rules>,
    /// What the game warns of as it opens them.
    pub faults: Vec<String>,
    /// The files that the last path gave.
    pub names: Vec<String>,
    /// The contents of that file, if it is a text map.
    pub text: Option<Vec<u8>>,
}

impl Volume {
    /// Reads the user's files, unpacks zips and converts lumps. The game is to start on `map`, or else in its menu.
    pub fn gather(paths: &[PathBuf], map: Option<String>) -> Result<Self> {
        let mut volume = Self {
            files: vec![
                (start::BUILT_IN.into(), sector0_maps::WAD.into()),
                (start::FILE_NAME.into(), Vec::new()),
            ],
            start: Start { map, ..Start::default() },
            write_back: WriteBackList::default(),
            reserved: None,
            edited_start: None,
            digests: Digests::default(),
            last_named: Vec::new(),
        };
        for path in paths {
            volume.add_path(path).with_context(|| path.display().to_string())?;
        }
        convert::wads(&mut volume.files).iter().for_each(|it| eprintln!("warning: {it}"));
        volume.write_start();
        Ok(volume)
    }

    fn add_path(&mut self, path: &Path) -> Result<()> {
        let (name, bytes) = read(path)?;
        self.last_named.clear();
        if archive::is_zip(&name, &bytes) {
            for Entry { name, bytes } in archive::unpack(&name, &bytes)? {
                self.add(name.clone(), bytes).context(name)?;
            }
            return Ok(());
        }
        let host_file =
            fs::canonicalize(path).ok().filter(|it| it.is_file() && it.to_str().is_some());
        if let Some(host_file) = host_file.filter(|_| !is_replay(&name) && is_text(&name, &bytes)) {
            self.write_back.add(&name, host_file, &bytes);
        }
        self.add(name, bytes)
    }

    fn add(&mut self, name: String, bytes: Vec<u8>) -> Result<()> {
        ensure!(
            self.file(&name).is_none() && !is_own_file(&name),
            "the disk already has a file of that name, so rename this one"
        );
        let held: usize = self.files.iter().map(|(_, bytes)| bytes.len()).sum();
        ensure!(held + bytes.len() <= MAX_BYTES, sector0_image::Error::TooMuch);
        if is_replay(&name) {
            Replay::from_bytes(&bytes)?;
        } else {
            self.start.files.push(name.clone());
        }
        self.last_named.push(name.clone());
        self.files.insert(self.files.len() - 1, (name, bytes));
        Ok(())
    }

    fn write_start(&mut self) {
        self.files.pop();
        self.files.push((start::FILE_NAME.to_owned(), self.start.to_string().into_bytes()));
    }

    fn iwad(&self) -> Option<&str> {
        let iwad = self.files[1..].iter().rfind(|(_, bytes)| Kind::of(bytes) == Some(Kind::Iwad));
        iwad.map(|(name, _)| name.as_str())
    }

    /// If the image is to have no game at all, its files are tried out and then not loaded. The
    /// player chooses them, with a game from another disk.
    pub(crate) fn suited_to(mut self, options: ImageOptions) -> Result<Self> {
        if options.lacks_game() && self.iwad().is_none() && self.start != Start::default() {
            ensure!(self.start.map.is_none(), "--map needs an IWAD, or else --with-game");
            start_engine(self.files.clone())?;
            self.start = Start::default();
            self.write_start();
        }
        Ok(self)
    }

    /// Starts with the engine's clock stopped.
    pub(crate) fn with_clock_off(mut self) -> Self {
        self.start.is_clock_off = true;
        self.write_start();
        self
    }

    /// Starts in the editor on one of the files' maps. New levels go to `folder`.
    pub(crate) fn editing_map(mut self, map: &str, folder: PathBuf) -> Self {
        self.start.edit = Some(map.into());
        self.write_start();
        self.write_back.put_new_levels_in(folder);
        Self { reserved: Some(format!("{map}.txt")), ..self }
    }

    /// The same on a text that goes back to `home`. With no bytes, it is a new level.
    pub(crate) fn editing_text(
        mut self,
        name: String,
        bytes: Vec<u8>,
        host_file: PathBuf,
        folder: PathBuf,
    ) -> Result<Self> {
        ensure!(
            self.file(&name).is_none() && !is_own_file(&name),
            "{name}: the disk already has a file of that name, so rename this one"
        );
        self.write_back.add(&name, host_file, &bytes);
        if !bytes.is_empty() {
            self.files.insert(self.files.len() - 1, (name.clone(), bytes));
        }
        let volume = self.editing_map(&name, folder);
        Ok(Self { reserved: Some(name), ..volume })
    }

    /// What the command asks to be loaded.
    pub(crate) fn start(&self) -> &Start {
        &self.start
    }

    /// Takes a start-up file that the user has edited.
    pub(crate) fn use_start_file(&mut self, text: Vec<u8>) {
        self.edited_start = Some(text);
    }

    /// Records a kept file as one that the tool put on the disk.
    pub(crate) fn add_digest(&mut self, file: &Entry) {
        self.digests.add(&file.name, &file.bytes);
    }

    /// Where the levels that are saved on it belong.
    pub fn write_back(&self) -> WriteBackList {
        self.write_back.clone()
    }

    /// The name of the last IWAD, or else of the built-in game.
    pub fn base_game(&self) -> &str {
        self.iwad().unwrap_or("built-in")
    }

    /// The contents of the file of this name, in any letter case.
    pub(crate) fn file(&self, name: &str) -> Option<&[u8]> {
        let found = self.files.iter().find(|(own, _)| own.to_uppercase() == name.to_uppercase());
        found.map(|(_, bytes)| &bytes[..])
    }

    /// Makes the bootable image, if the engine finds no fault with the files.
    pub fn into_image(self, options: impl Into<ImageOptions>) -> Result<Image> {
        let options = options.into();
        self.suited_to(options)?.into_image_with(options, Vec::new())
    }

    /// The same, with files `kept` from earlier play. One of the volume's own comes before those.
    pub fn into_image_with(mut self, options: ImageOptions, mut kept: Vec<Entry>) -> Result<Image> {
        kept.retain(|Entry { name, bytes }| match self.file(name) {
            _ if is_own_file(name) => false,
            Some(given) if given != bytes => {
                eprintln!("warning: the {name} that the game saved is kept, but yours is used");
                false
            }
            given => {
                given.is_none()
                    && self.reserved.as_ref().is_none_or(|it| !it.eq_ignore_ascii_case(name))
            }
        });
        let mut engine = start_engine(self.files.clone())?;
        print_warnings(&mut engine);
        let format = options.format();
        let is_floppy = format.medium == Medium::Floppy;
        // A floppy has no room for a game that will not be played.
        if !options.has_game.unwrap_or(!is_floppy || self.iwad().is_none()) {
            self.files.remove(0);
        } else if is_floppy {
            self.files[0].1 = sector0_maps::FLOPPY_WAD.into();
        }
        self.digests.options = options;
        let edited = self.edited_start.map(|bytes| {
            self.files.pop();
            Entry { name: start::FILE_NAME.to_owned(), bytes }
        });
        let trees = engine.build_trees().map(|bytes| Entry { name: start::TREES.into(), bytes });
        let mut entries: Vec<_> =
            self.files.into_iter().map(|(name, bytes)| Entry { name, bytes }).collect();
        entries.iter().chain(&trees).for_each(|file| self.digests.add(&file.name, &file.bytes));
        entries.extend(edited.into_iter().chain([self.digests.to_file()]).chain(kept));
        let Some(trees) = trees else {
            return Ok(sector0_image::build(format, &entries)?);
        };
        entries.push(trees);
        sector0_image::build(format, &entries).or_else(|_| {
            let image = sector0_image::build(format, &entries[..entries.len() - 1])?;
            eprintln!("warning: there is no room for the maps' nodes, so the PC will build them");
            Ok(image)
        })
    }

    /// Opens the WADs and patches as a game.
    pub(crate) fn open_for_checking(mut self) -> Result<Checked> {
        self.files.pop();
        let last = self.files.last().filter(|(name, bytes)| is_text(name, bytes));
        let text = last.map(|(_, bytes)| bytes.clone());
        // Text maps supply nothing to the last file, and their own faults are for another run.
        self.files.retain(|(name, bytes)| !is_text(name, bytes));
        let files = self.files[1..].iter().map(|(name, _)| name.clone()).collect();
        let (library, rules, faults) =
            headless::library(self.files, &Start { files, ..Start::default() })
                .map_err(|problems| anyhow!(problems.join("\nerror: ")))?;
        Ok(Checked { library, rules, faults, names: self.last_named, text })
    }

    /// Starts the engine on the host, at `at` (x, y and degrees) or else at the player's start.
    pub fn view_from(self, at: Option<[i32; 3]>) -> Result<Viewer> {
        Viewer::new(start_engine(self.files)?, at)
    }
}

/// Whether a file is taken for a text map.
pub(crate) fn is_text(name: &str, bytes: &[u8]) -> bool {
    !start::is_wad(name, bytes) && !start::is_patch(name) && !archive::is_zip(name, bytes)
}

fn start_engine(files: Vec<(String, Vec<u8>)>) -> Result<Headless> {
    let engine = Headless::new(files);
    ensure!(engine.problems().is_empty(), "{}", engine.problems().join("\nerror: "));
    Ok(engine)
}

/// Gives a file's name on the disk, and its contents.
pub(crate) fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path.file_name().context("this is a folder, not a file")?;
    let file = if name == path && !path.exists() {
        File::open(sector0_installed::find(path).context("it is not in this folder")?)?
    } else {
        File::open(path)?
    };
    ensure!(file.metadata()?.len() <= MAX_BYTES as u64, sector0_image::Error::TooMuch);
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_BYTES, sector0_image::Error::TooMuch);
    Ok((name.to_str().context("the name is not valid Unicode")?.to_owned(), bytes))
}
