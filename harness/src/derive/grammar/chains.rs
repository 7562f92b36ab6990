//! Reads chains of comparisons, such as `1 ≤ a, b ≤ n`.

use super::formula::{FormulaReader, MAX_OPERANDS, run_between, without_dots};
use crate::derive::english::LIST_WORD;
use crate::derive::model::expr::{Comparison, Expr, Operator, Relation};
use crate::derive::text::Token;

impl FormulaReader<'_> {
    pub fn chain(&mut self) -> Option<Vec<Comparison>> {
        let first: Vec<Expr> = self.list().into_iter().map(|(expr, _)| expr).collect();
        // In "n and m, 1 ≤ n", the comparison starts later.
        let starts_later = |at: usize| {
            first[at].is_constant() && !first[0].is_constant() || first[..at].contains(&first[at])
        };
        if first.is_empty() || (1..first.len()).any(starts_later) {
            return None;
        }
        let mut operands = vec![first];
        let mut relations = Vec::new();
        while operands.len() < MAX_OPERANDS
            && let Some((relation, next)) = self.attempt(|reader| reader.link(&operands))
        {
            relations.push(relation);
            operands.push(next);
        }
        (!relations.is_empty()).then_some(())?;
        comparisons(operands.into_iter().map(without_dots).collect(), relations)
    }

    /// Reads a relation, and what follows it.
    fn link(&mut self, earlier: &[Vec<Expr>]) -> Option<(Relation, Vec<Expr>)> {
        // A list is sometimes typed with a comma at its end.
        if earlier.last()?.len() > 1 {
            self.sign(",");
        }
        let relation = self.relation()?;
        Some((relation, self.operands(relation, earlier)?))
    }

    fn relation(&mut self) -> Option<Relation> {
        Some(match self.sign("≤<≥>=≠")? {
            '≤' => Relation::AtMost,
            '<' => Relation::Below,
            '≥' => Relation::AtLeast,
            '>' => Relation::Above,
            '=' => Relation::Equal,
            _ => Relation::Unequal,
        })
    }

    /// Reads formulas with commas between them. Each comes with the index of the token after it.
    fn list(&mut self) -> Vec<(Expr, usize)> {
        let mut all: Vec<(Expr, usize)> = Vec::new();
        while all.len() < MAX_OPERANDS {
            let next = self.attempt(|reader| {
                let needs_comma = all.last().is_some_and(|(last, _)| *last != Expr::Dots)
                    && !reader.peek()?.is_sign("…");
                (!all.is_empty() && reader.separator() || !needs_comma).then(|| reader.expr())?
            });
            let Some(next) = next else { break };
            all.push((next, self.at));
        }
        all
    }

    /// Reads what follows a relation. A comma may part two operands, or two chains.
    fn operands(&mut self, relation: Relation, earlier: &[Vec<Expr>]) -> Option<Vec<Expr>> {
        let list = self.list();
        let (first, end_of_first) = list.first()?;
        let is_alike = |a: &Expr, b: &Expr| match (a, b) {
            (Expr::Name(a, indices), Expr::Name(b, others)) => {
                a == b
                    && (indices == others || !indices.iter().chain(others).any(Expr::is_constant))
            }
            _ => a == b,
        };
        let is_new = |expr: &Expr| {
            !expr.is_constant()
                && !matches!(expr, Expr::Binary(Operator::Add | Operator::Subtract, _))
                && !earlier.iter().flatten().any(|known| is_alike(known, expr))
        };
        let follows_constant = matches!(earlier, [only] if only.iter().all(Expr::is_constant));
        let has_word =
            self.tokens[*end_of_first..self.at].iter().any(|token| token.is_word(LIST_WORD));
        let onwards = match relation {
            Relation::AtMost | Relation::Below => "≤<",
            Relation::AtLeast | Relation::Above => "≥>",
            _ => "≤<≥>",
        };
        let goes_on =
            |next: &Token| next.is_sign(onwards) || next.is_sign("=") && earlier.len() == 1;
        let is_one_operand = match self.peek() {
            Some(next) if goes_on(next) => follows_constant || !has_word,
            // `0 ≤ a, b` ends the sentence.
            None => follows_constant,
            Some(next) => follows_constant && next.is_sign(";"),
        };
        if is_one_operand && !first.is_constant() && list[1..].iter().all(|(expr, _)| is_new(expr))
        {
            return Some(list.into_iter().map(|(expr, _)| expr).collect());
        }
        self.at = *end_of_first;
        Some(vec![first.clone()])
    }
}

