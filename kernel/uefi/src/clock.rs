//! Time from the CPU's time-stamp counter, and rest between the ticks of the firmware's timer.

use core::{
    arch::x86_64::_rdtsc,
    ffi::c_void,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use sector0_platform::Clock;
use uefi::{Status, StatusExt, boot, proto::unsafe_protocol};
use x86_64::instructions::{hlt, interrupts};

use crate::firmware::share;

/// Eight to a tic. Firmware sets 100 or fewer, with which tics would come unevenly.
const TIMER_HERTZ: u64 = 280;

static START: AtomicU64 = AtomicU64::new(0);
static CYCLES_PER_MILLI: AtomicU64 = AtomicU64::new(1);

/// The Timer Architectural Protocol of the Platform Initialization specification, as far as it is used.
#[repr(C)]
#[unsafe_protocol("26baccb3-6f42-11d4-bce7-0080c73c8881")]
struct Timer {
    register_handler: *const c_void,
    /// The period is in units of 100 ns.
    set_period: unsafe extern "efiapi" fn(*mut Self, u64) -> Status,
}

pub struct Tsc(());

impl Tsc {
    pub fn start() -> Self {
        const SAMPLE_MILLIS: u64 = 3;
        // An interruption can only lengthen a sample, so the shortest is the truest.
        let sample = |_| {
            let before = cycles();
            boot::stall(Duration::from_millis(SAMPLE_MILLIS));
            cycles() - before
        };
        let shortest = (0..16).map(sample).fold(u64::MAX, u64::min);
        CYCLES_PER_MILLI.store((shortest / SAMPLE_MILLIS).max(1), Relaxed);
        START.store(cycles(), Relaxed);
        // Firmware that will not do it keeps its own rate.
        _ = quicken_timer();
        Self(())
    }
}

fn cycles() -> u64 {
    // SAFETY: every 64-bit CPU has the counter.
    unsafe { _rdtsc() }
}

/// Milliseconds since [`Tsc::start`]. A callback may ask too.
pub fn millis() -> u64 {
    (cycles() - START.load(Relaxed)) / CYCLES_PER_MILLI.load(Relaxed)
}

fn quicken_timer() -> uefi::Result {
    // SAFETY: the timer is never removed, and its function is given its own protocol.
    unsafe {
        let mut timer = share::<Timer>(boot::get_handle_for_protocol::<Timer>()?)?;
        (timer.set_period)(&raw mut **timer, 10_000_000 / TIMER_HERTZ).to_result()
    }
}

/// Halts until the next interrupt. Firmware that polls its timer has none to end a halt.
pub fn rest() {
    if interrupts::are_enabled() { hlt() } else { boot::stall(Duration::from_millis(1)) }
}

impl Clock for Tsc {
    fn millis(&self) -> u64 {
        millis()
    }

    fn idle(&mut self) {
        rest();
    }
}
