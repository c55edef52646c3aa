//! PCI functions, through the firmware's PCI I/O Protocol.

use core::{
    arch::asm,
    ffi::c_void,
    ptr::null_mut,
    sync::atomic::{AtomicU32, Ordering::SeqCst, fence},
    time::Duration,
};

use sector0_drivers::sound::pci::{DmaMemory, Function, Space, Width};
use uefi::{
    Status, StatusExt,
    boot::{self, MemoryType, PAGE_SIZE},
    proto::unsafe_protocol,
};

use crate::firmware::Shared;

/// It takes a width, a base address register, an offset, a count and a buffer.
type BarAccess = unsafe extern "efiapi" fn(*mut PciIo, u32, u8, u64, usize, *mut u32) -> Status;
/// The same with no base address register.
type ConfigAccess = unsafe extern "efiapi" fn(*mut PciIo, u32, u32, usize, *mut u32) -> Status;

/// The protocol, as far as it is used. Of each pair of functions, one reads and the other writes.
#[repr(C)]
#[unsafe_protocol("4cf5b200-68b8-4ca5-9eec-b23e3f50029a")]
pub struct PciIo {
    polls: [*const c_void; 2],
    memory: [BarAccess; 2],
    ports: [BarAccess; 2],
    config: [ConfigAccess; 2],
    copy_memory: *const c_void,
    map: unsafe extern "efiapi" fn(
        *mut Self,
        u32,
        *mut u8,
        *mut usize,
        *mut u64,
        *mut usize,
    ) -> Status,
    unmap: *const c_void,
    allocate_buffer:
        unsafe extern "efiapi" fn(*mut Self, u32, MemoryType, usize, *mut *mut u8, u64) -> Status,
    free_flush_and_locate: [*const c_void; 3],
    attributes: unsafe extern "efiapi" fn(*mut Self, u32, u64, *mut u64) -> Status,
}

impl PciIo {
    /// Reads a register. One that is not there gives all ones.
    pub fn read(&mut self, space: Space, offset: u32, width: Width) -> u32 {
        let mut value = 0;
        if self.access(false, space, offset, width, &mut value).is_error() { !0 } else { value }
    }

    fn access(
        &mut self,
        writes: bool,
        space: Space,
        offset: u32,
        width: Width,
        value: &mut u32,
    ) -> Status {
        let (way, width) = (usize::from(writes), width as u32);
        // SAFETY: it is given its own protocol, and room for the widest register. It checks the offset.
        unsafe {
            match space {
                Space::Config => self.config[way](self, width, offset, 1, value),
                Space::Memory => self.memory[way](self, width, 0, offset.into(), 1, value),
                Space::Ports(bar) => self.ports[way](self, width, bar, offset.into(), 1, value),
            }
        }
    }
}

/// A function that we drive ourselves.
pub struct Card(pub Shared<PciIo>);

impl Function for Card {
    fn read(&mut self, space: Space, offset: u32, width: Width) -> u32 {
        self.0.read(space, offset, width)
    }

    fn write(&mut self, space: Space, offset: u32, width: Width, mut value: u32) {
        _ = self.0.access(true, space, offset, width, &mut value);
    }

    fn enable(&mut self) -> Option<DmaMemory> {
        const ENABLE: u32 = 2;
        const GET_SUPPORTED: u32 = 4;
        const PORTS_MEMORY_AND_BUS_MASTER: u64 = 0x700;
        const ANY_PAGES: u32 = 0;
        const COMMON_BUFFER: u32 = 2;
        const BYTES: usize = 4 * DmaMemory::WORDS;
        let pci = &mut **self.0;
        let (mut supported, mut start, mut mapped, mut address) = (0, null_mut(), BYTES, 0);
        // SAFETY: each function is given its own protocol, and room for its results. The buffer is
        // aligned to a page, and is never freed.
        let words = unsafe {
            (pci.attributes)(pci, GET_SUPPORTED, 0, &mut supported).to_result().ok()?;
            let wanted = supported & PORTS_MEMORY_AND_BUS_MASTER;
            (pci.attributes)(pci, ENABLE, wanted, null_mut()).to_result().ok()?;
            let (kind, pages) = (MemoryType::BOOT_SERVICES_DATA, BYTES.div_ceil(PAGE_SIZE));
            (pci.allocate_buffer)(pci, ANY_PAGES, kind, pages, &mut start, 0).to_result().ok()?;
            // This also lets the card through an IOMMU.
            (pci.map)(pci, COMMON_BUFFER, start, &mut mapped, &mut address, &mut 0)
                .to_result()
                .ok()?;
            start.write_bytes(0, BYTES);
            &*start.cast::<[AtomicU32; DmaMemory::WORDS]>()
        };
        Self::flush(words);
        Some(DmaMemory { words, address: address.try_into().ok().filter(|_| mapped == BYTES)? })
    }

    fn flush(words: &[AtomicU32]) {
        const WORDS_PER_LINE: usize = 16;
        for word in words.iter().step_by(WORDS_PER_LINE).chain(words.last()) {
            // SAFETY: every 64-bit CPU has the instruction, and it changes no value.
            unsafe { asm!("clflush [{}]", in(reg) word, options(nostack, preserves_flags)) };
        }
        fence(SeqCst);
    }

    fn stall(&mut self, micros: u32) {
        boot::stall(Duration::from_micros(micros.into()));
    }
}
