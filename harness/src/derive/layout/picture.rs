//! Reads an input that is drawn, as AtCoder draws it:
//!
//! ```text
//! N M
//! A_1 A_2 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::lines::line_forms;
use super::steps::{Extent, Item, Step};
use crate::derive::grammar::formula::{Reader, run_between};
use crate::derive::model::expr::Expr;
use crate::derive::model::layout::{is_running, spelling};
use crate::derive::phrases::PLACEHOLDERS;
use crate::derive::text::words::{RELATIONS, Sentence, Token};

/// The most lines that a repeated part may have.
const LONGEST_PERIOD: usize = 3;

/// `None` stands for a line of dots.
type Line = Option<Vec<Item>>;

pub fn is_drawn(sentence: &Sentence) -> bool {
    sentence.is_bare
        && !sentence.tokens.is_empty()
        && !sentence.tokens.iter().any(|own| own.is_sign(RELATIONS))
}

/// `None` if the section has no picture, or one that is not understood.
pub fn picture(sentences: &[Sentence], story: &[Sentence]) -> Option<Vec<Step>> {
    let numbered: Vec<(usize, &Sentence)> = sentences.iter().enumerate().collect();
    let mut pictures =
        numbered.chunk_by(|a, b| is_drawn(a.1) == is_drawn(b.1)).filter(|run| is_drawn(run[0].1));
    let is_paired = |base: &str| {
        sentences.iter().any(|own| own.tokens.contains(&Token::Name(format!("{base}11"))) || own.tokens.windows(4).any(|own| matches!(own, [Token::Name(name), Token::Sign('_'), rest @ ..] if name == base && rest.contains(&Token::Number("11".to_string())))))
    };
    let names = sentences.iter().filter(|own| is_drawn(own)).flat_map(|own| &own.tokens);
    let bases: Vec<&str> = names.filter_map(flat_base).collect();
    let lines_of = |run: &[(usize, &Sentence)]| {
        let rows = run.chunk_by(|a, b| is_one_row(&a.1.tokens, &b.1.tokens));
        let read = |row: &[(usize, &Sentence)]| {
            let tokens: Vec<Token> = row.iter().flat_map(|(_, own)| own.tokens.clone()).collect();
            line(&with_indices(&tokens, &bases), row[0].0, &is_paired)
        };
        rows.map(read).collect::<Option<Vec<Line>>>()
    };
    let mut steps = steps_of(&lines_of(pictures.next()?)?)?;
    let mut rest: Vec<Vec<Line>> =
        pictures.map(lines_of).collect::<Option<_>>().unwrap_or_default();
    let has_tests = sentences.iter().any(|own| own.says("test"));
    if let ([Step::Item(Item { name, .. })], Some(test), true) =
        (&steps[..], rest.first(), has_tests)
    {
        let tests = Step::Repeat { count: name.clone(), first: 1, extent: Extent::Tests };
        steps.extend([vec![tests], steps_of(test)?].concat());
    }
    // A line such as `case_i` is drawn next, or has forms that each open with a word.
    while let Some(at) = steps.iter().position(is_placeholder) {
        let opens_with_word =
            |line: &Line| line.as_ref().is_some_and(|items| items[0].word.is_some());
        let inner = if rest.first().is_some_and(|lines| !opens_with_word(&lines[0])) {
            steps_of(&rest.remove(0))?
        } else {
            let mut options: Vec<Vec<Item>> = rest.drain(..).flatten().flatten().collect();
            for source in [sentences, story] {
                if options.is_empty() {
                    options =
                        source.iter().flat_map(|own| line_forms(own, sentences.len())).collect();
                }
            }
            options.dedup_by_key(|own| own[0].word.clone());
            vec![Step::Choice(
                Some(options)
                    .filter(|all| !all.is_empty() && all.iter().all(|own| own[0].word.is_some()))?,
            )]
        };
        let is_test = matches!(&steps[at], Step::Item(item) if item.name.as_ref().and_then(spelling).is_some_and(|own| own.to_lowercase().contains("case") || own.to_lowercase().contains("test")));
        for (place, step) in steps[..at].iter_mut().enumerate() {
            if let Step::Repeat { extent: extent @ Extent::Steps(_), .. } = step
                && let Extent::Steps(length) = *extent
                && place + length >= at
            {
                *extent = if is_test && place + 1 == at {
                    Extent::Tests
                } else {
                    Extent::Steps(length + inner.len() - 1)
                };
            }
        }
        steps.splice(at..=at, inner);
    }
    Some(steps)
}

