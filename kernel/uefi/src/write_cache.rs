//! Emptying a drive's own write cache.
//!
//! Block I/O has a call for that, but in EDK II, on which most firmware is built, it does nothing on a
//! USB or SATA drive. So those are sent the command themselves, between two of the driver's transfers.

use core::ptr::{null, null_mut};

use sector0_drivers::usb_storage::{self, BulkPipes};
use uefi::{
    Status, StatusExt, boot,
    proto::{
        device_path::{DevicePath, DeviceSubType, DeviceType},
        unsafe_protocol,
        usb::io::{ControlTransfer, UsbIo},
    },
};
use uefi_raw::protocol::ata::{
    AtaCommandBlock, AtaPassThruCommandPacket, AtaPassThruCommandProtocol, AtaPassThruLength,
    AtaPassThruProtocol, AtaStatusBlock,
};

use crate::firmware::{Shared, share};

/// A drive may have to spin up first.
const TIMEOUT_MILLIS: usize = 30_000;

/// Flushes the drive that a path leads through. One that has no such command has no cache.
///
/// # Safety
/// As for [`share`].
pub unsafe fn flush(path: &DevicePath) -> uefi::Result {
    let (mut past_usb, mut past_ata) = (path, path);
    // SAFETY: the caller's promise.
    unsafe {
        if let Ok(handle) = boot::locate_device_path::<UsbIo>(&mut past_usb) {
            flush_usb(share(handle)?, past_usb)
        } else if let Ok(handle) = boot::locate_device_path::<AtaPassThru>(&mut past_ata) {
            share::<AtaPassThru>(handle)?.flush(past_ata)
        } else {
            Ok(())
        }
    }
}

struct Pipes {
    usb: Shared<UsbIo>,
    to_drive: u8,
    from_drive: u8,
}

impl BulkPipes for Pipes {
    fn send(&mut self, bytes: &[u8]) -> Option<usize> {
        self.usb.sync_bulk_send(self.to_drive, bytes, TIMEOUT_MILLIS).ok()
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        const TO_ENDPOINT: u8 = 2;
        const CLEAR_FEATURE: u8 = 1;
        const HALT: u16 = 0;
        let received = self.usb.sync_bulk_receive(self.from_drive, buffer, TIMEOUT_MILLIS);
        if received.is_err() {
            let (endpoint, data) = (self.from_drive.into(), ControlTransfer::None);
            _ = self.usb.control_transfer(TO_ENDPOINT, CLEAR_FEATURE, HALT, endpoint, data, 1000);
        }
        received.ok()
    }
}

fn flush_usb(mut usb: Shared<UsbIo>, rest: &DevicePath) -> uefi::Result {
    /// Mass storage, by SCSI commands, over the bulk-only transport.
    const BULK_ONLY: [u8; 3] = [0x08, 0x06, 0x50];
    const BULK: u8 = 2;
    const INWARD: u8 = 0x80;
    const UNIT: (DeviceType, DeviceSubType) =
        (DeviceType::MESSAGING, DeviceSubType::MESSAGING_DEVICE_LOGICAL_UNIT);
    let it = usb.interface_descriptor()?;
    if [it.interface_class, it.interface_subclass, it.interface_protocol] != BULK_ONLY {
        return Ok(());
    }
    let mut pipes = Pipes { usb, to_drive: 0, from_drive: 0 };
    for index in 0..it.num_endpoints {
        let endpoint = pipes.usb.endpoint_descriptor(index)?;
        match (endpoint.attributes & 3, endpoint.endpoint_address) {
            (BULK, address @ INWARD..) => pipes.from_drive = address,
            (BULK, address) => pipes.to_drive = address,
            _ => {}
        }
    }
    let unit = rest.node_iter().find(|node| node.full_type() == UNIT);
    let unit = unit.and_then(|node| node.data().first().copied()).unwrap_or(0);
    usb_storage::flush(&mut pipes, unit).ok_or(Status::DEVICE_ERROR.into())
}

/// The `uefi` crate's own cannot send a command that has no data.
#[repr(transparent)]
#[unsafe_protocol(AtaPassThruProtocol::GUID)]
struct AtaPassThru(AtaPassThruProtocol);

impl AtaPassThru {
    fn flush(&mut self, drive: &DevicePath) -> uefi::Result {
        const FLUSH_CACHE: u8 = 0xE7;
        const UNKNOWN_COMMAND: u8 = 0x04;
        /// A driver may ask for memory that is aligned as far as a page.
        #[repr(align(4096))]
        struct Aligned(AtaStatusBlock);

        let (mut port, mut multiplier_port) = (0, 0);
        let command = AtaCommandBlock { command: FLUSH_CACHE, ..AtaCommandBlock::default() };
        // SAFETY: a status block is plain bytes, and all that the firmware is shown outlives its calls.
        unsafe {
            let mut answer = Aligned(core::mem::zeroed());
            let mut packet = AtaPassThruCommandPacket {
                asb: &raw mut answer.0,
                acb: &raw const command,
                timeout: TIMEOUT_MILLIS as u64 * 10_000,
                in_data_buffer: null_mut(),
                out_data_buffer: null(),
                in_transfer_length: 0,
                out_transfer_length: 0,
                protocol: AtaPassThruCommandProtocol::ATA_NON_DATA,
                length: AtaPassThruLength::NO_DATA_TRANSFER,
            };
            let (this, path) = (&raw mut self.0, drive.as_ffi_ptr().cast());
            if (self.0.get_device)(this, path, &mut port, &mut multiplier_port).is_error() {
                return Ok(());
            }
            match (self.0.pass_thru)(this, port, multiplier_port, &mut packet, null_mut()) {
                Status::DEVICE_ERROR if answer.0.error != UNKNOWN_COMMAND => {
                    Status::DEVICE_ERROR.to_result()
                }
                Status::TIMEOUT => Status::TIMEOUT.to_result(),
                _ => Ok(()),
            }
        }
    }
}
