//! Drawing a page of the menus.

use sector0_platform::{WIDTH, font};
use sector0_render::canvas::Rect;
use sector0_wad::Name;

use super::{MenuEntry, MenuPage, MenuStyle, MenuValue};
use crate::canvas::{Align, Canvas, MIDDLE};
use crate::large_font;
use crate::list::ROW_HEIGHT;
use crate::theme::Ink;

const BANNER_HEIGHT: i32 = 16;
const ROW: i32 = ROW_HEIGHT as i32;
/// The room between the top of the screen and the footer.
const PAGE_HEIGHT: i32 = 187;
const PADDING: i32 = 6;
const HEADING_HEIGHT: i32 = 22;
const MAX_LIST_HEIGHT: i32 = 13 * ROW;
const MIN_ROW_WIDTH: i32 = 120;
const MAX_ROW_WIDTH: i32 = WIDTH as i32 - 6 * PADDING;
/// The first row below the name in a title picture.
const BELOW_NAME: i32 = 61;
const NOTCH: i32 = 6;

impl<A> MenuPage<A> {
    /// Draws the page. `shows_title` is whether the title picture is behind it.
    pub fn draw(&self, canvas: &mut Canvas<'_>, shows_title: bool) {
        match self.style {
            MenuStyle::Banners if canvas.has_frame() && canvas.find(self.banner).is_none() => {
                self.draw_framed(canvas, shows_title)
            }
            MenuStyle::Keys => self.draw_keys(canvas),
            MenuStyle::Lessons => self.draw_lessons(canvas),
            MenuStyle::Banners => self.draw_banners(canvas, shows_title),
            MenuStyle::List | MenuStyle::Table => self.draw_panel(canvas, shows_title),
            MenuStyle::Picture(lump) => canvas.backdrop(lump),
        }
        if !self.hint.is_empty() {
            canvas.pen().footer(&self.hint);
        }
    }

    /// Doom's pictures are made for fixed places, and some carry offsets that count on them.
    fn draw_banners(&self, canvas: &mut Canvas<'_>, shows_title: bool) {
        let is_main = self.entries.iter().any(|entry| entry.banner.is_none());
        let has_banner = canvas.find(self.banner).is_some();
        let (left, mut y) = match (is_main, has_banner) {
            (true, true) => (97, 60),
            (false, true) => (48, 63),
            (true, false) => (106, 62),
            (false, false) => {
                (self.centred_left(), 196 - (self.entries.len() as i32).max(6) * BANNER_HEIGHT)
            }
        };
        match (is_main, has_banner) {
            (true, true) => _ = canvas.picture(94, 2, Align::Left, self.banner),
            // Our own title picture has the name on it.
            (true, false) if shows_title => {}
            _ => _ = canvas.label(MIDDLE, y - 25, Align::Centre, self.banner, self.heading),
        }
        for (place, entry) in self.entries.iter().enumerate() {
            let height = match entry.banner {
                Some(lump) => {
                    canvas.label(left, y, Align::Left, lump, &entry.words);
                    BANNER_HEIGHT
                }
                None => {
                    canvas.text(left, y + 2, Align::Left, &entry.words);
                    font::LINE as i32 - 1
                }
            };
            let skull = Name::new("M_SKULL1");
            if place == self.cursor.at
                && canvas.picture(left - 32, y - 5, Align::Left, skull).is_none()
            {
                pointer(canvas, left - 16, y + 6, 6);
            }
            y += height;
        }
    }

    /// Banners on a panel, clear of the name in the title picture.
    fn draw_framed(&self, canvas: &mut Canvas<'_>, shows_title: bool) {
        let is_main = self.entries.iter().any(|entry| entry.banner.is_none());
        let banner_height = if is_main { 13 } else { 15 };
        let height_of = |it: &MenuEntry<A>| if it.banner.is_some() { banner_height } else { 9 };
        let head = if is_main && shows_title { 0 } else { HEADING_HEIGHT };
        let height =
            head + self.entries.iter().map(height_of).sum::<i32>() + 16 - 2 * i32::from(is_main);
        let large = self.entries.iter().filter(|it| it.banner.is_some()).map(|it| it.words.len());
        let longest = large.fold(self.heading.len().saturating_sub(2), usize::max) as i32;
        let small = self.entries.iter().filter(|it| it.banner.is_none());
        let small = small.map(|it| canvas.width(&it.words) + 40);
        let width = small.fold(longest * 11 + 46, i32::max).min(WIDTH as i32);
        let (left, top) = (MIDDLE - width / 2, top_for(height, shows_title));
        canvas.panel(Rect::new(left, top, width, height));
        if head > 0 {
            canvas.label(MIDDLE, top + 8, Align::Centre, self.banner, self.heading);
            let rule = (span(left + 12, width - 24), span(top + 25, 1));
            canvas.pen().fill(rule.0, rule.1, Ink::Accent);
        }
        let mut y = top + 8 - i32::from(is_main) + head;
        for (place, entry) in self.entries.iter().enumerate() {
            match entry.banner {
                Some(lump) => canvas.label(left + 30, y, Align::Left, lump, &entry.words),
                None => canvas.text(left + 31, y + 2, Align::Left, &entry.words),
            };
            if place == self.cursor.at {
                let middle = y + height_of(entry) / 2;
                canvas.picture(left + 27, middle, Align::Left, Name::new("SZRIGHT"));
            }
            y += height_of(entry);
        }
    }

