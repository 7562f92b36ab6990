//! Reads an input that is drawn, as AtCoder draws it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::queries::shown_forms;
use super::steps::{Account, Extent, Item, Step};
use crate::derive::grammar::{FormulaReader, Parser, run_between};
use crate::derive::model::expr::Expr;
use crate::derive::model::layout::{Place, is_running};
use crate::derive::text::{Sentence, Token, stem};

/// The most lines that a repeated part may have.
const LONGEST_PERIOD: usize = 3;

/// `None` stands for a line of dots.
type Line = Option<Vec<Item>>;

/// `None` if the section has no picture, or one that is not understood.
pub fn account(sentences: &[Sentence], story: &[Sentence]) -> Option<Account> {
    let numbered: Vec<(usize, &Sentence)> = sentences.iter().enumerate().collect();
    let runs = numbered.chunk_by(|(_, a), (_, b)| a.is_drawn == b.is_drawn);
    let mut pictures = runs.filter(|run| run[0].1.is_drawn).map(lines_of);
    let mut steps = steps_of(&pictures.next()??)?;
    let mut rest: Vec<Vec<Line>> = pictures.collect::<Option<_>>().unwrap_or_default();
    let has_tests =
        sentences.iter().any(|sentence| Parser::new(&sentence.tokens).says("<test-placeholder>"));
    if let ([Step::Item(count)], Some(test), true) = (&steps[..], rest.first(), has_tests) {
        steps.push(Step::repeat(count.name.clone(), Extent::Tests(5)));
        steps.extend(steps_of(test)?);
    }
    // A line such as `case_i` is drawn next, or has forms that each open with a word.
    while let Some(at) = steps.iter().position(|step| is_named(step, "<placeholder>")) {
        let inner = match rest.first().and_then(|lines| lines[0].as_ref()) {
            Some(first_line) if first_line[0].word.is_none() => steps_of(&rest.remove(0))?,
            _ => vec![choice(std::mem::take(&mut rest), sentences, story)?],
        };
        let is_test = is_named(&steps[at], "<test-placeholder>");
        for (place, step) in steps[..at].iter_mut().enumerate() {
            if let Step::Repeat { extent, .. } = step
                && let Extent::Steps(length) = *extent
                && place + length >= at
            {
                let is_tests = is_test && place + 1 == at;
                *extent = if is_tests {
                    Extent::Tests(5)
                } else {
                    Extent::Steps(length + inner.len() - 1)
                };
            }
        }
        steps.splice(at..=at, inner);
    }
    Some(Account { steps, cost: 0, is_whole: true })
}

/// The forms of a query: those that are drawn, or else those that the text shows.
fn choice(drawn: Vec<Vec<Line>>, sentences: &[Sentence], story: &[Sentence]) -> Option<Step> {
    let mut lines: Vec<Vec<Item>> = drawn.into_iter().flatten().flatten().collect();
    lines.retain(|line| line[0].word.is_some());
    lines.dedup_by_key(|line| line[0].word.clone());
    let drawn = lines.into_iter().map(|line| line.into_iter().map(Step::Item).collect()).collect();
    let sources = [drawn, shown_forms(sentences, true), shown_forms(story, false)];
    let options = sources.into_iter().find(|options: &Vec<_>| !options.is_empty())?;
    Some(Step::Choice { name: None, options })
}

/// Whether the step is a value whose name is one of the rule's words.
fn is_named(step: &Step, rule: &str) -> bool {
    let Step::Item(Item { name: Some(Expr::Name(base, _)), .. }) = step else { return false };
    let word = Token::Word(stem(&base.replace('_', "").to_lowercase()).to_string());
    Parser::new(&[word]).matches(rule, 0)
}

fn lines_of(picture: &[(usize, &Sentence)]) -> Option<Vec<Line>> {
    let rows = picture.chunk_by(|(_, a), (_, b)| is_one_row(&a.tokens, &b.tokens));
    let read = |row: &[(usize, &Sentence)]| {
        let tokens: Vec<Token> = row.iter().flat_map(|(_, piece)| piece.tokens.clone()).collect();
        line(&tokens, row[0].0)
    };
    let mut lines: Vec<Line> = rows.map(read).collect::<Option<_>>()?;
    // The short rows of a triangle are drawn without dots.
    let lists: Vec<Item> = lines
        .iter()
        .flatten()
        .filter_map(|line| line.first().filter(|item| item.is_list && line.len() == 1))
        .cloned()
        .collect();
    for line in lines.iter_mut().flatten().filter(|line| !line[0].is_list) {
        if let Some(list) = lists.iter().find_map(|list| as_row_of(line, list)) {
            *line = vec![list];
        }
    }
    Some(lines)
}

