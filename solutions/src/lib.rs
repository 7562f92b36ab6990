//! Contest input and output, with nothing but `std`.
//!
//! Declare your own modules here: `harness bundle` copies the parts that a solution uses.
//!
//! Those below are the files that `harness init` hands out. To change one for yourself, copy it
//! into this folder and drop its `path`.

#[path = "../../harness/template/library/input.rs"]
pub mod input;
#[path = "../../harness/template/library/jury.rs"]
pub mod jury;
#[path = "../../harness/template/library/leetcode/mod.rs"]
pub mod leetcode;
#[path = "../../harness/template/library/output.rs"]
pub mod output;
#[path = "../../harness/template/library/random.rs"]
pub mod random;

pub use input::Input;
pub use jury::{Checker, Interactor};
pub use output::Output;
pub use random::Random;
