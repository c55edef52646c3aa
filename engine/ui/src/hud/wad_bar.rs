//! Doom's status bar, from STBAR and the patches that go with it.

use alloc::{format, rc::Rc, vec::Vec};
use core::array::from_fn;

use sector0_art::{Art, Picture};
use sector0_platform::{Frame, WIDTH};
use sector0_render::canvas::{self, Rect};
use sector0_wad::Name;

use super::face::Face;
use super::style::{BAR_TOP, BarStyle, ClippedFrame, Panel, Patch};
use super::values::{BarValues, FIRST_SLOT, KeyShape};

/// The top of the large numbers, the first key and the first row of arms.
const NUMBERS_TOP: i32 = BAR_TOP + 3;

pub struct WadBar {
    background: Rc<Picture>,
    arms_background: Patch,
    percent: Patch,
    minus: Patch,
    large: [Patch; 10],
    yellow: [Patch; 10],
    grey: [Patch; 10],
    /// The three cards, and the three skulls.
    keys: [Patch; 6],
    faces: Vec<(Face, Patch)>,
    /// What shows where the background has holes.
    black: u8,
}

impl WadBar {
    /// None unless the game has a background that spans the screen. A wider one is centred.
    pub fn load(art: &mut Art) -> Option<Self> {
        let background =
            art.picture(Name::new("STBAR")).filter(|background| background.width >= WIDTH)?;
        let black = art.nearest([0; 3]);
        let mut patch = |name: &str| art.picture(Name::new(name));
        Some(Self {
            background,
            arms_background: patch("STARMS"),
            percent: patch("STTPRCNT"),
            minus: patch("STTMINUS"),
            large: from_fn(|digit| patch(&format!("STTNUM{digit}"))),
            yellow: from_fn(|digit| patch(&format!("STYSNUM{digit}"))),
            grey: from_fn(|digit| patch(&format!("STGNUM{digit}"))),
            keys: from_fn(|key| patch(&format!("STKEYS{key}"))),
            faces: Face::all().map(|face| (face, patch(&face.lump()))).collect(),
            black,
        })
    }
}

impl BarStyle for WadBar {
    fn panel(&self, frame: &mut Frame, panel: Panel, values: &BarValues) {
        let (area, background) = (panel.area(self.edges()), &self.background);
        canvas::fill(frame, area, self.black);
        let left = background.left - (background.width - WIDTH) as i32 / 2;
        canvas::picture_within(frame, area, background, left, BAR_TOP);
        let mut clipped = ClippedFrame(frame, area);
        let mut percentage = |number, right| {
            clipped.number(&self.large, number, right, NUMBERS_TOP);
            clipped.put(&self.percent, right, NUMBERS_TOP);
        };
        match panel {
            Panel::Health => percentage(values.health, 90),
            Panel::Armour => percentage(values.armour, 221),
            Panel::Ammo => {
                if let Some(ammo) = values.ammo {
                    clipped.number(&self.large, ammo, 44, NUMBERS_TOP);
                }
            }
            Panel::Arms if let Some(frags) = values.frags => {
                let count = frags.unsigned_abs().min(if frags < 0 { 9 } else { 99 });
                clipped.number(&self.large, count, 138, NUMBERS_TOP);
                if frags < 0 {
                    clipped.put(&self.minus, 116, NUMBERS_TOP);
                }
            }
            Panel::Arms => {
                clipped.put(&self.arms_background, area.x, BAR_TOP);
                for (has, place) in values.listed_slots().zip(0..) {
                    let font = if has { &self.yellow } else { &self.grey };
                    let (x, y) = (111 + place % 3 * 12, NUMBERS_TOP + 1 + place / 3 * 10);
                    clipped.put(&font[usize::from(FIRST_SLOT) + place as usize], x, y);
                }
            }
            Panel::Face => {
                if let Some((_, patch)) = self.faces.iter().find(|it| it.0 == values.face) {
                    clipped.put(patch, area.x, BAR_TOP);
                }
            }
            Panel::Keys => self.keys(frame, area, 239, NUMBERS_TOP, values),
            Panel::Stock => {
                for ((have, most), row) in values.stock.into_iter().zip(0..) {
                    clipped.number(&self.yellow, have, 288, BAR_TOP + 5 + 6 * row);
                    clipped.number(&self.yellow, most, 314, BAR_TOP + 5 + 6 * row);
                }
            }
        }
    }

    fn keys(&self, frame: &mut Frame, clip: Rect, x: i32, y: i32, values: &BarValues) {
        for (colour, shape) in values.keys.into_iter().enumerate() {
            let Some(shape) = shape else { continue };
            let patch = &self.keys[colour + if shape == KeyShape::Skull { 3 } else { 0 }];
            ClippedFrame(frame, clip).put(patch, x, y + 10 * colour as i32);
        }
    }
}
