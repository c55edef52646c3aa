//! The 386 and every later CPU, in flat 32-bit protected mode.
//!
//! The loader's segments stay, and paging stays off: a 486 would pay for it at every TLB miss.

use core::arch::{asm, global_asm};
use core::sync::atomic::Ordering::Relaxed;

use sector0_handover::{FIRST_IRQ_VECTOR, address, selector};
use sector0_runtime as _;

use crate::panic::{self, Exception};
use crate::{interrupts, resident, stack_guard};

const VECTORS: usize = FIRST_IRQ_VECTOR as usize + 16;

global_asm!(
    include_str!("protected_mode.s"),
    FIRST_IRQ_VECTOR = const FIRST_IRQ_VECTOR,
    VECTORS = const VECTORS,
    STACK_TOP = const address::STACK_TOP,
    start = sym start,
    on_exception = sym on_exception,
    on_irq = sym on_irq,
    options(att_syntax),
);

unsafe extern "C" {
    safe static interrupt_stubs: [u32; VECTORS];
}

extern "C" fn start() -> ! {
    crate::main(resident::facts().free.iter().map(|span| span.start as usize..span.end as usize))
}

/// Loads the interrupt table, makes floating point fault, and guards the stack.
pub fn init_cpu() {
    const EMULATE_COPROCESSOR: u32 = 1 << 2;
    const INTERRUPT_GATE: u16 = 0x8E00;
    static mut IDT: [[u16; 4]; VECTORS] = [[0; 4]; VECTORS];

    #[repr(C, packed)]
    struct TablePointer(u16, *const [u16; 4]);

    stack_guard::set();
    let gate = |stub: u32| [stub as u16, selector::CODE_32, INTERRUPT_GATE, (stub >> 16) as u16];
    let gates = interrupt_stubs.map(gate);
    let pointer = TablePointer(size_of_val(&gates) as u16 - 1, (&raw const IDT).cast());
    // SAFETY: the table is static, only this writes it, and interrupts are off. The kernel has no floats.
    unsafe {
        IDT = gates;
        asm!("lidt [{}]", in(reg) &pointer, options(nostack));
        asm!("mov {0}, cr0", "or {0}, {1}", "mov cr0, {0}", out(reg) _, const EMULATE_COPROCESSOR);
    }
}

extern "C" fn on_exception(vector: u8, pushed: &[usize; 2]) -> ! {
    // Without paging there is no page fault, and so no address of one.
    panic::on_exception(&Exception::from_frame(vector, pushed, 0))
}

extern "C" fn on_irq(irq: u8) {
    if irq == interrupts::TIMER_IRQ {
        stack_guard::check(resident::mailbox().ticks.load(Relaxed));
    }
    interrupts::on_irq(irq);
}
