//! The parsed form of a description, and the values of one input that fits it.

pub mod alphabet;
pub mod choice;
pub mod condition;
pub mod domain;
pub mod expr;
pub mod grammar;
pub mod graph;
pub mod parents;
pub mod primes;
pub mod rows;
pub mod scope;
pub mod size;

use alphabet::Alphabet;
use choice::Effect;
use condition::Constraint;
use domain::Domain;
use expr::{Elements, Expr, code, letter_code};
use grammar::Grammar;
use parents::Parents;
use scope::{Scope, SeriesDetail};
use std::fmt;

/// The index of a variable. Variables are numbered in the order of the description.
pub type Slot = usize;

/// The index of a constraint in [`Description::constraints`].
pub type ConstraintId = usize;

/// Results of arithmetic are clamped to this, so that no sum or difference of two overflows.
pub const HUGE: i128 = 10i128.pow(36);

/// Which inputs a problem allows.
#[derive(Debug)]
pub struct Description {
    /// Its syntax tree, printed.
    pub(in crate::description) text: String,
    /// The record of the top-level fields.
    pub(in crate::description) root: Shape,
    pub(in crate::description) variables: Vec<Variable>,
    pub(in crate::description) constraints: Vec<Constraint>,
    /// The variable that counts the tests, if the input is that number and then the tests.
    pub(in crate::description) tests: Option<Slot>,
}

/// The printed text parses to the same description, and generates the same inputs.
impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Description {
    /// Whether the input is a number of tests followed by the tests.
    pub fn has_tests(&self) -> bool {
        self.tests.is_some()
    }

    pub(in crate::description) fn is_list_of_tests(&self, list: &List) -> bool {
        let [_, Field { shape: Shape::List(tests), .. }] = self.root.fields() else { return false };
        self.has_tests() && std::ptr::eq(&**tests, list)
    }

    /// Returns an empty scope, for making or reading one input.
    pub(in crate::description) fn scope(&self) -> Scope {
        Scope::new(self.variables.len(), self.constraints.len())
    }

    /// Returns the bounds of each variable, given the values of those before `first_open`.
    pub(in crate::description) fn remaining_bounds(
        &self,
        scope: &Scope,
        first_open: Slot,
    ) -> Vec<(i128, i128)> {
        let mut all: Vec<_> =
            scope.values[..first_open].iter().map(|&value| (value, value)).collect();
        for variable in &self.variables[first_open..] {
            let bounds_of = |slot: Slot| all[slot];
            let low = variable.range.low.bounds(&bounds_of).0;
            let high = variable.range.high.bounds(&bounds_of).1;
            all.push(if variable.decimals == 0 { (low, high) } else { variable.bounds });
        }
        all
    }

    /// If the constraint caps a total, adds its current term to that total.
    pub(in crate::description) fn add_to_total(&self, id: ConstraintId, scope: &mut Scope) {
        if let Some(term) = self.constraints[id].term() {
            scope.totals[id] = scope.totals[id].saturating_add(term.eval_integer(scope));
        }
    }
}

/// A named number, letter or word, or the length of a named list.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub range: Range,
    pub decimals: u32,
    /// The lowest and the highest value that it can have in any input.
    pub bounds: (i128, i128),
    /// Whether the amount of input depends on it.
    pub is_size: bool,
    /// A hidden variable is not written. Its value is the length of the first list that uses it.
    pub is_hidden: bool,
    /// Whether it stands for the length of a named list.
    pub is_length: bool,
    /// Whether it is a letter or a word.
    pub is_label: bool,
    /// The variables from this slot up to its own are declared inside its shape.
    pub first_inside: Slot,
    /// Its elements, if it is a list, or a field of a block, which is a column after that block.
    pub elements: Option<Elements>,
    /// How much has to be remembered of those elements, if a bound or a condition uses them.
    pub detail: Option<SeriesDetail>,
    /// The earlier lists and columns with which it shares no element.
    pub disjoint_from: Vec<Slot>,
    /// The constraints that limit its value.
    pub constraint_ids: Vec<ConstraintId>,
    /// The constraints that can be checked once all its elements are known.
    pub element_constraints: Vec<ConstraintId>,
}

/// A range of numbers, with both ends included.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
}

