//! Collects the numbers that a statement or a source names. Bugs gather at them and beside them.

use crate::description::Description;

/// Random inputs hold smaller numbers than this often enough.
const SMALLEST: i128 = 11;
const MAX_NUMBERS: usize = 40;
const LIMITS: [(&str, i128); 4] =
    [("INT_M", 1 << 31), ("i32::M", 1 << 31), ("Integer.M", 1 << 31), ("32-bit", 1 << 31)];

/// The named numbers, their negatives and their neighbours, as far as an input may hold them.
pub fn numbers_to_try(texts: &[&str], description: &Description) -> Vec<i128> {
    let mut named: Vec<i128> = Vec::new();
    for number in
        texts.iter().flat_map(|text| numbers_in(text)).flat_map(|number| [number, -number])
    {
        // Random inputs favour the bounds already.
        let is_inside = description.may_hold(number - 1) && description.may_hold(number + 1);
        if number.abs() >= SMALLEST
            && is_inside
            && named.len() < MAX_NUMBERS
            && !named.contains(&number)
        {
            named.push(number);
        }
    }
    [0, -1, 1].into_iter().flat_map(|step| named.iter().map(move |number| number + step)).collect()
}

/// Reads `1000`, `1_000`, `1e9`, `2^{31}`, `2**31`, `1LL << 31` and `pow(2, 31)`.
fn numbers_in(text: &str) -> Vec<i128> {
    let mut numbers: Vec<i128> =
        LIMITS.iter().filter(|(name, _)| text.contains(name)).map(|(_, limit)| *limit).collect();
    let mut previous: Option<(i128, &str)> = None;
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (gap, from_number) = rest.split_at(start);
        let length = from_number.find(|c: char| !c.is_ascii_digit() && !"_'".contains(c));
        let (digits, after) = from_number.split_at(length.unwrap_or(from_number.len()));
        rest = after;
        let number = digits
            .replace(['_', '\''], "")
            .parse::<i128>()
            .ok()
            .filter(|number| *number < 1 << 100);
        let operator = gap.trim_matches(|c: char| " {(LlUu".contains(c));
        let combined = previous.zip(number).and_then(|((left, before), right)| {
            let power = |base: i128| base.checked_pow(right.try_into().ok()?);
            match operator {
                "^" | "**" | ".pow" => power(left),
                "," if before.ends_with("pow(") => power(left),
                "<<" => left.checked_mul(power(2)?),
                "e" | "E" => left.checked_mul(power(10)?),
                _ => None,
            }
        });
        numbers.extend(combined.filter(|number| *number < 1 << 100).or(number));
        previous = number.map(|number| (number, gap));
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_read_in_every_notation() {
        for text in ["2^{31}", "2 ** 31", "(1LL << 31)", "pow(2, 31)", "2_147_483_648", "INT_MAX"] {
            assert!(numbers_in(text).contains(&(1 << 31)), "{text}");
        }
        assert_eq!(numbers_in("2e5, 9^999, f(2, 31)"), [2, 200_000, 9, 999, 2, 31]);
    }

    #[test]
    fn only_numbers_inside_the_bounds_are_tried() {
        let description = Description::parse("n: 1..=1000").unwrap();
        assert_eq!(numbers_to_try(&["3, 500, 1000, 7000"], &description), [500, 499, 501]);
    }
}
