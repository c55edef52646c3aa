//! A High Definition Audio controller. It carries commands, called verbs, to the codecs on its link,
//! and streams the ring to them. Names in capitals are the specification's.

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use super::codec::{Link, Outputs, STREAM_FORMAT, STREAM_TAG};
use super::function::{DmaMemory, Function, RING_FRAMES, Space::Memory, Stream, Width, Width::*};

const GCAP: u32 = 0x00;
const GCTL: u32 = 0x08;
const STATESTS: u32 = 0x0E;
// The two rings, of verbs and of responses. Each has the same registers after its address.
const CORB: u32 = 0x40;
const RIRB: u32 = 0x50;
const TO_WRITE_POINTER: u32 = 0x08;
const TO_CONTROL: u32 = 0x0C;
const TO_SIZE: u32 = 0x0E;
const CORBRP: u32 = 0x4A;
const RINTCNT: u32 = 0x5A;
const RIRBSTS: u32 = 0x5D;
const RESET_POINTER: u32 = 0x8000;
// The streams' descriptors, of which those for input come first.
const DESCRIPTORS: u32 = 0x80;
const DESCRIPTOR_BYTES: u32 = 0x20;
const TO_TAG: u32 = 0x02;
const TO_POSITION: u32 = 0x04;
const TO_LENGTH: u32 = 0x08;
const TO_LAST_BUFFER: u32 = 0x0C;
const TO_FORMAT: u32 = 0x12;
const TO_BUFFER_LIST: u32 = 0x18;
/// In the control register of a ring or a stream.
const RUN: u32 = 2;

// Words of the card's memory.
const VERBS_AT: usize = RING_FRAMES;
const RESPONSES_AT: usize = VERBS_AT + 256;
const BUFFER_LIST_AT: usize = RESPONSES_AT + 2 * 256;
const BUFFERS: usize = 32;
/// A third of a second.
const JACK_POLL_FRAMES: usize = 16 << 10;

pub struct Hda<F> {
    controller: Controller<F>,
    /// The descriptor of the stream.
    stream: u32,
    /// For each codec that has any.
    outputs: Vec<Outputs>,
    position: usize,
}

impl<F: Function> Hda<F> {
    pub fn start(card: F, memory: DmaMemory) -> Option<Self> {
        let mut controller = Controller { card, memory, entries: [0; 2], sent: 0 };
        let started = controller.start();
        if started.is_none() {
            controller.write(GCTL, Dword, 0);
        }
        let (stream, outputs) = started?;
        Some(Self { controller, stream, outputs, position: 0 })
    }
}

impl<F: Function> Stream for Hda<F> {
    fn position(&mut self) -> usize {
        let position = self.controller.read(self.stream + TO_POSITION, Dword) as usize / 4;
        // A codec that has stopped answering is not asked again.
        if position / JACK_POLL_FRAMES != self.position / JACK_POLL_FRAMES {
            self.outputs.retain_mut(|it| it.follow_jacks(&mut self.controller).is_some());
        }
        self.position = position;
        position
    }

    fn has_headphones(&self) -> bool {
        self.outputs.iter().any(|it| it.is_plugged)
    }
}

struct Controller<F> {
    card: F,
    memory: DmaMemory,
    /// The lengths of the two rings, and the verbs so far.
    entries: [u32; 2],
    sent: u32,
}

impl<F: Function> Controller<F> {
    fn read(&mut self, register: u32, width: Width) -> u32 {
        self.card.read(Memory, register, width)
    }

    fn write(&mut self, register: u32, width: Width, value: u32) {
        self.card.write(Memory, register, width, value);
    }

    /// Writes a register, and waits until the bits under `mask` read back so.
    fn set(&mut self, register: u32, width: Width, value: u32, mask: u32) -> Option<()> {
        self.write(register, width, value);
        self.card.await_bits(Memory, register, width, mask, value & mask)
    }

    fn write_address(&mut self, register: u32, word: usize) {
        self.write(register, Dword, self.memory.address_of(word));
        self.write(register + 4, Dword, 0);
    }

