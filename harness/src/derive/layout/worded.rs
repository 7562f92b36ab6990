//! Turns the sentences that say what each line holds into steps.
//!
//! A noun phrase may bring values in, or only mention them. The evidence for the first is added up
//! as its *belief*. A phrase with a positive belief is taken unless the samples object, and the
//! reading that goes against a belief costs as much as that belief.

use super::contents::Content;
use super::mentions::{Mention, bounded_in};
use super::queries::Queries;
use super::steps::{Account, Cost, Extent, Step};
use crate::derive::grammar::{Meaning, Noun, Parser, Phrase};
use crate::derive::model::expr::{Expr, Function};
use crate::derive::model::layout::{Place, is_running, spelling};
use crate::derive::text::Sentence;

/// A phrase whose belief is this low is never taken.
const HOPELESS: i32 = -6;

/// What is known so far of the sentence at hand.
#[derive(Default)]
struct SentenceState {
    speaks_of_line: bool,
    has_items: bool,
    has_doubtful_items: bool,
    is_in_gloss: bool,
    /// The place of the words about a line for which no item has been found yet.
    empty_line: Option<Place>,
}

struct Teller<'a> {
    steps: Vec<Step>,
    mentions: &'a mut Vec<Mention>,
    /// The spellings of the names that were brought in, each with whether that was in a block.
    declared: Vec<(String, bool)>,
    queries: Queries,
    starts_line: bool,
    is_in_row: bool,
    state: SentenceState,
    is_whole: bool,
}

/// The accounts of an Input section. `story` is searched for the forms of queries. The names that
/// the sentences mention are added to `mentions`.
pub fn accounts(
    sentences: &[Sentence],
    story: &[Sentence],
    mentions: &mut Vec<Mention>,
) -> Vec<Account> {
    let mut teller = Teller {
        steps: Vec::new(),
        mentions,
        declared: Vec::new(),
        queries: Queries::default(),
        starts_line: true,
        is_in_row: false,
        state: SentenceState::default(),
        is_whole: true,
    };
    let mut has_tests = false;
    let mut is_until_end = false;
    for (number, sentence) in sentences.iter().enumerate() {
        let mut parser = Parser::new(&sentence.tokens);
        has_tests |= parser.says("<tests>");
        for phrase in parser.phrases("<layout>") {
            is_until_end |= phrase.meaning == Meaning::UntilEnd;
            teller.read(&phrase, sentence, number);
        }
        teller.close_line();
        teller.state = SentenceState::default();
    }
    let is_pending = teller.is_pending();
    let Teller { steps, mut queries, is_whole, .. } = teller;
    if is_pending {
        queries.take_from_story(story, steps.len());
    }
    let with_choice = queries.applied_to(&steps);
    let plain_cost = if with_choice.is_some() { 2 } else { 0 };
    let tellings = with_choice.map(|steps| (steps, 0, true)).into_iter();
    let tellings = tellings.chain([(steps, plain_cost, is_whole && !is_pending)]);
    let account = |(mut steps, cost, is_whole): (Vec<Step>, Cost, bool)| {
        match is_until_end {
            true => steps.insert(0, Step::repeat(None, Extent::UntilEnd)),
            false => open_tests(&mut steps, has_tests),
        }
        Account { steps, cost, is_whole }
    };
    tellings.map(account).collect()
}

/// The first number may count the tests. Then all that follows its line is one test.
fn open_tests(steps: &mut Vec<Step>, is_said: bool) {
    let Some(first) = steps.iter().position(|step| !step.items().is_empty()) else { return };
    let count = steps[first].items()[0].name.clone();
    let sentence = steps[first].sentence();
    let is_on_line = |step: &&Step| !step.starts_line() && step.sentence() == sentence;
    let end = first + 1 + steps[first + 1..].iter().take_while(is_on_line).count();
    let repeats_it =
        |step: &Step| matches!(step, Step::Repeat { count: other, .. } if *other == count);
    if !is_said && steps[end..].iter().any(repeats_it) {
        return;
    }
    let mut rest = steps.split_off(end);
    rest.retain(|step| !repeats_it(step) || count.is_none());
    if is_said && matches!(rest.first(), Some(Step::Repeat { count: None, .. })) {
        rest.remove(0);
    }
    steps.push(Step::repeat(count, Extent::Tests(if is_said { 5 } else { 0 })));
    steps.extend(rest);
}

