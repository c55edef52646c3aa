//! The pages of help: the keys as they are bound, the story's lessons, and the game's own pictures.

use alloc::{string::String, vec, vec::Vec};

use sector0_platform::{WIDTH, font};
use sector0_render::canvas::Rect;
use sector0_wad::Name;

use super::pages::{Deed, Entry, Form, Page, Style, Value};
use crate::Shell;
use crate::controls::Action::{self, *};
use crate::hud::{with_keys, write_keyed};
use crate::screens::{Align, Ink, MIDDLE, Sheet, wrap};

/// All that is above the footer.
const PAGE: Rect = Rect::new(0, 0, WIDTH as i32, 187);
/// The first column, and the start of the second.
#[rustfmt::skip]
const LISTED: [Action; 22] = [
    Forward, Back, TurnLeft, TurnRight, StepLeft, StepRight, Run, Use, Fire, AltFire, Rewind,
    NextWeapon, Map,
    QuickSave, QuickLoad, Pause, Crawl, Renderer, Rays, SlowMotion, Xray, Counters,
];
const FIXED_KEYS: [(&str, &str); 4] = [
    ("Menu, console", "Esc, `"),
    ("Help, options", "F1, F4"),
    ("Save, load", "F2, F3"),
    ("Quit", "F10"),
];
const ROWS: usize = 13;
const KEY_COLUMNS: usize = 24;
const LESSON_COLUMNS: usize = 32;
const LESSON_ROWS: usize = 6;
const PICTURES: [&str; 4] = ["HELP", "HELP1", "HELP2", "CREDIT"];

impl Shell {
    pub(super) fn help_page(&self) -> Form {
        let deed = self.help_after(&Page::Help);
        let bound = LISTED.map(|action| {
            let mut names = self.controls.bindings.names(action);
            // The twin of a key on the other side, or on the keypad, is not worth its room.
            let is_twin =
                |name| matches!(name, "RShift" | "RCtrl") || str::starts_with(name, "Pad");
            let first = names.first().copied();
            names.retain(|&name| Some(name) == first || !is_twin(name));
            while names.len() > 1 && action.label().len() + names.join(", ").len() >= KEY_COLUMNS {
                names.pop();
            }
            Entry::new(action.label(), deed.clone()).with(names.join(", "))
        });
        let fixed = FIXED_KEYS.map(|(words, keys)| Entry::new(words, deed.clone()).with(keys));
        let hint = match deed {
            Deed::Back => "Options has every key   Esc goes back",
            _ => "Enter shows more help   Esc goes back",
        };
        Form::new(Style::Keys, "M_RDTHIS", "Help", bound.into_iter().chain(fixed).collect())
            .hint(hint)
    }

    pub(super) fn lessons_page(&self) -> Form {
        let lessons = self.content.iter().flat_map(|content| &content.story.lessons);
        let entries = lessons.map(|(picture, words)| Entry {
            banner: Some(*picture),
            ..Entry::new("Lessons", self.help_after(&Page::Lessons))
                .with(with_keys(words, &self.controls.bindings))
        });
        Form::new(Style::Lessons, "", "Help", entries.collect()).hint("Esc goes back")
    }

    pub(super) fn picture_page(&self, lump: Name) -> Form {
        let entry = Entry::new(alloc::format!("{lump}"), self.help_after(&Page::Picture(lump)));
        Form::new(Style::Picture(lump), "", "Help", vec![entry])
    }

    /// Turns to the next page of help, if there is one.
    fn help_after(&self, shown: &Page) -> Deed {
        let Some(content) = &self.content else { return Deed::Back };
        let pictures = PICTURES.map(Name::new).into_iter();
        let mut pages: Vec<_> = vec![Page::Help];
        pages.extend((!content.story.lessons.is_empty()).then_some(Page::Lessons));
        pages.extend(pictures.filter(|&it| content.library.find(it).is_some()).map(Page::Picture));
        pages.into_iter().skip_while(|page| page != shown).nth(1).map_or(Deed::Back, Deed::Open)
    }
}

impl Form {
    pub(super) fn draw_keys(&self, sheet: &mut Sheet<'_>) {
        sheet.plate(PAGE);
        sheet.label(MIDDLE, 10, Align::Centre, self.banner, self.heading);
        sheet.pen().fill(160..161, 31..175, Ink::Faint);
        for (place, entry) in self.entries.iter().enumerate() {
            let (left, y) = (10 + place / ROWS * 157, 33 + place % ROWS * 11);
            let keys = words_of(entry);
            let right = left + (KEY_COLUMNS - keys.len().min(KEY_COLUMNS)) * font::ADVANCE;
            sheet.pen().flat_text(left, y, Ink::Text, &entry.words);
            sheet.pen().flat_text(right, y, Ink::Accent, keys);
        }
    }

    pub(super) fn draw_lessons(&self, sheet: &mut Sheet<'_>) {
        sheet.plate(PAGE);
        for (entry, top) in self.entries.iter().zip((10..).step_by(58)) {
            sheet.picture(10, top as i32, Align::Left, entry.banner.unwrap_or_default());
            let rows = wrap(words_of(entry), LESSON_COLUMNS).take(LESSON_ROWS);
            for (row, y) in rows.zip((top..).step_by(font::LINE)) {
                write_keyed(&mut sheet.pen(), 120, y, row);
            }
        }
    }
}

fn words_of(entry: &Entry) -> &str {
    match &entry.value {
        Value::Words(words) => String::as_str(words),
        Value::Scale { .. } => "",
    }
}
