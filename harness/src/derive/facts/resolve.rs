//! Finds the things that a formula's names stand for.

use crate::base::text::folded;
use crate::derive::model::expr::{Expr, Function, Quantity};
use crate::derive::model::layout::{Form, Layout, ROOT, is_running, spelling};

impl Layout {
    /// Of the things with this spelling, the one that is meant near `anchor`.
    pub fn find(&self, name: &str, anchor: usize) -> Option<usize> {
        let all = self.spelt(name);
        let is_in_sight = |id: usize| self.is_within(anchor, self[id].parent);
        all.into_iter().min_by_key(|&id| {
            (
                !is_in_sight(id),
                self[id].parent != self[anchor].parent,
                id > anchor,
                id.abs_diff(anchor),
            )
        })
    }

    pub fn spelt(&self, name: &str) -> Vec<usize> {
        let with = |is_it: &dyn Fn(&String) -> bool| -> Vec<usize> {
            self.ids().filter(|&id| self[id].spellings.iter().any(is_it)).collect()
        };
        let exact = with(&|own| own == name);
        let is_alias = self.aliases.iter().any(|(own, _)| own == name);
        if !exact.is_empty() || is_alias {
            return exact;
        }
        let name = folded(name);
        let alike = with(&|own| folded(own) == name);
        // A statement may cut a parameter's name short, as `start` for `start_node`, or add an `s`.
        let is_near = |own: &String| {
            folded(own).starts_with(&name) || name.strip_suffix('s') == Some(&folded(own))
        };
        let may_be_near = alike.is_empty() && self.is_of_values && name.len() > 2;
        match with(&is_near)[..] {
            [only] if may_be_near && self[only].parent == ROOT => vec![only],
            _ => alike,
        }
    }

    /// The things that a name means, each with the indices that are left.
    pub fn named(&self, base: &str, indices: &[Expr], anchor: usize) -> Vec<(usize, Vec<Expr>)> {
        if base.is_empty() {
            let before = self
                .in_order()
                .into_iter()
                .take_while(|&id| id <= anchor || self.is_within(id, anchor));
            let last = before
                .filter(|&id| self.is_text(id) || matches!(self[id].form, Form::List(_)))
                .last();
            return Vec::from_iter(last.map(|id| (id, Vec::new())));
        }
        let label = indices.iter().position(|own| !is_running(own));
        let labelled = |count: usize| {
            let (own, rest) = indices.split_at(count);
            let id = self.find(&spelling(&Expr::Name(base.to_string(), own.to_vec()))?, anchor)?;
            Some((id, own.iter().filter(|own| is_running(own)).chain(rest).cloned().collect()))
        };
        // Copied flat, `x_k` is `xk`.
        let has_elements = |&id: &usize| self.list_of(id).or(self.item(id)).is_some();
        let flat = || {
            Some((
                self.find(base.strip_suffix(char::is_lowercase)?, anchor).filter(has_elements)?,
                indices.to_vec(),
            ))
        };
        let found = label.and_then(|at| labelled(indices.len()).or_else(|| labelled(at + 1)));
        if let Some(found) = found
            .or_else(|| labelled(0))
            .or_else(|| flat().filter(|_| base.len() == 2 || base.ends_with(['i', 'j'])))
        {
            return vec![found];
        }
        // `x_i` may stand for `x_1` and `x_2`, and `Node.val` for the values of every tree and list.
        let is_numbered =
            |own: &String| own.strip_prefix(base).is_some_and(|rest| rest.parse::<u32>().is_ok());
        let family = self.ids().filter(|&id| {
            self[id].spellings.iter().any(|own| {
                label.is_none() && is_numbered(own) || base.ends_with(".val") && own == ".val"
            })
        });
        family.map(|id| (id, Vec::new())).collect()
    }

    /// A formula with things for its names: several if a name stands for several, none if for none.
    pub fn resolve(&self, expr: &Expr, anchor: usize) -> Vec<Expr> {
        match expr {
            Expr::Name(base, indices) => self.resolve_name(base, indices, None, anchor),
            Expr::Call(function @ (Function::Bars | Function::Length), operands) => {
                match &operands[..] {
                    [Expr::Name(base, indices)] => {
                        self.resolve_name(base, indices, Some(*function), anchor)
                    }
                    [other] if *function == Function::Bars => {
                        self.resolve(&Expr::Call(Function::Abs, vec![other.clone()]), anchor)
                    }
                    _ => Vec::new(),
                }
            }
            Expr::Binary(..) | Expr::Call(..) => {
                let all: Vec<Vec<Expr>> =
                    expr.operands().iter().map(|own| self.resolve(own, anchor)).collect();
                in_step(&all).into_iter().map(|operands| expr.with_operands(operands)).collect()
            }
            Expr::Dots => Vec::new(),
            _ => vec![expr.clone()],
        }
    }

