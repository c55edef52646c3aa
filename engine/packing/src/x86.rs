//! Sorts the bytes of 32-bit x86 code into streams by what they mean, and puts them back.
//!
//! The same few instructions recur with other offsets and constants, which break up every match that
//! a compressor might find. Apart, the opcodes repeat at length, and each kind of number has its own
//! odds. A branch holds its target's place, not its distance, so all calls of a function are alike.
//!
//! ```text
//!   8B 44 24 10   83 C0 07   E8 rel32       opcodes   8B 44 83 C0 E8      index  24
//!   mov eax,      add eax,7  call           stack     10      constants  07      calls  target
//!     [esp+16]
//! ```
//!
//! Both directions parse alike, so any bytes come back whole. A wrong parse only packs worse.

use alloc::vec::Vec;

#[derive(Clone, Copy)]
enum Stream {
    Opcodes,
    IndexBytes,
    StackBytes,
    StackWords,
    OffsetBytes,
    OffsetWords,
    ConstantBytes,
    ConstantWords,
    ShortJumps,
    Jumps,
    Calls,
}

use Stream::*;

pub const STREAMS: usize = Calls as usize + 1;

/// Moves the next bytes of the code to or from a stream. None is the end of either.
trait Transfer {
    fn byte(&mut self, stream: Stream) -> Option<u8>;

    /// The four bytes of a branch.
    fn target(&mut self, stream: Stream) -> Option<()>;

    #[inline(always)]
    fn bytes(&mut self, stream: Stream, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.byte(stream).map(drop))
    }

    #[inline(always)]
    fn all(&mut self) {
        while self.instruction().is_some() {}
        // A branch may have been cut short.
        while self.byte(Opcodes).is_some() {}
    }

    #[inline(always)]
    fn instruction(&mut self) -> Option<()> {
        const OPERAND_SIZE_PREFIX: u8 = 0x66;
        let (mut opcode, mut word) = (self.byte(Opcodes)?, 4);
        if opcode == OPERAND_SIZE_PREFIX {
            (opcode, word) = (self.byte(Opcodes)?, 2);
        }
        let (has_modrm, mut constant) = match opcode {
            0x0F => match self.byte(Opcodes)? {
                0x80..=0x8F => return self.target(Jumps),
                0x0B | 0xC8..=0xCF => (false, 0),
                0xA4 | 0xAC | 0xBA => (true, 1),
                _ => (true, 0),
            },
            0x00..=0x3F => (opcode & 4 == 0, [0, 0, 0, 0, 1, word, 0, 0][usize::from(opcode & 7)]),
            0x70..=0x7F | 0xEB => return self.bytes(ShortJumps, 1),
            0xE8 => return self.target(Calls),
            0xE9 => return self.target(Jumps),
            0x84..=0x8F | 0xD0..=0xD3 | 0xF6 | 0xF7 | 0xFE | 0xFF => (true, 0),
            0x6B | 0x80 | 0x83 | 0xC0 | 0xC1 | 0xC6 => (true, 1),
            0x69 | 0x81 | 0xC7 => (true, word),
            0x6A | 0xA8 | 0xB0..=0xB7 => (false, 1),
            0x68 | 0xA0..=0xA3 | 0xA9 | 0xB8..=0xBF => (false, word),
            _ => (false, 0),
        };
        if has_modrm {
            const ESP: u8 = 4;
            const EBP: u8 = 5;
            let modrm = self.byte(Opcodes)?;
            let (mode, mut base) = (modrm >> 6, modrm & 7);
            // Of this group, only `test` has a constant.
            if opcode | 1 == 0xF7 && modrm & 0x38 == 0 {
                constant = if opcode == 0xF6 { 1 } else { word };
            }
            if mode != 3 && base == ESP {
                base = self.byte(IndexBytes)? & 7;
            }
            match (mode, base) {
                (1, ESP) => self.bytes(StackBytes, 1)?,
                (2, ESP) => self.bytes(StackWords, 4)?,
                (1, _) => self.bytes(OffsetBytes, 1)?,
                (2, _) | (0, EBP) => self.bytes(OffsetWords, 4)?,
                _ => {}
            }
        }
        self.bytes(if constant == 1 { ConstantBytes } else { ConstantWords }, constant)
    }
}

struct Splitter<'a> {
    code: &'a [u8],
    /// The place of the code's end in the program.
    end: usize,
    streams: [Vec<u8>; STREAMS],
}

impl Transfer for Splitter<'_> {
    fn byte(&mut self, stream: Stream) -> Option<u8> {
        let byte = *self.code.split_off_first()?;
        self.streams[stream as usize].push(byte);
        Some(byte)
    }

    fn target(&mut self, stream: Stream) -> Option<()> {
        let distance = u32::from_le_bytes(*self.code.split_off(..4)?.first_chunk()?);
        let target = distance.wrapping_add((self.end - self.code.len()) as u32);
        self.streams[stream as usize].extend(target.to_be_bytes());
        Some(())
    }
}

/// The streams of the code that lies `start` bytes into a program.
pub fn split(code: &[u8], start: usize) -> [Vec<u8>; STREAMS] {
    let mut splitter = Splitter { code, end: start + code.len(), streams: Default::default() };
    splitter.all();
    splitter.streams
}

struct Joiner<'a> {
    code: &'a mut [u8],
    end: usize,
    streams: [&'a [u8]; STREAMS],
}

impl Transfer for Joiner<'_> {
    #[inline(always)]
    fn byte(&mut self, stream: Stream) -> Option<u8> {
        let byte = *self.streams[stream as usize].split_off_first()?;
        *self.code.split_off_first_mut()? = byte;
        Some(byte)
    }

    #[inline(always)]
    fn target(&mut self, stream: Stream) -> Option<()> {
        let target = *self.streams[stream as usize].split_off(..4)?.first_chunk()?;
        let place = self.code.split_off_mut(..4)?.first_chunk_mut()?;
        let target = sector0_math::swap_bytes(u32::from_le_bytes(target));
        let distance = target.wrapping_sub((self.end - self.code.len()) as u32);
        *place = distance.to_le_bytes();
        Some(())
    }
}

/// The reverse of [`split`].
#[inline(never)]
pub fn join(streams: [&[u8]; STREAMS], code: &mut [u8], start: usize) {
    Joiner { end: start + code.len(), code, streams }.all();
}
