//! All the English that the harness knows of statements. A new phrasing is a line in one of these
//! tables, and one in `tests/phrasings.rs` or `tests/wordings.rs`.
//!
//! A sentence first has its words replaced by those of `synonyms.txt`, so the other tables use only
//! the first word of each of its lines. A final `s` never counts.
//!
//! The other tables hold rules. A rule is a name such as `<subject>`, and then one indented line
//! for each of its alternatives. A line that is indented further goes on from the one before. After
//! `->` comes what the alternative means (see `grammar/meaning.rs`).
//!
//! | In an alternative | Matches |
//! |---|---|
//! | `word`, `this/that`, `≤`, `'('` | that word or sign, or one of those |
//! | `<subject>` | that rule, or a formula or a token as listed in `grammar/rules.rs` |
//! | `x?`, `x*` | `x` or nothing; any number of `x` |
//! | `( a b \| c )` | one of the sequences |
//! | `[ a b \| c ]`, `{ a b \| c }` | at most one of them; any number of them |
//! | `~`, `...` | a few words that restrict nothing; anything |
//! | `!x`, `&x` | nothing, unless `x` comes next; nothing, if it does |
//! | `^`, `$` | the start and the end of the sentence |
//!
//! No rule may start with itself.

/// The entries of a table: each heading, with the indented lines under it.
fn entries(table: &'static str) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let starts = table.match_indices('\n').map(|(at, _)| at + 1);
    let starts: Vec<usize> = starts.filter(|&at| !table[at..].starts_with("     ")).collect();
    let mut all: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in starts.windows(2).map(|ends| table[ends[0]..ends[1]].trim_end()) {
        match all.last_mut() {
            _ if line.is_empty() || line.trim_start().starts_with("# ") => {}
            Some((_, lines)) if line.starts_with(' ') => lines.push(line.trim_start()),
            _ => all.push((line, Vec::new())),
        }
    }
    all.into_iter()
}

/// The name of each rule, with its alternatives.
pub fn rules() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let tables = [
        include_str!("things.txt"),
        include_str!("predicates.txt"),
        include_str!("clauses.txt"),
        include_str!("lines.txt"),
        include_str!("answers.txt"),
    ];
    tables.into_iter().flat_map(entries)
}

/// Pairs of what a phrase becomes, and that phrase.
pub fn synonyms() -> impl Iterator<Item = (&'static str, &'static str)> {
    entries(include_str!("synonyms.txt")).filter_map(|(entry, _)| entry.split_once(':')).flat_map(
        |(replacement, phrases)| phrases.split(',').map(move |phrase| (replacement, phrase)),
    )
}

// The lists below serve to cut text into tokens, before any rule applies.

pub const ABBREVIATIONS: [(&str, &str); 6] = [
    ("i.e.", "namely"),
    ("i. e.", "namely"),
    ("i.e", "namely"),
    ("e.g.", "for example"),
    ("e. g.", "for example"),
    ("etc.", "etc"),
];
pub const ORDINAL_ENDINGS: [&str; 4] = ["th", "st", "nd", "rd"];
/// It parts the formulas of a list, as a comma does.
pub const LIST_WORD: &str = "and";
pub const CONJUNCTIONS: &str = "and or";
/// Brackets that open with one of these hold a condition of their sentence.
pub const GUARD_WORDS: &str = "if when for";
/// Text in quotes that has one of these is no form of a line, such as `add x y`.
pub const SMALL_WORDS: &str = "you the to is of";
/// Other words of two letters are names, such as `ai` and `nm`.
pub const SHORT_WORDS: &str = "of to in is it on or an as at be by do if no so we he \
    up us me my go th st nd rd re un id wo ca";
/// Before one of these, "a" is a name and no article.
pub const AFTER_A_NAME: &str =
    "and or is are of consists contains over does to has from with in will";
/// Before one of these, "bi" is no name.
pub const AFTER_A_PREFIX: &str = "directional";
/// After one of these, "letters" is a word even if a parameter is called so.
pub const BEFORE_A_WORD: &str = "english lowercase uppercase";
/// These are words even beside an operator or in a formula.
pub const PROSE_WORDS: &str = "are exceed where length size and than pair pairs range interval \
    segment between for each distinct exactly prime sorted permutation connected guaranteed the \
    all satisfying that then when with such there tests cases testcases";
pub const FUNCTIONS: &str = "floor min max gcd abs sum len";
pub const MEMBERS: &str = "length size val";
/// A parameter of this name holds the edges of a graph.
pub const EDGES: &str = "edges";
