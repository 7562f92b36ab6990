//! The limits that a page states, and what its wording says about comparing answers.

use super::Example;
use crate::base::units::{Size, parse_duration};
use std::time::Duration;

/// These tables hold phrases separated by `|`. A `…` stands for any text within the sentence.
const ANY_CASE: &str = "in any case|any case (|letter in any|either case|in any register|\
    in arbitrary case|case insensitive|case-insensitive|case…does not matter|case…doesn't matter|\
    not case sensitive|not case-sensitive|you may…upper…or lower|you can…upper…or lower|\
    you may…lower…or upper|you can…lower…or upper|print…either upper…or lower|\
    print…either lower…or upper|any capitali|upper…lower…are both";
const SEVERAL_ANSWERS: &str = "print any|output any|return any|print an arbitrary|any of them|\
    any one of them|any of these…accepted|any…will be accepted|any…is accepted|any…is acceptable|\
    any…would be accepted|any valid|any correct|any such…will|any…will do|any solution|\
    any possible answer|either of them|print one of them|output one of them|print one such|\
    multiple…any|several…any|more than one…any|\
    返回…任意一|返回…任何一|返回…任一|多…答案…任意|多…答案…任何";
/// In these phrases, "any" does not mean that several answers are right.
const OTHER_FREEDOMS: &str = "in any order|in any case|any case|any letter|any register|\
    any capitali|if any|any extra|any leading|any space|任意顺序|任何顺序";
const ANY_ORDER: &str = "return…in any order|print…in any order|output…in any order|\
    list…in any order|in arbitrary order|order of…does not matter|order of…doesn't matter|\
    order…is not important|返回…任意顺序|任意顺序…返回|任何顺序…返回|返回…任何顺序|\
    不考虑…顺序|顺序…不重要|任意顺序…答案|答案…任意顺序";
/// A sentence with one of these phrases allows nothing, and is ignored.
const DENIALS: &str = "not print…in any|not output…in any|not return…in any|not case-insensitive|\
    not case insensitive|if in any case|in any case,|print…, if…in any order|\
    lexicographically smallest of any|number of…whose";
const INNER_ORDER: &str = "within each|in each|of each|inside each|order of the…and the order of";
const PRECISION: &str = "error|precision|accura|answers within|differ|tolerance|within…of the|误差";

#[derive(Debug, Default, PartialEq)]
pub struct Judging {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Size>,
    pub ignore_case: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub any_order: bool,
    pub any_inner_order: bool,
    /// No rule of comparing is enough, so the problem needs a checker.
    pub several_answers: bool,
    pub interactive: bool,
}

fn says(sentence: &str, phrases: &str) -> bool {
    let is_in = |phrase: &str| {
        phrase.split('…').try_fold(sentence, |rest, part| Some(rest.split_once(part)?.1)).is_some()
    };
    phrases.split('|').any(is_in)
}

fn sentences(text: &str) -> Vec<String> {
    let text =
        text.to_lowercase().replace(['*', '`', '$'], "").replace("i.e.", "").replace("e.g.", "");
    text.split(['\n', '。']).flat_map(|line| line.split(". ")).map(str::to_string).collect()
}

impl Judging {
    /// The rules in the statement of a LeetCode problem whose examples are known from elsewhere.
    pub fn of_function(statement: &str, examples: &[Example]) -> Judging {
        let mut judging = Judging::default();
        judging.read_wording(statement, "", examples, true);
        judging
    }

    /// Reads the limits from the whole page, because a site may state them anywhere.
    pub(super) fn read_limits(&mut self, page: &str) {
        let page = page.to_lowercase();
        let time = |(number, unit): (&str, &str)| {
            let unit = if unit.starts_with("ms") || unit.starts_with("milli") {
                "ms"
            } else {
                unit.get(..1).filter(|&unit| unit == "s")?
            };
            parse_duration(&format!("{number}{unit}")).ok()
        };
        let memory = |(number, unit): (&str, &str)| {
            let is_size = unit.ends_with(['b', 's', 'e']) && unit.starts_with(['k', 'm', 'g']);
            format!("{number}{}b", unit.get(..1).filter(|_| is_size)?).parse().ok()
        };
        self.time_limit = amounts(&page, "time limit").find_map(time);
        self.memory_limit = amounts(&page, "memory limit").find_map(memory);
    }

