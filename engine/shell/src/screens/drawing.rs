//! Drawing the screen, and copying no more of it to the display than changed.
//!
//! ```text
//!   live:      world, labels --------------------------> frame --their areas------> display
//!   standing:  world or title -> backdrop -> + panels -> frame --what differs-----> display
//! ```
//!
//! A live frame goes straight to the back buffer, and what it touches is known beforehand. Under a
//! menu or the console the picture stands still, so it is kept, and a key draws only the panels.

use alloc::boxed::Box;
use core::mem::swap;

use sector0_platform::{Damage, Frame};
use sector0_render::canvas::Rect;

use super::live::{Layout, NOWHERE};
use super::{Screen, errors, menu};
use crate::Shell;
use crate::hud::Flash;

/// The back buffer, and what is known of the picture in it.
pub(crate) struct Buffers {
    /// What the display shows.
    pub frame: Box<Frame>,
    /// The next standing frame, until it has been compared with the last.
    draft: Box<Frame>,
    backdrop: Box<Frame>,
    /// What `backdrop` holds, if that is up to date.
    subject: Option<Subject>,
    /// How `frame` is laid out, if it is a live one.
    pub(super) layout: Option<Layout>,
    /// Where that frame has text.
    pub(super) labels: [Rect; 2],
    /// How long the last frame of play took to copy.
    pub(super) copy_millis: u64,
    /// The tint of the display's palette.
    pub(super) flash: Flash,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Title,
    World(Layout),
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            frame: Frame::blank(),
            draft: Frame::blank(),
            backdrop: Frame::blank(),
            subject: None,
            layout: None,
            labels: [NOWHERE; 2],
            copy_millis: 0,
            flash: Flash::NONE,
        }
    }

    /// To be called when the game, the map or the renderer changes.
    pub fn forget_backdrop(&mut self) {
        self.subject = None;
    }
}

impl Shell {
    /// Brings the display up to date.
    pub(crate) fn redraw(&mut self) {
        match self.screen {
            Screen::Playing | Screen::Still(_) if !self.console.is_open => self.draw_live(),
            _ => {
                self.set_flash(Flash::NONE);
                self.draw_standing();
            }
        }
        self.stale = false;
    }

    fn draw_standing(&mut self) {
        let subject = match self.screen {
            Screen::Menu | Screen::Files(_) | Screen::Errors(_) => Subject::Title,
            Screen::Playing | Screen::Paused | Screen::Still(_) => Subject::World(self.layout()),
        };
        self.buffers.layout = None;
        if self.buffers.subject.replace(subject) != Some(subject) {
            self.draw_backdrop(subject);
        }
        let Buffers { frame, draft, backdrop, .. } = &mut self.buffers;
        draft.0.copy_from_slice(&backdrop.0);
        let mut pen = self.theme.pen(draft, self.content.as_ref().map(|content| &content.art));
        match &self.screen {
            Screen::Menu => self.menu.draw(&mut pen, self.session.is_some()),
            Screen::Files(chooser) => chooser.draw(&mut pen),
            Screen::Errors(problems) => errors::draw(&mut pen, problems),
            Screen::Paused => pen.footer("Paused. Enter plays, Esc opens the menu."),
            Screen::Playing | Screen::Still(_) => {}
        }
        if self.console.is_open {
            self.console.draw(&mut pen);
        }
        swap(frame, draft);
        self.machine.screen.show(frame, &Damage::between(draft, frame));
    }

    /// Drawing goes to `frame`, so the backdrop takes its place meanwhile.
    fn draw_backdrop(&mut self, subject: Subject) {
        swap(&mut self.buffers.frame, &mut self.buffers.backdrop);
        let mut pen = self.theme.pen(&mut self.buffers.frame, None);
        match subject {
            Subject::Title => {
                let title = self.content.as_mut().and_then(|game| game.art.picture(menu::TITLE));
                pen.backdrop(title.as_deref());
                self.report_art();
            }
            Subject::World(layout) => {
                pen.border(layout.settings.viewport().area, Rect::SCREEN);
                self.draw_world(layout);
            }
        }
        swap(&mut self.buffers.frame, &mut self.buffers.backdrop);
    }

    pub(super) fn report_art(&mut self) {
        let problems = self.content.as_mut().map(|content| content.art.take_problems());
        problems.iter().flatten().for_each(|problem| self.warn(problem));
    }
}
