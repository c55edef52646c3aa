//! The heap: all the memory that the loader left free. Interrupt handlers never allocate.

use core::ops::Range;

use sector0_platform::Memory;
use talc::{TalcLock, source::Manual};

#[global_allocator]
static ALLOCATOR: TalcLock<spin::mutex::SpinMutex<()>, Manual> = TalcLock::new(Manual);

pub struct Heap(());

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
}
