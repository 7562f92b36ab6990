//! Guesses where the tests of an input begin, when no description tells.

/// A test has at most so many lines beside those that its first line counts.
const MOST_FIXED_LINES: usize = 4;
const MOST_COUNTS: usize = 3;

/// The tests after a first line that counts them, if one rule for their length accounts for
/// every line: so many lines each, or so many more than a number on their first.
pub fn guess_tests(input: &str) -> Option<Vec<String>> {
    let mut lines = input.trim_end().split_inclusive('\n');
    let count: usize = lines.next()?.trim().parse().ok().filter(|&count| count > 1)?;
    let lines: Vec<&str> = lines.collect();
    let split = |fixed: usize, counter: Option<usize>| {
        let mut rest = &lines[..];
        let mut tests = Vec::new();
        while let Some(first) = rest.first() {
            let counted: usize = match counter {
                Some(place) => first.split_whitespace().nth(place)?.parse().ok()?,
                None => 0,
            };
            let test;
            (test, rest) =
                rest.split_at_checked(counted.checked_add(fixed).filter(|&all| all > 0)?)?;
            tests.push(test.concat().trim_end().to_string() + "\n");
        }
        (tests.len() == count).then_some(tests)
    };
    let mut counted =
        (0..MOST_COUNTS).flat_map(|place| (0..=MOST_FIXED_LINES).map(move |fixed| (fixed, place)));
    // That the counts add up is less likely to be chance than that the lines divide evenly.
    counted
        .find_map(|(fixed, place)| split(fixed, Some(place)))
        .or_else(|| split(lines.len() / count, None))
}

#[cfg(test)]
mod tests {
    use super::guess_tests;

    #[test]
    fn tests_are_found_by_an_even_or_a_counted_length() {
        let split = |input: &str| {
            guess_tests(&input.replace('/', "\n")).map(|tests| tests.join("|").replace('\n', "/"))
        };
        assert_eq!(split("2/3/7 8 9/1/6").unwrap(), "3/7 8 9/|1/6/");
        assert_eq!(split("2/9 1/a/9 3/b/c/d/").unwrap(), "9 1/a/|9 3/b/c/d/");
        assert_eq!(split("2/3/1 2/2 3/2/1 2").unwrap(), "3/1 2/2 3/|2/1 2/");
        for input in ["3/a/b", "1/a", "2 2/a/b", "2", "2/18446744073709551615/a/b", ""] {
            assert_eq!(split(input), None, "{input}");
        }
    }
}
