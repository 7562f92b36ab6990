//! The arithmetic in bounds, lengths and conditions.

use super::scope::Scope;
use super::{HUGE, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// `abs(a - b)`.
    Distance,
    Gcd,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Whole(i128),
    Fraction(f64),
    /// The [`code`] of a letter or a word.
    Word(i128),
    /// A variable, and the number of decimals that its value is scaled by.
    Variable(Slot, u32),
    /// The value of a variable in the previous row, with its decimals.
    Previous(Slot, u32),
    /// The position in the innermost list, from 1.
    Index,
    /// `i` (0) or `j` (1), which stands for every position in turn.
    Each(usize),
    /// An element, the sum, an extreme or a count of a list or a column.
    ListQuery(Box<Elements>, Query),
    Binary(Operator, Box<[Expr; 2]>),
}

/// A list or a column, with what is known about it from the description alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Elements {
    pub slot: Slot,
    pub decimals: u32,
    /// Whether an element may be a letter or a word that is not a numeral.
    pub has_text: bool,
    /// 2 for a matrix, a grid or a list of strings.
    pub dimensions: usize,
    /// The lowest and the highest value of an element.
    pub values: [Expr; 2],
    /// The lowest and the highest number of elements.
    pub count: [Expr; 2],
}

/// What an expression asks about a list or a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    /// The element at one or two positions, counted from 1.
    At(Vec<Expr>),
    Sum,
    Least,
    Most,
    Count(Box<Expr>),
    /// A hash of all the elements, by which whole lists are compared.
    Digest,
}

/// The number that a letter or a word stands for in a condition. A numeral stands for its value.
/// Any other text gets a number so large that no range reaches it by accident. Letters keep their
/// order.
pub fn code(text: &str) -> i128 {
    match (text.parse::<i64>(), text.parse::<char>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(letter)) => letter_code(letter),
        _ => (2 << 80) + i128::from(xxhash_rust::xxh3::xxh3_64(text.as_bytes())),
    }
}

/// Whether this is the [`code`] of a letter or a word that is not a numeral.
pub fn is_text_code(value: i128) -> bool {
    value >> 80 > 0
}

pub fn letter_code(letter: char) -> i128 {
    letter.to_digit(10).map_or((1 << 80) + letter as i128, i128::from)
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Operator {
    /// The result in integers, clamped to [`HUGE`]. Dividing by zero gives 0.
    pub fn apply(self, a: i128, b: i128) -> i128 {
        let result = match self {
            Operator::Add => a.saturating_add(b),
            Operator::Subtract => a.saturating_sub(b),
            Operator::Multiply => a.saturating_mul(b),
            Operator::Divide => a.checked_div(b).unwrap_or(0),
            Operator::Remainder => a.checked_rem_euclid(b).unwrap_or(0),
            Operator::Power if b < 0 => 0,
            Operator::Power => a.saturating_pow(b.min(200 + b % 2) as u32),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
            Operator::Distance => (a - b).abs(),
            Operator::Gcd => gcd(a, b),
        };
        result.clamp(-HUGE, HUGE)
    }

    pub fn apply_to_floats(self, a: f64, b: f64) -> f64 {
        match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => a / b,
            Operator::Remainder => a.rem_euclid(b),
            Operator::Power => a.powf(b),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
            Operator::Distance => (a - b).abs(),
            Operator::Gcd => self.apply(a as i128, b as i128) as f64,
        }
    }

    /// Bounds on the result, given those of the operands.
    fn bounds(self, a: (i128, i128), b: (i128, i128)) -> (i128, i128) {
        let largest = |(low, high): (i128, i128)| low.abs().max(high.abs());
        let corners =
            [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| self.apply(a, b));
        let most = corners.into_iter().fold(-HUGE, i128::max);
        match self {
            Operator::Remainder => (0, largest(b)),
            Operator::Divide if b.0 <= 0 && b.1 >= 0 => (-largest(a), largest(a)),
            Operator::Power if a.0 < 0 => (-HUGE, HUGE),
            Operator::Distance => ((a.0 - b.1).max(b.0 - a.1).clamp(0, HUGE), most),
            Operator::Gcd => (0, largest(a).max(largest(b))),
            _ => (corners.into_iter().fold(HUGE, i128::min), most),
        }
    }
}

impl Query {
    pub fn operands(&self) -> &[Expr] {
        match self {
            Query::At(positions) => positions,
            Query::Count(value) => std::slice::from_ref(value),
            _ => &[],
        }
    }
}

impl Elements {
    /// The index in the series of the element at these positions, if it exists.
    pub fn index_of(&self, positions: &[Expr], scope: &Scope) -> Option<usize> {
        let second = match positions.get(1) {
            Some(second) => Some(second.value(scope)?),
            None => None,
        };
        scope.series.get(self.slot)?.index_of(positions[0].value(scope)?, second)
    }

    fn evaluate(&self, query: &Query, scope: &Scope) -> Option<i128> {
        let series = scope.series.get(self.slot)?;
        Some(match query {
            Query::At(positions) => series.values()[self.index_of(positions, scope)?],
            Query::Sum => series.sum(),
            Query::Digest => series.digest(),
            Query::Least => series.extremes()?.0,
            Query::Most => series.extremes()?.1,
            Query::Count(value) => *series.counts().get(&value.value(scope)?).unwrap_or(&0) as i128,
        })
    }
}