/// A grid's cells have no space between them, so each copies to a line of its own.
fn is_one_row(first: &[Token], second: &[Token]) -> bool {
    let row_of = |tokens: &[Token]| {
        let mut reader = Reader::new(tokens, 0);
        match reader.atom().filter(|_| reader.peek().is_none())? {
            Expr::Name(base, at) if at.len() == 2 => Some(Some((base, at[0].clone()))),
            other => (other == Expr::Dots).then_some(None),
        }
    };
    matches!((row_of(first), row_of(second)), (Some(a), Some(b)) if a.is_none() || b.is_none() || a == b)
}

/// The `A` of `A1`, which is `A_1` copied flat.
fn flat_base(token: &Token) -> Option<&str> {
    let Token::Name(name) = token else { return None };
    name.strip_suffix(['0', '1'])
        .map(|own| own.trim_end_matches('1'))
        .filter(|own| own.chars().all(char::is_alphabetic))
}

/// Gives `AN-1` and `AH,W` their indices back.
fn with_indices(mut tokens: &[Token], bases: &[&str]) -> Vec<Token> {
    let split = |token: &Token| {
        let Token::Name(name) = token else { return None };
        let base = bases
            .iter()
            .filter(|base| name.len() > base.len() && name.starts_with(**base))
            .max_by_key(|base| base.len())?;
        Some((
            Token::Name(base.to_string()),
            crate::derive::text::lex::tokens(&format!("${}$", &name[base.len()..]), false),
        ))
    };
    let mut out = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        let Some((base, index)) =
            split(first).filter(|_| !rest.first().is_some_and(|next| next.is_sign("_")))
        else {
            out.push(first.clone());
            continue;
        };
        out.extend([base.clone(), Token::Sign('_'), Token::Sign('{')].into_iter().chain(index));
        while let [sign, next @ (Token::Name(_) | Token::Number(_)), rest @ ..] = tokens
            && (sign.is_sign("+-")
                || sign.is_sign(",") && split(next).is_none_or(|(other, _)| other != base))
        {
            let inner = split(next).map_or(vec![next.clone()], |(base, index)| {
                [vec![base, Token::Sign('_')], index].concat()
            });
            out.extend([sign.clone()].into_iter().chain(inner));
            tokens = rest;
        }
        out.push(Token::Sign('}'));
    }
    out
}

fn is_placeholder(step: &Step) -> bool {
    let Step::Item(Item { name: Some(Expr::Name(base, _)), .. }) = step else { return false };
    PLACEHOLDERS.split(' ').any(|own| own.eq_ignore_ascii_case(&base.replace('_', "")))
}

fn line(tokens: &[Token], number: usize, is_paired: &dyn Fn(&str) -> bool) -> Option<Line> {
    if tokens.iter().all(|own| own.is_sign("⋮…:.")) {
        return Some(None);
    }
    let (mut reader, mut cells) = (Reader::new(tokens, 0), Vec::new());
    while let Some(token) = reader.peek() {
        match token {
            Token::Sign(sign @ ('+' | '-' | '?' | '!')) => {
                cells.push(Expr::Text(reader.sign(&sign.to_string())?.to_string()))
            }
            Token::Sign(',' | '.' | ':') => reader.at += 1,
            _ => cells.push(with_paired_indices(reader.atom()?, is_paired)),
        }
    }
    let item = Item { place: (number, 0), ..Item::default() };
    let mut items: Vec<Item> = Vec::new();
    let mut cells = cells.into_iter();
    while let Some(cell) = cells.next() {
        let next = match cell {
            Expr::Whole(number) => Item { word: Some(number.to_string()), ..item.clone() },
            Expr::Text(word) => Item { word: Some(word), ..item.clone() },
            Expr::Name(..) => Item { name: Some(cell), ..item.clone() },
            _ => {
                let mut last = cells.next()?;
                let is_same_run = |own: &Expr| {
                    run_between(&last, own).is_some_and(|(_, first, _)| !first.is_constant())
                };
                if cells.as_slice().first().is_some_and(is_same_run) {
                    last = cells.next()?;
                }
                let is_of_run = |own: &&Item| {
                    !own.is_list
                        && own.name.as_ref().is_some_and(|own| run_between(own, &last).is_some())
                };
                let start = items.len() - items.iter().rev().take_while(is_of_run).count();
                let (each, first, last) = run_between(items.get(start)?.name.as_ref()?, &last)?;
                items.truncate(start);
                let count = Some(last.span_from(&first));
                Item {
                    name: Some(each),
                    is_list: true,
                    count,
                    first: first.value(&|_| None),
                    ..item.clone()
                }
            }
        };
        items.push(next);
    }
    items.first_mut()?.starts_line = true;
    Some(Some(items))
}

