//! The devices that lead to other players' machines. Each is deaf until it is opened, and again
//! once it has been dropped.

use alloc::boxed::Box;

use crate::Serial;

/// The longest Ethernet frame, without its checksum.
pub const MAX_FRAME_BYTES: usize = 1514;
/// A serial port's speed is this, divided by a whole number.
pub const MAX_BAUD: u32 = 115_200;

/// Why a device cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum LinkError {
    #[error("there is no free serial port")]
    NoSerialPort,
    #[error("no NE2000 network card was found")]
    NoCard,
    #[error("the firmware offers no network card")]
    NoFirmwareCard,
}

/// Opens them.
pub trait Links {
    /// COM2, or else COM1, which the console then gives up for good.
    fn open_serial(&mut self, baud: u32) -> Result<Box<dyn SerialLink>, LinkError>;

    /// The first network card.
    fn open_ethernet(&mut self) -> Result<Box<dyn Ethernet>, LinkError>;
}

/// A serial port whose writes never wait.
pub trait SerialLink: Serial {
    /// How much has been written, and has not left yet.
    fn queued_bytes(&self) -> usize;
}

/// A network card. It takes the frames for its own address, and broadcasts.
pub trait Ethernet {
    /// Its own address.
    fn address(&self) -> [u8; 6];

    /// Takes the oldest frame, and gives its length. One that does not fit is dropped.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize>;

    /// Sends a frame of at least 60 bytes, or drops it.
    fn send(&mut self, frame: &[u8]);
}
