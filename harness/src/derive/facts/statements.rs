//! What a subject with its adjectives and predicates says. A predicate may hold a statement of its
//! own: "is a string of length n", "contains distinct integers".

use super::comparisons::relation_of;
use super::context::{Context, Finding, Strictness, Subject, joined};
use super::guards::Guard;
use super::subjects::owner_of;
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Condition, Expr, NodeId, Relation};
use crate::derive::model::fact::{Fact, Facts, all};
use crate::derive::model::layout::ValueType;

/// The adjectives of a statement's subject, and its predicates.
fn properties(statement: &Phrase) -> impl Iterator<Item = &Phrase> {
    statement.all(Meaning::Thing).flat_map(Phrase::properties).chain(statement.properties())
}

/// The last part of a noun phrase that is no adjective. The adjectives have findings of their own.
fn head(thing: &Phrase) -> Option<&Phrase> {
    thing.children().rfind(|part| !part.meaning.is_property())
}

/// The subject of "n is the length of s", which is a name that this clause defines.
fn new_name(statement: &Phrase) -> Option<Subject> {
    let name = statement.part(Meaning::Thing)?.names().next()?.formula()?;
    let is_defined = statement.part(Meaning::Value)?.part(Meaning::Exactly)?.has(Meaning::LengthOf);
    is_defined.then(|| Subject { values: vec![name], ..Subject::default() })
}

/// In "the nonzero elements are distinct", the adjective picks some of them.
fn picking_adjective(thing: &Phrase) -> Option<&Phrase> {
    let picks = |part: &&Phrase| {
        matches!(part.meaning, Meaning::Even | Meaning::Odd) || relation_of(part).is_some()
    };
    let mut all = thing.children().filter(picks);
    all.next().filter(|_| all.next().is_none() && !thing.has(Meaning::Names))
}

