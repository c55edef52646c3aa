//! The kernel's allocator. It carries out the policy in [`sector0_memory`], and knows no hardware,
//! so that tests can run the engine on a heap of any size.
//!
//! ```text
//!   | reserve | tiny | low: small blocks |  video, BIOS, kernel  | high: large blocks   |
//!                                       1 MiB
//! ```
//!
//! The heap cannot be compacted. Small blocks prefer the low part and large blocks the high one, so
//! that a small block that lives long does not split a gap that a texture needs. Tiny ones, such as
//! messages and names, have a pool of their own, so that a level leaves the gaps that it found.

#![no_std]
#![allow(unsafe_code)]

extern crate alloc;

mod lock;

use alloc::rc::Weak;
use core::alloc::{GlobalAlloc, Layout};
use core::ops::Range;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sector0_memory::allocator::{self, Priority};
use sector0_memory::{Cache, RESERVE_BYTES};
use talc::{TalcLock, lock_api::Mutex, source::Manual};

use lock::SwapLock;

/// A flat is this long, and is the least of the pictures that count as large.
const LARGE_BYTES: usize = 4 << 10;
/// A line of the console is tiny.
const TINY_BYTES: usize = 512;
const TINY_POOL_BYTES: usize = 96 << 10;
/// The pictures and the sound effects.
const MAX_CACHES: usize = 2;

type Part = TalcLock<SwapLock, Manual>;

/// A heap for one thread, whose interrupt handlers never allocate.
pub struct Heap {
    low: Part,
    high: Part,
    tiny: Part,
    reserve: Part,
    high_start: AtomicUsize,
    pools_start: AtomicUsize,
    claimed_bytes: AtomicUsize,
    /// In the order in which they are asked to give way.
    caches: Mutex<SwapLock, [Option<Weak<dyn Cache>>; MAX_CACHES]>,
}

// SAFETY: only the caches are not `Sync`, and whoever sets them promises that there is one thread.
unsafe impl Sync for Heap {}

impl Heap {
    /// A heap with no memory.
    pub const fn empty() -> Self {
        Self {
            low: TalcLock::new(Manual),
            high: TalcLock::new(Manual),
            tiny: TalcLock::new(Manual),
            reserve: TalcLock::new(Manual),
            high_start: AtomicUsize::new(0),
            pools_start: AtomicUsize::new(0),
            claimed_bytes: AtomicUsize::new(0),
            caches: Mutex::new([const { None }; MAX_CACHES]),
        }
    }

    /// Gives it its memory, of which the high part starts at the address `high_start`.
    ///
    /// # Safety
    /// It must be called once. The ranges must be RAM that nothing else will use, and none may span
    /// `high_start`.
    pub unsafe fn claim(&self, ranges: impl Iterator<Item = Range<usize>>, high_start: usize) {
        self.high_start.store(high_start, Relaxed);
        for range in ranges {
            let part = if range.start < high_start { &self.low } else { &self.high };
            // SAFETY: the caller vouches for it. A range too small to be of use is refused.
            unsafe { part.lock().claim(range.start as *mut u8, range.len()) };
        }
        let claimed = |part: &Part| part.lock().counters().claimed_bytes;
        self.claimed_bytes.store(claimed(&self.low) + claimed(&self.high), Relaxed);
        // SAFETY: the size is not zero.
        let block = unsafe { self.alloc_from([&self.low, &self.high], Layout::new::<Pools>()) };
        assert!(!block.is_null(), "the heap is smaller than its pools");
        self.pools_start.store(block.addr(), Relaxed);
        // SAFETY: the block is never freed, and holds both.
        unsafe {
            self.reserve.lock().claim(block, RESERVE_BYTES);
            self.tiny.lock().claim(block.add(RESERVE_BYTES), TINY_POOL_BYTES);
        }
        self.note_usage();
    }

