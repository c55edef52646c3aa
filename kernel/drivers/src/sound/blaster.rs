//! Finding a Sound Blaster with its IRQ and DMA channel, and starting playback.
//!
//! Everything is probed, since a wrong guess would take another device's IRQ or DMA channel. The
//! card is told to interrupt twice, and its IRQ is the one that fires both times. An SB16 then
//! reports its DMA channel, and an older card is offered one byte on each channel until it takes
//! one.

use core::sync::atomic::Ordering::Relaxed;

use sector0_handover::Sound;
use sector0_platform::{Format, Wiring};

use super::{Board, dma::DmaChannel, dsp::Dsp, stream::DmaStream};
use crate::ports::{Ports, wait_until};

/// The ports that a card can be set to. The first four are searched.
const PORTS: [u16; 7] = [0x220, 0x240, 0x260, 0x280, 0x210, 0x230, 0x250];
/// The IRQs that it can be set to. A card's "2" arrives as 9.
const IRQS: u16 = 1 << 3 | 1 << 5 | 1 << 7 | 1 << 9 | 1 << 10;
/// Likeliest first. Channel 2 is the floppy drive's.
const CHANNELS: [u8; 3] = [1, 0, 3];

const SINGLE_CYCLE: u8 = 0x14;
const AUTO_INIT: u8 = 0x1C;
/// Its argument is 256 less the microseconds from one byte to the next.
const SET_TIME_CONSTANT: u8 = 0x40;
const SET_RATE: u8 = 0x41;
const SET_BLOCK: u8 = 0x48;
/// Only a reset ends it.
const AUTO_INIT_HIGH_SPEED: u8 = 0x90;
const AUTO_INIT_SB16: u8 = 0xC6;
const UNSIGNED_STEREO: u8 = 0x20;
const SPEAKER_ON: u8 = 0xD1;
const INTERRUPT: u8 = 0xF2;

/// Mixer registers and their levels, left and right: samples and FM full, the whole a little less.
const VOLUMES: [(u8, u8); 3] = [(0x04, 0xFF), (0x26, 0xFF), (0x22, 0xDD)];
const PRO_OUTPUT: u8 = 0x0E;
const STEREO_UNFILTERED: u8 = 0x22;
/// An SB16's mixer register with a bit for the DMA channel in use.
const CHANNEL_IN_USE: u8 = 0x81;

const STUCK: &str = "the Sound Blaster stopped answering";

#[derive(Clone, Copy, PartialEq, Eq)]
enum CardModel {
    Sb2,
    SbPro,
    Sb16,
}

/// Gives nothing if no card is named or found, and the reason if one cannot be used.
pub fn start(
    board: &mut impl Board,
    shared: &Sound,
    wiring: Wiring,
) -> Result<Option<DmaStream>, &'static str> {
    let irqs = match wiring.irq {
        None => IRQS,
        Some(2) => 1 << 9,
        Some(irq) => 1u16.checked_shl(irq.into()).unwrap_or(0) & IRQS,
    };
    if irqs == 0 {
        return Err("a Sound Blaster's IRQ must be 2, 3, 5, 7, 9 or 10");
    }
    if wiring.dma.is_some_and(|dma| !CHANNELS.contains(&dma)) {
        return Err("a Sound Blaster's DMA channel must be 0, 1 or 3");
    }
    let dsp = match wiring.port {
        None => PORTS[..4].iter().map(|&port| Dsp(port)).find(|dsp| dsp.reset(board)),
        Some(port) if PORTS.contains(&port) => Some(Dsp(port)).filter(|dsp| dsp.reset(board)),
        Some(_) => {
            return Err("a Sound Blaster's port must be 210, 220, 230, 240, 250, 260 or 280");
        }
    };
    let Some(dsp) = dsp else {
        return match wiring.port {
            None => Ok(None),
            Some(_) => Err("no Sound Blaster answers at the port in the settings"),
        };
    };
    let stream = start_playback(board, shared, dsp, irqs, wiring.dma);
    if stream.is_err() {
        board.unmask_irqs(0);
        stop(board, shared);
        dsp.reset(board);
    }
    stream.map(Some)
}

