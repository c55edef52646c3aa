//! The names of lumps, textures and flats.

use core::cmp::Ordering;
use core::fmt::{self, Write};

use sector0_math::swap_bytes;

/// Up to eight bytes, in upper case and padded with zeros.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Name([u8; 8]);

impl Name {
    /// The first eight bytes of `text`.
    pub const fn new(text: &str) -> Self {
        Self::from_bytes(text.as_bytes())
    }

    /// A name as files store it. Editors leave junk after the first zero, and mix letter case.
    pub const fn from_bytes(bytes: &[u8]) -> Self {
        let mut name = [0; 8];
        let mut i = 0;
        while i < name.len() && i < bytes.len() && bytes[i] != 0 {
            name[i] = bytes[i].to_ascii_uppercase();
            i += 1;
        }
        Self(name)
    }

    /// The name without its padding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len())]
    }

    /// The name with its padding.
    pub const fn padded(self) -> [u8; 8] {
        self.0
    }
}

/// Alphabetical. The first half that differs is compared as a number, which is far quicker than by bytes.
impl Ord for Name {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let [own, other] = [u64::from_le_bytes(self.0), u64::from_le_bytes(other.0)];
        let shift = if own as u32 == other as u32 { 32 } else { 0 };
        swap_bytes((own >> shift) as u32).cmp(&swap_bytes((other >> shift) as u32))
    }
}

impl PartialOrd for Name {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |&byte: &u8| if byte.is_ascii_graphic() { char::from(byte) } else { '?' };
        self.as_bytes().iter().map(shown).try_for_each(|letter| out.write_char(letter))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
