//! Drawing text and panels in any game's palette, or with no game at all.

use core::iter::from_fn;
use core::ops::Range;

use sector0_art::{Art, Picture};
use sector0_platform::{Frame, HEIGHT, Screen, WIDTH, font};
use sector0_render::canvas::{self, Rect};

/// The light row that leaves a picture just visible behind text.
const DIM_ROW: usize = 26;
const FOOTER_TOP: usize = HEIGHT - font::LINE - 4;

/// What a colour is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Dark,
    Faint,
    Text,
    Accent,
    Alarm,
    Border,
}

/// In the order of [`Ink`].
const COLOURS: [[u8; 3]; 6] =
    [[0, 0, 0], [128, 128, 128], [232, 232, 224], [255, 192, 64], [255, 72, 56], [44, 44, 44]];

/// The pixel value of each [`Ink`].
#[derive(Clone, Copy)]
pub(crate) struct Theme([u8; COLOURS.len()]);

impl Theme {
    /// For a palette of the inks alone.
    pub const PLAIN: Self = Self([0, 1, 2, 3, 4, 5]);

    /// Gives the display the game's palette, or one of the inks alone.
    pub fn install(art: Option<&Art>, screen: &mut dyn Screen) -> Self {
        if let Some(art) = art {
            screen.set_palette(art.palette(0));
            return Self(COLOURS.map(|colour| art.nearest(colour)));
        }
        let mut palette = [[0; 3]; 256];
        palette[..COLOURS.len()].copy_from_slice(&COLOURS);
        screen.set_palette(&palette);
        Self::PLAIN
    }

    pub fn colour(&self, ink: Ink) -> u8 {
        self.0[ink as usize]
    }

    pub fn pen<'a>(&'a self, frame: &'a mut Frame, art: Option<&'a Art>) -> Pen<'a> {
        Pen { theme: self, frame, dim: art.map(|art| art.light_row(DIM_ROW)) }
    }
}

pub(crate) struct Pen<'a> {
    theme: &'a Theme,
    frame: &'a mut Frame,
    dim: Option<&'a [u8; 256]>,
}

impl Pen<'_> {
    /// Clears the frame, and puts a picture in the middle of it.
    pub fn backdrop(&mut self, picture: Option<&Picture>) {
        self.fill(0..WIDTH, 0..HEIGHT, Ink::Dark);
        if let Some(picture) = picture {
            canvas::picture(self.frame, picture, (WIDTH as i32 - picture.width as i32) / 2, 0);
        }
    }

    /// The part within `clip` of what surrounds a small view: a plate with a sunken edge. It
    /// draws over the view too.
    pub fn border(&mut self, view: Rect, clip: Rect) {
        let Rect { x, y, width, height } = view;
        let lit_edge = Rect::new(x - 2, y - 2, width + 4, height + 4);
        let shaded_edge = Rect::new(x - 2, y - 2, width + 3, height + 3);
        let layers = [(clip, Ink::Border), (lit_edge, Ink::Faint), (shaded_edge, Ink::Dark)];
        for (area, ink) in layers {
            let colour = self.theme.colour(ink);
            canvas::fill(self.frame, area.inside(clip), colour);
        }
    }

    pub fn fill(&mut self, across: Range<usize>, down: Range<usize>, ink: Ink) {
        let colour = self.theme.colour(ink);
        canvas::fill(self.frame, rect(across, down), colour);
    }

    pub fn darken(&mut self, across: Range<usize>, down: Range<usize>) {
        match self.dim {
            Some(dim) => canvas::shade(self.frame, rect(across, down), dim),
            None => self.fill(across, down, Ink::Dark),
        }
    }

    /// A darkened box with an edge.
    pub fn panel(&mut self, across: Range<usize>, down: Range<usize>, edge: Ink) {
        self.darken(across.clone(), down.clone());
        for y in [down.start, down.end - 1] {
            self.fill(across.clone(), y..y + 1, edge);
        }
        for x in [across.start, across.end - 1] {
            self.fill(x..x + 1, down.clone(), edge);
        }
    }

    /// A black box with a brass edge.
    pub fn plaque(&mut self, across: Range<usize>, down: Range<usize>) {
        self.fill(across.clone(), down.clone(), Ink::Accent);
        self.fill(across.start + 1..across.end - 1, down.start + 1..down.end - 1, Ink::Dark);
    }

    /// Text with no shadow, for a dark ground.
    pub fn flat_text(&mut self, x: usize, y: usize, ink: Ink, text: &str) {
        canvas::text(self.frame, x as i32, y as i32, self.theme.colour(ink), text);
    }

    /// Light text has a shadow, so that it reads over any picture.
    pub fn text(&mut self, x: usize, y: usize, ink: Ink, text: &str) {
        let (x, y, colour, shadow) =
            (x as i32, y as i32, self.theme.colour(ink), self.theme.colour(Ink::Dark));
        if ink != Ink::Dark {
            canvas::text(self.frame, x + 1, y + 1, shadow, text);
        }
        canvas::text(self.frame, x, y, colour, text);
    }

    pub fn centred(&mut self, y: usize, ink: Ink, text: &str) {
        self.text(WIDTH.saturating_sub(text.chars().count() * font::ADVANCE) / 2, y, ink, text);
    }

    /// A line along the bottom of the screen.
    pub fn footer(&mut self, text: &str) {
        self.fill(0..WIDTH, FOOTER_TOP..HEIGHT, Ink::Dark);
        self.centred(FOOTER_TOP + 3, Ink::Text, text);
    }
}

/// Breaks text into rows, between words where it can.
pub(crate) fn wrap(mut text: &str, columns: usize) -> impl Iterator<Item = &str> {
    from_fn(move || {
        let full = text.char_indices().nth(columns).map(|(at, letter)| (at, letter == ' '));
        let end = match full {
            None => text.len(),
            Some((at, true)) => at,
            Some((at, false)) => text[..at].rfind(' ').filter(|&space| space > 0).unwrap_or(at),
        };
        let (row, rest) = text.split_at(end);
        text = rest.trim_ascii_start();
        (!row.is_empty()).then_some(row)
    })
}

fn rect(across: Range<usize>, down: Range<usize>) -> Rect {
    Rect::new(across.start as i32, down.start as i32, across.len() as i32, down.len() as i32)
}
