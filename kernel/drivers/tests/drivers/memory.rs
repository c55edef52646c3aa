use sector0_drivers::{bios::Buffer, memory};
use sector0_handover::Registers;

use crate::fake_bios;

const MIB: u32 = 1 << 20;
const CONVENTIONAL: (u32, u32) = (0, 639 << 10);

/// A BIOS with these E820h ranges (start, length, type), E801h registers and 88h size.
fn detect(ranges: &[(u32, u64, u32)], e801: Option<[u32; 4]>, kib: u32) -> Vec<(u32, u32)> {
    let mut bios =
        fake_bios(|vector, request: Registers, buffer: &mut Buffer| match (vector, request.eax) {
            (0x12, _) => Ok(Registers { eax: 639, ..request }),
            (0x15, 0xE820) => {
                let &(start, length, kind) = ranges.get(request.ebx as usize).ok_or(0x86)?;
                let entry = [start.into(), length, kind.into()].map(u64::to_le_bytes);
                buffer[..20].copy_from_slice(&entry.as_flattened()[..20]);
                Ok(Registers { eax: request.edx, ebx: request.ebx + 1, ..request })
            }
            (0x15, 0xE801) => {
                let [eax, ebx, ecx, edx] = e801.ok_or(0x86)?;
                Ok(Registers { eax, ebx, ecx, edx, ..request })
            }
            (0x15, 0x8800) => Ok(Registers { eax: kib, ..request }),
            _ => Err(0x86),
        });
    memory::detect(&mut bios).spans().iter().map(|span| (span.start, span.end)).collect()
}

#[test]
fn ranges_may_be_unsorted_overlapping_empty_or_unknown() {
    let ranges = [
        (15 * MIB, 1 << 20, 99),
        (8 * MIB, 24 << 20, 1),
        (3 * MIB, 0, 2),
        (0, 10 << 20, 1),
        (32 * MIB, 1 << 20, 1),
    ];
    assert_eq!(detect(&ranges, None, 0), [CONVENTIONAL, (MIB, 15 * MIB), (16 * MIB, 33 * MIB)]);
}

#[test]
fn memory_ends_at_four_gibibytes() {
    assert_eq!(detect(&[(MIB, 8 << 30, 1)], None, 0), [(MIB, u32::MAX)]);
}

#[test]
fn e801_answers_in_either_pair_and_keeps_the_hole() {
    for registers in [[14 << 10, 256, 0, 0], [0, 0, 14 << 10, 256]] {
        let expected = [CONVENTIONAL, (MIB, 15 * MIB), (16 * MIB, 32 * MIB)];
        assert_eq!(detect(&[], Some(registers), 0), expected);
    }
}

#[test]
fn function_88_is_the_last_resort() {
    for e801 in [None, Some([0; 4]), Some([0xE801, 0, 0, 0])] {
        assert_eq!(detect(&[], e801, 3 << 10), [CONVENTIONAL, (MIB, 4 * MIB)]);
    }
}

#[test]
fn a_list_that_never_ends_is_cut_short() {
    let mut bios = fake_bios(|_, request: Registers, buffer: &mut Buffer| {
        let entry = [MIB, 0, 3 * MIB, 0, 1].map(u32::to_le_bytes);
        buffer[..20].copy_from_slice(entry.as_flattened());
        Ok(Registers { eax: request.edx, ebx: 1, ..request })
    });
    assert_eq!(memory::detect(&mut bios).bytes(), 3 * MIB);
}

#[test]
fn a_list_without_extended_memory_is_not_believed() {
    assert_eq!(detect(&[(0, 639 << 10, 1)], None, 3 << 10), [CONVENTIONAL, (MIB, 4 * MIB)]);
}
