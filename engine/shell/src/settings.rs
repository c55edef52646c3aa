//! What the player can trade for speed.

use alloc::{format, string::String};
use core::ops::RangeInclusive;

use sector0_platform::{HEIGHT, WIDTH};
use sector0_render::{Viewport, canvas::Rect};

/// The view's sizes. Each is a tenth of the screen wider and taller than the last.
pub(crate) const VIEW_SIZES: RangeInclusive<u8> = 1..=7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Settings {
    /// One of [`VIEW_SIZES`].
    pub view_size: u8,
    /// Pixels are drawn two by two.
    pub low_detail: bool,
    pub shows_rate: bool,
}

impl Settings {
    /// The whole screen at full detail, with nothing over it.
    pub const DEFAULT: Self =
        Self { view_size: *VIEW_SIZES.end(), low_detail: false, shows_rate: false };

    /// Goes up or down the sizes, and stops at their ends. Gives a message for the player.
    pub fn resize_view(&mut self, steps: i8) -> String {
        let size = self.view_size.saturating_add_signed(steps);
        self.view_size = size.clamp(*VIEW_SIZES.start(), *VIEW_SIZES.end());
        format!("View size: {} of {}", self.view_size, VIEW_SIZES.end())
    }

    /// Gives a message for the player.
    pub fn switch_detail(&mut self) -> String {
        self.low_detail ^= true;
        if self.low_detail { "Detail: low" } else { "Detail: high" }.into()
    }

    pub fn viewport(self) -> Viewport {
        let steps_in = i32::from(VIEW_SIZES.end() - self.view_size);
        let (width, height) = (WIDTH as i32, HEIGHT as i32);
        let (x, y) = (steps_in * (width / 20), steps_in * (height / 20));
        Viewport {
            area: Rect::new(x, y, width - 2 * x, height - 2 * y),
            low_detail: self.low_detail,
        }
    }
}
