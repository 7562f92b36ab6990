//! Turns comparisons into the bounds of each quantity, in terms of earlier ones.

use crate::derive::model::expr::{
    Comparison, Condition, Expr, Function, NodeId, Operator, Quantity, Relation,
};
use crate::derive::model::fact::Fact;
use crate::derive::model::layout::Layout;
use std::collections::HashMap;

/// Through so many other quantities one bound is compared with another.
const MAX_STEPS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low,
    High,
}

/// How a limit is known. A weaker one serves only where the stronger ones are lacking.
#[derive(Clone, Copy, PartialEq)]
enum Strength {
    Stated,
    /// It follows from something that is stated.
    Implied,
    /// It holds in some cases, or for some elements.
    Sometimes,
}

struct Limit {
    quantity: Quantity,
    side: Side,
    expr: Expr,
    strength: Strength,
}

pub struct Bounds<'a> {
    layout: &'a Layout,
    order: Vec<NodeId>,
    /// Of each node, for a bound that it may not reach.
    decimals: Vec<u32>,
    limits: Vec<Limit>,
    /// The low and the high bounds of each quantity.
    settled: HashMap<Quantity, [Vec<Expr>; 2]>,
}

impl<'a> Bounds<'a> {
    /// Also returns the comparisons that no bound says.
    pub fn new(
        layout: &'a Layout,
        comparisons: &[&Comparison],
        conditions: &[&Condition],
        decimals: Vec<u32>,
    ) -> (Bounds<'a>, Vec<Comparison>) {
        let mut bounds = Bounds {
            layout,
            order: layout.in_order(),
            decimals,
            limits: Vec::new(),
            settled: HashMap::new(),
        };
        let counted = layout
            .ids()
            .filter_map(|id| Some(Comparison::equal(layout.length(id), layout[id].count.clone()?)));
        let mut unsaid = Vec::new();
        for comparison in counted.chain(comparisons.iter().copied().cloned()) {
            let strength = if comparison.is_implied { Strength::Implied } else { Strength::Stated };
            if !bounds.add(&comparison, strength) && !comparison.is_implied {
                unsaid.push(comparison);
            }
        }
        let in_conditions = conditions.iter().flat_map(|condition| condition.comparisons());
        in_conditions.chain(&unsaid).for_each(|comparison| bounds.add_for_all(comparison));
        for quantity in
            layout.in_order().into_iter().flat_map(|id| [Quantity::length(id), Quantity::value(id)])
        {
            let sides = [Side::Low, Side::High].map(|side| bounds.settle(quantity, side));
            bounds.settled.insert(quantity, sides);
        }
        unsaid.retain(|comparison| !bounds.goes_without_saying(comparison));
        (bounds, unsaid)
    }

    /// What holds in some cases, or for one element, gives a bound where there is no other.
    fn add_for_all(&mut self, comparison: &Comparison) {
        let layout = self.layout;
        let Comparison { left, relation, right, .. } = comparison;
        let of_all = |side: &Expr| {
            side.quantity().map_or(side.clone(), |quantity| layout.element(quantity, Vec::new()))
        };
        let relation = match (relation, left.indices().last()) {
            // The first element can only bound the others from below, and the last from above.
            (Relation::Equal, Some(index)) if index.is_constant() => Relation::AtLeast,
            (Relation::Equal, Some(index)) if !index.has_index() => Relation::AtMost,
            _ => *relation,
        };
        if !layout.is_letter(left) && !layout.is_letter(right) {
            self.add(&Comparison::new(of_all(left), relation, of_all(right)), Strength::Sometimes);
        }
    }

    /// `1 ≤ n * m` does, if both are at least 1.
    fn goes_without_saying(&self, Comparison { left, relation, right, .. }: &Comparison) -> bool {
        *relation == Relation::AtMost && *left == Expr::Whole(1) && self.is_positive(right)
    }