    fn resolve_name(
        &self,
        base: &str,
        indices: &[Expr],
        measure: Option<Function>,
        anchor: usize,
    ) -> Vec<Expr> {
        let found = self.named(base, indices, anchor);
        let mut all = Vec::new();
        for (id, indices) in &found {
            let index = |own: &Expr| self.resolve_index(own, anchor);
            let Some(at) = indices.iter().map(index).collect::<Option<Vec<Expr>>>() else {
                return Vec::new();
            };
            all.extend(self.descend(*id, at, measure));
        }
        if !found.is_empty() || measure == Some(Function::Length) {
            return all;
        }
        let letter = |letter: char| {
            self.resolve(&Expr::Name(letter.to_string(), Vec::new()), anchor)
                .pop()
                .filter(|own| !matches!(own, Expr::Each(_)))
        };
        let value = match (self.aliases.iter().find(|(own, _)| own == base), base.as_bytes()) {
            (Some((_, alias)), _) => Some(alias.clone()),
            (_, &[index @ (b'i' | b'j' | b'k')]) => Some(Expr::Each(index.into())),
            (_, [_, _] | [_, _, _]) if base.is_ascii() => {
                base.chars().map(letter).reduce(|a, b| Some(Expr::binary('*', a?, b?))).flatten()
            }
            _ => None,
        };
        let value = value.map(|own| {
            if let [Expr::Whole(power @ 2..=3)] = indices {
                Expr::binary('^', own, Expr::Whole(*power))
            } else {
                own
            }
        });
        Vec::from_iter(
            value.map(
                |own| if measure.is_some() { Expr::Call(Function::Abs, vec![own]) } else { own },
            ),
        )
    }

    /// As an index, `i` and `j` run, even if the input has numbers of those names.
    fn resolve_index(&self, index: &Expr, anchor: usize) -> Option<Expr> {
        match index.offset() {
            (Expr::Name(name, _), offset)
                if name.len() == 1
                    && ("ij".contains(name.as_str())
                        || self.things.iter().all(|own| !own.spellings.contains(name))
                            && (name.starts_with(char::is_lowercase)
                                && self.aliases.iter().all(|(own, _)| own != name)
                                || self.resolve(index, anchor).is_empty())) =>
            {
                Some(Expr::Each(name.chars().next()?).plus(offset))
            }
            _ => self.resolve(index, anchor).pop(),
        }
    }

    /// Follows the indices into a thing, and then goes on to its values unless it is measured.
    pub fn descend(&self, id: usize, mut at: Vec<Expr>, measure: Option<Function>) -> Vec<Expr> {
        let depth = self.lists_above(id).count();
        let has_more = at.len() > depth;
        match (&self[id].form, measure) {
            (Form::Row(all), _) if has_more || measure.is_none() => {
                let column = has_more.then(|| at.remove(depth));
                let is_meant = |place: usize| !matches!(column, Some(Expr::Whole(own)) if own != place as i128);
                let meant = all.iter().enumerate().filter(|(place, _)| is_meant(*place));
                meant.flat_map(|(_, &own)| self.descend(own, at.clone(), measure)).collect()
            }
            (Form::Row(all), _) => vec![Expr::Whole(all.len() as i128)],
            (&(Form::List(item) | Form::Block(item) | Form::Tree(item)), _)
                if has_more || measure.is_none() =>
            {
                self.descend(item, at, measure)
            }
            (Form::Value, Some(Function::Bars)) if !self.is_text(id) => {
                vec![Expr::Call(Function::Abs, self.descend(id, at, None))]
            }
            (Form::Value, None) if has_more && !self.is_text(id) => match at[..] {
                // Copied flat, n² is `n2`.
                [Expr::Whole(power @ 2..=3)] => {
                    vec![Expr::binary('^', self.value(id), Expr::Whole(power))]
                }
                [.., Expr::Each(_)] => vec![self.of(Quantity::value(id), at[..depth].to_vec())],
                _ => Vec::new(),
            },
            (Form::Value, None) => vec![self.of(Quantity::value(id), at)],
            (Form::Value, _) if !self.is_text(id) => Vec::new(),
            // The rows of a matrix are measured alike.
            (_, Some(_)) if matches!(self[self[id].parent].form, Form::List(_)) => {
                vec![self.length_of(id)]
            }
            (_, Some(_)) => vec![
                self[id]
                    .count
                    .clone()
                    .filter(|_| !self.is_text(id))
                    .unwrap_or_else(|| self.of(Quantity::length(id), at)),
            ],
            _ => Vec::new(),
        }
    }
}

/// The first of each, then the second of each, and so on. A list of one goes with all of them.
pub fn in_step(lists: &[Vec<Expr>]) -> Vec<Vec<Expr>> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let step = |at: usize| {
        lists.iter().map(|own| own.get(if own.len() == 1 { 0 } else { at }).cloned()).collect()
    };
    (0..longest).map(step).collect::<Option<_>>().unwrap_or_default()
}
