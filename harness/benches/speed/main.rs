//! Times the harness against its rivals, interleaved, and prints the ratios as a table.
//!
//! `cargo bench -p harness` runs everything; words after `--` choose workloads by name.

mod lab;
mod workloads;

use anyhow::Result;
use lab::Lab;

type Workload = fn(&Lab) -> Result<()>;

const WORKLOADS: [(&str, Workload); 13] = [
    ("tiny", workloads::three_tiny_cases),
    ("edit", workloads::edit_to_verdict),
    ("cpp", workloads::cpp_edit_to_verdict),
    ("many", workloads::many_cases),
    ("output", workloads::large_output),
    ("input", workloads::large_input_and_output),
    ("stress", workloads::stress_rounds),
    ("leetcode", workloads::leetcode_style),
    ("reading", workloads::reading_integers),
    ("problems", workloads::many_problems),
    ("heavy", workloads::heavy_solution),
    ("instructions", workloads::instructions),
    ("build", workloads::first_build),
];

fn main() -> Result<()> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("| Workload | Ours | Rival | Ratio | Target |\n|---|---|---|---|---|");
    for (name, workload) in WORKLOADS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            workload(&Lab::new()?)?;
        }
    }
    Ok(())
}
