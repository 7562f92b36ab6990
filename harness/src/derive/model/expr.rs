//! A statement's formulas, first with its names and then with the things that they stand for.

use crate::description::HUGE;

/// The value of a thing of the layout, or its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quantity {
    pub thing: usize,
    pub is_length: bool,
}

impl Quantity {
    pub fn value(thing: usize) -> Quantity {
        Quantity { thing, is_length: false }
    }

    pub fn length(thing: usize) -> Quantity {
        Quantity { thing, is_length: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    Gcd,
    Abs,
    /// `|x|`, which is a length or an absolute value.
    Bars,
    Length,
    Floor,
    Sum,
    /// A sum over the whole input.
    Total,
    Count,
    Tuple,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Whole(i128),
    Real(f64),
    Text(String),
    /// With its indices.
    Name(String, Vec<Expr>),
    /// With an index for each list that it is in, and for a string's letter one more.
    Of(Quantity, Vec<Expr>),
    /// An index that runs over a list.
    Each(char),
    /// By one of `+ - * / % ^`.
    Binary(char, Vec<Expr>),
    Call(Function, Vec<Expr>),
    Dots,
}

impl Expr {
    /// Works out what is constant, so that equal bounds look alike.
    pub fn binary(sign: char, left: Expr, right: Expr) -> Expr {
        let constant = match (&left, &right) {
            (&Expr::Whole(a), &Expr::Whole(b)) => match sign {
                '^' if b < 0 => Some(Expr::Real((a as f64).powf(b as f64))),
                _ => calculate(sign, a, b).map(Expr::Whole),
            },
            (&Expr::Real(a), &Expr::Whole(b)) => Some(real(sign, a, b as f64)),
            (&Expr::Whole(a), &Expr::Real(b)) => Some(real(sign, a as f64, b)),
            (&Expr::Real(a), &Expr::Real(b)) => Some(real(sign, a, b)),
            _ => None,
        };
        match (constant, sign, left, right) {
            (Some(constant), ..) => constant,
            (_, '+', Expr::Whole(step), other) | (_, '+', other, Expr::Whole(step)) => {
                other.plus(step)
            }
            (_, '-', other, Expr::Whole(step)) => other.plus(-step),
            (_, '*', Expr::Whole(1), other) | (_, '*' | '/', other, Expr::Whole(1)) => other,
            (_, _, left, right) => Expr::Binary(sign, vec![left, right]),
        }
    }

    pub fn plus(self, step: i128) -> Expr {
        let (base, offset) = self.offset();
        match (base, offset.saturating_add(step)) {
            (Expr::Whole(0), sum) => Expr::Whole(sum),
            (Expr::Real(number), sum) => Expr::Real(number + sum as f64),
            (base, 0) => base.clone(),
            (base, sum) => Expr::Binary('+', vec![base.clone(), Expr::Whole(sum)]),
        }
    }

    /// `n - 1` as `n` and -1.
    pub fn offset(&self) -> (&Expr, i128) {
        match self {
            Expr::Whole(number) => (&Expr::Whole(0), *number),
            Expr::Binary('+', parts) => match &parts[..] {
                [base, Expr::Whole(offset)] => (base, *offset),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    /// How many numbers lie from `first` to `last`.
    pub fn span_from(self, first: &Expr) -> Expr {
        Expr::binary('-', self, first.clone()).plus(1)
    }

    /// Its operands, but not its indices.
    pub fn operands(&self) -> &[Expr] {
        if let Expr::Binary(_, parts) | Expr::Call(_, parts) = self { parts } else { &[] }
    }

    /// Itself, its operands, theirs and so on.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut all = vec![self];
        all.extend(self.operands().iter().flat_map(Expr::parts));
        all
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        let own =
            |part: &Expr| if let Expr::Of(quantity, _) = part { Some(*quantity) } else { None };
        self.parts().into_iter().filter_map(own).collect()
    }

    pub fn has(&self, is_it: impl Fn(&Expr) -> bool) -> bool {
        self.parts().into_iter().any(is_it)
    }

    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Expr::Whole(number) => Some(number as f64),
            Expr::Real(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        !self.has(|part| matches!(part, Expr::Name(..) | Expr::Of(..) | Expr::Each(_) | Expr::Dots))
    }

    /// The quantity that it is, if it stands for all elements alike.
    pub fn as_quantity(&self) -> Option<Quantity> {
        let Expr::Of(quantity, at) = self else { return None };
        let letters: Vec<char> = at
            .iter()
            .filter_map(|own| if let Expr::Each(letter) = own { Some(*letter) } else { None })
            .collect();
        let is_diagonal = letters.windows(2).any(|pair| pair[0] == pair[1] && pair[0] != '_');
        (letters.len() == at.len() && !is_diagonal).then_some(*quantity)
    }

    /// The same operation on other operands.
    pub fn with_operands(&self, mut operands: Vec<Expr>) -> Expr {
        match (self, operands.len()) {
            (Expr::Binary(sign, _), 2) => {
                let right = operands.remove(1);
                Expr::binary(*sign, operands.remove(0), right)
            }
            (Expr::Call(function, _), _) => Expr::Call(*function, operands),
            _ => self.clone(),
        }
    }

    /// Its value, given those of its quantities and indices.
    pub fn value(&self, of: &impl Fn(&Expr) -> Option<i128>) -> Option<i128> {
        let mut operands = self.operands().iter().map(|own| own.value(of));
        match self {
            Expr::Whole(number) => Some(*number),
            Expr::Binary(sign, _) => calculate(*sign, operands.next()??, operands.next()??),
            Expr::Call(Function::Min, _) => operands.min()?,
            Expr::Call(Function::Max, _) => operands.max()?,
            Expr::Call(Function::Floor, _) => operands.next()?,
            _ => of(self),
        }
    }
}

/// `None` past what a description can hold.
pub fn calculate(sign: char, a: i128, b: i128) -> Option<i128> {
    let result = match sign {
        '+' => a.checked_add(b),
        '-' => a.checked_sub(b),
        '*' => a.checked_mul(b),
        '/' => a.checked_div_euclid(b),
        '%' => a.checked_rem_euclid(b),
        _ => a.checked_pow(b.try_into().ok()?),
    };
    result.filter(|number| number.unsigned_abs() <= HUGE.unsigned_abs())
}

fn real(sign: char, a: f64, b: f64) -> Expr {
    let result = match sign {
        '+' => a + b,
        '-' => a - b,
        '*' => a * b,
        '/' => a / b,
        '%' => a % b,
        _ => a.powf(b),
    };
    // 2.5 * 10^5 is a whole number.
    let is_whole = sign == '*'
        && (result - result.round()).abs() < 1e-6
        && (1.0..1e30).contains(&result.abs());
    if is_whole { Expr::Whole(result.round() as i128) } else { Expr::Real(result) }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Expr,
    /// One of `≤ < = ≠`.
    pub sign: char,
    pub right: Expr,
    /// It follows from others, and serves only where a bound is lacking.
    pub is_implied: bool,
}

impl Comparison {
    pub fn new(left: Expr, sign: char, right: Expr) -> Comparison {
        match sign {
            '≥' => Comparison::new(right, '≤', left),
            '>' => Comparison::new(right, '<', left),
            _ => Comparison { left, sign, right, is_implied: false },
        }
    }

    pub fn implied(self) -> Comparison {
        Comparison { is_implied: true, ..self }
    }

    /// `u + 1 ≤ v` as `u < v`.
    pub fn strictly(self) -> Comparison {
        match (self.left.offset(), self.sign, self.right.offset()) {
            ((left, 1), '≤', (right, 0)) | ((left, 0), '≤', (right, -1)) => {
                Comparison::new(left.clone(), '<', right.clone())
            }
            _ => self,
        }
    }

    pub fn with_sides(&self, left: Expr, right: Expr) -> Comparison {
        Comparison { left, right, ..*self }
    }

    pub fn parts(&self) -> Vec<&Expr> {
        [self.left.parts(), self.right.parts()].concat()
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        [self.left.quantities(), self.right.quantities()].concat()
    }
}
