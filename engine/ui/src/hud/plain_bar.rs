//! The status bar of a game that has no pictures for one: dark panels on grey.

use sector0_art::Art;
use sector0_platform::{Frame, font};
use sector0_render::canvas::{self, Rect};

use super::face::Face;
use super::style::{BAR_TOP, BarStyle, Panel};
use super::values::{BarValues, FIRST_SLOT, KeyShape, LOW_HEALTH, digits};

const ADVANCE: i32 = font::ADVANCE as i32;

/// Small pictures, as rows of bits with the highest leftmost.
const HALF_HEART: [u8; 11] = [0x38, 0x7C, 0xFE, 0xFE, 0xFE, 0xFE, 0x7E, 0x3E, 0x1E, 0x0E, 0x06];
const CARD: [u8; 7] = [0x7C, 0x44, 0x7C, 0x7C, 0x7C, 0x7C, 0x78];
const SKULL: [u8; 7] = [0x7C, 0xFE, 0x92, 0xFE, 0x6C, 0x7C, 0x54];

/// A colour, and a darker one for the lower half of what is drawn in it.
type Tones = [u8; 2];

pub struct PlainBar {
    black: u8,
    background: u8,
    shine: u8,
    unlit: Tones,
    white: Tones,
    amber: Tones,
    red: Tones,
    green: Tones,
    blue: Tones,
}

impl PlainBar {
    pub fn new(art: &Art) -> Self {
        let tones =
            |colour: [u8; 3]| [colour, colour.map(|it| it - it / 4)].map(|it| art.nearest(it));
        Self {
            black: art.nearest([8; 3]),
            background: art.nearest([68, 70, 76]),
            shine: art.nearest([124, 126, 132]),
            unlit: tones([56; 3]),
            white: tones([232; 3]),
            amber: tones([255, 200, 72]),
            red: tones([240, 48, 40]),
            green: tones([104, 216, 96]),
            blue: tones([88, 128, 255]),
        }
    }

    /// A large number over its name.
    fn draw_number(
        &self,
        frame: &mut Frame,
        area: Rect,
        name: &str,
        number: Option<u16>,
        tones: Tones,
    ) {
        self.caption(frame, area, name);
        let Some(digits) = number.map(digits) else { return };
        let right = area.x + area.width / 2 + digits.clone().count() as i32 * ADVANCE + 1;
        for (digit, place) in digits.zip(1..) {
            let glyph = font::glyph(char::from(b'0' + digit));
            draw_bitmap(frame, &glyph, (right - place * 2 * ADVANCE, BAR_TOP + 5), 2, tones);
        }
    }

    fn caption(&self, frame: &mut Frame, area: Rect, name: &str) {
        let x = area.x + (area.width + 1 - name.len() as i32 * ADVANCE) / 2;
        canvas::text(frame, x, BAR_TOP + 22, self.white[1], name);
    }

    /// A heart stands for the face: its colour, and the rows that have drained from its top.
    fn heart_for(&self, face: Face) -> (Tones, u8) {
        match face {
            Face::Dead => (self.unlit, 0),
            Face::Invulnerable => (self.amber, 0),
            Face::Alive { pain, .. } => (self.red, 2 * pain),
        }
    }

    fn heart(&self, frame: &mut Frame, area: Rect, face: Face) {
        let (tones, drained) = self.heart_for(face);
        for (&bits, row) in HALF_HEART.iter().zip(0..) {
            let (middle, y) = (area.x + area.width / 2, BAR_TOP + 5 + 2 * i32::from(row));
            let [lit, shaded] = if row < drained { self.unlit } else { tones };
            draw_bitmap(frame, &[bits], (middle - 14, y), 2, [lit; 2]);
            draw_bitmap(frame, &[bits.reverse_bits()], (middle - 2, y), 2, [shaded; 2]);
        }
    }

