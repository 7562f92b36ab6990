//! Turns comparisons into the bounds of each quantity, in terms of earlier ones, and conditions.

use crate::derive::grammar::formula::rounded_up;
use crate::derive::model::expr::{Comparison, Expr, Function, Quantity};
use crate::derive::model::layout::{Form, Layout};
use std::collections::HashMap;

pub const LOW: usize = 0;
pub const HIGH: usize = 1;
/// Through so many other quantities one bound is compared with another.
const MAX_STEPS: usize = 3;

struct Limit {
    quantity: Quantity,
    side: usize,
    expr: Expr,
    is_implied: bool,
}

pub struct Bounds<'a> {
    layout: &'a Layout,
    order: Vec<usize>,
    /// Of each thing, for a bound that it may not reach.
    decimals: Vec<u32>,
    limits: Vec<Limit>,
    settled: HashMap<Quantity, [Vec<Expr>; 2]>,
    /// What no bound says.
    pub conditions: Vec<Comparison>,
}

impl<'a> Bounds<'a> {
    pub fn new(layout: &'a Layout, comparisons: &[Comparison], decimals: Vec<u32>) -> Bounds<'a> {
        let mut bounds = Bounds {
            layout,
            order: layout.in_order(),
            decimals,
            limits: Vec::new(),
            settled: HashMap::new(),
            conditions: Vec::new(),
        };
        let counted = layout.ids().filter_map(|id| {
            Some(Comparison::new(layout.length(id), '=', layout[id].count.clone()?))
        });
        for comparison in counted.chain(comparisons.iter().cloned()) {
            let is_said = bounds.add(&comparison);
            if !is_said && !comparison.is_implied && !bounds.conditions.contains(&comparison) {
                bounds.conditions.push(comparison);
            }
        }
        for quantity in bounds
            .order
            .clone()
            .into_iter()
            .flat_map(|id| [Quantity::length(id), Quantity::value(id)])
        {
            let sides = [LOW, HIGH].map(|side| bounds.settle(quantity, side));
            bounds.settled.insert(quantity, sides);
        }
        let mut conditions = std::mem::take(&mut bounds.conditions);
        conditions.retain(|own| {
            !bounds.is_positive(&own.right) || own.sign != '≤' || own.left != Expr::Whole(1)
        });
        Bounds { conditions, ..bounds }
    }

    fn is_positive(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Binary('*' | '+', parts) | Expr::Call(Function::Sum | Function::Total, parts)
                if expr.offset().1 == 0 =>
            {
                parts.iter().all(|own| self.is_positive(own))
            }
            _ => self.is_at_most(&Expr::Whole(1), expr),
        }
    }

    /// All of them hold.
    pub fn of(&self, quantity: Quantity, side: usize) -> &[Expr] {
        self.settled.get(&quantity).map_or(&[], |sides| &sides[side])
    }

    /// The one value that it has.
    pub fn exact(&self, quantity: Quantity) -> Option<&Expr> {
        self.of(quantity, LOW).iter().find(|own| self.of(quantity, HIGH).contains(own))
    }

    pub fn rank(&self, quantity: Quantity) -> (Option<usize>, bool) {
        (self.order.iter().position(|&id| id == quantity.thing), !quantity.is_length)
    }

    /// Returns whether bounds say all of it.
    fn add(&mut self, Comparison { left, sign, right, is_implied }: &Comparison) -> bool {
        let sides: &[_] = match sign {
            '≠' => &[],
            '=' => {
                &[(left, HIGH, right), (left, LOW, right), (right, HIGH, left), (right, LOW, left)]
            }
            _ => &[(left, HIGH, right), (right, LOW, left)],
        };
        let mut is_said = false;
        for &(own, side, other) in sides {
            let others = match (other, side) {
                (Expr::Call(Function::Min, all), HIGH) | (Expr::Call(Function::Max, all), LOW)
                    if all.len() > 1 && *sign != '=' =>
                {
                    &all[..]
                }
                _ => std::slice::from_ref(other),
            };
            let said: Vec<bool> = others
                .iter()
                .map(|other| self.limit(own, side, other, *sign == '<', *is_implied))
                .collect();
            is_said |= !said.contains(&false);
        }
        is_said
    }

