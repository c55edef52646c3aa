//! Nothing that boots uses floating point, in hardware or in software, and what a 386 runs holds
//! nothing newer than the 386, but for `cpuid` where the loader has looked for it and `bswap` in the
//! kernel, whose handler of invalid opcodes stands in for it.

use std::{mem::replace, process::Command};

use iced_x86::{CpuidFeature, Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};
use object::{Object, ObjectSection, ObjectSymbol, SectionKind};
use sector0_image::boot_code;

use crate::harness::{Outcome, Workspace};

const I386_SETS: &[CpuidFeature] = &[
    CpuidFeature::INTEL8086,
    CpuidFeature::INTEL186,
    CpuidFeature::INTEL286,
    CpuidFeature::INTEL386,
];

/// What a CPU with long mode adds. x87, MMX and every kind of SSE are not among them.
const LATER_SETS: &[CpuidFeature] = &[
    CpuidFeature::INTEL486,
    CpuidFeature::X64,
    CpuidFeature::CLFSH,
    CpuidFeature::CMOV,
    CpuidFeature::CPUID,
    CpuidFeature::MSR,
    CpuidFeature::MULTIBYTENOP,
    CpuidFeature::TSC,
];

fn is_allowed(instruction: &Instruction, has_long_mode: bool) -> bool {
    let is_known = |set| I386_SETS.contains(set) || has_long_mode && LATER_SETS.contains(set);
    match instruction.mnemonic() {
        // `wait` dates from the 8086, but what it waits for is the x87.
        Mnemonic::INVALID | Mnemonic::Wait => false,
        // These are `rep bsf` and `rep nop`. A 386 ignores the prefix, and later CPUs read more
        // into it.
        Mnemonic::Tzcnt | Mnemonic::Pause => true,
        _ => instruction.cpuid_features().iter().all(is_known),
    }
}

/// Compiler routines are named after the machine modes that they work on, as in `__addsf3` and
/// `__fixdfsi`: `sf` is a single float, `df` a double, and `hf`, `bf`, `tf` and `xf` other sizes.
fn is_soft_float(symbol: &str) -> bool {
    const MODES: [&str; 6] = ["sf", "df", "hf", "bf", "tf", "xf"];
    const RUST_MODULES: [&str; 4] = ["builtins5float", "libm", "flt2dec", "dec2flt"];
    const C_MATHS: [&str; 8] = ["sqrt", "floor", "ceil", "round", "trunc", "fmod", "fma", "fabs"];
    let routine = symbol.strip_prefix("__").filter(|name| !name.contains('_'));
    routine.is_some_and(|name| MODES.iter().any(|mode| name.contains(mode)))
        || RUST_MODULES.iter().any(|module| symbol.contains(module))
        || C_MATHS.contains(&symbol.trim_end_matches('f'))
}

/// Lists what an ELF file must not hold.
fn offences(elf: &[u8]) -> Vec<String> {
    let file = object::File::parse(elf).unwrap();
    let symbols: Vec<_> = file.symbols().map(|symbol| symbol.name().unwrap()).collect();
    assert!(!symbols.is_empty(), "the file is stripped");
    let mut found: Vec<_> =
        symbols.into_iter().filter(|name| is_soft_float(name)).map(String::from).collect();

    let emulates_bswap = file.symbol_by_name("emulate_bswap").is_some();
    let detects_cpu = |at: u64| {
        let mut functions = file.symbols().filter(|it| it.name().unwrap().contains("is_available"));
        functions.any(|it| (it.address()..it.address() + it.size()).contains(&at))
    };
    let is_safe = |instruction: &Instruction, previous: Mnemonic| match instruction.mnemonic() {
        _ if file.is_64() => is_allowed(instruction, true),
        // Many 386s spoil EAX, or hang, if they work out an address straight after `popa`.
        _ if matches!(previous, Mnemonic::Popa | Mnemonic::Popad)
            && instruction.op_kinds().any(|kind| kind == OpKind::Memory) =>
        {
            false
        }
        Mnemonic::Cpuid => detects_cpu(instruction.ip()),
        // A 386 has the instruction, but not this register.
        _ if (0..2).any(|operand| instruction.op_register(operand) == Register::CR4) => false,
        // The handler knows no prefix, and cannot change the stack pointer.
        Mnemonic::Bswap => {
            emulates_bswap && instruction.len() == 2 && instruction.op0_register() != Register::ESP
        }
        _ => is_allowed(instruction, false),
    };
    let code: Vec<_> = file.sections().filter(|part| part.kind() == SectionKind::Text).collect();
    assert!(!code.is_empty(), "the file has no code");
    for section in code {
        let name = section.name().unwrap();
        let bits = [16, 32, 64].into_iter().find(|bits| name.starts_with(&format!(".text{bits}")));
        let bits = bits.unwrap_or(if file.is_64() { 64 } else { 32 });
        let bytes = section.data().unwrap();
        let decoder = Decoder::with_ip(bits, bytes, section.address(), DecoderOptions::NONE);
        let mut previous = Mnemonic::Nop;
        let is_offence = |it: &Instruction| !is_safe(it, replace(&mut previous, it.mnemonic()));
        for instruction in decoder.into_iter().filter(is_offence) {
            found.push(format!(
                "{:?} at {:#x} in {name}",
                instruction.mnemonic(),
                instruction.ip()
            ));
        }
    }
    found
}

#[test]
fn everything_that_boots_is_integer_code() {
    for binary in boot_code::ALL {
        assert_eq!(offences(binary.elf), [""; 0], "in {}", binary.name);
    }
}

/// Compiles a program, and gives its offences.
fn offences_of(source: &str, flags: &[&str]) -> Vec<String> {
    let folder = Workspace::new();
    let mut rustc = Command::new("rustc");
    rustc.args(flags).args(["-", "--edition=2024", "-O", "-o"]).arg(folder.path("program"));
    Outcome::of(&mut rustc, source).succeeded();
    offences(&folder.read("program"))
}

#[test]
fn what_a_386_cannot_run_is_caught() {
    let flags = ["--target=i586-unknown-linux-gnu", "--crate-type=lib", "--emit=obj"];
    for (code, expected) in [
        ("cpuid; rdtsc; cmpxchg8b [eax]; cmove eax, ebx", "Cpuid Rdtsc Cmpxchg8b Cmove"),
        ("bswap eax; xadd [eax], ebx; cmpxchg [eax], bl; wbinvd", "Bswap Xadd Cmpxchg Wbinvd"),
        ("emulate_bswap: bswap eax; invlpg [eax]; bswap esp", "Invlpg Bswap"),
        ("mov eax, cr0; mov eax, cr4; mov cr4, eax", "Mov Mov"),
        ("popad; mov ecx, [edx + edi]; popad; nop; add ecx, [eax]", "Mov"),
    ] {
        let found = offences_of(&format!("#![no_std] core::arch::global_asm!({code:?});"), &flags);
        let names: Vec<_> = found.iter().filter_map(|offence| offence.split(' ').next()).collect();
        assert_eq!(names.join(" "), expected);
    }
}

#[test]
fn a_program_with_floats_is_caught() {
    let found =
        offences_of(include_str!("../fixtures/floats.rs"), &["--target=x86_64-unknown-none"]);
    let instructions = ["Fld1", "Wait", "Emms", "Pxor", "Sfence"];
    let routines = ["__extendsfdf2", "__muldf3", "__floatsidf", "__adddf3", "__fixdfdi"];
    for name in instructions.into_iter().chain(routines) {
        assert!(found.iter().any(|offence| offence.starts_with(name)), "no {name} in {found:#?}");
    }
}
