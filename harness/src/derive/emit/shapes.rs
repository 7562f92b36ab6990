//! Chooses the form that says what is known of a thing.

use super::print::quoted;
use super::{Writer, decimals};
use crate::derive::Gap;
use crate::derive::facts::Fact;
use crate::derive::facts::bounds::{HIGH, LOW};
use crate::derive::grammar::choices::{Choice, text_of};
use crate::derive::model::expr::{Comparison, Expr, Quantity};
use crate::derive::model::layout::{Form, Kind};
use crate::derive::phrases::Trait;
use crate::description::Alphabet;

impl Writer<'_> {
    pub fn shape(&mut self, id: usize) -> Option<String> {
        let layout = self.layout;
        let orders = [
            (Trait::Rising, "sorted "),
            (Trait::Falling, "descending "),
            (Trait::Distinct, "distinct "),
        ];
        let words: String =
            orders.iter().filter(|(own, _)| self.has(id, *own)).map(|(_, word)| *word).collect();
        let shape = match layout[id].form {
            Form::Word(ref word) if word.parse::<u32>().is_ok() => word.clone(),
            Form::Word(ref word) => quoted(word)?,
            Form::Value if layout[id].kind == Kind::Bool => "one_of(true, false)".to_string(),
            Form::Value if layout.is_text(id) => self.text(id)?,
            Form::Value => self.number(id)?,
            Form::List(item) => match self.labels(id, item).filter(|_| words == "distinct ") {
                Some(labels) => return Some(format!("permutation({labels})")),
                None => self.list(id, item)?,
            },
            Form::Tree(item) => {
                let (values, length) = (self.number(item)?, self.length(id)?);
                return Some(if self.has(id, Trait::SearchTree) {
                    format!("search_tree({values}, {length})")
                } else {
                    format!("{words}binary_tree({values}, {length})")
                });
            }
            Form::Block(row) if self.is_graph(id) => self.graph(id, row)?,
            Form::Block(row) => format!(
                "repeat {} {{\n{}\n}}",
                self.length(id)?,
                self.row(row, layout.fields(row))?.join("\n")
            ),
            Form::Choice(ref options) => {
                let lines = options
                    .iter()
                    .map(|&row| self.row(row, layout.fields(row)).filter(|lines| lines.len() == 1));
                format!("choice {{\n{}\n}}", lines.collect::<Option<Vec<_>>>()?.concat().join("\n"))
            }
            Form::Row(_) => return None,
        };
        Some(words + &shape)
    }

    fn list(&mut self, id: usize, item: usize) -> Option<String> {
        let layout = self.layout;
        let (inner, length) = (self.shape(item)?, self.length(id)?);
        let is_uniform = self.names.contains_key(&Quantity::length(item))
            || self.bounds.exact(Quantity::length(item)).is_some();
        let grid = inner
            .strip_prefix("string(")
            .and_then(|rest| rest.rsplit_once("\", ").or(rest.rsplit_once("', ")));
        Some(match grid {
            Some((letters, columns))
                if is_uniform
                    && (layout.is_of_values
                        || layout[id].starts_line && layout[item].starts_line) =>
            {
                format!("grid({letters}{}, {length}, {columns}", &letters[..1])
            }
            _ if self.is_ragged && !is_uniform && layout.item(item).is_some() => {
                format!("ragged [{inner}; {length}]")
            }
            _ => format!("[{inner}; {length}]"),
        })
    }

    /// The numbers that a list holds, if there are just as many as it is long.
    fn labels(&mut self, id: usize, item: usize) -> Option<String> {
        let [[Expr::Whole(low)], [high]] =
            [LOW, HIGH].map(|side| self.bounds.of(Quantity::value(item), side))
        else {
            return None;
        };
        let count = high.clone().plus(1 - low);
        let is_full =
            self.bounds.exact(Quantity::length(id)) == Some(&count) && self.among(item).is_none();
        if is_full && *low == 1 {
            self.bound(&count, id)
        } else {
            is_full.then(|| self.range(Quantity::value(item), false))?
        }
    }

    fn among(&self, id: usize) -> Option<&[Choice]> {
        self.facts.iter().find_map(|own| {
            if let Fact::Among(thing, all) = own {
                (*thing == id).then_some(&all[..])
            } else {
                None
            }
        })
    }

    fn number(&mut self, id: usize) -> Option<String> {
        let value = Quantity::value(id);
        if let Some(choices) = self.among(id).map(in_runs) {
            // A bound that cuts into the choices is not said by them.
            let is_within = |low: &Expr, high: &Expr| {
                self.bounds.of(value, LOW).iter().all(|own| self.bounds.is_at_most(own, low))
                    && self
                        .bounds
                        .of(value, HIGH)
                        .iter()
                        .all(|own| self.bounds.is_at_most(high, own))
            };
            let part = |choice: &Choice| match choice {
                Choice::Range(low, high) => is_within(low, high).then(|| {
                    Some(format!("{}..={}", self.bound(low, id)?, self.bound(high, id)?))
                })?,
                _ => None,
            };
            let parts = choices.iter().map(part).collect::<Option<Vec<_>>>()?.join(", ");
            return Some(if choices.len() == 1 { parts } else { format!("one_of({parts})") });
        }
        if let [high] = self.bounds.of(value, HIGH)
            && let (Expr::Binary('^', parts), offset) = high.offset()
            && let [Expr::Whole(10), Expr::Whole(power)] = parts[..]
            && let [Expr::Whole(low)] = self.bounds.of(value, LOW)
        {
            return Some(format!("{low}{}1e{power}", if offset < 0 { ".." } else { "..=" }));
        }
        let (range, places) = (self.range(value, false)?, decimals(self.layout, self.facts, id));
        Some(if places > 0 { format!("float({range}, {places})") } else { range })
    }

    /// The letters that all the facts allow. Lacking any, those of the samples.
    fn letters(&mut self, id: usize) -> Option<Vec<char>> {
        let mut stated: Vec<Vec<char>> = self
            .facts
            .iter()
            .filter_map(|own| {
                if let Fact::Letters(thing, all) = own {
                    (*thing == id).then(|| all.clone())
                } else {
                    None
                }
            })
            .collect();
        match [LOW, HIGH].map(|side| self.bounds.of(Quantity::value(id), side)) {
            [[], []] => {}
            [[Expr::Whole(low @ 0..=9)], [Expr::Whole(high @ 0..=9)]] => {
                stated.push((*low..=*high).map(|digit| char::from(b'0' + digit as u8)).collect())
            }
            _ => return None,
        }
        let common = stated
            .into_iter()
            .reduce(|all, next| all.into_iter().filter(|own| next.contains(own)).collect());
        Some(common.unwrap_or_else(|| {
            if !self.has(id, Trait::Brackets) {
                self.guesses.push(Gap::NoLetters(self.name(id)));
            }
            Some(Vec::from_iter(self.layout[id].seen.letters.iter().copied()))
                .filter(|all| !all.is_empty())
                .unwrap_or_else(|| ('a'..='z').collect())
        }))
    }

    fn text(&mut self, id: usize) -> Option<String> {
        let layout = self.layout;
        if let Some(words) = self.among(id) {
            let word = |own: &Choice| {
                if let Choice::One(own) = own { quoted(&text_of(own)?) } else { None }
            };
            return Some(format!(
                "one_of({})",
                words.iter().map(word).collect::<Option<Vec<_>>>()?.join(", ")
            ));
        }
        let mut letters = self.letters(id)?;
        let is_spaced = self.has(id, Trait::Spaced) && letters.contains(&' ');
        letters.retain(|&own| !is_spaced || own != ' ');
        // Signs that lie next to letters in ASCII would break their runs.
        if letters.len() < 90 {
            letters.sort_by_key(|own| own.is_alphanumeric());
        }
        let alphabet = Alphabet::new(letters.clone()).ok()?.to_string();
        let has_length = !self.bounds.of(Quantity::length(id), HIGH).is_empty();
        if !has_length
            && (layout[id].kind == Kind::Letter
                || !layout.is_of_values && layout[id].seen.lengths == Some((1, 1)))
        {
            return Some(format!("char({})", quoted(&alphabet)?));
        }
        let length = self.length(id)?;
        let (form, text) = if self.has(id, Trait::Brackets) {
            ("brackets", alphabet)
        } else if is_spaced {
            ("pattern", format!("[{alphabet}]+( [{alphabet}]+)*"))
        } else if self.has(id, Trait::NoLeadingZero) {
            letters.retain(|&own| own != '0');
            let zero = if layout.is_of_values
                && layout[id].seen.values.is_some_and(|(least, _)| least == 0.0)
            {
                "0|"
            } else {
                ""
            };
            ("pattern", format!("{zero}[{}][{alphabet}]*", Alphabet::new(letters).ok()?))
        } else {
            ("string", alphabet)
        };
        Some(format!("{form}({}, {length})", quoted(&text)?))
    }

    /// The first and the last vertex, if the block's rows may be edges.
    fn vertices(&self, block: usize) -> Option<(Expr, Expr)> {
        let ends = self.layout.ends(block)?.map(Quantity::value);
        let outermost = |side: usize| {
            let all = ends
                .iter()
                .flat_map(|&end| self.bounds.of(end, side))
                .filter(|own| !own.quantities().contains(&ends[0]));
            let all: Vec<&Expr> = all.collect();
            let is_plain = all.iter().all(|own| {
                own.offset().0 == all[0].offset().0
                    && !own.has(|part| matches!(part, Expr::Each(_)))
            });
            let sign = if side == LOW { -1 } else { 1 };
            all.iter()
                .max_by_key(|own| sign * own.offset().1)
                .filter(|_| is_plain)
                .map(|own| (*own).clone())
        };
        Some((outermost(LOW)?, outermost(HIGH).filter(|own| !own.is_constant())?))
    }

    /// Whether there is one edge fewer than there are vertices.
    fn is_tree(&self, block: usize) -> bool {
        let length = self.layout.length(block);
        let has_count = |(low, high): (Expr, Expr)| {
            let count = Expr::binary('-', high.clone(), low);
            let exact = self.bounds.exact(Quantity::length(block));
            let through = exact.and_then(Expr::as_quantity).and_then(|own| self.bounds.exact(own));
            [exact, through, Some(&length)].contains(&Some(&count))
        };
        self.vertices(block).is_some_and(has_count)
    }

    pub fn is_graph(&self, block: usize) -> bool {
        let traits = [
            Trait::Tree,
            Trait::Connected,
            Trait::Simple,
            Trait::NoLoops,
            Trait::NoRepeats,
            Trait::Acyclic,
            Trait::Rooted,
        ];
        self.layout.ends(block).is_some()
            && (self.is_tree(block) || traits.iter().any(|&own| self.has(block, own)))
    }

    fn graph(&mut self, id: usize, row: usize) -> Option<String> {
        let layout = self.layout;
        let (ends, (low, high)) = (layout.ends(id)?, self.vertices(id)?);
        let [u, v] = ends.map(|end| layout.value(end));
        let unequal = [[&u, &v], [&v, &u]]
            .map(|[a, b]| vec![vec![Comparison::new(a.clone(), '≠', b.clone())]]);
        let by_u = |side: usize| {
            self.bounds
                .of(Quantity::value(ends[1]), side)
                .iter()
                .find(|own| own.quantities().contains(&Quantity::value(ends[0])))
                .cloned()
        };
        let order = [
            by_u(LOW).map(|own| Comparison::new(own, '≤', v.clone())),
            by_u(HIGH).map(|own| Comparison::new(v.clone(), '≤', own)),
        ];
        let is_strict =
            order.iter().flatten().any(|own| own.left.offset().1 > 0 || own.right.offset().1 < 0);
        let has = |own: Trait| self.has(id, own);
        let is_tree = self.is_tree(id);
        let no_loops = has(Trait::Simple)
            || has(Trait::NoLoops)
            || is_strict
            || self.conditions.iter().any(|own| unequal.contains(own));
        let no_repeats = has(Trait::Simple) || has(Trait::NoRepeats) || self.facts.iter().any(|own| matches!(own, Fact::Key(key) if key.iter().all(|column| ends.contains(column)) || key.starts_with(&ends)));
        let is_directed = has(Trait::Directed);
        if !is_tree
            && (has(Trait::Tree)
                || has(Trait::Rooted)
                || has(Trait::Connected) && is_directed
                || has(Trait::Acyclic) && !is_directed)
        {
            return None;
        }
        let is_simple = is_tree || no_loops && no_repeats;
        let words = [
            (has(Trait::Rooted), "rooted "),
            (has(Trait::Connected) && !is_tree, "connected "),
            (has(Trait::Acyclic) && !is_tree, "acyclic "),
            (is_directed && !is_tree && !has(Trait::Acyclic), "directed "),
            (no_repeats && !is_simple, "distinct "),
        ];
        let words: String =
            words.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word).collect();
        self.conditions.retain(|own| !unequal.contains(own));
        self.conditions.extend((no_loops && !is_simple && !is_strict).then(|| unequal[0].clone()));
        self.conditions.extend(order.into_iter().flatten().map(|own| vec![vec![own.strictly()]]));
        let labels = match (low.offset(), high.offset()) {
            ((_, 1), _) => self.bound(&high, id)?,
            (_, (base, -1)) => format!("{}..{}", self.bound(&low, id)?, self.bound(base, id)?),
            _ => format!("{}..={}", self.bound(&low, id)?, self.bound(&high, id)?),
        };
        let form = if is_tree {
            format!("tree({labels})")
        } else {
            format!(
                "{}({labels}, {})",
                if is_simple { "graph" } else { "multigraph" },
                self.length(id)?
            )
        };
        let rest = self.row(row, &layout.fields(row)[2..])?;
        Some(if rest.is_empty() {
            words + &form
        } else {
            format!("{words}{form} {{\n{}\n}}", rest.join("\n"))
        })
    }
}

/// `1`, `2` and `3` as one range.
fn in_runs(choices: &[Choice]) -> Vec<Choice> {
    let mut runs: Vec<Choice> = Vec::new();
    for choice in choices {
        match (runs.last_mut(), choice) {
            (Some(Choice::Range(_, last)), Choice::One(next)) if last.clone().plus(1) == *next => {
                *last = next.clone()
            }
            (_, Choice::One(only)) => runs.push(Choice::Range(only.clone(), only.clone())),
            _ => runs.push(choice.clone()),
        }
    }
    runs
}
