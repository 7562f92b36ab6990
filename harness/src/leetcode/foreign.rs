//! Recognises LeetCode's text in languages other than Rust, which cannot be judged here.

use crate::base::language::Family;
use anyhow::{Result, ensure};

/// Refuses a class that only LeetCode would call. With no `family`, the text may be in any
/// language.
pub fn refuse_foreign(text: &str, family: Option<Family>) -> Result<()> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let has_class = text.lines().any(|line| {
        let name = line.trim_start_matches("public ").strip_prefix("class ");
        name.is_some_and(|name| {
            name.starts_with("Solution") || has(&["object will be instantiated"])
        })
    });
    let is_program = match family {
        Some(Family::Python) => {
            has(&["input(", "stdin", "open(", "read(", "__main__", "Solution()."])
        }
        Some(Family::C | Family::Java) => has(&["main(", "main ("]),
        Some(Family::Rust) | None => has(&["impl ", "fn main"]),
        Some(Family::Other) => true,
    };
    ensure!(
        is_program || !has_class,
        "this is LeetCode's text in another language, and that style is judged only in Rust\n  \
         help: choose Rust in LeetCode's editor, and give its text to \
         `harness new NAME --leetcode -`"
    );
    Ok(())
}
