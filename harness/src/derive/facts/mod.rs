//! What a clause says of the things of the layout.

pub mod arrange;
pub mod bounds;
pub mod claims;
pub mod comparisons;
pub mod orders;
pub mod resolve;
pub mod subjects;
pub mod values;

use super::grammar::choices::Choice;
use super::grammar::clauses::{Clause, Manner, Subject};
use super::grammar::pattern::Capture;
use super::model::expr::{Comparison, Expr, Function, Quantity};
use super::model::layout::{Form, Kind, is_running};
use super::phrases::{Meaning, Trait};
use subjects::View;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Compare(Comparison),
    /// All the comparisons of one of these hold.
    Either(Vec<Vec<Comparison>>),
    Among(usize, Vec<Choice>),
    Letters(usize, Vec<char>),
    Decimals(usize, u32),
    /// Of a list's elements, a string's letters, a column, or a block's edges.
    Is(usize, Trait),
    /// No two rows agree in all these columns.
    Key(Vec<usize>),
    /// All the strings or rows of a list are as long as this one.
    Uniform(usize),
    /// These two change the layout, and then the clauses are read again.
    Text(usize),
    Alias(String, Expr),
}

pub type Facts = Option<Vec<Fact>>;

/// All of them, unless one is lacking or there is none.
pub fn all(each: impl IntoIterator<Item = Facts>) -> Facts {
    let all: Vec<Vec<Fact>> = each.into_iter().collect::<Option<_>>()?;
    (!all.is_empty()).then(|| all.concat())
}

