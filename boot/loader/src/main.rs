//! The loader: it checks the PC, reads the kernel from the boot volume and starts it.
//!
//! The boot sector brings it in, and it runs as 32-bit code that any 386 can execute. Its
//! real-mode part stays in memory afterwards, as the kernel's way to the BIOS. Every call through
//! that, the first included, ends with A20 on.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

extern crate alloc;

mod heap;
mod long_mode;
mod programs;
mod real_mode;

use core::{
    arch::asm,
    convert::Infallible,
    fmt::{self, Write},
    panic::PanicInfo,
};

use programs::load;
use real_mode::bios;
use sector0_drivers::{
    bios::Bios,
    bios_keyboard, block,
    fat::Volume,
    int13::BiosDrive,
    memory,
    ports::Hardware,
    serial::{Line, Port, Transmitter},
    vga,
};
use sector0_handover::{Facts, Registers, Resident, Span, address, program};
use sector0_runtime as _;

/// A 4 MB PC has more, even if its BIOS keeps 384 KiB of extended memory. A 3 MB one has less.
const LEAST_FREE_BYTES: u32 = 2976 << 10;
const LONG_MODE_ROOM: Span =
    Span { start: address::LONG_MODE as u32, end: address::PAGE_TABLES as u32 };
const VIDEO_SERVICE: u8 = 0x10;
const KEYBOARD_SERVICE: u8 = 0x16;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("it needs 4 MB of memory")]
    LittleMemory,
    #[error("it needs a VGA card")]
    NoVga,
    #[error("{0}")]
    Disk(#[from] block::Error),
    #[error("{0} is missing from the disk")]
    Missing(&'static str),
    #[error("{0} is damaged, or from another version")]
    Damaged(&'static str),
}

extern "C" fn main() -> ! {
    let Err(failure) = boot();
    stop(&failure)
}

fn boot() -> Result<Infallible, Failure> {
    // SAFETY: the boot sector zeroed the block, and nothing else refers to this part of it.
    let facts: &mut Facts = unsafe { &mut (*(address::RESIDENT as *mut Resident)).facts };
    // A serial mouse says what it is only when the power comes, and must have been without for a while.
    Port::Com1.close(&mut Hardware);
    Port::Com2.close(&mut Hardware);
    if !vga::is_present(&mut bios()) {
        return Err(Failure::NoVga);
    }
    let mut free = memory::detect(&mut bios());
    free.remove(Span { start: 0, end: (address::TRANSFER + address::TRANSFER_BYTES) as u32 });
    if free.bytes() < LEAST_FREE_BYTES {
        return Err(Failure::LittleMemory);
    }

    let mut volume = Volume::mount(BiosDrive::new(bios(), facts.drive))?;
    // A floppy has room for one kernel only, and the 32-bit one runs on every PC.
    let is_long = long_mode::is_available()
        && volume.open(program::KERNEL_64_FILE)?.is_some()
        && !is_shift_held();
    let in_its_room =
        |span: Span| LONG_MODE_ROOM.start <= span.start && span.end <= LONG_MODE_ROOM.end;
    let step = is_long.then(|| load(&mut volume, program::LONG_MODE_FILE, in_its_room));
    let step = step.transpose()?;
    let name = if is_long { program::KERNEL_64_FILE } else { program::KERNEL_32_FILE };
    let kernel = load(&mut volume, name, |span| {
        span.start >= address::LOADER_HEAP_END as u32 && free.contains(span)
    })?;
    facts.kernel = Span { start: kernel.start, end: kernel.end };
    free.remove(facts.kernel);
    if is_long {
        free.remove(Span { start: 0, end: address::PAGE_TABLES_END as u32 });
    }
    facts.free.iter_mut().zip(free.spans()).for_each(|(slot, span)| *slot = *span);
    facts.bios_gate = real_mode::bios_gate as *const () as u32;

    if !vga::set_mode_13h(&mut bios()) {
        return Err(Failure::NoVga);
    }
    real_mode::install_irq_handlers();
    facts.has_usb = bios_keyboard::has_usb(&mut bios());
    if facts.has_usb {
        // SAFETY: this is its only call, and it changes only the BIOS's vectors and data.
        unsafe { real_mode::hook_keyboard() }
    }
    if is_long {
        long_mode::map_memory();
    }
    let next = step.unwrap_or(kernel).entry;
    // SAFETY: the programs passed their checksums, and the step takes the kernel's entry in EDI.
    unsafe { asm!("jmp {}", in(reg) next, in("edi") kernel.entry, options(noreturn)) }
}

/// Whether a Shift key is down, which asks for the 32-bit kernel. Nothing waits for it.
fn is_shift_held() -> bool {
    const EITHER_SHIFT: u32 = 0b11;
    let ask = Registers { eax: 0x0200, ..Registers::default() };
    bios().call(KEYBOARD_SERVICE, ask).eax & EITHER_SHIFT != 0
}

/// The BIOS's screen, and COM1 for those who run without one.
struct Teletype(Transmitter);

impl Teletype {
    fn open() -> Self {
        Port::Com1.set_line(&mut Hardware, Line::CONSOLE);
        Self(Transmitter::new(Port::Com1))
    }
}

impl Write for Teletype {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            let print = Registers { eax: 0x0E00 | u32::from(byte), ebx: 7, ..Registers::default() };
            bios().call(VIDEO_SERVICE, print);
        }
        self.0.send(&mut Hardware, text.as_bytes());
        Ok(())
    }
}

fn stop(reason: &dyn fmt::Display) -> ! {
    _ = write!(Teletype::open(), "\r\nerror: Sector Zero cannot start: {reason}.\r\n");
    loop {
        // Waiting for keys in the BIOS keeps Ctrl+Alt+Del working, and lets a floppy's motor stop.
        bios().call(KEYBOARD_SERVICE, Registers::default());
    }
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    stop(&info.message())
}
