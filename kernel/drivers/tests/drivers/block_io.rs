//! Volumes on UEFI's Block I/O, with blocks of any size and a cache that forgets.

use std::{cell::RefCell, rc::Rc};

use fatfs::FatType;
use sector0_drivers::{
    block_io::{BlockIo, BlockIoDrive, BlockIoDrives, Failure},
    fat::Volume,
    files::Volumes,
    usb_storage::{self, BulkPipes},
};
use sector0_platform::{DiskError, Files};

use crate::{
    noise,
    other_drives::{GAP, disk, gpt_disk, small, survey, volume},
};

#[derive(Default)]
struct Medium {
    bytes: Vec<u8>,
    /// The block after each write since the last flush.
    cached: Vec<u64>,
    failure: Option<Failure>,
}

/// A disk, or the part of one from a byte on.
#[derive(Clone)]
struct FakeDevice {
    medium: Rc<RefCell<Medium>>,
    block_bytes: usize,
    start: usize,
}

fn device(bytes: Vec<u8>, block_bytes: usize) -> FakeDevice {
    let medium = Rc::new(RefCell::new(Medium { bytes, ..Medium::default() }));
    FakeDevice { medium, block_bytes, start: 0 }
}

impl FakeDevice {
    fn range(&self, block: u64, bytes: &[u8]) -> Result<std::ops::Range<usize>, Failure> {
        assert_eq!((bytes.len() % self.block_bytes, bytes.as_ptr().addr() % 4096), (0, 0));
        let (start, medium) =
            (self.start + block as usize * self.block_bytes, self.medium.borrow());
        let is_past_end = start + bytes.len() > medium.bytes.len();
        let failure = medium.failure.or(is_past_end.then_some(Failure::Status(2)));
        failure.map_or(Ok(start..start + bytes.len()), Err)
    }
}

impl BlockIo for FakeDevice {
    fn block_bytes(&self) -> usize {
        self.block_bytes
    }

    fn holds(&self, volume: &Self) -> bool {
        Rc::ptr_eq(&self.medium, &volume.medium)
    }

    fn read(&mut self, block: u64, buffer: &mut [u8]) -> Result<(), Failure> {
        let range = self.range(block, buffer)?;
        buffer.copy_from_slice(&self.medium.borrow().bytes[range]);
        Ok(())
    }

    fn write(&mut self, block: u64, bytes: &[u8]) -> Result<(), Failure> {
        let range = self.range(block, bytes)?;
        let medium = &mut *self.medium.borrow_mut();
        let follows_on = medium.cached.last().is_none_or(|&end| end == block);
        assert!(follows_on, "the cache could change the order of two writes");
        medium.cached.push(block + (bytes.len() / self.block_bytes) as u64);
        medium.bytes[range].copy_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Failure> {
        self.medium.borrow_mut().cached.clear();
        Ok(())
    }

    fn timestamp(&mut self) -> Option<u32> {
        None
    }
}

fn mount(device: &FakeDevice) -> Volumes {
    Volume::mount(BlockIoDrive::new(device.clone(), 0)).unwrap().into()
}

#[test]
fn each_write_is_flushed_before_the_next_whatever_the_size_of_a_block() {
    let outcomes = [512, 2048, 4096].map(|block_bytes| {
        let (device, long) = (device(volume(FatType::Fat16, "x"), block_bytes), noise(200_001));
        mount(&device).write("A.SAV", b"old").unwrap();
        mount(&device).write("A.SAV", &long).unwrap();
        let mut read = vec![0; long.len() - 700];
        mount(&device).open("A.SAV").unwrap().read_at(700, &mut read).unwrap();
        assert!(read == long[700..] && device.medium.borrow().cached.is_empty());
        device.medium.take().bytes
    });
    assert!(outcomes.iter().all(|bytes| *bytes == outcomes[0]));
}

#[test]
fn a_stick_that_is_pulled_or_swapped_is_not_written_until_it_is_back() {
    let device = device(small("ours"), 512);
    let mut files = mount(&device);
    device.medium.borrow_mut().failure = Some(Failure::Gone);
    assert_eq!(files.write("A", b"a"), Err(DiskError::Swapped));
    let ours = device.medium.replace(Medium { bytes: small("theirs"), ..Medium::default() }).bytes;
    assert_eq!(files.write("A", b"a"), Err(DiskError::Swapped));
    assert!(
        device.medium.replace(Medium { bytes: ours, ..Medium::default() }).bytes == small("theirs")
    );
    files.write("A", b"a").unwrap();
}

#[test]
fn the_boot_disk_is_lettered_first_and_no_other_volume_is_written() {
    let laptop = gpt_disk(&[(false, small("efi")), (true, vec![1; 512]), (true, small("data"))]);
    let stick = device(disk(&[([0x80, 0x01], small("boot"))], &[small("beside")]), 512);
    let disks = [device(small("cd"), 2048), device(laptop.clone(), 512), stick.clone()];
    let (boot, listed) = (FakeDevice { start: GAP * 512, ..stick }, disks.clone());
    let volume = Volume::mount(BlockIoDrive::new(boot.clone(), 0)).unwrap();
    let drives = BlockIoDrives::new(boot, move || listed.to_vec());
    let mut files = Volumes::new(volume, Box::new(drives));
    assert_eq!(survey(&mut files), "C=boot D=beside E=data F=efi");
    assert!(files.is_boot_drive('C') && !files.is_boot_drive('D'));
    files.write("A", b"a").unwrap();
    assert!(disks[1].medium.borrow().bytes == laptop);
}

/// A USB drive that fails a flush for this reason, or passes it for 0.
struct FakeStick {
    sense_key: u8,
    /// The last comes first. An empty one is a stall.
    answers: Vec<Vec<u8>>,
}

impl BulkPipes for FakeStick {
    fn send(&mut self, wrapper: &[u8]) -> Option<usize> {
        assert!(wrapper.len() == 31 && wrapper.starts_with(b"USBC") && wrapper[13] == 2);
        let status = |failed: bool| [b"USBS", &wrapper[4..8], &[0; 4], &[failed.into()]].concat();
        self.answers = match (wrapper[15], wrapper[8], wrapper[12]) {
            (0x35, 0, 0) if self.sense_key == 0 => vec![status(false)],
            (0x35, 0, 0) => vec![status(true), Vec::new()],
            (0x03, 18, 0x80) => vec![status(false), vec![0x70, 0, self.sense_key]],
            _ => return None,
        };
        Some(wrapper.len())
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        let answer = self.answers.pop().filter(|answer| !answer.is_empty())?;
        buffer[..answer.len()].copy_from_slice(&answer);
        Some(answer.len())
    }
}

#[test]
fn a_usb_drive_may_lack_the_flush_command_but_may_not_fail_it() {
    let [passed, medium_error, illegal_request] = [0, 3, 5].map(|sense_key| {
        usb_storage::flush(&mut FakeStick { sense_key, answers: Vec::new() }, 2).is_some()
    });
    assert!(passed && illegal_request && !medium_error);
}
