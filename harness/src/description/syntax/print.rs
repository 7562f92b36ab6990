//! Prints a description in the language that it is parsed from.

use crate::description::model::condition::{Condition, Constraint, RELATIONS, Relation};
use crate::description::model::expr::{Expr, FUNCTIONS, Operator, Query};
use crate::description::model::grammar::Grammar;
use crate::description::model::{
    Description, Field, Graph, Layout, List, Order, Range, Shape, Slot,
};
use std::fmt;
use std::iter::Peekable;
use std::vec::IntoIter;

const INDENT: &str = "    ";

// How tightly each form of expression binds, from the loosest to the tightest.
const SHIFT: u8 = 0;
const SUM: u8 = 1;
const PRODUCT: u8 = 2;
const NEGATION: u8 = 3;
const POWER: u8 = 4;
const ATOM: u8 = 5;
/// As a minimum precedence, this never puts an expression in brackets.
const LOOSEST: u8 = SHIFT;

/// The printed text parses to the same description, and generates the same inputs.
impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let written: Vec<_> =
            self.constraints.iter().filter(|constraint| constraint.written.is_some()).collect();
        let constraints = written.into_iter().peekable();
        let exprs = ExprPrinter(self);
        let mut printer = ShapePrinter { exprs, constraints, fields_begun: 0, depth: 0 };
        printer.lines(self.root.fields()).iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

/// Prints fields and blocks, and puts each constraint where it was written.
struct ShapePrinter<'a> {
    exprs: ExprPrinter<'a>,
    /// The constraints that are still to be printed.
    constraints: Peekable<IntoIter<&'a Constraint>>,
    /// How many fields have been started. With `depth`, it tells where a constraint belongs.
    fields_begun: usize,
    /// How many blocks enclose the current line.
    depth: usize,
}

