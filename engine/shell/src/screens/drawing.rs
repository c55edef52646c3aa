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
use core::mem::{replace, swap};

use sector0_game::EYE_HEIGHT;
use sector0_platform::{Damage, Frame, WIDTH, font};
use sector0_render::canvas::Rect;

use super::{Ink, Pen, Screen, errors, menu, wrap};
use crate::Shell;
use crate::settings::Settings;

/// Holds the map from above.
const OVERLAY_AREA: Rect = Rect::new(0, 0, 128, 108);
const LABEL_MARGIN: usize = 4;
/// Leaves room for the frame rate.
const MESSAGE_COLUMNS: usize = WIDTH / font::ADVANCE - 9;
const MESSAGE_ROWS: usize = 6;
const NOWHERE: Rect = Rect::new(0, 0, 0, 0);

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
    layout: Option<Layout>,
    /// Where that frame has text.
    labels: [Rect; 2],
    /// How long the last frame of play took to copy.
    copy_millis: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Title,
    World(Layout),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Layout {
    settings: Settings,
    shows_overlay: bool,
    /// The eye is at its resting height.
    is_still: bool,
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
            _ => self.draw_standing(),
        }
        self.stale = false;
    }

    fn layout(&self) -> Layout {
        if let Screen::Still(settings) = self.screen {
            return Layout { settings, shows_overlay: false, is_still: true };
        }
        let shows_overlay = self.session.as_ref().is_some_and(|session| session.shows_overlay);
        Layout { settings: self.settings, shows_overlay, is_still: false }
    }

    fn draw_live(&mut self) {
        let (layout, mut damage) = (self.layout(), Damage::NONE);
        let view = layout.settings.viewport().area;
        let buffers = &mut self.buffers;
        buffers.forget_backdrop();
        let old_labels = replace(&mut buffers.labels, [NOWHERE; 2]);
        let is_new = buffers.layout.replace(layout) != Some(layout);
        if view != Rect::SCREEN {
            for &area in if is_new { &[Rect::SCREEN][..] } else { &old_labels } {
                self.theme.pen(&mut buffers.frame, None).border(view, area);
                add(&mut damage, area);
            }
        }
        add(&mut damage, view);
        if layout.shows_overlay {
            add(&mut damage, OVERLAY_AREA);
        }
        self.draw_world(layout);
        if layout.is_still {
            self.machine.screen.show(&self.buffers.frame, &damage);
            return;
        }

        self.draw_labels();
        self.buffers.labels.iter().for_each(|&area| add(&mut damage, area));
        let (clock, screen) = (&self.machine.clock, &mut self.machine.screen);
        screen.await_retrace(self.pace.spare_millis(clock.millis() + self.buffers.copy_millis));
        let began = clock.millis();
        screen.show(&self.buffers.frame, &damage);
        self.buffers.copy_millis = clock.millis() - began;
    }

    /// The message at the top left, and the frame rate at the top right.
    fn draw_labels(&mut self) {
        let Buffers { frame, labels, .. } = &mut self.buffers;
        let mut pen = self.theme.pen(frame, None);
        if let Some(text) = self.session.as_ref().and_then(|session| session.message()) {
            labels[0] = message(&mut pen, text);
        }
        if self.settings.shows_rate {
            let text = self.rate.label();
            let x = WIDTH - LABEL_MARGIN - text.len() * font::ADVANCE;
            labels[1] = label(&mut pen, x, LABEL_MARGIN, Ink::Text, text);
        }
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

    fn draw_world(&mut self, layout: Layout) {
        let (Some(session), Some(content)) = (&self.session, &mut self.content) else { return };
        let (world, frame) = (&session.world, &mut self.buffers.frame);
        let eye_z = if layout.is_still { world.player().z + EYE_HEIGHT } else { world.eye_z() };
        let scene = session.scene(eye_z);
        self.renderer.set_viewport(layout.settings.viewport());
        self.renderer.draw(session.method(self.chosen_method), &scene, &mut content.art, frame);
        if layout.shows_overlay {
            self.renderer.draw_overlay(&scene, &content.art, frame);
        }
        self.views_drawn += 1;
        self.report_art();
    }

    fn report_art(&mut self) {
        let problems = self.content.as_mut().map(|content| content.art.take_problems());
        problems.iter().flatten().for_each(|problem| self.warn(problem));
    }
}

/// Writes lines at the top left, and gives the area touched.
fn message(pen: &mut Pen<'_>, text: &str) -> Rect {
    let mut area = Rect::new(LABEL_MARGIN as i32, LABEL_MARGIN as i32, 0, 0);
    for (index, row) in text.lines().flat_map(|line| wrap(line, MESSAGE_COLUMNS)).enumerate() {
        let row = if index == MESSAGE_ROWS { "(The console has the rest.)" } else { row };
        let drawn = label(pen, LABEL_MARGIN, LABEL_MARGIN + index * font::LINE, Ink::Accent, row);
        (area.width, area.height) = (area.width.max(drawn.width), area.height + drawn.height);
        if index == MESSAGE_ROWS {
            break;
        }
    }
    area
}

/// Writes one row, and gives the area touched.
fn label(pen: &mut Pen<'_>, x: usize, y: usize, ink: Ink, text: &str) -> Rect {
    pen.text(x, y, ink, text);
    let width = text.len() * font::ADVANCE;
    Rect::new(x as i32, y as i32, width as i32, font::LINE as i32)
}

fn add(damage: &mut Damage, Rect { x, y, width, height }: Rect) {
    damage.add(x as usize..(x + width) as usize, y as usize..(y + height) as usize);
}