    /// `other` bounds `own` on this side. Returns whether that is the bound of a quantity.
    fn limit(
        &mut self,
        own: &Expr,
        side: usize,
        other: &Expr,
        is_strict: bool,
        is_implied: bool,
    ) -> bool {
        let (base, offset) = own.offset();
        let Some(quantity) = base.as_quantity() else {
            self.limit_parts(base, side, &other.clone().plus(-offset));
            return false;
        };
        let places = if quantity.is_length { 0 } else { self.decimals[quantity.thing] };
        let expr = inclusive(other.clone(), side, is_strict, places).plus(-offset);
        let index = if let Expr::Of(_, at) = base { at.last() } else { None };
        if expr.has(|part| matches!(part, Expr::Each(_)) && Some(part) != index)
            || expr.quantities().contains(&quantity)
        {
            return false;
        }
        let is_in_sight = self.is_in_sight(&expr, quantity);
        self.limits.push(Limit { quantity, side, expr, is_implied });
        is_in_sight
    }

    /// What is added or multiplied is seldom more than the result.
    fn limit_parts(&mut self, whole: &Expr, side: usize, other: &Expr) {
        let (layout, mut other) = (self.layout, other.clone());
        let parts = match (whole, side) {
            (Expr::Binary('/', parts), _) if parts[1].is_constant() => {
                other = Expr::binary('*', parts[1].clone(), other);
                &parts[..1]
            }
            (Expr::Binary('*', parts), _)
            | (Expr::Binary('+', parts) | Expr::Call(Function::Max, parts), HIGH)
            | (Expr::Call(Function::Min, parts), LOW) => parts,
            (Expr::Call(Function::Total | Function::Sum, parts), HIGH) => {
                // Nor are there more rows than their total.
                let above =
                    whole.quantities().into_iter().flat_map(|term| layout.above(term.thing));
                for length in
                    above.filter(|&id| layout.item(id).is_some()).map(|id| layout.length_of(id))
                {
                    if length.as_quantity().is_some() {
                        self.limit(&length, HIGH, &other, false, true);
                    }
                }
                parts
            }
            _ => return,
        };
        parts.iter().for_each(|part| _ = self.limit(part, side, &other, false, true));
    }

    /// Whether `expr` has one value, and is known, where `quantity` comes.
    fn is_in_sight(&self, expr: &Expr, quantity: Quantity) -> bool {
        let layout = self.layout;
        !expr.has(|part| match part {
            Expr::Of(own, _) => {
                let is_of_all_rows =
                    own.is_length && matches!(layout[layout[own.thing].parent].form, Form::List(_));
                let is_round = is_of_all_rows
                    || layout
                        .lists_above(own.thing)
                        .all(|list| layout.is_within(quantity.thing, list));
                let is_number = own.is_length || !layout.is_text(own.thing);
                !(is_round
                    && is_number
                    && part.as_quantity().is_some()
                    && self.rank(*own) < self.rank(quantity))
            }
            Expr::Call(function, _) => matches!(
                function,
                Function::Sum | Function::Total | Function::Count | Function::Tuple
            ),
            Expr::Text(_) => true,
            _ => false,
        })
    }

    fn settle(&self, quantity: Quantity, side: usize) -> Vec<Expr> {
        let layout = self.layout;
        let own = || self.limits.iter().filter(|own| own.quantity == quantity && own.side == side);
        // A later value of the same row has to be left room.
        let is_beside = |expr: &Expr| {
            expr.quantities().iter().all(|other| {
                layout.lists_above(other.thing).eq(layout.lists_above(quantity.thing))
                    && layout.option_of(other.thing) == layout.option_of(quantity.thing)
            })
        };
        let widened = |limit: &Limit| self.widened(&limit.expr, limit, &mut vec![quantity]);
        let firm = own().filter(|limit| {
            !limit.is_implied && (self.is_in_sight(&limit.expr, quantity) || is_beside(&limit.expr))
        });
        let mut all: Vec<Expr> = firm.flat_map(widened).collect();
        if all.is_empty() {
            all = own().flat_map(widened).collect();
        }
        let mut kept: Vec<Expr> = Vec::new();
        let is_tighter = |a: &Expr, b: &Expr| {
            if side == HIGH { self.is_at_most(a, b) } else { self.is_at_most(b, a) }
        };
        for expr in all {
            if !kept.iter().any(|known| {
                is_tighter(known, &expr)
                    && (!is_tighter(&expr, known) || !known.is_constant() || expr.is_constant())
            }) {
                kept.retain(|known| !is_tighter(&expr, known));
                kept.push(expr);
            }
        }
        kept
    }

