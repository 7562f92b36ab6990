//! Makes inputs that fit a description.

pub mod build;
pub mod draw;
pub mod edit;
pub mod mutate;
pub mod parameters;
pub mod primes;
pub mod tiny;