/// The cells of a line as one list, if they are a row of the same matrix as the other list.
fn as_row_of(cells: &[Item], list: &Item) -> Option<Item> {
    let Some(Expr::Name(base, indices)) = &list.name else { return None };
    let is_cell = |cell: &Item| match &cell.name {
        Some(Expr::Name(other, at)) => other == base && at.len() == 2,
        _ => false,
    };
    let row = cells[0].name.as_ref()?.indices().first()?.clone();
    (indices.len() == 2 && cells.iter().all(is_cell)).then(|| Item {
        name: Some(Expr::Name(base.clone(), vec![row, indices[1].clone()])),
        count: Some(Expr::Whole(cells.len() as i128)),
        is_list: true,
        ..cells[0].clone()
    })
}

/// A grid's cells have no space between them, so a browser copies each to a line of its own.
fn is_one_row(first: &[Token], second: &[Token]) -> bool {
    // The name and the first index of a cell, or `None` for dots.
    let row_of = |tokens: &[Token]| {
        let mut reader = FormulaReader::new(tokens, 0);
        match reader.atom().filter(|_| reader.peek().is_none())? {
            Expr::Name(base, indices) if indices.len() == 2 => {
                Some(Some((base, indices[0].clone())))
            }
            other => (other == Expr::Dots).then_some(None),
        }
    };
    row_of(first).zip(row_of(second)).is_some_and(|(a, b)| a.is_none() || b.is_none() || a == b)
}

fn line(tokens: &[Token], sentence: usize) -> Option<Line> {
    if tokens.iter().all(|token| token.is_sign("⋮…:.")) {
        return Some(None);
    }
    let mut reader = FormulaReader::new(tokens, 0);
    let mut cells = Vec::new();
    while reader.peek().is_some() {
        if let Some(sign) = reader.sign("+-?!") {
            cells.push(Expr::Text(sign.to_string()));
        } else if reader.sign(",.:").is_none() {
            cells.push(reader.atom()?);
        }
    }
    let blank =
        Item { place: Some(Place { sentence, tokens: 0..tokens.len() }), ..Item::default() };
    let mut items: Vec<Item> = Vec::new();
    let mut cells = cells.into_iter().peekable();
    while let Some(cell) = cells.next() {
        let next = match cell {
            Expr::Name(..) => Item { name: Some(cell), ..blank.clone() },
            Expr::Dots => {
                // The run may end in `A_{N-1} A_N`.
                let mut last = cells.next()?;
                let is_later = |next: &Expr| {
                    run_between(&last, next).is_some_and(|run| !run.first.is_constant())
                };
                last = cells.next_if(is_later).unwrap_or(last);
                let run_from =
                    |item: &Item| run_between(item.name.as_ref().filter(|_| !item.is_list)?, &last);
                let start = items.len() - items.iter().rev().map_while(run_from).count();
                let run = run_from(items.get(start)?)?;
                items.truncate(start);
                let first = run.first.as_whole();
                Item {
                    count: Some(run.count()),
                    name: Some(run.each),
                    is_list: true,
                    first,
                    ..blank.clone()
                }
            }
            word => Item { word: Some(word.as_text()?), ..blank.clone() },
        };
        items.push(next);
    }
    items.first_mut()?.starts_line = true;
    Some(Some(items))
}

/// The steps of a line that stands once. `C_1 C_2 C_3` may also be the letters of one string.
fn single_line(items: &[Item]) -> Vec<Step> {
    let separate: Vec<Step> = items.iter().map(|item| Step::Item(with_own_index(item))).collect();
    let ends = items.first().zip(items.last()).filter(|_| items.iter().all(|item| !item.is_list));
    let run = ends.and_then(|(first, last)| run_between(first.name.as_ref()?, last.name.as_ref()?));
    let Some(run) = run.filter(|run| run.count() == Expr::Whole(items.len() as i128)) else {
        return separate;
    };
    let mut name = run.each.clone();
    // Each row of a small grid has the name of the whole grid.
    if let Expr::Name(_, indices) = &mut name {
        indices.retain(is_running);
    }
    let list =
        Item { count: Some(run.count()), name: Some(name), is_list: true, ..items[0].clone() };
    vec![Step::Either(vec![(0, separate), (1, vec![Step::Item(list)])])]
}

