//! Prints a syntax tree in the language that it is parsed from.

use super::tree::{
    Alternative, Block, Condition, EFFECTS, End, Expr, FUNCTIONS, Field, Form, GRAPH_KINDS,
    GraphKind, Line, MODIFIERS, Modifier, NAMED_OPERATORS, Operator, Range, RootMark, Shape,
    spelling,
};
use crate::description::model::condition::RELATIONS;
use std::fmt::{self, Display, Formatter};

const INDENT: &str = "    ";

// How tightly each form of expression binds, from the loosest to the tightest.
const SHIFT: u8 = 0;
const SUM: u8 = 1;
const PRODUCT: u8 = 2;
const NEGATION: u8 = 3;
const POWER: u8 = 4;
const ATOM: u8 = 5;

/// Prints a whole description, without braces.
impl Display for Block {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        lines(self).iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

fn lines(block: &Block) -> Vec<String> {
    let printed = block.lines.iter().flat_map(|line| match line {
        Line::Fields(fields) => {
            let shares_line = |a: &Field, b: &Field| !is_block(&a.shape) && !is_block(&b.shape);
            fields.chunk_by(shares_line).map(joined).collect()
        }
        Line::Let(field) => vec![format!("let {field}")],
        Line::Require(rule) => match rule.condition.as_cap() {
            // Only the sum of a plain name may be that of a list. Any other is a cap on a total.
            Some((Expr::Name(_), ..)) | None => vec![format!("require {}", rule.condition)],
            Some(_) => vec![rule.condition.to_string()],
        },
        Line::Cap(rule) => vec![rule.condition.to_string()],
    });
    printed.collect()
}

/// Whether it takes whole lines of the input, and so gets a line of the description to itself.
fn is_block(shape: &Shape) -> bool {
    match &shape.form {
        Form::List(item, _) => {
            is_block(item)
                || matches!(item.form, Form::List(..) | Form::Permutation(_) | Form::Parents(..))
        }
        Form::Grid(..) | Form::Repeat { .. } | Form::Choice(_) => true,
        Form::Graph { .. } | Form::BinaryTree { .. } => true,
        _ => false,
    }
}

fn inner_block(block: &Block) -> String {
    match &lines(block)[..] {
        [line] if !line.contains('\n') => format!("{{ {line} }}"),
        lines => braced(lines),
    }
}

impl Display for Field {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let shape = self.shape.to_string();
        match &self.shape.form {
            _ if !self.name.is_empty() => write!(out, "{}: {shape}", self.name),
            // A single value is printed as a range, because the parser takes a lone number for a
            // word, and rejects a lone name.
            Form::Number(range) if is_single(range) && !shape.contains('(') => {
                out.write_str(&both_ends(range))
            }
            _ => out.write_str(&shape),
        }
    }
}

impl Display for Shape {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let is_tree = matches!(self.form, Form::Graph { kind: GraphKind::Tree, .. });
        let is_implied = |modifier| match modifier {
            Modifier::Connected => is_tree || self.has(Modifier::Rooted),
            Modifier::Directed => self.has(Modifier::Acyclic) || self.has(Modifier::Rooted),
            _ => false,
        };
        for (word, modifier) in MODIFIERS {
            if self.has(modifier) && !is_implied(modifier) {
                write!(out, "{word} ")?;
            }
        }
        self.form.fmt(out)
    }
}

impl Display for Modifier {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(spelling(&MODIFIERS, *self))
    }
}