impl ShapePrinter<'_> {
    fn lines(&mut self, fields: &[Field]) -> Vec<String> {
        let mut lines = self.constraints_here();
        let mut line = Vec::new();
        // A hidden field without a name is a range of lengths, and is printed where it is used.
        for field in fields.iter().filter(|field| !field.is_hidden || !field.name.is_empty()) {
            line.push(self.field(field));
            if field.ends_line || field.is_hidden {
                lines.push(std::mem::take(&mut line).join(", "));
                lines.extend(self.constraints_here());
            }
        }
        if !line.is_empty() {
            lines.push(line.join(", "));
        }
        lines.extend(self.constraints_here());
        lines
    }

    /// Takes the constraints that were written at this point, and returns their lines.
    fn constraints_here(&mut self) -> Vec<String> {
        let begun = self.fields_begun;
        let depth = self.depth;
        let mut lines = Vec::new();
        let is_due = |constraint: &&Constraint| {
            let source = constraint.written.as_ref();
            source.is_some_and(|source| source.fields_before <= begun && source.depth >= depth)
        };
        while let Some(constraint) = self.constraints.next_if(is_due) {
            let exprs = self.exprs;
            let condition = &constraint.condition;
            lines.push(match (constraint.cap(), condition) {
                (Some((term, cap)), Condition::Compare(comparison)) => {
                    let sum = if let Expr::ListQuery(_, Query::Sum) = term {
                        exprs.expr(term, LOOSEST)
                    } else {
                        format!("sum({})", exprs.expr(term, LOOSEST))
                    };
                    format!("{sum} {} {}", sign_of(comparison.relation), exprs.expr(cap, LOOSEST))
                }
                _ => format!("require {}", exprs.condition(condition, false)),
            });
        }
        lines
    }

    fn field(&mut self, field: &Field) -> String {
        self.fields_begun += 1;
        let keyword = if field.is_hidden { "let " } else { "" };
        let shape = self.shape(&field.shape);
        match &field.shape {
            _ if !field.name.is_empty() => format!("{keyword}{}: {shape}", field.name),
            // A single value is printed as a range, because the parser takes a lone number for a
            // word, and rejects a lone name.
            Shape::Number { range, parts, .. }
                if range.is_exact() && parts.is_empty() && !shape.contains('(') =>
            {
                format!("{shape}..={shape}")
            }
            _ => shape,
        }
    }

    fn block(&mut self, record: &Shape) -> String {
        self.depth += 1;
        let lines = self.lines(record.fields());
        self.depth -= 1;
        match &lines[..] {
            [line] if !line.contains('\n') => format!("{{ {line} }}"),
            _ => braced(&lines),
        }
    }

    fn shape(&mut self, shape: &Shape) -> String {
        let exprs = self.exprs;
        match shape {
            Shape::Number { parts, .. } if !parts.is_empty() => {
                let parts = parts.iter().map(|part| exprs.span(part));
                format!("one_of({})", parts.collect::<Vec<_>>().join(", "))
            }
            Shape::Number { range, decimals: 0, .. } => exprs.range(range),
            Shape::Number { range, decimals, .. } => {
                format!("float({}, {decimals})", exprs.range(range))
            }
            Shape::Letter(alphabet) => format!("char({})", quoted(&alphabet.to_string())),
            Shape::Word(words) if words.len() == 1 => quoted(&words[0]),
            Shape::Word(words) => {
                format!(
                    "one_of({})",
                    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(", ")
                )
            }
            Shape::List(list) => self.list(list),
            Shape::Record(_) => self.block(shape),
            Shape::Choice(options) => {
                self.depth += 1;
                let lines: Vec<String> =
                    options.iter().map(|option| self.lines(option.fields()).join(", ")).collect();
                self.depth -= 1;
                format!("choice {}", braced(&lines))
            }
            Shape::Graph(graph) => self.graph(graph),
            Shape::BinaryTree(fields) => {
                let Shape::List(nodes) = &fields[1].shape else { return String::new() };
                let form = match (nodes.order, nodes.is_distinct) {
                    (Order::Rising, _) => "search_tree",
                    (_, true) => "distinct binary_tree",
                    _ => "binary_tree",
                };
                format!("{form}({}, {})", self.shape(&nodes.item), exprs.range(&nodes.length))
            }
        }
    }

    fn list(&mut self, list: &List) -> String {
        let exprs = self.exprs;
        let length = exprs.range(&list.length);
        let is_ragged = match &list.item {
            Shape::List(row) => row.layout != Layout::Joined && !row.length.is_exact(),
            _ => false,
        };
        let mut words = modifiers(&[
            (list.is_distinct, "distinct"),
            (list.order == Order::Rising, "sorted"),
            (list.order == Order::Falling, "descending"),
            (is_ragged, "ragged"),
        ]);
        let form = match (&list.item, list.layout, &list.grammar) {
            (_, _, Some(Grammar::Pattern(text, _))) => {
                format!("pattern({}, {length})", quoted(text))
            }
            (_, _, &Some(Grammar::Integer { has_zero, power })) => {
                // 10^power has `power + 1` digits, so a limit of `power` digits excludes it.
                let excludes_end = list.length.high == Expr::Whole(power as i128);
                let dots = if excludes_end { ".." } else { "..=" };
                let low = if has_zero { 0 } else { 1 };
                format!("{low}{dots}1e{power}")
            }
            (Shape::Letter(alphabet), Layout::Joined, grammar) => {
                let form = if grammar.is_some() { "brackets" } else { "string" };
                format!("{form}({}, {length})", quoted(&alphabet.to_string()))
            }
            (Shape::List(row), Layout::Lines, _) if row.layout == Layout::Joined => {
                let Shape::Letter(alphabet) = &row.item else { return String::new() };
                format!(
                    "grid({}, {length}, {})",
                    quoted(&alphabet.to_string()),
                    exprs.range(&row.length)
                )
            }
            (Shape::Record(_), ..) => {
                let until = list.until.as_ref().map(|line| format!(" until {}", quoted(line)));
                format!("repeat {length}{} {}", until.unwrap_or_default(), self.block(&list.item))
            }
            (Shape::Number { range, .. }, ..) if list.is_permutation => {
                words = words.replace("distinct ", "");
                format!("permutation({})", exprs.labels(range))
            }
            (item, ..) => format!("[{}; {length}]", self.shape(item)),
        };
        words + &form
    }

    fn graph(&mut self, graph: &Graph) -> String {
        let exprs = self.exprs;
        let is_multi = graph.has_loops || graph.has_repeats;
        let words = modifiers(&[
            (graph.is_rooted, "rooted"),
            (graph.is_connected && !graph.is_rooted && !graph.is_tree, "connected"),
            (graph.is_acyclic, "acyclic"),
            (graph.is_directed && !graph.is_acyclic && !graph.is_rooted, "directed"),
            (is_multi && !graph.has_repeats, "distinct"),
        ]);
        let vertices = exprs.labels(&graph.vertices);
        let edges = exprs.range(&Range::exactly(graph.edges.clone()));
        let form = match (graph.is_tree, is_multi) {
            (true, _) => format!("{words}tree({vertices})"),
            (_, true) => format!("{words}multigraph({vertices}, {edges})"),
            _ => format!("{words}graph({vertices}, {edges})"),
        };
        if graph.ends.is_none() && graph.extra.fields().is_empty() {
            form
        } else {
            format!("{form} {}", self.block(&graph.extra))
        }
    }
}

