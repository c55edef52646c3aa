//! An OPL2, the AdLib's FM chip, in software: register writes go in, and samples come out.
//!
//! The `oplon` crate does the synthesis, in integers. It starts a note again at every write that has
//! the key down, whereas the chip starts one only when the key *goes* down. Music bends a note by
//! such writes, so the keys are followed here.

#![no_std]

use oplon::Opl2;

const VOICES: usize = 9;
// Plus a voice's number.
const FREQUENCY_LOW: u8 = 0xA0;
const KEY_FREQUENCY_HIGH: u8 = 0xB0;
const KEY_ON: u8 = 0x20;
/// Plus an operator's slot.
const SUSTAIN_RELEASE: u8 = 0x80;
const SLOTS: u8 = 0x16;

/// The chip. It has no timers and no status, and its waveforms need not be switched on.
pub struct Opl {
    chip: Opl2,
    /// The last writes to each voice's two frequency registers.
    frequencies: [[u8; 2]; VOICES],
}

impl Opl {
    /// A silent chip that makes `rate` samples a second.
    pub fn new(rate: u32) -> Self {
        Self { chip: Opl2::new(rate), frequencies: [[0; 2]; VOICES] }
    }

    /// Sets a register. One that the chip lacks is ignored.
    pub fn write(&mut self, register: u8, value: u8) {
        let voice = usize::from(register & 15);
        match (register & !15, self.frequencies.get_mut(voice)) {
            (FREQUENCY_LOW, Some([low, _])) => *low = value,
            (KEY_FREQUENCY_HIGH, Some([_, high])) => {
                if core::mem::replace(high, value) & value & KEY_ON == 0 {
                    self.chip.write_reg(register, value);
                }
            }
            _ => return self.chip.write_reg(register, value),
        }
        let [low, high] = self.frequencies[voice];
        self.chip.set_frequency(voice, u16::from_le_bytes([low, high & 3]), high >> 2 & 7);
    }

    /// Ends every note with the fastest release. A patch's own may never end.
    pub fn hush(&mut self) {
        (0..SLOTS).for_each(|slot| self.write(SUSTAIN_RELEASE + slot, 0xFF));
        (0..VOICES as u8).for_each(|voice| self.write(KEY_FREQUENCY_HIGH + voice, 0));
    }

    /// Makes the next samples, in mono. One operator at its loudest reaches an eighth of their range.
    /// Silence costs next to nothing.
    pub fn fill(&mut self, samples: &mut [i16]) {
        if !self.chip.any_active() {
            return samples.fill(0);
        }
        for sample in samples {
            let (left, right) = self.chip.render_frame();
            *sample = ((left + right) / 2).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
    }
}
