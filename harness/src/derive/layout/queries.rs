//! Gathers the forms that a query may have. They are shown, as in `1 l r`, or told in prose, as in
//! "if t = 1, then two integers follow".

use super::steps::{Item, Step};
use crate::derive::grammar::{Meaning, Parser, Phrase};
use crate::derive::model::expr::Expr;
use crate::derive::model::layout::Place;
use crate::derive::text::Sentence;
use std::ops::Range;

/// The longest word that may open a query.
const LONGEST_WORD: usize = 10;

#[derive(Default)]
pub struct Queries {
    /// The forms that are shown. Each opens with its word.
    forms: Vec<Vec<Step>>,
    /// The words of each case, and the first of the steps that tell of it.
    cases: Vec<(Vec<String>, usize)>,
    /// The steps that tell of the queries. The end is unknown while that goes on.
    start: Option<usize>,
    end: Option<usize>,
}

fn word_step(word: String, place: Option<Place>) -> Step {
    Step::Item(Item { word: Some(word), place, ..Item::default() })
}

fn opening_word(form: &[Step]) -> Option<&String> {
    form.first()?.items().first()?.word.as_ref()
}

/// The forms that these sentences show.
pub fn shown_forms(sentences: &[Sentence], are_of_input: bool) -> Vec<Vec<Step>> {
    let mut queries = Queries::default();
    for (number, sentence) in sentences.iter().enumerate() {
        for form in Parser::new(&sentence.tokens).phrases("<form>") {
            queries.add_form(&form, are_of_input.then_some(number), 0);
        }
    }
    queries.forms
}

impl Queries {
    pub fn is_open(&self) -> bool {
        self.start.is_some() && self.end.is_none()
    }

    /// Notes that the steps from `step` on are about something else.
    pub fn close(&mut self, step: usize) {
        if self.is_open() {
            self.end = Some(step);
        }
    }

    /// Notes that the step `step` is about the queries.
    fn reach(&mut self, step: usize) {
        // What seemed to be queries was not, if it had only one form.
        if self.end.is_some() && self.forms.len() + self.cases.len() < 2 {
            *self = Queries::default();
        }
        self.start.get_or_insert(step);
    }

    pub fn add_case(&mut self, case: &Phrase, step: usize) {
        let openings = &case.part(Meaning::OfType).unwrap_or(case).parts;
        let words = openings.iter().filter_map(|opening| opening.formula()?.as_text());
        let mut words: Vec<String> = words.collect();
        if case.parts.is_empty() {
            // After "if t = 1", "otherwise" is the second of two types.
            let [(first, _)] = &self.cases[..] else { return };
            words.push(if *first == ["1"] { "2" } else { "1" }.to_string());
        }
        self.reach(step);
        if self.is_open() {
            self.cases.push((words, step));
        }
    }

    pub fn add_form(&mut self, form: &Phrase, sentence: Option<usize>, step: usize) {
        let place = sentence.map(|sentence| Place { sentence, tokens: form.span.clone() });
        let is_word =
            |part: &&std::rc::Rc<Phrase>| part.formula().is_some_and(|word| word.is_constant());
        let mut words: Vec<String> = form
            .parts
            .iter()
            .take_while(is_word)
            .filter_map(|part| part.formula()?.as_text())
            .collect();
        let operands = form.parts[words.len()..].iter().map(|operand| {
            let run = operand.run();
            let count = run.map(|run| run.count());
            let name = operand.formula();
            Step::Item(Item {
                name,
                is_list: run.is_some(),
                count,
                place: place.clone(),
                ..Item::default()
            })
        });
        // In "1. `add x`", the number is that of the list's item.
        let Some(word) = words.pop().filter(|word| word.len() <= LONGEST_WORD) else { return };
        self.reach(step);
        if self.forms.iter().all(|known| opening_word(known) != Some(&word)) {
            self.forms.push([word_step(word, place.clone())].into_iter().chain(operands).collect());
        }
    }

    /// Takes the forms of the story, if the Input section had none.
    pub fn take_from_story(&mut self, story: &[Sentence], step: usize) {
        if self.forms.len() < 2 {
            *self = Queries {
                forms: shown_forms(story, false),
                start: Some(step),
                ..Queries::default()
            };
        }
    }

    /// The steps with one choice in place of those that tell of the queries.
    pub fn applied_to(&self, steps: &[Step]) -> Option<Vec<Step>> {
        let told = self.start?..self.end.unwrap_or(steps.len());
        let block = steps[..told.start].iter().rposition(Step::is_repeat)? + 1;
        // The first value of the line says which query it is, and the others are common to all.
        let mut common = steps[block..told.start].iter().flat_map(Step::items).cloned();
        let name = common.next().and_then(|selector| selector.name);
        let common: Vec<Step> = common.map(Step::Item).collect();
        let options = match self.forms.len() {
            0 | 1 => self.told_forms(steps, &told, &common)?,
            _ => self.forms.clone(),
        };
        // A line that shows all its values has the name of none of them.
        let is_shown = |name: &Expr| {
            options
                .iter()
                .flatten()
                .flat_map(Step::items)
                .any(|item| item.name.as_ref() == Some(name))
        };
        let choice = Step::Choice { name: name.filter(|name| !is_shown(name)), options };
        Some([&steps[..block], &[choice], &steps[told.end..]].concat())
    }

    fn told_forms(
        &self,
        steps: &[Step],
        told: &Range<usize>,
        common: &[Step],
    ) -> Option<Vec<Vec<Step>>> {
        let mut forms: Vec<Vec<Step>> = Vec::new();
        for (number, (words, start)) in self.cases.iter().enumerate() {
            let end = self.cases.get(number + 1).map_or(told.end, |(_, next)| *next);
            let mut values = steps[*start..end].to_vec();
            values.iter_mut().for_each(|step| step.set_starts_line(false));
            for word in words {
                match forms.iter_mut().find(|form| opening_word(form) == Some(word)) {
                    Some(form) => form.extend_from_slice(&values),
                    None => {
                        forms.push([&[word_step(word.clone(), None)], common, &values].concat())
                    }
                }
            }
        }
        // With nothing of their own, the cases only explain what the values mean.
        let has_values = steps[told.clone()].iter().any(|step| !step.items().is_empty());
        has_values.then_some(forms)
    }
}
