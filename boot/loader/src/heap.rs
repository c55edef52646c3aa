//! The loader's heap.

use core::{
    alloc::{GlobalAlloc, Layout},
    ptr,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use sector0_handover::address;

/// A heap that never frees. The kernel takes all of it back.
struct Bump(AtomicUsize);

#[global_allocator]
static HEAP: Bump = Bump(AtomicUsize::new(address::LOADER_STACK_TOP));

// SAFETY: each block starts aligned after the last, and ends within memory set aside for this heap.
// There is one thread, so the load and the store cannot be parted.
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = self.0.load(Relaxed).next_multiple_of(layout.align());
        if layout.size() > address::LOADER_HEAP_END.saturating_sub(start) {
            return ptr::null_mut();
        }
        self.0.store(start + layout.size(), Relaxed);
        start as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
