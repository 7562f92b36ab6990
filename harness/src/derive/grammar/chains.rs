//! Reads lists of formulas, and chains of comparisons.

use super::formula::{MAX_OPERANDS, Reader, run_between, without_dots};
use crate::derive::model::expr::{Comparison, Expr, Function};
use crate::derive::text::words::{RELATIONS, Token};

impl Reader<'_> {
    /// Formulas with commas or "and" between them, each with the place after it.
    pub fn list(&mut self) -> Vec<(Expr, usize)> {
        let is_worded = matches!(self.peek(), Some(Token::Word(_)));
        let mut all: Vec<(Expr, usize)> = Vec::new();
        while all.len() < MAX_OPERANDS {
            let next = |own: &mut Self| {
                let is_at_dots = all.last().is_none_or(|(last, _)| *last == Expr::Dots)
                    || own.peek()?.is_sign("…");
                let is_parted = !all.is_empty() && own.sign(",").is_some() | own.word("and");
                (is_parted || is_at_dots).then(|| own.expr())?
            };
            let Some(next) = self.attempt(next) else { break };
            all.push((next, self.at));
        }
        // "The sum of n and m" is two sums.
        let model = all.first().filter(|_| is_worded).map(|(first, _)| first.clone());
        for (other, _) in
            all.iter_mut().skip(1).filter(|(own, _)| *own != Expr::Dots && !own.is_constant())
        {
            *other =
                model.as_ref().map_or(other.clone(), |model| worded_like(model, other.clone()));
        }
        all
    }

    /// `1 ≤ a, b ≤ n` as its comparisons.
    pub fn chain(&mut self) -> Option<Vec<Comparison>> {
        let first: Vec<Expr> = self.list().into_iter().map(|(own, _)| own).collect();
        // In "n and m, 1 ≤ n", the comparison starts later.
        if (1..first.len()).any(|at| {
            first[at].is_constant() && !first[0].is_constant() || first[..at].contains(&first[at])
        }) {
            return None;
        }
        let (mut operands, mut signs) = (vec![first], Vec::new());
        while let Some((sign, list)) =
            self.attempt(|own| Some((own.sign(RELATIONS)?, own.operands(&operands)?)))
        {
            signs.push(sign);
            operands.push(list);
        }
        if signs.is_empty() || operands[0].is_empty() {
            return None;
        } else if operands.len() == 2
            && operands[0].len() == operands[1].len()
            && self.word("respectively")
        {
            let pairs = operands[0].iter().zip(&operands[1]);
            return Some(
                pairs.map(|(a, b)| Comparison::new(a.clone(), signs[0], b.clone())).collect(),
            );
        }
        comparisons(operands.into_iter().map(without_dots).collect(), signs)
    }

    /// A comma may part two operands, as in `1 ≤ a, b ≤ n`, or two chains.
    fn operands(&mut self, earlier: &[Vec<Expr>]) -> Option<Vec<Expr>> {
        let list = self.list();
        let (first, end_of_first) = list.first()?;
        let is_alike = |a: &Expr, b: &Expr| {
            a == b
                || matches!((a, b), (Expr::Name(a, at), Expr::Name(b, other)) if a == b && at.iter().chain(other).all(|own| !own.is_constant()))
        };
        let is_new = |own: &Expr| {
            !own.is_constant()
                && !matches!(own, Expr::Binary('+' | '-', _))
                && !earlier.iter().flatten().any(|known| is_alike(known, own))
        };
        let is_middle = self
            .peek()
            .is_some_and(|next| next.is_sign("≤<≥>") || next.is_sign("=") && earlier.len() == 1)
            && !first.is_constant()
            && list[1..].iter().all(|(own, _)| is_new(own))
            && (earlier.len() == 1 && earlier[0].iter().all(Expr::is_constant)
                || !self.tokens[*end_of_first..self.at].iter().any(|own| own.is_word("and")));
        if is_middle || self.peek().is_some_and(|next| next.is_word("respectively")) {
            return Some(list.into_iter().map(|(own, _)| own).collect());
        }
        self.at = *end_of_first;
        Some(vec![first.clone()])
    }
}

fn worded_like(model: &Expr, other: Expr) -> Expr {
    match (model, &other) {
        (Expr::Call(function, _), Expr::Call(own, _)) if function == own => other,
        (Expr::Call(function @ (Function::Sum | Function::Length | Function::Abs), inner), _) => {
            Expr::Call(*function, vec![worded_like(&inner[0], other)])
        }
        _ => other,
    }
}

fn comparisons(mut operands: Vec<Vec<Expr>>, mut signs: Vec<char>) -> Option<Vec<Comparison>> {
    let mut all = Vec::new();
    if let Some(dots) = operands.iter().position(|own| own == &[Expr::Dots]) {
        let last = operands.get(dots + 1)?.first()?;
        let (start, (each, ..)) =
            (0..dots).find_map(|at| Some((at, run_between(&operands[at][0], last)?)))?;
        let (Expr::Name(base, indices), sign) = (&each, signs[start]) else { return None };
        let is_one_run = (start..dots)
            .all(|at| signs[at] == sign && run_between(&operands[at][0], last).is_some());
        let mut next = indices.clone();
        next.last_mut().filter(|_| is_one_run).map(|index| *index = index.clone().plus(1))?;
        all.push(Comparison::new(each.clone(), sign, Expr::Name(base.clone(), next)));
        operands.splice(start..dots + 2, [vec![each]]);
        signs.drain(start..dots + 1);
    }
    // `1 ≤ x ≠ y ≤ n` bounds both.
    if let [_, '≠', _] = signs[..] {
        let other = operands.remove(2);
        all.push(Comparison::new(
            operands[1].first()?.clone(),
            signs.remove(1),
            other.first()?.clone(),
        ));
        operands[1].extend(other);
    }
    for (from, to) in
        (0..signs.len()).flat_map(|from| (from + 1..=signs.len()).map(move |to| (from, to)))
    {
        let between = &signs[from..to];
        let is_implied = to > from + 1;
        let sign = ['≠', '<', '>', '≤', '≥', '='].into_iter().find(|own| between.contains(own))?;
        if is_implied && (sign == '≠' || from > 0 && to < signs.len()) {
            continue;
        }
        for (left, right) in operands[from]
            .iter()
            .flat_map(|left| operands[to].iter().map(move |right| (left, right)))
        {
            all.push(Comparison {
                is_implied,
                ..Comparison::new(left.clone(), sign, right.clone())
            });
        }
    }
    Some(all)
}
