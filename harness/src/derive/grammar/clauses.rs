//! Finds the phrases of a sentence, what each speaks of, and whether anything is left over.

use super::formula::Reader;
use super::pattern::{Capture, Match, Pattern, names};
use crate::derive::model::expr::Expr;
use crate::derive::phrases::*;
use crate::derive::text::words::{Sentence, Token};

/// So many tokens from a word such as "if", a phrase may depend on it.
const CONDITION_REACH: usize = 4;

/// How much of a sentence is about the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// All of it, as in a constraint or a guarantee.
    Strict,
    /// It also explains, as in the Input section.
    Lenient,
    /// Only what it calls given.
    Story,
}

/// What a phrase may speak of.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub names: Vec<Expr>,
    pub noun: Option<Token>,
    /// The token where it stands.
    pub at: usize,
}

#[derive(Debug)]
pub struct Clause {
    pub meaning: Meaning,
    pub found: Match,
    /// The likeliest first.
    pub subjects: Vec<Subject>,
    pub manner: Manner,
    /// It is more than a word amid others.
    pub is_whole_clause: bool,
    /// If it cannot be applied, its sentence is unread.
    pub restricts: bool,
}

#[derive(Debug, Default)]
pub struct Clauses {
    pub all: Vec<Clause>,
    /// Something that may restrict the input belongs to no clause.
    pub has_leftover: bool,
}

pub struct Phrases(Vec<(Reach, Pattern, Meaning)>);

impl Phrases {
    pub fn new() -> Phrases {
        Phrases(
            PHRASES
                .iter()
                .map(|&(reach, text, meaning)| (reach, Pattern::new(text), meaning))
                .collect(),
        )
    }

    pub fn clauses(&self, sentence: &Sentence, manner: Manner) -> Clauses {
        let tokens = &sentence.tokens[..];
        let guarantee = tokens.iter().position(|own| own.is_word("guarantee"));
        let task = tokens.iter().position(|own| own.is_word(TASK_WORDS));
        let end =
            task.filter(|_| manner == Manner::Story && guarantee.is_none()).unwrap_or(tokens.len());
        let mut clauses = Clauses {
            all: Vec::new(),
            has_leftover: sentence.is_too_long && manner != Manner::Story,
        };
        let mut scan = Scan {
            phrases: self,
            clauses: &mut clauses,
            subjects: Vec::new(),
            manner,
            aside_at: None,
        };
        let is_example = tokens.first().is_some_and(|own| own.is_word("namely"));
        let asides: Vec<_> =
            sentence.asides.iter().filter(|(at, _)| *at <= end && !is_example).collect();
        scan.run(&tokens[..end], &asides);
        clauses
    }

    fn longest(
        &self,
        tokens: &[Token],
        at: usize,
        is_after_subject: bool,
    ) -> Option<(Reach, Match, Meaning)> {
        let allowed =
            self.0.iter().filter(|(reach, ..)| is_after_subject || *reach != Reach::After);
        let all = allowed.filter_map(|(reach, pattern, meaning)| {
            Some((*reach, pattern.at(tokens, at)?, *meaning))
        });
        all.rev().max_by_key(|(_, found, _)| found.end)
    }
}

struct Scan<'a> {
    phrases: &'a Phrases,
    clauses: &'a mut Clauses,
    subjects: Vec<Subject>,
    manner: Manner,
    /// Where in the sentence these tokens stand, if they are in brackets.
    aside_at: Option<usize>,
}

