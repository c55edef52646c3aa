//! Saved games.

use alloc::{string::String, vec::Vec};

impl crate::Shell {
    pub(crate) fn save_slot(&mut self, _: u8) -> Result<(), String> {
        Err("Saving is not written yet.".into())
    }

    pub(crate) fn load_slot(&mut self, _: u8) -> Result<(), String> {
        Err("Loading is not written yet.".into())
    }

    pub(crate) fn slot_titles(&mut self) -> Vec<Option<String>> {
        Vec::new()
    }
}
