//! What a comparison says of the nodes of the layout.

use super::context::Context;
use crate::derive::grammar::{Meaning, Noun, Phrase};
use crate::derive::model::expr::{
    Comparison, Condition, Expr, Function, NodeId, Operator, Quantity, Relation,
};
use crate::derive::model::fact::{Fact, Facts, Trait, all};

/// The relation of a phrase such as "at most 5".
pub fn relation_of(limit: &Phrase) -> Option<Relation> {
    Some(match limit.meaning {
        Meaning::AtMost => Relation::AtMost,
        Meaning::Below => Relation::Below,
        Meaning::AtLeast => Relation::AtLeast,
        Meaning::Above => Relation::Above,
        Meaning::Exactly => Relation::Equal,
        Meaning::Unequal => Relation::Unequal,
        _ => return None,
    })
}

/// A relation, and the amount on its right side.
pub type Limit = (Relation, Expr);

/// For `a_i` and `a_{i+1}`, the node and the step. For `a_i` and `a_j` there is no step.
fn same_node(left: &Expr, right: &Expr) -> Option<(NodeId, Option<i128>)> {
    let quantity = left
        .quantity()
        .filter(|quantity| Some(*quantity) == right.quantity() && !quantity.is_length)?;
    let (first, outer) = left.indices().split_last()?;
    let (second, other_outer) = right.indices().split_last()?;
    let ((Expr::Each(a), from), (Expr::Each(b), to)) = (first.offset(), second.offset()) else {
        return None;
    };
    let step = (a == b).then_some(to - from);
    (outer == other_outer && step.is_none_or(|step| step.abs() == 1))
        .then_some((quantity.node, step))
}

/// The node that a comparison of two of its elements orders, and how.
fn order_of(comparison: &Comparison) -> Option<(NodeId, Vec<Trait>)> {
    let (id, step) =
        same_node(&comparison.left, &comparison.right).filter(|_| !comparison.is_implied)?;
    let order = if step.is_none_or(|step| step > 0) { Trait::Rising } else { Trait::Falling };
    let traits = match comparison.relation {
        Relation::AtMost => vec![order],
        Relation::Below => vec![order, Trait::Distinct],
        Relation::Unequal if step.is_none() => vec![Trait::Distinct],
        _ => return None,
    };
    Some((id, traits))
}

