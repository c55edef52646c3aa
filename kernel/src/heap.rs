//! The heap: all the memory that the loader left free. Interrupt handlers never allocate.
//!
//! It has two parts, below and above 1 MiB. Small blocks prefer the low one and large blocks the
//! high one, so that a small block that lives long does not split a gap that a texture needs.

use core::{
    alloc::{GlobalAlloc, Layout},
    ops::Range,
    ptr,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use sector0_platform::Memory;
use talc::{TalcLock, source::Manual};

type Part = TalcLock<spin::mutex::SpinMutex<()>, Manual>;

const HIGH_START: usize = 1 << 20;
/// A flat is this long, and is the least of the pictures that count as large.
const LARGE_BYTES: usize = 4 << 10;

static LOW: Part = TalcLock::new(Manual);
static HIGH: Part = TalcLock::new(Manual);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

/// The allocator, kept out of line: a copy in every caller would not fit on a floppy.
pub struct Heap(());

#[global_allocator]
static HEAP: Heap = Heap(());

// SAFETY: every call is passed on as it came, and a block goes back to the part that it lies in.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let parts = if layout.size() < LARGE_BYTES { [&LOW, &HIGH] } else { [&HIGH, &LOW] };
        // SAFETY: the caller's promise.
        let mut blocks = parts.into_iter().map(|part| unsafe { part.alloc(layout) });
        let block = blocks.find(|block| !block.is_null()).unwrap_or(ptr::null_mut());
        note_peak();
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { part_at(block.addr()).dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        let mut moved = unsafe { part_at(block.addr()).realloc(block, layout, new_size) };
        if moved.is_null() {
            // SAFETY: the caller vouches for the size, and the new block is apart from the old.
            unsafe {
                moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                    self.dealloc(block, layout);
                }
            }
        }
        note_peak();
        moved
    }
}

/// The address of a zeroed block below 1 MiB that is never freed, or 0 if there is no room.
pub fn low_block(layout: Layout) -> usize {
    assert!(layout.size() > 0);
    // SAFETY: the size is not zero.
    unsafe { LOW.alloc_zeroed(layout) }.expose_provenance()
}

fn part_at(address: usize) -> &'static Part {
    if address < HIGH_START { &LOW } else { &HIGH }
}

/// What is not available is in use, so the allocator's own records count too.
fn note_peak() {
    let in_use = |part: &Part| {
        let part = part.lock();
        part.counters().claimed_bytes - part.counters().available_bytes
    };
    PEAK_BYTES.fetch_max(in_use(&LOW) + in_use(&HIGH), Relaxed);
}

impl Heap {
    /// # Safety
    /// The ranges must be mapped RAM that nothing else will ever use, and none may span 1 MiB.
    pub unsafe fn claim(ranges: impl Iterator<Item = Range<usize>>) -> Self {
        for range in ranges {
            // SAFETY: the caller vouches for it. A range too small to be of use is refused.
            unsafe { part_at(range.start).lock().claim(range.start as *mut u8, range.len()) };
        }
        Self(())
    }
}

impl Memory for Heap {
    fn free_bytes(&self) -> usize {
        [&LOW, &HIGH].map(|part| part.lock().counters().available_bytes).iter().sum()
    }

    fn peak_bytes(&self) -> usize {
        PEAK_BYTES.load(Relaxed)
    }
}
