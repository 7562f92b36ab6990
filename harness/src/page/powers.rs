//! Restores the powers that copying has flattened, as `10^5` to `105`.

use crate::base::text::tex;

/// A number that was read as a power: 105 as 10 and 5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Power {
    pub base: u32,
    pub exponent: u32,
}

/// The numbers of a page that were read as powers.
#[derive(Clone, Debug, Default)]
pub struct Powers {
    pub all: Vec<Power>,
    /// One of them is written as no plain number would be, as in `2·105`, `109+7` or `1018`.
    has_sure_one: bool,
    has_product: bool,
}

impl Powers {
    /// The only power, if nothing else shows that the page was flattened. The page may then mean
    /// the number as it stands.
    pub fn doubtful(&self) -> Option<Power> {
        self.all.first().copied().filter(|_| self.all.len() == 1 && !self.has_sure_one)
    }

    /// Writes a doubtful power as the page did, so that the saved statement keeps the doubt.
    pub(super) fn as_saved(&self, text: String) -> String {
        let Some(Power { base, exponent }) = self.doubtful() else { return text };
        text.replace(&format!("{base}^{exponent}"), &format!("{base}{exponent}"))
    }
}

/// Restores the powers in each of a page's `texts`, unless the page has kept its powers.
pub fn restore(texts: &mut [&mut String]) -> Powers {
    let mut powers = Powers::default();
    let mut restored = Vec::new();
    for text in texts.iter() {
        let lines: Vec<String> = text.lines().map(|line| with_powers(line, &mut powers)).collect();
        restored.push(lines.join("\n"));
    }
    if texts.iter().any(|text| has_power(text)) && !powers.has_product {
        return Powers::default();
    }
    texts.iter_mut().zip(restored).for_each(|(text, restored)| **text = restored);
    powers
}

/// Whether it has a power of a number. A unit such as m² is typed so, and survives any copying.
fn has_power(text: &str) -> bool {
    let is_raised = |c: char| c == '^' || tex::RAISED.1.contains(c);
    text.match_indices(is_raised).any(|(at, _)| text[..at].ends_with(['0', '2']))
}

/// Where a bound stands, 102 to 109 and 1010 to 1018 are powers of ten, and 230 to 232, 253, 263
/// and 264 are powers of two.
fn with_powers(line: &str, powers: &mut Powers) -> String {
    let is_bound = line.contains(['≤', '<', '≥', '>'])
        || ["exceed", "most", "range", " than", "between", "modulo"]
            .iter()
            .any(|word| line.contains(word));
    let pieces = line.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut out = String::new();
    let mut end = 0;
    for length in pieces.map(<[u8]>::len) {
        let (before, rest) = line.split_at(end);
        let (piece, after) = rest.split_at(length);
        end += length;
        let continues = |rest: Option<&str>| {
            rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        };
        let is_part = before
            .ends_with(|c: char| c.is_alphabetic() && c != 'x' || ".\"'".contains(c))
            || continues(after.strip_prefix('.'))
            || after.starts_with(",000")
            || after.starts_with(" 000");
        let power = match piece.parse::<u32>() {
            _ if !is_bound || is_part || piece.starts_with('0') => None,
            Ok(number @ 102..=109) => Some(Power { base: 10, exponent: number - 100 }),
            Ok(number @ 1010..=1018) => Some(Power { base: 10, exponent: number - 1000 }),
            Ok(number @ (230..=232 | 253 | 263 | 264)) => {
                Some(Power { base: 2, exponent: number - 200 })
            }
            _ => None,
        };
        let Some(power) = power else {
            out += piece;
            continue;
        };
        out += &format!("{}^{}", power.base, power.exponent);
        let has_term = ["+7", "+9", "-1"]
            .iter()
            .any(|term| after.chars().filter(|&c| c != ' ').take(term.len()).eq(term.chars()));
        powers.has_product |= power.base == 10 && ends_with_factor(before);
        powers.has_sure_one |= powers.has_product || has_term || piece.len() > 3;
        if !powers.all.contains(&power) {
            powers.all.push(power);
        }
    }
    out
}

fn ends_with_factor(text: &str) -> bool {
    let factor = text.trim_end().strip_suffix(['·', '×', '*', 'x']);
    factor.is_some_and(|factor| factor.trim_end().ends_with(|c: char| c.is_ascii_digit()))
}