impl Expr {
    /// Builds an operation, and computes it at once if the result is a known integer.
    pub fn binary(operator: Operator, a: Expr, b: Expr) -> Expr {
        match (&a, &b) {
            (&Expr::Whole(a), &Expr::Whole(b))
                if operator != Operator::Divide && !(operator == Operator::Power && b < 0) =>
            {
                Expr::Whole(operator.apply(a, b))
            }
            _ => Expr::Binary(operator, Box::new([a, b])),
        }
    }

    pub fn plus(self, amount: i128) -> Expr {
        Expr::binary(Operator::Add, self, Expr::Whole(amount))
    }

    pub fn minus(self, other: Expr) -> Expr {
        Expr::binary(Operator::Subtract, self, other)
    }

    /// Evaluates in integers. `None` if that needs an element or a row that does not exist.
    pub fn value(&self, scope: &Scope) -> Option<i128> {
        Some(match self {
            Expr::Whole(number) | Expr::Word(number) => *number,
            Expr::Fraction(number) => *number as i128,
            Expr::Variable(slot, _) => scope.values[*slot],
            Expr::Previous(slot, _) => scope.previous[*slot]?,
            Expr::Index => scope.index,
            Expr::Each(which) => scope.each[*which],
            Expr::ListQuery(elements, query) => elements.evaluate(query, scope)?,
            Expr::Binary(operator, sides) => {
                operator.apply(sides[0].value(scope)?, sides[1].value(scope)?)
            }
        })
    }

    /// Like `value`, but a missing element or row gives 0.
    pub fn eval_integer(&self, scope: &Scope) -> i128 {
        self.value(scope).unwrap_or(0)
    }

    pub fn eval_float(&self, scope: &Scope) -> f64 {
        match self {
            Expr::Fraction(number) => *number,
            Expr::Binary(Operator::Gcd, _) => self.eval_integer(scope) as f64,
            Expr::Binary(operator, sides) => {
                operator.apply_to_floats(sides[0].eval_float(scope), sides[1].eval_float(scope))
            }
            leaf => leaf.eval_integer(scope) as f64 / 10f64.powi(leaf.decimals() as i32),
        }
    }

    fn decimals(&self) -> u32 {
        match self {
            Expr::Variable(_, decimals) | Expr::Previous(_, decimals) => *decimals,
            Expr::ListQuery(_, Query::Digest) => 0,
            Expr::ListQuery(elements, _) => elements.decimals,
            _ => 0,
        }
    }

    /// Bounds on the value, given the bounds of each variable. They may be wider than necessary.
    pub fn bounds(&self, bounds_of: &impl Fn(Slot) -> (i128, i128)) -> (i128, i128) {
        let outer_bounds =
            |[low, high]: &[Expr; 2]| (low.bounds(bounds_of).0, high.bounds(bounds_of).1);
        match self {
            Expr::Whole(number) | Expr::Word(number) => (*number, *number),
            Expr::Fraction(number) => (*number as i128, *number as i128),
            Expr::Variable(slot, _) => bounds_of(*slot),
            Expr::Previous(..) => (-HUGE, HUGE),
            Expr::Index | Expr::Each(_) => (1, crate::description::MAX_VALUES.into()),
            Expr::ListQuery(elements, Query::Sum) => Operator::Multiply
                .bounds(outer_bounds(&elements.values), outer_bounds(&elements.count)),
            Expr::ListQuery(elements, Query::Count(_)) => (0, outer_bounds(&elements.count).1),
            Expr::ListQuery(_, Query::Digest) => (0, HUGE),
            Expr::ListQuery(elements, _) => outer_bounds(&elements.values),
            Expr::Binary(operator, sides) => {
                operator.bounds(sides[0].bounds(bounds_of), sides[1].bounds(bounds_of))
            }
        }
    }

    /// Whether `test` is true for this expression or for any part of it.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Expr) -> bool) -> bool {
        test(self)
            || match self {
                Expr::Binary(_, sides) => sides.iter().any(|side| side.any(test)),
                Expr::ListQuery(_, query) => {
                    query.operands().iter().any(|operand| operand.any(test))
                }
                _ => false,
            }
    }

    /// Returns a copy in which each part is replaced if `replacement` gives something for it.
    pub fn substitute(&self, replacement: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        replacement(self).unwrap_or_else(|| match self {
            Expr::Binary(operator, sides) => Expr::Binary(
                *operator,
                Box::new(sides.each_ref().map(|side| side.substitute(replacement))),
            ),
            other => other.clone(),
        })
    }

    /// The variable, list or column that this node names, ignoring its operands.
    pub fn named_slot(&self) -> Option<Slot> {
        match self {
            Expr::Variable(slot, _) | Expr::Previous(slot, _) => Some(*slot),
            Expr::ListQuery(elements, _) => Some(elements.slot),
            _ => None,
        }
    }

    /// Every variable, list and column that is named anywhere in the expression.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.any(&mut |part| {
            slots.extend(part.named_slot());
            false
        });
        slots
    }

    pub fn as_slot(&self) -> Option<Slot> {
        if let Expr::Variable(slot, _) = self { Some(*slot) } else { None }
    }

    /// Whether the expression uses the current value of this variable.
    pub fn mentions(&self, slot: Slot) -> bool {
        self.any(&mut |part| part.as_slot() == Some(slot))
    }

    pub fn contains(&self, leaf: &Expr) -> bool {
        self.any(&mut |part| part == leaf)
    }

    pub fn has_fraction(&self) -> bool {
        self.any(&mut |part| matches!(part, Expr::Fraction(_)) || part.decimals() > 0)
    }
}
