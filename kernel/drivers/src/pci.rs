//! Finding a PCI card's ports, where the BIOS has put them, through configuration mechanism 1.

use crate::ports::WidePorts;

const ADDRESS_PORT: u16 = 0xCF8;
const DATA_PORT: u16 = 0xCFC;
const ENABLED: u32 = 1 << 31;
/// A card behind more bridges than this is not looked for.
const BUSES: u32 = 16;
const SLOTS_PER_BUS: u32 = 32;

// Offsets in a card's configuration.
const ID: u32 = 0x00;
const COMMAND: u32 = 0x04;
const FIRST_BASE: u32 = 0x10;
/// In the command, the card answers at its ports. In a base, that is one of ports.
const PORTS: u32 = 1;

/// Switches on the ports of the first card with one of these device and vendor numbers, and gives
/// the first port. None on a PC without PCI.
pub(crate) fn enable_ports(ports: &mut impl WidePorts, ids: &[u32]) -> Option<u16> {
    ports.write_u32(ADDRESS_PORT, ENABLED);
    (ports.read_u32(ADDRESS_PORT) == ENABLED).then_some(())?;
    let mut read = |slot: u32, offset: u32| {
        ports.write_u32(ADDRESS_PORT, ENABLED | slot << 11 | offset);
        ports.read_u32(DATA_PORT)
    };
    let slot = (0..BUSES * SLOTS_PER_BUS).find(|&slot| ids.contains(&read(slot, ID)))?;
    let base = Some(read(slot, FIRST_BASE)).filter(|base| base & PORTS != 0 && base & !3 != 0)?;
    let command = read(slot, COMMAND);
    ports.write_u16(DATA_PORT, (command | PORTS) as u16);
    u16::try_from(base & !3).ok()
}
