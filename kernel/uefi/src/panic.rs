//! The last words, on COM1 and on the firmware's text console, which works with no heap and no
//! graphics.

use core::{
    fmt::{self, Display, Write},
    panic::PanicInfo,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use uefi::{proto::console::text::Color, system};

use crate::{clock, serial::Com1};

/// For the steps of starting that nothing can stand in for.
pub trait OrStop<T> {
    /// The value, or else a stop that names the trouble and its cause.
    fn or_stop(self, trouble: &str) -> T;
}

impl<T, E: Display> OrStop<T> for Result<T, E> {
    fn or_stop(self, trouble: &str) -> T {
        self.unwrap_or_else(|cause| {
            stop(format_args!("Sector Zero cannot start: {trouble}: {cause}"))
        })
    }
}

#[panic_handler]
fn on_panic(info: &PanicInfo) -> ! {
    match info.location() {
        Some(place) => stop(format_args!("panic: {} at {place}", info.message())),
        None => stop(format_args!("panic: {}", info.message())),
    }
}

/// Reports the cause and rests for good. The screen comes first, so that whoever reads the line on
/// COM1 finds it drawn.
fn stop(cause: fmt::Arguments) -> ! {
    static STOPPING: AtomicBool = AtomicBool::new(false);
    if !STOPPING.swap(true, Relaxed) {
        system::with_stdout(|screen| {
            _ = screen.set_color(Color::White, Color::Red);
            _ = screen.clear();
            _ = write!(screen, "\nSector Zero has stopped.\n\n{cause}\n\nRestart the computer.");
        });
        _ = write!(Com1::open(), "\r\nerror: {cause}\r\n");
    }
    loop {
        clock::rest();
    }
}