impl Scan<'_> {
    fn run(&mut self, tokens: &[Token], mut asides: &[&(usize, Vec<Token>)]) {
        let (mut at, mut is_after_subject) = (0, self.aside_at.is_some());
        let (mut found, mut conditionals) = (Vec::new(), Vec::new());
        loop {
            while let [(place, aside), rest @ ..] = asides
                && *place <= at
            {
                self.aside(*place, aside);
                asides = rest;
            }
            let Some(token) = tokens.get(at) else { break };
            if token.is_word("guarantee") {
                self.manner = Manner::Strict;
            }
            if let Some((reach, phrase, meaning)) =
                self.phrases.longest(tokens, at, is_after_subject)
            {
                let span = at..phrase.end;
                let mut subjects = self.subjects_of(tokens, at, &phrase, reach);
                // With no subject, it speaks of what the sentence brings in.
                subjects.push(Subject { at: self.aside_at.unwrap_or(at), ..Subject::default() });
                let restricts = tokens[span.clone()].iter().any(|own| {
                    self.restricts(own) && (meaning == Meaning::Occurs || !own.is_word("exactly"))
                }) || self.manner == Manner::Strict
                    || meaning == Meaning::Unsaid;
                at = phrase.end;
                if reach == Reach::Clause && subjects[0].noun.is_some() {
                    self.subjects.push(subjects[0].clone());
                }
                is_after_subject |= !self.subjects.is_empty();
                if !self.is_remark(&phrase, meaning) {
                    let is_whole_clause = span.len() > 1
                        || tokens.get(at).is_some_and(|next| next.is_word("graph undirected"));
                    found.push((
                        span,
                        Clause {
                            is_whole_clause,
                            meaning,
                            found: phrase,
                            subjects,
                            manner: self.manner,
                            restricts,
                        },
                    ));
                }
            } else if let Some((subject, end)) = subject_at(tokens, at) {
                self.mention(
                    Subject { at: self.aside_at.unwrap_or(at), ..subject },
                    is_after_subject,
                );
                (at, is_after_subject) = (end, true);
            } else {
                // "A valid tree" is a tree, but what "is valid" follows rules of its own.
                let is_verdict = token.is_word("valid") && at + 1 == tokens.len();
                let is_filler = token.is_word(FILLERS) && !is_verdict || token.is_sign(",.:;—-{}!");
                if !is_filler {
                    self.clauses.has_leftover |=
                        self.manner == Manner::Strict || self.restricts(token);
                    conditionals.extend(token.is_word(CONDITIONALS).then_some(at));
                    is_after_subject = false;
                }
                at += 1;
            }
        }
        for (span, clause) in found {
            let is_near =
                |&at: &usize| at + CONDITION_REACH >= span.start && at < span.end + CONDITION_REACH;
            if conditionals.iter().any(|at| is_near(at) || *at == 0) {
                // "If t > 0, it is a gain" explains, and restricts nothing.
                let is_premise = clause.manner == Manner::Lenient
                    && tokens[..span.start]
                        .last()
                        .is_some_and(|own| own.is_word("if when whether"));
                self.clauses.has_leftover |= clause.restricts && !is_premise;
            } else {
                self.clauses.all.push(clause);
            }
        }
    }

    fn aside(&mut self, place: usize, tokens: &[Token]) {
        let subjects = self.subjects.clone();
        // Beside a constraint, brackets hold an explanation as often as more of it.
        let manner = if self.manner == Manner::Strict { Manner::Lenient } else { self.manner };
        Scan {
            phrases: self.phrases,
            clauses: self.clauses,
            subjects,
            manner,
            aside_at: Some(place),
        }
        .run(tokens, &[]);
    }

    fn restricts(&self, token: &Token) -> bool {
        match self.manner {
            Manner::Story => token.is_word(STORY_CUES),
            _ => token.is_word(CUES) || token.is_sign("≤<≠≥>"),
        }
    }

    /// Amid an explanation, "a = 1" and "k is 0" tell of one case.
    fn is_remark(&self, phrase: &Match, meaning: Meaning) -> bool {
        let is_one_case = |capture: &Capture| match capture {
            Capture::Chain(chain) => {
                self.aside_at.is_none() && chain.iter().all(|own| own.sign == '=')
            }
            Capture::Relation(sign) => *sign == '=' && meaning == Meaning::Value,
            Capture::Choices(all) => {
                matches!(&all[..], [only] if only.is_single()) && meaning != Meaning::Occurs
            }
            _ => false,
        };
        let is_equation =
            meaning == Meaning::Value && phrase.captures.len() == 1 || meaning == Meaning::Equal;
        meaning == Meaning::Nothing
            || self.manner != Manner::Strict
                && (is_equation || phrase.captures.iter().any(is_one_case))
    }

    /// In "the letters of s", the noun and the name are one subject.
    fn mention(&mut self, subject: Subject, is_adjacent: bool) {
        match self.subjects.last_mut() {
            Some(last)
                if is_adjacent
                    && last.names.is_empty()
                    && !last.noun.as_ref().is_some_and(|own| own.is_word("line")) =>
            {
                last.names = subject.names;
            }
            Some(last)
                if is_adjacent && subject.names.is_empty() && self.manner == Manner::Strict =>
            {
                last.noun = last.noun.take().or(subject.noun);
            }
            _ => self.subjects.push(subject),
        }
    }

    fn subjects_of(
        &self,
        tokens: &[Token],
        start: usize,
        phrase: &Match,
        reach: Reach,
    ) -> Vec<Subject> {
        let own = phrase
            .captures
            .iter()
            .find_map(|own| if let Capture::Names(names) = own { Some(names) } else { None });
        let noun = tokens[start..phrase.end]
            .iter()
            .find(|own| reach == Reach::Clause && is_noun(own))
            .cloned();
        let own = (own.is_some() || noun.is_some()).then(|| Subject {
            names: own.cloned().unwrap_or_default(),
            noun,
            at: start,
        });
        let mut next = phrase.end;
        let mut following = Subject { at: self.aside_at.unwrap_or(next), ..Subject::default() };
        while reach != Reach::After && following.names.is_empty() && next < tokens.len() {
            if let Some((subject, end)) = subject_at(tokens, next) {
                (following.names, following.noun, next) =
                    (subject.names, following.noun.or(subject.noun), end);
            } else if tokens[next].is_word(ADJECTIVES)
                || tokens[next].is_word(LIST_NOUNS)
                || tokens[next].is_word("matrix in")
            {
                next += 1;
            } else {
                break;
            }
        }
        let earlier = self.subjects.iter().rev().cloned();
        let is_named = !following.names.is_empty();
        let following = (is_named || following.noun.is_some()).then_some(following);
        // "`nums` contains distinct values" speaks of `nums`.
        if is_named || self.manner == Manner::Lenient {
            own.into_iter().chain(following).chain(earlier).collect()
        } else {
            own.into_iter().chain(earlier).chain(following).collect()
        }
    }
}

