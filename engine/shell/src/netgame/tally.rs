//! The table of how each player did in a map.

use alloc::string::String;
use alloc::{format, vec::Vec};

use sector0_game::{Count, PlayerId, Standing, TICS_PER_SECOND, Tally, World};
use sector0_render::canvas::Rect;
use sector0_ui::{Align, Canvas, MIDDLE};
use sector0_wad::Name;

use crate::intermission::{clock, percentage};

const WIDTH: i32 = 272;
const ROW: i32 = 14;
const COLUMN: i32 = 60;
/// From the top of the panel to the names of the columns.
const HEAD: i32 = 46;

pub(super) struct Scores {
    title: String,
    /// In a deathmatch, the best is first.
    rows: Vec<(PlayerId, Standing)>,
    own: PlayerId,
    is_deathmatch: bool,
    tally: Tally,
    seconds: u32,
}

impl Scores {
    pub fn of(world: &World, title: &str) -> Self {
        let is_deathmatch = world.netgame().is_some_and(|it| it.is_deathmatch());
        let mut rows: Vec<(PlayerId, Standing)> = Vec::new();
        for row in world.standings() {
            let place = rows.iter().position(|it| is_deathmatch && it.1.frags < row.1.frags);
            rows.insert(place.unwrap_or(rows.len()), row);
        }
        let (own, seconds) = (world.console_player(), world.tic() / TICS_PER_SECOND);
        Self { title: title.into(), rows, own, is_deathmatch, tally: world.tally(), seconds }
    }

    /// With those of any who have left.
    pub fn seats(&self) -> u8 {
        self.rows.len() as u8
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let rows = self.rows.iter().filter(|it| !it.1.has_left);
        let height = HEAD + (rows.clone().count() as i32 + 1) * ROW + 26;
        let (left, top) = (MIDDLE - WIDTH / 2, (186 - height) / 2);
        canvas.panel(Rect::new(left, top, WIDTH, height));
        let heading = if self.is_deathmatch { "Deathmatch" } else { "Finished" };
        canvas.label(MIDDLE, top + 9, Align::Centre, Name::default(), heading);
        let title = canvas.fitted(&self.title, WIDTH - 20);
        canvas.text(MIDDLE, top + 28, Align::Centre, title);

        let mut y = top + HEAD;
        let mut draw_row = |name: &str, cells: [&str; 3]| {
            canvas.text(left + 14, y, Align::Left, name);
            for (cell, column) in cells.into_iter().rev().zip(0..) {
                canvas.text(left + WIDTH - 14 - column * COLUMN, y, Align::Right, cell);
            }
            y += ROW;
        };
        draw_row(
            "",
            if self.is_deathmatch {
                ["", "Frags", "Deaths"]
            } else {
                ["Kills", "Items", "Secrets"]
            },
        );
        for &(player, standing) in rows {
            let name = [player.name(), if player == self.own { " (you)" } else { "" }].concat();
            draw_row(&name, self.cells(standing).each_ref().map(String::as_str));
        }
        canvas.text(MIDDLE, y + 6, Align::Centre, &format!("Time {}", clock(self.seconds)));
        canvas.pen().footer("Enter goes on, for everybody.");
    }

    fn cells(
        &self,
        Standing { kills, items, secrets, frags, deaths, .. }: Standing,
    ) -> [String; 3] {
        if self.is_deathmatch {
            return [String::new(), format!("{frags}"), format!("{deaths}")];
        }
        let all =
            [(kills, self.tally.kills), (items, self.tally.items), (secrets, self.tally.secrets)];
        all.map(|(got, Count { of, .. })| format!("{}%", percentage(Count { got: got.into(), of })))
    }
}
