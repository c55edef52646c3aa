//! The assembly that runs in real mode, and what Rust sees of it.

use core::{arch::global_asm, mem::offset_of};

use sector0_drivers::bios::Gate;
use sector0_handover::{
    CueQueue, FIRST_IRQ_VECTOR, PortQueue, Resident, Sound, TIMER_DIVISOR, address, boot_sector,
    selector,
};

/// The address of a field of the resident block.
macro_rules! resident {
    ($($field:tt)+) => { address::RESIDENT + offset_of!(Resident, $($field)+) };
}

global_asm!(
    include_str!("boot_sector.s"),
    include_str!("modes.s"),
    include_str!("a20.s"),
    include_str!("real_irqs.s"),
    include_str!("real_keyboard.s"),
    include_str!("real_sound.s"),
    main = sym crate::main,
    BIOS_STACK_TOP = const address::BIOS_STACK_TOP,
    LOADER_STACK_TOP = const address::LOADER_STACK_TOP,
    RESIDENT = const address::RESIDENT,
    RESIDENT_BYTES = const size_of::<Resident>(),
    VOLUME_START = const address::BOOT_SECTOR + boot_sector::VOLUME_START,
    LOADER_START = const address::BOOT_SECTOR + boot_sector::LOADER_START,
    LOADER_END = const address::BOOT_SECTOR + boot_sector::LOADER_END,
    LOADER_CHECKSUM = const address::BOOT_SECTOR + boot_sector::LOADER_CHECKSUM,
    USUAL_DRIVE = const address::BOOT_SECTOR + boot_sector::USUAL_DRIVE,
    DRIVE_START = const resident!(facts.drive.volume_start),
    DRIVE_TRACK_SECTORS = const resident!(facts.drive.track_sectors),
    DRIVE_HEADS = const resident!(facts.drive.heads),
    DRIVE_NUMBER = const resident!(facts.drive.number),
    CODE_32 = const selector::CODE_32,
    DATA_32 = const selector::DATA_32,
    CODE_16 = const selector::CODE_16,
    DATA_16 = const selector::DATA_16,
    EAX = const resident!(registers.eax),
    EBX = const resident!(registers.ebx),
    ECX = const resident!(registers.ecx),
    EDX = const resident!(registers.edx),
    ESI = const resident!(registers.esi),
    EDI = const resident!(registers.edi),
    SEGMENT = const resident!(registers.segment),
    FLAGS = const resident!(registers.flags),
    TICKS = const resident!(mailbox.ticks),
    HAS_MOUSE = const resident!(mailbox.has_mouse),
    KEYBOARD = const resident!(mailbox.keyboard),
    IS_COM2_OPEN = const resident!(mailbox.is_com2_open),
    COM1 = const resident!(mailbox.serial),
    COM2 = const resident!(mailbox.serial) + size_of::<PortQueue>(),
    WRITTEN = const offset_of!(PortQueue, written),
    TAKEN = const offset_of!(PortQueue, taken),
    SLOTS = const offset_of!(PortQueue, slots),
    CAPACITY = const PortQueue::CAPACITY,
    TIMER_DIVISOR = const TIMER_DIVISOR,
    STALLS = const resident!(sound.stalls),
    PATIENCE = const resident!(sound.patience_ticks),
    CARD_PORT = const resident!(sound.card_port),
    CARD_IRQ = const resident!(sound.card_irq),
    CARD_DMA = const resident!(sound.card_dma),
    IS_DMA_PULSED = const resident!(sound.is_dma_pulsed),
    RING_SEGMENT = const resident!(sound.ring_segment),
    BLOCKS_UNFED = const resident!(sound.blocks_unfed),
    HAS_OPL = const resident!(sound.has_opl),
    OPL = const resident!(sound.opl),
    TONES = const resident!(sound.tones),
    MIDI = const resident!(sound.midi),
    MIDI_PORT = const resident!(sound.midi_port),
    MIDI_HUSH_LEFT = const resident!(sound.midi_hush_left),
    MIDI_CUES = const Sound::MIDI_CUES,
    MIDI_HUSH_BYTES = const Sound::MIDI_HUSH_BYTES,
    MIDI_POLLS_PER_TICK = const Sound::MIDI_POLLS_PER_TICK,
    CUES_WRITTEN = const offset_of!(CueQueue<1>, written),
    CUES_TAKEN = const offset_of!(CueQueue<1>, taken),
    CUE_SLOTS = const offset_of!(CueQueue<1>, slots),
    OPL_CUES = const Sound::OPL_CUES,
    TONE_CUES = const Sound::TONE_CUES,
    CUES_PER_TICK = const Sound::CUES_PER_TICK,
    RING_BYTES = const Sound::RING_BYTES,
    STALE_BLOCKS = const Sound::STALE_BLOCKS,
    options(att_syntax),
);

unsafe extern "C" {
    pub fn bios_gate(vector: u32);
    /// Has the scan codes that the BIOS gets from now on go to the kernel. It must be called once at most.
    pub fn hook_keyboard();
    safe static real_irq_handlers: [u32; 18];
}

/// The BIOS.
pub fn bios() -> Gate {
    // SAFETY: the loader runs in low memory without paging, and no caller keeps the transfer
    // buffer borrowed while it uses another gate.
    unsafe { Gate::new(bios_gate) }
}

/// Puts our handlers on the real-mode vectors that the kernel will move the IRQs to, and the
/// ones for the floppy drive's motor and the keyboard after them.
pub fn install_irq_handlers() {
    let vectors = (usize::from(FIRST_IRQ_VECTOR) * 4) as *mut [u32; 18];
    // SAFETY: these entries of the vector table are set aside for DOS, which is not here.
    unsafe { vectors.write_volatile(real_irq_handlers) }
}
