//! The stack and the heap, both taken from the firmware for good.

use alloc::rc::Weak;
use core::{arch::asm, iter, ops::Range};

use sector0_heap::Heap;
use sector0_memory::Cache;
use uefi::{
    boot::{self, AllocateType, MemoryType, PAGE_SIZE},
    mem::memory_map::MemoryMap,
};

use crate::panic::OrStop;

/// The firmware promises only 128 KiB, and its drivers and interrupts run on our stack too.
const STACK_BYTES: usize = 1 << 20;
const MAX_HEAP_BYTES: usize = 512 << 20;
const NO_MEMORY: &str = "the firmware has too little memory";

#[global_allocator]
static HEAP: Heap = Heap::empty();

/// Proof that the heap has its memory.
pub struct Claimed(());

fn allocate(pages: usize) -> Range<usize> {
    let block = boot::allocate_pages(AllocateType::AnyPages, MemoryType::LOADER_DATA, pages);
    let start = block.or_stop(NO_MEMORY).as_ptr().expose_provenance();
    start..start + pages * PAGE_SIZE
}

/// Leaves the firmware's stack.
pub fn on_large_stack(run: extern "efiapi" fn() -> !) -> ! {
    /// A caller leaves this much for the callee to keep its arguments in.
    const SHADOW_BYTES: usize = 32;
    let top = allocate(STACK_BYTES / PAGE_SIZE).end - SHADOW_BYTES;
    // SAFETY: the new stack is aligned and is never freed, and nothing returns to the old one.
    unsafe { asm!("mov rsp, {}", "call {}", in(reg) top, in(reg) run, options(noreturn)) }
}

/// Takes half of the largest free range. The firmware's drivers go on allocating from the rest.
pub fn claim_heap() -> Claimed {
    let map = boot::memory_map(MemoryType::LOADER_DATA).or_stop(NO_MEMORY);
    let free = map.entries().filter(|range| range.ty == MemoryType::CONVENTIONAL);
    let largest = free.map(|range| range.page_count as usize).max().unwrap_or(0);
    let heap = allocate((largest / 2).min(MAX_HEAP_BYTES / PAGE_SIZE));
    // SAFETY: the pages are ours alone, and only `run` calls this. The heap has no low part.
    unsafe { HEAP.claim(iter::once(heap), 0) };
    Claimed(())
}

impl sector0_platform::Memory for Claimed {
    fn set_caches(&mut self, caches: [Weak<dyn Cache>; 2]) {
        // SAFETY: there is one thread, and no callback allocates.
        unsafe { HEAP.set_caches(caches) }
    }
}
