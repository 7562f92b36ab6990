//! The layout of a LeetCode problem, from its signature.

use crate::base::text::folded;
use crate::derive::grammar::formula::Reader;
use crate::derive::model::expr::{Expr, Function};
use crate::derive::model::layout::{Form, Kind, Layout, ROOT, Thing, is_running, spelling};
use crate::derive::text::words::Sentence;
use crate::leetcode::{self, Parameter, Signature, Type, Value};

/// Rows that are no longer than this may be records.
const WIDEST_RECORD: i128 = 6;

struct Builder {
    layout: Layout,
    /// Each name in the statement, with what it is said to be there.
    equations: Vec<(Expr, Option<Expr>)>,
}

/// `None` if a parameter is of a type that no description has.
pub fn parameters(
    signature: &Signature,
    sentences: &[&Sentence],
    samples: &[&str],
) -> Option<Layout> {
    let starts = sentences
        .iter()
        .flat_map(|own| own.parts())
        .flat_map(|tokens| (0..tokens.len()).map(|at| Reader::new(tokens, at)));
    let equation = |mut reader: Reader| {
        let left = reader.atom()?;
        let is_said = reader.sign("=").is_some() || reader.word("be");
        Some((left, reader.atom().filter(|_| is_said)))
    };
    let mut builder =
        Builder { layout: Layout::new(true), equations: starts.filter_map(equation).collect() };
    let samples: Vec<Vec<Value>> =
        samples.iter().filter_map(|own| signature.arguments(own).ok()).collect();
    match signature {
        Signature::Function(function) => builder.row(
            &function.parameters,
            ROOT,
            &Vec::from_iter(samples.iter().map(Vec::as_slice)),
        )?,
        Signature::Design { new, methods, .. } => builder.design(new, methods, &samples)?,
    }
    Some(builder.layout)
}

/// What a statement may call the parameters.
pub fn names(signature: &Signature) -> Vec<String> {
    let functions = match signature {
        Signature::Function(function) => vec![function],
        Signature::Design { new, methods, .. } => methods.iter().chain([new]).collect(),
    };
    functions.iter().flat_map(|own| &own.parameters).map(|own| camel_case(&own.name)).collect()
}

/// LeetCode writes `num_rows` as `numRows`.
fn camel_case(name: &str) -> String {
    let mut parts = name.trim_start_matches("r#").split('_');
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |all, part| {
        let (initial, rest) = part.split_at(part.ceil_char_boundary(1.min(part.len())));
        all + &initial.to_uppercase() + rest
    })
}

impl Builder {
    fn design(
        &mut self,
        new: &leetcode::Function,
        methods: &[leetcode::Function],
        samples: &[Vec<Value>],
    ) -> Option<()> {
        let mut calls: Vec<(usize, &str, &[Value])> = Vec::new();
        for sample in samples {
            let [Value::List(names), Value::List(lists)] = &sample[..] else { continue };
            for (number, pair) in names.iter().zip(lists).enumerate() {
                if let (Value::Text(name), Value::List(values)) = pair {
                    calls.push((number, name, values));
                }
            }
        }
        let first: Vec<&[Value]> =
            calls.iter().filter(|call| call.0 == 0).map(|call| call.2).collect();
        self.row(&new.parameters, ROOT, &first)?;
        let block = self.layout.add(Thing {
            form: Form::Block(0),
            spellings: vec!["calls".to_string()],
            ..Thing::default()
        });
        calls
            .iter()
            .map(|call| call.0)
            .max()
            .into_iter()
            .for_each(|most| self.layout.things[block].seen.length(most));
        let row = self.layout.add(Thing {
            form: Form::Row(Vec::new()),
            parent: block,
            ..Thing::default()
        });
        let choice = self.layout.add(Thing {
            form: Form::Choice(Vec::new()),
            parent: row,
            ..Thing::default()
        });
        for method in methods {
            let own: Vec<_> = calls
                .iter()
                .filter(|call| call.0 > 0 && folded(call.1) == folded(&method.name))
                .collect();
            let word = own.first().map_or(camel_case(&method.name), |call| call.1.to_string());
            let row = self.layout.add(Thing {
                form: Form::Row(Vec::new()),
                parent: choice,
                ..Thing::default()
            });
            self.layout.add(Thing { form: Form::Word(word), parent: row, ..Thing::default() });
            self.row(&method.parameters, row, &Vec::from_iter(own.iter().map(|call| call.2)))?;
        }
        Some(())
    }

    fn row(&mut self, parameters: &[Parameter], row: usize, samples: &[&[Value]]) -> Option<()> {
        for (place, parameter) in parameters.iter().enumerate() {
            let values: Vec<&Value> = samples.iter().filter_map(|own| own.get(place)).collect();
            let name = parameter.name.trim_start_matches("r#");
            let id = self.thing(&parameter.kind, row, name, &values)?;
            self.layout.things[id].spellings.insert(0, name.to_string());
        }
        Some(())
    }

