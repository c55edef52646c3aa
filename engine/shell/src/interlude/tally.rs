//! The tally of a finished map, counting up row by row.

use alloc::{format, string::String};

use sector0_game::{Count, TICS_PER_SECOND, Tally};
use sector0_wad::Name;

use crate::screens::{Align, MIDDLE, Sheet};
use crate::story::{self, Story};

/// Each row counts for this long, and then rests.
const COUNT_TICS: u32 = 24;
const ROW_TICS: u32 = COUNT_TICS + 8;
/// Three shares and the time.
pub(super) const TICS: u32 = 4 * ROW_TICS;
const LEFT: i32 = 56;
const RIGHT: i32 = 264;
const ROWS_TOP: i32 = 50;
const ROW_HEIGHT: i32 = 19;
/// 99:59:59.
const MAX_SECONDS: u32 = 359_999;

/// How a map was played.
pub(crate) struct Score {
    pub map: String,
    pub tally: Tally,
    pub tics: u32,
}

impl Score {
    pub(super) fn draw(&self, sheet: &mut Sheet<'_>, story: &Story, next: Option<&str>, tics: u32) {
        title(sheet, story, 8, &self.map);
        sheet.label(MIDDLE, 26, Align::Centre, Name::new("WIF"), "Finished");
        let Tally { kills, items, secrets, .. } = self.tally;
        let par = story.stop(&self.map).map_or(0, |stop| stop.par_seconds.into());
        let percent: fn(u32) -> String = |share| format!("{share}%");
        let rows = [
            ("WIOSTK", "Kills", share(kills), percent),
            ("WIOSTI", "Items", share(items), percent),
            ("WISCRT2", "Secrets", share(secrets), percent),
            ("WITIME", "Time", (self.tics / TICS_PER_SECOND).min(MAX_SECONDS), clock),
            ("WIPAR", "Par", par, clock),
        ];
        for (row, &(lump, words, value, spell)) in (0..).zip(&rows[..4 + usize::from(par > 0)]) {
            let y = ROWS_TOP + row as i32 * ROW_HEIGHT + if row < 3 { 0 } else { 6 };
            sheet.label(LEFT, y, Align::Left, Name::new(lump), words);
            if let Some(counted) = tics.checked_sub(row.min(3) * ROW_TICS) {
                figures(sheet, y, &spell(value * counted.min(COUNT_TICS) / COUNT_TICS));
            }
        }
        if let Some(next) = next.filter(|_| tics == TICS) {
            sheet.label(MIDDLE, 160, Align::Centre, Name::new("WIENTER"), "Entering");
            title(sheet, story, 178, next);
        }
    }
}

/// As a percentage. Nothing of nothing is all of it.
fn share(Count { got, of }: Count) -> u32 {
    (got.min(1 << 16) * 100).checked_div(of).unwrap_or(100)
}

fn clock(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn title(sheet: &mut Sheet<'_>, story: &Story, y: i32, map: &str) {
    sheet.label(MIDDLE, y, Align::Centre, story::banner(map).unwrap_or_default(), story.title(map));
}

fn figures(sheet: &mut Sheet<'_>, y: i32, text: &str) {
    let mut right = RIGHT;
    for at in (0..text.len()).rev() {
        let lump = match &text[at..=at] {
            "%" => Name::new("WIPCNT"),
            ":" => Name::new("WICOLON"),
            digit => Name::new(&format!("WINUM{digit}")),
        };
        right -= sheet.label(right, y, Align::Right, lump, &text[at..=at]);
    }
}
