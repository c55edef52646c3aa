//! The screen, in whatever mode the firmware has set. That is usually the panel's own.

use alloc::boxed::Box;
use core::slice;

use sector0_drivers::scaler::{Mode, PixelFormat, Scaler, Surface};
use sector0_platform::Screen;
use uefi::{
    Handle, Status, boot,
    proto::console::gop::{self, BltOp, BltPixel, BltRegion, GraphicsOutput},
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
        return Ok(Box::new(Scaler::new(mode, Blitter(output))));
    }
    let mut memory = output.frame_buffer();
    let (start, pixel_bytes) = (memory.as_mut_ptr(), format.bytes());
    let pitch = info.stride() * pixel_bytes;
    Ok(Box::new(Scaler::new(mode, VideoMemory { start, pitch, pixel_bytes })))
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

/// For a screen whose memory only the firmware can reach.
struct Blitter(Shared<GraphicsOutput>);

impl Surface for Blitter {
    fn write_line(&mut self, x: usize, y: usize, pixels: &[u8]) {
        let width = pixels.len() / size_of::<BltPixel>();
        // SAFETY: a `BltPixel` is any four bytes, in the order of `PixelFormat::BGR`.
        let buffer = unsafe { slice::from_raw_parts(pixels.as_ptr().cast(), width) };
        let (src, dest, dims) = (BltRegion::Full, (x, y), (width, 1));
        _ = self.0.blt(BltOp::BufferToVideo { buffer, src, dest, dims });
    }
}
