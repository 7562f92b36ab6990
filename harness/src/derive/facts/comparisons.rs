//! What a comparison says of the things of the layout.

use super::subjects::View;
use super::{Fact, all};
use crate::derive::grammar::clauses::Subject;
use crate::derive::model::expr::{Comparison, Expr, Function};
use crate::derive::phrases::Trait;

impl View<'_> {
    /// `None` if it has a name that is unknown. `is_overall` makes its sums those over all tests.
    pub fn compare(&self, comparison: &Comparison, is_overall: bool) -> Option<Vec<Fact>> {
        if let Some(alias) = self.alias(comparison) {
            return Some(vec![alias]);
        }
        // `edges[i] = [u, v]` names the columns.
        if let (Expr::Name(..), '=', Expr::Call(Function::Tuple, all)) =
            (&comparison.left, comparison.sign, &comparison.right)
            && !all.iter().any(Expr::is_constant)
        {
            return Some(Vec::new());
        }
        let sides = self.resolve(&[comparison.left.clone(), comparison.right.clone()]);
        // Rows differ as wholes.
        let columns: Option<Vec<usize>> =
            sides.iter().map(|own| Some(same_thing(&own[0], &own[1])?.0)).collect();
        if let Some(columns @ [first, second, ..]) =
            columns.as_deref().filter(|_| comparison.sign == '≠')
            && self.layout[*first].parent == self.layout[*second].parent
        {
            return Some(vec![Fact::Key(columns.to_vec())]);
        }
        let side = |own: &Expr| self.with_totals(own, is_overall);
        all(sides
            .iter()
            .map(|own| self.resolved(comparison.with_sides(side(&own[0]), side(&own[1])))))
    }

    /// "`a_i ≠ a_j` or `b_i ≠ b_j`".
    pub fn key<'c>(&self, options: impl Iterator<Item = &'c Comparison>) -> Option<Fact> {
        let column = |own: &Comparison| {
            let sides = self
                .resolve(&[own.left.clone(), own.right.clone()])
                .pop()
                .filter(|_| own.sign == '≠')?;
            same_thing(&sides[0], &sides[1]).filter(|(_, step)| step.is_none()).map(|(id, _)| id)
        };
        options.map(column).collect::<Option<_>>().map(Fact::Key)
    }

    /// `n == nums.length` gives a meaning to a name that had none.
    fn alias(&self, Comparison { left, sign, right, .. }: &Comparison) -> Option<Fact> {
        [(left, right), (right, left)].into_iter().filter(|_| *sign == '=').find_map(
            |(own, other)| {
                let (own, offset) = own.offset();
                let (name, factor) = match own {
                    Expr::Binary('*', parts) if parts[0].is_constant() => {
                        (&parts[1], parts[0].clone())
                    }
                    _ => (own, Expr::Whole(1)),
                };
                let Expr::Name(base, indices) = name else { return None };
                let is_free = self
                    .resolve(std::slice::from_ref(name))
                    .concat()
                    .iter()
                    .all(|own| *own == Expr::Each('k'));
                let value = self.resolve(std::slice::from_ref(other)).pop()?.pop()?;
                let is_length = value.quantities().iter().any(|own| own.is_length);
                (is_free && indices.is_empty() && is_length).then(|| {
                    Fact::Alias(base.clone(), Expr::binary('/', value.plus(-offset), factor))
                })
            },
        )
    }

    /// A sum of what is no list's elements is one over the whole input.
    fn with_totals(&self, expr: &Expr, is_overall: bool) -> Expr {
        let is_element = |term: &Expr| {
            term.as_quantity()
                .is_some_and(|own| !own.is_length && self.layout.list_of(own.thing).is_some())
        };
        match expr {
            Expr::Call(Function::Sum, terms) if is_overall || !terms.iter().all(is_element) => {
                let inner = |term: &Expr| {
                    if let Expr::Call(Function::Sum, inner) = term {
                        inner.clone()
                    } else {
                        vec![term.clone()]
                    }
                };
                Expr::Call(Function::Total, terms.iter().flat_map(inner).collect())
            }
            _ => expr.with_operands(
                expr.operands().iter().map(|own| self.with_totals(own, is_overall)).collect(),
            ),
        }
    }

    fn resolved(&self, comparison: Comparison) -> Option<Vec<Fact>> {
        let Comparison { left, sign, right, is_implied } = &comparison;
        let has_element = comparison.parts().iter().any(|own| matches!(own, Expr::Of(quantity, at) if !at.is_empty() && (!quantity.is_length || self.layout.item(self.layout[quantity.thing].parent).is_none())));
        let has_index = comparison.parts().iter().any(|own| matches!(own, Expr::Each(_)));
        let facts = match (left, *sign, right) {
            // It only says where an index runs.
            _ if has_index && !has_element || comparison.quantities().is_empty() => Vec::new(),
            (Expr::Of(own, _), '=', _)
                if left == right && own.is_length && self.layout.list_of(own.thing).is_some() =>
            {
                vec![Fact::Uniform(own.thing)]
            }
            _ if left == right => Vec::new(),
            (Expr::Call(Function::Abs, inner), '≤' | '<', _)
                if inner[0].as_quantity().is_some() =>
            {
                let negated = Expr::binary('-', Expr::Whole(0), right.clone());
                [(negated, inner[0].clone()), (inner[0].clone(), right.clone())]
                    .map(|(low, high)| Fact::Compare(comparison.with_sides(low, high)))
                    .into()
            }
            (Expr::Whole(0), '≤', Expr::Call(Function::Abs, _)) => Vec::new(),
            (Expr::Call(Function::Tuple, lefts), '≠', Expr::Call(Function::Tuple, rights))
                if lefts.len() == rights.len() =>
            {
                let pairs = || lefts.iter().zip(rights);
                let columns: Option<Vec<usize>> =
                    pairs().map(|(a, b)| Some(same_thing(a, b)?.0)).collect();
                let differing =
                    pairs().map(|(a, b)| vec![Comparison::new(a.clone(), '≠', b.clone())]);
                vec![columns.map_or_else(|| Fact::Either(differing.collect()), Fact::Key)]
            }
            _ => {
                let Some((id, step)) =
                    same_thing(left, right).filter(|_| !is_implied && *sign != '=')
                else {
                    return Some(vec![Fact::Compare(comparison)]);
                };
                let order =
                    if step.is_none_or(|step| step > 0) { Trait::Rising } else { Trait::Falling };
                let traits = match (sign, step) {
                    ('≠', Some(_)) => return Some(vec![Fact::Compare(comparison)]),
                    ('≠', None) => vec![Trait::Distinct],
                    ('<', _) => vec![order, Trait::Distinct],
                    _ => vec![order],
                };
                self.ordered(id, &traits, &Subject::default(), &[])?
            }
        };
        Some(facts)
    }
}

/// For `a_i` and `a_{i+1}`: the thing and the step. For `a_i` and `a_j` there is no step.
fn same_thing(left: &Expr, right: &Expr) -> Option<(usize, Option<i128>)> {
    let (Expr::Of(own, first), Expr::Of(other, second)) = (left, right) else { return None };
    let ((first, rest), (second, others)) = (first.split_last()?, second.split_last()?);
    let ((Expr::Each(a), from), (Expr::Each(b), to)) = (first.offset(), second.offset()) else {
        return None;
    };
    let step = (a == b).then_some(to - from);
    (own == other && !own.is_length && rest == others && step.is_none_or(|step| step.abs() == 1))
        .then_some((own.thing, step))
}
