//! Picks the compiler's warnings that predict a wrong answer, by its own names for them.

use crate::base::language::Family;
use crate::base::paths::shown;
use crate::bundle::Source;
use crate::workspace::Warning;

pub const RUST_FLAGS: [&str; 2] =
    ["--force-warn=unconditional_recursion", "--force-warn=unused_comparisons"];
/// GCC's and Clang's.
const TELLING: [&str; 12] = [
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
const MOST_SHOWN: usize = 5;

/// Those about the user's own files. `messages` point into them already.
pub fn telling(source: &Source, messages: &str) -> Vec<Warning> {
    let lines: Vec<&str> = messages.lines().collect();
    let found: Vec<(&str, &str)> = if source.language.family == Family::C {
        lines.iter().filter_map(|line| of_c(line)).collect()
    } else if source.language.is_stock_rust() {
        // Its command lets through only those of `RUST_FLAGS`.
        lines.windows(2).filter_map(|pair| of_rust(pair[0], pair[1])).collect()
    } else {
        Vec::new()
    };
    let is_own = |place: &str| {
        source.map.own_files().iter().any(|file| place.starts_with(&format!("{}:", shown(file))))
    };
    let mut warnings = Vec::new();
    for (place, message) in found.into_iter().filter(|(place, _)| is_own(place)) {
        let warning = Warning::Compiler { place: place.to_string(), message: message.to_string() };
        // A template is warned of for each of its uses.
        if warnings.len() < MOST_SHOWN && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

fn of_c(line: &str) -> Option<(&str, &str)> {
    let (place, rest) = line.split_once(": warning: ")?;
    let (message, name) = rest.rsplit_once(" [-W")?;
    TELLING.contains(&name.trim_end_matches([']', '='])).then_some((place, message))
}

fn of_rust<'a>(line: &'a str, next: &'a str) -> Option<(&'a str, &'a str)> {
    Some((next.trim_start().strip_prefix("--> ")?, line.strip_prefix("warning: ")?))
}

/// The messages of a C or C++ build that failed, without the warnings that would bury its errors.
pub fn without_warnings(messages: &str) -> String {
    let mut kept = String::new();
    let mut lead_in = String::new();
    let mut is_in_warning = false;
    for line in messages.split_inclusive('\n') {
        let is_quote = line.starts_with(' ') && line.contains(" |");
        if !is_quote && line.contains(": warning: ") {
            is_in_warning = true;
            lead_in.clear();
        } else if !is_quote && line.contains("error: ") {
            is_in_warning = false;
            kept += &(std::mem::take(&mut lead_in) + line);
        } else if !is_quote && !line.contains(": note: ") {
            // Such as "In function", which belongs to whatever follows it.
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