    fn start(&mut self) -> Option<(u32, Vec<Outputs>)> {
        for is_awake in [0, 1] {
            self.set(GCTL, Dword, is_awake, 1)?;
            // Codecs have 521 microseconds in which to say that they are there.
            self.card.stall(2000);
        }
        let (codecs, capabilities) = (self.read(STATESTS, Word), self.read(GCAP, Word));
        let (input_streams, output_streams) = (capabilities >> 8 & 15, capabilities >> 12);
        let mut outputs = Vec::new();
        self.start_link()?;
        for address in (0..15).filter(|address| codecs >> address & 1 != 0) {
            outputs.extend(Outputs::connect(self, address));
        }
        if outputs.is_empty() || output_streams == 0 {
            return None;
        }
        let stream = DESCRIPTORS + input_streams * DESCRIPTOR_BYTES;
        self.start_stream(stream).map(|()| (stream, outputs))
    }

    /// Starts both rings afresh.
    fn start_link(&mut self) -> Option<()> {
        /// Without it, some controllers never count their responses as read. No interrupt gets out.
        const FLAG_RESPONSES: u32 = 1;
        for (index, (ring, at)) in [(CORB, VERBS_AT), (RIRB, RESPONSES_AT)].into_iter().enumerate()
        {
            self.set(ring + TO_CONTROL, Byte, 0, RUN)?;
            let offered = self.read(ring + TO_SIZE, Byte) >> 4;
            let size = (offered & 7).checked_ilog2().unwrap_or(2);
            self.write(ring + TO_SIZE, Byte, size);
            self.entries[index] = [2, 16, 256][size as usize];
            self.write_address(ring, at);
        }
        // Not every controller shows that this reset is done.
        self.write(CORBRP, Word, RESET_POINTER);
        self.card.stall(1000);
        self.set(CORBRP, Word, 0, RESET_POINTER)?;
        self.write(CORB + TO_WRITE_POINTER, Word, 0);
        self.write(RIRB + TO_WRITE_POINTER, Word, RESET_POINTER);
        self.write(RINTCNT, Word, 1);
        self.sent = 0;
        self.set(RIRB + TO_CONTROL, Byte, RUN | FLAG_RESPONSES, RUN)?;
        self.set(CORB + TO_CONTROL, Byte, RUN, RUN)
    }

    fn start_stream(&mut self, stream: u32) -> Option<()> {
        const BUFFER_FRAMES: usize = RING_FRAMES / BUFFERS;
        for buffer in 0..BUFFERS {
            let entry =
                [self.memory.address_of(buffer * BUFFER_FRAMES), 0, 4 * BUFFER_FRAMES as u32, 0];
            self.memory.store::<F>(BUFFER_LIST_AT + 4 * buffer, &entry);
        }
        self.write_address(stream + TO_BUFFER_LIST, BUFFER_LIST_AT);
        self.write(stream + TO_LENGTH, Dword, 4 * RING_FRAMES as u32);
        self.write(stream + TO_LAST_BUFFER, Word, BUFFERS as u32 - 1);
        self.write(stream + TO_FORMAT, Word, STREAM_FORMAT);
        self.write(stream + TO_TAG, Byte, STREAM_TAG << 4);
        self.set(stream, Byte, RUN, RUN)
    }
}

impl<F: Function> Link for Controller<F> {
    fn ask(&mut self, verb: u32) -> Option<u32> {
        const CLEAR_FLAGS: u32 = 5;
        self.sent = self.sent.wrapping_add(1);
        let [verb_at, response_at] = self.entries.map(|entries| self.sent % entries);
        self.memory.store::<F>(VERBS_AT + verb_at as usize, &[verb]);
        self.write(CORB + TO_WRITE_POINTER, Word, verb_at);
        let answered =
            self.card.await_bits(Memory, RIRB + TO_WRITE_POINTER, Word, 0xFF, response_at);
        self.write(RIRBSTS, Byte, CLEAR_FLAGS);
        if answered.is_none() {
            // The rings are out of step, and another codec may yet answer.
            self.start_link();
            return None;
        }
        let response = &self.memory.words[RESPONSES_AT + 2 * response_at as usize..][..1];
        F::flush(response);
        Some(response[0].load(Relaxed))
    }
}