    /// Reads how answers are to be compared. `output` is the Output section. The story is about
    /// much else, so fewer of its sentences count.
    pub(super) fn read_wording(
        &mut self,
        story: &str,
        output: &str,
        examples: &[Example],
        are_values: bool,
    ) {
        let affirmed = |text: &str| {
            sentences(text)
                .into_iter()
                .filter(|sentence| !says(sentence, DENIALS))
                .collect::<Vec<_>>()
        };
        let story = affirmed(story);
        let output = affirmed(output);
        let all = || story.iter().chain(&output);
        let is_about_answer = |sentence: &&String| {
            says(sentence, "print|output|return|accepted|answer|返回|答案|输出")
        };
        let about_answers = || story.iter().filter(is_about_answer).chain(&output);
        self.interactive |= all().any(|sentence| {
            says(sentence, "is an interactive|problem is interactive|task is interactive")
        });
        self.ignore_case = !are_values && about_answers().any(|sentence| says(sentence, ANY_CASE));
        if let Some((sentence, error)) = all()
            .filter(|sentence| says(sentence, PRECISION))
            .find_map(|sentence| Some((sentence, small_number(sentence)?)))
        {
            self.set_tolerance(sentence, error, are_values);
        }
        self.several_answers = about_answers().any(|sentence| {
            let rest = OTHER_FREEDOMS
                .split('|')
                .fold(sentence.clone(), |rest, phrase| rest.replace(phrase, ""));
            says(&rest.replace("many", "several"), SEVERAL_ANSWERS) && !says(sentence, PRECISION)
        });
        let about_order = about_answers().filter(|sentence| says(sentence, ANY_ORDER));
        for sentence in about_order.filter(|sentence| {
            are_values || output.contains(sentence) || says(sentence, "print|output")
        }) {
            self.allow_any_order(sentence, examples, are_values, &output);
        }
    }

    fn set_tolerance(&mut self, sentence: &str, error: f64, are_values: bool) {
        let is_absolute = sentence.contains("absolute");
        let is_relative = sentence.contains("relative");
        // If the sentence names neither, the error is absolute, and on LeetCode also relative.
        let names_neither = !is_absolute && !is_relative;
        self.absolute_tolerance = (is_absolute || names_neither).then_some(error);
        self.relative_tolerance = (is_relative || names_neither && are_values).then_some(error);
    }

    /// Decides from the examples' answers what a sentence with "in any order" allows.
    fn allow_any_order(
        &mut self,
        sentence: &str,
        examples: &[Example],
        are_values: bool,
        output: &[String],
    ) {
        let answers = || examples.iter().map(|example| example.answer.as_str());
        if are_values {
            let is_inner =
                says(sentence, INNER_ORDER) && answers().any(|answer| answer.contains("[["));
            self.any_inner_order |= is_inner;
            self.any_order |= answers().any(|answer| answer.contains('['))
                && (!is_inner || sentence.contains(" and "));
            return;
        }
        // Lines of different tests must not mix, and neither must the numbers of a pair.
        let has_tests = output
            .iter()
            .any(|sentence| says(sentence, "each test|every test|each query|each case"));
        let is_one_list = |answer: &str| match answer.lines().collect::<Vec<_>>()[..] {
            [_] => true,
            [count, list] => count.trim() == list.split_whitespace().count().to_string(),
            _ => false,
        };
        if has_tests {
            self.several_answers = true;
        } else if answers().all(is_one_list) && answers().any(|answer| answer.contains(' ')) {
            // A count stays before its list.
            self.any_order = answers().all(|answer| answer.lines().count() == 1);
            self.any_inner_order = true;
        } else {
            self.any_order = true;
        }
    }
}

/// Each number that follows `label`, with its unit.
fn amounts<'a>(page: &'a str, label: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    page.split(label).skip(1).filter_map(|after| {
        let is_gap = |c: char| c.is_whitespace() || ":*$-=|".contains(c);
        let after = after
            .trim_start_matches(is_gap)
            .trim_start_matches("per test")
            .trim_start_matches(is_gap);
        let (number, rest) = after.split_at(after.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let unit =
            rest.trim_start_matches([' ', '$']).split(|c: char| !c.is_alphabetic()).next()?;
        // On CodeChef, the next label follows the unit with no space between.
        Some((number, unit.get(..9).unwrap_or(unit))).filter(|_| !number.is_empty())
    })
}

/// Finds a tolerance: `10^{-6}`, `1e-6`, `0.000001`, or `10-6` as a paste has the first.
fn small_number(sentence: &str) -> Option<f64> {
    let plain: String =
        sentence.replace("⁻", "-").chars().filter(|c| !"{}() ^".contains(*c)).collect();
    let digits = |text: &str| -> String {
        let digit = |c: char| {
            crate::base::text::tex::RAISED
                .1
                .chars()
                .take(10)
                .position(|raised| raised == c)
                .map_or(c, |at| char::from(b'0' + at as u8))
        };
        text.chars().map(digit).take_while(char::is_ascii_digit).collect()
    };
    let power = ["10-", "1e-"].iter().find_map(|start| plain.split_once(start));
    let number = match (power, plain.split_once("0.0")) {
        (Some((before, rest)), _) => {
            let factor = ["·", "×", "\\cdot", "\\times"]
                .iter()
                .find_map(|sign| before.strip_suffix(sign)?.chars().last());
            format!("{}e-{}", factor.filter(char::is_ascii_digit).unwrap_or('1'), digits(rest))
        }
        (_, Some((_, rest))) => format!("0.0{}", digits(rest)),
        _ => return None,
    };
    number.parse().ok().filter(|number| (1e-18..=0.1).contains(number))
}
