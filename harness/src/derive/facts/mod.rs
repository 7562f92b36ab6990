//! Works out what each sentence says of the nodes of a layout.
//!
//! `claims` decides how closely each sentence has to be read, and `reading` goes through its
//! clauses. A clause is a subject (`subjects`) with properties (`properties`), perhaps under a
//! condition (`guards`). The other files give the facts for one family of meanings each.

mod claims;
mod clauses;
mod comparisons;
mod context;
mod counting;
mod evident;
mod glossary;
mod graphs;
mod guards;
mod operations;
mod orders;
mod properties;
mod reading;
mod subjects;
mod values;

pub use claims::claims;
pub use context::Claim;
