//! Compares what all valid outputs share when there are several: whether an answer exists.
//!
//! Nothing else is safe. Even the first number is often a free choice, such as a count of moves.

use crate::base::blob::Blob;
use std::io::{self, BufRead, BufReader};

/// Each of these says that an answer follows, or that there is none.
const FOUND: [&str; 3] = ["yes", "possible", "solvable"];
const NOT_FOUND: [&str; 7] =
    ["no", "impossible", "no solution", "no answer", "not possible", "[]", "\"\""];
/// This can also be a part of an answer, so it counts only if the statement gives it a meaning.
const MINUS_ONE: &str = "-1";

/// What an output says on whether an answer exists, for each of its tests.
#[derive(Default)]
struct Claims {
    exists: Vec<bool>,
    has_more: bool,
}

impl Claims {
    fn of(text: &Blob, minus_one_counts: bool) -> io::Result<Claims> {
        let mut claims = Claims::default();
        for line in BufReader::new(text.reader()).split(b'\n') {
            let line = line?;
            let is_among = |text: &[u8], words: &[&str]| {
                words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
            };
            let line = line.trim_ascii();
            if is_among(line, &NOT_FOUND) || minus_one_counts && line == MINUS_ONE.as_bytes() {
                claims.exists.push(false);
                continue;
            }
            for token in line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
                if is_among(token, &FOUND) || is_among(token, &NOT_FOUND) {
                    claims.exists.push(is_among(token, &FOUND));
                } else {
                    claims.has_more = true;
                }
            }
        }
        Ok(claims)
    }

    fn is_blank(&self) -> bool {
        self.exists.is_empty() && !self.has_more
    }
}

/// Whether `output` cannot be right if `answer` is. `statement` is the problem's, or is empty.
pub fn contradicts(answer: &Blob, output: &Blob, statement: &str) -> io::Result<bool> {
    let minus_one_counts = statement.lines().any(asks_for_minus_one);
    let expected = Claims::of(answer, minus_one_counts)?;
    let found = Claims::of(output, minus_one_counts)?;
    // If there is nothing more, the freedom must lie in these, as when each picks an item.
    let are_choices = [&expected, &found]
        .iter()
        .all(|claims| !claims.has_more && claims.exists.len() > 1 && claims.exists.contains(&true));
    Ok(found.is_blank() && !expected.is_blank() || expected.exists != found.exists && !are_choices)
}

fn asks_for_minus_one(line: &str) -> bool {
    let line = line.to_lowercase().replace(['−', '–'], "-");
    let is_alone = |(at, _): (usize, &str)| {
        let before = line[..at].trim_end_matches(['`', '$', '"', '*', '{', '«', '“']);
        let after = line[at + MINUS_ONE.len()..].chars().next();
        // In "n - 1" and "n-1", it follows a name.
        before.ends_with([' ', '(', ':']) && !after.is_some_and(|next| next.is_ascii_digit())
    };
    ["print", "output", "return", "answer"].iter().any(|verb| line.contains(verb))
        && line.match_indices(MINUS_ONE).any(is_alone)
}

#[cfg(test)]
mod tests {
    fn contradicts(answer: &str, output: &str, statement: &str) -> bool {
        super::contradicts(&answer.into(), &output.into(), statement).unwrap()
    }

    #[test]
    fn only_whether_an_answer_exists_is_compared() {
        assert!(!contradicts("YES\n1 2\nNO\n", "Yes 2 1 3 no", ""));
        assert!(contradicts("YES\n1 2\nNO\n", "NO\nYES\n1 2\n", ""));
        assert!(contradicts("1 2\n", "IMPOSSIBLE\n", ""));
        assert!(contradicts("[]\n", "[1,0]\n", ""));
        assert!(contradicts("1 2\n", "\n", ""));
        assert!(!contradicts("3\n1 2 3\n", "2\n1 2\n", ""));
        assert!(!contradicts("YES\nNO\n", "NO\nYES\n", ""));
    }

    #[test]
    fn minus_one_counts_only_if_the_statement_asks_for_it() {
        for statement in ["If there is none, print $-1$.", "Otherwise, output `−1`."] {
            assert!(contradicts("-1\n", "1\n", statement));
        }
        for statement in ["", "Print $n-1$ numbers.", "Print a number above -10.", "-1 ≤ a ≤ 1"]
        {
            assert!(!contradicts("-1\n", "1\n", statement));
        }
    }
}
