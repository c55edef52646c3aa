//! The status bar in a game's own pictures, at the places for which they are drawn.

use alloc::{format, rc::Rc, vec::Vec};
use core::array::from_fn;

use sector0_art::{Art, Picture};
use sector0_platform::{Frame, WIDTH};
use sector0_render::canvas::{self, Rect};
use sector0_wad::Name;

use super::bar::{BAR_TOP, Panel, Style};
use super::face::Face;
use super::readings::{FIRST_SLOT, KeyShape, Readings, digits};

/// The top of the large numbers, the first key and the first row of arms.
const NUMBERS_TOP: i32 = BAR_TOP + 3;

/// A picture that the game may lack.
pub type Piece = Option<Rc<Picture>>;

pub struct WadBar {
    plate: Rc<Picture>,
    arms_plate: Piece,
    percent: Piece,
    large: [Piece; 10],
    yellow: [Piece; 10],
    grey: [Piece; 10],
    /// The three cards, and the three skulls.
    keys: [Piece; 6],
    faces: Vec<(Face, Piece)>,
    /// What shows where the plate has holes.
    black: u8,
}

impl WadBar {
    /// None unless the game has a plate that spans the screen. A wider one is centred.
    pub fn load(art: &mut Art) -> Option<Self> {
        let plate = art.picture(Name::new("STBAR")).filter(|plate| plate.width >= WIDTH)?;
        let black = art.nearest([0; 3]);
        let mut piece = |name: &str| art.picture(Name::new(name));
        Some(Self {
            plate,
            arms_plate: piece("STARMS"),
            percent: piece("STTPRCNT"),
            large: from_fn(|digit| piece(&format!("STTNUM{digit}"))),
            yellow: from_fn(|digit| piece(&format!("STYSNUM{digit}"))),
            grey: from_fn(|digit| piece(&format!("STGNUM{digit}"))),
            keys: from_fn(|key| piece(&format!("STKEYS{key}"))),
            faces: Face::all().map(|face| (face, piece(&face.lump()))).collect(),
            black,
        })
    }
}

/// A frame, and the part of it to draw in.
pub struct Brush<'a>(pub &'a mut Frame, pub Rect);

impl Brush<'_> {
    pub fn put(&mut self, piece: &Piece, x: i32, y: i32) {
        if let Some(picture) = piece {
            canvas::picture_within(self.0, self.1, picture, x, y);
        }
    }

    /// Every digit takes the width of the zero.
    fn number(&mut self, font: &[Piece; 10], number: u16, right: i32, y: i32) {
        let width = font[0].as_ref().map_or(0, |zero| zero.width as i32);
        for (digit, place) in digits(number).zip(1..) {
            self.put(&font[usize::from(digit)], right - place * width, y);
        }
    }
}

impl Style for WadBar {
    fn panel(&self, frame: &mut Frame, panel: Panel, readings: &Readings) {
        let (area, plate) = (panel.area(self.edges()), &self.plate);
        canvas::fill(frame, area, self.black);
        let left = plate.left - (plate.width - WIDTH) as i32 / 2;
        canvas::picture_within(frame, area, plate, left, BAR_TOP);
        let mut brush = Brush(frame, area);
        let mut percentage = |number, right| {
            brush.number(&self.large, number, right, NUMBERS_TOP);
            brush.put(&self.percent, right, NUMBERS_TOP);
        };
        match panel {
            Panel::Health => percentage(readings.health, 90),
            Panel::Armour => percentage(readings.armour, 221),
            Panel::Ammo => {
                if let Some(ammo) = readings.ammo {
                    brush.number(&self.large, ammo, 44, NUMBERS_TOP);
                }
            }
            Panel::Arms => {
                brush.put(&self.arms_plate, area.x, BAR_TOP);
                for (has, place) in readings.listed_slots().zip(0..) {
                    let font = if has { &self.yellow } else { &self.grey };
                    let (x, y) = (111 + place % 3 * 12, NUMBERS_TOP + 1 + place / 3 * 10);
                    brush.put(&font[usize::from(FIRST_SLOT) + place as usize], x, y);
                }
            }
            Panel::Face => {
                if let Some((_, piece)) = self.faces.iter().find(|it| it.0 == readings.face) {
                    brush.put(piece, area.x, BAR_TOP);
                }
            }
            Panel::Keys => self.keys(frame, area, 239, NUMBERS_TOP, readings),
            Panel::Stock => {
                for ((have, most), row) in readings.stock.into_iter().zip(0..) {
                    brush.number(&self.yellow, have, 288, BAR_TOP + 5 + 6 * row);
                    brush.number(&self.yellow, most, 314, BAR_TOP + 5 + 6 * row);
                }
            }
        }
    }

    fn keys(&self, frame: &mut Frame, clip: Rect, x: i32, y: i32, readings: &Readings) {
        for (colour, shape) in readings.keys.into_iter().enumerate() {
            let Some(shape) = shape else { continue };
            let piece = &self.keys[colour + if shape == KeyShape::Skull { 3 } else { 0 }];
            Brush(frame, clip).put(piece, x, y + 10 * colour as i32);
        }
    }
}