impl Teller<'_> {
    fn read(&mut self, phrase: &Phrase, sentence: &Sentence, number: usize) {
        let place = Place { sentence: number, tokens: phrase.span.clone() };
        // "The second and third lines each" has its count in words.
        let positions = phrase.all(Meaning::Position).count() as i128;
        let count = phrase.part(Meaning::Count).unwrap_or(phrase).formula();
        let count = count.or((positions > 1).then_some(Expr::Whole(positions)));
        match phrase.meaning {
            Meaning::Rows | Meaning::LineCount if count == Some(Expr::Whole(1)) => {
                self.open_line(place)
            }
            Meaning::Rows if count.as_ref().is_some_and(|count| self.is_count(count)) => {
                self.repeat(count, Extent::Line);
                self.open_line(place);
                self.is_in_row = true;
            }
            Meaning::LineCount => {
                self.repeat(count, Extent::Unlikely);
                self.state.speaks_of_line = true;
            }
            Meaning::Blocks if !self.steps.is_empty() => {
                match count {
                    Some(count) if self.is_count(&count) => self.repeat(Some(count), Extent::Rest),
                    None if !self.state.has_items && !self.is_in_row => {
                        self.repeat(None, Extent::Line)
                    }
                    _ => {}
                }
                self.state.speaks_of_line = true;
            }
            Meaning::NewLine => {
                self.queries.close(self.steps.len());
                self.is_in_row &= self.is_pending();
                self.open_line(place);
            }
            Meaning::SameLine | Meaning::Rows => self.state.speaks_of_line = true,
            Meaning::Gloss => self.state.is_in_gloss = true,
            Meaning::Case => {
                self.queries.add_case(phrase, self.steps.len());
                self.state = SentenceState { speaks_of_line: true, ..SentenceState::default() };
            }
            Meaning::Form if self.is_in_row || self.is_pending() => {
                self.queries.add_form(phrase, Some(number), self.steps.len());
            }
            Meaning::Brings | Meaning::Adds | Meaning::Statement | Meaning::Chain => {
                self.content(phrase, sentence, number);
            }
            _ => {}
        }
    }

    /// Whether a repeat is announced, and nothing of it is known yet.
    fn is_pending(&self) -> bool {
        let last = self.steps.iter().rfind(|step| step.is_repeat() || !step.items().is_empty());
        matches!(last, Some(Step::Repeat { extent, .. }) if *extent != Extent::Unlikely)
    }

    fn repeat(&mut self, count: Option<Expr>, extent: Extent) {
        self.close_line();
        self.queries.close(self.steps.len());
        let is_pending = self.is_pending();
        // "Then n lines follow. Each of these n lines" speaks of one repeat twice.
        if let Some(Step::Repeat { count: known, extent: known_extent, .. }) =
            self.steps.iter_mut().rfind(|step| step.is_repeat() && is_pending)
            && extent != Extent::Unlikely
            && (known.is_none() || count.is_none() || *known == count)
        {
            *known_extent = if count.is_some() { extent } else { *known_extent };
            *known = count.or(known.take());
            return;
        }
        self.steps.push(Step::repeat(count, extent));
    }

    fn open_line(&mut self, place: Place) {
        self.close_line();
        self.state = SentenceState {
            speaks_of_line: true,
            empty_line: Some(place),
            ..SentenceState::default()
        };
        self.starts_line = true;
    }

    fn close_line(&mut self) {
        if let Some(place) = self.state.empty_line.take() {
            let mut step = Content::of_unknown_line(place);
            step.set_starts_line(true);
            self.is_whole &= self.is_pending();
            self.steps.push(step);
        }
    }

    fn declaration(&self, name: &Expr) -> Option<&(String, bool)> {
        let name = spelling(name)?;
        self.declared.iter().rfind(|(known, _)| *known == name)
    }

    /// Whether it is made of numbers, and of names that were brought in.
    fn is_count(&self, count: &Expr) -> bool {
        let is_known =
            |name: &str| self.declared.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        count.parts().into_iter().all(|part| match part {
            Expr::Name(base, _) => {
                spelling(part).is_some_and(|name| is_known(&name))
                    || base == "i"
                    || base.chars().all(|letter| is_known(&letter.to_string()))
            }
            Expr::Text(_) | Expr::Dots | Expr::Real(_) => false,
            other => !other.is_call_of(Function::Tuple),
        })
    }

    fn content(&mut self, phrase: &Phrase, sentence: &Sentence, number: usize) {
        let inner =
            phrase.part(Meaning::Statement).or(phrase.part(Meaning::Chain)).unwrap_or(phrase);
        let mut content = Content::new(inner, number);
        let asides = sentence
            .asides
            .iter()
            .filter(|(at, _)| inner.span.start < *at && *at <= phrase.span.end);
        let bounded_here: Vec<Mention> =
            asides.flat_map(|(_, aside)| bounded_in(aside, number)).collect();
        // Rows of another block, and other queries, may use a name again.
        let may_reuse = self.is_pending() || self.queries.is_open() || self.starts_line;
        let opens_line = self.starts_line
            && phrase.meaning == Meaning::Brings
            && matches!(content.noun, Some(Noun::Text | Noun::Integer));
        let is_new = |name: &Expr| match self.declaration(name) {
            None => !is_running(name) || content.noun.is_some() || *name == Expr::name("k"),
            Some((known, was_in_row)) => {
                may_reuse
                    && (*was_in_row
                        || opens_line
                        || bounded_here.iter().any(|mention| mention.spelling == *known))
            }
        };
        let new_names: Vec<_> =
            content.names.iter().filter(|(name, _)| is_new(name)).cloned().collect();
        let is_repetition = new_names.is_empty() && !content.names.is_empty();
        let is_counted = content.count == Some(Expr::Whole(content.names.len() as i128));
        if !is_repetition && !is_counted {
            content.names = new_names;
        }
        let belief = self.belief_by_position(phrase) + self.belief_by_words(&content);
        let belief =
            belief + if is_repetition { -7 } else { self.belief_by_names(&content, &bounded_here) };
        let may_be_text = content.noun.is_none_or(|noun| matches!(noun, Noun::Text | Noun::Letter));
        let mentioned = content.names.iter().filter_map(|(name, _)| Mention::new(name, number));
        self.mentions.extend(mentioned.map(|mention| Mention { may_be_text, ..mention }));
        if belief > HOPELESS && (inner.meaning != Meaning::Chain || !is_repetition) {
            self.add(&content, belief);
        }
    }

    fn belief_by_position(&self, phrase: &Phrase) -> i32 {
        let SentenceState { speaks_of_line, has_items, is_in_gloss, .. } = self.state;
        match phrase.meaning {
            Meaning::Brings if is_in_gloss && has_items => 1,
            Meaning::Brings if speaks_of_line || phrase.span.start == 0 => 4,
            Meaning::Brings => 2,
            _ if speaks_of_line && !has_items => 0,
            Meaning::Adds if has_items && !is_in_gloss => 2,
            Meaning::Adds => -2,
            _ if phrase.span.start == 0 => -1,
            _ => -4,
        }
    }

    fn belief_by_words(&self, content: &Content) -> i32 {
        use Noun::*;
        let has_run = content.names.iter().any(|(_, run)| run.is_some());
        let is_named = !content.names.is_empty();
        match (&content.count, content.noun) {
            (Some(count), _) if !self.is_count(count) => {
                if has_run {
                    0
                } else {
                    -4
                }
            }
            _ if has_run => 2,
            (Some(_), Some(Integer | Real | Element | Text | Letter | List)) => 2,
            (_, Some(Integer | Real | Element | Text | Letter | List)) if is_named => 1,
            (_, Some(Integer | Real | Text)) => -1,
            _ if is_named => -1,
            (_, Some(Element | List | Letter)) => -3,
            _ => -5,
        }
    }

    fn belief_by_names(&self, content: &Content, bounded_here: &[Mention]) -> i32 {
        let is_among = |mentions: &[Mention]| {
            let mut names = content.names.iter().filter_map(|(name, _)| spelling(name));
            names.any(|name| {
                mentions.iter().any(|mention| mention.is_bounded && mention.spelling == name)
            })
        };
        let is_bounded_without_name = content.names.is_empty() && !bounded_here.is_empty();
        3 * i32::from(is_among(self.mentions))
            + 2 * i32::from(is_among(bounded_here) || is_bounded_without_name)
    }

    fn add(&mut self, content: &Content, belief: i32) {
        let mut readings = content.readings(self.is_in_row);
        let against = belief.unsigned_abs().max(1);
        if belief > 0 {
            readings.push((against, Vec::new()));
        } else {
            readings.iter_mut().for_each(|(cost, _)| *cost += against);
            readings.insert(0, (0, Vec::new()));
        }
        let mut step = Step::Either(readings);
        // Of the steps that may open a line, the first that is taken does.
        let follows_doubt = self.starts_line && self.state.has_doubtful_items;
        step.set_starts_line(self.starts_line && !follows_doubt);
        self.state.has_doubtful_items = true;
        if belief > 0 {
            let names = content.names.iter().filter_map(|(name, _)| spelling(name));
            self.declared.extend(names.map(|name| (name, self.is_in_row)));
            self.starts_line = false;
            self.state = SentenceState {
                has_items: true,
                speaks_of_line: self.state.speaks_of_line,
                ..SentenceState::default()
            };
        }
        self.steps.push(step);
    }
}
