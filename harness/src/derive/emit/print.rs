//! Writes formulas and conditions in the language of descriptions.

use crate::derive::model::expr::{Comparison, Expr, Function, Quantity};
use crate::derive::model::layout::{Form, Layout};
use std::collections::HashMap;

/// What each thing, and each length that is declared with `let`, is called.
pub type Names = HashMap<Quantity, String>;

pub struct Printer<'a> {
    layout: &'a Layout,
    names: &'a Names,
    /// The thing whose bound this is, or the row in which this condition stands.
    scope: usize,
    is_bound: bool,
    /// The statement's indices that run over lists in sight, each with the index of its first element.
    running: Vec<(char, i128)>,
    /// Those that stand for the row at hand.
    fixed: Vec<char>,
}

impl<'a> Printer<'a> {
    pub fn new(layout: &'a Layout, names: &'a Names, scope: usize, is_bound: bool) -> Printer<'a> {
        Printer { layout, names, scope, is_bound, running: Vec::new(), fixed: Vec::new() }
    }

    /// All of one of the `options`. `None` if that cannot be said here.
    pub fn condition(&mut self, options: &[Vec<Comparison>]) -> Option<String> {
        // An index on its own means what it means beside a list, wherever that comes.
        for element in options
            .iter()
            .flatten()
            .flat_map(Comparison::parts)
            .filter(|own| matches!(own, Expr::Of(..)))
        {
            self.expr(element, 0);
        }
        self.running
            .clone()
            .iter()
            .all(|(letter, _)| !self.fixed.contains(letter) || *letter == '_')
            .then_some(())?;
        let mut comparison = |own: &Comparison| {
            let sign = [('≤', "<="), ('<', "<"), ('=', "==")]
                .iter()
                .find(|(sign, _)| *sign == own.sign)
                .map_or("!=", |(_, sign)| sign);
            let is_of_letters = [&own.left, &own.right].iter().any(|side| matches!(side, Expr::Of(own, _) if !own.is_length && self.layout.is_text(own.thing)));
            let mut side = |side: &Expr| match side {
                Expr::Whole(digit) if is_of_letters => Some(quoted(&digit.to_string())?),
                _ => self.expr(side, 0),
            };
            Some(format!("{} {sign} {}", side(&own.left)?, side(&own.right)?))
        };
        let option = |all: &Vec<Comparison>| {
            Some(all.iter().map(&mut comparison).collect::<Option<Vec<_>>>()?.join(" && "))
        };
        Some(options.iter().map(option).collect::<Option<Vec<_>>>()?.join(" || "))
    }

    /// In brackets, if it binds less tightly than `tightness`.
    pub fn expr(&mut self, expr: &Expr, tightness: usize) -> Option<String> {
        let (text, own) = match expr {
            Expr::Whole(number) => (number.to_string(), if *number < 0 { 1 } else { 4 }),
            Expr::Real(number) => {
                (format!("{number:.15}").parse::<f64>().ok().map(|own| format!("{own:?}"))?, 1)
            }
            Expr::Text(text) => (quoted(text)?, 4),
            Expr::Of(quantity, at) => (self.quantity(*quantity, at)?, 4),
            Expr::Each(_) => return self.index(expr, 0, tightness),
            Expr::Binary('+', _) if matches!(expr.offset().0, Expr::Each(_)) => {
                return self.index(expr, 0, tightness);
            }
            Expr::Binary('+', parts) if expr.offset().1 < 0 => {
                (format!("{} - {}", self.expr(&parts[0], 1)?, -expr.offset().1), 1)
            }
            Expr::Binary('-', parts) if parts[0] == Expr::Whole(0) => {
                (format!("-{}", self.expr(&parts[1], 4)?), 1)
            }
            Expr::Binary(sign, parts) => {
                let own = 1 + usize::from("*/%".contains(*sign)) + 2 * usize::from(*sign == '^');
                (
                    format!(
                        "{} {sign} {}",
                        self.expr(&parts[0], own + usize::from(own == 3))?,
                        self.expr(&parts[1], own + 1)?
                    ),
                    own,
                )
            }
            Expr::Call(Function::Floor, inner) => return self.expr(inner.first()?, tightness),
            Expr::Call(function, operands) => (self.call(*function, operands)?, 4),
            Expr::Name(..) | Expr::Dots => return None,
        };
        Some(if own < tightness { format!("({text})") } else { text })
    }

    fn call(&mut self, function: Function, operands: &[Expr]) -> Option<String> {
        let names = [
            (Function::Min, "min"),
            (Function::Max, "max"),
            (Function::Gcd, "gcd"),
            (Function::Abs, "abs"),
            (Function::Sum, "sum"),
            (Function::Total, "sum"),
            (Function::Count, "count"),
        ];
        let (_, name) = names.into_iter().find(|(own, _)| *own == function)?;
        let whole = |own: &Expr| {
            let thing = own.as_quantity().filter(|own| !own.is_length)?.thing;
            let is_after = self.layout.list_of(thing).map_or(self.layout.is_text(thing), |list| {
                !self.layout.is_within(self.scope, list)
            });
            self.names
                .get(&Quantity::value(self.layout.field_of(thing)))
                .filter(|_| is_after)
                .cloned()
        };
        let inner = match (function, operands) {
            (Function::Total, [term]) => whole(term).or_else(|| {
                let deepest = term
                    .quantities()
                    .into_iter()
                    .map(|own| self.layout[self.layout.field_of(own.thing)].parent)
                    .max()?;
                Printer::new(self.layout, self.names, deepest, false).expr(term, 0)
            })?,
            (Function::Abs, [only]) => self.expr(only, 0)?,
            (Function::Min | Function::Max | Function::Sum, [list]) => whole(list)?,
            (Function::Count, [list, value]) => {
                format!("{}, {}", whole(list)?, self.expr(value, 0)?)
            }
            (Function::Min | Function::Max | Function::Gcd, [first, second]) => {
                format!("{}, {}", self.expr(first, 0)?, self.expr(second, 0)?)
            }
            (Function::Min | Function::Max | Function::Gcd, [first, rest @ ..])
                if rest.len() > 1 =>
            {
                format!("{}, {}", self.expr(first, 0)?, self.call(function, rest)?)
            }
            _ => return None,
        };
        Some(format!("{name}({inner})"))
    }

    fn quantity(&mut self, quantity: Quantity, at: &[Expr]) -> Option<String> {
        let layout = self.layout;
        if let Some(name) = self.names.get(&quantity).filter(|_| quantity.is_length) {
            return Some(name.clone());
        }
        let field = layout.field_of(quantity.thing);
        let mut lists: Vec<usize> = layout.lists_above(quantity.thing).collect();
        lists.reverse();
        lists.push(quantity.thing);
        let mut text = self.names.get(&Quantity::value(field))?.clone();
        for (&list, index) in lists.iter().zip(at) {
            if list != quantity.thing && layout.is_within(self.scope, list) {
                let &Expr::Each(letter) = index else { return None };
                self.fixed.push(letter);
            } else {
                if let &Expr::Each(letter) = index.offset().0
                    && self.running.iter().all(|(own, _)| *own != letter)
                {
                    self.running.push((letter, layout[list].first));
                }
                text += &format!("[{}]", self.index(index, 1 - layout[list].first, 0)?);
            }
        }
        let is_whole_text = !quantity.is_length
            && layout[field].form == Form::Value
            && layout.is_text(field)
            && at.len() < lists.len()
            && layout[field].seen.lengths > Some((1, 1));
        match quantity.is_length {
            true => {
                (field == quantity.thing && !text.contains('[')).then(|| format!("len({text})"))
            }
            false => (!is_whole_text).then_some(text),
        }
    }

    /// An index of the statement, and `shift` more.
    fn index(&mut self, index: &Expr, shift: i128, tightness: usize) -> Option<String> {
        let (&Expr::Each(letter), offset) = index.offset() else {
            return self.expr(&index.clone().plus(shift), tightness);
        };
        let (name, first) = match self.running.iter().position(|(own, _)| *own == letter) {
            Some(place) => (*["i", "j"].get(place)?, self.running[place].1),
            None => (
                "index",
                self.layout[self.layout.list_of(self.scope).filter(|_| self.is_bound)?].first,
            ),
        };
        Some(match offset + shift + first - 1 {
            0 => name.to_string(),
            step => {
                let text = format!("{name} {} {}", if step < 0 { '-' } else { '+' }, step.abs());
                if tightness > 1 { format!("({text})") } else { text }
            }
        })
    }
}

pub fn quoted(text: &str) -> Option<String> {
    let mark = ['"', '\''].into_iter().find(|mark| !text.contains(*mark))?;
    (!text.contains(char::is_control)).then(|| format!("{mark}{text}{mark}"))
}
