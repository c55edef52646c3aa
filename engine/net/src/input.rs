//! All that one player can send for one tic.

use sector0_game::{Buttons, Command};

/// What the keys give at a run.
const MAX_FORWARD: i8 = 50;
const MAX_SIDEWAYS: i8 = 40;
/// What the mouse and a key give together.
const MAX_TURN: i16 = 18_000;
const MAX_SLOT: u8 = 7;

/// A command, and perhaps a word to the other machines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// For the world.
    pub command: Command,
    /// For the game round it.
    pub signal: Option<Signal>,
}

/// What every machine acts on in the same tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// The next letter of a line of chat, in printable ASCII.
    Letter(u8),
    /// The end of that line.
    EndOfLine,
    /// Stops the world, or lets it go on.
    Pause,
    /// Goes on from a tally or a scene.
    Continue,
    /// Saves a co-op game in this slot, which is under 16.
    Save(u8),
    /// Ends the map.
    Exit,
}

impl Input {
    /// The nearest input that keys and a mouse could have given. Any other is a cheat.
    pub fn limited(self) -> Self {
        let Command { forward, left, turn, look, buttons, slot } = self.command;
        let command = Command {
            forward: forward.clamp(-MAX_FORWARD, MAX_FORWARD),
            left: left.clamp(-MAX_SIDEWAYS, MAX_SIDEWAYS),
            turn: turn.clamp(-MAX_TURN, MAX_TURN),
            look,
            buttons: buttons - Buttons::STRIDE - Buttons::REWIND,
            slot: if slot <= MAX_SLOT { slot } else { 0 },
        };
        let is_sound =
            |it: &Signal| !matches!(it, Signal::Letter(..b' ' | 0x7F..) | Signal::Save(16..));
        Self { command, signal: self.signal.filter(is_sound) }
    }
}

/// An input as it is sent. It has eight bytes, and most are 0:
///
/// ```text
///   | a bit for each byte that is not 0 | those bytes |
/// ```
#[derive(Clone, Copy, Default)]
pub(crate) struct Encoded([u8; 9]);

impl Encoded {
    pub fn of(Input { command, signal }: Input) -> Self {
        let signal = match signal {
            None => 0,
            Some(Signal::EndOfLine) => 1,
            Some(Signal::Pause) => 2,
            Some(Signal::Continue) => 3,
            Some(Signal::Exit) => 4,
            Some(Signal::Save(slot)) => 0x10 | slot,
            Some(Signal::Letter(letter)) => letter,
        };
        let (mut encoded, mut length) = ([0; 9], 1);
        for (place, &byte) in command.to_bytes().iter().chain([&signal]).enumerate() {
            encoded[0] |= u8::from(byte != 0) << place;
            encoded[length] = byte;
            length += usize::from(byte != 0);
        }
        Self(encoded)
    }

    /// Takes one off the front of some bytes.
    pub fn take(bytes: &mut &[u8]) -> Option<Self> {
        let own = bytes.split_off(..1 + bytes.first()?.count_ones() as usize)?;
        let mut encoded = [0; 9];
        encoded[..own.len()].copy_from_slice(own);
        Some(Self(encoded))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[..1 + self.0[0].count_ones() as usize]
    }

    /// None if it has no signal that there is.
    pub fn input(&self) -> Option<Input> {
        let (mut bytes, mut given) = ([0; 8], self.0[1..].iter());
        for (place, byte) in bytes.iter_mut().enumerate() {
            if self.0[0] >> place & 1 != 0 {
                *byte = *given.next()?;
            }
        }
        let [command @ .., signal] = bytes;
        let signal = match signal {
            0 => None,
            1 => Some(Signal::EndOfLine),
            2 => Some(Signal::Pause),
            3 => Some(Signal::Continue),
            4 => Some(Signal::Exit),
            0x10..0x20 => Some(Signal::Save(signal & 0xF)),
            b' '.. => Some(Signal::Letter(signal)),
            _ => return None,
        };
        Some(Input { command: Command::from_bytes(command), signal })
    }
}
