//! The heap: all the memory that the loader left free. Interrupt handlers never allocate.

use core::{
    alloc::{GlobalAlloc, Layout},
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use sector0_platform::Memory;
use talc::{TalcLock, source::Manual};

static ALLOCATOR: TalcLock<spin::mutex::SpinMutex<()>, Manual> = TalcLock::new(Manual);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The allocator, kept out of line: a copy in every caller would not fit on a floppy.
pub struct Heap(());

#[global_allocator]
static HEAP: Heap = Heap(());

// SAFETY: every call is passed on as it came.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        let block = unsafe { ALLOCATOR.alloc(layout) };
        note_peak();
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { ALLOCATOR.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        let block = unsafe { ALLOCATOR.realloc(block, layout, new_size) };
        note_peak();
        block
    }
}

/// What is not available is in use, so the allocator's own records count too.
fn note_peak() {
    let allocator = ALLOCATOR.lock();
    let counters = allocator.counters();
    PEAK_BYTES.fetch_max(counters.claimed_bytes - counters.available_bytes, Relaxed);
}

impl Heap {
    /// # Safety
    /// The ranges must be mapped RAM that nothing else will ever use.
    pub unsafe fn claim(ranges: impl Iterator<Item = Range<usize>>) -> Self {
        for range in ranges {
            // SAFETY: the caller vouches for it. A range too small to be of use is refused.
            unsafe { ALLOCATOR.lock().claim(range.start as *mut u8, range.len()) };
        }
        Self(())
    }
}

impl Memory for Heap {
    fn free_bytes(&self) -> usize {
        ALLOCATOR.lock().counters().available_bytes
    }

    fn peak_bytes(&self) -> usize {
        PEAK_BYTES.load(Relaxed)
    }
}
