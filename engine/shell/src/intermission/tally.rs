//! The tally of a finished map, counting up row by row.

use alloc::{format, string::String};

use sector0_game::{Count, TICS_PER_SECOND, Tally};
use sector0_ui::{Align, Canvas, MIDDLE};
use sector0_wad::Name;

use super::{PANEL, PANEL_MIDDLE};
use crate::sound::UiSound;
use crate::story::Story;

/// Each row counts for this long, and then rests.
const COUNT_TICS: u32 = 24;
const ROW_TICS: u32 = COUNT_TICS + 8;
/// Three percentages and the time.
pub(super) const TICS: u32 = 4 * ROW_TICS;
/// The rows from one line of large words to the next.
const LINE: i32 = 18;
/// 99:59:59.
const MAX_SECONDS: u32 = 359_999;
const MAX_POINTS: u32 = 9_999_999;

/// Where the tally stands on the screen.
pub(super) struct TallyLayout {
    middle: i32,
    half_width: i32,
    /// The tops of the map's name, the first row and the next map's name.
    tops: [i32; 3],
    row_height: i32,
    /// There is a row for the score, and the words round the names are small.
    is_framed: bool,
}

pub(super) const WIDE: TallyLayout = TallyLayout {
    middle: MIDDLE,
    half_width: 104,
    tops: [8, 50, 178],
    row_height: 19,
    is_framed: false,
};
pub(super) const FRAMED: TallyLayout = TallyLayout {
    middle: PANEL_MIDDLE,
    half_width: PANEL.width / 2 - 16,
    tops: [13, 44, 161],
    row_height: 16,
    is_framed: true,
};

/// How a map was played.
#[derive(Default)]
pub(crate) struct LevelStats {
    pub map: String,
    pub tally: Tally,
    pub tics: u32,
    /// The score of the whole game so far.
    pub points: u32,
}

impl LevelStats {
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        story: &Story,
        next: Option<&str>,
        tics: u32,
        layout: &TallyLayout,
    ) {
        let TallyLayout { middle, half_width, tops, row_height, is_framed } = *layout;
        let remark = |canvas: &mut Canvas<'_>, y, lump, words| match is_framed {
            true => canvas.text(middle, y, Align::Centre, words),
            false => canvas.label(middle, y, Align::Centre, Name::new(lump), words),
        };
        draw_name(canvas, story, &self.map, middle, tops[0]);
        let below_name = tops[0] + name_height(canvas, story, &self.map);
        remark(canvas, below_name, "WIF", "Finished");
        let Tally { kills, items, secrets, .. } = self.tally;
        let par = story.map_info(&self.map).map_or(0, |map_info| map_info.par_seconds.into());
        let percent: fn(u32) -> String = |percentage| format!("{percentage}%");
        let rows = [
            ("WIOSTK", "Kills", percentage(kills), percent),
            ("WIOSTI", "Items", percentage(items), percent),
            ("WISCRT2", "Secrets", percentage(secrets), percent),
            ("WITIME", "Time", (self.tics / TICS_PER_SECOND).min(MAX_SECONDS), clock),
            ("WIPAR", "Par", par, clock),
            ("", "Score", self.points.min(MAX_POINTS), |points| format!("{points}")),
        ];
        let shown = [true, true, true, true, par > 0, is_framed];
        let rows = rows.into_iter().zip(shown).filter(|row| row.1).map(|row| row.0);
        for (row, (lump, words, value, to_text)) in (0..).zip(rows) {
            let y = tops[1] + row as i32 * row_height + if row < 3 { 0 } else { 6 };
            canvas.label(middle - half_width, y, Align::Left, Name::new(lump), words);
            if let Some(counted) = tics.checked_sub(row.min(3) * ROW_TICS) {
                draw_digits(
                    canvas,
                    middle + half_width,
                    y,
                    &to_text(value * counted.min(COUNT_TICS) / COUNT_TICS),
                );
            }
        }
        if let Some(next) = next.filter(|_| tics == TICS) {
            let top = tops[2] + LINE - name_height(canvas, story, next);
            remark(canvas, top - if is_framed { 10 } else { LINE }, "WIENTER", "Entering");
            draw_name(canvas, story, next, middle, top);
        }
    }
}

/// The words of a page that shows nothing but the next map.
pub(super) fn draw_entering(canvas: &mut Canvas<'_>, story: &Story, next: &str) {
    canvas.label(MIDDLE, 2, Align::Centre, Name::new("WIENTER"), "Entering");
    draw_name(canvas, story, next, MIDDLE, 2 + LINE);
}

/// A map's name as a picture, or else in words with its author's below.
fn draw_name(canvas: &mut Canvas<'_>, story: &Story, map: &str, middle: i32, y: i32) {
    let (banner, words) = story.heading(map);
    canvas.label(middle, y, Align::Centre, banner, words);
    if let Some(author) = author(story, map).filter(|_| canvas.find(banner).is_none()) {
        canvas.text(middle, y + LINE - 2, Align::Centre, &["by ", author].concat());
    }
}

/// The rows that [`draw_name`] takes. A picture that fills the screen leaves its own room for the rest.
fn name_height(canvas: &mut Canvas<'_>, story: &Story, map: &str) -> i32 {
    match canvas.find(story.heading(map).0).map(|it| it.height as i32) {
        Some(height @ LINE..100) => height + 1,
        None if author(story, map).is_some() => LINE + 8,
        _ => LINE,
    }
}

fn author<'a>(story: &'a Story, map: &str) -> Option<&'a str> {
    story.map_info(map)?.author.as_deref()
}

/// The sound to play at this tic of the tally.
pub(super) fn sound(tics: u32) -> Option<UiSound> {
    match tics % ROW_TICS {
        COUNT_TICS => Some(UiSound::Counted),
        tic => (tic < COUNT_TICS && tic % 4 == 1).then_some(UiSound::Count),
    }
}

/// A map that has none to get counts as 100.
pub(crate) fn percentage(Count { got, of }: Count) -> u32 {
    (got.min(1 << 16) * 100).checked_div(of).unwrap_or(100)
}

pub(crate) fn clock(seconds: u32) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

fn draw_digits(canvas: &mut Canvas<'_>, mut right: i32, y: i32, text: &str) {
    for at in (0..text.len()).rev() {
        let lump = match &text[at..=at] {
            "%" => Name::new("WIPCNT"),
            ":" => Name::new("WICOLON"),
            digit => Name::new(&format!("WINUM{digit}")),
        };
        right -= canvas.label(right, y, Align::Right, lump, &text[at..=at]);
    }
}
