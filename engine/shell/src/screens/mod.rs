//! What the display shows, and what keys do there.

mod chooser;
mod errors;
mod list;
mod menu;
mod pen;

use alloc::{string::String, vec, vec::Vec};
use core::mem::replace;

use sector0_game::EYE_HEIGHT;
use sector0_platform::{Event, Key};

use crate::Shell;
pub(crate) use chooser::Chooser;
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
    /// The world, stopped, and nothing else: what `view` leaves.
    Still,
}

impl Shell {
    pub(crate) fn handle(&mut self, event: Event) {
        self.controls.note(event);
        match event {
            Event::Press(BACKQUOTE) => self.toggle_console(),
            Event::Press(Key::Escape) if self.console.is_open => self.toggle_console(),
            Event::Release(_) | Event::Repeat(BACKQUOTE) => {}
            Event::Press(key) | Event::Repeat(key) if self.console.is_open => self.type_key(key),
            Event::Press(key) => self.press(key),
            Event::Repeat(key) => match &mut self.screen {
                Screen::Menu => self.stale |= self.menu.steer(key),
                Screen::Files(chooser) => self.stale |= chooser.steer(key),
                _ => {}
            },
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
            (Paused | Still, Key::P | Key::PauseBreak | Key::Return | Key::NumpadEnter) => {
                self.show(Playing);
            }
            (Playing, Key::Tab) => self.toggle_overlay(),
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

    /// Draws the screen afresh, and copies it to the display.
    pub(crate) fn redraw(&mut self) {
        match self.screen {
            Screen::Menu | Screen::Files(_) | Screen::Errors(_) => self.draw_title(),
            Screen::Playing | Screen::Paused | Screen::Still => self.draw_world(),
        }
        let problems = self.content.as_mut().map(|content| content.art.take_problems());
        problems.iter().flatten().for_each(|problem| self.warn(problem));

        let art = self.content.as_ref().map(|content| &content.art);
        let mut pen = self.theme.pen(&mut self.frame, art);
        match (&self.screen, &self.session) {
            (Screen::Menu, session) => self.menu.draw(&mut pen, session.is_some()),
            (Screen::Files(chooser), _) => chooser.draw(&mut pen),
            (Screen::Errors(problems), _) => errors::draw(&mut pen, problems),
            (Screen::Paused, _) => pen.footer("Paused. Enter plays, Esc opens the menu."),
            (Screen::Playing, Some(session)) => {
                session.message().into_iter().for_each(|text| pen.text(4, 4, Ink::Accent, text));
            }
            _ => {}
        }
        if self.console.is_open {
            self.console.draw(&mut pen);
        }
        self.machine.screen.show(&self.frame);
        self.stale = false;
    }

    fn draw_title(&mut self) {
        let title = self.content.as_mut().and_then(|content| content.art.picture(menu::TITLE));
        self.theme.pen(&mut self.frame, None).backdrop(title.as_deref());
    }

    fn draw_world(&mut self) {
        let (Some(session), Some(content)) = (&self.session, &mut self.content) else { return };
        let (world, is_still) = (&session.world, matches!(self.screen, Screen::Still));
        let scene =
            session.scene(if is_still { world.player().z + EYE_HEIGHT } else { world.eye_z() });
        let method = session.method(self.chosen_method);
        self.renderer.draw(method, &scene, &mut content.art, &mut self.frame);
        if session.shows_overlay && !is_still {
            self.renderer.draw_overlay(&scene, &content.art, &mut self.frame);
        }
    }
}
