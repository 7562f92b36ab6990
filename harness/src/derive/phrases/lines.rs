//! How a statement says what its lines hold.

use crate::derive::model::layout::Kind;

/// So many lines follow.
pub const ROWS: &[&str] =
    &["{expr} more/other/next/nonempty/separate* line/row", "{expr} pair/group/block of line"];
/// So many things follow, of a line or more each.
pub const BLOCKS: &[&str] =
    &["{expr} ~ follow", "{expr} ~ describe", "then follow {expr}", "description of {expr} ~"];
/// The first line counts the tests.
pub const TESTS: &[&str] = &[
    "number/amount/count of? input? test",
    "first line of/in/for each test",
    "multiple/several/many independent? test",
    "{expr} independent? test",
];
/// A line is being spoken of, so what a verb leads to is input.
pub const LINE_WORDS: &str =
    "line row test input each ith then next there second third fourth first last";
pub const LINE_VERBS: &str = "contain given with follow followed be of by there describing describe specify list read start begin";
/// What may stand between such a verb and the input.
pub const LEAD_WORDS: &str =
    "exactly each of by with be given contain following next these respectively namely";
pub const ADJECTIVES: &str = "distinct positive nonnegative nonzero nonempty binary lowercase uppercase even odd sorted more \
    decimal signed unsigned large long other additional separated space prime increasing rising initial";

/// What a line may hold, and whether a count before it counts the letters of one string.
pub const VALUE_NOUNS: &[(&str, Kind)] = &[
    ("integer", Kind::Integer),
    ("number value element entry parameter variable bit", Kind::Unknown),
    ("real", Kind::Real),
    ("string word name text pattern", Kind::Text),
    ("character letter digit", Kind::Letter),
];
/// One of these is a whole list.
pub const LIST_NOUNS: &str = "array sequence list permutation";
/// In the picture of an input, a line that is drawn further down.
pub const PLACEHOLDERS: &str = "case test testcase query event operation op dataset";

/// In the Output section: an answer is one line; it may have more; each test has one.
pub const SHORT_ANSWERS: &[&str] = &[
    "print/output/contain on/in? new/separate? line? 1? line/integer/number",
    "on/in new/separate/1? line",
];
pub const LONG_ANSWERS: &[&str] = &[
    "{expr} ~ line",
    "first/second/next/each/last line",
    "then/followed/otherwise/query/grid/matrix/row/operation",
];
pub const ANSWER_PER_TEST: &[&str] = &["for each test"];