fn is_noun(token: &Token) -> bool {
    [ELEMENT_NOUNS, TEXT_NOUNS, ROW_NOUNS, POINT_NOUNS, EDGE_NOUNS]
        .iter()
        .any(|nouns| token.is_word(nouns))
}

/// The names or the noun that start here, and where they end.
fn subject_at(tokens: &[Token], at: usize) -> Option<(Subject, usize)> {
    let mut reader = Reader::new(tokens, at);
    match reader.attempt(names) {
        // In "n distinct integers", n only counts.
        Some(names) => {
            let is_count = matches!(&names[..], [Expr::Name(_, at)] if at.is_empty())
                || names.iter().all(|own| matches!(own, Expr::Binary(..)));
            let is_count = is_count
                && reader.peek().is_some_and(|next| {
                    is_noun(next)
                        || next.is_word(ADJECTIVES)
                            && tokens.get(reader.at + 1).is_some_and(is_noun)
                });
            Some(if is_count {
                subject_at(tokens, reader.at).unwrap_or((Subject::default(), reader.at))
            } else {
                (Subject { names, ..Subject::default() }, reader.at)
            })
        }
        None => is_noun(&tokens[at])
            .then(|| (Subject { noun: Some(tokens[at].clone()), ..Subject::default() }, at + 1)),
    }
}
