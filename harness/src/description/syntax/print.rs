//! Writes a description in the language that it is read from.

use crate::description::model::condition::{Condition, Constraint, RELATIONS};
use crate::description::model::expr::{Expr, FUNCTIONS, Operator, Query, Slot};
use crate::description::model::grammar::Grammar;
use crate::description::model::{Description, Field, Graph, Layout, List, Order, Range, Shape};
use std::fmt;
use std::iter::Peekable;
use std::vec::IntoIter;

const INDENT: &str = "    ";

/// What is printed reads back as the same description, and makes the same inputs.
impl fmt::Display for Description {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let written: Vec<_> = self.constraints.iter().filter(|own| own.written.is_some()).collect();
        let constraints = written.into_iter().peekable();
        let mut printer = Printer { description: self, constraints, fields_begun: 0, depth: 0 };
        printer.lines(self.root.fields()).iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

struct Printer<'a> {
    description: &'a Description,
    /// Those that are still to be printed, each where it was written.
    constraints: Peekable<IntoIter<&'a Constraint>>,
    fields_begun: usize,
    depth: usize,
}

impl Printer<'_> {
    fn lines(&mut self, fields: &[Field]) -> Vec<String> {
        let mut lines = self.conditions_here();
        let mut line = Vec::new();
        // A length that is chosen once has no name, and is printed where it is used.
        for field in fields.iter().filter(|field| !field.is_hidden || !field.name.is_empty()) {
            line.push(self.field(field));
            if field.ends_line || field.is_hidden {
                lines.push(std::mem::take(&mut line).join(", "));
                lines.extend(self.conditions_here());
            }
        }
        lines.extend((!line.is_empty()).then(|| line.join(", ")));
        lines.extend(self.conditions_here());
        lines
    }

    fn conditions_here(&mut self) -> Vec<String> {
        let begun = self.fields_begun;
        let depth = self.depth;
        let mut lines = Vec::new();
        let is_due = |own: &&Constraint| {
            own.written
                .as_ref()
                .is_some_and(|written| written.place.0 <= begun && written.place.1 >= depth)
        };
        while let Some(constraint) = self.constraints.next_if(is_due) {
            let names = self.description;
            let condition = &constraint.condition;
            lines.push(match (constraint.cap(), condition) {
                (Some((term, cap)), Condition::Compare(own)) => {
                    let sum = if let Expr::Of(_, Query::Sum) = term {
                        names.expr(term, 0)
                    } else {
                        format!("sum({})", names.expr(term, 0))
                    };
                    format!("{sum} {} {}", sign_of(own.relation), names.expr(cap, 0))
                }
                _ => format!("require {}", names.condition(condition, false)),
            });
        }
        lines
    }

    fn field(&mut self, field: &Field) -> String {
        self.fields_begun += 1;
        let word = if field.is_hidden { "let " } else { "" };
        let shape = self.shape(&field.shape);
        match &field.shape {
            _ if !field.name.is_empty() => format!("{word}{}: {shape}", field.name),
            // Alone, a number would be a word and a name a mistake.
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
        let names = self.description;
        match shape {
            Shape::Number { parts, .. } if !parts.is_empty() => {
                let parts = parts.iter().map(|part| names.span(part));
                format!("one_of({})", parts.collect::<Vec<_>>().join(", "))
            }
            Shape::Number { range, decimals: 0, .. } => names.range(range),
            Shape::Number { range, decimals, .. } => {
                format!("float({}, {decimals})", names.range(range))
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
                format!("{form}({}, {})", self.shape(&nodes.item), names.range(&nodes.length))
            }
        }
    }

    fn list(&mut self, list: &List) -> String {
        let names = self.description;
        let length = self.description.range(&list.length);
        let is_ragged = matches!(&list.item, Shape::List(row) if row.layout != Layout::Joined && !row.length.is_exact());
        let mut words = words_of(&[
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
                let sign =
                    if list.length.high == Expr::Whole(power as i128) { ".." } else { "..=" };
                format!("{}{sign}1e{power}", u8::from(!has_zero))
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
                    names.range(&row.length)
                )
            }
            (Shape::Record(_), ..) => {
                let until = list.until.as_ref().map(|line| format!(" until {}", quoted(line)));
                format!("repeat {length}{} {}", until.unwrap_or_default(), self.block(&list.item))
            }
            (Shape::Number { range, .. }, ..) if list.is_permutation => {
                words = words.replace("distinct ", "");
                format!("permutation({})", names.labels(range))
            }
            (item, ..) => format!("[{}; {length}]", self.shape(item)),
        };
        words + &form
    }

    fn graph(&mut self, graph: &Graph) -> String {
        let names = self.description;
        let is_multi = graph.has_loops || graph.has_repeats;
        let words = words_of(&[
            (graph.is_rooted, "rooted"),
            (graph.is_connected && !graph.is_rooted && !graph.is_tree, "connected"),
            (graph.is_acyclic, "acyclic"),
            (graph.is_directed && !graph.is_acyclic && !graph.is_rooted, "directed"),
            (is_multi && !graph.has_repeats, "distinct"),
        ]);
        let vertices = names.labels(&graph.vertices);
        let edges = names.range(&Range::exactly(graph.edges.clone()));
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

impl Description {
    fn name(&self, slot: Slot) -> &str {
        &self.variables[slot].name
    }

    fn range(&self, range: &Range) -> String {
        match range.low.as_slot() {
            _ if !range.is_exact() => self.span(range),
            Some(slot) if self.name(slot).is_empty() => self.range(&self.variables[slot].range),
            _ => self.expr(&range.low, 0),
        }
    }

    fn span(&self, Range { low, high }: &Range) -> String {
        match high {
            Expr::Binary(Operator::Subtract, sides)
                if sides[1] == Expr::Whole(1) && !low.has_fraction() && !high.has_fraction() =>
            {
                format!("{}..{}", self.expr(low, 0), self.expr(&sides[0], 0))
            }
            _ => format!("{}..={}", self.expr(low, 0), self.expr(high, 0)),
        }
    }

    fn labels(&self, range: &Range) -> String {
        if range.low == Expr::Whole(1) { self.expr(&range.high, 0) } else { self.span(range) }
    }

    fn condition(&self, condition: &Condition, is_nested: bool) -> String {
        let joined = |parts: &[Condition], sign: &str| {
            let text =
                parts.iter().map(|part| self.condition(part, true)).collect::<Vec<_>>().join(sign);
            if is_nested { format!("({text})") } else { text }
        };
        match condition {
            Condition::Compare(own) => {
                let [left, right] = own.sides.each_ref().map(|side| self.expr(side, 0));
                format!("{left} {} {right}", sign_of(own.relation))
            }
            Condition::All(parts) => joined(parts, " && "),
            Condition::Any(parts) => joined(parts, " || "),
            Condition::Distinct(_, key) => {
                format!(
                    "distinct({})",
                    key.iter().map(|part| self.expr(part, 0)).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }

    /// In brackets if it binds less tightly than `needed`.
    fn expr(&self, expr: &Expr, needed: u8) -> String {
        let (text, binding) = match expr {
            Expr::Whole(number) => (whole(*number), if *number < 0 { 3 } else { 5 }),
            // No literal is infinite, so this is how it was written.
            Expr::Fraction(f64::INFINITY) => ("0^-1".to_string(), 4),
            Expr::Fraction(number) if number.fract() == 0.0 => (format!("{number:.1}"), 5),
            Expr::Fraction(number) => (number.to_string(), if *number < 0.0 { 3 } else { 5 }),
            Expr::Word(word, _) => (quoted(word), 5),
            Expr::Variable(slot, _) if self.variables[*slot].is_length => {
                (format!("len({})", self.name(*slot)), 5)
            }
            Expr::Variable(slot, _) => (self.name(*slot).to_string(), 5),
            Expr::Previous(slot, _) => (format!("prev({})", self.name(*slot)), 5),
            Expr::Index => ("index".to_string(), 5),
            Expr::Each(which) => (["i", "j"][*which].to_string(), 5),
            Expr::Of(elements, query) => (self.query(self.name(elements.slot), query), 5),
            Expr::Binary(operator, sides) => self.operation(*operator, sides),
        };
        if binding < needed { format!("({text})") } else { text }
    }

    fn query(&self, name: &str, query: &Query) -> String {
        match query {
            Query::At(positions) => positions
                .iter()
                .fold(name.to_string(), |text, at| format!("{text}[{}]", self.expr(at, 0))),
            Query::Sum => format!("sum({name})"),
            Query::Least => format!("min({name})"),
            Query::Most => format!("max({name})"),
            Query::Count(value) => format!("count({name}, {})", self.expr(value, 0)),
        }
    }

    fn operation(&self, operator: Operator, [a, b]: &[Expr; 2]) -> (String, u8) {
        // Written as a power, it would read back as a fraction.
        if let (Operator::Multiply, Expr::Binary(Operator::Power, power)) = (operator, b)
            && let [Expr::Whole(2), Expr::Whole(shift @ ..0)] = **power
        {
            return (format!("{} << {shift}", self.expr(a, 1)), 0);
        }
        let (sign, binding) = match operator {
            Operator::Subtract if *a == Expr::Whole(0) => {
                return (format!("-{}", self.expr(b, 3)), 3);
            }
            Operator::Distance => return (format!("abs({})", self.expr(a, 0)), 5),
            Operator::Power => return (format!("{}^{}", self.expr(a, 5), self.expr(b, 3)), 4),
            Operator::Add => ("+", 1),
            Operator::Subtract => ("-", 1),
            Operator::Multiply => ("*", 2),
            Operator::Divide => ("/", 2),
            Operator::Remainder => ("%", 2),
            Operator::Min | Operator::Max | Operator::Gcd => {
                let name =
                    FUNCTIONS.iter().find(|(_, known)| *known == operator).map_or("", |own| own.0);
                return (format!("{name}({}, {})", self.expr(a, 0), self.expr(b, 0)), 5);
            }
        };
        (format!("{} {sign} {}", self.expr(a, binding), self.expr(b, binding + 1)), binding)
    }
}

fn sign_of(relation: crate::description::model::condition::Relation) -> &'static str {
    RELATIONS.iter().find(|(_, known)| *known == relation).map_or("", |own| own.0)
}

/// `2e5` for 200,000, as statements have it.
fn whole(number: i128) -> String {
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

fn words_of(words: &[(bool, &str)]) -> String {
    words.iter().filter(|(applies, _)| *applies).flat_map(|(_, word)| [*word, " "]).collect()
}

fn braced(lines: &[String]) -> String {
    let lines = lines.iter().flat_map(|line| line.lines());
    format!("{{\n{}}}", lines.flat_map(|line| [INDENT, line, "\n"]).collect::<String>())
}