impl Display for Form {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&match self {
            Form::Number(range) => range.to_string(),
            Form::Float(range, decimals) => format!("float({range}, {decimals})"),
            Form::Prime(range) => format!("prime({range})"),
            Form::LongInteger { has_zero, power, excludes_end } => {
                let dots = if *excludes_end { ".." } else { "..=" };
                format!("{}{dots}1e{power}", u8::from(!has_zero))
            }
            Form::OneOf(parts) => format!("one_of({})", joined(parts.iter().map(both_ends))),
            Form::Words(words) if words.len() == 1 => quoted(&words[0]),
            Form::Words(words) => {
                format!("one_of({})", joined(words.iter().map(|word| quoted(word))))
            }
            Form::ElementOf(list) => format!("element_of({})", list.text),
            Form::Char(letters) => format!("char({})", quoted(&letters.text)),
            Form::String(letters, length) => format!("string({}, {length})", quoted(&letters.text)),
            Form::Brackets(pairs, length) => format!("brackets({}, {length})", quoted(&pairs.text)),
            Form::Pattern(pattern, length) => {
                format!("pattern({}{})", quoted(&pattern.text), after(", ", length.as_ref()))
            }
            Form::Grid(letters, rows, columns) => {
                format!("grid({}, {rows}, {columns})", quoted(&letters.text))
            }
            Form::List(item, length) => format!("[{item}; {length}]"),
            Form::Permutation(values) => format!("permutation({})", labels(values)),
            Form::Parents(vertices, mark) => {
                let mark = mark.map(|mark| match mark {
                    RootMark::Number(number) => number.to_string(),
                    RootMark::Itself => "self".to_string(),
                });
                format!("parents({}{})", labels(vertices), after(", ", mark))
            }
            Form::Shuffled(list) => format!("shuffled({})", list.text),
            Form::Repeat { count, until, row } => {
                let until = after(" until ", until.as_deref().map(quoted));
                format!("repeat {count}{until} {}", inner_block(row))
            }
            Form::Choice(options) => {
                format!("choice {}", braced(&Vec::from_iter(options.iter().map(alternative))))
            }
            Form::Graph { kind, vertices, edges, extra } => {
                let kind = spelling(&GRAPH_KINDS, *kind);
                let edges = after(", ", edges.as_ref());
                let extra = extra.as_ref().filter(|block| !block.lines.is_empty());
                format!("{kind}({}{edges}){}", labels(vertices), after(" ", extra.map(inner_block)))
            }
            Form::BinaryTree { is_search_tree, values, nodes } => {
                let kind = if *is_search_tree { "search_tree" } else { "binary_tree" };
                format!("{kind}({values}, {nodes})")
            }
        })
    }
}

fn alternative(option: &Alternative) -> String {
    let effect = option.effect.map(|effect| format!("{} ", spelling(&EFFECTS, effect)));
    let fields = option.fields.iter().map(Field::to_string);
    let conditions = option.requirements.iter().map(|rule| format!("require {}", rule.condition));
    effect.unwrap_or_default() + &joined(fields.chain(conditions))
}

/// Prints a single value if both ends are the same.
impl Display for Range {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if is_single(self) { self.low.fmt(out) } else { out.write_str(&both_ends(self)) }
    }
}

fn is_single(range: &Range) -> bool {
    range.end == End::None || matches!(&range.end, End::Included(high) if *high == range.low)
}

fn both_ends(Range { low, end, .. }: &Range) -> String {
    match end {
        End::None => format!("{low}..={low}"),
        End::Included(high) => format!("{low}..={high}"),
        End::Excluded(end) => format!("{low}..{end}"),
    }
}

/// Prints the range of a permutation or of vertices, where `n` is short for `1..=n`.
fn labels(range: &Range) -> String {
    match (&range.low, &range.end) {
        (count, End::None) | (Expr::Whole(1), End::Included(count)) => count.to_string(),
        _ => both_ends(range),
    }
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let nested = |part: &Condition| match part {
            Condition::All(parts) | Condition::Any(parts) if parts.len() > 1 => format!("({part})"),
            _ => part.to_string(),
        };
        out.write_str(&match self {
            Condition::Compare(left, relation, right) => {
                format!("{left} {} {right}", spelling(&RELATIONS, *relation))
            }
            Condition::All(parts) | Condition::Any(parts) if parts.len() == 1 => {
                parts[0].to_string()
            }
            Condition::All(parts) => Vec::from_iter(parts.iter().map(nested)).join(" && "),
            Condition::Any(parts) => Vec::from_iter(parts.iter().map(nested)).join(" || "),
            Condition::Bracketed(inner) => format!("({inner})"),
            Condition::Distinct(key) => {
                format!("distinct({})", joined(key.iter().map(|name| &name.text)))
            }
            Condition::Disjoint(a, b) => format!("disjoint({}, {})", a.text, b.text),
        })
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&operand(self, SHIFT))
    }
}

