//! The status bar of the built-in game, and of any other that has its pictures. It shows the weapon
//! in hand and the score, where Doom's has a table of arms and the stock.

use alloc::{format, rc::Rc};
use core::array::from_fn;

use sector0_art::{Art, Picture};
use sector0_platform::{Frame, WIDTH, font};
use sector0_render::canvas::{self, Rect};
use sector0_wad::Name;

use super::face::Face;
use super::style::{BAR_TOP, BarStyle, ClippedFrame, Edges, Panel, Patch};
use super::values::{BarValues, LOW_HEALTH, digits_up_to};

const DIGITS_TOP: i32 = BAR_TOP + 4;
const DIGIT_WIDTH: i32 = 11;
const CAPTION_TOP: i32 = BAR_TOP + 21;

pub struct BrassBar {
    background: Rc<Picture>,
    plain: [Patch; 10],
    low: [Patch; 10],
    golden: [Patch; 10],
    /// For each level of pain, and for death.
    hearts: [Patch; 6],
    /// For slots 1 to 3.
    weapons: [Patch; 3],
    keys: [Patch; 3],
    caption: u8,
    lit: u8,
}

impl BrassBar {
    /// None unless the game has a background that spans the screen.
    pub fn load(art: &mut Art) -> Option<Self> {
        let background =
            art.picture(Name::new("BARPLATE")).filter(|background| background.width == WIDTH)?;
        let (caption, lit) = (art.nearest([112, 160, 208]), art.nearest([255, 240, 170]));
        let mut patch = |stem: &str, n: usize| art.picture(Name::new(&format!("{stem}{n}")));
        Some(Self {
            background,
            plain: from_fn(|digit| patch("FIGS0", 48 + digit)),
            low: from_fn(|digit| patch("LOWS0", 48 + digit)),
            golden: from_fn(|digit| patch("CAPS0", 48 + digit)),
            hearts: from_fn(|pain| patch("BARLIFE", pain)),
            weapons: from_fn(|place| patch("BARARM", place + 1)),
            keys: from_fn(|colour| patch("BARKEY", colour)),
            caption,
            lit,
        })
    }
}

fn heart(face: Face) -> usize {
    match face {
        Face::Alive { pain, .. } => pain.into(),
        Face::Invulnerable => 0,
        Face::Dead => 5,
    }
}

impl BarStyle for BrassBar {
    fn edges(&self) -> Edges {
        [0, 48, 99, 141, 179, 229, 247, WIDTH as i32]
    }

    fn differs(&self, panel: Panel, old: &BarValues, new: &BarValues) -> bool {
        match panel {
            Panel::Arms => (old.slots, old.slot_in_hand) != (new.slots, new.slot_in_hand),
            Panel::Face => heart(old.face) != heart(new.face),
            Panel::Stock => old.score != new.score,
            _ => panel.differs(old, new),
        }
    }

    fn panel(&self, frame: &mut Frame, panel: Panel, values: &BarValues) {
        let area = panel.area(self.edges());
        let middle = area.x + area.width / 2 + 1;
        canvas::picture_within(frame, area, &self.background, 0, BAR_TOP);
        let most = if panel == Panel::Stock { 999_999 } else { 999 };
        let mut draw_number = |name: &str, numbers: &[Patch; 10], number: Option<u32>| {
            let left = middle - (name.len() * font::ADVANCE / 2) as i32;
            canvas::text(frame, left, CAPTION_TOP, self.caption, name);
            let Some(digits) = number.map(|it| digits_up_to(it, most)) else {
                return;
            };
            let right = middle + digits.clone().count() as i32 * DIGIT_WIDTH / 2 - 1;
            for (digit, place) in digits.zip(1..) {
                let patch = &numbers[usize::from(digit)];
                ClippedFrame(frame, area).put(patch, right - place * DIGIT_WIDTH, DIGITS_TOP + 1);
            }
        };
        let reddened = |is_low| if is_low { &self.low } else { &self.plain };
        let BarValues { ammo, health, armour, score, slots, slot_in_hand, .. } = *values;
        match panel {
            Panel::Ammo => draw_number("AMMO", reddened(ammo == Some(0)), ammo.map(u32::from)),
            Panel::Health => {
                draw_number("HEALTH", reddened(health <= LOW_HEALTH), Some(health.into()))
            }
            Panel::Armour => draw_number("ARMOUR", &self.plain, Some(armour.into())),
            Panel::Stock => draw_number(
                if values.frags.is_some() { "FRAGS" } else { "SCORE" },
                &self.golden,
                Some(score),
            ),
            Panel::Arms => {
                for (slot, digit) in (1_u16..).zip(["1", "2", "3"]) {
                    let place = usize::from(slot - 1);
                    let x = middle - 14 + 11 * place as i32;
                    if slot == slot_in_hand {
                        ClippedFrame(frame, area).put(
                            &self.weapons[place],
                            middle - 18,
                            DIGITS_TOP + 1,
                        );
                        canvas::text(frame, x, CAPTION_TOP, self.lit, digit);
                    } else if slots[place] {
                        canvas::text(frame, x, CAPTION_TOP, self.caption, digit);
                    }
                }
            }
            Panel::Face => {
                ClippedFrame(frame, area).put(&self.hearts[heart(values.face)], 148, DIGITS_TOP)
            }
            Panel::Keys => self.keys(frame, area, 233, DIGITS_TOP + 1, values),
        }
    }

    fn keys(&self, frame: &mut Frame, clip: Rect, x: i32, y: i32, values: &BarValues) {
        for ((shape, key), row) in values.keys.iter().zip(&self.keys).zip(0..) {
            if shape.is_some() {
                ClippedFrame(frame, clip).put(key, x - 1, y + 8 * row);
            }
        }
    }
}