/// Prints ranges, conditions and expressions, with the variable names of a description.
#[derive(Clone, Copy)]
struct ExprPrinter<'a>(&'a Description);

impl ExprPrinter<'_> {
    fn name(&self, slot: Slot) -> &str {
        &self.0.variables[slot].name
    }

    /// Prints a range, or a single value if both ends are the same.
    fn range(&self, range: &Range) -> String {
        match range.low.as_slot() {
            _ if !range.is_exact() => self.span(range),
            // A variable without a name stands for a range of lengths.
            Some(slot) if self.name(slot).is_empty() => self.range(&self.0.variables[slot].range),
            _ => self.expr(&range.low, LOOSEST),
        }
    }

    /// Prints both ends of a range.
    fn span(&self, Range { low, high }: &Range) -> String {
        match high {
            Expr::Binary(Operator::Subtract, sides)
                if sides[1] == Expr::Whole(1) && !low.has_fraction() && !high.has_fraction() =>
            {
                format!("{}..{}", self.expr(low, LOOSEST), self.expr(&sides[0], LOOSEST))
            }
            _ => format!("{}..={}", self.expr(low, LOOSEST), self.expr(high, LOOSEST)),
        }
    }

    /// Prints the range of a permutation or of vertices, where `n` is short for `1..=n`.
    fn labels(&self, range: &Range) -> String {
        if range.low == Expr::Whole(1) { self.expr(&range.high, LOOSEST) } else { self.span(range) }
    }

    fn condition(&self, condition: &Condition, is_nested: bool) -> String {
        let joined = |parts: &[Condition], sign: &str| {
            let text =
                parts.iter().map(|part| self.condition(part, true)).collect::<Vec<_>>().join(sign);
            if is_nested { format!("({text})") } else { text }
        };
        match condition {
            Condition::Compare(comparison) => {
                let [left, right] =
                    comparison.sides.each_ref().map(|side| self.expr(side, LOOSEST));
                format!("{left} {} {right}", sign_of(comparison.relation))
            }
            Condition::All(parts) => joined(parts, " && "),
            Condition::Any(parts) => joined(parts, " || "),
            Condition::Distinct(_, key) => {
                format!(
                    "distinct({})",
                    key.iter().map(|part| self.expr(part, LOOSEST)).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }

    /// Prints an expression, in brackets if it binds less tightly than `min_precedence`.
    fn expr(&self, expr: &Expr, min_precedence: u8) -> String {
        let (text, precedence) = match expr {
            Expr::Whole(number) => {
                (integer_text(*number), if *number < 0 { NEGATION } else { ATOM })
            }
            // The language has no literal for infinity, so print an expression with that value.
            Expr::Fraction(f64::INFINITY) => ("0^-1".to_string(), POWER),
            Expr::Fraction(number) if number.fract() == 0.0 => (format!("{number:.1}"), ATOM),
            Expr::Fraction(number) => {
                (number.to_string(), if *number < 0.0 { NEGATION } else { ATOM })
            }
            Expr::Word(word, _) => (quoted(word), ATOM),
            Expr::Variable(slot, _) if self.0.variables[*slot].is_length => {
                (format!("len({})", self.name(*slot)), ATOM)
            }
            Expr::Variable(slot, _) => (self.name(*slot).to_string(), ATOM),
            Expr::Previous(slot, _) => (format!("prev({})", self.name(*slot)), ATOM),
            Expr::Index => ("index".to_string(), ATOM),
            Expr::Each(which) => (["i", "j"][*which].to_string(), ATOM),
            Expr::ListQuery(elements, query) => (self.query(self.name(elements.slot), query), ATOM),
            Expr::Binary(operator, sides) => self.operation(*operator, sides),
        };
        if precedence < min_precedence { format!("({text})") } else { text }
    }

    fn query(&self, name: &str, query: &Query) -> String {
        match query {
            Query::At(positions) => positions.iter().fold(name.to_string(), |text, position| {
                format!("{text}[{}]", self.expr(position, LOOSEST))
            }),
            Query::Sum => format!("sum({name})"),
            Query::Least => format!("min({name})"),
            Query::Most => format!("max({name})"),
            Query::Count(value) => format!("count({name}, {})", self.expr(value, LOOSEST)),
        }
    }

    /// Returns the text of an operation, and how tightly it binds.
    fn operation(&self, operator: Operator, [a, b]: &[Expr; 2]) -> (String, u8) {
        // A negative shift would be parsed as a fraction if it were printed as a power.
        if let (Operator::Multiply, Expr::Binary(Operator::Power, power)) = (operator, b)
            && let [Expr::Whole(2), Expr::Whole(shift @ ..0)] = **power
        {
            return (format!("{} << {shift}", self.expr(a, SUM)), SHIFT);
        }
        let (sign, precedence) = match operator {
            Operator::Subtract if *a == Expr::Whole(0) => {
                return (format!("-{}", self.expr(b, NEGATION)), NEGATION);
            }
            // The parser writes `abs(a)` as the distance from `a` to 0, so `b` is always 0.
            Operator::Distance => return (format!("abs({})", self.expr(a, LOOSEST)), ATOM),
            Operator::Power => {
                return (format!("{}^{}", self.expr(a, ATOM), self.expr(b, NEGATION)), POWER);
            }
            Operator::Add => ("+", SUM),
            Operator::Subtract => ("-", SUM),
            Operator::Multiply => ("*", PRODUCT),
            Operator::Divide => ("/", PRODUCT),
            Operator::Remainder => ("%", PRODUCT),
            Operator::Min | Operator::Max | Operator::Gcd => {
                let name = FUNCTIONS
                    .iter()
                    .find(|(_, known)| *known == operator)
                    .map_or("", |entry| entry.0);
                return (
                    format!("{name}({}, {})", self.expr(a, LOOSEST), self.expr(b, LOOSEST)),
                    ATOM,
                );
            }
        };
        (
            format!("{} {sign} {}", self.expr(a, precedence), self.expr(b, precedence + 1)),
            precedence,
        )
    }
}

fn sign_of(relation: Relation) -> &'static str {
    RELATIONS.iter().find(|(_, known)| *known == relation).map_or("", |entry| entry.0)
}

/// Prints 200,000 as `2e5`, as statements do.
fn integer_text(number: i128) -> String {
    let text = number.to_string();
    let digits = text.trim_end_matches('0');
    match text.len() - digits.len() {
        zeros @ 4.. => format!("{digits}e{zeros}"),
        _ => text,
    }
}

fn quoted(text: &str) -> String {
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

/// Joins the words that apply, each followed by a space.
fn modifiers(words: &[(bool, &str)]) -> String {
    words.iter().filter(|(applies, _)| *applies).flat_map(|(_, word)| [*word, " "]).collect()
}

fn braced(lines: &[String]) -> String {
    let lines = lines.iter().flat_map(|line| line.lines());
    format!("{{\n{}}}", lines.flat_map(|line| [INDENT, line, "\n"]).collect::<String>())
}
