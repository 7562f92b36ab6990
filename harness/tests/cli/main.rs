//! Tests of the real binary, with real programs, each in a workspace of its own.

mod builds;
mod bundling;
mod cache;
mod case_files;
mod comparing;
mod containment;
mod daily;
mod descriptions;
mod first_languages;
mod importing;
mod jury;
mod languages;
mod leetcode;
mod listening;
mod outside;
mod packages;
mod pages;
mod released;
mod reports;
mod running;
mod scaling;
mod searching;
mod stress;
mod support;
mod surroundings;
mod workspace;
