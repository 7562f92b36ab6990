//! Chooses the form that says what is known of a number, a string or a list.

use super::bounds::Side;
use super::writer::Writer;
use crate::derive::model::expr::{Expr, NodeId, Operator, Quantity};
use crate::derive::model::fact::{Choice, Fact, Trait};
use crate::derive::model::gap::Gap;
use crate::derive::model::layout::{self, ValueType};
use crate::description::Alphabet;
use crate::description::tree::{Form, Modifier, Range, Shape};

const ORDERS: [(Trait, Modifier); 4] = [
    (Trait::Rotated, Modifier::Rotated),
    (Trait::Distinct, Modifier::Distinct),
    (Trait::Rising, Modifier::Sorted),
    (Trait::Falling, Modifier::Descending),
];
/// An alphabet with more letters is written as runs of ASCII.
const MOST_LISTED_LETTERS: usize = 90;

impl Writer<'_> {
    pub fn shape(&mut self, id: NodeId) -> Option<Shape> {
        let layout = self.layout;
        let orders = ORDERS.iter().filter(|(order, _)| self.has(id, *order));
        let mut modifiers: Vec<Modifier> = orders.map(|(_, modifier)| *modifier).collect();
        let source = self.facts.iter().find_map(|fact| match *fact {
            Fact::Shuffled(node, source) if node == id => {
                Some(Form::Shuffled(self.name(source).into()))
            }
            Fact::InTree(node, tree) if node == id => Some(Form::ElementOf(self.name(tree).into())),
            _ => None,
        });
        if let Some(form) = source {
            // What it is taken from gives it all its properties.
            modifiers.retain(|modifier| *modifier != Modifier::Distinct);
            return Some(form.with(modifiers));
        }
        let form = match layout[id].form {
            layout::Form::Word(ref word) => Form::Words(vec![word.clone()]),
            layout::Form::Value if layout[id].value_type == ValueType::Bool => {
                Form::Words(vec!["true".into(), "false".into()])
            }
            layout::Form::Value if layout.is_text(id) => self.text(id)?,
            layout::Form::Value => self.number(id)?,
            layout::Form::List(item) if self.needs_parents(id, item) => {
                return self.parents(id, item);
            }
            layout::Form::List(item) => {
                match self.labels(id, item).filter(|_| modifiers == [Modifier::Distinct]) {
                    Some(labels) => return Some(Form::Permutation(labels).into()),
                    None => self.list(id, item, &mut modifiers)?,
                }
            }
            layout::Form::Tree(item) => {
                let is_search_tree = self.has(id, Trait::SearchTree);
                modifiers.retain(|_| !is_search_tree);
                let Form::Number(values) = self.number(item)? else { return None };
                Form::BinaryTree { is_search_tree, values, nodes: self.length(id)? }
            }
            layout::Form::Block(row) if self.is_graph(id) => return self.graph(id, row),
            layout::Form::Block(row) => Form::Repeat {
                count: self.length(id)?,
                until: None,
                row: self.row(row, layout.fields(row))?.into(),
            },
            layout::Form::Choice(ref options) => Form::Choice(
                options.iter().map(|&option| self.alternative(option)).collect::<Option<_>>()?,
            ),
            layout::Form::Row(_) => return None,
        };
        Some(form.with(modifiers))
    }

    fn list(&mut self, id: NodeId, item: NodeId, modifiers: &mut Vec<Modifier>) -> Option<Form> {
        let layout = self.layout;
        let inner = self.shape(item)?;
        let length = self.length(id)?;
        let row_length = Quantity::length(item);
        let is_uniform =
            self.names.contains_key(&row_length) || self.bounds.exact(row_length).is_some();
        let goes_down =
            layout.is_of_parameters || layout[id].starts_line && layout[item].starts_line;
        if self.is_ragged && !is_uniform && layout.item(item).is_some() {
            modifiers.push(Modifier::Ragged);
        }
        Some(match inner.form {
            Form::String(letters, columns)
                if is_uniform && goes_down && inner.modifiers.is_empty() =>
            {
                Form::Grid(letters, length, columns)
            }
            // Only a grid puts its strings on lines of their own.
            _ if layout.is_text(item) && goes_down && !layout.is_of_parameters => return None,
            _ => Form::list(inner, length),
        })
    }

    /// The numbers that a list holds, if there are just as many as it is long.
    fn labels(&self, id: NodeId, item: NodeId) -> Option<Range> {
        let [[low @ Expr::Whole(_)], [high]] = self.bounds.ends(Quantity::value(item)) else {
            return None;
        };
        let is_full =
            self.bounds.exact(Quantity::length(id)) == Some(&high.clone().count_from(low));
        (is_full && self.choices(item).is_none() && !self.has(item, Trait::Prime))
            .then(|| self.numbering(low, high, id))?
    }

    /// The labels of a permutation or of vertices, where `n` is short for `1..=n`.
    pub fn numbering(&self, low: &Expr, high: &Expr, id: NodeId) -> Option<Range> {
        if *low == Expr::Whole(1) {
            Some(Range::exactly(self.bound(high, id)?))
        } else {
            self.between(low, high, id)
        }
    }

    fn number(&mut self, id: NodeId) -> Option<Form> {
        let value = Quantity::value(id);
        // A column of parents can only be said by its bounds.
        (!self.has(id, Trait::Tree) || self.forms_tree(id)).then_some(())?;
        if let Some(choices) = self.choices(id) {
            return self.one_of(id, choices).filter(|_| !self.has(id, Trait::Prime));
        } else if self.has(id, Trait::Prime) {
            return Some(Form::Prime(self.range(value)?));
        }
        if self.has(id, Trait::NoZeroDigit) {
            return self.digits_without_zero(id);
        } else if let [&[Expr::Whole(low @ (0 | 1))], [high]] = self.bounds.ends(value)
            && let (power @ Expr::Binary(Operator::Power, _), offset) = high.offset()
            && let [Expr::Whole(10), Expr::Whole(power)] = power.operands()
        {
            return Some(Form::LongInteger {
                has_zero: low == 0,
                power: (*power).try_into().ok()?,
                excludes_end: offset < 0,
            });
        }
        let range = self.range(value)?;
        Some(match self.decimals(id) {
            0 => Form::Number(range),
            places => Form::Float(range, places),
        })
    }

    /// From 1 up to a power of ten, such a number is any short enough string of the other digits.
    fn digits_without_zero(&self, id: NodeId) -> Option<Form> {
        let [[Expr::Whole(1)], [high]] = self.bounds.ends(Quantity::value(id)) else { return None };
        let digits = match (high.offset(), high.offset().0.operands()) {
            ((Expr::Whole(_), end), _) => (end + 1)
                .checked_ilog10()
                .map(i128::from)
                .filter(|&power| end <= 10i128.pow(power as u32))?,
            (
                (Expr::Binary(Operator::Power, _), -1 | 0),
                &[Expr::Whole(10), Expr::Whole(power)],
            ) => power,
            _ => return None,
        };
        let lengths = self.between(&Expr::Whole(1), &Expr::Whole(digits), id)?;
        Some(Form::String("1-9".into(), lengths)).filter(|_| !self.layout.is_of_parameters)
    }

    fn one_of(&self, id: NodeId, choices: &[Choice]) -> Option<Form> {
        let mut runs: Vec<(Expr, Expr)> = Vec::new();
        for choice in choices.iter().cloned() {
            match (runs.last_mut(), choice) {
                (Some((_, last)), Choice::One(next)) if last.clone().plus(1) == next => {
                    *last = next
                }
                (_, Choice::One(only)) => runs.push((only.clone(), only)),
                (_, Choice::Range(low, high)) => runs.push((low, high)),
            }
        }
        // A bound that cuts into the choices is not said by them.
        let value = Quantity::value(id);
        let [lows, highs] = [Side::Low, Side::High].map(|side| {
            if self.bounds.is_always_bounded(value, side) {
                self.bounds.of(value, side)
            } else {
                &[]
            }
        });
        let is_within = |(low, high): &(Expr, Expr)| {
            lows.iter().all(|bound| self.bounds.is_at_most(bound, low))
                && highs.iter().all(|bound| self.bounds.is_at_most(high, bound))
        };
        runs.iter().all(is_within).then_some(())?;
        let mut ranges: Vec<Range> =
            runs.iter().map(|(low, high)| self.between(low, high, id)).collect::<Option<_>>()?;
        Some(if ranges.len() == 1 { Form::Number(ranges.pop()?) } else { Form::OneOf(ranges) })
    }

    /// The letters that all the facts allow. Lacking any, those of the samples.
    fn letters(&mut self, id: NodeId) -> Option<Vec<char>> {
        let mut stated: Vec<Vec<char>> = Vec::new();
        let mut unwanted: Vec<char> = Vec::new();
        for fact in self.facts {
            match fact {
                Fact::Letters(node, letters) if *node == id => stated.push(letters.clone()),
                Fact::Without(node, letters) if *node == id => unwanted.extend(letters),
                _ => {}
            }
        }
        let letter = |bound: &Expr| bound.as_text()?.parse::<char>().ok();
        match self.bounds.ends(Quantity::value(id)) {
            [[], []] => {}
            [[low], [high]] => stated.push((letter(low)?..=letter(high)?).collect()),
            _ => return None,
        }
        let common = stated
            .into_iter()
            .reduce(|all, next| all.into_iter().filter(|letter| next.contains(letter)).collect());
        let mut letters = common.unwrap_or_else(|| {
            if !self.has(id, Trait::Brackets) {
                self.guesses.push(Gap::NoLetters(self.name(id)));
            }
            let seen = &self.layout[id].seen.letters;
            if seen.is_empty() { ('a'..='z').collect() } else { seen.iter().copied().collect() }
        });
        letters.sort_unstable();
        letters.dedup();
        letters.retain(|letter| !unwanted.contains(letter));
        Some(letters)
    }

    fn text(&mut self, id: NodeId) -> Option<Form> {
        let layout = self.layout;
        if let Some(words) = self.choices(id) {
            let word = |choice: &Choice| {
                if let Choice::One(word) = choice { word.as_text() } else { None }
            };
            return Some(Form::Words(words.iter().map(word).collect::<Option<_>>()?));
        }
        let mut letters = self.letters(id)?;
        let is_spaced = self.has(id, Trait::Spaced) && letters.contains(&' ');
        letters.retain(|&letter| !is_spaced || letter != ' ');
        // Signs that lie next to letters in ASCII would break their runs.
        if letters.len() < MOST_LISTED_LETTERS {
            letters.sort_by_key(|letter| letter.is_alphanumeric());
        }
        let written = |letters: &[char]| Some(Alphabet::new(letters.to_vec()).ok()?.to_string());
        let alphabet = written(&letters)?;
        let is_single = layout[id].value_type == ValueType::Letter
            || !layout.is_of_parameters && layout[id].seen.lengths == Some((1, 1));
        if is_single && self.bounds.of(Quantity::length(id), Side::High).is_empty() {
            return Some(Form::Char(alphabet.into()));
        }
        let length = self.length(id)?;
        let pattern = if self.has(id, Trait::Brackets) {
            return Some(Form::Brackets(alphabet.into(), length));
        } else if is_spaced {
            format!("[{alphabet}]+( [{alphabet}]+)*")
        } else if self.has(id, Trait::NoLeadingZero) {
            letters.retain(|&letter| letter != '0');
            let has_zero = layout[id].seen.values.is_some_and(|(least, _)| least == 0.0);
            format!("{}[{}][{alphabet}]*", if has_zero { "0|" } else { "" }, written(&letters)?)
        } else {
            return Some(Form::String(alphabet.into(), length));
        };
        Some(Form::Pattern(pattern.into(), Some(length)))
    }
}
