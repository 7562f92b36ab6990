//! Finds the hash tables that a solution uses, and whose keys an input could make collide.

use crate::base::language::Family;
use crate::compile::Program;
use crate::description::{Description, HashTable};
use crate::session::Session;
use crate::workspace::Problem;
use anyhow::Result;

/// Collisions among fewer keys than this cost no time to speak of.
const FEWEST_KEYS: u64 = 5000;
/// The judges whose tests are known to hold such inputs.
const ATTACKING_SITES: [&str; 2] = ["codeforces.", "cses.fi"];
/// Prints each number of buckets that a growing table has. It differs from library to library.
const BUCKET_COUNTS: &str = r#"#include <cstdio>
#include <unordered_set>
int main() {
    std::unordered_set<long long> table;
    for (long long key = 0; key < 200000; key++) {
        auto before = table.bucket_count();
        table.insert(key);
        if (table.bucket_count() != before) std::printf("%zu\n", table.bucket_count());
    }
}
"#;

/// Whether the problem's judge has tests against hash tables. `None` if the judge is not known.
pub fn is_attacked(problem: &Problem, program: &Program) -> Option<bool> {
    let by_link = problem.link().map(|link| ATTACKING_SITES.iter().any(|site| link.contains(site)));
    by_link.or(program.source.leetcode.as_ref().map(|_| false))
}

pub fn hash_tables(
    session: &Session,
    problem: &Problem,
    program: &Program,
    description: &Description,
) -> Vec<HashTable> {
    let source = &program.source;
    let uses = |words: &[&str]| words.iter().any(|word| source.text.contains(word));
    let size = description.growth().1;
    let highest = description.highest_key();
    if is_attacked(problem, program) == Some(false)
        || size < FEWEST_KEYS
        || highest < FEWEST_KEYS.into()
    {
        return Vec::new();
    }
    let [has_dict, has_set] = [uses(&["dict", "Counter", "{"]), uses(&["set(", "{"])];
    match source.language.family {
        Family::C if uses(&["unordered_"]) => {
            // The table has these buckets once it holds about half as many keys.
            let can_be_filled = |&buckets: &u32| {
                (highest / i128::from(buckets)).min(i128::from(size) / 2) > i128::from(buckets) / 2
            };
            // If the counts cannot be learned, the search only lacks this shape.
            let counts = bucket_counts(session, problem).unwrap_or_default();
            Vec::from_iter(counts.into_iter().filter(can_be_filled).max().map(HashTable::Buckets))
        }
        Family::Python if source.language.name == "pypy" => {
            Vec::from_iter((has_dict || has_set).then_some(HashTable::Pypy))
        }
        Family::Python => {
            [has_dict.then_some(HashTable::PythonDict), has_set.then_some(HashTable::PythonSet)]
                .into_iter()
                .flatten()
                .collect()
        }
        _ => Vec::new(),
    }
}

fn bucket_counts(session: &Session, problem: &Problem) -> Result<Vec<u32>> {
    let (source, _folder) =
        session.workspace.source_of_text(problem, "buckets.cpp", BUCKET_COUNTS)?;
    let program = session.build_loaded_helper(problem, source)?;
    let printed = session.with_worker(|worker| worker.generate(&program, &[], None))?;
    Ok(printed
        .to_text()?
        .split_whitespace()
        .filter_map(|count| count.parse().ok())
        .filter(|&count| count > 0)
        .collect())
}
