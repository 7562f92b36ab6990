//! Goes through the clauses of one sentence, and finds out whether anything is left over.

use super::context::{Claim, Context, Finding, Strictness};
use super::guards::Guard;
use super::parsed::Parsed;
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::NodeId;
use crate::derive::model::fact::Fact;
use crate::derive::text::Token;

/// What a sentence comes to.
#[derive(Default)]
pub struct Reading {
    pub claims: Vec<Claim>,
    /// Whether something that may restrict the input was not understood.
    pub has_leftover: bool,
    /// The same for words that may only repeat what another sentence says, such as "permutation".
    pub mentions: Vec<Token>,
    /// The words that were understood, and may restrict.
    pub understood: Vec<Token>,
    /// The lines of a choice that its last condition selects.
    pub options: Vec<NodeId>,
}

/// After such a clause, "it" is no part of the input.
fn speaks_of_answer(clause: &Phrase) -> bool {
    clause.has_inside(Meaning::Noun(Noun::Answer))
}

/// One word in brackets, after words that restrict nothing, only says those in another way.
fn is_echo(clause: &Phrase, at: usize, aside: &Parsed) -> bool {
    let is_idle = |part: &&Phrase| part.meaning == Meaning::Nothing && part.span.end == at;
    aside.tokens.len() == 1 && clause.descendants().iter().any(is_idle)
}

/// From a guarantee on, every word counts.
fn strictness_at(parsed: &Parsed, at: usize, usual: Strictness) -> Strictness {
    if parsed.promise.is_some_and(|start| start < at) { Strictness::Strict } else { usual }
}

/// Whether some token that is in no clause may restrict the input.
fn has_stray_token(parsed: &Parsed, usual: Strictness) -> bool {
    let clauses = || parsed.clauses.iter();
    let is_stray =
        |&at: &usize| !parsed.is_filler[at] && !clauses().any(|clause| clause.span.contains(&at));
    (0..parsed.tokens.len()).filter(is_stray).any(|at| match strictness_at(parsed, at, usual) {
        Strictness::Strict => true,
        // What follows an "if" explains one case.
        Strictness::Lenient => {
            parsed.is_cue[at]
                && !clauses()
                    .any(|clause| clause.meaning == Meaning::IfBefore && clause.span.end <= at)
        }
        Strictness::Story => false,
    })
}

impl<'a> Context<'a> {
    pub fn read(&mut self, parsed: &Parsed<'a>) -> Reading {
        self.tokens = parsed.tokens;
        self.is_overall |= parsed.clauses.iter().any(|clause| clause.has_inside(Meaning::Overall));
        let usual = self.strictness;
        let inherited = Guard::selecting(self.options.clone());
        let mut guard = inherited.clone();
        let mut is_guard_used = false;
        let mut reading = Reading::default();
        let mut asides = parsed.asides.iter().peekable();
        for (number, clause) in parsed.clauses.iter().enumerate() {
            self.strictness = strictness_at(parsed, clause.span.end, usual);
            if clause.meaning == Meaning::IfBefore {
                self.antecedent.take_if(|_| speaks_of_answer(clause));
                if std::mem::take(&mut is_guard_used) {
                    guard = inherited.clone();
                }
                self.options.clone_from(&inherited.options);
                self.extend_guard(&mut guard, clause);
            } else if clause.meaning != Meaning::IfAfter {
                self.read_clause(parsed, number, &guard, &mut reading);
                is_guard_used = true;
            }
            self.options.clone_from(&guard.options);
            let next = parsed.clauses.get(number + 1).map_or(usize::MAX, |next| next.span.start);
            while let Some((at, aside)) = asides.next_if(|(at, _)| *at <= next) {
                if !parsed.is_example && !is_echo(clause, *at, aside) {
                    self.read_aside(*at, aside, &guard, &mut reading);
                }
            }
        }
        asides.for_each(|(at, aside)| self.read_aside(*at, aside, &guard, &mut reading));
        // What was taken for a condition may have been the constraint itself.
        let opens_with_condition =
            parsed.clauses.first().is_some_and(|first| first.meaning == Meaning::IfAfter);
        let has_idle_guard = !guard.conditions.is_empty() && !is_guard_used || opens_with_condition;
        reading.has_leftover |=
            has_idle_guard && self.is_strict() || has_stray_token(parsed, usual);
        Reading { options: guard.options, ..reading }
    }

