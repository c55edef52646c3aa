//! A kernel's functions, by address.

use std::collections::BTreeMap;

use object::{Object, ObjectSection, ObjectSymbol};
use rustc_demangle::demangle;

pub struct Symbols(BTreeMap<usize, String>);

impl Symbols {
    pub fn of(elf: &[u8]) -> Self {
        let file = object::File::parse(elf).unwrap();
        let code = file.section_by_name(".text").unwrap().index();
        let functions = file.symbols().filter(|symbol| symbol.section_index() == Some(code));
        let entry = |symbol: object::Symbol<'_, '_>| {
            (symbol.address() as usize, format!("{:#}", demangle(symbol.name().unwrap())))
        };
        Self(functions.map(entry).collect())
    }

    /// Where the function starts whose path ends so.
    pub fn address(&self, ending: &str) -> usize {
        let found = self.0.iter().find(|(_, name)| name.ends_with(ending));
        *found.unwrap_or_else(|| panic!("the kernel has no function {ending}")).0
    }

    /// The path of the function that holds an address.
    pub fn name(&self, address: usize) -> &str {
        self.0.range(..=address).next_back().map_or("(below the kernel)", |(_, name)| name)
    }
}
