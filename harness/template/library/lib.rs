//! Contest input and output, with nothing but `std`.
//!
//! Declare your own modules here: `harness bundle` copies the parts that a solution uses.

pub mod input;
pub mod jury;
pub mod leetcode;
pub mod output;
pub mod random;

pub use input::Input;
pub use jury::{Checker, Interactor};
pub use output::Output;
pub use random::Random;