/// Takes `a_1 < a_2 < … < a_n` out of a chain, and leaves `a_i` there. Returns what it said.
fn take_run(
    operands: &mut Vec<Vec<Expr>>,
    relations: &mut Vec<Relation>,
) -> Option<Vec<Comparison>> {
    let Some(dots) = operands.iter().position(|operand| operand == &[Expr::Dots]) else {
        return Some(Vec::new());
    };
    // The run may end in `a_{n-1} < a_n`.
    let goes_on = |pair: &[Vec<Expr>]| {
        run_between(&pair[0][0], &pair[1][0]).is_some_and(|run| !run.first.is_constant())
    };
    if operands.get(dots + 1..dots + 3).is_some_and(goes_on) {
        operands.remove(dots + 1);
        relations.remove(dots + 1);
    }
    let last = operands.get(dots + 1)?.first()?;
    let (start, run) = (0..dots).find_map(|at| Some((at, run_between(&operands[at][0], last)?)))?;
    let relation = relations[start];
    let Expr::Name(base, indices) = &run.each else { return None };
    let mut next = indices.clone();
    let index = next
        .last_mut()
        .filter(|_| relations[start..=dots].iter().all(|other| *other == relation))?;
    *index = index.clone().plus(1);
    let mut said =
        vec![Comparison::new(run.each.clone(), relation, Expr::Name(base.clone(), next))];
    // In `1 = a_1 < a_2`, only the first element is 1. The others are bounded by it.
    for at in [start.checked_sub(1), Some(dots + 1)].into_iter().flatten() {
        if relations.get(at) == Some(&Relation::Equal) {
            said.push(Comparison::equal(operands[at][0].clone(), operands[at + 1][0].clone()));
            let is_rising = matches!(relation, Relation::AtMost | Relation::Below);
            relations[at] = if is_rising { Relation::AtMost } else { Relation::AtLeast };
        }
    }
    operands.splice(start..dots + 2, [vec![run.each]]);
    relations.drain(start..=dots);
    Some(said)
}

/// The comparisons of neighbours, and those with the chain's two ends that follow from them.
fn comparisons(
    mut operands: Vec<Vec<Expr>>,
    mut relations: Vec<Relation>,
) -> Option<Vec<Comparison>> {
    use Relation::*;
    let mut all = take_run(&mut operands, &mut relations)?;
    // `1 ≤ x ≠ y ≤ n` bounds both.
    if let [_, Unequal, _] = relations[..] {
        let other = operands.remove(2);
        relations.remove(1);
        all.push(Comparison::unequal(operands[1].first()?.clone(), other.first()?.clone()));
        operands[1].extend(other);
    }
    for from in 0..relations.len() {
        for to in from + 1..=relations.len() {
            let mut by_strength = [Unequal, Below, Above, AtMost, AtLeast, Equal].into_iter();
            let relation = by_strength.find(|relation| relations[from..to].contains(relation))?;
            let is_implied = to > from + 1;
            if is_implied && (relation == Unequal || from > 0 && to < relations.len()) {
                continue;
            }
            for left in &operands[from] {
                for right in &operands[to] {
                    let comparison = Comparison::new(left.clone(), relation, right.clone());
                    all.push(Comparison { is_implied, ..comparison });
                }
            }
        }
    }
    Some(all)
}
