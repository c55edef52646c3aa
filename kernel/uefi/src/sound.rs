//! Sound cards. The firmware has no drivers for them, so ours are given its PCI functions.

use alloc::boxed::Box;
use core::{
    ffi::c_void,
    ptr::NonNull,
    sync::atomic::{AtomicU8, AtomicU32},
    time::Duration,
};

use sector0_drivers::sound::pci::{self, Driver};
use sector0_platform::{Audio, Silence};
use uefi::{
    Event,
    boot::{self, EventType, TimerTrigger, Tpl},
};

use crate::{
    firmware::share,
    pci::{Card, PciIo},
};

static BLOCKS_UNFED: AtomicU8 = AtomicU8::new(0);

/// The first card that has an analogue output.
pub fn driver() -> Box<dyn Audio> {
    let start = |handle| {
        // SAFETY: firmware removes no PCI function while a program runs.
        let function = unsafe { share(handle) }.ok()?;
        Driver::new(Card(function), &BLOCKS_UNFED)
    };
    match boot::find_handles::<PciIo>().unwrap_or_default().into_iter().find_map(start) {
        Some(driver) if wipe_when_stale(driver.ring()).is_ok() => Box::new(driver),
        _ => Box::new(Silence),
    }
}

/// The timer goes on through a load, and after a panic.
fn wipe_when_stale(ring: &'static [AtomicU32]) -> uefi::Result {
    unsafe extern "efiapi" fn on_timer(_: Event, ring: Option<NonNull<c_void>>) {
        // SAFETY: it is the pointer that is leaked below.
        let ring = unsafe { ring.unwrap_unchecked().cast::<&[AtomicU32]>().read() };
        pci::on_timer::<Card>(ring, &BLOCKS_UNFED);
    }
    let ring = Some(NonNull::from(Box::leak(Box::new(ring))).cast());
    let kind = EventType::TIMER | EventType::NOTIFY_SIGNAL;
    // SAFETY: boot services never end, and the callback touches only atomics.
    let timer = unsafe { boot::create_event(kind, Tpl::NOTIFY, Some(on_timer), ring) }?;
    boot::set_timer(&timer, TimerTrigger::Periodic(Duration::from_micros(pci::TIMER_MICROS)))
}
