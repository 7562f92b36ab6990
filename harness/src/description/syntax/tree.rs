//! The syntax tree of a description: what was written, with names as plain strings.
//!
//! A tree is parsed from text, or built by a program. `Display` prints it, and
//! `Description::from_tree` checks it and gives it a meaning.

pub use crate::description::model::choice::Effect;
pub use crate::description::model::condition::Relation;
pub use crate::description::model::expr::Operator;
pub use crate::description::model::parents::RootMark;

/// The decimals of a float that does not say how many it has.
pub const DEFAULT_DECIMALS: u32 = 6;

/// The bytes of the text that a node was parsed from. A node that a program built has the default,
/// which is empty. All spans are equal, so that trees compare by what they say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

impl PartialEq for Span {
    fn eq(&self, _: &Span) -> bool {
        true
    }
}

/// A name, or what stands between quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl<T: Into<String>> From<T> for Text {
    fn from(text: T) -> Text {
        Text { text: text.into(), span: Span::default() }
    }
}

/// A whole description, or the lines between braces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub lines: Vec<Line>,
    pub span: Span,
}

impl From<Vec<Line>> for Block {
    fn from(lines: Vec<Line>) -> Block {
        Block { lines, span: Span::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a description has few lines")]
pub enum Line {
    Fields(Vec<Field>),
    Let(Field),
    Require(Requirement),
    /// `sum(n) <= 2e5`. It means the same as it does after `require`.
    Cap(Requirement),
}

impl Line {
    pub fn require(condition: Condition) -> Line {
        Line::Require(condition.into())
    }

    /// `sum(term) <= cap`.
    pub fn cap(term: Expr, cap: Expr) -> Line {
        Line::Cap(Condition::Compare(Expr::sum(term), Relation::AtMost, cap).into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Empty for a field without a name.
    pub name: String,
    pub shape: Shape,
    pub span: Span,
}

impl Field {
    pub fn new(name: impl Into<String>, shape: impl Into<Shape>) -> Field {
        Field { name: name.into(), shape: shape.into(), span: Span::default() }
    }
}

/// A form with the words that stand before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub modifiers: Vec<Modifier>,
    pub form: Form,
    pub span: Span,
}

impl From<Form> for Shape {
    fn from(form: Form) -> Shape {
        form.with([])
    }
}

impl Shape {
    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.contains(&modifier)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    Rooted,
    Connected,
    Acyclic,
    Directed,
    Simple,
    Rotated,
    Distinct,
    Sorted,
    Descending,
    Ragged,
}

/// The modifiers, in the order in which they are printed.
pub(super) const MODIFIERS: [(&str, Modifier); 10] = [
    ("rooted", Modifier::Rooted),
    ("connected", Modifier::Connected),
    ("acyclic", Modifier::Acyclic),
    ("directed", Modifier::Directed),
    ("simple", Modifier::Simple),
    ("rotated", Modifier::Rotated),
    ("distinct", Modifier::Distinct),
    ("sorted", Modifier::Sorted),
    ("descending", Modifier::Descending),
    ("ragged", Modifier::Ragged),
];

/// The forms of docs/input.md. The parts of each are in the order in which they are written.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(Range),
    /// With the number of decimals.
    Float(Range, u32),
    Prime(Range),
    /// `1..=1e100`, which starts at 0 or at 1.
    LongInteger {
        has_zero: bool,
        power: usize,
        excludes_end: bool,
    },
    /// A `one_of` of ranges.
    OneOf(Vec<Range>),
    /// A fixed word, or a `one_of` of words.
    Words(Vec<String>),
    ElementOf(Text),
    Char(Text),
    String(Text, Range),
    Brackets(Text, Range),
    Pattern(Text, Option<Range>),
    Grid(Text, Range, Range),
    List(Box<Shape>, Range),
    Permutation(Range),
    Parents(Range, Option<RootMark>),
    Shuffled(Text),
    Repeat {
        count: Range,
        until: Option<String>,
        row: Block,
    },
    Choice(Vec<Alternative>),
    /// A tree has no `edges`. `extra` is the block that follows each edge.
    Graph {
        kind: GraphKind,
        vertices: Range,
        edges: Option<Range>,
        extra: Option<Block>,
    },
    BinaryTree {
        is_search_tree: bool,
        values: Range,
        nodes: Range,
    },
}

impl Form {
    pub fn with(self, modifiers: impl IntoIterator<Item = Modifier>) -> Shape {
        Shape { modifiers: Vec::from_iter(modifiers), form: self, span: Span::default() }
    }

    pub fn list(item: impl Into<Shape>, length: Range) -> Form {
        Form::List(Box::new(item.into()), length)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphKind {
    Tree,
    Forest,
    Graph,
    Multigraph,
}

pub(super) const GRAPH_KINDS: [(&str, GraphKind); 4] = [
    ("tree", GraphKind::Tree),
    ("forest", GraphKind::Forest),
    ("graph", GraphKind::Graph),
    ("multigraph", GraphKind::Multigraph),
];

/// A line of a choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    pub effect: Option<Effect>,
    pub fields: Vec<Field>,
    pub requirements: Vec<Requirement>,
    pub span: Span,
}

impl From<Vec<Field>> for Alternative {
    fn from(fields: Vec<Field>) -> Alternative {
        Alternative { effect: None, fields, requirements: Vec::new(), span: Span::default() }
    }
}

pub(super) const EFFECTS: [(&str, Effect); 3] =
    [("adds", Effect::Adds), ("removes", Effect::Removes), ("needs", Effect::Needs)];

/// A range, or a single value. As the labels of a permutation or of vertices, `n` means `1..=n`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub low: Expr,
    pub end: End,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// There is no end, only a single value.
    None,
    Included(Expr),
    Excluded(Expr),
}

impl Range {
    pub fn exactly(value: impl Into<Expr>) -> Range {
        Range { low: value.into(), end: End::None, span: Span::default() }
    }

    pub fn inclusive(low: impl Into<Expr>, high: impl Into<Expr>) -> Range {
        Range { end: End::Included(high.into()), ..Range::exactly(low) }
    }

    /// The whole numbers from `low` to `high`. It writes `0..=n - 1` as `0..n`.
    pub fn integers(low: impl Into<Expr>, high: impl Into<Expr>) -> Range {
        let low = low.into();
        let high = high.into();
        match &high {
            Expr::Binary(Operator::Subtract, sides)
                if sides[1] == Expr::Whole(1) && low != high =>
            {
                Range { end: End::Excluded(sides[0].clone()), ..Range::exactly(low) }
            }
            _ => Range::inclusive(low, high),
        }
    }
}

/// Each `Span` is the part that a mistake points at. The constructors leave it empty.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Whole(i128),
    Fraction(f64),
    /// A letter or a word in quotes.
    Word(Text),
    /// A variable, or one of `index`, `i`, `j`, `true` and `false`.
    Name(Text),
    /// `a[i]` or `g[i][j]`.
    Element(Text, Vec<Expr>, Span),
    Call(Function, Text, Span),
    /// The sum of a list or, on the left of a cap, of any term.
    Sum(Box<Expr>, Span),
    Count(Text, Box<Expr>, Span),
    /// `-a` is `0 - a`, and `abs(a)` is the distance from `a` to 0.
    Binary(Operator, Box<[Expr; 2]>),
}

/// The functions of one name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Len,
    Min,
    Max,
    Prev,
}

pub(super) const FUNCTIONS: [(&str, Function); 4] = [
    ("len", Function::Len),
    ("min", Function::Min),
    ("max", Function::Max),
    ("prev", Function::Prev),
];

/// The operators that are written as a name with two arguments.
pub(super) const NAMED_OPERATORS: [(&str, Operator); 3] =
    [("min", Operator::Min), ("max", Operator::Max), ("gcd", Operator::Gcd)];

impl From<i128> for Expr {
    fn from(number: i128) -> Expr {
        Expr::Whole(number)
    }
}

impl Expr {
    pub fn name(name: impl Into<Text>) -> Expr {
        Expr::Name(name.into())
    }