impl Range {
    pub fn exactly(value: Expr) -> Range {
        Range { low: value.clone(), high: value }
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    /// The number of integers in it.
    pub fn count(&self) -> Expr {
        let Range { low, high } = self.clone();
        if low == Expr::Whole(1) { high } else { high.minus(low).plus(1) }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }

    pub fn depends_on_index(&self) -> bool {
        self.low.contains(&Expr::Index) || self.high.contains(&Expr::Index)
    }

    /// Evaluates both ends, in units of the last decimal. They are rounded towards the inside.
    pub fn ends(&self, scope: &Scope, decimals: u32) -> (i128, i128) {
        if decimals == 0 {
            return (self.low.eval_integer(scope), self.high.eval_integer(scope));
        }
        let scaled = |end: &Expr, inward: fn(f64) -> f64| {
            let exact = end.eval_float(scope) * 10f64.powi(decimals as i32);
            let is_whole = (exact - exact.round()).abs() <= exact.abs() * 1e-14;
            (if is_whole { exact.round() } else { inward(exact) } as i128).clamp(-HUGE, HUGE)
        };
        (scaled(&self.low, f64::ceil), scaled(&self.high, f64::floor))
    }
}

/// The form of a part of the input. Each variant says how an [`Instance`] stores it.
#[derive(Clone, Debug)]
pub enum Shape {
    /// An integer, or a float that is stored in units of its last decimal.
    Number {
        range: Range,
        decimals: u32,
        /// The ranges of a `one_of`. If there are any, the number is in one, and `range` spans
        /// them.
        parts: Vec<Range>,
        subset: Subset,
    },
    /// A character, stored as its index in this alphabet.
    Letter(Alphabet),
    /// One of these words, stored as its index.
    Word(Vec<String>),
    List(Box<List>),
    Record(Vec<Field>),
    /// One of these records, stored as its index and then its values.
    Choice {
        options: Vec<Shape>,
        /// One for each option.
        effects: Vec<Option<Effect>>,
    },
    /// A list of edges. Each is stored as two vertices, counted from 0, and a record.
    Graph(Box<Graph>),
    /// A record of three fields: the number of nodes, their values in in-order, and their depths.
    /// The shallowest node of any run of neighbours is the root of that run. So every such record
    /// is a tree, however it is edited.
    BinaryTree(Vec<Field>),
}

/// Which values of its range a number may have.
#[derive(Clone, Debug)]
pub enum Subset {
    All,
    Primes,
    /// Those that occur in a list or a column, which has this name.
    ElementsOf(Slot, String),
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Empty for a field without a name.
    pub name: String,
    pub slot: Option<Slot>,
    pub shape: Shape,
    pub is_hidden: bool,
    pub ends_line: bool,
}

#[derive(Clone, Debug)]
pub struct List {
    pub item: Shape,
    pub length: Range,
    pub layout: Layout,
    pub is_distinct: bool,
    pub order: Order,
    /// Whether the order may start anywhere, and go on from the last item to the first.
    pub is_rotated: bool,
    /// The line that ends the list.
    pub until: Option<String>,
    /// The form that a string has to have.
    pub grammar: Option<Grammar>,
    pub structure: Option<Structure>,
}

/// What the elements of a list have to be when they are taken together.
#[derive(Clone, Debug)]
pub enum Structure {
    Parents(Parents),
    /// The elements of the list with this slot and name, in any order.
    Shuffled(Slot, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Any,
    /// Each item is at least the one before it.
    Rising,
    /// Each item is at most the one before it.
    Falling,
}

impl Order {
    /// Whether an item may not come straight after `previous`.
    pub fn is_broken_by(self, previous: &Instance, item: &Instance) -> bool {
        match self {
            Order::Any => false,
            Order::Rising => previous > item,
            Order::Falling => previous < item,
        }
    }
}

impl List {
    /// Returns a list with no modifiers.
    pub fn new(item: Shape, length: Range, layout: Layout) -> List {
        List {
            item,
            length,
            layout,
            is_distinct: false,
            order: Order::Any,
            until: None,
            grammar: None,
            is_rotated: false,
            structure: None,
        }
    }

    /// The shape of an item or, for a matrix, of an item of a row.
    pub fn element(&self) -> &Shape {
        if let Shape::List(row) = &self.item { &row.item } else { &self.item }
    }
}

/// How the items of a list are separated in the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Spaced,
    /// With nothing between them, as the letters of a string.
    Joined,
    Lines,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Range,
    pub edges: Expr,
    /// Whether it has no cycle, even if the directions of its edges are ignored.
    pub is_forest: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// Whether every vertex can be reached from the first one along the directed edges.
    pub is_rooted: bool,
    pub has_loops: bool,
    pub has_repeats: bool,
    /// The variables `u` and `v`, if the block after an edge names either.
    pub ends: Option<[Slot; 2]>,
    /// The record after each edge's vertices.
    pub extra: Shape,
}

impl Shape {
    pub fn list(list: List) -> Shape {
        Shape::List(Box::new(list))
    }

    pub fn number(range: Range, decimals: u32) -> Shape {
        Shape::Number { range, decimals, parts: Vec::new(), subset: Subset::All }
    }

    /// The values that an instance may store for this number, letter or word.
    pub fn stored_domain(&self, scope: &Scope) -> Domain {
        match self {
            Shape::Number { subset: Subset::ElementsOf(list, _), .. } => {
                scope.series[*list].domain()
            }
            Shape::Number { range, subset: Subset::Primes, .. } => {
                let (low, high) = range.ends(scope, 0);
                Domain::primes(low, high)
            }
            Shape::Number { range, decimals, parts, .. } if parts.is_empty() => {
                let (low, high) = range.ends(scope, *decimals);
                Domain::between(low, high)
            }
            Shape::Number { parts, decimals, .. } => {
                Domain::union(parts.iter().map(|part| part.ends(scope, *decimals)))
            }
            Shape::Letter(alphabet) => Domain::between(0, alphabet.len() as i128 - 1),
            Shape::Word(words) => Domain::between(0, words.len() as i128 - 1),
            _ => Domain::between(1, 0),
        }
    }