/// Prints an expression, in brackets if it binds less tightly than `min_precedence`.
fn operand(expr: &Expr, min_precedence: u8) -> String {
    let (text, precedence) = match expr {
        Expr::Whole(number) => (integer_text(*number), if *number < 0 { NEGATION } else { ATOM }),
        // The language has no literal for infinity, so print an expression with that value.
        Expr::Fraction(f64::INFINITY) => ("0^-1".to_string(), POWER),
        Expr::Fraction(number) => {
            let point = if number.fract() == 0.0 { ".0" } else { "" };
            (format!("{number}{point}"), if *number < 0.0 { NEGATION } else { ATOM })
        }
        Expr::Word(word) => (quoted(&word.text), ATOM),
        Expr::Name(name) => (name.text.clone(), ATOM),
        Expr::Element(list, positions, _) => {
            let add = |text, position| format!("{text}[{position}]");
            (positions.iter().fold(list.text.clone(), add), ATOM)
        }
        Expr::Call(function, name, _) => {
            (format!("{}({})", spelling(&FUNCTIONS, *function), name.text), ATOM)
        }
        Expr::Sum(term, _) => (format!("sum({term})"), ATOM),
        Expr::Count(list, value, _) => (format!("count({}, {value})", list.text), ATOM),
        Expr::Binary(operator, sides) => operation(*operator, sides),
    };
    if precedence < min_precedence { format!("({text})") } else { text }
}

/// Returns the text of an operation, and how tightly it binds.
fn operation(operator: Operator, [a, b]: &[Expr; 2]) -> (String, u8) {
    // A negative shift would be parsed as a fraction if it were printed as a power.
    if let (Operator::Multiply, Expr::Binary(Operator::Power, power)) = (operator, b)
        && let [Expr::Whole(2), Expr::Whole(shift @ ..0)] = **power
    {
        return (format!("{} << {shift}", operand(a, SUM)), SHIFT);
    }
    let (sign, precedence) = match operator {
        Operator::Subtract if *a == Expr::Whole(0) => {
            return (format!("-{}", operand(b, NEGATION)), NEGATION);
        }
        Operator::Distance if *b == Expr::Whole(0) => return (format!("abs({a})"), ATOM),
        Operator::Distance => return (format!("abs({a} - {})", operand(b, PRODUCT)), ATOM),
        Operator::Power => {
            return (format!("{}^{}", operand(a, ATOM), operand(b, NEGATION)), POWER);
        }
        Operator::Min | Operator::Max | Operator::Gcd => {
            return (format!("{}({a}, {b})", spelling(&NAMED_OPERATORS, operator)), ATOM);
        }
        Operator::Add => ("+", SUM),
        Operator::Subtract => ("-", SUM),
        Operator::Multiply => ("*", PRODUCT),
        Operator::Divide => ("/", PRODUCT),
        Operator::Remainder => ("%", PRODUCT),
    };
    (format!("{} {sign} {}", operand(a, precedence), operand(b, precedence + 1)), precedence)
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

fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// Prints an optional part with the text that leads to it.
fn after(lead: &str, part: Option<impl Display>) -> String {
    part.map(|part| format!("{lead}{part}")).unwrap_or_default()
}

fn braced(lines: &[String]) -> String {
    let lines = lines.iter().flat_map(|line| line.lines());
    format!("{{\n{}}}", lines.flat_map(|line| [INDENT, line, "\n"]).collect::<String>())
}
