//! Writes a layout, and what is known of its things, as a description.

mod print;
mod shapes;

use super::Gap;
use super::facts::Fact;
use super::facts::bounds::{Bounds, HIGH, LOW};
use super::model::expr::{Comparison, Expr, Function, Quantity};
use super::model::layout::{Form, Kind, Layout, ROOT};
use super::phrases::Trait;
use print::{Names, Printer};

pub struct Writer<'a> {
    pub layout: &'a Layout,
    pub facts: &'a [Fact],
    pub bounds: Bounds<'a>,
    pub names: Names,
    /// Those that are still to be written, each as the options of which one holds.
    pub conditions: Vec<Vec<Vec<Comparison>>>,
    /// Rows of a matrix may differ in length.
    pub is_ragged: bool,
    pub guesses: Vec<Gap>,
}

/// The text, and what had to be guessed. `None` if some fact cannot be said.
pub fn write(layout: &Layout, facts: &[Fact], is_ragged: bool) -> Option<(String, Vec<Gap>)> {
    let comparisons: Vec<Comparison> = facts
        .iter()
        .filter_map(|own| if let Fact::Compare(own) = own { Some(own.clone()) } else { None })
        .collect();
    let layout = &layout.arranged(&comparisons, facts);
    let mut bounds = Bounds::new(
        layout,
        &comparisons,
        (0..layout.things.len()).map(|id| decimals(layout, facts, id)).collect(),
    );
    let mut conditions: Vec<_> =
        std::mem::take(&mut bounds.conditions).into_iter().map(|own| vec![vec![own]]).collect();
    conditions.extend(facts.iter().filter_map(|own| {
        if let Fact::Either(options) = own { Some(options.clone()) } else { None }
    }));
    let mut writer = Writer {
        layout,
        facts,
        bounds,
        names: Names::new(),
        conditions,
        is_ragged,
        guesses: Vec::new(),
    };
    writer.name_all();
    let lines = writer.row(ROOT, layout.fields(ROOT))?;
    writer.conditions.is_empty().then(|| (lines.join("\n"), writer.guesses))
}

pub fn decimals(layout: &Layout, facts: &[Fact], id: usize) -> u32 {
    let stated = facts.iter().find_map(|own| {
        if let &Fact::Decimals(thing, places) = own {
            (thing == id).then_some(places)
        } else {
            None
        }
    });
    if layout[id].kind == Kind::Real {
        stated.unwrap_or(layout[id].seen.decimals).clamp(1, 15)
    } else {
        0
    }
}

