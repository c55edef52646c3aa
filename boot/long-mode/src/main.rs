//! The loader's last stage on a 64-bit CPU.
//!
//! It is a program of its own because `BootInfo` holds pointers: only 64-bit code can build the
//! real type, and so the kernel is an ordinary `bootloader_api` kernel.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

use core::{
    arch::{asm, global_asm},
    mem::offset_of,
    panic::PanicInfo,
};

use bootloader_api::{
    BootInfo,
    info::{FrameBuffer, FrameBufferInfo, MemoryRegion, MemoryRegionKind, PixelFormat},
};
use sector0_handover::{Resident, Span, address, selector};

global_asm!(
    include_str!("modes.s"),
    main = sym main,
    BIOS_GATE = const address::RESIDENT + offset_of!(Resident, facts.bios_gate),
    PAGE_TABLES = const address::PAGE_TABLES,
    STACK_TOP = const address::STACK_TOP,
    CODE_32 = const selector::CODE_32,
    DATA_32 = const selector::DATA_32,
    CODE_64 = const selector::CODE_64,
    options(att_syntax),
);

const MODE_13H: FrameBufferInfo = FrameBufferInfo {
    byte_len: 320 * 200,
    width: 320,
    height: 200,
    pixel_format: PixelFormat::U8,
    bytes_per_pixel: 1,
    stride: 320,
};

extern "C" fn main(kernel: extern "C" fn(&'static mut BootInfo) -> !) -> ! {
    // SAFETY: the loader has filled in the facts, and nothing changes them from here on.
    let facts = unsafe { &(*(address::RESIDENT as *const Resident)).facts };

    let taken = [Span { start: 0, end: address::PAGE_TABLES_END as u32 }, facts.kernel];
    let taken = taken.iter().map(|span| (span, MemoryRegionKind::Bootloader));
    let free = facts.free.iter().map(|span| (span, MemoryRegionKind::Usable));
    let mut regions = [MemoryRegion::empty(); 34];
    let mut count = 0;
    for (region, (span, kind)) in regions.iter_mut().zip(taken.chain(free)) {
        *region = MemoryRegion { start: span.start.into(), end: span.end.into(), kind };
        count += usize::from(span.start < span.end);
    }

    // SAFETY: this function never returns, so its variables last for ever.
    let regions: &'static mut [_] = unsafe { &mut *(&mut regions[..count] as *mut [_]) };
    let mut info = BootInfo::new(regions.into());
    // SAFETY: the loader has set this mode, and its memory is mapped to itself.
    info.framebuffer = Some(unsafe { FrameBuffer::new(address::VIDEO as u64, MODE_13H) }).into();
    info.physical_memory_offset = Some(0).into();
    info.kernel_addr = facts.kernel.start.into();
    info.kernel_len = (facts.kernel.end - facts.kernel.start).into();
    info.kernel_stack_bottom = address::STACK_BOTTOM as u64;
    info.kernel_stack_len = (address::STACK_TOP - address::STACK_BOTTOM) as u64;
    // SAFETY: as for the regions.
    kernel(unsafe { &mut *(&mut info as *mut BootInfo) })
}

#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    loop {
        // SAFETY: halting touches no memory.
        unsafe { asm!("hlt") }
    }
}