    fn thing(
        &mut self,
        kind: &Type,
        parent: usize,
        name: &str,
        values: &[&Value],
    ) -> Option<usize> {
        let lists = || values.iter().filter_map(|own| own.as_list());
        let items: Vec<&Value> = lists().flatten().filter(|own| **own != Value::Null).collect();
        let number = Type::Integer { is_signed: true, bits: 32 };
        let (form, own_kind, item) = match kind {
            Type::Bool => (Form::Value, Kind::Bool, None),
            Type::Integer { .. } => (Form::Value, Kind::Integer, None),
            Type::Float => (Form::Value, Kind::Real, None),
            Type::Char => (Form::Value, Kind::Letter, None),
            Type::Text => (Form::Value, Kind::Text, None),
            Type::Vec(item) if **item == Type::Char => (Form::Value, Kind::Text, None),
            Type::Vec(item) => (Form::List(0), Kind::Unknown, Some(&**item)),
            Type::List => (Form::List(0), Kind::Unknown, Some(&number)),
            Type::Tree => (Form::Tree(0), Kind::Unknown, Some(&number)),
            Type::Unit | Type::Nullable => return None,
        };
        let spellings =
            Vec::from_iter(matches!(kind, Type::List | Type::Tree).then(|| ".val".to_string()));
        let id =
            self.layout.add(Thing { form, kind: own_kind, parent, spellings, ..Thing::default() });
        let seen = &mut self.layout.things[id].seen;
        for value in values {
            let text = |own: &Value| {
                if let Value::Text(text) = own { text.clone() } else { own.to_string() }
            };
            match value {
                Value::List(all) if item.is_some() => {
                    seen.length(all.iter().filter(|own| **own != Value::Null).count())
                }
                Value::List(letters) => seen.token(&letters.iter().map(text).collect::<String>()),
                other => seen.token(&text(other)),
            }
        }
        let Some(item) = item else { return Some(id) };
        // In `start = [row, col]`, what bounds either is taken to bound both.
        let parts = self.equals(|own| matches!(own, Expr::Name(base, at) if folded(base) == folded(name) && at.is_empty()));
        self.layout.things[id].spellings.extend(parts.iter().flatten().filter_map(spelling));
        match (item, self.columns(name, &items)) {
            (Type::Vec(cell), Some(columns))
                if **cell != Type::Char && self.layout.list_of(id).is_none() =>
            {
                self.layout.things[id].form = Form::Block(0);
                let row = self.layout.add(Thing {
                    form: Form::Row(Vec::new()),
                    parent: id,
                    ..Thing::default()
                });
                for (place, spellings) in columns.into_iter().enumerate() {
                    let cells: Vec<&Value> =
                        items.iter().filter_map(|own| own.as_list()?.get(place)).collect();
                    let column = self.thing(cell, row, "", &cells)?;
                    self.layout.things[column].spellings = spellings;
                }
            }
            _ => _ = self.thing(item, id, name, &items)?,
        }
        Some(id)
    }

    /// The names in brackets that such a thing is said to be.
    fn equals(&self, is_it: impl Fn(&Expr) -> bool) -> Option<Vec<Expr>> {
        self.equations.iter().find_map(|own| match own {
            (left, Some(Expr::Call(Function::Tuple, all)))
                if is_it(left) && all.iter().all(|own| matches!(own, Expr::Name(..))) =>
            {
                Some(all.clone())
            }
            _ => None,
        })
    }

    /// The spellings of each column, if the rows of this list are records: `edges[i] = [u, v]`.
    fn columns(&self, name: &str, rows: &[&Value]) -> Option<Vec<Vec<String>>> {
        let is_own = |own: &Expr, depth: usize| matches!(own, Expr::Name(base, at) if folded(base) == folded(name) && at.len() == depth && at.first().is_some_and(|own| matches!(own, Expr::Name(..))));
        let names = self.equals(|own| is_own(own, 1));
        let has_cells = self.equations.iter().any(|(left, _)| {
            is_own(left, 2)
                && matches!(left, Expr::Name(_, at) if at[1].is_constant() && is_running(&at[0]))
        });
        let width = self.equations.iter().find_map(|own| match own {
            (Expr::Call(Function::Length, own), Some(Expr::Whole(stated @ 2..=WIDEST_RECORD)))
                if is_own(&own[0], 1) =>
            {
                Some(*stated as usize)
            }
            _ => None,
        });
        let widths = || rows.iter().filter_map(|own| own.as_list()).map(<[Value]>::len);
        let width = names
            .as_ref()
            .map(Vec::len)
            .or(width)
            .or(widths().next().filter(|&own| has_cells && (2..=3).contains(&own)))?;
        let spellings = |place: usize| {
            let own = names.as_ref().and_then(|all| spelling(&all[place]));
            // Copied flat, `start_i` is `starti`.
            let is_flat = names.iter().flatten().all(|own| matches!(own, Expr::Name(base, at) if at.is_empty() && base.ends_with(['i', 'j'])));
            Vec::from_iter(own.map(|own| {
                if is_flat && own.len() > 1 { own[..own.len() - 1].to_string() } else { own }
            }))
        };
        widths().all(|own| own == width).then(|| (0..width).map(spellings).collect())
    }
}
