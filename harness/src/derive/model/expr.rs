//! A statement's formulas, first with its names and then with the nodes that those stand for.

use crate::description::HUGE;
pub use crate::description::tree::{Operator, Relation};

/// The index of a node in its layout.
pub type NodeId = usize;

/// The value of a node of the layout, or its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quantity {
    pub node: NodeId,
    pub is_length: bool,
}

impl Quantity {
    pub fn value(node: NodeId) -> Quantity {
        Quantity { node, is_length: false }
    }

    pub fn length(node: NodeId) -> Quantity {
        Quantity { node, is_length: true }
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
    /// The sum of a list.
    Sum,
    /// A sum over the whole input.
    Total,
    /// How often the second operand occurs in the first.
    Count,
    Tuple,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Whole(i128),
    Real(f64),
    Text(String),
    /// A name of the statement, with its indices.
    Name(String, Vec<Expr>),
    /// A quantity, with an index for each list that it is in. A string's letter has one more.
    Of(Quantity, Vec<Expr>),
    /// An index that runs over a list.
    Each(char),
    /// It always has two operands.
    Binary(Operator, Vec<Expr>),
    Call(Function, Vec<Expr>),
    Dots,
}

impl Expr {
    pub fn name(name: impl Into<String>) -> Expr {
        Expr::Name(name.into(), Vec::new())
    }

    pub fn call(function: Function, operand: Expr) -> Expr {
        Expr::Call(function, vec![operand])
    }

    /// All the values of a node in one test, as the first operand of a count.
    pub fn all_of(node: NodeId) -> Expr {
        Expr::Of(Quantity::value(node), Vec::new())
    }

    pub fn count(list: Expr, value: Expr) -> Expr {
        Expr::Call(Function::Count, vec![list, value])
    }

    /// Works out what is constant, so that equal bounds look alike.
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        use {Expr::Whole, Operator::*};
        let constant = match (&left, &right) {
            (&Whole(a), &Whole(b)) if operator != Power || b >= 0 => {
                calculate(operator, a, b).map(Whole)
            }
            _ => left.as_real().zip(right.as_real()).map(|(a, b)| real(operator, a, b)),
        };
        match (constant, operator, left, right) {
            (Some(constant), ..) => constant,
            (_, Add, Whole(step), other) | (_, Add, other, Whole(step)) => other.plus(step),
            (_, Subtract, other, Whole(step)) => other.plus(-step),
            (_, Multiply, Whole(1), other) | (_, Multiply | Divide, other, Whole(1)) => other,
            (_, _, left, right) => Expr::Binary(operator, vec![left, right]),
        }
    }

    pub fn plus(self, step: i128) -> Expr {
        let (base, offset) = self.offset();
        match (base, offset.saturating_add(step)) {
            (Expr::Whole(0), sum) => Expr::Whole(sum),
            (Expr::Real(number), sum) => Expr::Real(number + sum as f64),
            (base, 0) => base.clone(),
            (base, sum) => Expr::Binary(Operator::Add, vec![base.clone(), Expr::Whole(sum)]),
        }
    }

    pub fn minus(self, other: Expr) -> Expr {
        Expr::binary(Operator::Subtract, self, other)
    }

    pub fn times(self, other: Expr) -> Expr {
        Expr::binary(Operator::Multiply, self, other)
    }

    /// A quotient, rounded up. Anything else stays as it is.
    pub fn rounded_up(self) -> Expr {
        let Expr::Binary(Operator::Divide, parts) = &self else { return self };
        let raised = Expr::binary(Operator::Add, parts[0].clone(), parts[1].clone()).plus(-1);
        Expr::binary(Operator::Divide, raised, parts[1].clone())
    }

    /// Splits `n - 1` into `n` and -1.
    pub fn offset(&self) -> (&Expr, i128) {
        match (self, self.operands()) {
            (Expr::Whole(number), _) => (&Expr::Whole(0), *number),
            (Expr::Binary(Operator::Add, _), [base, Expr::Whole(offset)]) => (base, *offset),
            _ => (self, 0),
        }
    }

    /// How many integers lie from `first` up to this one.
    pub fn count_from(self, first: &Expr) -> Expr {
        self.minus(first.clone()).plus(1)
    }