    /// The values that this number, letter, word or choice may have in a condition.
    pub fn domain(&self, scope: &Scope) -> Domain {
        if let Shape::Choice { options, .. } = self {
            let words = options.iter().flat_map(Shape::opening_words);
            return Domain::union(words.map(|word| (code(word), code(word))));
        }
        let stored = self.stored_domain(scope);
        if let Shape::Number { .. } = self {
            return stored;
        }
        let values =
            (stored.low..=stored.high).map(|index| self.condition_value(&Instance::One(index)));
        Domain::union(values.map(|value| (value, value)))
    }

    /// What a field's name stands for in a condition: a number for itself, a letter or a word for
    /// its [`code`], a choice for that of its opening word, and a list for its length.
    pub fn condition_value(&self, instance: &Instance) -> i128 {
        let index = |stored: Option<&Instance>, count: usize| {
            stored.map_or(0, Instance::number).clamp(0, count as i128 - 1) as usize
        };
        match self {
            Shape::Letter(alphabet) => letter_code(alphabet[index(Some(instance), alphabet.len())]),
            Shape::Word(words) => code(&words[index(Some(instance), words.len())]),
            Shape::Choice { options, .. } => {
                let parts = instance.items();
                let words = options[index(parts.first(), options.len())].opening_words();
                let word = parts.get(1).and_then(|values| values.items().first());
                code(&words[index(word, words.len())])
            }
            _ => instance.magnitude(),
        }
    }

    /// The inverse of `condition_value`, for a number, a letter or a word.
    pub fn stored_value(&self, value: i128) -> i128 {
        let index = match self {
            Shape::Letter(alphabet) => {
                alphabet.iter().position(|&letter| letter_code(letter) == value)
            }
            Shape::Word(words) => words.iter().position(|word| code(word) == value),
            _ => return value,
        };
        index.unwrap_or(0) as i128
    }

    /// The stored form of 1. It is 1000 for a number with three decimals.
    pub fn unit(&self) -> i128 {
        if let Shape::Number { decimals, .. } = self { 10i128.pow(*decimals) } else { 1 }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Shape::Number { .. } | Shape::Letter(_) | Shape::Word(_))
    }

    /// Whether a named field of this shape is a column after its block.
    pub fn makes_column(&self) -> bool {
        self.is_scalar() || matches!(self, Shape::Choice { .. })
    }

    /// Whether it takes whole lines of the input.
    pub fn is_block(&self) -> bool {
        match self {
            Shape::List(list) => list.layout == Layout::Lines,
            other => !other.is_scalar(),
        }
    }

    /// Whether the range of a number in it names this variable.
    pub fn has_bound_on(&self, slot: Slot) -> bool {
        match self {
            Shape::Number { range, .. } => range.mentions(slot),
            Shape::List(list) => {
                list.item.has_bound_on(slot)
                    || (!list.length.is_exact() && list.length.mentions(slot))
            }
            Shape::Graph(graph) => graph.vertices.mentions(slot) || graph.extra.has_bound_on(slot),
            Shape::Choice { options, .. } => options.iter().any(|option| option.has_bound_on(slot)),
            other => other
                .fields()
                .iter()
                .any(|field| !field.is_hidden && field.shape.has_bound_on(slot)),
        }
    }

    pub fn depends_on_index(&self) -> bool {
        matches!(self, Shape::Number { range, .. } if range.depends_on_index())
    }

    pub fn fields(&self) -> &[Field] {
        if let Shape::Record(fields) | Shape::BinaryTree(fields) = self { fields } else { &[] }
    }
}

/// The values of one input, or of a part of it, in the form of its [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Instance {
    One(i128),
    Many(Vec<Instance>),
}

impl Instance {
    /// In a hint, marks an item that the builder has to make.
    pub(in crate::description) const HOLE: Instance = Instance::Many(Vec::new());

    pub(in crate::description) fn number(&self) -> i128 {
        if let Instance::One(number) = self { *number } else { 0 }
    }

    /// The value of a number, or the length of a list.
    pub(in crate::description) fn magnitude(&self) -> i128 {
        if let Instance::Many(items) = self { items.len() as i128 } else { self.number() }
    }

    pub(in crate::description) fn items(&self) -> &[Instance] {
        if let Instance::Many(items) = self { items } else { &[] }
    }

    /// How many numbers, letters and words it holds.
    pub fn value_count(&self) -> usize {
        if let Instance::Many(items) = self {
            items.iter().map(Instance::value_count).sum()
        } else {
            1
        }
    }
}
