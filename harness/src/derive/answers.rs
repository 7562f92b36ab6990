//! Finds the sentences that say which outputs are right.
//!
//! A rule that loosens comparing is taken only from a phrase that is said of the output. That
//! several answers are right loosens nothing, so a hint of it is enough.

use super::grammar::{Meaning, Parser, Phrase};
use super::model::expr::Expr;
use super::text::Section::{self, *};
use super::text::Sentence;
use std::ops::RangeInclusive;

/// A number outside this range is no tolerance.
const TOLERANCES: RangeInclusive<f64> = 1e-18..=0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    AnyCase,
    /// The items of the answer may come in any order.
    AnyOrder,
    /// So may the parts of each item.
    AnyInnerOrder,
    /// The sentence may name neither kind of error.
    Tolerance {
        error: f64,
        is_absolute: bool,
        is_relative: bool,
    },
    SeveralAnswers,
    Interactive,
}

/// A rule, and the sentence that gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub rule: Rule,
    pub sentence: String,
}

/// What the sentences of a statement say of its output.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub rulings: Vec<Ruling>,
    /// Whether the output has an answer for each of several tests.
    pub has_tests: bool,
}

/// The sentences of a statement, each with a parser for it and for each of its asides.
struct Parsers<'a>(Vec<(&'a Sentence, Vec<Parser<'a>>)>);

impl<'a> Parsers<'a> {
    fn new(sentences: &'a [Sentence]) -> Parsers<'a> {
        let parsers = |sentence: &'a Sentence| sentence.parts().map(Parser::new).collect();
        Parsers(sentences.iter().map(|sentence| (sentence, parsers(sentence))).collect())
    }

    /// The first sentence of these sections in which the rule matches.
    fn find(&mut self, sections: &[Section], rule: &str) -> Option<&'a Sentence> {
        let mut all =
            self.0.iter_mut().filter(|(sentence, _)| sections.contains(&sentence.section));
        all.find_map(|(sentence, parsers)| {
            parsers.iter_mut().any(|parser| parser.says(rule)).then_some(*sentence)
        })
    }

    fn says(&mut self, sections: &[Section], rule: &str) -> bool {
        self.find(sections, rule).is_some()
    }

    fn rulings(&mut self) -> Vec<Ruling> {
        let has_output = self.0.iter().any(|(sentence, _)| sentence.section == Output);
        let mut all = Vec::new();
        for (sentence, parsers) in &mut self.0 {
            let rule = match sentence.section {
                Output => "<ruling-in-output>",
                // Beside an Output section, it is someone in the story who prints.
                Story | Input | Constraints if has_output => "<ruling-in-story>",
                _ => "<ruling>",
            };
            for phrase in parsers.iter_mut().flat_map(|parser| parser.phrases(rule)) {
                let rules = phrase.descendants().into_iter().filter_map(rule_of);
                all.extend(rules.map(|rule| Ruling { rule, sentence: sentence.text.clone() }));
            }
        }
        all
    }

    /// A sentence that asks for something to be built, if that is printed and is not unique.
    fn constructive_task(&mut self) -> Option<&'a Sentence> {
        let has_object =
            self.says(&[Output], "<printed-object>") || self.says(&[Story], "<returned-object>");
        let may_have_object = has_object
            || self.says(&[Output], "<printed-thing>") && !self.says(&[Output], "<printed-amount>");
        (may_have_object && !self.says(&[Story, Output], "<only-one>")).then_some(())?;
        (self.find(&[Story, Output], "<task-to-build>"))
            .or_else(|| self.find(&[Output], "<witness>"))
            .or_else(|| self.find(&[Notes], "<other-answer>"))
    }
}

pub fn wording(sentences: &[Sentence]) -> Wording {
    let mut statement = Parsers::new(sentences);
    let mut rulings = statement.rulings();
    if statement.says(&[Story, Output], "<case-matters>") {
        rulings.retain(|ruling| ruling.rule != Rule::AnyCase);
    }
    // If the output has an order, only its ties are free, and those need a checker.
    let is_sorted = statement.says(&[Story, Output], "<sorted-output>");
    let is_by_position = statement.says(&[Story], "<positional-output>");
    for ruling in &mut rulings {
        if is_sorted && ruling.rule == Rule::AnyInnerOrder
            || (is_sorted || is_by_position) && ruling.rule == Rule::AnyOrder
        {
            ruling.rule = Rule::SeveralAnswers;
        }
    }
    // Where the order of sets is free, so is that of their members.
    if rulings.iter().any(|ruling| ruling.rule == Rule::AnyOrder)
        && let Some(task) = statement.find(&[Story], "<returned-sets>")
    {
        rulings.push(Ruling { rule: Rule::AnyInnerOrder, sentence: task.text.clone() });
    }
    // An answer that is also accepted may differ only in its case, or in its last digits.
    let is_loose = |ruling: &Ruling| matches!(ruling.rule, Rule::AnyCase | Rule::Tolerance { .. });
    let mut other = statement.find(&[Output, Notes], "<also-accepted>");
    // Where the order is free, an explanation that names another answer shows just that.
    if rulings.iter().all(|ruling| ruling.rule != Rule::AnyOrder) {
        other = other.or_else(|| statement.find(&[Notes], "<also-an-answer>"));
    }
    let hint =
        other.filter(|_| !rulings.iter().any(is_loose)).or_else(|| statement.constructive_task());
    let ruling =
        |hint: &Sentence| Ruling { rule: Rule::SeveralAnswers, sentence: hint.text.clone() };
    rulings.extend(hint.map(ruling));
    Wording { rulings, has_tests: statement.says(&[Output], "<several-tests>") }
}

fn rule_of(phrase: &Phrase) -> Option<Rule> {
    Some(match phrase.meaning {
        Meaning::AnyCase => Rule::AnyCase,
        Meaning::AnyOrder => Rule::AnyOrder,
        Meaning::AnyInnerOrder => Rule::AnyInnerOrder,
        Meaning::SeveralAnswers => Rule::SeveralAnswers,
        Meaning::Interactive => Rule::Interactive,
        Meaning::Tolerance => Rule::Tolerance {
            error: small_number(phrase.part(Meaning::Error)?)?,
            is_absolute: phrase.has_inside(Meaning::Absolute),
            is_relative: phrase.has_inside(Meaning::Relative),
        },
        _ => return None,
    })
}

/// The phrase holds a number, or a negative power of ten with perhaps a factor before it.
fn small_number(error: &Phrase) -> Option<f64> {
    let factor = error.formula().as_ref().map_or(Some(1.0), Expr::as_real)?;
    let power = error.part(Meaning::Count).and_then(|power| power.formula()?.as_text());
    let number = format!("{factor}e-{}", power.as_deref().unwrap_or("0")).parse().ok();
    number.filter(|number| TOLERANCES.contains(number))
}

/// How many lines the answer has to an input with this first line, if the Output section leaves no
/// doubt.
pub fn length(sentences: &[Sentence], first_line: &str) -> Option<usize> {
    let mut statement = Parsers::new(sentences);
    let has_tests = statement.says(&[Input], "<test-word>");
    if statement.says(&[Output], "<long-answer>") || !statement.says(&[Output], "<short-answer>") {
        None
    } else if statement.says(&[Output], "<answer-per-test>") {
        first_line.trim().parse().ok().filter(|_| has_tests)
    } else {
        (!has_tests).then_some(1)
    }
}
