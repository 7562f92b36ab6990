//! Works out what each sentence says of the nodes of a layout.
//!
//! `candidates` decides how closely each sentence has to be read, and `reading` goes through its
//! `clauses`. Most are `statements`: they have `subjects` with `properties`, perhaps under
//! `guards`. The other files give the facts for one family of meanings each.

mod assumptions;
mod candidates;
mod claims;
mod clauses;
mod comparisons;
mod context;
mod counting;
mod distinctness;
mod glossary;
mod graphs;
mod guards;
mod numbers;
mod operations;
mod orders;
mod parsed;
mod properties;
mod reading;
mod statements;
mod subjects;
mod values;

pub use claims::claims;
pub use context::Claim;
