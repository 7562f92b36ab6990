//! What a clause says, and which of its words were not understood.

use super::context::{Context, Finding, Strictness, Subject};
use super::properties::is_property;
use super::subjects::{is_subject, owner_of};
use super::values::choices_in;
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Comparison, Expr, Operator, Relation};
use crate::derive::model::fact::{Fact, Facts, all};
use crate::derive::model::layout::ValueType;

fn joined(findings: Vec<Finding>) -> Facts {
    all(findings.into_iter().map(|finding| finding.facts))
}

/// The adjectives of a statement's subject, and its predicates.
fn properties(statement: &Phrase) -> impl Iterator<Item = &Phrase> {
    let adjectives = statement.all(Meaning::Thing).flat_map(|thing| &thing.parts);
    adjectives.chain(&statement.parts).map(|part| &**part).filter(|part| is_property(part))
}

/// The subject of "n is the length of s", which is a name that this clause defines.
fn new_name(statement: &Phrase) -> Option<Subject> {
    let name = statement.part(Meaning::Thing)?.names().next()?.formula()?;
    let is_defined = statement.part(Meaning::Value)?.part(Meaning::Exactly)?.has(Meaning::LengthOf);
    is_defined.then(|| Subject { values: vec![name], ..Subject::default() })
}

impl Context<'_> {
    pub fn facts_of_clause(&self, clause: &Phrase) -> Facts {
        joined(self.clause(clause))
    }

    pub fn facts_of_property(&self, property: &Phrase, subject: Option<&Subject>) -> Facts {
        joined(self.findings_of_property(property, subject))
    }

    pub fn clause(&self, clause: &Phrase) -> Vec<Finding> {
        let facts = match clause.meaning {
            Meaning::Statement => return self.statement(clause),
            Meaning::All => {
                return clause.parts.iter().flat_map(|part| self.clause(part)).collect();
            }
            Meaning::Continuation => return self.properties_of(clause, self.antecedent.as_ref()),
            Meaning::Described => {
                return self.findings_of_property(clause, self.antecedent.as_ref());
            }
            // "There is a string s of n letters" only brings that string in.
            Meaning::Occurs if self.is_remark(clause) => {
                let statements = clause
                    .all(Meaning::Occurrence)
                    .flat_map(|occurrence| occurrence.all(Meaning::Statement));
                let is_declared = |statement: &&Phrase| {
                    self.subject_in(statement).is_some_and(|subject| subject.is_declared)
                };
                return statements
                    .filter(is_declared)
                    .flat_map(|statement| self.statement(statement))
                    .collect();
            }
            Meaning::NeighboursDiffer => {
                let subject = clause.part(Meaning::Thing).and_then(|thing| self.thing(thing));
                subject.and_then(|subject| {
                    all(subject.values.iter().map(|value| self.neighbours_differ(value)))
                })
            }
            _ if self.is_remark(clause) => Some(Vec::new()),
            Meaning::Overall => Some(Vec::new()),
            Meaning::Chain => self.chain(clause.chain()),
            Meaning::Any => {
                let options =
                    clause.parts.iter().map(|option| self.strictly().facts_of_clause(option));
                options.collect::<Option<_>>().and_then(|options| self.either(options))
            }
            Meaning::Congruent => match <[Expr; 3]>::try_from(clause.formulas()) {
                Ok([a, b, modulus]) => self.compare(&Comparison::equal(
                    Expr::binary(Operator::Remainder, a.minus(b), modulus),
                    Expr::Whole(0),
                )),
                Err(_) => None,
            },
            Meaning::AllDistinct => {
                let subject = clause.part(Meaning::Thing).or(owner_of(clause));
                let subject = subject.map_or_else(
                    || self.by_noun(Some(Noun::Element), clause),
                    |thing| self.thing(thing),
                );
                subject.and_then(|subject| self.distinct(&subject))
            }
            Meaning::Calls => self.calls(clause),
            Meaning::Frequency => self.frequency(clause),
            Meaning::NeedsContent => self.needs_content(clause),
            Meaning::Occurs => self.occurs(clause, None),
            Meaning::Is(_) => self.property(clause, None),
            _ => self.property(clause, self.antecedent.as_ref()),
        };
        vec![Finding::of(clause, facts)]
    }

    /// Amid an explanation, "a = 1" and "k is 0" tell of one case, and restrict nothing.
    fn is_remark(&self, phrase: &Phrase) -> bool {
        let is_equation = match phrase.meaning {
            Meaning::Chain => {
                self.aside_at.is_none()
                    && phrase.chain().iter().all(|link| link.relation == Relation::Equal)
            }
            Meaning::Among => {
                choices_in(phrase).is_some_and(|choices| choices.len() == 1)
                    && phrase.descendants().iter().all(|part| part.meaning != Meaning::Span)
            }
            Meaning::Value => phrase
                .parts
                .iter()
                .all(|limit| limit.meaning == Meaning::Exactly && !limit.has(Meaning::LengthOf)),
            Meaning::Occurs => phrase
                .all(Meaning::Occurrence)
                .all(|occurrence| self.limits(occurrence).is_some_and(|limits| limits.is_empty())),
            Meaning::Equal | Meaning::Within | Meaning::StartsWith | Meaning::EndsWith => true,
            _ => false,
        };
        is_equation && !self.is_strict()
    }

    fn statement(&self, statement: &Phrase) -> Vec<Finding> {
        let subject = self.subject_in(statement).or_else(|| new_name(statement));
        let Some(thing) = statement.part(Meaning::Thing) else {
            return self.required(statement, subject.as_ref());
        };
        let is_declared = subject.as_ref().is_some_and(|subject| subject.is_declared);
        let has_predicate = statement.parts.iter().any(|part| is_property(part));
        if !is_declared && (thing.has(Meaning::No) || thing.has(Meaning::Several)) {
            return vec![Finding::of(
                statement,
                subject.and_then(|subject| self.quantified(statement, thing, &subject)),
            )];
        }
        // In "the nonzero elements are distinct", the adjective picks some of them.
        let picks = |part: &&Phrase| {
            matches!(part.meaning, Meaning::Even | Meaning::Odd)
                || super::comparisons::relation_of(part).is_some()
        };
        let adjectives: Vec<&Phrase> =
            thing.parts.iter().map(|part| &**part).filter(picks).collect();
        if let ([adjective], true, Some(subject)) =
            (&adjectives[..], has_predicate && !is_declared, &subject)
            && thing.names().next().is_none()
            && self.is_strict()
        {
            let mut guard = super::guards::Guard::default();
            let premise =
                self.property(adjective, Some(subject)).and_then(|facts| self.as_condition(&facts));
            guard.is_unknown = premise.is_none();
            guard.conditions.extend(premise);
            let predicates = statement.parts.iter().filter(|part| is_property(part));
            let facts =
                all(predicates.map(|predicate| self.facts_of_property(predicate, Some(subject))));
            return vec![Finding::of(
                statement,
                facts.and_then(|facts| self.guarded(&guard, facts)),
            )];
        }
        // In a story, what is said of an unknown name is not about the input.
        if self.strictness == Strictness::Story
            && subject.is_none()
            && thing.names().next().is_some()
            && !self.layout.is_of_parameters
            && thing.noun().is_some_and(|noun| noun != Noun::Graph)
        {
            return Vec::new();
        }
        let mut findings = self.required(statement, subject.as_ref());
        if let Some(owner) = owner_of(thing) {
            let adjectives = owner.parts.iter().filter(|part| is_property(part));
            let of_owner = |adjective: &Phrase| {
                self.findings_of_property(adjective, self.thing(owner).as_ref())
            };
            // "The edges of the tree" may only mention that tree.
            let findings_of_owner = adjectives.flat_map(|adjective| of_owner(adjective));
            findings.extend(
                findings_of_owner.filter(|finding| finding.facts.is_some() || !has_predicate),
            );
        }
        findings
    }

    /// Like `properties_of`, but a constraint that says nothing of its subject is not understood.
    fn required(&self, statement: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let findings = self.properties_of(statement, subject);
        if findings.is_empty() && self.is_strict() {
            vec![Finding::of(statement, None)]
        } else {
            findings
        }
    }

    pub fn properties_of(&self, statement: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let context =
            Context { antecedent: subject.cloned().or(self.antecedent.clone()), ..self.clone() };
        properties(statement)
            .flat_map(|property| context.findings_of_property(property, subject))
            .collect()
    }

    /// "No character is `a`", "at least two elements are positive".
    fn quantified(&self, statement: &Phrase, thing: &Phrase, subject: &Subject) -> Facts {
        let facts = joined(self.strictly().properties_of(statement, Some(subject)))?;
        let Some(quantifier) = thing.part(Meaning::Several) else { return self.negated(&facts) };
        let limits = match quantifier.text() {
            "" => self.limits(quantifier)?,
            _ => vec![(Relation::Equal, quantifier.formula()?)],
        };
        let condition = self.as_condition(&facts)?;
        match (&condition, &limits[..]) {
            // "At least one of a and b".
            (
                crate::derive::model::expr::Condition::All(each),
                [(Relation::AtLeast, Expr::Whole(1))],
            ) if subject.names.len() == each.len() => {
                self.either(each.iter().map(|condition| vec![condition.clone().into()]).collect())
            }
            _ => self.counted(
                &condition,
                Some(subject).filter(|_| owner_of(thing).is_some()),
                &limits,
            ),
        }
    }

    fn findings_of_property(&self, property: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let inner = property.all(Meaning::Statement);
        match property.meaning {
            Meaning::Described => inner.flat_map(|inner| self.described(inner, subject)).collect(),
            Meaning::Holds => inner.flat_map(|inner| self.held(inner, subject)).collect(),
            Meaning::All | Meaning::Any => self.clause(property),
            _ if self.is_remark(property) && !subject.is_some_and(Subject::is_length) => {
                vec![Finding::of(property, Some(Vec::new()))]
            }
            _ => vec![Finding::of(property, self.property(property, subject))],
        }
    }

    /// The subject is what the inner statement describes.
    fn described(&self, inner: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let Some(thing) = inner.part(Meaning::Thing) else { return vec![Finding::of(inner, None)] };
        if subject.is_some_and(|subject| subject.is(&[Noun::Line]) || subject.is_declared)
            && !self.declared_by(thing).is_empty()
        {
            return self.statement(inner);
        }
        let owner = owner_of(thing)
            .filter(|owner| owner.names().next().is_some())
            .and_then(|owner| self.thing(owner));
        let is_rearranged = thing.has(Meaning::Permutation) || thing.has(Meaning::Rearranged);
        let is_plain = !thing.has(Meaning::Word)
            && thing.noun() != Some(Noun::Answer)
            && !thing.has(Meaning::Position);
        let relation = match (subject, &owner, thing.noun()) {
            (Some(subject), Some(owner), _) if is_rearranged => {
                let each = subject
                    .nodes()
                    .into_iter()
                    .map(|id| self.rearranged(id, owner.values.first()?));
                return vec![Finding::of(inner, all(each))];
            }
            (Some(subject), Some(owner), Some(Noun::Element | Noun::Integer | Noun::Vertex))
                if self.is_strict() && is_plain =>
            {
                self.elements_of(subject, owner)
            }
            (Some(subject), _, Some(Noun::Text))
                if is_plain && owner_of(thing).is_none() && subject.is_whole() =>
            {
                let is_unknown = |id: &usize| {
                    self.layout[*id].value_type == ValueType::Unknown && !subject.names.is_empty()
                };
                Some(subject.nodes().into_iter().filter(is_unknown).map(Fact::Text).collect())
            }
            _ => (is_plain
                && owner_of(thing).is_none_or(|owner| owner.noun() == Some(Noun::Graph)))
            .then(Vec::new),
        };
        // What is said of something else, such as "the cost of different sweets", is not said of the subject.
        let is_alike = relation.is_some()
            || thing.has(Meaning::Permutation)
            || thing.noun().is_some() && self.is_strict();
        let noun =
            thing.noun().filter(|noun| [Noun::Letter, Noun::Point, Noun::Pair].contains(noun));
        let subject = subject
            .filter(|_| is_alike || !thing.has(Meaning::Word))
            .map(|subject| Subject { noun: noun.or(subject.noun), ..subject.clone() });
        let mut findings = self.properties_of(inner, subject.as_ref());
        // Its adjectives have findings of their own.
        let head = thing
            .parts
            .iter()
            .rfind(|part| !is_property(part))
            .filter(|_| self.strictness != Strictness::Story);
        findings.extend(head.map(|head| Finding::of(head, relation)));
        findings
    }

    /// The subject holds what the inner statement describes.
    fn held(&self, inner: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let layout = self.layout;
        let Some(thing) = inner.parts.iter().find(|part| is_subject(part)) else {
            return Vec::new();
        };
        let stands_alone = thing.meaning != Meaning::Thing
            || subject.is_some_and(|subject| subject.is(&[Noun::Line]))
            || self.thing(thing).is_some_and(|inner| {
                inner.is_declared || !inner.names.is_empty() || thing.has(Meaning::Word)
            });
        let has_properties = properties(inner).next().is_some();
        if stands_alone && (has_properties || !self.is_strict()) {
            return self.statement(inner);
        }
        let exact =
            thing.part(Meaning::Several).and_then(|quantifier| quantifier.part(Meaning::Exactly));
        let count = thing.part(Meaning::Count).or(exact).and_then(Phrase::formula);
        let is_graph_size =
            matches!(thing.noun(), Some(Noun::Vertex | Noun::Edge)) && count.is_some();
        let is_plain = [Meaning::Word, Meaning::No, Meaning::Owner]
            .into_iter()
            .all(|meaning| !thing.has(meaning))
            && thing.has(Meaning::Several) == exact.is_some();
        let parts = subject.filter(|_| is_plain).map(|subject| {
            let nodes = subject.nodes();
            let noun = if thing.noun() == Some(Noun::Letter)
                || nodes.iter().all(|&id| !layout.is_text(id))
            {
                thing.noun()
            } else {
                Some(Noun::Text)
            };
            Subject { names: subject.names.clone(), ..self.of_nodes(&nodes, noun) }
        });
        let mut findings = self.properties_of(inner, parts.as_ref());
        let size = match (count, subject) {
            _ if is_graph_size && !layout.is_of_parameters => Some(Vec::new()),
            _ if !is_plain => None,
            (Some(count), Some(subject))
                if matches!(
                    thing.noun(),
                    Some(Noun::Letter | Noun::Element | Noun::Integer | Noun::Text | Noun::Vertex)
                ) =>
            {
                self.within(&subject.lengths, &[(Relation::Equal, count)])
                    .or(is_graph_size.then(Vec::new))
            }
            (count, _) => count
                .is_none()
                .then(Vec::new)
                .filter(|_| has_properties || thing.noun() != Some(Noun::Cell)),
        };
        let head = thing.parts.iter().rfind(|part| !is_property(part));
        findings.extend(head.map(|head| Finding::of(head, size)));
        findings
    }
}
