//! Starting the disk and network drivers that the firmware passed over. To boot quickly, it starts
//! only those of the boot disk.

use sector0_drivers::sound::pci::{Space, Width};
use uefi::{
    Handle,
    boot::{self, Tpl},
    proto::{
        ProtocolPointer,
        device_path::DevicePath,
        usb::io::{ControlTransfer, UsbIo},
    },
};
use uefi_raw::protocol::usb::UsbTransferStatus;

use crate::{firmware::share, pci::PciIo};

const PCI_CLASS_OFFSET: u32 = 0x0B;

/// No other device is touched: a second graphics card's driver might take the screen.
pub fn start_disk_drivers() {
    const PCI_STORAGE: u32 = 0x01;
    const USB_STORAGE: u8 = 0x08;
    start_each(false, |pci: &mut PciIo| {
        pci.read(Space::Config, PCI_CLASS_OFFSET, Width::Byte) == PCI_STORAGE
    });
    start_each(false, |usb: &mut UsbIo| {
        usb.interface_descriptor().is_ok_and(|it| it.interface_class == USB_STORAGE)
    });
}

/// For a player who hosts or joins. A card's driver is a few layers below its network protocol.
pub fn start_network_drivers() {
    const PCI_NETWORK: u32 = 0x02;
    const USB_COMMUNICATIONS: u8 = 0x02;
    const USB_VENDORS_OWN: u8 = 0xFF;
    start_each(true, |pci: &mut PciIo| {
        pci.read(Space::Config, PCI_CLASS_OFFSET, Width::Byte) == PCI_NETWORK
    });
    start_each(true, |usb: &mut UsbIo| {
        let class = usb.interface_descriptor().map(|it| it.interface_class);
        matches!(class, Ok(USB_COMMUNICATIONS | USB_VENDORS_OWN))
    });
}

/// Starts the drivers of a stick that has been plugged in again, down to its partitions.
pub fn restart_usb_drive(mut path: &DevicePath) {
    if let Ok(handle) = boot::locate_device_path::<UsbIo>(&mut path) {
        _ = boot::connect_controller(handle, &[], None, true);
    }
}

/// Whether a path leads through a USB device that no longer answers. The firmware takes a moment to
/// miss a stick that is pulled out, and until then would try a transfer for minutes.
///
/// # Safety
/// As for [`share`].
pub unsafe fn is_unplugged(mut path: &DevicePath) -> bool {
    const GET_STATUS: u8 = 0;
    const TIMEOUT_MILLIS: u32 = 2000;
    let Ok(handle) = boot::locate_device_path::<UsbIo>(&mut path) else { return false };
    // SAFETY: the caller's promise.
    let Ok(mut usb) = (unsafe { share::<UsbIo>(handle) }) else { return true };
    let answer = ControlTransfer::DataIn(&mut [0; 2]);
    // A stick that refuses the question is still there.
    let asked = usb.control_transfer(0, GET_STATUS, 0, 0, answer, TIMEOUT_MILLIS);
    asked.is_err_and(|error| !error.data().contains(UsbTransferStatus::STALL))
}

fn start_each<P: ProtocolPointer>(all_layers: bool, suits: impl Fn(&mut P) -> bool) {
    let is_wanted = |&handle: &Handle| {
        // SAFETY: the main loop runs at the lowest priority, and this one keeps the device from going.
        unsafe {
            let _no_unplugging = boot::raise_tpl(Tpl::CALLBACK);
            share::<P>(handle).is_ok_and(|mut device| suits(&mut device))
        }
    };
    for handle in boot::find_handles::<P>().unwrap_or_default().into_iter().filter(is_wanted) {
        _ = boot::connect_controller(handle, &[], None, all_layers);
    }
}