    fn is_positive(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Binary(Operator::Multiply | Operator::Add, parts)
            | Expr::Call(Function::Sum | Function::Total, parts)
                if expr.offset().1 == 0 =>
            {
                parts.iter().all(|part| self.is_positive(part))
            }
            // A length with no lower bound is taken to be at least 1.
            Expr::Of(length, _) if self.of(*length, Side::Low).is_empty() => {
                length.is_length || self.layout.is_count(length.node)
            }
            _ => self.is_at_most(&Expr::Whole(1), expr),
        }
    }

    /// All of them hold.
    pub fn of(&self, quantity: Quantity, side: Side) -> &[Expr] {
        self.settled.get(&quantity).map_or(&[], |sides| &sides[side as usize])
    }

    pub fn ends(&self, quantity: Quantity) -> [&[Expr]; 2] {
        [Side::Low, Side::High].map(|side| self.of(quantity, side))
    }

    /// A value that is taken from a list or a tree has the bounds of that. These are its others.
    pub fn beyond_source(&self, fact: &Fact) -> Vec<Comparison> {
        let layout = self.layout;
        let (Fact::InTree(taken, source) | Fact::Shuffled(taken, source)) = *fact else {
            return Vec::new();
        };
        let [taken, source] = [taken, source].map(|id| layout.item(id).unwrap_or(id));
        let [lows, highs] = self.ends(Quantity::value(taken));
        let lows = lows.iter().filter(|low| !self.is_at_most(low, &layout.value(source)));
        let highs = highs.iter().filter(|high| !self.is_at_most(&layout.value(source), high));
        let lows = lows.map(|low| Comparison::at_most(low.clone(), layout.value(taken)));
        lows.chain(highs.map(|high| Comparison::at_most(layout.value(taken), high.clone())))
            .collect()
    }

    /// Whether something bounds it on this side in every case.
    pub fn is_always_bounded(&self, quantity: Quantity, side: Side) -> bool {
        self.limits.iter().any(|limit| {
            (limit.quantity, limit.side) == (quantity, side)
                && limit.strength != Strength::Sometimes
        })
    }

    /// The one value that it has.
    pub fn exact(&self, quantity: Quantity) -> Option<&Expr> {
        let [lows, highs] = self.ends(quantity);
        lows.iter().find(|low| highs.contains(low))
    }

    /// Where it comes in the input. A node's length comes before its value.
    pub fn rank(&self, quantity: Quantity) -> (Option<usize>, bool) {
        (self.order.iter().position(|&id| id == quantity.node), !quantity.is_length)
    }

    /// Returns whether bounds say all of it.
    fn add(&mut self, comparison: &Comparison, strength: Strength) -> bool {
        let mut is_said = false;
        for (bounded, relation, other) in comparison.both_ways() {
            let sides: &[Side] = match relation {
                Relation::Unequal => &[],
                Relation::Equal => &[Side::High, Side::Low],
                Relation::AtMost | Relation::Below => &[Side::High],
                Relation::AtLeast | Relation::Above => &[Side::Low],
            };
            let is_strict = matches!(relation, Relation::Below | Relation::Above);
            for &side in sides {
                let tightest = if side == Side::High { Function::Min } else { Function::Max };
                let is_several = other.is_call_of(tightest)
                    && other.operands().len() > 1
                    && relation != Relation::Equal;
                let others =
                    if is_several { other.operands() } else { std::slice::from_ref(other) };
                let unsaid = others
                    .iter()
                    .filter(|other| !self.limit(bounded, side, other, is_strict, strength));
                is_said |= unsaid.count() == 0;
            }
        }
        is_said
    }

    /// `other` bounds `bounded` on this side. Returns whether that is the bound of a quantity.
    fn limit(
        &mut self,
        bounded: &Expr,
        side: Side,
        other: &Expr,
        is_strict: bool,
        strength: Strength,
    ) -> bool {
        let (base, offset) = bounded.offset();
        let Some(quantity) = base.as_quantity() else {
            if strength != Strength::Sometimes {
                self.limit_parts(base, side, &other.clone().plus(-offset));
            }
            return false;
        };
        let places = if quantity.is_length { 0 } else { self.decimals[quantity.node] };
        let expr = inclusive(other.clone(), side, is_strict, places).plus(-offset);
        let has_other_index =
            expr.has(|part| matches!(part, Expr::Each(_)) && Some(part) != base.indices().last());
        let is_of_text = !quantity.is_length && self.layout.is_text(quantity.node);
        if has_other_index
            || expr.quantities().contains(&quantity)
            || is_of_text && (strength == Strength::Sometimes || !expr.is_constant())
        {
            return false;
        }
        let is_in_sight = self.is_in_sight(&expr, quantity);
        self.limits.push(Limit { quantity, side, expr, strength });
        is_in_sight
    }

    /// What is added or multiplied is seldom more than the result.
    fn limit_parts(&mut self, whole: &Expr, side: Side, other: &Expr) {
        let layout = self.layout;
        let mut other = other.clone();
        let parts = match (whole, side) {
            (Expr::Binary(Operator::Divide, parts), _) if parts[1].is_constant() => {
                other = parts[1].clone().times(other);
                &parts[..1]
            }
            (Expr::Binary(Operator::Multiply, parts), _)
            | (Expr::Binary(Operator::Add, parts) | Expr::Call(Function::Max, parts), Side::High)
            | (Expr::Call(Function::Min, parts), Side::Low) => parts,
            (Expr::Call(Function::Total | Function::Sum, parts), Side::High) => {
                // Nor are there more rows than their total.
                let above = whole.quantities().into_iter().flat_map(|term| layout.above(term.node));
                let lengths = above
                    .filter(|&id| layout.item(id).is_some())
                    .map(|id| layout.stated_length(id));
                for length in lengths.filter(|length| length.as_quantity().is_some()) {
                    self.limit(&length, side, &other, false, Strength::Implied);
                }
                parts
            }
            _ => return,
        };
        for part in parts {
            self.limit(part, side, &other, false, Strength::Implied);
        }
    }

    /// Whether `expr` has one value, and is known, where `quantity` comes.
    fn is_in_sight(&self, expr: &Expr, quantity: Quantity) -> bool {
        let layout = self.layout;
        !expr.has(|part| match part {
            Expr::Of(other, _) => {
                let is_of_all_rows = other.is_length && layout.is_list(layout[other.node].parent);
                let is_around = layout
                    .lists_above(other.node)
                    .all(|list| layout.is_within(quantity.node, list));
                let is_number = other.is_length || !layout.is_text(other.node);
                let is_earlier = self.rank(*other) < self.rank(quantity);
                !((is_of_all_rows || is_around)
                    && is_number
                    && is_earlier
                    && part.as_quantity().is_some())
            }
            Expr::Call(function, _) => matches!(
                function,
                Function::Sum | Function::Total | Function::Count | Function::Tuple
            ),
            Expr::Text(_) => quantity.is_length || !layout.is_text(quantity.node),
            _ => false,
        })
    }

    fn settle(&self, quantity: Quantity, side: Side) -> Vec<Expr> {
        let layout = self.layout;
        // A later value of the same row has to be left room.
        let is_beside = |other: &Quantity| {
            layout.lists_above(other.node).eq(layout.lists_above(quantity.node))
                && layout.option_of(other.node) == layout.option_of(quantity.node)
        };
        let is_firm = |limit: &Limit| {
            limit.strength == Strength::Stated
                && (self.is_in_sight(&limit.expr, quantity)
                    || limit.expr.quantities().iter().all(is_beside))
        };
        let bounds_by = |test: &dyn Fn(&Limit) -> bool| -> Vec<Expr> {
            let limits = self
                .limits
                .iter()
                .filter(|limit| limit.quantity == quantity && limit.side == side && test(limit));
            limits.flat_map(|limit| self.widened(&limit.expr, limit, &mut vec![quantity])).collect()
        };
        let is_tighter = |a: &Expr, b: &Expr| {
            if side == Side::High { self.is_at_most(a, b) } else { self.is_at_most(b, a) }
        };
        let mut all = bounds_by(&is_firm);
        if all.is_empty() {
            all = bounds_by(&|limit| limit.strength != Strength::Sometimes);
        }
        if !all.is_empty() {
            return without_needless(all, is_tighter);
        }
        let loosest = without_needless(bounds_by(&|_| true), |a, b| is_tighter(b, a));
        let widest = if side == Side::High { Function::Max } else { Function::Min };
        if loosest.len() > 1 { vec![Expr::Call(widest, loosest)] } else { loosest }
    }

    /// The bounds in sight that follow from one which may not be.
    fn widened(&self, expr: &Expr, limit: &Limit, visited: &mut Vec<Quantity>) -> Vec<Expr> {
        if self.is_in_sight(expr, limit.quantity) {
            return vec![expr.clone()];
        }
        let (base, offset) = expr.offset();
        let count_of = |list: &Expr| self.layout.value_count(list.quantity()?.node);
        let simpler = match (base, base.operands()) {
            (Expr::Of(..), _) => return self.through(base, offset, limit, visited),
            (Expr::Binary(operator, _), [left, right]) if *operator != Operator::Remainder => {
                let [new_left, new_right] =
                    [left, right].map(|part| self.widened(part, limit, &mut visited.clone()).pop());
                // A larger divisor, or more to subtract, would not widen the bound.
                let must_stay = matches!(operator, Operator::Subtract | Operator::Divide);
                let sides = new_left.zip(new_right).filter(|(_, new)| !must_stay || new == right);
                let wider = sides.map(|(left, right)| Expr::binary(*operator, left, right));
                return Vec::from_iter(wider.map(|wider| wider.plus(offset)));
            }
            (Expr::Call(Function::Sum | Function::Total, _), [term]) if limit.side == Side::Low => {
                let lows = self.widened(term, limit, visited).into_iter();
                return lows.filter(|low| self.is_at_most(&Expr::Whole(0), low)).collect();
            }
            (Expr::Call(Function::Min | Function::Max | Function::Floor, _), [inner]) => {
                Some(inner.clone())
            }
            (Expr::Call(Function::Sum, _), [term]) => {
                count_of(term).map(|count| count.times(term.clone()))
            }
            (Expr::Call(Function::Count, _), [list, _]) if limit.side == Side::High => {
                count_of(list)
            }
            _ => None,
        };
        simpler.map_or(Vec::new(), |simpler| self.widened(&simpler.plus(offset), limit, visited))
    }

    /// The bounds that follow from those of a quantity which is not in sight.
    fn through(
        &self,
        other: &Expr,
        offset: i128,
        limit: &Limit,
        visited: &mut Vec<Quantity>,
    ) -> Vec<Expr> {
        let Some(through) = other.as_quantity().filter(|other| !visited.contains(other)) else {
            return Vec::new();
        };
        visited.push(through);
        let is_next = |next: &&Limit| {
            next.quantity == through
                && next.side == limit.side
                && next.strength != Strength::Sometimes
                && !next.expr.has_index()
        };
        let next = self.limits.iter().filter(is_next);
        next.flat_map(|next| self.widened(&next.expr.clone().plus(offset), limit, visited))
            .collect()
    }

    /// Whether it surely is.
    pub fn is_at_most(&self, small: &Expr, large: &Expr) -> bool {
        self.is_at_most_within(small, large, MAX_STEPS)
    }

    fn is_at_most_within(&self, small: &Expr, large: &Expr, steps: usize) -> bool {
        let ((a, from), (b, to)) = (small.offset(), large.offset());
        if a == b || a.as_quantity().is_some() && a.as_quantity() == b.as_quantity() {
            return from <= to;
        } else if let Some((small, large)) = small.as_real().zip(large.as_real()) {
            return small <= large;
        } else if small.is_constant() && large.is_constant() {
            // A power that is too large to calculate is above every number.
            return small.as_real().is_some();
        }
        let bounds = |base: &Expr, side: Side| {
            let quantity = base.as_quantity().filter(|_| steps > 0);
            quantity.into_iter().flat_map(move |quantity| self.of(quantity, side)).cloned()
        };
        bounds(a, Side::High).any(|high| self.is_at_most_within(&high.plus(from), large, steps - 1))
            || bounds(b, Side::Low)
                .any(|low| self.is_at_most_within(small, &low.plus(to), steps - 1))
    }

    /// Whether the bounds of a node that passes the test name this quantity.
    pub fn is_named(&self, quantity: Quantity, test: impl Fn(NodeId) -> bool) -> bool {
        let all = self.settled.iter().filter(|(bounded, _)| test(bounded.node));
        all.flat_map(|(_, sides)| sides.iter().flatten())
            .any(|bound| bound.quantities().contains(&quantity))
    }
}

