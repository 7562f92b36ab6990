//! Keeps the solution's macros out of code that never saw them.
//!
//! A `macro_rules!` is visible in all the text below it, and in a bundle that includes the
//! libraries. So a solution's own `println!` or `vec!` would replace the standard one there.

use super::modules::Crate;
use crate::base::text::is_among;
use std::collections::BTreeSet;

/// The macros of `std` that need no import.
const STANDARD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str line matches module_path option_env panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

/// The standard macros that `solution` defines anew.
pub fn redefined_macros(solution: &Crate) -> BTreeSet<&str> {
    let definitions =
        (0..solution.nodes.len()).filter(|&node| solution.kind(node) == "macro_rules");
    let names = definitions.map(|node| solution.name(node));
    names.filter(|name| is_among(STANDARD_MACROS, name)).collect()
}

/// The lines that give these macros their standard meaning again, for the rest of a module.
pub fn restoring_lines(names: &BTreeSet<&str>) -> String {
    let line = |name: &&str| {
        format!("macro_rules! {name} {{ ($($all:tt)*) => {{ ::std::{name}! {{ $($all)* }} }} }}\n")
    };
    names.iter().map(line).collect()
}
