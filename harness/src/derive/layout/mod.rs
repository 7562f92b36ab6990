//! Works out what each line of the input holds.
//!
//! `worded` and `picture` turn the Input section into steps, many of which can be read in several
//! ways. `search` tries those readings, the likeliest first, and `fit` checks each against the
//! samples. A LeetCode problem needs none of that: `parameters` takes its signature.

mod build;
mod contents;
mod fit;
mod mentions;
mod parameters;
mod picture;
mod queries;
mod search;
mod steps;
mod worded;

pub use parameters::{from_signature, parameter_names};
pub use search::{Accounts, Found};