    /// Its operands, but not its indices.
    pub fn operands(&self) -> &[Expr] {
        if let Expr::Binary(_, parts) | Expr::Call(_, parts) = self { parts } else { &[] }
    }

    pub fn indices(&self) -> &[Expr] {
        if let Expr::Name(_, indices) | Expr::Of(_, indices) = self { indices } else { &[] }
    }

    /// Itself, its operands, their operands and so on.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut all = vec![self];
        all.extend(self.operands().iter().flat_map(Expr::parts));
        all
    }

    pub fn has(&self, test: impl Fn(&Expr) -> bool) -> bool {
        self.parts().into_iter().any(test)
    }

    pub fn has_index(&self) -> bool {
        self.has(|part| matches!(part, Expr::Each(_)))
    }

    pub fn is_call_of(&self, wanted: Function) -> bool {
        matches!(self, Expr::Call(function, _) if *function == wanted)
    }

    /// Its operands if it is a call of this function, and otherwise just itself.
    pub fn operands_if(&self, function: Function) -> &[Expr] {
        if self.is_call_of(function) { self.operands() } else { std::slice::from_ref(self) }
    }

    /// The quantity that it is, whatever its indices are.
    pub fn quantity(&self) -> Option<Quantity> {
        if let Expr::Of(quantity, _) = self { Some(*quantity) } else { None }
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        self.parts().into_iter().filter_map(Expr::quantity).collect()
    }

    /// The quantity that it is, if it stands for all of that quantity's elements alike.
    pub fn as_quantity(&self) -> Option<Quantity> {
        let indices = self.indices();
        let is_diagonal = indices.windows(2).any(|pair| pair[0] == pair[1] && pair[0] != ANY_INDEX);
        let all_run = indices.iter().all(|index| matches!(index, Expr::Each(_)));
        self.quantity().filter(|_| all_run && !is_diagonal)
    }

    /// The node whose values it stands for, all alike.
    pub fn node(&self) -> Option<NodeId> {
        self.as_quantity().filter(|quantity| !quantity.is_length).map(|quantity| quantity.node)
    }

    /// An index that it does not use yet.
    pub fn next_index(&self) -> Expr {
        Expr::Each(if self.indices().is_empty() { 'i' } else { 'j' })
    }

    pub fn as_whole(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Expr::Whole(number) => Some(number as f64),
            Expr::Real(number) => Some(number),
            _ => None,
        }
    }

    /// How the input writes it, if it is a fixed word, letter or integer.
    pub fn as_text(&self) -> Option<String> {
        match self {
            Expr::Text(text) => Some(text.clone()),
            Expr::Whole(number) => Some(number.to_string()),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        !self.has(|part| matches!(part, Expr::Name(..) | Expr::Of(..) | Expr::Each(_) | Expr::Dots))
    }

    /// Whether it has a name in it, and no dots.
    pub fn is_variable(&self) -> bool {
        !self.is_constant() && !self.has(|part| *part == Expr::Dots)
    }

    /// The same operation on other operands.
    pub fn with_operands(&self, operands: Vec<Expr>) -> Expr {
        match (self, &operands[..]) {
            (Expr::Binary(operator, _), [left, right]) => {
                Expr::binary(*operator, left.clone(), right.clone())
            }
            (Expr::Call(function, _), _) => Expr::Call(*function, operands),
            _ => self.clone(),
        }
    }

    /// Its value. `value_of` gives those of its quantities and indices.
    pub fn value(&self, value_of: &impl Fn(&Expr) -> Option<i128>) -> Option<i128> {
        let mut operands = self.operands().iter().map(|operand| operand.value(value_of));
        match self {
            Expr::Whole(number) => Some(*number),
            Expr::Binary(operator, _) => calculate(*operator, operands.next()??, operands.next()??),
            Expr::Call(Function::Min, _) => operands.min()?,
            Expr::Call(Function::Max, _) => operands.max()?,
            Expr::Call(Function::Floor, _) => operands.next()?,
            _ => value_of(self),
        }
    }
}

/// An index that the statement leaves out.
pub const ANY_INDEX: Expr = Expr::Each('_');