impl Writer<'_> {
    pub fn has(&self, id: usize, own: Trait) -> bool {
        self.facts.contains(&Fact::Is(id, own))
    }

    pub fn name(&self, id: usize) -> String {
        self.names.get(&Quantity::value(self.layout.field_of(id))).cloned().unwrap_or_default()
    }

    fn give_name(&mut self, quantity: Quantity, wanted: &str) {
        let plain: String = wanted.chars().filter(|c| c.is_alphanumeric() || *c == '_').collect();
        let is_parameter = self.layout.is_of_values
            && self.layout[quantity.thing].parent == ROOT
            && !quantity.is_length;
        let has_graph = self.layout.ids().any(|id| self.is_graph(id));
        let is_reserved = |name: &str| {
            ["i", "j", "index", ""].contains(&name) || has_graph && ["u", "v"].contains(&name)
        };
        let is_free = |name: &String| {
            is_parameter || !is_reserved(name) && !self.names.values().any(|own| own == name)
        };
        let names = [plain.clone()].into_iter().chain(
            (2..).map(|number| format!("{}{number}", if plain.is_empty() { "x" } else { &plain })),
        );
        let name = names.into_iter().find(is_free).unwrap_or(plain);
        self.names.insert(quantity, name);
    }

    fn name_all(&mut self) {
        let layout = self.layout;
        let mut fields: Vec<usize> = layout
            .in_order()
            .into_iter()
            .filter(|&id| id != ROOT && layout.field_of(id) == id)
            .collect();
        fields.sort_by_key(|&id| (layout[id].parent != ROOT, layout[id].spellings.is_empty()));
        for id in fields {
            let own = std::iter::successors(Some(id), |&id| layout.item(id))
                .find_map(|id| layout[id].spellings.first());
            let counts_tests = layout.things.iter().any(|own| {
                own.is_tests
                    && own.count.as_ref().and_then(Expr::as_quantity) == Some(Quantity::value(id))
            });
            let end = layout
                .list_of(id)
                .filter(|&block| self.is_graph(block))
                .and_then(|block| layout.ends(block)?.iter().position(|&own| own == id));
            if let Some(end) = end {
                self.names.insert(Quantity::value(id), ["u", "v"][end].to_string());
                continue;
            }
            match (&layout[id].form, own) {
                _ if counts_tests && !own.is_some_and(|own| own.eq_ignore_ascii_case("t")) => {
                    self.give_name(Quantity::value(id), "tests")
                }
                (Form::Word(_) | Form::Choice(_), _) => {}
                (Form::Block(_), _) if !layout.is_of_values => {}
                (_, Some(name)) => self.give_name(Quantity::value(id), name),
                (Form::List(_), _) => self.give_name(Quantity::value(id), "a"),
                _ => {
                    self.give_name(Quantity::value(id), if layout.is_text(id) { "s" } else { "x" })
                }
            }
        }
        for id in layout.in_order() {
            if self.needs_let(id) {
                let alias = layout
                    .aliases
                    .iter()
                    .find(|(_, own)| own.as_quantity() == Some(Quantity::length(id)));
                self.give_name(
                    Quantity::length(id),
                    alias.map_or(if layout.field_of(id) == id { "n" } else { "m" }, |(name, _)| {
                        name
                    }),
                );
            }
        }
    }

    /// Whether its length has to be chosen first, since `len` could not name it or rows share it.
    fn needs_let(&self, id: usize) -> bool {
        let (layout, length) = (self.layout, Quantity::length(id));
        let is_in_condition = || {
            self.conditions.iter().flatten().flatten().any(|own| {
                own.quantities().contains(&length)
                    && !own
                        .parts()
                        .iter()
                        .any(|part| matches!(part, Expr::Call(Function::Total, _)))
            })
        };
        let has_name = layout.field_of(id) == id
            && !self.is_graph(id)
            && !matches!(layout[id].form, Form::Tree(_))
            && self.names.contains_key(&Quantity::value(id));
        self.facts.contains(&Fact::Uniform(id))
            || self.bounds.is_named(length, |other| !has_name || layout.is_within(other, id))
            || !has_name && is_in_condition()
            || layout.field_of(id) != id
                && layout.aliases.iter().any(|(_, own)| own.quantities().contains(&length))
    }

    /// The lines of these fields of a row.
    pub fn row(&mut self, row: usize, fields: &[usize]) -> Option<Vec<String>> {
        let layout = self.layout;
        let is_option = matches!(layout[layout[row].parent].form, Form::Choice(_));
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        for (place, &field) in fields.iter().enumerate() {
            for id in std::iter::successors(Some(field), |&id| {
                layout.item(id).filter(|&item| layout.field_of(item) == field)
            }) {
                if let Some(name) = self.names.get(&Quantity::length(id)).cloned() {
                    lines.push(format!("let {name}: {}", self.range(Quantity::length(id), false)?));
                }
            }
            let (name, shape) = (self.name(field), self.shape(field)?);
            let is_calls = layout[field].spellings == ["calls"];
            line.push(if name.is_empty() || is_calls { shape } else { format!("{name}: {shape}") });
            let next_starts_line =
                |next: &usize| layout[*next].starts_line || layout.is_of_values && row == ROOT;
            let ends_line = fields.get(place + 1).is_none_or(|next| {
                !is_option && layout[field].seen.ends_line.unwrap_or(next_starts_line(next))
            });
            if ends_line {
                lines.push(std::mem::take(&mut line).join(", "));
                lines.extend(self.requirements(row, Some(field)));
            }
        }
        lines.extend(self.requirements(row, None));
        Some(lines)
    }

    /// The conditions that can be said in this row, once all up to `field` is known.
    fn requirements(&mut self, row: usize, field: Option<usize>) -> Vec<String> {
        let (layout, mut lines) = (self.layout, Vec::new());
        let end = layout
            .in_order()
            .into_iter()
            .rfind(|&id| layout.is_within(id, field.unwrap_or(row)))
            .unwrap_or(row);
        let is_known =
            |own: &Quantity| self.bounds.rank(*own) <= self.bounds.rank(Quantity::value(end));
        self.conditions.retain(|options| {
            let quantities: Vec<Quantity> =
                options.iter().flatten().flat_map(Comparison::quantities).collect();
            let is_total = options
                .iter()
                .flatten()
                .flat_map(Comparison::parts)
                .any(|own| matches!(own, Expr::Call(Function::Total, _)));
            let is_due = quantities.iter().all(is_known)
                && if is_total {
                    row == ROOT
                } else {
                    quantities.iter().any(|own| layout.is_within(own.thing, row))
                };
            let text = is_due
                .then(|| Printer::new(layout, &self.names, row, false).condition(options))
                .flatten();
            lines.extend(text.iter().map(|text| format!("require {text}")));
            text.is_none()
        });
        if field.is_none() {
            for (_, fact) in
                self.facts.iter().enumerate().filter(|(at, own)| !self.facts[..*at].contains(own))
            {
                if let Fact::Key(columns) = fact
                    && layout[columns[0]].parent == row
                    && !self.is_graph(layout[row].parent)
                {
                    lines.push(format!(
                        "require distinct({})",
                        columns.iter().map(|&id| self.name(id)).collect::<Vec<_>>().join(", ")
                    ));
                }
            }
        }
        lines
    }

    pub fn bound(&self, expr: &Expr, id: usize) -> Option<String> {
        Printer::new(self.layout, &self.names, id, true).expr(expr, 1)
    }

    /// How long a thing is, as it stands in its form.
    pub fn length(&mut self, id: usize) -> Option<String> {
        self.names
            .get(&Quantity::length(id))
            .cloned()
            .or_else(|| self.range(Quantity::length(id), true))
    }

    /// Where a bound is lacking, the samples give one.
    pub fn range(&mut self, quantity: Quantity, may_be_exact: bool) -> Option<String> {
        let (layout, id) = (self.layout, quantity.thing);
        if let Some(exact) = self.bounds.exact(quantity).filter(|_| may_be_exact) {
            return self.bound(exact, id);
        }
        let lengths = layout[id].seen.lengths.map(|(least, most)| (least as f64, most as f64));
        let (least, most) = if quantity.is_length { lengths } else { layout[id].seen.values }
            .unwrap_or((1.0, 10.0));
        let counts = quantity.is_length
            || layout
                .things
                .iter()
                .any(|own| own.count.as_ref().and_then(Expr::as_quantity) == Some(quantity));
        let number = |value: f64| {
            if value.fract() == 0.0 { Expr::Whole(value as i128) } else { Expr::Real(value) }
        };
        let mut ends = Vec::new();
        for (side, function, seen) in
            [(LOW, Function::Max, least.min(1.0)), (HIGH, Function::Min, most)]
        {
            let end = match self.bounds.of(quantity, side) {
                [] if side == LOW && counts => number(seen),
                [] => {
                    let gap = Gap::NoBound { name: self.name(id), is_length: quantity.is_length };
                    self.guesses.extend((!self.guesses.contains(&gap)).then_some(gap));
                    number(if side == LOW { least } else { seen })
                }
                [only] => only.clone(),
                all => Expr::Call(function, all.to_vec()),
            };
            ends.push(end);
        }
        let (sign, high) = if ends[HIGH].offset().1 == -1 && !ends[HIGH].is_constant() {
            ("..", ends[HIGH].clone().plus(1))
        } else {
            ("..=", ends[HIGH].clone())
        };
        Some(format!("{}{sign}{}", self.bound(&ends[LOW], id)?, self.bound(&high, id)?))
    }
}
