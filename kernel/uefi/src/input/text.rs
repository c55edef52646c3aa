//! The firmware's text input, for a keyboard that is neither USB nor PS/2.

use sector0_drivers::strokes::{ALT, CONTROL, SHIFT, key_of_character};
use sector0_platform::Key::{self, *};
use uefi::{Handle, proto::console::text::InputEx, table};
use uefi_raw::protocol::console::{
    KeyData, KeyShiftState, KeyToggleState, SimpleTextInputExProtocol,
};

use crate::firmware::share;

/// By UEFI's scan code, from 1.
#[rustfmt::skip]
const SPECIAL_KEYS: [Key; 23] = [
    ArrowUp, ArrowDown, ArrowRight, ArrowLeft, Home, End, Insert, Delete, PageUp, PageDown,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Escape,
];

const MODIFIERS: [(KeyShiftState, u8); 3] = [
    (KeyShiftState::LEFT_SHIFT.union(KeyShiftState::RIGHT_SHIFT), SHIFT),
    (KeyShiftState::LEFT_CONTROL.union(KeyShiftState::RIGHT_CONTROL), CONTROL),
    (KeyShiftState::LEFT_ALT.union(KeyShiftState::RIGHT_ALT), ALT),
];

/// It is used raw, since the wrapper drops the modifiers that come with "no keystroke".
pub struct TextInput(*mut SimpleTextInputExProtocol);

impl TextInput {
    pub fn open() -> Option<Self> {
        // SAFETY: the system table and its console stay for good, and `InputEx` is the raw protocol.
        unsafe {
            let console = Handle::from_ptr(table::system_table_raw()?.as_ref().stdin_handle)?;
            let input: *mut SimpleTextInputExProtocol =
                (&raw mut **share::<InputEx>(console).ok()?).cast();
            // This drops what was typed until now, and has modifiers reported with no other key.
            _ = ((*input).reset)(input, false.into());
            _ = ((*input).set_state)(input, &(KeyToggleState::VALID | KeyToggleState::EXPOSED));
            Some(Self(input))
        }
    }

    /// A keystroke and the modifiers.
    pub fn poll(&mut self) -> (Option<Key>, u8) {
        let mut data = KeyData::default();
        // SAFETY: the protocol stays for good.
        let has_key = unsafe { ((*self.0).read_key_stroke_ex)(self.0, &mut data) }.is_success();
        let special = usize::from(data.key.scan_code).checked_sub(1);
        let (key, implied) = match special {
            _ if !has_key => None,
            Some(place) => SPECIAL_KEYS.get(place).map(|&key| (key, 0)),
            None => u8::try_from(data.key.unicode_char).ok().and_then(key_of_character),
        }
        .unzip();
        let state = data.key_state.key_shift_state;
        let is_down = |flags| state.contains(KeyShiftState::VALID) && state.intersects(flags);
        let down = MODIFIERS.into_iter().filter(|it| is_down(it.0));
        (key, down.fold(implied.unwrap_or(0), |all, it| all | it.1))
    }
}