/// Calculates as a description does. `None` past the numbers that a description can hold.
fn calculate(operator: Operator, a: i128, b: i128) -> Option<i128> {
    let fits = |number: &i128| number.unsigned_abs() < HUGE.unsigned_abs();
    (fits(&a) && fits(&b)).then(|| operator.apply(a, b)).filter(fits)
}

fn real(operator: Operator, a: f64, b: f64) -> Expr {
    let result = operator.apply_to_floats(a, b);
    // 2.5 * 10^5 is a whole number.
    let is_whole = operator == Operator::Multiply
        && (result - result.round()).abs() < 1e-6
        && (1.0..1e30).contains(&result.abs());
    if is_whole { Expr::Whole(result.round() as i128) } else { Expr::Real(result) }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub left: Expr,
    /// Never `AtLeast` or `Above`: those are turned round.
    pub relation: Relation,
    pub right: Expr,
    /// It follows from others, and serves only where a bound is lacking.
    pub is_implied: bool,
}

impl Comparison {
    pub fn new(left: Expr, relation: Relation, right: Expr) -> Comparison {
        match relation {
            Relation::AtLeast => Comparison::new(right, Relation::AtMost, left),
            Relation::Above => Comparison::new(right, Relation::Below, left),
            _ => Comparison { left, relation, right, is_implied: false },
        }
    }

    pub fn equal(left: Expr, right: Expr) -> Comparison {
        Comparison::new(left, Relation::Equal, right)
    }

    pub fn at_most(left: Expr, right: Expr) -> Comparison {
        Comparison::new(left, Relation::AtMost, right)
    }

    pub fn unequal(left: Expr, right: Expr) -> Comparison {
        Comparison::new(left, Relation::Unequal, right)
    }

    /// `value` leaves this rest when it is divided.
    pub fn remainder(value: Expr, divisor: Expr, rest: i128) -> Comparison {
        Comparison::equal(Expr::binary(Operator::Remainder, value, divisor), Expr::Whole(rest))
    }

    pub fn implied(self) -> Comparison {
        Comparison { is_implied: true, ..self }
    }

    pub fn with_sides(&self, left: Expr, right: Expr) -> Comparison {
        Comparison { left, right, ..*self }
    }

    /// It as it is written, and read from right to left.
    pub fn both_ways(&self) -> [(&Expr, Relation, &Expr); 2] {
        let reversed = match self.relation {
            Relation::AtMost => Relation::AtLeast,
            Relation::Below => Relation::Above,
            symmetric => symmetric,
        };
        [(&self.left, self.relation, &self.right), (&self.right, reversed, &self.left)]
    }

    pub fn parts(&self) -> Vec<&Expr> {
        [self.left.parts(), self.right.parts()].concat()
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        [self.left.quantities(), self.right.quantities()].concat()
    }
}

/// Comparisons that are joined by "and" and "or".
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Comparison),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub fn equal(left: Expr, right: Expr) -> Condition {
        Condition::Compare(Comparison::equal(left, right))
    }

    pub fn all(mut parts: Vec<Condition>) -> Condition {
        if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) }
    }

    /// It has no brackets that it does not need.
    pub fn any(parts: Vec<Condition>) -> Condition {
        let flat =
            |part: Condition| if let Condition::Any(inner) = part { inner } else { vec![part] };
        let mut parts: Vec<Condition> = parts.into_iter().flat_map(flat).collect();
        if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) }
    }

    pub fn negated(&self) -> Condition {
        match self {
            Condition::Compare(Comparison { left, relation, right, .. }) => {
                Condition::Compare(Comparison::new(left.clone(), relation.negated(), right.clone()))
            }
            Condition::All(parts) => Condition::any(parts.iter().map(Self::negated).collect()),
            Condition::Any(parts) => Condition::all(parts.iter().map(Self::negated).collect()),
        }
    }

    pub fn comparisons(&self) -> Vec<&Comparison> {
        match self {
            Condition::Compare(comparison) => vec![comparison],
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().flat_map(Condition::comparisons).collect()
            }
        }
    }

    pub fn parts(&self) -> Vec<&Expr> {
        self.comparisons().into_iter().flat_map(Comparison::parts).collect()
    }

    pub fn quantities(&self) -> Vec<Quantity> {
        self.parts().into_iter().filter_map(Expr::quantity).collect()
    }
}
