//! A USB keyboard that the BIOS drives, without imitating an 8042.
//!
//! Such a BIOS reads the keyboard in its timer's handler, so the kernel has the loader run that
//! handler at each tick. The keys then come by one of two ways, and never by both:
//!
//! ```text
//! INT 08h --+-- INT 15h, AH=4Fh -- make and break codes -- the 8042's queue, as if from there
//!           '-- INT 16h ---------- keystrokes ------------ here
//! ```
//!
//! The first is the BIOS's offer to let a program see each scan code. The loader takes them all.

use sector0_handover::{KEYBOARD_POLL_VECTOR, Registers};
use sector0_platform::Key;

use crate::{bios::Bios, strokes::key_of_scan_code};

/// Whether the PC has a USB controller. On any other, there is no need to ask the BIOS for keys.
pub fn has_usb(bios: &mut impl Bios) -> bool {
    const PCI_SERVICE: u8 = 0x1A;
    const FIND_CLASS: u32 = 0xB103;
    const UHCI_OHCI_EHCI_XHCI: [u32; 4] = [0x0C_0300, 0x0C_0310, 0x0C_0320, 0x0C_0330];
    UHCI_OHCI_EHCI_XHCI.into_iter().any(|ecx| {
        let ask = Registers { eax: FIND_CLASS, ecx, ..Registers::default() };
        let answer = bios.call(PCI_SERVICE, ask);
        // A BIOS from before PCI may change nothing.
        !answer.failed() && answer.eax & 0xFF00 == 0
    })
}

/// Has the BIOS read its keyboard. Gives a keystroke and the modifiers, for [`Strokes`](crate::strokes::Strokes).
pub fn poll(bios: &mut impl Bios) -> (Option<Key>, u8) {
    let answer = bios.call(KEYBOARD_POLL_VECTOR, Registers::default());
    let [character, code, ..] = answer.ebx.to_le_bytes();
    // The flags are right Shift, left Shift, Ctrl and Alt.
    let flags = answer.eax as u8;
    (key_of_keystroke(code, character), flags >> 1 & 7 | flags & 1)
}

/// A keystroke's code is the key's scan code, except that Shift, Ctrl and Alt renumber some keys.
fn key_of_keystroke(code: u8, character: u8) -> Option<Key> {
    const GREY: u8 = 0xE0;
    /// The codes with Ctrl of the keys from Home to Delete.
    const WITH_CONTROL: [u8; 13] =
        [0x77, 0x8D, 0x84, 0x8E, 0x73, 0x8F, 0x74, 0x90, 0x75, 0x91, 0x76, 0x92, 0x93];
    const HOME: u8 = 0x47;
    const F1: u8 = 0x3B;
    const F11: u8 = 0x57;
    let is_grey = character == GREY;
    match code {
        0x54..=0x71 => key_of_scan_code(F1 + (code - 0x54) % 10, false),
        // Alt with the row of digits.
        0x78..=0x83 => key_of_scan_code(code - 0x76, false),
        0x85..=0x8C => key_of_scan_code(F11 + (code - 0x85) % 2, false),
        // Alt with a grey key.
        0x97..=0xA3 => key_of_scan_code(code - 0x50, true),
        GREY => Some(if character == b'/' { Key::NumpadDivide } else { Key::NumpadEnter }),
        ..0x54 => key_of_scan_code(code, is_grey),
        _ => {
            let place = WITH_CONTROL.iter().position(|&it| it == code)?;
            key_of_scan_code(HOME + place as u8, is_grey)
        }
    }
}
