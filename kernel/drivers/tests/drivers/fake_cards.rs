//! A PC with sound cards, in which a port takes a microsecond and interrupts call the handlers.
//!
//! It panics at whatever would upset real hardware, or touch another device.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use sector0_drivers::{
    ports::Ports,
    sound::{Board, Driver, Ring, on_card_irq, on_tick},
};
use sector0_handover::Sound;

use crate::fake_mpu::Mpu;

pub const TICK_MICROS: u64 = 7143;
const RING_ADDRESS: u32 = 0x4_C000;

#[derive(Default)]
pub struct Blaster {
    pub port: u16,
    pub irq: u8,
    pub dma: u8,
    pub version: u8,
    /// It stays busy once it has taken this many more bytes.
    pub takes: Option<u32>,
    pub is_qemus: bool,
    pub is_speaker_on: bool,
    pub mixer: Vec<(u8, u8)>,
    pub bytes_per_second: u64,
    pub is_stereo: bool,
    /// What it has played.
    pub output: Vec<u8>,
    pub transfer: Option<Transfer>,
    reset_at: Option<u64>,
    command: Vec<u8>,
    answers: VecDeque<u8>,
    mixer_register: u8,
    block: usize,
    is_fast: bool,
    is_interrupting: bool,
    /// Millionths of a byte.
    owed: u64,
}

pub struct Transfer {
    left: usize,
    loops: bool,
}

impl Blaster {
    pub fn new(version: u8, port: u16, irq: u8, dma: u8) -> Self {
        Self { version, port, irq, dma, ..Self::default() }
    }

    /// Says whether the card is to interrupt.
    fn obey(&mut self, byte: u8) -> bool {
        assert!(!self.is_fast, "a card in its fast mode takes no commands");
        self.takes = self.takes.map(|takes| takes.checked_sub(1).expect("the card is busy"));
        self.command.push(byte);
        let length = |low, high| usize::from(u16::from_le_bytes([low, high])) + 1;
        let command = std::mem::take(&mut self.command);
        match (&command[..], self.version) {
            ([0xE1], _) => self.answers.extend([self.version, 1]),
            ([0xD1], _) => self.is_speaker_on = true,
            ([0xF2], _) => {
                self.answers.extend(self.is_qemus.then_some(0xAA));
                return true;
            }
            (&[0x40, period], _) => self.bytes_per_second = 1_000_000 / (256 - u64::from(period)),
            (&[0x41, high, low], 4) => self.bytes_per_second = length(low, high) as u64 - 1,
            (&[0x48, low, high], 2..) => self.block = length(low, high),
            (&[0x14, low, high], _) => {
                self.transfer = Some(Transfer { left: length(low, high), loops: false });
            }
            (&[mode @ (0x1C | 0x90)], 2 | 3) => {
                self.is_fast = mode == 0x90;
                assert!(self.is_fast || self.bytes_per_second <= 23_000);
                self.is_stereo = self.mixer.iter().any(|&(at, bits)| at == 0x0E && bits & 2 != 0);
                self.transfer = Some(Transfer { left: self.block, loops: true });
            }
            (&[0xC6, 0x20, low, high], 4) => {
                (self.is_stereo, self.block) = (true, length(low, high));
                self.bytes_per_second *= 2;
                self.transfer = Some(Transfer { left: self.block, loops: true });
            }
            ([0x14 | 0x40 | 0x41 | 0x48 | 0xC6, rest @ ..], _) if rest.len() < 3 => {
                self.command = command;
            }
            _ => panic!("version {} does not know {command:x?}", self.version),
        }
        false
    }
}

#[derive(Clone, Copy, Default)]
pub struct Channel {
    pub is_open: bool,
    /// The address and the count, as they were set.
    words: [[u8; 2]; 2],
    page: u8,
    position: usize,
}

#[derive(Default)]
pub struct State {
    pub micros: u64,
    pub blaster: Option<Blaster>,
    /// Each write, with its time. None if there is no chip.
    pub opl: Option<Vec<(u64, u8, u8)>>,
    pub mpu: Option<Mpu>,
    pub channels: [Channel; 4],
    pub listening: u16,
    /// IRQs that wait to be let through.
    pub pending: u16,
    pub level_irqs: Option<u16>,
    pub is_memory_full: bool,
    pub ticks: u32,
    heard: u16,
    are_interrupts_off: bool,
    is_high_byte_next: bool,
    opl_register: u8,
    opl_ready_at: u64,
    opl_timer_ends_at: Option<u64>,
    divisor: [u8; 2],
    speaker: u8,
}

