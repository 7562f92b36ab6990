//! Guesses where each test of an input begins, for a problem that has no description.

/// The most lines that a test may have, beside those that a number on its first line counts.
const MOST_FIXED_LINES: usize = 4;
/// Only the first few numbers of a test's first line are tried as that count.
const MOST_COUNTS: usize = 3;

/// Splits an input whose first line is the number of tests. It looks for one rule that accounts for
/// every line: each test has a fixed number of lines, plus perhaps as many as its first line says.
pub fn guess_tests(input: &str) -> Option<Vec<String>> {
    let mut lines = input.trim_end().split_inclusive('\n');
    let count: usize = lines.next()?.trim().parse().ok().filter(|&count| count > 1)?;
    let lines: Vec<&str> = lines.collect();
    let split_by = |fixed: usize, count_field: Option<usize>| {
        let mut rest = &lines[..];
        let mut tests = Vec::new();
        while let Some(first) = rest.first() {
            let counted: usize = match count_field {
                Some(field) => first.split_whitespace().nth(field)?.parse().ok()?,
                None => 0,
            };
            let length = counted.checked_add(fixed).filter(|&length| length > 0)?;
            let (test, after) = rest.split_at_checked(length)?;
            rest = after;
            tests.push(test.concat().trim_end().to_string() + "\n");
        }
        (tests.len() == count).then_some(tests)
    };
    let mut counted =
        (0..MOST_COUNTS).flat_map(|field| (0..=MOST_FIXED_LINES).map(move |fixed| (fixed, field)));
    // Counted lengths are tried first, since lines may divide evenly by mere chance.
    counted
        .find_map(|(fixed, field)| split_by(fixed, Some(field)))
        .or_else(|| split_by(lines.len() / count, None))
}

#[cfg(test)]
mod tests {
    use super::guess_tests;

    #[test]
    fn tests_are_found_by_an_even_or_a_counted_length() {
        let split_by = |input: &str| {
            guess_tests(&input.replace('/', "\n")).map(|tests| tests.join("|").replace('\n', "/"))
        };
        assert_eq!(split_by("2/3/7 8 9/1/6").unwrap(), "3/7 8 9/|1/6/");
        assert_eq!(split_by("2/9 1/a/9 3/b/c/d/").unwrap(), "9 1/a/|9 3/b/c/d/");
        assert_eq!(split_by("2/3/1 2/2 3/2/1 2").unwrap(), "3/1 2/2 3/|2/1 2/");
        for input in ["3/a/b", "1/a", "2 2/a/b", "2", "2/18446744073709551615/a/b", ""] {
            assert_eq!(split_by(input), None, "{input}");
        }
    }
}