/// On a line that stands once, the `i` of `S_i` runs over nothing, and is part of the name.
fn with_own_index(item: &Item) -> Item {
    match &item.name {
        Some(Expr::Name(base, indices)) if !item.is_list && *indices == [Expr::name("j")] => {
            Item { name: Some(Expr::name(format!("{base}_j"))), ..item.clone() }
        }
        _ => item.clone(),
    }
}

fn steps_of(lines: &[Line]) -> Option<Vec<Step>> {
    let Some(dots) = lines.iter().position(Option::is_none) else {
        return Some(lines.iter().flatten().flat_map(|items| single_line(items)).collect());
    };
    let before = &lines[..dots];
    let after = &lines[dots..];
    let after = &after[after.iter().take_while(|line| line.is_none()).count()..];
    let longest = LONGEST_PERIOD.min(before.len()).min(after.len());
    let period =
        (1..=longest).find(|&period| are_alike(&before[dots - period..], &after[..period]))?;
    let is_row = |row: &&[Line]| are_alike(row, &after[..period]);
    let start = dots - period * before.rchunks_exact(period).take_while(is_row).count();
    let end = period * after.chunks_exact(period).take_while(is_row).count();
    let first_row = before[start..start + period].iter().flatten().flatten();
    let last_row = after[end - period..end].iter().flatten().flatten();
    let pairs: Vec<(&Item, &Item)> = first_row.zip(last_row).collect();
    let (first, last) = pairs.iter().find_map(|(first, last)| {
        let mut indices = first.name.as_ref()?.indices().iter().zip(last.name.as_ref()?.indices());
        indices.find(|(first, last)| first != last && !is_running(first))
    })?;
    let mut steps = steps_of(&before[..start])?;
    let count = Some(last.clone().count_from(first));
    steps.push(Step::Repeat {
        count,
        first: first.as_whole()?,
        extent: Extent::Steps(pairs.len()),
    });
    for (in_first, in_last) in pairs {
        let in_each =
            |a: &Option<Expr>, b: &Option<Expr>| Some(general(a.as_ref()?, b.as_ref()?, first));
        steps.push(Step::Item(Item {
            name: in_each(&in_first.name, &in_last.name),
            count: in_each(&in_first.count, &in_last.count),
            first: in_first.first.filter(|_| in_first.first == in_last.first),
            ..in_first.clone()
        }));
    }
    steps.extend(steps_of(&after[end..])?);
    Some(steps)
}

/// Whether the lines have the same names and words, apart from the indices.
fn are_alike(some: &[Line], others: &[Line]) -> bool {
    let label = |item: &Item| match &item.name {
        Some(Expr::Name(base, _)) => Some(base.to_lowercase()),
        _ => item.word.clone(),
    };
    let labels = |line: &Line| line.iter().flatten().map(label).collect::<Vec<_>>();
    some.iter().map(labels).eq(others.iter().map(labels))
}

/// For row `i`, what is `first` in the row numbered `start` and `last` in the last row.
fn general(first: &Expr, last: &Expr, start: &Expr) -> Expr {
    let index = Expr::name("i");
    let each =
        |a: &[Expr], b: &[Expr]| a.iter().zip(b).map(|(a, b)| general(a, b, start)).collect();
    match (first, last) {
        _ if first == last => first.clone(),
        (Expr::Name(base, a), Expr::Name(_, b)) if a.len() == b.len() && !a.is_empty() => {
            Expr::Name(base.clone(), each(a, b))
        }
        (Expr::Binary(operator, a), Expr::Binary(other, b))
            if operator == other && a[0] != b[0] =>
        {
            first.with_operands(each(a, b))
        }
        // A triangle's rows grow by one from a fixed length, or shrink by one.
        (Expr::Whole(length), _) => index.plus(length - start.offset().1),
        _ => first.clone().plus(start.offset().1).minus(index),
    }
}
