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

use sector0_platform::Frame;
use sector0_render::canvas::Rect;

use super::live::{Layout, NOWHERE};
use super::{Backdrop, Screen};
use crate::Shell;
use crate::hud::Flash;

/// The back buffer, and what is known of the picture in it.
pub(crate) struct Buffers {
    /// What the display shows.
    pub frame: Box<Frame>,
    /// The next standing frame, until it has been compared with the last.
    pub(super) draft: Box<Frame>,
    pub(super) backdrop: Box<Frame>,
    /// What `backdrop` holds and how far it is dimmed, if that is up to date.
    pub(super) subject: Option<(Backdrop, u8)>,
    /// How `frame` is laid out, if it is a live one.
    pub(super) layout: Option<Layout>,
    /// Where that frame has text.
    pub(super) labels: [Rect; 3],
    /// How long the last frame of play took to copy.
    pub(super) copy_millis: u64,
    /// The tint of the display's palette.
    pub(super) flash: Flash,
}

impl Buffers {
    pub fn new() -> Self {
        Self {
            frame: Frame::blank(),
            draft: Frame::blank(),
            backdrop: Frame::blank(),
            subject: None,
            layout: None,
            labels: [NOWHERE; 3],
            copy_millis: 0,
            flash: Flash::NONE,
        }
    }

    /// The frame, the draft and a spare, for a screen that keeps nothing in them.
    pub fn take_over(&mut self) -> (&mut Box<Frame>, &mut Box<Frame>, &mut Frame) {
        (self.subject, self.layout) = (None, None);
        (&mut self.frame, &mut self.draft, &mut self.backdrop)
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
            Screen::Slow(_) if !self.console.is_open => {
                self.set_flash(Flash::NONE);
                self.draw_slow_motion();
                self.report_art();
            }
            Screen::Editor => {
                self.set_flash(Flash::NONE);
                self.draft_editor();
                self.show_draft();
            }
            _ => {
                self.set_flash(Flash::NONE);
                self.draw_standing();
            }
        }
        self.stale = false;
    }

    pub(super) fn report_art(&mut self) {
        let problems = self.content.as_mut().map(|content| content.art.take_problems());
        problems.iter().flatten().for_each(|problem| self.warn(problem));
    }
}
