//! What the styles of status bar share: its panels, and drawing patches within one.

use alloc::rc::Rc;

use sector0_art::Picture;
use sector0_platform::{Frame, HEIGHT, WIDTH};
use sector0_render::canvas::{self, Rect};

use super::values::{BarValues, digits};

pub const BAR_TOP: i32 = crate::ABOVE_BAR.height;

/// The columns at which the panels start, and the end of the last.
pub type Edges = [i32; 8];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    Ammo,
    Health,
    Arms,
    Face,
    Armour,
    Keys,
    Stock,
}

impl Panel {
    pub const ALL: [Self; 7] =
        [Self::Ammo, Self::Health, Self::Arms, Self::Face, Self::Armour, Self::Keys, Self::Stock];

    pub fn area(self, edges: Edges) -> Rect {
        let (left, right) = (edges[self as usize], edges[self as usize + 1]);
        Rect::new(left, BAR_TOP, right - left, HEIGHT as i32 - BAR_TOP)
    }

    pub fn differs(self, old: &BarValues, new: &BarValues) -> bool {
        match self {
            Self::Ammo => old.ammo != new.ammo,
            Self::Health => old.health != new.health,
            Self::Arms => (old.slots, old.frags) != (new.slots, new.frags),
            Self::Face => old.face != new.face,
            Self::Armour => old.armour != new.armour,
            Self::Keys => old.keys != new.keys,
            Self::Stock => old.stock != new.stock,
        }
    }
}

/// One way for the bar to look.
pub trait BarStyle {
    /// Draws every pixel of a panel, and none outside it.
    fn panel(&self, frame: &mut Frame, panel: Panel, values: &BarValues);

    fn edges(&self) -> Edges {
        [0, 48, 104, 143, 179, 236, 249, WIDTH as i32]
    }

    /// Whether a panel looks different.
    fn differs(&self, panel: Panel, old: &BarValues, new: &BarValues) -> bool {
        panel.differs(old, new)
    }

    /// Draws the keys alone, one below another, from the top left corner of the first.
    fn keys(&self, frame: &mut Frame, clip: Rect, x: i32, y: i32, values: &BarValues);
}

/// A picture that the game may lack.
pub type Patch = Option<Rc<Picture>>;

/// A frame, and the part of it to draw in.
pub struct ClippedFrame<'a>(pub &'a mut Frame, pub Rect);

impl ClippedFrame<'_> {
    pub fn put(&mut self, patch: &Patch, x: i32, y: i32) {
        if let Some(picture) = patch {
            canvas::picture_within(self.0, self.1, picture, x, y);
        }
    }

    /// Every digit takes the width of the zero.
    pub fn number(&mut self, font: &[Patch; 10], number: u16, right: i32, y: i32) {
        let width = font[0].as_ref().map_or(0, |zero| zero.width as i32);
        for (digit, place) in digits(number).zip(1..) {
            self.put(&font[usize::from(digit)], right - place * width, y);
        }
    }
}
