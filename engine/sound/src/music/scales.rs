//! MIDI's pitch and loudness on the chip's scales.
//!
//! A voice sounds at `number * 2^block * 49716 / 2^20` Hz, where the number has ten bits and the
//! block three. So one octave of numbers serves for all, and the block is the octave.
//!
//! The chip attenuates in steps of 0.75 dB. On such a scale, volumes that multiply are added.

/// Pitches count in these parts of a semitone, from MIDI's key 0.
pub const SEMITONE: i32 = 64;
const OCTAVE: i32 = 12 * SEMITONE;

const CHIP_HZ: u64 = 49_716;
const FRACTION_BITS: u32 = 6;

/// The numbers from middle C to the C above in block 4, with a fraction.
const NUMBERS: [u16; 13] = {
    /// The twelfth root of two, times 2^30.
    const STEP: u64 = 1_137_589_835;
    // From the A below, at 220 Hz, with 16 bits of fraction.
    let mut number = (220 << (16 + 16)) / CHIP_HZ;
    let (mut numbers, mut semitones) = ([0; 13], 0);
    while semitones < 3 + numbers.len() {
        if semitones >= 3 {
            numbers[semitones - 3] = (number >> (16 - FRACTION_BITS)) as u16;
        }
        number = (number * STEP) >> 30;
        semitones += 1;
    }
    numbers
};

/// The block and the number, as bits 10 to 12 and 0 to 9. A pitch that is too high for the chip
/// drops by octaves.
pub fn frequency(pitch: i32) -> u16 {
    const TOP: u32 = 1023 << FRACTION_BITS;
    let pitch = pitch.max(0) as u32;
    let (octave, within) = (pitch / OCTAVE as u32, pitch % OCTAVE as u32);
    let (semitone, part) = ((within / SEMITONE as u32) as usize, within % SEMITONE as u32);
    // A straight line between semitones strays by less than a cent.
    let (low, high) = (u32::from(NUMBERS[semitone]), u32::from(NUMBERS[semitone + 1]));
    let (mut number, mut block) = (low + (high - low) * part / SEMITONE as u32, octave as i32 - 1);
    // The greater the number, the finer its steps.
    if number * 2 <= TOP {
        (number, block) = (number * 2, block - 1);
    }
    let shift = FRACTION_BITS + (-block).max(0) as u32;
    (block.clamp(0, 7) as u16) << 10 | ((number + (1 << (shift - 1))) >> shift) as u16
}

/// General MIDI's 40 log10(127 / volume) dB, in quarters of the chip's step.
static QUARTER_STEPS: [u8; 128] = {
    /// 10^(-0.1875 / 40), times 2^30: the ratio of volumes that are a quarter step apart.
    const RATIO: u64 = 1_062_214_853;
    let (mut table, mut volume) = ([u8::MAX; 128], 127);
    let (mut reached, mut quarters) = (127 << 16, 0);
    while quarters < u8::MAX {
        if reached <= (volume as u64) << 16 {
            table[volume] = quarters;
            volume -= 1;
        } else {
            reached = (reached * RATIO) >> 30;
            quarters += 1;
        }
    }
    table
};

/// The chip's steps of attenuation for the product of four volumes, each from 0 to 127.
pub fn attenuation(volumes: [u8; 4]) -> u8 {
    let [a, b, c, d] = volumes;
    let quarters = |volume: u8| u32::from(QUARTER_STEPS[usize::from(volume & 127)]);
    ((quarters(a) + quarters(b) + quarters(c) + quarters(d)) / 4) as u8
}
