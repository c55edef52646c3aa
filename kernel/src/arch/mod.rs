//! What depends on the CPU's mode: the entry point, descriptor tables and interrupt stubs.
//!
//! The module of each mode exports the same names, and calls back to `crate::main`,
//! `interrupts::on_irq` and `panic::on_exception`.

#[cfg(target_arch = "x86_64")]
mod long_mode;

#[cfg(target_arch = "x86_64")]
pub use long_mode::{
    copy_words, disable_interrupts, enable_interrupts, enable_interrupts_and_halt, end_irq, halt,
    init_cpu, irq_masks, move_irqs, set_irq_masks, without_interrupts,
};