    /// Reads the clause with this number. `leading` is the guard that stands before it.
    fn read_clause(
        &mut self,
        parsed: &Parsed,
        number: usize,
        leading: &Guard,
        reading: &mut Reading,
    ) {
        let whole = self.with_trailing_conditions(parsed, number, leading.clone());
        self.options.clone_from(&whole.options);
        let clause = &parsed.clauses[number];
        let findings = self.clause(clause);
        let is_covered = |at: &usize| findings.iter().any(|finding| finding.span.contains(at));
        let skipped = clause.span.clone().filter(|&at| parsed.is_cue[at] && !is_covered(&at));
        if self.strictness == Strictness::Lenient {
            reading.mentions.extend(skipped.map(|at| parsed.tokens[at].clone()));
        }
        let count = findings.len();
        for (place, finding) in findings.into_iter().enumerate() {
            // Amid an explanation, a later condition is that of the last few words.
            let guard = if place + 1 == count || self.is_strict() { &whole } else { leading };
            self.record(finding, guard, parsed, reading);
        }
        self.note_antecedent(clause);
    }

    /// Adds the conditions that follow a clause. Those may be an aside such as "(i ≠ j)".
    fn with_trailing_conditions(&self, parsed: &Parsed, number: usize, mut guard: Guard) -> Guard {
        let later = parsed.clauses[number + 1..].iter();
        for condition in later.take_while(|later| later.meaning == Meaning::IfAfter) {
            self.extend_guard(&mut guard, condition);
        }
        let asides = parsed.asides.iter().filter(|(at, _)| *at == parsed.clauses[number].span.end);
        for chain in asides.filter_map(|(_, aside)| aside.only_chain()) {
            let mut alone = Guard::default();
            self.extend_guard(&mut alone, chain);
            if alone.is_of_indices() {
                self.extend_guard(&mut guard, chain);
            }
        }
        guard
    }

    /// What a clause brings in is spoken of next, or else its own subject.
    fn note_antecedent(&mut self, clause: &Phrase) {
        let things = clause.descendants().into_iter().filter(|part| part.meaning == Meaning::Thing);
        let declared =
            things.filter_map(|thing| self.thing(thing)).rfind(|subject| subject.is_declared);
        if speaks_of_answer(clause) {
            self.antecedent = None;
        } else if declared.is_some() {
            self.antecedent = declared;
        } else if clause.meaning == Meaning::Statement {
            let subject = self.subject_in(clause);
            // The words that explain a new value do not take its place.
            if subject.is_some() || self.is_strict() || self.placed().is_empty() {
                self.antecedent = subject;
            }
        }
    }

    fn read_aside(&self, at: usize, aside: &Parsed<'a>, guard: &Guard, reading: &mut Reading) {
        let values = self.placed_last_before(at);
        let antecedent = if values.is_empty() {
            self.antecedent.clone()
        } else {
            Some(self.of_nodes(&values, None))
        };
        // Brackets that open with the bounds of a value hold constraints. Others may explain.
        let strictness = match self.strictness {
            Strictness::Story => Strictness::Story,
            _ if !values.is_empty() && aside.opening_chain().is_some() => Strictness::Strict,
            _ => Strictness::Lenient,
        };
        let inner =
            Context { aside_at: Some(at), antecedent, strictness, ..self.clone() }.read(aside);
        for claim in inner.claims {
            // The bounds of what the sentence brings in hold whenever that is there.
            let facts = if values.is_empty() {
                self.guarded(guard, claim.facts)
            } else {
                Some(claim.facts)
            };
            reading.has_leftover |= facts.is_none() && claim.restricts;
            reading.claims.extend(facts.map(|facts| Claim { facts, ..claim }));
        }
        reading.has_leftover |= inner.has_leftover;
        reading.mentions.extend(inner.mentions);
        reading.understood.extend(inner.understood);
    }

    fn record(&self, finding: Finding, guard: &Guard, parsed: &Parsed, reading: &mut Reading) {
        // "If t = 0, it is not a holiday" explains. Only a comparison restricts there.
        let explains = !self.is_strict() && (guard.is_unknown || !guard.conditions.is_empty());
        let cues = finding.span.filter(|&at| parsed.is_cue[at]).map(|at| parsed.tokens[at].clone());
        let cues: Vec<Token> = cues.filter(|cue| !explains || cue.is_relation()).collect();
        let is_possible = |fact: &Fact| match fact {
            Fact::Letters(id, letters) => {
                self.layout[*id].seen.letters.iter().all(|seen| letters.contains(seen))
            }
            _ => true,
        };
        let facts = finding.facts.and_then(|facts| self.guarded(guard, facts));
        match facts.filter(|facts| facts.iter().all(is_possible)) {
            Some(facts) if facts.is_empty() || explains && cues.is_empty() => {}
            Some(facts) => {
                let restricts = self.is_strict() || !cues.is_empty();
                reading.claims.push(Claim { sentence: self.sentence, facts, restricts });
                reading.understood.extend(cues);
            }
            None if self.is_strict() || cues.iter().any(Token::is_relation) => {
                reading.has_leftover = true
            }
            None => reading.mentions.extend(cues),
        }
    }
}
