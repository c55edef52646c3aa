//! All that a player can ask of the world in one tic.

bitflags::bitflags! {
    /// What is held down.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u8 {
        /// Works the wall ahead, once for each press.
        const USE = 1;
    }
}

/// One tic of input. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// The push ahead, in 32nds of a map unit per tic per tic.
    pub forward: i8,
    /// The push to the left, in the same units.
    pub left: i8,
    /// The turn to the left, in 65536ths of a circle.
    pub turn: i16,
    /// What is held down.
    pub buttons: Buttons,
}
