//! The PC under the engine.
//!
//! The kernel turns hardware into the traits of `sector0_platform` and hands them to the shell.
//! There is one thread. Interrupt handlers only fill and empty queues; the shell's loop does the
//! work, and halts when there is none. Whatever depends on the CPU's mode is in [`entry`]
//! and [`arch`].

#![no_std]
#![no_main]
#![allow(unsafe_code)]

extern crate alloc;

mod arch;
mod clock;
mod disk;
mod entry;
mod floppy;
mod heap;
mod input;
mod interrupts;
mod links;
#[cfg(target_arch = "x86")]
mod overlays;
mod panic;
mod power;
mod resident;
mod serial;
mod sound;
#[cfg(target_arch = "x86")]
mod stack_guard;
mod uart;
mod vga;

use alloc::boxed::Box;
use core::ops::Range;

#[cfg(target_arch = "x86")]
use overlays::OnDisk as Overlays;
use sector0_platform::Machine;
#[cfg(target_arch = "x86_64")]
use sector0_platform::Resident as Overlays;

/// Where `entry` arrives, with interrupts off and the memory that nothing uses.
fn main(free_memory: impl Iterator<Item = Range<usize>>) -> ! {
    entry::init_cpu();
    // SAFETY: the loader gave this memory to the kernel, and this is its only use.
    let memory = unsafe { heap::claim(free_memory) };
    let clock = clock::Pit::start();
    let input = input::Devices::start();
    interrupts::start();
    let serial = serial::Com1::start();
    let files = disk::mount().unwrap_or_else(|error| panic::stop(format_args!("{error}")));
    sector0_shell::run(Machine {
        files: Box::new(files),
        clock: Box::new(clock),
        input: Box::new(input),
        screen: Box::new(vga::Vga::default()),
        audio: Box::new(sound::driver()),
        serial: Box::new(serial),
        links: Box::new(links::Devices),
        memory: Box::new(memory),
        overlays: Box::new(Overlays),
        power: Box::new(power::Switch),
    })
}