    /// The bounds in sight that follow from one which may not be.
    fn widened(&self, expr: &Expr, limit: &Limit, visited: &mut Vec<Quantity>) -> Vec<Expr> {
        if self.is_in_sight(expr, limit.quantity) {
            return vec![expr.clone()];
        }
        let (base, offset) = expr.offset();
        if let Expr::Binary(sign @ ('+' | '*' | '^' | '/' | '-'), parts) = base {
            let (left, right) = (
                self.widened(&parts[0], limit, visited).pop(),
                self.widened(&parts[1], limit, visited).pop(),
            );
            let grows = "+*^".contains(*sign) || right.as_ref() == Some(&parts[1]);
            return Vec::from_iter(
                left.zip(right)
                    .filter(|_| grows)
                    .map(|(left, right)| Expr::binary(*sign, left, right).plus(offset)),
            );
        }
        let Some(through) = base.as_quantity().filter(|own| !visited.contains(own)) else {
            return Vec::new();
        };
        visited.push(through);
        let next = self.limits.iter().filter(|own| {
            own.quantity == through
                && own.side == limit.side
                && !own.expr.has(|part| matches!(part, Expr::Each(_)))
        });
        next.flat_map(|own| self.widened(&own.expr.clone().plus(offset), limit, visited)).collect()
    }

    /// Whether it surely is.
    pub fn is_at_most(&self, small: &Expr, large: &Expr) -> bool {
        self.is_at_most_within(small, large, MAX_STEPS)
    }

    fn is_at_most_within(&self, small: &Expr, large: &Expr, steps: usize) -> bool {
        let ((a, from), (b, to)) = (small.offset(), large.offset());
        let same = |a: &Expr, b: &Expr| {
            a == b || a.as_quantity().is_some() && a.as_quantity() == b.as_quantity()
        };
        let through = |base: &Expr, side: usize| {
            base.as_quantity()
                .filter(|_| steps > 0)
                .map_or(&[][..], |own| self.of(own, side))
                .iter()
                .cloned()
        };
        match (small.as_real(), large.as_real()) {
            _ if same(a, b) => from <= to,
            (Some(small), Some(large)) => small <= large,
            _ => {
                through(a, HIGH)
                    .any(|own| self.is_at_most_within(&own.plus(from), large, steps - 1))
                    || through(b, LOW)
                        .any(|own| self.is_at_most_within(small, &own.plus(to), steps - 1))
            }
        }
    }

    /// Whether the bounds of such things name it.
    pub fn is_named(&self, quantity: Quantity, by: impl Fn(usize) -> bool) -> bool {
        let names = |(own, sides): (&Quantity, &[Vec<Expr>; 2])| {
            by(own.thing)
                && sides.iter().flatten().any(|expr| expr.quantities().contains(&quantity))
        };
        self.settled.iter().any(names)
    }
}

/// The last value that a bound allows.
fn inclusive(bound: Expr, side: usize, is_strict: bool, decimals: u32) -> Expr {
    let inward = if side == HIGH { -1 } else { 1 };
    match (&bound, is_strict) {
        _ if decimals > 0 && is_strict => {
            Expr::binary('+', bound, Expr::Real(inward as f64 / 10f64.powi(decimals as i32)))
        }
        _ if decimals > 0 => bound,
        (Expr::Binary('/', _), false) if side == LOW => rounded_up(bound),
        (Expr::Binary('/', _), true) if side == HIGH => rounded_up(bound).plus(-1),
        (_, true) => bound.plus(inward),
        _ => bound,
    }
}
