//! The 8042, on which most laptops have their keyboard and touchpad. It is polled, since the
//! interrupts are the firmware's.

use alloc::boxed::Box;

use sector0_drivers::{input::Decoder, keyboard::SOURCE, mouse, ports::Hardware};
use sector0_handover::PortQueue;
use sector0_platform::Event;
use uefi::{
    Handle, boot,
    proto::device_path::{DevicePath, acpi::Acpi},
};

use crate::firmware::share;

pub struct Controller {
    queue: Box<PortQueue>,
    decoder: Decoder,
}

impl Controller {
    /// None unless the firmware names such a device and lets go of it: two readers would each get
    /// some of the bytes.
    pub fn take() -> Option<Self> {
        let mut handles = boot::find_handles::<DevicePath>().ok()?;
        handles.retain(|&handle| is_on_8042(handle));
        let is_free = |&handle: &Handle| boot::disconnect_controller(handle, None, None).is_ok();
        (!handles.is_empty() && handles.iter().all(is_free)).then(|| {
            let queue = Box::default();
            let protocol = mouse::start(&mut Hardware, &queue);
            Self { queue, decoder: Decoder::new(protocol.unwrap_or_default()) }
        })
    }

    pub fn next_event(&mut self, tick: u32) -> Option<Event> {
        SOURCE.drain_burst_into(&mut Hardware, &self.queue);
        self.decoder.next_event(&self.queue, tick)
    }
}

/// Whether a device's Plug and Play id is PNP03xx, a keyboard, or PNP0Fxx, a mouse.
fn is_on_8042(handle: Handle) -> bool {
    const ANY_MODEL: u32 = 0x00FF_0000;
    const IDS: [u32; 2] = [0x0300_41D0, 0x0F00_41D0];
    // SAFETY: at this priority no device is removed.
    let (_priority, path) =
        unsafe { (boot::raise_tpl(boot::Tpl::CALLBACK), share::<DevicePath>(handle)) };
    let last = path.as_ref().ok().and_then(|path| path.get()?.node_iter().last());
    let node = last.and_then(|node| <&Acpi>::try_from(node).ok());
    node.is_some_and(|node| IDS.contains(&(node.hid() & !ANY_MODEL)))
}