    fn centred_left(&self) -> i32 {
        let longest = self.entries.iter().map(|entry| entry.words.len()).max().unwrap_or(0);
        (MIDDLE - longest as i32 * large_font::ADVANCE / 2).max(20)
    }

    fn draw_panel(&self, canvas: &mut Canvas<'_>, shows_title: bool) {
        let question = self.question.as_deref().map(|text| canvas.rows(text, MAX_ROW_WIDTH));
        let lines = question.iter().flatten().map(|line| canvas.width(line));
        let rows = self.entries.iter().map(|entry| self.row_width(canvas, entry));
        let heading = self.heading.len() as i32 * large_font::ADVANCE;
        let width = lines.chain(rows).fold(heading, i32::max).clamp(MIN_ROW_WIDTH, MAX_ROW_WIDTH);
        let head =
            question.as_ref().map_or(HEADING_HEIGHT, |lines| lines.len() as i32 * ROW + PADDING);
        let shown = self.cursor.visible().len() as i32;
        let pitch = ROW.min(MAX_LIST_HEIGHT / shown.max(1));
        let height = head + shown * pitch + 2 * PADDING;
        let is_framed = canvas.has_frame();
        let rim = if is_framed { 3 } else { 0 };
        let (left, top) =
            (MIDDLE - width / 2, top_for(height + 2 * rim, shows_title && is_framed) + rim);
        let (outer, right) = (left - 5 * PADDING / 2, left + width);
        let (x, y) = (outer - rim, top - rim);
        canvas.panel(Rect::new(x, y, WIDTH as i32 - 2 * x, height + 2 * rim));
        match &question {
            Some(lines) => (0..).zip(lines).for_each(|(row, line)| {
                canvas.text(MIDDLE, top + PADDING + 2 + row * ROW, Align::Centre, line);
            }),
            None => {
                _ = canvas.label(MIDDLE, top + PADDING, Align::Centre, self.banner, self.heading)
            }
        }
        let list_top = top + PADDING + head;
        for (place, y) in self.cursor.visible().zip((list_top..).step_by(pitch as usize)) {
            if place == self.cursor.at {
                canvas.pen().fill(span(left - 11, width + 16), span(y, ROW), Ink::Border);
                pointer(canvas, left - 8, y + 5, 3);
            }
            let entry = &self.entries[place];
            self.write(canvas, left, y + 2, Ink::Text, canvas.fitted(&entry.words, width));
            match entry.value {
                MenuValue::Words(ref words) => {
                    self.write(
                        canvas,
                        right - self.width(canvas, words),
                        y + 2,
                        Ink::Accent,
                        words,
                    );
                }
                MenuValue::Scale { at, most } => (0..most).for_each(|notch| {
                    let ink = if notch < at { Ink::Accent } else { Ink::Faint };
                    let x = right - i32::from(most - notch) * NOTCH;
                    let (top, height) = if notch < at { (y + 2, 7) } else { (y + 5, 1) };
                    canvas.pen().fill(span(x + 1, NOTCH - 2), span(top, height), ink);
                }),
            }
        }
        self.cursor.draw_scroll_bar(&mut canvas.pen(), right as usize + 9, list_top as usize);
    }

    fn row_width(&self, canvas: &Canvas<'_>, entry: &MenuEntry<A>) -> i32 {
        let value = match &entry.value {
            // Room for three long names of keys, so that the panel keeps its size.
            _ if self.style == MenuStyle::Table => return MAX_ROW_WIDTH - 4 * PADDING,
            MenuValue::Words(words) if words.is_empty() => 0,
            MenuValue::Words(words) => canvas.width(words) + 4 * PADDING,
            &MenuValue::Scale { most, .. } => i32::from(most) * NOTCH + 4 * PADDING,
        };
        canvas.width(&entry.words) + value
    }

    fn width(&self, canvas: &Canvas<'_>, words: &str) -> i32 {
        match self.style {
            MenuStyle::Table => (words.len() * font::ADVANCE) as i32,
            _ => canvas.width(words),
        }
    }

    fn write(&self, canvas: &mut Canvas<'_>, x: i32, y: i32, ink: Ink, words: &str) {
        match self.style {
            MenuStyle::Table => canvas.pen().text(x as usize, y as usize, ink, words),
            _ => _ = canvas.text(x, y, Align::Left, words),
        }
    }
}

/// Centres a panel on the page, or as far as it can below the name in the title picture.
fn top_for(height: i32, avoids_name: bool) -> i32 {
    let spare = (PAGE_HEIGHT - height).max(0);
    (spare + if avoids_name { BELOW_NAME.min(spare) } else { 0 }) / 2
}

/// A triangle that points right, from the middle of its left side.
fn pointer(canvas: &mut Canvas<'_>, x: i32, y: i32, reach: i32) {
    for step in 0..=reach {
        let half = reach - step;
        canvas.pen().fill(span(x + step, 1), span(y - half, 2 * half + 1), Ink::Accent);
    }
}

fn span(start: i32, length: i32) -> core::ops::Range<usize> {
    start.max(0) as usize..(start + length).max(0) as usize
}
