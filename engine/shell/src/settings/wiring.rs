//! The settings that say where the sound cards are. They are in no menu.

use alloc::{format, string::String, vec::Vec};

use sector0_platform::Wiring;
use sector0_text::{Error, Token};

/// Obeys a line of the settings file, unless its word is for something else.
pub(super) fn set(wiring: &mut Wiring, word: &str, value: Token<'_>) -> Option<Result<(), Error>> {
    Some(match word {
        "sound-port" => port(value, 0x210, 0x280).map(|port| wiring.port = Some(port)),
        "midi-port" => port(value, 0x300, 0x360).map(|port| wiring.midi_port = Some(port)),
        "sound-irq" => value.integer(2, 15).map(|irq| wiring.irq = Some(irq as u8)),
        "sound-dma" => value.integer(0, 3).map(|dma| wiring.dma = Some(dma as u8)),
        _ => return None,
    })
}

/// The lines that were in the file.
pub(super) fn lines(Wiring { port, irq, dma, midi_port }: Wiring) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(port.map(|port| format!("sound-port {port:x}")));
    lines.extend(irq.map(|irq| format!("sound-irq {irq}")));
    lines.extend(dma.map(|dma| format!("sound-dma {dma}")));
    lines.extend(midi_port.map(|port| format!("midi-port {port:x}")));
    lines
}

/// In hexadecimal, as on the card's jumpers, with or without `0x` or `h`.
fn port(word: Token<'_>, least: u16, most: u16) -> Result<u16, Error> {
    let digits =
        word.text.trim_start_matches("0x").trim_start_matches("0X").trim_end_matches(['h', 'H']);
    let port = u16::from_str_radix(digits, 16).ok();
    let port = port.filter(|port| (least..=most).contains(port) && port % 16 == 0);
    port.ok_or_else(|| {
        word.expected(&format!("one of {least:x}, {:x} and so on to {most:x}", least + 16), "")
    })
}
