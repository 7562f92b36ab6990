//! Goes through the clauses of one sentence, and finds out whether anything is left over.

use super::context::{Claim, Context, Finding, Strictness};
use super::guards::Guard;
use crate::derive::grammar::{Meaning, Noun, Parser, Phrase};
use crate::derive::model::expr::NodeId;
use crate::derive::model::fact::Fact;
use crate::derive::text::Token;
use std::ops::Range;
use std::rc::Rc;

/// The clauses of a sentence or of an aside. They do not depend on the layout, so they are found once.
pub struct Parsed<'a> {
    pub tokens: &'a [Token],
    pub clauses: Vec<Rc<Phrase>>,
    /// For each token, whether it may restrict the input, and whether it adds nothing.
    is_cue: Vec<bool>,
    is_filler: Vec<bool>,
    is_example: bool,
    /// The token from which the sentence is a guarantee.
    pub promise: Option<usize>,
    pub asides: Vec<(usize, Parsed<'a>)>,
}

impl<'a> Parsed<'a> {
    /// `cue` is the rule for the words that may restrict.
    pub fn new(tokens: &'a [Token], asides: &'a [(usize, Vec<Token>)], cue: &str) -> Parsed<'a> {
        let mut parser = Parser::new(tokens);
        let mut flags = |rule: &str| -> Vec<bool> {
            (0..tokens.len()).map(|at| parser.matches(rule, at)).collect()
        };
        let [mut is_cue, is_strong, is_filler] =
            [cue, "<cue-in-gloss>", "<filler>"].map(&mut flags);
        for gloss in parser.phrases("<meaning-of-value>") {
            gloss.span.clone().for_each(|at| is_cue[at] &= is_strong[at]);
        }
        Parsed {
            tokens,
            is_cue,
            is_filler,
            is_example: parser.matches("<example>", 0),
            promise: parser.find("<promise>"),
            clauses: parser.phrases("<clause>"),
            asides: asides.iter().map(|(at, aside)| (*at, Parsed::new(aside, &[], cue))).collect(),
        }
    }

    /// Whether one clause explains all of it.
    pub fn is_one_clause(&self) -> bool {
        matches!(&self.clauses[..], [only] if only.span.len() == self.tokens.len())
    }
}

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

/// A finding, with how it has to be taken.
struct Judged {
    finding: Finding,
    is_strict: bool,
    /// Whether it stands under a condition that only explains a case.
    is_conditional: bool,
}

/// After such a clause, "it" is no part of the input.
fn speaks_of_answer(clause: &Phrase) -> bool {
    clause.descendants().iter().any(|part| part.meaning == Meaning::Noun(Noun::Answer))
}

impl<'a> Context<'a> {
    pub fn read(&mut self, parsed: &Parsed<'a>, reading: &mut Reading) {
        self.tokens = parsed.tokens;
        let given = self.strictness;
        let strictness_at = |end: usize| match parsed.promise {
            Some(start) if start < end => Strictness::Strict,
            _ => given,
        };
        let descendants = || parsed.clauses.iter().flat_map(|clause| clause.descendants());
        self.is_overall |= descendants().any(|part| part.meaning == Meaning::Overall);
        let inherited = self.options.clone();
        let mut guard = Guard::default();
        let mut is_guard_used = false;
        let mut all: Vec<Judged> = Vec::new();
        let mut asides = parsed.asides.iter().peekable();
        for (number, clause) in parsed.clauses.iter().enumerate() {
            self.strictness = strictness_at(clause.span.end);
            let next = parsed.clauses.get(number + 1);
            if clause.meaning == Meaning::IfBefore {
                self.antecedent.take_if(|_| speaks_of_answer(clause));
                if std::mem::take(&mut is_guard_used) {
                    guard = Guard::default();
                }
                self.options.clone_from(&inherited);
                self.extend_guard(&mut guard, clause);
            } else if clause.meaning != Meaning::IfAfter {
                // The conditions that follow a clause are its own.
                let mut own = guard.clone();
                let later = parsed.clauses[number + 1..]
                    .iter()
                    .take_while(|later| later.meaning == Meaning::IfAfter);
                later.for_each(|later| self.extend_guard(&mut own, later));
                let mut index_limits =
                    parsed.asides.iter().filter(|(at, _)| *at == clause.span.end);
                index_limits.by_ref().for_each(|(_, aside)| self.limit_indices(&mut own, aside));
                all.extend(self.under_guard(clause, &own, &guard, &inherited));
                is_guard_used = true;
            }
            self.options =
                if guard.options.is_empty() { inherited.clone() } else { guard.options.clone() };
            while let Some((at, aside)) =
                asides.next_if(|(at, _)| next.is_none_or(|next| *at <= next.span.start))
            {
                // One word after what restricts nothing only says that in another way.
                let is_idle =
                    |part: &&Phrase| part.meaning == Meaning::Nothing && part.span.end == *at;
                let is_echo = aside.tokens.len() == 1 && clause.descendants().iter().any(is_idle);
                if !is_echo && !parsed.is_example {
                    self.read_aside(*at, aside, &guard, reading);
                }
            }
        }
        asides.for_each(|(at, aside)| self.read_aside(*at, aside, &guard, reading));
        // What was taken for a condition may have been the constraint itself.
        let is_idle = !guard.conditions.is_empty() && !is_guard_used
            || parsed
                .clauses
                .first()
                .is_some_and(|first| first.meaning == Meaning::IfAfter && first.span.start > 0);
        reading.has_leftover |= is_idle && self.is_strict();
        reading.options = guard.options;
        for at in (0..parsed.tokens.len())
            .filter(|at| !parsed.clauses.iter().any(|clause| clause.span.contains(at)))
        {
            let is_strict = strictness_at(at) == Strictness::Strict;
            let is_explained = !is_strict
                && parsed
                    .clauses
                    .iter()
                    .any(|clause| clause.meaning == Meaning::IfBefore && clause.span.end <= at);
            if !parsed.is_filler[at]
                && (is_strict || parsed.is_cue[at] && given != Strictness::Story && !is_explained)
            {
                reading.has_leftover = true;
            }
        }
        all.into_iter().for_each(|judged| self.record(judged, parsed, reading));
        self.strictness = given;
    }

