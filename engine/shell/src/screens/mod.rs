//! What the display shows, and what keys do there.

mod chooser;
mod drawing;
mod errors;
mod list;
mod live;
mod menu;
mod pen;

use alloc::{string::String, vec, vec::Vec};
use core::mem::replace;

use sector0_platform::{Event, Key};

use crate::Shell;
use crate::settings::Settings;
pub(crate) use chooser::Chooser;
pub(crate) use drawing::Buffers;
pub(crate) use menu::Menu;
pub(crate) use pen::{Ink, Pen, Theme, wrap};

/// The key to the left of 1.
const BACKQUOTE: Key = Key::Oem8;

pub(crate) enum Screen {
    /// The list of maps, over the title picture.
    Menu,
    /// The files on the volume, over the title picture.
    Files(Chooser),
    /// What went wrong, until a key is pressed.
    Errors(Vec<String>),
    /// The world, moving.
    Playing,
    /// The world, stopped, with a line that says so.
    Paused,
    /// The world, stopped, and nothing else: what `view` leaves. It has settings of its own.
    Still(Settings),
}

impl Shell {
    pub(crate) fn handle(&mut self, event: Event) {
        self.controls.note(event);
        match event {
            Event::Press(BACKQUOTE) => self.toggle_console(),
            Event::Press(Key::Escape) if self.console.is_open => self.toggle_console(),
            Event::Release(_) | Event::Repeat(BACKQUOTE) => {}
            Event::Press(key) | Event::Repeat(key) if self.console.is_open => self.type_key(key),
            Event::Press(key) | Event::Repeat(key) if self.work_automap(key, event) => {}
            Event::Press(key) => self.press(key),
            Event::Repeat(key) => match &mut self.screen {
                Screen::Menu => self.stale |= self.menu.steer(key),
                Screen::Files(chooser) => self.stale |= chooser.steer(key),
                _ => {}
            },
            Event::Motion { .. } | Event::ButtonPress(_) | Event::ButtonRelease(_) => {}
        }
    }

    fn toggle_console(&mut self) {
        self.console.is_open ^= true;
        let same = replace(&mut self.screen, Screen::Menu);
        self.show(same);
    }

    fn press(&mut self, key: Key) {
        use Screen::{Errors, Paused, Playing, Still};
        match (&mut self.screen, key) {
            (Errors(_), _) => self.show(Screen::Menu),
            (Screen::Menu, Key::Escape) if self.session.is_some() => self.show(Playing),
            (Screen::Menu, Key::Return | Key::NumpadEnter) => self.play_selected(),
            (Screen::Menu, Key::F) => self.choose_files(None),
            (Screen::Menu, _) => self.stale |= self.menu.steer(key),
            (_, Key::Escape) => self.show(Screen::Menu),
            (Screen::Files(chooser), _) => match chooser.press(key) {
                Some(files) => _ = self.open_files(files, Playing),
                None => self.stale = true,
            },
            (Playing, Key::P | Key::PauseBreak) => self.show(Paused),
            (Paused | Still(_), Key::P | Key::PauseBreak | Key::Return | Key::NumpadEnter) => {
                self.show(Playing);
            }
            (Playing, Key::Tab) => self.toggle_automap(),
            (Playing, Key::O) => self.toggle_overlay(),
            (Playing, Key::F5) => self.adjust(Settings::switch_detail),
            (Playing, Key::F6) => self.settings.shows_rate ^= true,
            (Playing, Key::OemMinus | Key::NumpadSubtract) => self.adjust(|it| it.resize_view(-1)),
            (Playing, Key::OemPlus | Key::NumpadAdd) => self.adjust(|it| it.resize_view(1)),
            (Playing, Key::R) => self.switch_renderer(),
            _ => {}
        }
    }

    fn play_selected(&mut self) {
        let Some(name) = self.menu.selected().map(String::from) else { return };
        match self.load_map(&name) {
            Ok(()) => self.show(Screen::Playing),
            Err(problem) => self.complain(vec![problem]),
        }
    }
}
