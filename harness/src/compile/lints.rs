//! Picks out the compiler's warnings that predict a wrong answer, by the names of those warnings.

use crate::base::language::Family;
use crate::base::paths::shown;
use crate::bundle::Source;
use crate::workspace::Warning;

/// The flags that turn on such warnings in `rustc`.
pub const RUST_FLAGS: [&str; 2] =
    ["--force-warn=unconditional_recursion", "--force-warn=unused_comparisons"];
/// The names of such warnings in GCC and Clang.
const C_WARNINGS: [&str; 12] = [
    "return-type",
    "return-local-addr",
    "return-stack-address",
    "uninitialized",
    "format",
    "sequence-point",
    "unsequenced",
    "overflow",
    "integer-overflow",
    "shift-count-overflow",
    "div-by-zero",
    "aggressive-loop-optimizations",
];
const MAX_SHOWN: usize = 5;

/// Picks such warnings about the user's own files. `messages` must point into those files already.
pub fn likely_bugs(source: &Source, messages: &str) -> Vec<Warning> {
    let lines: Vec<&str> = messages.lines().collect();
    let found: Vec<(&str, &str)> = if source.language.family == Family::C {
        lines.iter().filter_map(|line| parse_c_warning(line)).collect()
    } else if source.language.is_stock_rust() {
        // The stock command prints no other warnings than those of `RUST_FLAGS`.
        lines.windows(2).filter_map(|pair| parse_rust_warning(pair[0], pair[1])).collect()
    } else {
        Vec::new()
    };
    let is_in_user_file = |place: &str| {
        source.map.own_files().iter().any(|file| place.starts_with(&format!("{}:", shown(file))))
    };
    let mut warnings = Vec::new();
    for (place, message) in found.into_iter().filter(|(place, _)| is_in_user_file(place)) {
        let warning = Warning::Compiler { place: place.to_string(), message: message.to_string() };
        // A warning about a template is repeated for each use of the template.
        if warnings.len() < MAX_SHOWN && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

/// Returns the place and the message, if `line` is one of [`C_WARNINGS`].
fn parse_c_warning(line: &str) -> Option<(&str, &str)> {
    let (place, rest) = line.split_once(": warning: ")?;
    let (message, name) = rest.rsplit_once(" [-W")?;
    C_WARNINGS.contains(&name.trim_end_matches([']', '='])).then_some((place, message))
}

/// Returns the place and the message, if these two lines start a warning.
fn parse_rust_warning<'a>(line: &'a str, next: &'a str) -> Option<(&'a str, &'a str)> {
    Some((next.trim_start().strip_prefix("--> ")?, line.strip_prefix("warning: ")?))
}

/// Whether the line at `index` quotes the source, or marks a place in it. Older versions of Clang
/// print no margin, so there a quote is known by the marks below it.
fn is_quote_at(lines: &[&str], index: usize) -> bool {
    let is_marks =
        |line: &&str| line.contains('^') && line.trim().chars().all(|c| "^~ ".contains(c));
    let line = lines[index];
    let follows_marks = lines[..index].last().is_some_and(is_marks);
    (line.starts_with(' ') && (line.contains(" |") || follows_marks))
        || lines[index..].iter().take(2).any(is_marks)
}

/// The messages of a C or C++ build that failed, without the warnings that would bury its errors.
pub fn without_warnings(messages: &str) -> String {
    let mut kept = String::new();
    let mut lead_in = String::new();
    let mut is_in_warning = false;
    let lines: Vec<&str> = messages.split_inclusive('\n').collect();
    for (index, &line) in lines.iter().enumerate() {
        let is_quote = is_quote_at(&lines, index);
        if !is_quote && line.trim_end().ends_with(" generated.") {
            // This is Clang's count, which includes the warnings.
        } else if !is_quote && line.contains(": warning: ") {
            is_in_warning = true;
            lead_in.clear();
        } else if !is_quote && line.contains("error: ") {
            is_in_warning = false;
            kept += &(std::mem::take(&mut lead_in) + line);
        } else if !is_quote && !line.contains(": note: ") {
            // A line such as "In function" belongs to the message that follows it.
            lead_in += line;
        } else if !is_in_warning {
            kept += &(std::mem::take(&mut lead_in) + line);
        }
    }
    kept + &lead_in
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_warning_goes_with_its_lead_in_its_quotes_and_its_notes() {
        let warning =
            "a.c: In function 'f':\na.c:1:2: warning: x [-Wy]\n    1 | error: \na.c:1:1: note: z\n";
        let error =
            "a.c: In function 'g':\na.c:2:2: error: x\n    2 | a: warning: b\na.c:2:1: note: z\n";
        let end = "compilation terminated.\n";
        assert_eq!(
            super::without_warnings(&[warning, error, warning, end].concat()),
            [error, end].concat()
        );
    }
}
