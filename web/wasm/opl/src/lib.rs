//! The OPL synthesiser as WebAssembly, which `web/src/music-worklet.ts` runs on the audio thread.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code)]

use sector0_opl::Opl;

/// What a browser asks for at a time.
const BLOCK_SAMPLES: usize = 128;

/// A chip, and the last samples that it made.
pub struct Synthesiser {
    opl: Opl,
    block: [i16; BLOCK_SAMPLES],
}

/// A silent chip that makes `rate` samples a second. It lasts as long as the module does.
#[unsafe(no_mangle)]
pub extern "C" fn create(rate: u32) -> Box<Synthesiser> {
    Box::new(Synthesiser { opl: Opl::new(rate), block: [0; BLOCK_SAMPLES] })
}

/// Sets a register.
#[unsafe(no_mangle)]
pub extern "C" fn write_register(synthesiser: &mut Synthesiser, register: u8, value: u8) {
    synthesiser.opl.write(register, value);
}

/// Makes the next samples, and says where they are.
#[unsafe(no_mangle)]
pub extern "C" fn next_block(synthesiser: &mut Synthesiser) -> *const i16 {
    synthesiser.opl.fill(&mut synthesiser.block);
    synthesiser.block.as_ptr()
}
