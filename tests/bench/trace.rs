//! QEMU's log of the code that it runs, turned into instructions for each function and stage.
//!
//! QEMU lists a block of straight code once, when it translates it, and names it by its address on
//! the host each time that it runs:
//!
//! ```text
//! IN:
//! 0x00100244:  57                       pushl    %edi
//! 0x00100245:  c3                       retl
//! Trace 0: 0x7f10c4000100 [00000000/00100244/000000b0/ff020200]
//! ```
//!
//! A call or a return always ends a block, so the call stack can be followed too.

use std::collections::{BTreeMap, HashMap};

use super::{stage::Stage, symbols::Symbols};

/// Instructions run, by stage and function.
#[derive(Default)]
pub struct Profile(BTreeMap<(Stage, String), u64>);

#[derive(Clone, Copy)]
struct Block<'a> {
    function: &'a str,
    instructions: u64,
    last_mnemonic: &'a str,
}

impl Profile {
    pub fn add(&mut self, log: &str, symbols: &Symbols) {
        let mut callers = Vec::new();
        let mut stages = HashMap::new();
        for block in blocks_run(log, symbols) {
            let caller = callers.last().copied().unwrap_or(Stage::Other);
            let (stage, count) = stages
                .entry((block.function, caller as u8))
                .or_insert_with(|| (Stage::of(block.function, caller), 0));
            *count += block.instructions;
            if block.last_mnemonic.starts_with("call") {
                callers.push(*stage);
            } else if block.last_mnemonic.starts_with("ret") {
                callers.pop();
            }
        }
        for ((function, _), (stage, count)) in stages {
            *self.0.entry((stage, function.into())).or_default() += count;
        }
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn in_stage(&self, wanted: Stage) -> u64 {
        self.0.iter().filter(|((stage, _), _)| *stage == wanted).map(|(_, count)| count).sum()
    }

    /// Every function, the costliest first.
    pub fn functions(&self) -> Vec<(u64, Stage, &str)> {
        let mut functions: Vec<_> =
            self.0.iter().map(|((stage, name), &count)| (count, *stage, name.as_str())).collect();
        functions.sort_by(|a, b| b.cmp(a));
        functions
    }
}

fn blocks_run<'a>(log: &'a str, symbols: &'a Symbols) -> Vec<Block<'a>> {
    let (mut run, mut translated) = (Vec::new(), HashMap::new());
    let mut listed: Option<Block<'_>> = None;
    for line in log.lines() {
        if let Some(rest) = line.strip_prefix("Trace 0: ") {
            let (host_address, _) = rest.split_once(' ').unwrap();
            translated.extend(listed.take().map(|block| (host_address, block)));
            run.push(*translated.get(host_address).expect("QEMU ran code that it did not list"));
        } else if line.starts_with("Stopped execution") {
            // The block was left before its first instruction, for a timer or an interrupt.
            run.pop();
        } else if line.starts_with("IN:") {
            listed = None;
        } else if let Some((address, mnemonic)) = instruction(line) {
            let function = symbols.name(address);
            let instructions = listed.map_or(0, |block| block.instructions) + 1;
            listed = Some(Block { function, instructions, last_mnemonic: mnemonic });
        }
    }
    run
}

/// The address and mnemonic. A line that holds only the last bytes of a long instruction has none.
fn instruction(line: &str) -> Option<(usize, &str)> {
    let (address, rest) = line.strip_prefix("0x")?.split_once(':')?;
    let mnemonic = rest.split_whitespace().find(|word| u8::from_str_radix(word, 16).is_err())?;
    Some((usize::from_str_radix(address, 16).ok()?, mnemonic))
}
