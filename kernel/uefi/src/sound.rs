//! Sound cards.

use sector0_platform::{Audio, Silence};

pub fn driver() -> impl Audio {
    Silence
}
