//! Booting: the media, the hardware, memory and the boot disk.

mod bad_files;
mod copied_files;
mod disk_writes;
mod dos_disk;
mod emulators;
mod hardware_quirks;
mod input_devices;
mod instruction_set;
mod kernel;
mod least_memory;
mod media;
mod old_pcs;
mod overlays;
mod uefi;