impl Context<'_> {
    pub fn statement(&self, statement: &Phrase) -> Vec<Finding> {
        let subject = self.subject_in(statement).or_else(|| new_name(statement));
        let subject = subject.as_ref();
        let Some(thing) = statement.part(Meaning::Thing) else {
            return self.required(statement, subject);
        };
        let whole = |facts: Facts| vec![Finding::of(statement, facts)];
        let is_declared = subject.is_some_and(|subject| subject.is_declared);
        let has_predicate = statement.properties().next().is_some();
        if !is_declared && (thing.has(Meaning::No) || thing.has(Meaning::Several)) {
            return whole(subject.and_then(|subject| self.quantified(statement, thing, subject)));
        } else if let Some((adjective, subject)) = picking_adjective(thing).zip(subject)
            && has_predicate
            && !is_declared
            && self.is_strict()
        {
            return whole(self.of_picked(statement, adjective, subject));
        } else if subject.is_none() && self.is_of_task(thing) {
            return Vec::new();
        }
        let mut findings = self.required(statement, subject);
        if let Some(owner) = owner_of(thing) {
            let of_owner = owner.properties().flat_map(|adjective| {
                self.findings_of_property(adjective, self.thing(owner).as_ref())
            });
            // "The edges of the tree" may only mention that tree.
            findings.extend(of_owner.filter(|finding| finding.facts.is_some() || !has_predicate));
        }
        findings
    }

    /// In a contest's story, a name that the input lacks belongs to the task.
    fn is_of_task(&self, thing: &Phrase) -> bool {
        let is_named =
            thing.has(Meaning::Names) && thing.noun().is_some_and(|noun| noun != Noun::Graph);
        is_named && self.strictness == Strictness::Story && !self.layout.is_of_parameters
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
        let antecedent = subject.cloned().or(self.antecedent.clone());
        let context = Context { antecedent, ..self.clone() };
        properties(statement)
            .flat_map(|property| context.findings_of_property(property, subject))
            .collect()
    }

    /// The predicates hold for those elements that the adjective picks.
    fn of_picked(&self, statement: &Phrase, adjective: &Phrase, subject: &Subject) -> Facts {
        let mut guard = Guard::default();
        guard.conditions.push(self.as_condition(&self.property(adjective, Some(subject))?)?);
        let each = statement
            .properties()
            .map(|predicate| joined(self.findings_of_property(predicate, Some(subject))));
        self.guarded(&guard, all(each)?)
    }

    /// "No character is `a`", "at least two elements are positive".
    fn quantified(&self, statement: &Phrase, thing: &Phrase, subject: &Subject) -> Facts {
        let facts_of =
            |subject: &Subject| joined(self.strictly().properties_of(statement, Some(subject)));
        let Some(quantifier) = thing.part(Meaning::Several) else {
            return self.negated_for_each(subject, facts_of);
        };
        let facts = facts_of(subject)?;
        let limits = match quantifier.text() {
            "" => self.limits(quantifier)?,
            _ => vec![(Relation::Equal, quantifier.formula()?)],
        };
        let is_some = limits == [(Relation::AtLeast, Expr::Whole(1))];
        match self.as_condition(&facts)? {
            // "At least one of a and b".
            Condition::All(each) if is_some && subject.names.len() == each.len() => {
                self.either(each.into_iter().map(|condition| vec![condition.into()]).collect())
            }
            condition => self.counted(&condition, owner_of(thing).map(|_| subject), &limits),
        }
    }

    pub fn findings_of_property(
        &self,
        property: &Phrase,
        subject: Option<&Subject>,
    ) -> Vec<Finding> {
        let inner = property.all(Meaning::Statement);
        let is_remark = self.is_remark(property) && !subject.is_some_and(Subject::is_length);
        match property.meaning {
            Meaning::Described => inner.flat_map(|inner| self.described(inner, subject)).collect(),
            Meaning::Holds => inner.flat_map(|inner| self.held(inner, subject)).collect(),
            Meaning::All | Meaning::Any => self.clause(property),
            _ if is_remark => vec![Finding::of(property, Some(Vec::new()))],
            _ => vec![Finding::of(property, self.property(property, subject))],
        }
    }

    /// The subject is what the inner statement describes.
    fn described(&self, inner: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let Some(thing) = inner.part(Meaning::Thing) else { return vec![Finding::of(inner, None)] };
        let may_bring_in =
            subject.is_some_and(|subject| subject.is(&[Noun::Line]) || subject.is_declared);
        if may_bring_in && !self.declared_by(thing).is_empty() {
            return self.statement(inner);
        }
        let is_rearranged = thing.has(Meaning::Permutation) || thing.has(Meaning::Rearranged);
        if is_rearranged && let Some((subject, source)) = subject.zip(self.named_owner(thing)) {
            let each =
                subject.nodes().into_iter().map(|id| self.rearranged(id, source.values.first()?));
            return vec![Finding::of(inner, all(each))];
        }
        let of_noun = self.is_a(thing, subject);
        // What is said of something else, as in "the cost of different sweets", is not said of the
        // subject.
        let is_alike = of_noun.is_some()
            || !thing.has(Meaning::Word)
            || thing.has(Meaning::Permutation)
            || thing.noun().is_some() && self.is_strict();
        let noun =
            thing.noun().filter(|noun| [Noun::Letter, Noun::Point, Noun::Pair].contains(noun));
        let subject =
            subject.filter(|_| is_alike).map(|subject| subject.as_noun(noun.or(subject.noun)));
        let mut findings = self.properties_of(inner, subject.as_ref());
        if self.strictness != Strictness::Story {
            findings.extend(head(thing).map(|head| Finding::of(head, of_noun)));
        }
        findings
    }

    /// What the noun of "is a string" or "is an element of a" says.
    fn is_a(&self, thing: &Phrase, subject: Option<&Subject>) -> Facts {
        let is_other = thing.has(Meaning::Word)
            || thing.has(Meaning::Position)
            || thing.noun() == Some(Noun::Answer);
        match (subject, thing.noun(), owner_of(thing)) {
            _ if is_other => None,
            (Some(subject), Some(Noun::Text), None)
                if subject.is_whole() && !subject.names.is_empty() =>
            {
                let is_unknown = |id: &NodeId| self.layout[*id].value_type == ValueType::Unknown;
                Some(subject.nodes().into_iter().filter(is_unknown).map(Fact::Text).collect())
            }
            (_, _, None) => Some(Vec::new()),
            (_, _, Some(owner)) if owner.noun() == Some(Noun::Graph) => Some(Vec::new()),
            (Some(subject), Some(Noun::Element | Noun::Integer | Noun::Vertex), _)
                if self.is_strict() =>
            {
                self.elements_of(subject, &self.named_owner(thing)?)
            }
            _ => None,
        }
    }

    /// The subject holds what the inner statement describes.
    fn held(&self, inner: &Phrase, subject: Option<&Subject>) -> Vec<Finding> {
        let Some(thing) = inner.children().find(|part| part.meaning.is_subject()) else {
            return Vec::new();
        };
        let is_known =
            |held: Subject| held.is_declared || !held.names.is_empty() || thing.has(Meaning::Word);
        let stands_alone = thing.meaning != Meaning::Thing
            || subject.is_some_and(|subject| subject.is(&[Noun::Line]))
            || self.thing(thing).is_some_and(is_known);
        let has_properties = properties(inner).next().is_some();
        if stands_alone && (has_properties || !self.is_strict()) {
            return self.statement(inner);
        }
        let exact = thing.part(Meaning::Several).and_then(|several| several.part(Meaning::Exactly));
        let is_all_of_it =
            [Meaning::Word, Meaning::No, Meaning::Owner].iter().all(|&part| !thing.has(part))
                && thing.has(Meaning::Several) == exact.is_some();
        let parts =
            subject.filter(|_| is_all_of_it).map(|subject| self.parts_of(subject, thing.noun()));
        let size = match thing.part(Meaning::Count).or(exact).and_then(Phrase::formula) {
            Some(count) => self.size(subject.filter(|_| is_all_of_it), thing.noun(), count),
            // "Contains a cell" has to mean some kind of cell.
            None => (is_all_of_it && (has_properties || thing.noun() != Some(Noun::Cell)))
                .then(Vec::new),
        };
        let mut findings = self.properties_of(inner, parts.as_ref());
        findings.extend(head(thing).map(|head| Finding::of(head, size)));
        findings
    }

    /// The elements or the letters of the subject.
    fn parts_of(&self, subject: &Subject, noun: Option<Noun>) -> Subject {
        let nodes = subject.nodes();
        let are_strings =
            noun != Some(Noun::Letter) && nodes.iter().any(|&id| self.layout.is_text(id));
        let noun = if are_strings { Some(Noun::Text) } else { noun };
        Subject { names: subject.names.clone(), ..self.of_nodes(&nodes, noun) }
    }

    /// The subject holds so many of this noun.
    fn size(&self, subject: Option<&Subject>, noun: Option<Noun>, count: Expr) -> Facts {
        use Noun::*;
        let length = || self.within(&subject?.lengths, &[(Relation::Equal, count)]);
        match noun? {
            // The lines of the input already say how large a graph is.
            Vertex | Edge if !self.layout.is_of_parameters => Some(Vec::new()),
            Vertex => subject.and(length().or(Some(Vec::new()))),
            Letter | Element | Integer | Text => length(),
            _ => None,
        }
    }
}
