//! A spin lock that a 386 can take. The usual ones compare and exchange, which came with the 486.

use core::hint::spin_loop;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::{Acquire, Release};

use talc::lock_api::{GuardSend, RawMutex};

pub struct SwapLock(AtomicBool);

// SAFETY: of all who swap `true` in, only one gets `false` out until that one stores it again.
unsafe impl RawMutex for SwapLock {
    const INIT: Self = Self(AtomicBool::new(false));
    type GuardMarker = GuardSend;

    #[inline]
    fn lock(&self) {
        while !self.try_lock() {
            spin_loop();
        }
    }

    #[inline]
    fn try_lock(&self) -> bool {
        !self.0.swap(true, Acquire)
    }

    #[inline]
    unsafe fn unlock(&self) {
        self.0.store(false, Release);
    }
}