impl View<'_> {
    /// `None` if the clause does not apply to anything.
    pub fn facts(&self, clause: &Clause, is_overall: bool) -> Facts {
        let chains = clause
            .found
            .captures
            .iter()
            .filter_map(|own| if let Capture::Chain(chain) = own { Some(chain) } else { None });
        let first = |count: usize, read: &dyn Fn(&Subject) -> Facts| {
            clause.subjects.iter().take(count).find_map(read)
        };
        match clause.meaning {
            Meaning::Compare => {
                let each = |own: &Comparison| {
                    self.compare(own, is_overall).or(own.is_implied.then(Vec::new))
                };
                let each: Vec<Facts> = chains.flatten().map(each).collect();
                // The rest may be understood once these names are.
                let aliases: Vec<Fact> = each
                    .iter()
                    .flatten()
                    .flatten()
                    .filter(|own| matches!(own, Fact::Alias(..)))
                    .cloned()
                    .collect();
                all(each).or((!aliases.is_empty()).then_some(aliases))
            }
            Meaning::Either => {
                let plain =
                    |fact: Fact| if let Fact::Compare(own) = fact { Some(own) } else { None };
                let option = |chain: &Vec<Comparison>| {
                    all(chain
                        .iter()
                        .filter(|own| !own.is_implied)
                        .map(|own| self.compare(own, false)))?
                    .into_iter()
                    .map(plain)
                    .collect()
                };
                if let Some(key) = self.key(chains.clone().flatten()) {
                    return Some(vec![key]);
                }
                Some(vec![self.either(chains.map(option).collect::<Option<_>>()?)])
            }
            Meaning::Calls => self.within(
                clause,
                self.layout
                    .spelt("calls")
                    .into_iter()
                    .map(|id| self.layout.length_of(id))
                    .collect(),
                false,
            ),
            Meaning::Nodes => {
                let named = clause
                    .subjects
                    .first()
                    .map(|own| self.exprs(own, Some(Function::Length)))
                    .filter(|own| !own.is_empty() && !clause.subjects[0].names.is_empty());
                self.within(
                    clause,
                    named.unwrap_or_else(|| {
                        self.layout
                            .spelt(".val")
                            .into_iter()
                            .map(|id| self.layout.length_of(id))
                            .collect()
                    }),
                    false,
                )
            }
            Meaning::Is(own) if own.is_of_graphs() => self.of_graph(clause, own),
            Meaning::Value
            | Meaning::Positive
            | Meaning::NotNegative
            | Meaning::NotZero
            | Meaning::Even
            | Meaning::Odd
            | Meaning::Multiple
            | Meaning::Divisor
            | Meaning::Equal
            | Meaning::Within => first(1, &|subject| self.of_numbers(clause, subject, is_overall)),
            _ => {
                // What is said of an unknown name is not said of something else.
                let is_known = |own: &Subject| {
                    own.names.is_empty()
                        || !self.exprs(own, None).is_empty()
                        || clause.manner == Manner::Lenient
                };
                let is_vague = |own: &Subject| {
                    own.names.is_empty()
                        && clause.manner != Manner::Lenient
                        && clause.subjects.iter().any(|own| !own.names.is_empty())
                };
                clause
                    .subjects
                    .iter()
                    .take_while(|own| is_known(own))
                    .filter(|own| !is_vague(own))
                    .find_map(|subject| self.of_subject(clause, subject))
            }
        }
    }

    /// "a = 0 or a = 1" lists the values of `a`.
    fn either(&self, options: Vec<Vec<Comparison>>) -> Fact {
        let listed = |option: &Vec<Comparison>| match &option[..] {
            [Comparison { left, sign: '=', right, .. }] => {
                Some((left.as_quantity()?, Choice::One(right.clone())))
            }
            [
                Comparison { left: low, sign: '≤', right: own, .. },
                Comparison { left, sign: '≤', right: high, .. },
            ] if own == left => {
                Some((own.as_quantity()?, Choice::Range(low.clone(), high.clone())))
            }
            _ => None,
        };
        let (quantities, choices): (Vec<Quantity>, Vec<Choice>) =
            options.iter().map(listed).collect::<Option<_>>().unwrap_or_default();
        match quantities.first() {
            Some(first) if !first.is_length && quantities.iter().all(|own| own == first) => {
                self.among(first.thing, choices, false)
            }
            _ => None,
        }
        .unwrap_or(Fact::Either(options))
    }

    /// Each of `values` is where the clause's relation and formulas put it.
    pub fn within(&self, clause: &Clause, values: Vec<Expr>, is_overall: bool) -> Facts {
        let relation = clause
            .found
            .captures
            .iter()
            .find_map(|own| if let Capture::Relation(sign) = own { Some(*sign) } else { None });
        let ends = match &clause.found.exprs()[..] {
            [low, high] => vec![('≥', low.clone()), ('≤', high.clone())],
            [only] => vec![(relation.unwrap_or('='), only.clone())],
            _ => return None,
        };
        let each = values.iter().flat_map(|value| {
            ends.iter().map(|(sign, end)| Comparison::new(value.clone(), *sign, end.clone()))
        });
        all(each.map(|own| self.compare(&own, is_overall)))
    }

    fn of_numbers(&self, clause: &Clause, subject: &Subject, is_overall: bool) -> Facts {
        let mut values = self.exprs(subject, None);
        if values.is_empty() && !subject.names.is_empty() && subject.names.iter().all(is_running) {
            return Some(Vec::new());
        }
        values.retain(|own| {
            own.as_quantity().is_none_or(|own| own.is_length || !self.layout.is_text(own.thing))
        });
        let remainder = |value: &Expr, divisor: Expr, rest: i128| {
            Comparison::new(Expr::binary('%', value.clone(), divisor), '=', Expr::Whole(rest))
        };
        let comparison = |value: &Expr| {
            Some(match clause.meaning {
                Meaning::Positive => Comparison::new(value.clone(), '>', Expr::Whole(0)),
                Meaning::NotNegative => Comparison::new(value.clone(), '≥', Expr::Whole(0)),
                Meaning::NotZero => Comparison::new(value.clone(), '≠', Expr::Whole(0)),
                Meaning::Even => remainder(value, Expr::Whole(2), 0),
                Meaning::Odd => remainder(value, Expr::Whole(2), 1),
                Meaning::Equal => Comparison::new(
                    value.clone(),
                    '=',
                    values.last().filter(|_| values.len() > 1)?.clone(),
                ),
                Meaning::Divisor => remainder(&clause.found.exprs().pop()?, value.clone(), 0),
                Meaning::Within => Comparison::new(
                    Expr::Call(
                        Function::Count,
                        vec![
                            clause
                                .found
                                .exprs()
                                .pop()
                                .filter(|_| clause.manner == Manner::Strict)?,
                            value.clone(),
                        ],
                    ),
                    '>',
                    Expr::Whole(0),
                ),
                _ => remainder(value, clause.found.exprs().pop()?, 0),
            })
        };
        if clause.meaning == Meaning::Value {
            return self.within(clause, values, is_overall);
        }
        let list = clause.found.exprs().pop().filter(|_| clause.meaning == Meaning::Within);
        let alike = list.iter().flat_map(|list| {
            values.iter().map(|value| Comparison::new(value.clone(), '=', list.clone()).implied())
        });
        all(values
            .iter()
            .map(comparison)
            .chain(alike.map(Some))
            .map(|own| self.compare(&own?, false)))
    }

    fn of_graph(&self, clause: &Clause, own: Trait) -> Facts {
        let layout = self.layout;
        let trees: Vec<usize> =
            layout.ids().filter(|&id| matches!(layout[id].form, Form::Tree(_))).collect();
        match own {
            Trait::SearchTree => all(trees.into_iter().map(|id| Some(vec![Fact::Is(id, own)]))),
            Trait::Tree if !trees.is_empty() => Some(Vec::new()),
            _ => Some(vec![Fact::Is(self.edges(&clause.subjects)?, own)]),
        }
    }

    fn of_subject(&self, clause: &Clause, subject: &Subject) -> Facts {
        let layout = self.layout;
        let values = self.exprs(subject, None);
        let mut things: Vec<usize> = values
            .iter()
            .flat_map(Expr::quantities)
            .filter(|own| !own.is_length)
            .map(|own| own.thing)
            .collect();
        things.dedup();
        let exprs = clause.found.exprs();
        // Of all that a noun may mean, some will do.
        let each = |read: &dyn Fn(usize) -> Facts| {
            all(things
                .iter()
                .map(|&id| read(id))
                .filter(|own| own.is_some() || !subject.names.is_empty()))
        };
        let may_be_text = |id: usize| layout.is_text(id) || layout[id].kind == Kind::Unknown;
        let lengths = || self.exprs(subject, Some(Function::Length));
        match clause.meaning {
            Meaning::Length if lengths().is_empty() => each(&|id| {
                (may_be_text(id) && !layout.is_text(id) && !subject.names.is_empty())
                    .then(|| vec![Fact::Text(id)])
            }),
            Meaning::Length => self.within(clause, lengths(), false),
            Meaning::EvenLength => all(lengths().into_iter().map(|own| {
                self.compare(
                    &Comparison::new(Expr::binary('%', own, Expr::Whole(2)), '=', Expr::Whole(0)),
                    false,
                )
            })),
            Meaning::Lengths => {
                let pairs =
                    Some(lengths()).filter(|own| own.len() == exprs.len())?.into_iter().zip(exprs);
                all(pairs
                    .map(|(own, stated)| self.compare(&Comparison::new(own, '=', stated), false)))
            }
            Meaning::SameLength => match &lengths()[..] {
                [Expr::Of(only, _)] => {
                    let inner = if layout.list_of(only.thing).is_some() {
                        only.thing
                    } else {
                        layout.item(only.thing)?
                    };
                    (layout.is_text(inner) || layout.item(inner).is_some())
                        .then(|| vec![Fact::Uniform(inner)])
                }
                lengths => all(lengths.windows(2).map(|pair| {
                    self.compare(&Comparison::new(pair[0].clone(), '=', pair[1].clone()), false)
                })),
            },
            Meaning::Shape => each(&|id| {
                let row = if layout.is_text(id) { id } else { layout.list_of(id)? };
                let sides = [layout.list_of(row)?, row].into_iter().zip(&exprs);
                all(sides.map(|(own, side)| {
                    self.compare(&Comparison::new(layout.length(own), '=', side.clone()), false)
                }))
            }),
            Meaning::Text => each(&|id| may_be_text(id).then(|| vec![Fact::Text(id)])),
            Meaning::Among
                if !things.is_empty() && things.iter().all(|&id| layout[id].kind == Kind::Bool) =>
            {
                Some(Vec::new())
            }
            Meaning::Among | Meaning::MadeOf | Meaning::Binary
                if values.iter().any(|own| own.as_quantity().is_none_or(|own| own.is_length)) =>
            {
                self.one_among(clause, &values)
            }
            Meaning::Among | Meaning::MadeOf | Meaning::Binary => each(&|id| {
                self.made_of(clause, subject, id, values.iter().any(|own| layout.is_letter(own)))
            }),
            Meaning::Occurs => each(&|id| self.occurs(clause, subject, id)),
            Meaning::Decimals => each(&|id| {
                Some(vec![Fact::Decimals(id, exprs.first()?.value(&|_| None)?.try_into().ok()?)])
                    .filter(|_| layout[id].kind == Kind::Real)
            }),
            Meaning::Permutation => each(&|id| self.permutation(id, &exprs)),
            Meaning::Increasing => {
                each(&|id| self.ordered(id, &[Trait::Rising, Trait::Distinct], subject, &things))
            }
            Meaning::Decreasing => {
                each(&|id| self.ordered(id, &[Trait::Falling, Trait::Distinct], subject, &things))
            }
            Meaning::Is(Trait::Distinct) => self
                .distinct(subject, &values, &things)
                .or_else(|| each(&|id| self.ordered(id, &[Trait::Distinct], subject, &[]))),
            Meaning::Is(own @ (Trait::Rising | Trait::Falling)) => {
                each(&|id| self.ordered(id, &[own], subject, &things))
            }
            Meaning::Is(Trait::NoLeadingZero)
                if !things.is_empty()
                    && things.iter().all(|&id| {
                        !layout.is_text(id)
                            && (!layout.is_of_values || layout.list_of(id).is_none())
                    }) =>
            {
                Some(Vec::new())
            }
            Meaning::Is(Trait::NoLeadingZero) if things.iter().all(|&id| !layout.is_text(id)) => {
                each(&|id| {
                    let first = layout.of(Quantity::value(id), vec![Expr::Whole(0)]);
                    layout
                        .list_of(id)
                        .map(|_| vec![Fact::Compare(Comparison::new(first, '≠', Expr::Whole(0)))])
                })
            }
            Meaning::Is(own) => each(&|id| layout.is_text(id).then(|| vec![Fact::Is(id, own)])),
            _ => None,
        }
    }
}