impl State {
    /// The divisor that sounds.
    pub fn tone(&self) -> Option<u16> {
        (self.speaker & 3 == 3).then_some(u16::from_le_bytes(self.divisor))
    }

    fn interrupt(&mut self) {
        let card = self.blaster.as_mut().unwrap();
        self.pending |= u16::from(!card.is_interrupting) << card.irq;
        card.is_interrupting = true;
    }

    /// Moves the bytes that the card is owed. A real one does without those that it cannot get.
    fn play(&mut self, ring: &Ring) {
        while let Some(card) = &mut self.blaster
            && let Some(transfer) = &mut card.transfer
            && card.owed >= 1_000_000
        {
            let channel = &mut self.channels[usize::from(card.dma)];
            if !channel.is_open {
                card.owed *= u64::from(card.is_qemus);
                return;
            }
            card.owed -= 1_000_000;
            let [start, last] = channel.words.map(u16::from_le_bytes);
            assert_eq!(u32::from(channel.page) << 16 | u32::from(start), RING_ADDRESS);
            let word = ring[channel.position / 4].load(std::sync::atomic::Ordering::Relaxed);
            card.output.push(word.to_le_bytes()[channel.position % 4]);
            channel.position = (channel.position + 1) % (usize::from(last) + 1);
            transfer.left -= 1;
            if transfer.left == 0 {
                card.transfer =
                    transfer.loops.then_some(Transfer { left: card.block, loops: true });
                self.interrupt();
            }
        }
    }

    fn next_byte(&mut self) -> usize {
        self.is_high_byte_next ^= true;
        usize::from(!self.is_high_byte_next)
    }

    fn read(&mut self, port: u16) -> u8 {
        match (port, &mut self.blaster) {
            (1 | 3 | 7, _) => {
                let Channel { words, position, .. } = self.channels[usize::from(port / 2)];
                (u16::from_le_bytes(words[1]) - position as u16).to_le_bytes()[self.next_byte()]
            }
            (0x61, _) => self.speaker | 0x24,
            (0x388, _) if self.opl.is_some() => {
                if self.opl_timer_ends_at.is_some_and(|end| end <= self.micros) { 0xC6 } else { 6 }
            }
            (0x330 | 0x331, _) if let Some(mpu) = &mut self.mpu => mpu.read(port, self.micros),
            (0x4D0 | 0x4D1, _) => self.level_irqs.unwrap_or(!0).to_le_bytes()[port as usize & 1],
            (_, Some(card)) if port & !0xF == card.port => {
                match (port & 0xF, card.mixer_register) {
                    (0x5, 0x81) if card.version == 4 => 0x20 | 1 << card.dma,
                    (0xA, _) => card.answers.pop_front().expect("no answer waits"),
                    (0xC, _) => 0x7F | u8::from(card.takes == Some(0) || card.is_fast) << 7,
                    (0xE, _) => {
                        card.is_interrupting = false;
                        0x7F | u8::from(!card.answers.is_empty()) << 7
                    }
                    _ => 0xFF,
                }
            }
            _ => 0xFF,
        }
    }

    fn write(&mut self, port: u16, value: u8) {
        let is_floppys = matches!(port, 0x0A | 0x0B) && value & 3 == 2;
        assert!(!is_floppys, "channel 2 is the floppy drive's");
        match (port, &mut self.blaster) {
            (0..=3 | 6 | 7, _) => {
                let byte = self.next_byte();
                let channel = &mut self.channels[usize::from(port / 2)];
                assert!(!channel.is_open);
                (channel.words[usize::from(port & 1)][byte], channel.position) = (value, 0);
            }
            (0x0A, _) => self.channels[usize::from(value & 3)].is_open = value & 4 == 0,
            (0x0B, _) => assert_eq!(value & !3, 0x58, "a loop that only reads memory"),
            (0x0C, _) => self.is_high_byte_next = false,
            (0x87, _) => self.channels[0].page = value,
            (0x83, _) => self.channels[1].page = value,
            (0x82, _) => self.channels[3].page = value,
            (0x42, _) => self.divisor = [self.divisor[1], value],
            (0x43, _) => assert_eq!(value, 0xB6),
            (0x61, _) => {
                assert_eq!(value & !3, 0x04, "the port's other settings stay");
                self.speaker = value & 3;
            }
            (0x330 | 0x331, _) if let Some(mpu) = &mut self.mpu => {
                mpu.write(port, value, self.micros)
            }
            (0x388 | 0x389, _) => self.write_opl(port, value),
            (_, Some(card)) if port & !0xF == card.port => match port & 0xF {
                0x4 if card.version > 2 => card.mixer_register = value,
                0x5 => card.mixer.push((card.mixer_register, value)),
                0x6 if value == 1 => card.reset_at = Some(self.micros),
                0x6 => {
                    assert!(self.micros - card.reset_at.take().unwrap() > 3);
                    (card.transfer, card.answers, card.owed) = (None, [0xAA].into(), 0);
                    card.is_speaker_on &= card.is_fast;
                    (card.is_fast, card.is_interrupting) = (false, false);
                    card.command.clear();
                }
                0xC => _ = card.obey(value).then(|| self.interrupt()),
                _ => panic!("the card has no port {port:x}"),
            },
            (0x216..=0x286, _) if port & 0xF == 6 && port != 0x276 => {}
            _ => panic!("port {port:x} is some other device's"),
        }
    }

