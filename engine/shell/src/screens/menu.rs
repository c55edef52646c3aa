//! The list of maps.

use alloc::{string::String, vec::Vec};

use sector0_platform::{Key, WIDTH, font};
use sector0_wad::Name;

use super::{Ink, Pen};

/// The picture behind the menu.
pub(super) const TITLE: Name = Name::new("TITLEPIC");

const MAX_ROWS: usize = 6;
const MAX_COLUMNS: usize = 40;
const HEADING: &str = "Choose a level";
const ROW_HEIGHT: usize = 11;
const PADDING: usize = 5;
/// The panel stands low, to leave the title's lettering in view.
const BOTTOM: usize = 180;

pub(crate) struct Menu {
    maps: Vec<String>,
    selected: usize,
}

impl Menu {
    pub fn new(maps: Vec<String>) -> Self {
        Self { maps, selected: 0 }
    }

    pub fn maps(&self) -> &[String] {
        &self.maps
    }

    pub fn selected(&self) -> Option<&str> {
        self.maps.get(self.selected).map(String::as_str)
    }

    /// Moves to a map named in any letter case, and gives its proper name.
    pub fn select(&mut self, name: &str) -> Option<&str> {
        self.selected = self.maps.iter().position(|map| map.eq_ignore_ascii_case(name))?;
        self.selected()
    }

    /// Moves the selection, and says whether the key did so.
    pub fn steer(&mut self, key: Key) -> bool {
        let (now, last) = (self.selected, self.maps.len().saturating_sub(1));
        self.selected = match key {
            Key::ArrowUp | Key::W | Key::Numpad8 => now.checked_sub(1).unwrap_or(last),
            Key::ArrowDown | Key::S | Key::Numpad2 => (now + 1) % (last + 1),
            Key::PageUp | Key::ArrowLeft => now.saturating_sub(MAX_ROWS),
            Key::PageDown | Key::ArrowRight => (now + MAX_ROWS).min(last),
            Key::Home => 0,
            Key::End => last,
            _ => now,
        };
        self.selected != now
    }

    pub fn draw(&self, pen: &mut Pen<'_>, can_resume: bool) {
        if self.maps.is_empty() {
            pen.centred(90, Ink::Accent, "Sector Zero");
            return pen.footer("There are no maps on this disk.");
        }
        let (count, rows) = (self.maps.len(), self.maps.len().min(MAX_ROWS));
        let first = self.selected.saturating_sub(rows / 2).min(count - rows);
        let longest = self.maps.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let width = longest.clamp(HEADING.len(), MAX_COLUMNS) * font::ADVANCE + 6 * PADDING;
        let (left, right) = ((WIDTH - width) / 2, (WIDTH + width) / 2);
        let list_top = BOTTOM - PADDING - rows * ROW_HEIGHT;
        let top = list_top - ROW_HEIGHT - PADDING - 1;

        pen.panel(left..right, top..BOTTOM, Ink::Faint);
        pen.centred(top + PADDING, Ink::Accent, HEADING);
        for (index, name) in self.maps.iter().enumerate().skip(first).take(rows) {
            let y = list_top + (index - first) * ROW_HEIGHT;
            let is_selected = index == self.selected;
            if is_selected {
                pen.fill(left + 2 * PADDING..right - 2 * PADDING, y..y + ROW_HEIGHT, Ink::Accent);
            }
            let shown = &name[..name.floor_char_boundary(MAX_COLUMNS)];
            pen.centred(y + 2, if is_selected { Ink::Dark } else { Ink::Text }, shown);
        }
        if rows < count {
            let (x, track) = (right - PADDING - 1, rows * ROW_HEIGHT);
            let thumb = list_top + track * first / count
                ..list_top + (track * (first + rows)).div_ceil(count);
            pen.fill(x..x + 1, list_top..list_top + track, Ink::Faint);
            pen.fill(x - 1..x + 2, thumb, Ink::Text);
        }
        pen.footer(if can_resume {
            "Arrows choose   Enter plays   Esc goes back"
        } else {
            "Enter plays   Arrows move   Space opens doors"
        });
    }
}
