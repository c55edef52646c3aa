//! Starting up, and changing the files in play.

use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, vec, vec::Vec};
use core::mem::take;

use sector0_platform::{DiskError, Machine, Memory};

use super::Shell;
use crate::console::Console;
use crate::content::scan::{self, FileKind};
use crate::content::{choice::Choice, paths};
use crate::controls::{CheatTyping, Controls, MenuMouse};
use crate::display::Display;
use crate::game::{Game, LoadError};
use crate::modes::editor::EditorHost;
use crate::modes::files::FileChooser;
use crate::modes::menu::{Menu, Page};
use crate::modes::play::Play;
use crate::modes::title::Title;
use crate::modes::{Mode, Request};
use crate::overlays;
use crate::progress::Progress;
use crate::renderers::Renderers;
use crate::saves::SaveSlot;
use crate::services::Services;
use crate::settings::{Settings, ViewOptions};
use crate::sound::Sound;
use crate::start::{self, Start};
use crate::tic_clock::TicClock;
use crate::watch::Watch;

impl Shell {
    /// Loads what the start-up file names, and says `ready` on the serial line.
    pub fn new(machine: Machine) -> Self {
        let (progress, machine) = Progress::watch(machine);
        let Machine {
            mut files,
            clock,
            input,
            screen,
            audio,
            serial,
            links,
            memory,
            overlays,
            power,
        } = machine;
        // These last for ever, so they come first in the heap.
        let (renderers, display) = (Renderers::new(), Display::new(screen));
        let (settings, mut problems) = Settings::read(&mut *files);
        let mut sound = Box::new(Sound::new(audio, settings.wiring));
        sound.set_volumes(settings.options.sound_volume, settings.options.music_volume);
        let mut console = Console::new(serial);
        console.warn_all(settings.sound_card_fault(sound.cards()).as_slice());
        console.warn_all(sound.choose_midi(settings.options.uses_midi).err().as_slice());
        let mut services = Services {
            files,
            overlays,
            progress,
            console,
            content: None,
            renderers,
            sound,
            display,
        };
        let mut shell = Self {
            mode: Mode::Menu(Menu::default()),
            game: Game::default(),
            editor: EditorHost::new(overlays::editor, &mut services),
            watch: Watch::default(),
            netgame: None,
            services,
            settings,
            controls: Controls::new(),
            cheat_typing: CheatTyping::default(),
            menu_mouse: MenuMouse::default(),
            tic_clock: TicClock::default(),
            is_held: false,
            input,
            clock,
            links,
            memory,
            power,
            start_up_problems: Vec::new(),
        };
        shell.game.compatibility = shell.settings.compatibility;
        shell.start_up(&mut problems);
        shell.start_up_problems = problems;
        if shell.settings.is_view_open() {
            shell.fit_view_to_speed();
        }
        shell.carry_out(Request::ChangeMusic);
        shell.services.report_sound();
        shell.redraw();
        shell.services.console.send_line("ready");
        shell
    }

    /// Gives a slow PC a view that it can play at, and keeps that as if the player had chosen it.
    fn fit_view_to_speed(&mut self) {
        let Some(speed) = self.services.display.measure_slow_pc(&*self.clock) else { return };
        let view = &mut self.settings.options.view;
        (view.view_size, view.low_detail) = speed.playable_view();
        if view.pixels() < ViewOptions::DEFAULT.pixels() {
            let detail = if view.low_detail { "low" } else { "high" };
            let message =
                format!("Slow PC: view size {}, {detail} detail. See Options.", view.view_size);
            self.tell(message);
            // A disk that cannot be written is measured again the next time.
            _ = self.settings.write(&mut *self.services.files);
        }
    }

    /// Opens the files that the player last chose, or else those that the start-up file lists. If the
    /// boot disk has something new, or no game, the player chooses.
    fn start_up(&mut self, problems: &mut Vec<String>) {
        let Services { files, progress, .. } = &mut self.services;
        let files = &mut **files;
        progress.begin("Sector Zero");
        progress.stage("Looking for files", 0..20);
        let mut start = start::read(files).unwrap_or_else(|cause| {
            problems.push(cause.in_file(start::FILE_NAME).to_string());
            Start::default()
        });
        if start.is_clock_off {
            progress.stop_clock();
        }
        let choice = Choice::read(files, &start).map_err(|it| problems.push(it)).unwrap_or(None);
        start.files.iter_mut().for_each(|name| *name = paths::normal(files, name));
        if let Some(choice) = choice.as_ref().filter(|it| it.files != start.files) {
            start = Start { files: choice.files.clone(), ..Start::default() };
        }
        let is_known = |name: &str| {
            let mut listed = start.files.iter().map(String::as_str).chain([start::BUILT_IN]);
            listed.any(|it| it.eq_ignore_ascii_case(name))
                || choice.as_ref().is_some_and(|it| it.has_passed_over(name))
        };
        let unlisted = scan::playable_files(files, "", &is_known, progress).unwrap_or_default();
        let unlisted = unlisted.into_iter().find(|it| it.kind != FileKind::Folder);
        if start.files.is_empty() && files.open(start::BUILT_IN).err() == Some(DiskError::NotFound)
        {
            // That is no fault: a floppy may be made only to play what other disks hold.
            self.open_content(&start, &mut Vec::new());
            return match problems.is_empty() {
                true => self.choose_files(None),
                false => self.show_errors(problems.clone()),
            };
        }
        let first_map = self.open_content(&start, problems);
        if let Some(name) = start.edit.as_ref().filter(|_| self.services.content.is_some()) {
            problems.extend(self.edit(Some(name)).err());
            return self.enter_first_map(None, Mode::Editor, problems);
        }
        match unlisted.filter(|_| problems.is_empty()) {
            Some(unlisted) => {
                self.services.content.as_mut().zip(first_map).and_then(|(it, map)| it.select(&map));
                self.choose_files(Some(&unlisted.path));
            }
            None if start.map.is_some() => self.enter_first_map(first_map, Mode::PLAYING, problems),
            None => self.begin_game(first_map, problems),
        }
    }