    /// Names the caches to take memory back from, the first before the second.
    ///
    /// # Safety
    /// From now on only this thread may use the heap.
    pub unsafe fn set_caches(&self, caches: [Weak<dyn Cache>; MAX_CACHES]) {
        *self.caches.lock() = caches.map(Some);
    }

    /// The address of a zeroed block in the low part that is never freed, or 0 if there is no room.
    pub fn low_block(&self, layout: Layout) -> usize {
        assert!(layout.size() > 0);
        // SAFETY: the size is not zero.
        unsafe { self.low.alloc_zeroed(layout) }.expose_provenance()
    }

    /// # Safety
    /// As for [`GlobalAlloc::alloc`].
    unsafe fn alloc_from(&self, parts: [&Part; 2], layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        let mut blocks = parts.into_iter().map(|part| unsafe { part.alloc(layout) });
        blocks.find(|block| !block.is_null()).unwrap_or(null_mut())
    }

    /// False if no cache has anything left to give.
    fn evict(&self, bytes: usize) -> bool {
        let caches = self.caches.lock();
        caches.iter().flatten().filter_map(Weak::upgrade).any(|cache| cache.evict(bytes))
    }

    /// The reserve or the pool of tiny blocks, if the block lies in one.
    fn pool_of(&self, block: *mut u8) -> Option<&Part> {
        let offset = block.addr().wrapping_sub(self.pools_start.load(Relaxed));
        let pool = if offset < RESERVE_BYTES { &self.reserve } else { &self.tiny };
        (offset < size_of::<Pools>()).then_some(pool)
    }

    fn part_of(&self, block: *mut u8) -> &Part {
        let is_low = block.addr() < self.high_start.load(Relaxed);
        self.pool_of(block).unwrap_or(if is_low { &self.low } else { &self.high })
    }

    /// The allocator's own records count as in use.
    fn note_usage(&self) {
        let free = |part: &Part| part.lock().counters().available_bytes;
        let outside_pools = free(&self.low) + free(&self.high);
        let free = outside_pools + free(&self.tiny) + free(&self.reserve);
        let in_use = self.claimed_bytes.load(Relaxed) - free;
        allocator::note_usage(free, outside_pools, in_use);
    }
}

/// The reserve, and then the pool of tiny blocks.
#[repr(align(16))]
struct Pools(
    #[expect(dead_code, reason = "it gives a layout")] [u8; RESERVE_BYTES + TINY_POOL_BYTES],
);

// SAFETY: every call is passed on as it came, and a block goes back to the part that it lies in. No
// part is locked while a cache frees its items.
// The calls are kept out of line: a copy in every caller would not fit on a floppy.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (low, high) = (&self.low, &self.high);
        let parts = if layout.size() < LARGE_BYTES { [low, high] } else { [high, low] };
        let priority = allocator::priority();
        let mut block = null_mut();
        if priority == Priority::Required && layout.size() <= TINY_BYTES {
            // SAFETY: the caller's promise.
            block = unsafe { self.tiny.alloc(layout) };
        }
        if block.is_null() {
            // SAFETY: the caller's promise.
            block = unsafe { self.alloc_from(parts, layout) };
        }
        if priority == Priority::Optional {
            // It is left out of the figures until the next call, by when it may have gone again.
            return block;
        }
        while block.is_null() && self.evict(layout.size()) {
            // SAFETY: likewise.
            block = unsafe { self.alloc_from(parts, layout) };
        }
        if block.is_null() && priority == Priority::Refusable {
            allocator::note_refusal();
        } else if block.is_null() {
            // SAFETY: likewise.
            block = unsafe { self.reserve.alloc(layout) };
        }
        self.note_usage();
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { self.part_of(block).dealloc(block, layout) };
        self.note_usage();
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let mut moved = null_mut();
        // A block that grows leaves its pool, if it can.
        if new_size <= layout.size() || self.pool_of(block).is_none() {
            // SAFETY: the caller's promise.
            moved = unsafe { self.part_of(block).realloc(block, layout, new_size) };
        }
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
        self.note_usage();
        moved
    }
}