/// Beside `A_{11}`, `A_{1W}` and `A_{HW}` have two indices.
fn with_paired_indices(cell: Expr, is_paired: &dyn Fn(&str) -> bool) -> Expr {
    let Expr::Name(base, indices) = &cell else { return cell };
    let letter = |letter: char| {
        letter
            .to_digit(10)
            .map_or(Expr::Name(letter.to_string(), Vec::new()), |digit| Expr::Whole(digit.into()))
    };
    let pair = match &indices[..] {
        _ if !is_paired(base) => return cell,
        [Expr::Whole(number @ 10..100)] => number.to_string().chars().map(letter).collect(),
        [Expr::Name(name, more)] if name.len() == 2 && more.is_empty() => {
            name.chars().map(letter).collect()
        }
        [Expr::Name(name, more)] if more.len() == 1 => {
            vec![Expr::Name(name.clone(), Vec::new()), more[0].clone()]
        }
        [Expr::Binary('*', parts)] => parts.clone(),
        [only] => vec![Expr::Whole(1), only.clone()],
        _ => return cell,
    };
    Expr::Name(base.clone(), pair)
}

fn steps_of(lines: &[Line]) -> Option<Vec<Step>> {
    let Some(dots) = lines.iter().position(Option::is_none) else {
        return Some(lines.iter().flatten().flatten().cloned().map(Step::Item).collect());
    };
    let (before, after) = (&lines[..dots], &lines[dots..]);
    let after = &after[after.iter().take_while(|own| own.is_none()).count()..];
    let bases = |line: &Line| -> Vec<Option<String>> {
        line.iter()
            .flatten()
            .map(|own| {
                if let Some(Expr::Name(base, _)) = &own.name {
                    Some(base.to_lowercase())
                } else {
                    own.word.clone()
                }
            })
            .collect()
    };
    let is_alike = |a: &[Line], b: &[Line]| a.iter().map(bases).eq(b.iter().map(bases));
    let period = (1..=LONGEST_PERIOD.min(before.len()).min(after.len()))
        .find(|&period| is_alike(&before[before.len() - period..], &after[..period]))?;
    let first = before.len()
        - period
            * before
                .rchunks_exact(period)
                .take_while(|own| is_alike(own, &after[..period]))
                .count();
    let last = after.chunks_exact(period).take_while(|own| is_alike(own, &after[..period])).count();
    let (starts, ends) =
        (&before[first..first + period], &after[(last - 1) * period..last * period]);

    let pairs: Vec<(&Item, &Item)> =
        starts.iter().flatten().flatten().zip(ends.iter().flatten().flatten()).collect();
    let (start, end) = pairs.iter().find_map(|(start, end)| {
        let (Some(Expr::Name(_, starts)), Some(Expr::Name(_, ends))) = (&start.name, &end.name)
        else {
            return None;
        };
        starts.iter().zip(ends).find(|(start, end)| start != end && !is_running(start))
    })?;
    let mut steps = steps_of(&before[..first])?;
    let count = Some(end.clone().span_from(start));
    steps.push(Step::Repeat {
        count,
        first: start.value(&|_| None)?,
        extent: Extent::Steps(pairs.len()),
    });
    steps.extend(pairs.iter().map(|(first, last)| {
        let name = first
            .name
            .as_ref()
            .zip(last.name.as_ref())
            .map(|(first, last)| general(first, last, start));
        let count = first
            .count
            .as_ref()
            .zip(last.count.as_ref())
            .map(|(first, last)| general(first, last, start));
        Step::Item(Item {
            name,
            count,
            first: first.first.filter(|_| first.first == last.first),
            ..(*first).clone()
        })
    }));
    steps.extend(steps_of(&after[last * period..])?);
    Some(steps)
}

/// What is `first` in the row numbered `start`, and `last` in the last row, for row `i`.
fn general(first: &Expr, last: &Expr, start: &Expr) -> Expr {
    let index = Expr::Name("i".to_string(), Vec::new());
    let each =
        |a: &[Expr], b: &[Expr]| a.iter().zip(b).map(|(a, b)| general(a, b, start)).collect();
    match (first, last) {
        _ if first == last => first.clone(),
        (Expr::Name(base, a), Expr::Name(_, b)) if a.len() == b.len() && !a.is_empty() => {
            Expr::Name(base.clone(), each(a, b))
        }
        (Expr::Binary(sign, a), Expr::Binary(other, b)) if sign == other && a[0] != b[0] => {
            first.with_operands(each(a, b))
        }
        // A triangle's rows grow by one from a fixed length, or shrink by one.
        (Expr::Whole(length), _) => index.plus(length - start.offset().1),
        _ => Expr::binary('-', first.clone().plus(start.offset().1), index),
    }
}
