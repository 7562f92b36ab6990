//! The arithmetic in bounds, lengths and conditions.

use super::scope::Scope;

/// The index of a variable. Variables are numbered in the order of the description.
pub type Slot = usize;

/// Results are held within this, so that no sum or difference of two overflows.
pub const HUGE: i128 = 10i128.pow(36);

#[derive(Clone, Copy, Debug, PartialEq)]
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

/// Those that are written with a name and two arguments.
pub const FUNCTIONS: [(&str, Operator); 3] =
    [("min", Operator::Min), ("max", Operator::Max), ("gcd", Operator::Gcd)];

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Whole(i128),
    Fraction(f64),
    /// A letter or a word, and its [`code`].
    Word(Box<str>, i128),
    /// A variable, and the number of decimals that its value is scaled by.
    Variable(Slot, u32),
    /// The same in the row before.
    Previous(Slot, u32),
    /// The position in the innermost list, from 1.
    Index,
    /// `i` or `j`: every position in turn.
    Each(usize),
    Of(Box<Elements>, Query),
    Binary(Operator, Box<[Expr; 2]>),
}

/// A list or a column, with what can be said of it before it is made.
#[derive(Clone, Debug, PartialEq)]
pub struct Elements {
    pub slot: Slot,
    pub decimals: u32,
    /// 2 for a matrix, a grid or a list of strings.
    pub dimensions: usize,
    /// The least and the most that an element can be, and their number.
    pub values: [Expr; 2],
    pub count: [Expr; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    At(Vec<Expr>),
    Sum,
    Least,
    Most,
    Count(Box<Expr>),
}

/// What a letter or a word is in a condition: a numeral its number, and any other text a number
/// that no range reaches by accident. Letters keep their order.
pub fn code(text: &str) -> i128 {
    match (text.parse::<i64>(), text.parse::<char>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(letter)) => letter_code(letter),
        _ => (2 << 80) + i128::from(xxhash_rust::xxh3::xxh3_64(text.as_bytes())),
    }
}

pub fn letter_code(letter: char) -> i128 {
    letter.to_digit(10).map_or((1 << 80) + letter as i128, i128::from)
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Operator {
    fn apply(self, a: i128, b: i128) -> i128 {
        let result = match self {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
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
    /// Where the element at these positions is, if there is one.
    pub fn place(&self, positions: &[Expr], scope: &Scope) -> Option<usize> {
        let second = match positions.get(1) {
            Some(second) => Some(second.value(scope)?),
            None => None,
        };
        scope.series.get(self.slot)?.place(positions[0].value(scope)?, second)
    }

    fn answer(&self, query: &Query, scope: &Scope) -> Option<i128> {
        let series = scope.series.get(self.slot)?;
        Some(match query {
            Query::At(positions) => series.values()[self.place(positions, scope)?],
            Query::Sum => series.sum(),
            Query::Least => series.extremes()?.0,
            Query::Most => series.extremes()?.1,
            Query::Count(value) => *series.counts().get(&value.value(scope)?).unwrap_or(&0) as i128,
        })
    }
}

impl Expr {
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

    /// `None` if it needs an element or a row that is not there.
    pub fn value(&self, scope: &Scope) -> Option<i128> {
        Some(match self {
            Expr::Whole(number) | Expr::Word(_, number) => *number,
            Expr::Fraction(number) => *number as i128,
            Expr::Variable(slot, _) => scope.values[*slot],
            Expr::Previous(slot, _) => scope.previous[*slot]?,
            Expr::Index => scope.index,
            Expr::Each(which) => scope.each[*which],
            Expr::Of(elements, query) => elements.answer(query, scope)?,
            Expr::Binary(operator, sides) => {
                operator.apply(sides[0].value(scope)?, sides[1].value(scope)?)
            }
        })
    }

    pub fn whole(&self, scope: &Scope) -> i128 {
        self.value(scope).unwrap_or(0)
    }

    pub fn real(&self, scope: &Scope) -> f64 {
        match self {
            Expr::Fraction(number) => *number,
            Expr::Binary(operator, sides) => {
                let a = sides[0].real(scope);
                let b = sides[1].real(scope);
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    Operator::Remainder => a.rem_euclid(b),
                    Operator::Power => a.powf(b),
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                    Operator::Distance => (a - b).abs(),
                    Operator::Gcd => self.whole(scope) as f64,
                }
            }
            leaf => leaf.whole(scope) as f64 / 10f64.powi(leaf.decimals() as i32),
        }
    }

    fn decimals(&self) -> u32 {
        match self {
            Expr::Variable(_, decimals) | Expr::Previous(_, decimals) => *decimals,
            Expr::Of(elements, _) => elements.decimals,
            _ => 0,
        }
    }

    /// Bounds on its value, given those of each variable. They may be wider than the truth.
    pub fn bounds(&self, of: &impl Fn(Slot) -> (i128, i128)) -> (i128, i128) {
        let hull = |[low, high]: &[Expr; 2]| (low.bounds(of).0, high.bounds(of).1);
        match self {
            Expr::Whole(number) | Expr::Word(_, number) => (*number, *number),
            Expr::Fraction(number) => (*number as i128, *number as i128),
            Expr::Variable(slot, _) => of(*slot),
            Expr::Previous(..) => (-HUGE, HUGE),
            Expr::Index | Expr::Each(_) => (1, crate::description::MAX_VALUES.into()),
            Expr::Of(elements, Query::Sum) => {
                Operator::Multiply.bounds(hull(&elements.values), hull(&elements.count))
            }
            Expr::Of(elements, Query::Count(_)) => (0, hull(&elements.count).1),
            Expr::Of(elements, _) => hull(&elements.values),
            Expr::Binary(operator, sides) => {
                operator.bounds(sides[0].bounds(of), sides[1].bounds(of))
            }
        }
    }

    /// Whether `test` holds for it, or for some part of it.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Expr) -> bool) -> bool {
        test(self)
            || match self {
                Expr::Binary(_, sides) => sides.iter().any(|side| side.any(test)),
                Expr::Of(_, query) => query.operands().iter().any(|operand| operand.any(test)),
                _ => false,
            }
    }

    /// The same, with the parts for which `swap` has something else replaced.
    pub fn replaced(&self, swap: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        swap(self).unwrap_or_else(|| match self {
            Expr::Binary(operator, sides) => {
                Expr::Binary(*operator, Box::new(sides.each_ref().map(|side| side.replaced(swap))))
            }
            other => other.clone(),
        })
    }

    /// The variable, list or column that it names itself.
    pub fn named(&self) -> Option<Slot> {
        match self {
            Expr::Variable(slot, _) | Expr::Previous(slot, _) => Some(*slot),
            Expr::Of(elements, _) => Some(elements.slot),
            _ => None,
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.any(&mut |part| {
            slots.extend(part.named());
            false
        });
        slots
    }

    pub fn as_slot(&self) -> Option<Slot> {
        if let Expr::Variable(slot, _) = self { Some(*slot) } else { None }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.any(&mut |part| part.as_slot() == Some(slot))
    }

    pub fn holds(&self, leaf: &Expr) -> bool {
        self.any(&mut |part| part == leaf)
    }

    pub fn has_fraction(&self) -> bool {
        self.any(&mut |part| matches!(part, Expr::Fraction(_)) || part.decimals() > 0)
    }
}
