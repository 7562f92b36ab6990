//! The input description: one parsed model that validates, generates, shrinks and scales inputs.
//!
//! ```text
//! text ── parse ─→ Description ── build ─→ Sample ── write ─→ input
//!      ←─ print ──                  ↑        │  ↑
//!             draw, tiny (new) ─────┤        │  └──── read ──── input
//!                                   └ mutate, shrink
//! ```

mod alphabet;
mod analysis;
mod arguments;
mod build;
mod condition;
mod dials;
mod domain;
mod draw;
mod edit;
mod expr;
mod grammar;
mod graph;
mod lex;
mod model;
mod mutate;
mod parse;
mod primes;
mod print;
mod read;
mod rows;
mod scope;
mod shrink;
mod tiny;
mod write;

pub use alphabet::{Alphabet, letters_of};
pub use build::Unmet;
pub use dials::{Dial, Level, Setting, Tuning};
pub use draw::{Aim, Pattern, Plan};
pub use expr::HUGE;
pub use lex::Mistake;
pub use model::{Description, Sample};
pub use read::Invalid;
pub use shrink::{Effort, shrink};
pub use tiny::Tiny;

/// The most numbers and characters that a generated input may hold.
pub const MAX_VALUES: u64 = 20_000_000;