    /// A gauge for each kind of ammunition.
    fn gauges(&self, frame: &mut Frame, area: Rect, stock: [(u16, u16); 4]) {
        let tones = [self.amber, self.red, self.green, self.blue];
        for (((have, most), tones), row) in stock.into_iter().zip(tones).zip(0..) {
            let track = Rect::new(area.x + 5, BAR_TOP + 6 + 6 * row, area.width - 10, 4);
            let share = (u32::from(have) * track.width as u32).div_ceil(most.max(1).into());
            let filled = Rect { width: track.width.min(share as i32), ..track };
            canvas::fill(frame, track, self.unlit[1]);
            canvas::fill(frame, filled, tones[1]);
            canvas::fill(frame, Rect { height: 2, ..filled }, tones[0]);
        }
    }
}

impl BarStyle for PlainBar {
    fn panel(&self, frame: &mut Frame, panel: Panel, values: &BarValues) {
        let area = panel.area(self.edges());
        let well = Rect::new(area.x + 1, area.y + 3, area.width - 3, area.height - 5);
        canvas::fill(frame, area, self.background);
        canvas::fill(frame, Rect { height: 1, ..area }, self.shine);
        canvas::fill(frame, Rect { x: well.x + 1, y: well.y + 1, ..well }, self.shine);
        canvas::fill(frame, well, self.black);
        match panel {
            Panel::Ammo => self.draw_number(frame, area, "AMMO", values.ammo, self.amber),
            Panel::Health => {
                let tones = if values.health <= LOW_HEALTH { self.red } else { self.white };
                self.draw_number(frame, area, "HEALTH", Some(values.health), tones);
            }
            Panel::Armour => {
                self.draw_number(frame, area, "ARMOUR", Some(values.armour), self.green)
            }
            Panel::Arms if values.frags.is_some() => self.draw_number(
                frame,
                area,
                "FRAGS",
                Some(values.score.min(99) as u16),
                self.amber,
            ),
            Panel::Arms => {
                self.caption(frame, area, "ARMS");
                for (has, place) in values.listed_slots().zip(0..) {
                    let glyph = font::glyph(char::from(b'0' + FIRST_SLOT + place as u8));
                    let at = (area.x + 7 + place % 3 * 10, BAR_TOP + 5 + place / 3 * 8);
                    draw_bitmap(
                        frame,
                        &glyph,
                        at,
                        1,
                        [if has { self.amber } else { self.unlit }[0]; 2],
                    );
                }
            }
            Panel::Face => self.heart(frame, area, values.face),
            Panel::Keys => self.keys(frame, area, area.x + 3, BAR_TOP + 4, values),
            Panel::Stock => self.gauges(frame, area, values.stock),
        }
    }

    fn differs(&self, panel: Panel, old: &BarValues, new: &BarValues) -> bool {
        match panel {
            Panel::Face => self.heart_for(old.face) != self.heart_for(new.face),
            _ => panel.differs(old, new),
        }
    }

    fn keys(&self, frame: &mut Frame, _: Rect, x: i32, y: i32, values: &BarValues) {
        let tones = [self.blue, self.amber, self.red];
        for ((shape, tones), row) in values.keys.into_iter().zip(tones).zip(0..) {
            let Some(shape) = shape else { continue };
            let bits = if shape == KeyShape::Skull { &SKULL } else { &CARD };
            draw_bitmap(frame, bits, (x, y + 9 * row), 1, tones);
        }
    }
}

/// Draws each bit that is set as a square.
fn draw_bitmap(frame: &mut Frame, rows: &[u8], (x, y): (i32, i32), side: i32, tones: Tones) {
    for (&bits, row) in rows.iter().zip(0..) {
        for column in (0..8).filter(|column| bits << column & 0x80 != 0) {
            let square = Rect::new(x + column * side, y + row * side, side, side);
            canvas::fill(frame, square, tones[usize::from(row >= 4)]);
        }
    }
}
