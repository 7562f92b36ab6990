//! Recognises formulas and phrases in a sentence.

pub mod chains;
pub mod choices;
pub mod clauses;
pub mod formula;
pub mod pattern;