impl Context<'_> {
    /// The limits that the phrase is or has. Their names are left as they are, as one may be new.
    pub fn limits(&self, phrase: &Phrase) -> Option<Vec<Limit>> {
        let parts = [phrase].into_iter().chain(phrase.children());
        let limit = |part: &Phrase, relation: Relation| {
            let measured =
                || self.subject_in(part).filter(|amount| amount.values.len() == 1)?.values.pop();
            Some((relation, part.formula().or_else(measured)?))
        };
        parts.filter_map(|part| Some(limit(part, relation_of(part)?))).collect()
    }

    /// Each of the values is within each of the limits.
    pub fn within(&self, values: &[Expr], limits: &[Limit]) -> Facts {
        all(values.iter().flat_map(|value| {
            limits.iter().map(|(relation, amount)| {
                self.compare(&Comparison::new(value.clone(), *relation, amount.clone()))
            })
        }))
    }

    pub fn chain(&self, chain: &[Comparison]) -> Facts {
        let each: Vec<Facts> = chain
            .iter()
            .map(|link| self.compare(link).or(link.is_implied.then(Vec::new)))
            .collect();
        // The rest may be understood once these names are.
        let aliases =
            each.iter().flatten().flatten().filter(|fact| matches!(fact, Fact::Alias(..)));
        let aliases: Vec<Fact> = aliases.cloned().collect();
        all(each).or((!aliases.is_empty()).then_some(aliases))
    }

    /// `None` if it has a name that is unknown.
    pub fn compare(&self, comparison: &Comparison) -> Facts {
        let Comparison { left, relation, right, .. } = comparison;
        if let Some(alias) = self.alias(comparison) {
            return Some(vec![alias]);
        }
        // `edges[i] = [u, v]` names the columns, and so does `x_i = queries[i][1]`.
        let names_columns =
            right.is_call_of(Function::Tuple) && !right.operands().iter().any(Expr::is_constant);
        if *relation == Relation::Equal && matches!(left, Expr::Name(..)) && names_columns {
            return Some(Vec::new());
        }
        let sides = self.resolve(&[left.clone(), right.clone()]);
        if sides.iter().any(|sides| self.may_be_half(right, sides)) {
            return None;
        } else if let Some(lists) = self.whole_lists(comparison, &sides) {
            return Some(vec![Fact::Compare(lists)]);
        }
        // Rows differ as wholes.
        let columns: Option<Vec<NodeId>> =
            sides.iter().map(|pair| Some(same_node(&pair[0], &pair[1])?.0)).collect();
        if let Some(columns @ [first, second, ..]) = columns.as_deref()
            && *relation == Relation::Unequal
            && self.layout[*first].parent == self.layout[*second].parent
        {
            return Some(vec![Fact::Key(columns.to_vec())]);
        }
        let is_cap = *relation != Relation::Equal && right.is_constant();
        let resolved = |pair: &Vec<Expr>| {
            comparison
                .with_sides(self.with_totals(&pair[0], is_cap), self.with_totals(&pair[1], false))
        };
        all(sides.iter().map(|pair| self.simplified(resolved(pair))))
    }

    /// Copied flat, `k ≤ n2` has a square or a half. Only a sample past the half shows which.
    fn may_be_half(&self, written: &Expr, sides: &[Expr]) -> bool {
        let most = |side: &Expr| Some(self.layout[side.quantity()?.node].seen.values?.1);
        let (Expr::Name(..), Expr::Binary(Operator::Power, power)) = (written, &sides[1]) else {
            return false;
        };
        most(&sides[0]).zip(most(&power[0])).is_some_and(|(bounded, base)| 2.0 * bounded <= base)
    }

    /// In `a ≠ b`, two lists differ as wholes, and not in every element.
    fn whole_lists(&self, comparison: &Comparison, sides: &[Vec<Expr>]) -> Option<Comparison> {
        let whole = |written: &Expr, resolved: &Expr| {
            let node = resolved.node()?;
            let is_bare = matches!(written, Expr::Name(_, indices) if indices.is_empty());
            (is_bare && self.layout.is_list(self.layout[node].parent)).then(|| Expr::all_of(node))
        };
        let ([sides], Relation::Unequal) = (sides, comparison.relation) else { return None };
        Some(
            comparison.with_sides(
                whole(&comparison.left, &sides[0])?,
                whole(&comparison.right, &sides[1])?,
            ),
        )
    }

    /// `n == nums.length` gives a meaning to a name that had none.
    fn alias(&self, comparison: &Comparison) -> Option<Fact> {
        let mut sides = comparison
            .both_ways()
            .into_iter()
            .filter(|(_, relation, _)| *relation == Relation::Equal);
        sides.find_map(|(side, _, other)| {
            let (side, offset) = side.offset();
            let (name, factor) = match (side, side.operands()) {
                (Expr::Binary(Operator::Multiply, _), [factor, name]) if factor.is_constant() => {
                    (name, factor.clone())
                }
                _ => (side, Expr::Whole(1)),
            };
            let Expr::Name(base, indices) = name else { return None };
            let is_free =
                self.meanings(name).is_none() && indices.is_empty() && base != "i" && base != "j";
            let value = self.meanings(other)?.pop()?;
            let is_length = value.quantities().iter().any(|quantity| quantity.is_length);
            let value = Expr::binary(Operator::Divide, value.plus(-offset), factor);
            (is_free && is_length).then(|| Fact::Alias(base.clone(), value))
        })
    }

    /// A sum of what is no list's elements is one over the whole input. So is any sum with a cap,
    /// if the sentence speaks of all the tests.
    fn with_totals(&self, expr: &Expr, is_capped: bool) -> Expr {
        let is_element =
            |term: &Expr| term.node().is_some_and(|id| self.layout.list_of(id).is_some());
        let operands = expr.operands().iter();
        let is_total = self.is_overall && is_capped || !operands.clone().all(is_element);
        if expr.is_call_of(Function::Sum) && is_total {
            let terms = operands.flat_map(|term| term.operands_if(Function::Sum));
            return Expr::Call(Function::Total, terms.cloned().collect());
        }
        expr.with_operands(operands.map(|operand| self.with_totals(operand, is_capped)).collect())
    }

    /// Says a comparison in the words of a description, where it has such.
    fn simplified(&self, comparison: Comparison) -> Facts {
        use Relation::*;
        let layout = self.layout;
        let Comparison { left, relation, right, .. } = &comparison;
        if let Some(facts) = self.of_opening_word(&comparison) {
            return facts;
        }
        let is_tuple = |side: &Expr| side.is_call_of(Function::Tuple);
        let is_row_length =
            |length: &Quantity| length.is_length && layout.list_of(length.node).is_some();
        let special = match (left, relation, right) {
            _ if self.is_of_indices(&comparison) || comparison.quantities().is_empty() => {
                Some(Vec::new())
            }
            (Expr::Of(length, _), Equal, _) if left == right && is_row_length(length) => {
                Some(vec![Fact::Uniform(length.node)])
            }
            _ if left == right => Some(Vec::new()),
            (Expr::Call(Function::Abs, inner), AtMost | Below, _)
                if inner[0].as_quantity().is_some() =>
            {
                let low =
                    comparison.with_sides(Expr::Whole(0).minus(right.clone()), inner[0].clone());
                let high = comparison.with_sides(inner[0].clone(), right.clone());
                Some(vec![Fact::Compare(low), Fact::Compare(high)])
            }
            (Expr::Whole(0), AtMost, Expr::Call(Function::Abs, _)) => Some(Vec::new()),
            _ if is_tuple(left) && is_tuple(right) => {
                return self.of_tuples(left.operands(), *relation, right.operands());
            }
            (_, Unequal, _) => self.two_lists(left, right).map(|[a, b]| vec![Fact::Disjoint(a, b)]),
            _ => None,
        };
        match order_of(&comparison).filter(|_| special.is_none()) {
            Some((id, traits)) => {
                self.ordered(id, &traits, layout.is_letter(left).then_some(Noun::Letter))
            }
            None => special.or(Some(vec![Fact::Compare(comparison)])),
        }
    }

    /// Whether it only says where an index runs, as `j ≤ k_i` does and `a_i ≤ i` does not.
    pub fn is_of_indices(&self, comparison: &Comparison) -> bool {
        let parts = comparison.parts();
        let is_row_length = |part: &Expr| {
            part.quantity().is_some_and(|quantity| {
                quantity.is_length && self.layout.item(self.layout[quantity.node].parent).is_some()
            })
        };
        let is_used = |index: &Expr| {
            parts.iter().any(|part| {
                !is_row_length(part)
                    && part.indices().iter().any(|used| used.parts().contains(&index))
            })
        };
        parts.iter().any(|part| matches!(part, Expr::Each(_)) && !is_used(part))
    }

    /// The two lists of `a_i` and `b_j`, whose indices run apart.
    fn two_lists(&self, left: &Expr, right: &Expr) -> Option<[NodeId; 2]> {
        let list = |side: &Expr| {
            let node = side.node().filter(|_| side.indices().len() == 1)?;
            Some(self.layout[node].parent).filter(|&list| self.layout.is_list(list))
        };
        Some([list(left)?, list(right)?])
            .filter(|[a, b]| a != b && left.indices() != right.indices())
    }

    fn of_tuples(&self, lefts: &[Expr], relation: Relation, rights: &[Expr]) -> Facts {
        (lefts.len() == rights.len()).then_some(())?;
        let columns = |rights: &mut dyn Iterator<Item = &Expr>| -> Option<Vec<NodeId>> {
            lefts.iter().zip(rights).map(|(a, b)| Some(same_node(a, b)?.0)).collect()
        };
        let each = lefts
            .iter()
            .zip(rights)
            .map(|(a, b)| Condition::Compare(Comparison::new(a.clone(), relation, b.clone())));
        Some(match (relation, columns(&mut rights.iter()), columns(&mut rights.iter().rev())) {
            (Relation::Equal, ..) => each.map(Fact::from).collect(),
            (Relation::Unequal, Some(columns), _) => vec![Fact::Key(columns)],
            // No edge is the reverse of another.
            (Relation::Unequal, _, Some(columns)) => {
                vec![Fact::Is(self.layout.list_of(columns[0])?, Trait::NoRepeats)]
            }
            (Relation::Unequal, ..) => vec![Condition::any(each.collect()).into()],
            _ => return None,
        })
    }

    /// A bound on the word that opens a query says nothing new if each form meets it.
    fn of_opening_word(&self, comparison: &Comparison) -> Option<Facts> {
        let mut sides = comparison.both_ways().into_iter();
        let choice = sides.find_map(|(side, ..)| {
            side.quantity().filter(|quantity| self.layout.is_choice(quantity.node))
        })?;
        let options = self.options_where(&Condition::Compare(comparison.clone()));
        Some(
            options
                .filter(|options| options == self.layout.fields(choice.node))
                .map(|_| Vec::new()),
        )
    }
}
