//! The PC's volumes, reached through the firmware's Block I/O, which knows USB, SATA and NVMe alike.
//!
//! The firmware's own FAT driver is not used, since it promises nothing about a power cut. The boot
//! volume is written through the device of its partition, so no write can land outside that.

use alloc::{boxed::Box, rc::Rc, vec::Vec};

use sector0_drivers::{
    block::{Error, fat_timestamp},
    block_io::{BlockIo, BlockIoDrive, BlockIoDrives, Failure},
    fat::Volume,
    files::Volumes,
};
use uefi::{
    Handle, Status,
    boot::{self, Tpl},
    proto::{device_path::DevicePath, loaded_image::LoadedImage, media::block::BlockIO},
    runtime,
};

use crate::{controllers, firmware::share, write_cache};

/// A disk or a partition. It is looked up by its path for each transfer, since it may be unplugged,
/// and plugged in again.
#[derive(Clone)]
struct Device {
    path: Rc<DevicePath>,
    block_bytes: usize,
    is_partition: bool,
}

pub fn mount() -> Result<Volumes, Error> {
    // SAFETY: the protocol is this program's own.
    let program = unsafe { share::<LoadedImage>(boot::image_handle()) }.or(Err(Error::NoDrive))?;
    let device = program.device().and_then(Device::of).ok_or(Error::NoDrive)?;
    let volume = Volume::mount(BlockIoDrive::new(device.clone(), 0))?;
    Ok(Volumes::new(volume, Box::new(BlockIoDrives::new(device, disks))))
}

/// Every whole disk.
fn disks() -> Vec<Device> {
    controllers::start_disk_drivers();
    let handles = boot::find_handles::<BlockIO>().unwrap_or_default();
    handles.into_iter().filter_map(Device::of).filter(|device| !device.is_partition).collect()
}

impl Device {
    fn of(handle: Handle) -> Option<Self> {
        // SAFETY: the main loop runs at the lowest priority, and this one keeps the device from going.
        let (_no_unplugging, path, blocks) = unsafe {
            let guard = boot::raise_tpl(Tpl::CALLBACK);
            (guard, share::<DevicePath>(handle).ok()?, share::<BlockIO>(handle).ok()?)
        };
        let media = blocks.media();
        media.is_media_present().then(|| Self {
            path: path.to_boxed().into(),
            block_bytes: media.block_size() as usize,
            is_partition: media.is_logical_partition(),
        })
    }

    fn handle(&self) -> Option<Handle> {
        let mut rest = &*self.path;
        let nearest = boot::locate_device_path::<BlockIO>(&mut rest).ok();
        nearest.filter(|_| rest.node_iter().next().is_none())
    }

    /// Gives `work` the protocol, and the id of the medium.
    fn with(&self, work: impl FnOnce(&mut BlockIO, u32) -> uefi::Result) -> Result<(), Failure> {
        // SAFETY: the main loop runs at the lowest priority.
        let _no_unplugging = unsafe { boot::raise_tpl(Tpl::CALLBACK) };
        let handle = self.handle().or_else(|| {
            controllers::restart_usb_drive(&self.path);
            self.handle()
        });
        // SAFETY: the priority keeps the device from going.
        let handle = handle.filter(|_| !unsafe { controllers::is_unplugged(&self.path) });
        let handle = handle.ok_or(Failure::Gone)?;
        // SAFETY: the priority keeps the device from going.
        let mut blocks = unsafe { share::<BlockIO>(handle) }.or(Err(Failure::Gone))?;
        let id = blocks.media().media_id();
        work(&mut blocks, id).map_err(|error| match error.status() {
            Status::WRITE_PROTECTED => Failure::ReadOnly,
            Status::NO_MEDIA | Status::MEDIA_CHANGED => Failure::Gone,
            status => Failure::Status(status.0 as u8),
        })
    }
}

impl BlockIo for Device {
    fn block_bytes(&self) -> usize {
        self.block_bytes
    }

    fn holds(&self, volume: &Self) -> bool {
        let mut nodes = volume.path.node_iter();
        self.path.node_iter().all(|node| nodes.next() == Some(node))
    }

    fn read(&mut self, block: u64, buffer: &mut [u8]) -> Result<(), Failure> {
        self.with(|blocks, id| blocks.read_blocks(id, block, buffer))
    }

    fn write(&mut self, block: u64, bytes: &[u8]) -> Result<(), Failure> {
        self.with(|blocks, id| match blocks.media().is_read_only() {
            true => Err(Status::WRITE_PROTECTED.into()),
            false => blocks.write_blocks(id, block, bytes),
        })
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.with(|blocks, _| {
            blocks.flush_blocks()?;
            // SAFETY: `with` keeps the device from going.
            unsafe { write_cache::flush(&self.path) }
        })
    }

    fn timestamp(&mut self) -> Option<u32> {
        let now = runtime::get_time().ok()?;
        let date = [now.year() % 100, now.month().into(), now.day().into()];
        let time = [now.hour(), now.minute(), now.second()];
        Some(fat_timestamp(date.map(u32::from), time.map(u32::from)))
    }
}