fn start_playback(
    board: &mut impl Board,
    shared: &Sound,
    dsp: Dsp,
    irqs: u16,
    dma: Option<u8>,
) -> Result<DmaStream, &'static str> {
    let model = match dsp.major_version(board).ok_or(STUCK)? {
        0 | 1 => return Err("the Sound Blaster is older than a 2.0"),
        2 => CardModel::Sb2,
        3 => CardModel::SbPro,
        _ => CardModel::Sb16,
    };
    if model != CardModel::Sb2 {
        VOLUMES.into_iter().for_each(|(register, level)| dsp.set_mixer(board, register, level));
    }
    let irq = find_irq(board, dsp, irqs)?;
    // Only QEMU's card leaves a byte to read after that command, so a real PC is never probed.
    let is_qemu = dsp.has_data(board) && board.is_qemu();
    let (ring, address) = board.ring().ok_or("there is no memory for the Sound Blaster")?;

    let (format, bytes) = match model {
        CardModel::Sb2 => {
            (Format { rate: 1_000_000 / 45, is_stereo: false }, Sound::RING_BYTES / 2)
        }
        CardModel::SbPro => {
            (Format { rate: 1_000_000 / 23 / 2, is_stereo: true }, Sound::RING_BYTES)
        }
        CardModel::Sb16 => (Format { rate: 22_050, is_stereo: true }, Sound::RING_BYTES),
    };
    super::stream::UnsignedRing::wipe(ring);
    let channel = find_channel(board, dsp, model, dma, address).ok_or(match dma {
        None => "the Sound Blaster has no DMA channel",
        Some(_) => "the Sound Blaster is not on the DMA channel in the settings",
    })?;

    shared.card_dma.store(channel.0, Relaxed);
    shared.card_port.store(dsp.0, Relaxed);
    shared.card_irq.store(irq, Relaxed);
    channel.start(board, address, bytes);
    let [low, high] = (bytes as u16 / 4 - 1).to_le_bytes();
    let [rate_low, rate_high] = (format.rate as u16).to_le_bytes();
    let commands: &[u8] = match model {
        CardModel::Sb2 => {
            &[SET_TIME_CONSTANT, 45u8.wrapping_neg(), SET_BLOCK, low, high, AUTO_INIT]
        }
        CardModel::SbPro => {
            &[SET_TIME_CONSTANT, 23u8.wrapping_neg(), SET_BLOCK, low, high, AUTO_INIT_HIGH_SPEED]
        }
        CardModel::Sb16 => {
            &[SET_RATE, rate_high, rate_low, AUTO_INIT_SB16, UNSIGNED_STEREO, low, high]
        }
    };
    dsp.send(board, &[SPEAKER_ON]).and_then(|()| dsp.send(board, commands)).ok_or(STUCK)?;
    // While a channel is open, QEMU never gets round to redrawing its GTK window. But it moves all
    // the bytes that are due the moment that one opens, so the timer does that and shuts it again.
    shared.is_dma_pulsed.store(is_qemu, Relaxed);
    Ok(DmaStream::new(ring, bytes, channel, format))
}

/// Finds the card's IRQ among `irqs`, and leaves only that one unmasked.
fn find_irq(board: &mut impl Board, dsp: Dsp, irqs: u16) -> Result<u8, &'static str> {
    let mut candidates = irqs & !pci_irqs(board);
    for _ in 0..2 {
        board.unmask_irqs(candidates);
        // Discard any old requests, which fire as soon as they are unmasked.
        dsp.pause(board, 100);
        board.take_raised_irqs();
        dsp.send(board, &[INTERRUPT]).ok_or(STUCK)?;
        let mut raised = 0;
        wait_until(|| {
            dsp.pause(board, 1);
            raised = board.take_raised_irqs();
            raised != 0
        });
        // Another device may have been first.
        dsp.pause(board, 1000);
        candidates &= raised | board.take_raised_irqs();
        dsp.acknowledge(board);
    }
    board.unmask_irqs(candidates);
    match (candidates.is_power_of_two(), irqs) {
        (true, _) => Ok(candidates.trailing_zeros() as u8),
        (false, IRQS) => Err("the Sound Blaster has no IRQ of its own"),
        (false, _) => Err("the IRQ in the settings is not the Sound Blaster's own"),
    }
}

/// The level-triggered IRQs, which are PCI's. One may be a disk's, and would never stop
/// coming if we let it through.
fn pci_irqs(ports: &mut impl Ports) -> u16 {
    const TRIGGER_PORTS: [u16; 2] = [0x4D0, 0x4D1];
    /// These are always edge-triggered, so a PC that says otherwise has no such ports.
    const ALWAYS_EDGES: u16 = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 8 | 1 << 13;
    let levels = u16::from_le_bytes(TRIGGER_PORTS.map(|port| ports.read(port)));
    if levels & ALWAYS_EDGES == 0 { levels } else { 0 }
}

fn find_channel(
    board: &mut impl Board,
    dsp: Dsp,
    model: CardModel,
    named: Option<u8>,
    address: u32,
) -> Option<DmaChannel> {
    let reported =
        if model == CardModel::Sb16 { dsp.mixer(board, CHANNEL_IN_USE) & 0x0F } else { 0 };
    let allowed = CHANNELS.into_iter().filter(|&number| named.is_none_or(|dma| dma == number));
    allowed.map(DmaChannel).find(|&channel| {
        if reported.is_power_of_two() {
            return reported == 1 << channel.0;
        }
        dsp.reset(board);
        if model == CardModel::SbPro {
            // In stereo, a Pro needs one byte played first, so that the next goes to the left. The
            // probe's byte serves.
            dsp.set_mixer(board, PRO_OUTPUT, STEREO_UNFILTERED);
        }
        transfers_a_byte(board, dsp, channel, address)
    })
}

fn transfers_a_byte(board: &mut impl Board, dsp: Dsp, channel: DmaChannel, address: u32) -> bool {
    /// A card needs a tenth of a millisecond, but an emulator may play in bursts.
    const WAIT_TICKS: u32 = 10;
    channel.start(board, address, Sound::RING_BYTES);
    board.take_raised_irqs();
    let started = board.ticks();
    let mut is_taken = false;
    if dsp.send(board, &[SET_TIME_CONSTANT, 45u8.wrapping_neg(), SINGLE_CYCLE, 0, 0]).is_some() {
        while !is_taken && board.ticks().wrapping_sub(started) < WAIT_TICKS {
            board.halt();
            is_taken = board.take_raised_irqs() != 0;
        }
    }
    dsp.acknowledge(board);
    channel.stop(board);
    is_taken
}

/// Stops the card, if one plays.
pub fn stop(ports: &mut impl Ports, shared: &Sound) {
    shared.is_dma_pulsed.store(false, Relaxed);
    shared.card_irq.store(0, Relaxed);
    let port = shared.card_port.swap(0, Relaxed);
    if port != 0 {
        // One reset only takes a Pro out of its fast mode.
        Dsp(port).reset(ports);
        Dsp(port).reset(ports);
        DmaChannel(shared.card_dma.load(Relaxed)).stop(ports);
    }
}
