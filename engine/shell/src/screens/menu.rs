//! The list of maps.

use alloc::{string::String, vec::Vec};

use sector0_platform::{Key, WIDTH, font};
use sector0_wad::Name;

use super::list::{Cursor, ROW_HEIGHT};
use super::{Ink, Pen};

/// The picture behind the menu.
pub(super) const TITLE: Name = Name::new("TITLEPIC");

const MAX_ROWS: usize = 6;
const MAX_COLUMNS: usize = 40;
const HEADING: &str = "Choose a level";
const PADDING: usize = 5;
/// The panel stands low, to leave the title's lettering in view.
const BOTTOM: usize = 180;

pub(crate) struct Menu {
    maps: Vec<String>,
    cursor: Cursor,
}

impl Menu {
    pub fn new(maps: Vec<String>) -> Self {
        Self { cursor: Cursor::new(maps.len(), MAX_ROWS), maps }
    }

    pub fn maps(&self) -> &[String] {
        &self.maps
    }

    pub fn selected(&self) -> Option<&str> {
        self.maps.get(self.cursor.at).map(String::as_str)
    }

    /// Moves to a map named in any letter case, and gives its proper name.
    pub fn select(&mut self, name: &str) -> Option<&str> {
        self.cursor.at = self.maps.iter().position(|map| map.eq_ignore_ascii_case(name))?;
        self.selected()
    }

    /// Moves the selection, and says whether the key did so.
    pub fn steer(&mut self, key: Key) -> bool {
        self.cursor.steer(key)
    }

    pub fn draw(&self, pen: &mut Pen<'_>, can_resume: bool) {
        if self.maps.is_empty() {
            pen.centred(90, Ink::Accent, "Sector Zero");
            return pen.footer("There are no maps here. F lists files.");
        }
        let (first, rows) = (self.cursor.visible().start, self.cursor.visible().len());
        let longest = self.maps.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let width = longest.clamp(HEADING.len(), MAX_COLUMNS) * font::ADVANCE + 6 * PADDING;
        let (left, right) = ((WIDTH - width) / 2, (WIDTH + width) / 2);
        let list_top = BOTTOM - PADDING - rows * ROW_HEIGHT;
        let top = list_top - ROW_HEIGHT - PADDING - 1;

        pen.panel(left..right, top..BOTTOM, Ink::Faint);
        pen.centred(top + PADDING, Ink::Accent, HEADING);
        for (index, name) in self.maps.iter().enumerate().skip(first).take(rows) {
            let y = list_top + (index - first) * ROW_HEIGHT;
            let is_selected = index == self.cursor.at;
            if is_selected {
                pen.fill(left + 2 * PADDING..right - 2 * PADDING, y..y + ROW_HEIGHT, Ink::Accent);
            }
            let shown = &name[..name.floor_char_boundary(MAX_COLUMNS)];
            pen.centred(y + 2, if is_selected { Ink::Dark } else { Ink::Text }, shown);
        }
        self.cursor.draw_scroll_bar(pen, right - PADDING - 1, list_top);
        pen.footer(if can_resume {
            "Enter plays   F lists files   Esc goes back"
        } else {
            "Enter plays   Space opens doors   F lists files"
        });
    }
}
