//! The 386 and every later CPU, in flat 32-bit protected mode.

use core::arch::asm;

use sector0_drivers::ports::{Hardware, Ports};
use sector0_handover::FIRST_IRQ_VECTOR;

/// Defines functions that are a few instructions, and that no memory access may be moved across.
macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident: $code:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name() {
            // SAFETY: it touches no memory, and every interrupt has a handler.
            unsafe { asm!($code, options(nostack)) }
        }
    )*};
}

instructions! {
    halt: "hlt";
    disable_interrupts: "cli";
    enable_interrupts: "sti";
    /// No interrupt can come between the two, and be missed.
    enable_interrupts_and_halt: "sti; hlt";
}

pub fn without_interrupts<T>(work: impl FnOnce() -> T) -> T {
    const INTERRUPTS_ON: u32 = 1 << 9;
    let flags: u32;
    // SAFETY: the stack ends as it began.
    unsafe { asm!("pushfd", "pop {}", "cli", out(reg) flags) };
    let result = work();
    if flags & INTERRUPTS_ON != 0 {
        enable_interrupts();
    }
    result
}

/// The command ports of the two 8259 controllers. Each has its data port one higher.
const PICS: [u16; 2] = [0x20, 0xA0];

/// Moves the IRQs off the vectors of the CPU's exceptions, where the BIOS has them.
pub fn move_irqs() {
    const INITIALISE: u8 = 0x11;
    const MODE_8086: u8 = 0x01;
    const POST_PORT: u16 = 0x80;
    let masks = irq_masks();
    // The first names the second's line by a bit, and the second names it by number.
    let setups = [[FIRST_IRQ_VECTOR, 1 << 2, MODE_8086], [FIRST_IRQ_VECTOR + 8, 2, MODE_8086]];
    for (pic, setup) in PICS.into_iter().zip(setups) {
        Hardware.write(pic, INITIALISE);
        for word in setup {
            // An old controller needs the time that a write to an unused port takes.
            Hardware.write(POST_PORT, 0);
            Hardware.write(pic + 1, word);
        }
    }
    set_irq_masks(masks);
}

/// A set bit for each IRQ that is shut off.
pub fn irq_masks() -> u16 {
    u16::from_le_bytes(PICS.map(|pic| Hardware.read(pic + 1)))
}

/// Shuts off each IRQ whose bit is set.
pub fn set_irq_masks(masks: u16) {
    for (pic, mask) in PICS.into_iter().zip(masks.to_le_bytes()) {
        Hardware.write(pic + 1, mask);
    }
}

/// Tells the controllers that `irq` has been served.
pub fn end_irq(irq: u8) {
    const END_OF_INTERRUPT: u8 = 0x20;
    if irq >= 8 {
        Hardware.write(PICS[1], END_OF_INTERRUPT);
    }
    Hardware.write(PICS[0], END_OF_INTERRUPT);
}

/// Copies `from`, whose length is a multiple of 8, in the widest units that the CPU has.
///
/// # Safety
/// `to` must be writable for that length, and apart from `from`.
pub unsafe fn copy_words(from: &[u8], to: *mut u8) {
    // SAFETY: the caller vouches for `to`, and the count is rounded down to stay within `from`.
    // The compiler keeps `esi` for itself, so it is put back.
    unsafe {
        asm!(
            "xchg esi, {from}",
            "rep movsd",
            "mov esi, {from}",
            from = inout(reg) from.as_ptr() => _,
            inout("edi") to => _,
            inout("ecx") from.len() / 4 => _,
            options(nostack, preserves_flags),
        );
    }
}
