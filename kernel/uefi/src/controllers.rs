//! Starting the disk drivers that the firmware passed over. To boot quickly, it starts only those of
//! the boot disk.

use sector0_drivers::sound::pci::{Space, Width};
use uefi::{
    Handle,
    boot::{self, Tpl},
    proto::{ProtocolPointer, device_path::DevicePath, usb::io::UsbIo},
};

use crate::{firmware::share, pci::PciIo};

/// No other device is touched: a second graphics card's driver might take the screen.
pub fn start_disk_drivers() {
    const PCI_CLASS_OFFSET: u32 = 0x0B;
    const PCI_STORAGE: u32 = 0x01;
    const USB_STORAGE: u8 = 0x08;
    start_each(|pci: &mut PciIo| {
        pci.read(Space::Config, PCI_CLASS_OFFSET, Width::Byte) == PCI_STORAGE
    });
    start_each(|usb: &mut UsbIo| {
        usb.interface_descriptor().is_ok_and(|it| it.interface_class == USB_STORAGE)
    });
}

/// Starts the drivers of a stick that has been plugged in again, down to its partitions.
pub fn restart_usb_drive(mut path: &DevicePath) {
    if let Ok(handle) = boot::locate_device_path::<UsbIo>(&mut path) {
        _ = boot::connect_controller(handle, &[], None, true);
    }
}

fn start_each<P: ProtocolPointer>(is_storage: impl Fn(&mut P) -> bool) {
    let is_wanted = |&handle: &Handle| {
        // SAFETY: the main loop runs at the lowest priority, and this one keeps the device from going.
        unsafe {
            let _no_unplugging = boot::raise_tpl(Tpl::CALLBACK);
            share::<P>(handle).is_ok_and(|mut device| is_storage(&mut device))
        }
    };
    for handle in boot::find_handles::<P>().unwrap_or_default().into_iter().filter(is_wanted) {
        _ = boot::connect_controller(handle, &[], None, false);
    }
}
