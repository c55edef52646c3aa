//! Hardware interrupts. Their handlers fill the mailbox and keep sound going, and do nothing else.

use core::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

use sector0_drivers::{
    keyboard,
    pic::{self, CASCADE_IRQ},
    ports::Hardware,
    serial::Port,
    sound::{on_card_irq, on_tick},
};

use crate::resident::{self, mailbox};
use crate::{arch, uart};

pub const TIMER_IRQ: u8 = 0;
const KEYBOARD_IRQ: u8 = 1;
const COM2_IRQ: u8 = 3;
const COM1_IRQ: u8 = 4;
const MOUSE_IRQ: u8 = 12;

/// The IRQs that the BIOS had shut off. Its disk drivers may wait for any of the others.
static BIOS_MASKS: AtomicU16 = AtomicU16::new(0);
/// The sound card's IRQ, or while it is looked for, those that may be.
static CARD_IRQS: AtomicU16 = AtomicU16::new(0);
/// Those of them that have come.
static HEARD: AtomicU16 = AtomicU16::new(0);
/// An interrupt has come since the last [`wait`].
static WOKEN: AtomicBool = AtomicBool::new(false);

/// With no mouse, its IRQ may be some card's. So may that of COM2 while it is closed.
fn our_masks() -> u16 {
    let mouse = u16::from(mailbox().has_mouse.load(Relaxed)) << MOUSE_IRQ;
    let com2 = u16::from(mailbox().is_com2_open.load(Relaxed)) << COM2_IRQ;
    let card = CARD_IRQS.load(Relaxed);
    !(1 << TIMER_IRQ | 1 << KEYBOARD_IRQ | 1 << CASCADE_IRQ | 1 << COM1_IRQ | mouse | com2 | card)
}

/// Takes the interrupt controllers over from the BIOS.
pub fn start() {
    BIOS_MASKS.store(arch::irq_masks(), Relaxed);
    arch::move_irqs();
    arch::set_irq_masks(our_masks());
    arch::enable_interrupts();
}

/// Lets these IRQs through for the sound card, in place of those given before.
pub fn listen(irqs: u16) {
    CARD_IRQS.store(irqs, Relaxed);
    arch::set_irq_masks(our_masks());
}

/// Takes COM2's IRQ or gives it back, and says whether it is now ours. The sound card's is never taken.
pub fn listen_to_com2(is_wanted: bool) -> bool {
    let is_ours = is_wanted && CARD_IRQS.load(Relaxed) & 1 << COM2_IRQ == 0;
    mailbox().is_com2_open.store(is_ours, Relaxed);
    arch::set_irq_masks(our_masks());
    is_ours
}

/// Those of the card's IRQs that have come since the last call.
pub fn take_heard() -> u16 {
    HEARD.swap(0, Relaxed) & CARD_IRQS.load(Relaxed)
}

/// Runs a BIOS call with the BIOS's IRQs let through as well as ours.
pub fn with_bios_irqs<T>(call: impl FnOnce() -> T) -> T {
    arch::without_interrupts(|| {
        arch::set_irq_masks(our_masks() & BIOS_MASKS.load(Relaxed));
        let result = call();
        // A line that is open for our sake must not stay so once we give its device up.
        BIOS_MASKS.store(arch::irq_masks() | BIOS_MASKS.load(Relaxed) & !our_masks(), Relaxed);
        arch::set_irq_masks(our_masks());
        result
    })
}

/// Halts until an interrupt, unless one has come since the last call.
pub fn wait() {
    arch::disable_interrupts();
    if WOKEN.load(Relaxed) {
        arch::enable_interrupts();
    } else {
        arch::enable_interrupts_and_halt();
    }
    WOKEN.store(false, Relaxed);
}

/// Called by the stubs in `entry`.
pub extern "C" fn on_irq(irq: u8) {
    let in_service = pic::irq_in_service(&mut Hardware, irq);
    match irq {
        TIMER_IRQ => {
            // Interrupts are off, and a 386 has no instruction for `fetch_add`.
            let now = mailbox().ticks.load(Relaxed).wrapping_add(1);
            mailbox().ticks.store(now, Relaxed);
            on_tick(&mut Hardware, resident::sound(), now, |_| uart::drain_all());
        }
        KEYBOARD_IRQ | MOUSE_IRQ => keyboard::SOURCE.drain_into(&mut Hardware, &mailbox().keyboard),
        COM1_IRQ => uart::on_irq(Port::Com1),
        COM2_IRQ if mailbox().is_com2_open.load(Relaxed) => uart::on_irq(Port::Com2),
        _ if in_service != Some(irq) => {}
        _ => match resident::ring() {
            Some(ring) if irq == resident::sound().card_irq.load(Relaxed) => {
                on_card_irq(&mut Hardware, resident::sound(), ring);
            }
            _ => _ = HEARD.fetch_or(1 << irq, Relaxed),
        },
    }
    WOKEN.store(true, Relaxed);
    if let Some(irq) = in_service {
        arch::end_irq(irq);
    }
}
