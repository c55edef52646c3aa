//! Whether the CPU has long mode, and the page tables that long mode cannot do without.

use core::arch::{asm, x86::__cpuid};

use sector0_handover::address;

/// Whether the CPU can run the 64-bit kernel.
///
/// It stays a function of its own, as the one place where a test allows `cpuid`.
#[inline(never)]
pub fn is_available() -> bool {
    const FEATURES: u32 = 0x8000_0001;
    // A CPU without extended leaves answers with the data of some other leaf.
    has_cpuid()
        && (FEATURES..0x8001_0000).contains(&__cpuid(0x8000_0000).eax)
        && __cpuid(FEATURES).edx & 1 << 29 != 0
}

/// A 386 and an early 486 lack CPUID, and show it by refusing to set flag 21.
fn has_cpuid() -> bool {
    const ID: u32 = 1 << 21;
    let flags: u32;
    // SAFETY: the flags and the stack end as they began.
    unsafe {
        asm!("pushfd", "push {id}", "popfd", "pushfd", "pop {}", "popfd", out(reg) flags, id = const ID);
    }
    flags & ID != 0
}

/// Maps the first 4 GiB to themselves. The first 2 MiB get small pages, so that page zero and the
/// page below the stack can be left out, and no large page spans both RAM and video memory.
pub fn map_memory() {
    const WRITABLE: u64 = 0b11;
    const LARGE: u64 = 1 << 7;
    // SAFETY: the memory map sets these seven pages aside, and nothing else refers to them.
    let tables = unsafe { &mut *(address::PAGE_TABLES as *mut [[u64; 512]; 7]) };
    let link = |table: usize| (address::PAGE_TABLES + table * 4096) as u64 | WRITABLE;

    tables.as_flattened_mut().fill(0);
    let [top, gibibytes, small_pages, large_pages @ ..] = tables;
    top[0] = link(1);
    for (n, entry) in gibibytes[..large_pages.len()].iter_mut().enumerate() {
        *entry = link(3 + n);
    }
    for (n, entry) in (0..).zip(large_pages.as_flattened_mut()) {
        *entry = n << 21 | LARGE | WRITABLE;
    }
    large_pages[0][0] = link(2);
    for (n, entry) in (0..).zip(small_pages.iter_mut()).skip(1) {
        *entry = n << 12 | WRITABLE;
    }
    small_pages[address::STACK_GUARD >> 12] = 0;
}
