//! What each kind of clause says.

use super::context::{Context, Finding, joined};
use super::subjects::owner_of;
use super::values::choices_in;
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{Comparison, Expr, Relation};
use crate::derive::model::fact::{Facts, all};

impl Context<'_> {
    pub fn facts_of_clause(&self, clause: &Phrase) -> Facts {
        joined(self.clause(clause))
    }

    /// What each part of the clause says.
    pub fn clause(&self, clause: &Phrase) -> Vec<Finding> {
        match clause.meaning {
            Meaning::Statement => self.statement(clause),
            Meaning::All => clause.children().flat_map(|part| self.clause(part)).collect(),
            Meaning::Continuation => self.properties_of(clause, self.antecedent.as_ref()),
            Meaning::Described => self.findings_of_property(clause, self.antecedent.as_ref()),
            // "There is a string s of n letters" only brings that string in.
            Meaning::Occurs if self.is_remark(clause) => {
                let inner =
                    clause.children().flat_map(|occurrence| occurrence.all(Meaning::Statement));
                let is_declared = |inner: &&Phrase| {
                    self.subject_in(inner).is_some_and(|subject| subject.is_declared)
                };
                inner.filter(is_declared).flat_map(|inner| self.statement(inner)).collect()
            }
            _ => vec![Finding::of(clause, self.simple_clause(clause))],
        }
    }

    fn simple_clause(&self, clause: &Phrase) -> Facts {
        let thing = clause.part(Meaning::Thing);
        match clause.meaning {
            _ if self.is_remark(clause) => Some(Vec::new()),
            Meaning::Overall => Some(Vec::new()),
            Meaning::Chain => self.chain(clause.chain()),
            Meaning::Any => {
                let options =
                    clause.children().map(|option| self.strictly().facts_of_clause(option));
                self.either(options.collect::<Option<_>>()?)
            }
            Meaning::Congruent => {
                let [a, b, modulus] = clause.formulas().try_into().ok()?;
                self.compare(&Comparison::remainder(Expr::minus(a, b), modulus, 0))
            }
            Meaning::AllDistinct => self.distinct(&match thing.or(owner_of(clause)) {
                Some(thing) => self.thing(thing)?,
                None => self.by_noun(Some(Noun::Element), clause)?,
            }),
            Meaning::NeighboursDiffer => {
                all(self.thing(thing?)?.values.iter().map(|value| self.neighbours_differ(value)))
            }
            Meaning::Calls => self.calls(clause),
            Meaning::Frequency => self.frequency(clause),
            Meaning::NeedsContent => self.needs_content(clause),
            Meaning::Occurs | Meaning::Is(_) => self.property(clause, None),
            _ => self.property(clause, self.antecedent.as_ref()),
        }
    }

    /// Amid an explanation, "a = 1" and "k is 0" tell of one case, and restrict nothing.
    pub fn is_remark(&self, phrase: &Phrase) -> bool {
        let is_exact =
            |limit: &Phrase| limit.meaning == Meaning::Exactly && !limit.has(Meaning::LengthOf);
        let has_no_limit =
            |part: &Phrase| self.limits(part).is_some_and(|limits| limits.is_empty());
        let is_equation = |link: &Comparison| link.relation == Relation::Equal;
        !self.is_strict()
            && match phrase.meaning {
                Meaning::Chain => self.aside_at.is_none() && phrase.chain().iter().all(is_equation),
                Meaning::Among => {
                    choices_in(phrase).is_some_and(|all| all.len() == 1)
                        && !phrase.has_inside(Meaning::Span)
                }
                Meaning::Value => phrase.children().all(is_exact),
                Meaning::Occurs => phrase.all(Meaning::Occurrence).all(has_no_limit),
                Meaning::Equal | Meaning::Within | Meaning::StartsWith | Meaning::EndsWith => true,
                _ => false,
            }
    }
}
