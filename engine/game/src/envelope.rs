//! What saves and replays are wrapped in.
//!
//! ```text
//!   | mark: 4 bytes | version: 1 | contents, as postcard encodes them | CRC-32 of all that: 4 |
//! ```

use alloc::vec::Vec;
use core::fmt;

use postcard::ser_flavors::Flavor;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use sector0_memory::{CheckedReserve, NoMemory, in_full, push};

pub use sector0_level::CRC_32;

/// Why a save or a replay cannot be made or used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("it is not a {0}")]
    Foreign(&'static str),
    #[error("it has version {found}, and this release reads version {known}")]
    Version { found: u8, known: u8 },
    #[error("it is damaged")]
    Damaged,
    #[error("there is not enough memory")]
    NoMemory,
}

impl From<NoMemory> for Error {
    fn from(_: NoMemory) -> Self {
        Self::NoMemory
    }
}

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// What messages call it.
    pub noun: &'static str,
    /// What it starts with.
    pub mark: [u8; 4],
    /// The version that is written. Earlier ones are opened too.
    pub version: u8,
}

impl Envelope {
    /// The bytes of a file.
    pub fn seal(&self, contents: &impl Serialize) -> Result<Vec<u8>, Error> {
        let mut bytes = [&self.mark[..], &[self.version]].concat();
        append(&mut bytes, contents)?;
        let sum = CRC_32.checksum(&bytes).to_le_bytes();
        append(&mut bytes, &sum)?;
        Ok(bytes)
    }

    /// The contents of a whole and unharmed file.
    pub fn open<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, Error> {
        self.contents(bytes)?;
        let (sealed, sum) = bytes.split_last_chunk().ok_or(Error::Damaged)?;
        match CRC_32.checksum(sealed) == u32::from_le_bytes(*sum) {
            true => self.peek(sealed),
            false => Err(Error::Damaged),
        }
    }

    /// The first of the contents, from the start of a file and unchecked.
    pub fn peek<'a, T: Deserialize<'a>>(&self, bytes: &'a [u8]) -> Result<T, Error> {
        take(&mut self.contents(bytes)?)
    }

    fn contents<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Error> {
        match bytes.strip_prefix(&self.mark).ok_or(Error::Foreign(self.noun))? {
            [version, contents @ ..] if (1..=self.version).contains(version) => Ok(contents),
            [found, ..] => Err(Error::Version { found: *found, known: self.version }),
            [] => Err(Error::Damaged),
        }
    }
}

/// Reads a last field that a file may end without.
pub fn or_none<'a, T: Deserialize<'a>, D: Deserializer<'a>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(from).unwrap_or(None))
}

/// Decodes a value from the front of `bytes`, and moves past it.
pub(crate) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Error> {
    let value;
    (value, *bytes) = in_full(|| postcard::take_from_bytes(bytes))?.map_err(|_| Error::Damaged)?;
    Ok(value)
}

/// Encodes a value at the end of `bytes`.
pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) -> Result<(), Error> {
    Sink::Bytes(bytes).append(value)
}

pub(crate) fn append_bytes(bytes: &mut Vec<u8>, more: &[u8]) -> Result<(), NoMemory> {
    bytes.checked_reserve(more.len()).map(|()| bytes.extend_from_slice(more))
}

/// The CRC-32 of all that `feed` appends.
pub(crate) fn checksum(feed: &mut dyn FnMut(&mut Sink<'_>)) -> u32 {
    let mut digest = CRC_32.digest();
    feed(&mut Sink::Checksum(&mut digest));
    digest.finalize()
}

/// Where encoded values go. It is one type, so that the kernel has one copy of each encoder.
pub(crate) enum Sink<'a> {
    /// Postcard's own vector would panic when memory runs out.
    Bytes(&'a mut Vec<u8>),
    Checksum(&'a mut crc::Digest<'static, u32>),
}

impl Sink<'_> {
    pub fn append(&mut self, value: &impl Serialize) -> Result<(), Error> {
        postcard::serialize_with_flavor(value, self).map_err(|_| Error::NoMemory)
    }

    #[inline(always)]
    fn push(&mut self, byte: u8) -> postcard::Result<()> {
        match self {
            Self::Bytes(bytes) if bytes.len() < bytes.capacity() => bytes.push(byte),
            _ => return self.push_slowly(byte),
        }
        Ok(())
    }

    #[inline(never)]
    fn push_all(&mut self, more: &[u8]) -> postcard::Result<()> {
        match self {
            Self::Checksum(digest) => digest.update(more),
            Self::Bytes(_) => more.iter().try_for_each(|&byte| self.push(byte))?,
        }
        Ok(())
    }

    #[inline(never)]
    fn push_slowly(&mut self, byte: u8) -> postcard::Result<()> {
        match self {
            Self::Bytes(bytes) => {
                bytes.checked_reserve(1).map_err(|_| postcard::Error::SerializeBufferFull)?;
                bytes.push(byte);
            }
            Self::Checksum(digest) => digest.update(&[byte]),
        }
        Ok(())
    }
}

impl Flavor for &mut Sink<'_> {
    type Output = ();

    /// Nearly all that comes here is a number of a few bytes, which a call to copy would slow.
    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match bytes {
            &[byte] => self.try_push(byte),
            _ => self.push_all(bytes),
        }
    }

    #[inline(never)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.push(byte)
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Decodes a list. Serde's own way reserves what the file claims, and panics if that is not there.
pub fn list<'a, D: Deserializer<'a>, T: Deserialize<'a>>(from: D) -> Result<Vec<T>, D::Error> {
    struct Gather<T>(Vec<T>);

    impl<'a, T: Deserialize<'a>> Visitor<'a> for Gather<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list")
        }

        fn visit_seq<Items: SeqAccess<'a>>(
            mut self,
            mut items: Items,
        ) -> Result<Vec<T>, Items::Error> {
            while let Some(item) = items.next_element()? {
                push(&mut self.0, item).map_err(de::Error::custom)?;
            }
            Ok(self.0)
        }
    }

    from.deserialize_seq(Gather(Vec::new()))
}