    pub fn element(list: impl Into<Text>, positions: Vec<Expr>) -> Expr {
        Expr::Element(list.into(), positions, Span::default())
    }

    pub fn call(function: Function, name: impl Into<Text>) -> Expr {
        Expr::Call(function, name.into(), Span::default())
    }

    pub fn sum(term: Expr) -> Expr {
        Expr::Sum(Box::new(term), Span::default())
    }

    pub fn count(list: impl Into<Text>, value: Expr) -> Expr {
        Expr::Count(list.into(), Box::new(value), Span::default())
    }

    /// Builds an operation, and computes it at once if it is on two integers. A quotient is left,
    /// because in the range of a float it is not rounded.
    pub fn binary(operator: Operator, a: impl Into<Expr>, b: impl Into<Expr>) -> Expr {
        match (operator, a.into(), b.into()) {
            (Operator::Power, Expr::Whole(base), Expr::Whole(exponent @ ..0)) => {
                Expr::Fraction((base as f64).powf(exponent as f64))
            }
            (_, Expr::Whole(a), Expr::Whole(b)) if operator != Operator::Divide => {
                Expr::Whole(operator.apply(a, b))
            }
            (_, a, b) => Expr::Binary(operator, Box::new([a, b])),
        }
    }
}

/// What follows `require`.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    pub condition: Condition,
    pub span: Span,
}

impl From<Condition> for Requirement {
    fn from(condition: Condition) -> Requirement {
        Requirement { condition, span: Span::default() }
    }
}

/// There is no "not": `negated` applies it to the comparisons inside.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Expr, Relation, Expr),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    /// Brackets that matter: `(sum(x) <= 9)` is about one column, and is not a cap on a total.
    Bracketed(Box<Condition>),
    /// `distinct(x, y)`, which has to be a whole requirement.
    Distinct(Vec<Text>),
    /// `disjoint(a, b)`, which has to be a whole requirement.
    Disjoint(Text, Text),
}

impl Condition {
    /// Returns the opposite of a condition that is made of comparisons.
    pub fn negated(self) -> Condition {
        let each = |parts: Vec<Condition>| parts.into_iter().map(Condition::negated).collect();
        match self {
            Condition::Compare(left, relation, right) => {
                Condition::Compare(left, relation.negated(), right)
            }
            Condition::All(parts) => Condition::Any(each(parts)),
            Condition::Any(parts) => Condition::All(each(parts)),
            Condition::Bracketed(inner) => inner.negated(),
            whole => whole,
        }
    }

    /// If it has the form of a cap on a total, returns the term, the relation and the cap.
    pub(super) fn as_cap(&self) -> Option<(&Expr, Relation, &Expr)> {
        let Condition::Compare(Expr::Sum(term, _), relation, cap) = self else { return None };
        matches!(relation, Relation::AtMost | Relation::Below).then_some((term, *relation, cap))
    }
}

/// Looks up how `value` is written, in a table such as `MODIFIERS`.
pub(super) fn spelling<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |entry| entry.0)
}

/// The inverse of `spelling`.
pub(super) fn meaning<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == word).map(|entry| entry.1)
}