    fn write_opl(&mut self, port: u16, value: u8) {
        let Some(writes) = &mut self.opl else { return };
        assert!(self.micros > self.opl_ready_at, "the OPL is not ready");
        if port == 0x388 {
            (self.opl_register, self.opl_ready_at) = (value, self.micros + 4);
            return;
        }
        self.opl_ready_at = self.micros + 23;
        writes.push((self.micros, self.opl_register, value));
        if self.opl_register == 4 {
            self.opl_timer_ends_at = (value == 0x21).then_some(self.micros + 80);
        }
    }
}

#[derive(Clone)]
pub struct Pc {
    pub state: Rc<RefCell<State>>,
    pub shared: &'static Sound,
    ring: &'static Ring,
}

impl Pc {
    pub fn new(blaster: Option<Blaster>, has_opl: bool) -> (Self, Driver<Self>) {
        let state = State { blaster, opl: has_opl.then(Vec::new), ..State::default() };
        let ring = Box::leak(Box::new(std::array::from_fn(|_| 0.into())));
        let pc = Self { state: Rc::new(state.into()), shared: Box::leak(Box::default()), ring };
        (pc.clone(), Driver::new(pc.clone(), pc.shared))
    }

    pub fn run(&mut self, millis: u64) {
        (0..millis * 10).for_each(|_| self.pass(100));
    }

    fn pass(&mut self, micros: u64) {
        let mut state = self.state.borrow_mut();
        state.micros += micros;
        if let Some(card) = state.blaster.as_mut().filter(|card| card.transfer.is_some()) {
            card.owed += micros * card.bytes_per_second;
        }
        state.play(self.ring);
        let irqs = state.pending & state.listening;
        let is_tick = state.micros / TICK_MICROS > state.ticks.into();
        if state.are_interrupts_off || (irqs == 0 && !is_tick) {
            return;
        }
        let card_irq = self.shared.card_irq.load(std::sync::atomic::Ordering::Relaxed);
        state.pending &= !irqs;
        state.heard |= irqs & !(1 << card_irq);
        state.ticks += u32::from(is_tick);
        drop(state);
        let Self { shared, ring, .. } = *self;
        self.without_interrupts(|pc| {
            if is_tick {
                on_tick(pc, shared, pc.ticks(), |_| ());
            }
            if irqs & 1 << card_irq != 0 {
                on_card_irq(pc, shared, ring);
            }
        });
    }
}

impl Ports for Pc {
    fn read(&mut self, port: u16) -> u8 {
        self.pass(1);
        self.state.borrow_mut().read(port)
    }

    fn write(&mut self, port: u16, value: u8) {
        self.pass(1);
        self.state.borrow_mut().write(port, value);
    }
}

impl Board for Pc {
    fn ticks(&self) -> u32 {
        self.state.borrow().ticks
    }

    fn halt(&mut self) {
        self.run(1);
    }

    fn unmask_irqs(&mut self, irqs: u16) {
        let mut state = self.state.borrow_mut();
        let others = 0b1101_0001_0101_0111 | state.level_irqs.unwrap_or(0);
        assert_eq!(irqs & others, 0, "that IRQ is the kernel's or a disk's");
        state.listening = irqs;
    }

    fn take_raised_irqs(&mut self) -> u16 {
        std::mem::take(&mut self.state.borrow_mut().heard)
    }

    fn ring(&mut self) -> Option<(&'static Ring, u32)> {
        (!self.state.borrow().is_memory_full).then_some((self.ring, RING_ADDRESS))
    }

    fn is_qemu(&mut self) -> bool {
        assert!(self.state.borrow().blaster.as_ref().unwrap().is_qemus, "a real PC was asked");
        true
    }

    fn without_interrupts(&mut self, work: impl FnOnce(&mut Self)) {
        let were_off = std::mem::replace(&mut self.state.borrow_mut().are_interrupts_off, true);
        work(self);
        self.state.borrow_mut().are_interrupts_off = were_off;
    }
}
