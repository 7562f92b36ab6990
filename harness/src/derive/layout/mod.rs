//! Works out what each line of the input holds.

pub mod fit;
pub mod items;
pub mod lines;
pub mod parameters;
pub mod picture;
pub mod steps;