    /// Takes an aside such as "(i ≠ j)" as a condition.
    fn limit_indices(&self, guard: &mut Guard, aside: &Parsed) {
        let mut extended = guard.clone();
        let mut alone = Guard::default();
        if let [chain] = &aside.clauses[..]
            && chain.meaning == Meaning::Chain
        {
            self.extend_guard(&mut alone, chain);
            self.extend_guard(&mut extended, chain);
            if alone.is_of_indices() {
                *guard = extended;
            }
        }
    }

    /// `own` is the guard of this clause, and `leading` the part of it that stands before the clause.
    fn under_guard(
        &mut self,
        clause: &Phrase,
        own: &Guard,
        leading: &Guard,
        inherited: &[NodeId],
    ) -> Vec<Judged> {
        self.options =
            if own.options.is_empty() { inherited.to_vec() } else { own.options.clone() };
        let findings = self.clause(clause);
        let last = findings.len().saturating_sub(1);
        let judge = |(number, finding): (usize, Finding)| {
            // Amid an explanation, a later condition is that of the last few words.
            let guard = if number == last || self.is_strict() { own } else { leading };
            let is_conditional =
                !self.is_strict() && !guard.is_of_indices() && guard.options.is_empty();
            let facts = finding.facts.and_then(|facts| self.guarded(guard, facts));
            Judged {
                finding: Finding { facts, ..finding },
                is_strict: self.is_strict(),
                is_conditional,
            }
        };
        let judged = findings.into_iter().enumerate().map(judge).collect();
        let things = clause.descendants().into_iter().filter(|part| part.meaning == Meaning::Thing);
        let mut subjects: Vec<_> = things.filter_map(|thing| self.thing(thing)).collect();
        // What the words bring in is spoken of next, or else the clause's own subject.
        let declared = subjects.iter().rposition(|subject| subject.is_declared);
        let own_subject = (clause.meaning == Meaning::Statement).then(|| self.subject_in(clause));
        match (declared, own_subject) {
            _ if speaks_of_answer(clause) => self.antecedent = None,
            (Some(at), _) => self.antecedent = Some(subjects.swap_remove(at)),
            (None, Some(subject))
                if subject.is_some() || self.is_strict() || self.placed().is_empty() =>
            {
                self.antecedent = subject
            }
            _ => {}
        }
        judged
    }

    fn read_aside(&self, at: usize, aside: &Parsed<'a>, guard: &Guard, reading: &mut Reading) {
        let mut before = self.placed();
        let start =
            |id: &NodeId| self.place_of(*id).map(|place| place.start).filter(|start| *start < at);
        let latest = before.iter().filter_map(start).max();
        before.retain(|id| latest.is_some() && start(id) == latest);
        let antecedent = if before.is_empty() {
            self.antecedent.clone()
        } else {
            Some(self.of_nodes(&before, None))
        };
        // Brackets that open with the bounds of a value hold constraints. Others may explain.
        let has_bounds = !before.is_empty()
            && aside
                .clauses
                .first()
                .is_some_and(|first| first.meaning == Meaning::Chain && first.span.start == 0);
        let strictness = match self.strictness {
            Strictness::Story => Strictness::Story,
            _ if has_bounds => Strictness::Strict,
            _ => Strictness::Lenient,
        };
        let mut context = Context { aside_at: Some(at), antecedent, strictness, ..self.clone() };
        let mut inner = Reading::default();
        context.read(aside, &mut inner);
        // The bounds of what the sentence brings in hold whenever that is there.
        for claim in inner.claims {
            let facts = if before.is_empty() {
                self.guarded(guard, claim.facts)
            } else {
                Some(claim.facts)
            };
            inner.has_leftover |= facts.is_none() && claim.restricts;
            reading.claims.extend(facts.map(|facts| Claim { facts, ..claim }));
        }
        reading.has_leftover |= inner.has_leftover;
        reading.mentions.extend(inner.mentions);
        reading.understood.extend(inner.understood);
    }

    fn record(
        &self,
        Judged { finding, is_strict, is_conditional }: Judged,
        parsed: &Parsed,
        reading: &mut Reading,
    ) {
        let cues_in = |span: Range<usize>| {
            span.filter(|&at| parsed.is_cue[at]).map(|at| parsed.tokens[at].clone())
        };
        let mut cues: Vec<Token> = cues_in(finding.span.clone()).collect();
        // "If t = 0, it is not a holiday" explains. Only a comparison restricts there.
        cues.retain(|cue| !is_conditional || cue.is_relation());
        let is_possible = |fact: &Fact| match fact {
            Fact::Letters(id, letters) => {
                self.layout[*id].seen.letters.iter().all(|seen| letters.contains(seen))
            }
            _ => true,
        };
        match finding.facts.filter(|facts| facts.iter().all(is_possible)) {
            Some(facts) if facts.is_empty() || is_conditional && cues.is_empty() => {}
            Some(facts) => {
                let restricts = is_strict || !cues.is_empty();
                reading.claims.push(Claim { sentence: self.sentence, facts, restricts });
                reading.understood.extend(cues);
            }
            None if is_strict || cues.iter().any(Token::is_relation) => reading.has_leftover = true,
            None => reading.mentions.extend(cues),
        }
    }
}
