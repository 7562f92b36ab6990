//! The limits that a page states, and the settings that follow from its wording about answers.

use super::Example;
use crate::base::units::{Size, parse_duration};
use crate::derive::{self, Prose, Rule, Ruling, Wording};
use serde::Serialize;
use std::time::Duration;

/// The sentence that gave a setting.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    /// The key in `problem.toml`. Each of the keys for errors goes by `tolerance`.
    pub key: &'static str,
    pub sentence: String,
}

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
    pub reasons: Vec<Reason>,
}

impl Judging {
    /// The rules in the statement of a LeetCode problem whose examples are known from elsewhere.
    pub fn of_function(statement: &str, examples: &[Example]) -> Judging {
        let prose = Prose { story: statement.to_string(), ..Prose::default() };
        let mut judging = Judging::default();
        judging.follow(&derive::wording(&prose, true), examples, true);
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

    /// Sets the rules that the wording gives. `are_values` says that the answers are LeetCode's.
    pub(super) fn follow(&mut self, wording: &Wording, examples: &[Example], are_values: bool) {
        let Judging { time_limit, memory_limit, interactive, .. } = *self;
        *self = Judging { time_limit, memory_limit, interactive, ..Judging::default() };
        let answers: Vec<&str> = examples.iter().map(|example| example.answer.as_str()).collect();
        // An interactor judges by itself.
        let is_said = wording.rulings.iter().any(|ruling| ruling.rule == Rule::Interactive);
        let is_interactive = interactive || is_said && !are_values;
        for Ruling { rule, sentence } in &wording.rulings {
            let rules = match rule {
                _ if is_interactive && *rule != Rule::Interactive => &[],
                Rule::AnyOrder | Rule::AnyInnerOrder if are_values => {
                    order_of_values(*rule, &answers)
                }
                // Lines of different tests must not mix.
                Rule::AnyOrder | Rule::AnyInnerOrder if wording.has_tests => {
                    &[Rule::SeveralAnswers]
                }
                Rule::AnyOrder | Rule::AnyInnerOrder => order_of_lines(*rule, &answers),
                Rule::AnyCase | Rule::Interactive if are_values => &[],
                _ => std::slice::from_ref(rule),
            };
            rules.iter().for_each(|&rule| self.set(rule, sentence, are_values));
        }
    }

    /// Of two sentences that give one rule, the first counts.
    fn set(&mut self, rule: Rule, sentence: &str, are_values: bool) {
        let key = match rule {
            Rule::AnyCase => "ignore_case",
            Rule::AnyOrder => "any_order",
            Rule::AnyInnerOrder => "any_inner_order",
            Rule::Tolerance { .. } => "tolerance",
            Rule::SeveralAnswers => "several_answers",
            Rule::Interactive => "interactive",
        };
        match self.reasons.iter().find(|reason| reason.key == key) {
            Some(first) if first.sentence != sentence => return,
            // One sentence may give each kind of error its own size.
            Some(_) => {}
            None => self.reasons.push(Reason { key, sentence: sentence.to_string() }),
        }
        match rule {
            Rule::AnyCase => self.ignore_case = true,
            Rule::AnyOrder => self.any_order = true,
            Rule::AnyInnerOrder => self.any_inner_order = true,
            Rule::SeveralAnswers => self.several_answers = true,
            Rule::Interactive => self.interactive = true,
            Rule::Tolerance { error, is_absolute, is_relative } => {
                // If it names neither, the error is absolute, and on LeetCode relative too.
                if is_absolute || !is_relative {
                    self.absolute_tolerance.get_or_insert(error);
                }
                if is_relative || !is_absolute && are_values {
                    self.relative_tolerance.get_or_insert(error);
                }
            }
        }
    }
}

/// What "in any order" allows of LeetCode's values.
fn order_of_values(said: Rule, answers: &[&str]) -> &'static [Rule] {
    // The list may follow its length, as in `2, nums = [1,2]`.
    let has = |opening: &str| {
        let start = |answer: &str| answer.find(['[', '"']).unwrap_or(0);
        answers.iter().any(|answer| answer[start(answer)..].starts_with(opening))
    };
    match said {
        Rule::AnyInnerOrder if has("[[") => &[Rule::AnyInnerOrder],
        _ if has("[") => &[Rule::AnyOrder],
        _ => &[],
    }
}

/// How an answer lists its items.
#[derive(PartialEq)]
enum Listing {
    OneLine,
    /// A count, and then a line of so many items.
    CountedLine,
    /// Each line is one token.
    Column,
    /// Lines of equally many tokens.
    Rows,
    Unclear,
}

fn listing(answer: &str) -> Listing {
    let lines: Vec<Vec<&str>> =
        answer.lines().map(|line| line.split_whitespace().collect()).collect();
    let counts = |first: &[&str], rest: usize| first == [rest.to_string()];
    let has_count = lines.first().is_some_and(|first| counts(first, lines.len() - 1));
    match &lines[..] {
        [_] => Listing::OneLine,
        [count, list] if counts(count, list.len()) => Listing::CountedLine,
        _ if lines.iter().all(|line| line.len() == 1) && !has_count => Listing::Column,
        _ if lines.iter().all(|line| line.len() > 1 && line.len() == lines[0].len()) => {
            Listing::Rows
        }
        _ => Listing::Unclear,
    }
}

/// What "in any order" allows of lines. Unless the answers show which items are meant, only a
/// checker can tell.
fn order_of_lines(said: Rule, answers: &[&str]) -> &'static [Rule] {
    // An answer such as `-1` has no order.
    let has_items = |answer: &&&str| answer.split_whitespace().count() > 1;
    let mut listings: Vec<Listing> =
        answers.iter().filter(has_items).map(|answer| listing(answer)).collect();
    listings.dedup();
    match (said, &listings[..]) {
        (_, [Listing::CountedLine]) => &[Rule::AnyInnerOrder],
        (Rule::AnyOrder, [Listing::OneLine]) => &[Rule::AnyOrder, Rule::AnyInnerOrder],
        (Rule::AnyOrder, [Listing::Column]) => &[Rule::AnyOrder],
        // The two ends of an edge may change places too.
        (Rule::AnyOrder, [Listing::Rows]) => &[Rule::AnyOrder, Rule::SeveralAnswers],
        _ => &[Rule::SeveralAnswers],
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