/// Drops each bound that another one beats. Of two that are as good, a constant stays.
fn without_needless(all: Vec<Expr>, beats: impl Fn(&Expr, &Expr) -> bool) -> Vec<Expr> {
    let mut kept: Vec<Expr> = Vec::new();
    for bound in all {
        let is_better = |known: &Expr| {
            beats(known, &bound)
                && (!beats(&bound, known) || !known.is_constant() || bound.is_constant())
        };
        if !kept.iter().any(is_better) {
            kept.retain(|known| !beats(&bound, known));
            kept.push(bound);
        }
    }
    kept
}

/// The last value that a bound allows.
fn inclusive(bound: Expr, side: Side, is_strict: bool, decimals: u32) -> Expr {
    let inward = if side == Side::High { -1 } else { 1 };
    let is_quotient = matches!(bound, Expr::Binary(Operator::Divide, _));
    match (side, is_strict) {
        (_, true) if decimals > 0 => Expr::binary(
            Operator::Add,
            bound,
            Expr::Real(inward as f64 / 10f64.powi(decimals as i32)),
        ),
        _ if decimals > 0 => bound,
        (Side::Low, false) if is_quotient => bound.rounded_up(),
        (Side::High, true) if is_quotient => bound.rounded_up().plus(-1),
        (_, true) => bound.plus(inward),
        _ => bound,
    }
}
