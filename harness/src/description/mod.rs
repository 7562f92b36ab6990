//! The input description: one parsed model that validates, generates, shrinks and scales inputs.
//!
//! ```text
//! text ── parse ─→ Description ── build ─→ Sample ── write ─→ input
//!      ←─ print ──                  ↑        │  ↑
//!             draw, tiny (new) ─────┤        │  └──── read ──── input
//!                                   └ mutate, shrink
//! ```

mod arguments;
mod generate;
mod model;
mod read;
mod shrink;
mod syntax;
mod write;

pub use generate::build::Unmet;
pub use generate::draw::{Aim, Pattern, Plan};
pub use generate::parameters::{Dial, Level, Setting, Tuning};
pub use generate::tiny::Tiny;
pub use model::alphabet::{Alphabet, letters_of};
pub use model::expr::HUGE;
pub use model::{Description, Instance};
pub use read::Invalid;
pub use shrink::{Effort, shrink};
pub use syntax::lex::Mistake;

/// The most numbers and characters that a generated input may hold.
pub const MAX_VALUES: u64 = 20_000_000;
