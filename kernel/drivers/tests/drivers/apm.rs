use sector0_drivers::{apm, bios::Buffer};
use sector0_handover::Registers;

use crate::fake_bios;

/// The functions called on a BIOS that gives this answer to the first, and refuses the rest.
fn calls(signature: Result<u32, u8>) -> Vec<[u32; 3]> {
    let mut calls = Vec::new();
    apm::switch_off(&mut fake_bios(|_, request: Registers, _: &mut Buffer| {
        calls.push([request.eax, request.ebx, request.ecx]);
        if request.eax == 0x5300 {
            signature.map(|ebx| Registers { ebx, ..request })
        } else {
            Err(2)
        }
    }));
    calls
}

#[test]
fn only_a_bios_with_apm_is_told_to_switch_off() {
    assert_eq!(calls(Ok(0x504D)).last(), Some(&[0x5307, 1, 3]));
    assert_eq!(calls(Ok(0)).len(), 1);
    assert_eq!(calls(Err(0x86)).len(), 1);
}