    /// Shows the files screen, with the cursor on a file.
    pub(super) fn choose_files(&mut self, cursor_on: Option<&str>) {
        match FileChooser::new(&mut self.services, cursor_on) {
            Ok(chooser) => self.set_mode(Mode::Files(chooser)),
            Err(problem) => self.show_errors(vec![problem]),
        }
    }

    /// Replaces the game with these files, and gives what went wrong. If they all open, so will
    /// the next start. If they bring a map, it is loaded and `then` shows.
    pub(super) fn replace_files(&mut self, files: Vec<String>, then: Mode) -> Vec<String> {
        let mut problems = Vec::new();
        self.end_replay();
        self.open_menu(Page::Main);
        self.services.progress.begin(files.last().map_or("Sector Zero", String::as_str));
        let start = Start { files, ..Start::default() };
        let first_map = self.open_content(&start, &mut problems);
        // A map may take all the memory that there is, so this comes first.
        let is_whole = problems.is_empty();
        let kept = is_whole.then(|| Choice::write(&mut *self.services.files, &start.files));
        let is_players = matches!(then, Mode::Play(Play::Running));
        match is_players {
            true => self.begin_game(first_map, &mut problems),
            false => self.enter_first_map(first_map, then, &mut problems),
        }
        if let Some(Err(cause)) = kept {
            self.services.console.warn(&format!("{}: {cause}", start::CHOICE));
            if is_players && problems.is_empty() {
                self.tell(format!("Choice not kept: {cause}"));
            }
        }
        problems
    }

    /// Loads a save, with the files that it needs.
    pub(super) fn load_with_files(&mut self, slot: SaveSlot) -> Result<(), LoadError> {
        let Self { game, services, watch, memory, .. } = self;
        slot.load(game, services, &mut |files, game, services| {
            services.progress.begin(files.last().map_or("Sector Zero", String::as_str));
            let (start, mut problems) = (Start { files, ..Start::default() }, Vec::new());
            open_content(&start, &mut problems, game, services, watch, &mut **memory);
            problems.into_iter().next().map_or(Ok(()), Err)
        })
    }

    fn open_content(&mut self, start: &Start, problems: &mut Vec<String>) -> Option<String> {
        let Self { game, services, watch, memory, .. } = self;
        open_content(start, problems, game, services, watch, &mut **memory)
    }

    /// A whole game begins on its title, and maps that were added to one begin at once.
    fn begin_game(&mut self, mut map: Option<String>, problems: &mut Vec<String>) {
        let content = self.services.content.as_ref();
        if map.take_if(|map| content.is_some_and(|it| it.opens_on_title(map))).is_some() {
            self.set_mode(Mode::Title(Title::default()));
        }
        self.enter_first_map(map, Mode::PLAYING, problems);
    }

    /// Shows `then` if there is a map and it loads, and over that any problems.
    fn enter_first_map(&mut self, map: Option<String>, then: Mode, problems: &mut Vec<String>) {
        match map.map(|name| self.game.enter_map(&name, None, &mut self.services)) {
            Some(Ok(())) => self.set_mode(then),
            Some(Err(error)) => problems.push(error.message),
            None => {}
        }
        if !problems.is_empty() {
            self.show_errors(problems.clone());
        }
    }
}

/// Gives the map to start on. Two games may not fit in memory, so the old one goes first.
fn open_content(
    start: &Start,
    problems: &mut Vec<String>,
    game: &mut Game,
    services: &mut Services,
    watch: &mut Watch,
    memory: &mut dyn Memory,
) -> Option<String> {
    let Services { progress, content, sound, display, .. } = services;
    game.unload();
    (*content, watch.watcher, game.lacks_title_replay) = (None, None, false);
    sound.close_game();
    display.forget_backdrop();
    progress.stage("Opening files", 20..100);
    let first_map = services.open_content(overlays::opening, start, problems);
    let Services { console, content, sound, .. } = services;
    if let Some(content) = content {
        console.warn_all(&take(&mut content.faults));
        sound.open_game(&content.library);
        console.warn_all(&sound.take_warnings());
    }
    let sounds = sound.cache();
    services.install_art(memory, sounds);
    first_map
}
