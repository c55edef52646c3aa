//! The PC under the engine, by way of UEFI.
//!
//! This program never leaves the firmware's boot services, so the firmware's own drivers serve the
//! screen, the disks and USB. It turns them into the traits of `sector0_platform`, and hands those to
//! the shell. The firmware keeps its interrupts, and calls back from its timer's: such a callback
//! must not allocate.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

extern crate alloc;

mod clock;
mod controllers;
mod disk;
mod firmware;
mod input;
mod links;
mod memory;
mod panic;
mod pci;
mod power;
mod screen;
mod serial;
mod sound;
mod write_cache;

use alloc::boxed::Box;

use sector0_platform::{Machine, Resident};
use uefi::{Status, boot};

use panic::OrStop;

#[uefi::entry]
fn main() -> Status {
    // The firmware would restart the PC after five minutes. Codes below this one are its own.
    _ = boot::set_watchdog_timer(0, 0x1_0000, None);
    serial::take_from_firmware();
    memory::on_large_stack(run)
}

extern "efiapi" fn run() -> ! {
    let memory = memory::claim_heap();
    let clock = clock::Tsc::start();
    let files = disk::mount().or_stop("its disk cannot be read");
    sector0_shell::run(Machine {
        files: Box::new(files),
        clock: Box::new(clock),
        input: Box::new(input::start()),
        screen: screen::open().or_stop("the firmware offers no graphics"),
        audio: sound::driver(),
        serial: Box::new(serial::Com1::open()),
        links: Box::new(links::Devices),
        memory: Box::new(memory),
        overlays: Box::new(Resident),
        power: Box::new(power::Switch),
    })
}
