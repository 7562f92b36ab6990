//! The arithmetic in bounds and lengths.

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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Whole(i128),
    Fraction(f64),
    /// A variable, and the number of decimals that its value is scaled by.
    Variable(Slot, u32),
    /// The position in the innermost list, from 1.
    Index,
    Binary(Operator, Box<[Expr; 2]>),
}

/// What expressions are evaluated in.
#[derive(Clone, Default)]
pub struct Scope {
    pub values: Vec<i128>,
    pub index: i128,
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
        };
        result.clamp(-HUGE, HUGE)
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

    pub fn whole(&self, scope: &Scope) -> i128 {
        match self {
            Expr::Whole(number) => *number,
            Expr::Fraction(number) => *number as i128,
            Expr::Variable(slot, _) => scope.values[*slot],
            Expr::Index => scope.index,
            Expr::Binary(operator, sides) => {
                operator.apply(sides[0].whole(scope), sides[1].whole(scope))
            }
        }
    }

    pub fn real(&self, scope: &Scope) -> f64 {
        match self {
            Expr::Fraction(number) => *number,
            Expr::Variable(slot, decimals) => {
                scope.values[*slot] as f64 / 10f64.powi(*decimals as i32)
            }
            Expr::Whole(_) | Expr::Index => self.whole(scope) as f64,
            Expr::Binary(operator, sides) => {
                let (a, b) = (sides[0].real(scope), sides[1].real(scope));
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    Operator::Remainder => a.rem_euclid(b),
                    Operator::Power => a.powf(b),
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                }
            }
        }
    }

    /// Bounds on its value, given those of each variable. They may be wider than the truth.
    pub fn bounds(&self, of: &impl Fn(Slot) -> (i128, i128)) -> (i128, i128) {
        match self {
            Expr::Whole(_) | Expr::Fraction(_) => {
                (self.whole(&Scope::default()), self.whole(&Scope::default()))
            }
            Expr::Variable(slot, _) => of(*slot),
            Expr::Index => (1, super::MAX_VALUES.into()),
            Expr::Binary(operator, sides) => {
                let (a, b) = (sides[0].bounds(of), sides[1].bounds(of));
                let largest = |(low, high): (i128, i128)| low.abs().max(high.abs());
                let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)]
                    .map(|(a, b)| operator.apply(a, b));
                match operator {
                    Operator::Remainder => (0, largest(b)),
                    Operator::Divide if b.0 <= 0 && b.1 >= 0 => (-largest(a), largest(a)),
                    Operator::Power if a.0 < 0 => (-HUGE, HUGE),
                    _ => (
                        corners.into_iter().fold(HUGE, i128::min),
                        corners.into_iter().fold(-HUGE, i128::max),
                    ),
                }
            }
        }
    }

    /// Whether `test` holds for some part that is not an operation.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        match self {
            Expr::Binary(_, sides) => sides.iter().any(|side| side.any(test)),
            leaf => test(leaf),
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.any(&mut |leaf| {
            slots.extend(leaf.as_slot());
            false
        });
        slots
    }

    pub fn as_slot(&self) -> Option<Slot> {
        if let Expr::Variable(slot, _) = self { Some(*slot) } else { None }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.any(&mut |leaf| leaf.as_slot() == Some(slot))
    }

    pub fn has_fraction(&self) -> bool {
        self.any(&mut |leaf| matches!(leaf, Expr::Fraction(_) | Expr::Variable(_, 1..)))
    }
}
