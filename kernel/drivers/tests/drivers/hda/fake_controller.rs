//! An HDA controller, which answers verbs at once and plays when it is told to.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{cell::RefCell, rc::Rc};

use sector0_drivers::sound::pci::{DmaMemory, Function, Space, Width};

use super::fake_codec::Codec;

const ADDRESS: u32 = 0x7654_0000;
/// The first descriptor for output, after four for input.
const STREAM: u32 = 0x100;

pub struct State {
    pub codecs: BTreeMap<u32, Codec>,
    /// The class and subclass.
    pub class: u32,
    /// The length of both rings of the link: 16 or 256.
    pub entries: u32,
    pub micros: u64,
    registers: BTreeMap<u32, u32>,
    words: &'static [AtomicU32; DmaMemory::WORDS],
}

#[derive(Clone)]
pub struct Controller(pub Rc<RefCell<State>>);

impl Controller {
    /// With these codecs, each at its address.
    pub fn new<const N: usize>(codecs: [(u32, Codec); N]) -> Self {
        let words = Vec::from_iter((0..DmaMemory::WORDS).map(|_| AtomicU32::new(0)));
        let (words, registers) = (words.leak()[..].try_into().unwrap(), BTreeMap::new());
        let codecs = codecs.into();
        Self(Rc::new(
            State { codecs, class: 0x0403, entries: 256, micros: 0, registers, words }.into(),
        ))
    }

    /// The next frames of the stream, by way of its list of buffers.
    pub fn play(&self, frames: usize) -> Vec<[i16; 2]> {
        let state = &mut *self.0.borrow_mut();
        assert_eq!([0, 2, 0x12].map(|at| state.get(STREAM + at)), [2, 0x10, 0x11]);
        let [list, length, mut position] = [0x18, 8, 4].map(|at| state.get(STREAM + at));
        let buffer_bytes = state.word(list + 8).load(Relaxed);
        assert_eq!((state.get(STREAM + 0xC) + 1) * buffer_bytes, length);
        let next = |_| {
            let buffer = state.word(list + position / buffer_bytes * 16).load(Relaxed);
            let frame = state.word(buffer + position % buffer_bytes).load(Relaxed);
            position = (position + 4) % length;
            [frame as i16, (frame >> 16) as i16]
        };
        let played = (0..frames).map(next).collect();
        state.registers.insert(STREAM + 4, position);
        played
    }
}

impl State {
    pub fn get(&self, register: u32) -> u32 {
        self.registers.get(&register).copied().unwrap_or(0)
    }

    fn word(&self, address: u32) -> &AtomicU32 {
        &self.words[(address - ADDRESS) as usize / 4]
    }

    fn send_verb(&mut self, at: u32) {
        assert!(at < self.entries && self.get(0x5C) & 2 != 0);
        let verb = self.word(self.get(0x40) + 4 * at).load(Relaxed);
        let codec = self.codecs.get_mut(&(verb >> 28)).expect("no codec is there");
        if let Some(response) = codec.answer((verb >> 20) as u8, verb & 0xF_FFFF) {
            let at = (self.get(0x58) + 1) % self.entries;
            self.word(self.get(0x50) + 8 * at).store(response, Relaxed);
            self.registers.insert(0x58, at);
        }
    }
}

impl Function for Controller {
    fn read(&mut self, space: Space, offset: u32, _: Width) -> u32 {
        let state = self.0.borrow();
        match (space, offset) {
            (Space::Config, 0x00) => 0x9DC8_8086,
            (Space::Config, 0x08) => state.class << 16,
            (Space::Config, 0x10) => 0xF000_0004,
            (Space::Memory, 0x00) => 0x4401,
            (Space::Memory, 0x0E) => state.codecs.keys().map(|address| 1 << address).sum(),
            (Space::Memory, 0x4E | 0x5E) => 0x10 << (state.entries.ilog2() / 4),
            (Space::Memory, _) => state.get(offset),
            _ => panic!("there is no register {offset:x} in {space:?}"),
        }
    }

    fn write(&mut self, space: Space, offset: u32, _: Width, value: u32) {
        let mut state = self.0.borrow_mut();
        assert!(space == Space::Memory && (offset == 0x08 || state.get(0x08) == 1));
        state.registers.insert(offset, if offset == 0x58 { 0 } else { value });
        if offset == 0x48 && state.get(0x4C) & 2 != 0 {
            state.send_verb(value);
        }
    }

    fn enable(&mut self) -> Option<DmaMemory> {
        let state = self.0.borrow();
        assert_eq!(state.class >> 8, 4, "it is no sound card");
        Some(DmaMemory { words: state.words, address: ADDRESS })
    }

    fn flush(_: &[AtomicU32]) {}

    fn stall(&mut self, micros: u32) {
        self.0.borrow_mut().micros += u64::from(micros);
    }
}
