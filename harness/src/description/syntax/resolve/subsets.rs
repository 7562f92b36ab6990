//! Resolves numbers that may have only some values of a range: primes, and elements of a list.

use super::{Resolved, Resolver};
use crate::description::MAX_VALUES;
use crate::description::model::condition::{Condition, Relation};
use crate::description::model::domain::Domain;
use crate::description::model::expr::{Elements, Expr};
use crate::description::model::scope::SeriesDetail;
use crate::description::model::{Range, Shape, Subset};
use crate::description::syntax::lex::Mistake;
use crate::description::syntax::tree::{self, Text};

impl Resolver<'_> {
    pub(super) fn prime(&mut self, written: &tree::Range) -> Resolved<Shape> {
        let Range { low, high } = self.range(written)?;
        let least = self.bounds(&low).0;
        let most = self.bounds(&high).1;
        if low.has_fraction() || high.has_fraction() || most > u64::MAX.into() {
            return Err(Mistake::at(written.span, "a prime is a whole number below 2^64"));
        }
        let widest = Domain::primes(least, most);
        if widest.is_empty() {
            return Err(Mistake::at(written.span, "there is no prime in this range"));
        }
        let smallest = Expr::Whole(widest.nearest(least));
        self.add_implied(Condition::compare(smallest, Relation::AtMost, high.clone()));
        let range = Range { low, high };
        Ok(Shape::Number { range, decimals: 0, parts: Vec::new(), subset: Subset::Primes })
    }

    pub(super) fn element_of(&mut self, list: &Text) -> Resolved<Shape> {
        let elements = self.named_elements(list, SeriesDetail::Counts)?;
        if elements.has_text {
            let help =
                format!("for a letter or a word `c`, write `require count({}, c) > 0`", list.text);
            return Err(
                Mistake::at(list.span, "`element_of` takes a list of numbers").with_help(help)
            );
        }
        let variable = &self.variables[elements.slot];
        // A length may be a variable of its own, which has to be limited before the list is made.
        let length = variable.is_length.then(|| variable.range.high.clone());
        for count in length.into_iter().chain([elements.count[1].clone()]) {
            self.require_at_most(list.span, Expr::Whole(1), count, "this list is always empty")?;
        }
        Ok(self.member_of(&elements))
    }

    /// The shape of a number that is one of these elements.
    pub(super) fn member_of(&self, elements: &Elements) -> Shape {
        let [low, high] = elements.values.clone();
        let mut range = Range { low, high };
        if range.depends_on_index() {
            range = Range {
                low: Expr::Whole(self.bounds(&range.low).0),
                high: Expr::Whole(self.bounds(&range.high).1),
            };
        }
        let subset = Subset::ElementsOf(elements.slot, self.variables[elements.slot].name.clone());
        Shape::Number { range, decimals: elements.decimals, parts: Vec::new(), subset }
    }

    /// For a number with a subset, a limit on how many values it has. A count need not go further
    /// than the length `needed` does.
    pub(super) fn subset_size(&self, shape: &Shape, needed: &Expr) -> Option<Expr> {
        let Shape::Number { range, subset, .. } = shape else { return None };
        match subset {
            Subset::All => None,
            Subset::Primes => {
                let widest = Domain::primes(self.bounds(&range.low).0, self.bounds(&range.high).1);
                let enough = self.bounds(needed).1.min(MAX_VALUES.into());
                Some(Expr::Whole(widest.count_up_to(enough)))
            }
            Subset::ElementsOf(list, _) => {
                Some(self.variables[*list].elements.as_ref()?.count[1].clone())
            }
        }
    }
}
