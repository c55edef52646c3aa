//! The screen, in whatever mode the firmware has set. That is usually the panel's own.

use alloc::{boxed::Box, vec, vec::Vec};
use core::{ffi::c_void, ops::Range};

use sector0_drivers::scaler::{Mode, PixelFormat, Scaler, Surface};
use sector0_platform::Screen;
use uefi::{
    Handle, Status, StatusExt,
    boot::{self, MemoryAttribute, PAGE_SIZE},
    proto::{
        console::gop::{self, BltOp, BltPixel, BltRegion, GraphicsOutput},
        unsafe_protocol,
    },
    table,
};

use crate::firmware::{Shared, share};

/// Blanks the screen.
pub fn open() -> uefi::Result<Box<dyn Screen>> {
    // SAFETY: a screen is not unplugged from the firmware's point of view.
    let open = |handle| unsafe { share::<GraphicsOutput>(handle) };
    // Of two graphics cards, only the console's is sure to have a panel.
    let mut output = (console().and_then(open))
        .or_else(|_| boot::get_handle_for_protocol::<GraphicsOutput>().and_then(open))?;
    let info = output.current_mode_info();
    let (width, height) = info.resolution();
    let black = BltPixel::new(0, 0, 0);
    output.blt(BltOp::VideoFill { color: black, dest: (0, 0), dims: (width, height) })?;

    let format = match (info.pixel_format(), info.pixel_bitmask()) {
        (_, Some(masks)) => PixelFormat([masks.red, masks.green, masks.blue, masks.reserved]),
        (gop::PixelFormat::Rgb, _) => PixelFormat::RGB,
        _ => PixelFormat::BGR,
    };
    let mode = Mode { width, height, format };
    if info.pixel_format() == gop::PixelFormat::BltOnly {
        let blitter = Blitter { output, width, pixels: vec![black; width * height], changed: None };
        return Ok(Box::new(Scaler::new(mode, blitter)));
    }
    let mut memory = output.frame_buffer();
    let (start, pixel_bytes) = (memory.as_mut_ptr(), format.bytes());
    let pitch = info.stride() * pixel_bytes;
    // Firmware that will not do it keeps its own setting.
    _ = combine_writes(start, memory.size());
    Ok(Box::new(Scaler::new(mode, VideoMemory { start, pitch, pixel_bytes })))
}

/// The CPU Architectural Protocol of the Platform Initialization specification, as far as it is used.
#[repr(C)]
#[unsafe_protocol("26baccb1-6f42-11d4-bce7-0080c73c8881")]
struct Cpu {
    caches_and_interrupts: [*const c_void; 7],
    /// It takes an address and a length.
    set_memory_attributes: unsafe extern "efiapi" fn(*mut Self, u64, u64, u64) -> Status,
}

/// Lets writes to video memory cross the bus in bursts. Firmware may leave each to go by itself.
fn combine_writes(start: *mut u8, bytes: usize) -> uefi::Result {
    let [start, bytes] = [start.addr(), bytes.next_multiple_of(PAGE_SIZE)].map(|it| it as u64);
    let attributes = MemoryAttribute::WRITE_COMBINE.bits();
    // SAFETY: the CPU is never removed, and the order in which pixels arrive does not matter.
    unsafe {
        let mut cpu = share::<Cpu>(boot::get_handle_for_protocol::<Cpu>()?)?;
        (cpu.set_memory_attributes)(&raw mut **cpu, start, bytes, attributes).to_result()
    }
}

fn console() -> uefi::Result<Handle> {
    // SAFETY: the table lasts as long as boot services do, and holds a handle or null.
    let handle = table::system_table_raw()
        .and_then(|table| unsafe { Handle::from_ptr(table.as_ref().stdout_handle) });
    handle.ok_or(Status::NOT_FOUND.into())
}

struct VideoMemory {
    start: *mut u8,
    /// Bytes from one line to the next.
    pitch: usize,
    pixel_bytes: usize,
}

impl Surface for VideoMemory {
    fn write_line(&mut self, x: usize, y: usize, pixels: &[u8]) {
        // SAFETY: the scaler keeps within the mode, and no reference points to video memory.
        unsafe {
            let to = self.start.add(y * self.pitch + x * self.pixel_bytes);
            to.copy_from_nonoverlapping(pixels.as_ptr(), pixels.len());
        }
    }
}

/// For a screen whose memory only the firmware can reach. Each call of `Blt` may be a message to the
/// device, so a frame's lines are gathered for one.
struct Blitter {
    output: Shared<GraphicsOutput>,
    width: usize,
    pixels: Vec<BltPixel>,
    /// The lines that have been set since the last call.
    changed: Option<Range<usize>>,
}

impl Surface for Blitter {
    fn write_line(&mut self, x: usize, y: usize, pixels: &[u8]) {
        let line = &mut self.pixels[y * self.width + x..][..pixels.len() / size_of::<BltPixel>()];
        // SAFETY: a `BltPixel` is any four bytes, in the order of `PixelFormat::BGR`.
        unsafe { line.as_mut_ptr().copy_from_nonoverlapping(pixels.as_ptr().cast(), line.len()) };
        let lines = self.changed.get_or_insert(y..y);
        *lines = lines.start.min(y)..lines.end.max(y + 1);
    }

    fn present(&mut self) {
        if let Some(lines) = self.changed.take() {
            let (buffer, src) = (&self.pixels[lines.start * self.width..], BltRegion::Full);
            let (dest, dims) = ((0, lines.start), (self.width, lines.len()));
            _ = self.output.blt(BltOp::BufferToVideo { buffer, src, dest, dims });
        }
    }
}
