//! The clocks of each instruction when nothing holds it up, after the tables in Intel's manuals.
//!
//! Where they give a range that depends on the data, as for `mul` and `bsf`, one figure stands for it.

use iced_x86::{ConditionCode, ConstantOffsets, FlowControl, Instruction, Mnemonic::*, Register};

use crate::pc::ByCpu;

/// What an instruction does with the operand that it names in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemoryUse {
    None,
    Read,
    /// Whether or not it reads first.
    Write,
}

#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// For each repeat, if it has a `rep` prefix.
    pub clocks: ByCpu<u8>,
    /// Before the first repeat.
    pub set_up: ByCpu<u8>,
    /// What a conditional jump adds when it is taken.
    pub taken: ByCpu<u8>,
}

impl Timing {
    pub fn of(code: &Instruction, constants: &ConstantOffsets, memory: MemoryUse) -> Self {
        let mut timing = Self::default();
        if code.is_string_instruction() {
            (timing.clocks, timing.set_up) = string_clocks(code);
            return timing;
        }
        if code.flow_control() == FlowControl::ConditionalBranch && code.mnemonic() != Loop {
            return Self { clocks: ByCpu(3, 1), taken: ByCpu(6, 2), ..timing };
        }
        let ByCpu(i386, i486) = clocks(code, constants.has_immediate(), memory);
        let index = u8::from(code.memory_index() != Register::None && code.mnemonic() != Xlatb);
        let both_constants = u8::from(constants.has_displacement() && constants.has_immediate());
        Self { clocks: ByCpu(i386 + index, i486 + index + both_constants), ..timing }
    }
}

pub fn is_repeated(code: &Instruction) -> bool {
    code.is_string_instruction() && (code.has_rep_prefix() || code.has_repne_prefix())
}

/// Those of each repeat, and of the set-up.
fn string_clocks(code: &Instruction) -> (ByCpu<u8>, ByCpu<u8>) {
    let (alone, repeat, set_up) = match code.mnemonic() {
        Movsb | Movsw | Movsd => (ByCpu(7, 7), ByCpu(4, 3), ByCpu(7, 12)),
        Stosb | Stosw | Stosd => (ByCpu(5, 5), ByCpu(5, 4), ByCpu(5, 7)),
        Lodsb | Lodsw | Lodsd => (ByCpu(5, 5), ByCpu(5, 5), ByCpu(0, 0)),
        Insb | Insw | Insd | Outsb | Outsw | Outsd => (ByCpu(8, 10), ByCpu(5, 5), ByCpu(6, 11)),
        _ => (ByCpu(9, 7), ByCpu(9, 7), ByCpu(5, 7)),
    };
    if is_repeated(code) { (repeat, set_up) } else { (alone, ByCpu(0, 0)) }
}

fn clocks(code: &Instruction, has_immediate: bool, memory: MemoryUse) -> ByCpu<u8> {
    let either = |in_register, in_memory| match memory {
        MemoryUse::None => in_register,
        _ => in_memory,
    };
    let is_by_cl = (1..code.op_count()).any(|operand| code.op_register(operand) == Register::CL);
    let operand_bytes = match memory {
        MemoryUse::None => code.op0_register().size(),
        _ => code.memory_size().size(),
    };
    let bits = 8 * operand_bytes.min(8) as u8;
    match code.mnemonic() {
        Mov if memory == MemoryUse::Read => ByCpu(4, 1),
        Mov | Lea => ByCpu(2, 1),
        Movzx | Movsx => either(ByCpu(3, 3), ByCpu(6, 3)),
        Xchg => either(ByCpu(3, 3), ByCpu(5, 5)),
        Cbw | Cwde | Cwd | Cdq => ByCpu(3, 3),
        Xlatb => ByCpu(5, 5),

        Cmp | Test => either(ByCpu(2, 1), ByCpu(5, 2)),
        Mul | Imul => {
            let i486 = multiplication(code, has_immediate, bits);
            either(ByCpu(i486 - 4, i486), ByCpu(i486 - 1, i486))
        }
        Div => ByCpu(bits + 6, bits + 8),
        Idiv => ByCpu(bits + 11, bits + 11),

        // The short form that shifts by one has no immediate, and is the slower.
        Shl | Sal | Shr | Sar | Rol | Ror => {
            either(ByCpu(3, 3 - u8::from(has_immediate)), ByCpu(7, 4))
        }
        Rcl | Rcr => ByCpu(9, if has_immediate || is_by_cl { 10 } else { 3 }),
        Shld | Shrd => either(ByCpu(3, 2 + u8::from(is_by_cl)), ByCpu(7, 3 + u8::from(is_by_cl))),
        Bt | Bts | Btr | Btc => either(ByCpu(4, 4), ByCpu(12, 8)),
        // These CPUs take `tzcnt` for `bsf` with a prefix.
        Bsf | Bsr | Tzcnt => ByCpu(46, 36),

        Push => either(ByCpu(2, 1), ByCpu(5, 4)),
        Pop => either(ByCpu(4, 1), ByCpu(5, 6)),
        Pushad | Popad => ByCpu(21, 10),
        Pushfd | Popfd | Leave | Cli | Sti => ByCpu(4, 5),
        Jmp | Call => either(ByCpu(9, if has_immediate { 3 } else { 5 }), ByCpu(12, 5)),
        Ret => ByCpu(12, 5),
        Loop => ByCpu(13, 7),
        Int | Iretd => ByCpu(50, 40),
        // A 386 faults, and the kernel's handler does the work.
        Bswap => ByCpu(170, 1),
        In | Out => ByCpu(6, 10),

        // Only `setcc` is left to have a condition.
        _ if code.condition_code() != ConditionCode::None => ByCpu(4, 4),
        _ => match memory {
            MemoryUse::None => ByCpu(2, 1),
            MemoryUse::Read => ByCpu(6, 2),
            MemoryUse::Write => ByCpu(7, 3),
        },
    }
}

/// A 486 takes a clock for each bit of the multiplier, up to the highest that is set.
fn multiplication(code: &Instruction, has_immediate: bool, bits: u8) -> u8 {
    if has_immediate {
        let factor = (code.immediate(2) as i32).unsigned_abs();
        return 10 + (u32::BITS - factor.leading_zeros()).max(3) as u8;
    }
    match bits {
        8 => 16,
        16 => 22,
        _ => 30,
    }
}
