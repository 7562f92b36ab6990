//! Reads what one line holds: "two integers n and k", "n numbers a_1, …, a_n".

use super::lines::Scanner;
use super::steps::{Extent, Item, Step};
use crate::derive::grammar::formula::{Reader, run_between};
use crate::derive::model::expr::{Expr, Function};
use crate::derive::model::layout::{Kind, is_running, spelling};
use crate::derive::phrases::{ADJECTIVES, LEAD_WORDS, LIST_NOUNS, VALUE_NOUNS};
use crate::derive::text::words::Token;

/// More values than this, with one name for all, are a list.
const MOST_NAMES: i128 = 12;

impl Scanner<'_> {
    /// Whatever leads to them, "three integers u, v and w" are input if they are new and bounded.
    pub fn brings_names(&self, tokens: &[Token], at: usize) -> bool {
        let mut reader = Reader::new(tokens, at);
        let has_head =
            self.head(&mut reader).is_some_and(|(count, ..)| count.is_some() || self.is_pending());
        reader.sign(":");
        let name = reader
            .clone()
            .attempt(run)
            .map(|(each, ..)| each)
            .or_else(|| reader.attempt(Reader::atom));
        has_head
            && name.is_some_and(|own| {
                (self.is_pending() || !self.is_declared(&own))
                    && spelling(&own).is_some_and(|own| self.bounded.contains(&own))
            })
    }

    /// Whether more of the line comes here, after words about its last item.
    pub fn goes_on(&self, tokens: &[Token], at: usize) -> bool {
        let mut reader = Reader::new(tokens, at);
        let has_head = self.head(&mut reader).is_some_and(|(count, ..)| count.is_some());
        let name = reader.attempt(Reader::atom).filter(|own| !self.is_declared(own));
        let is_bounded =
            name.as_ref().and_then(spelling).is_some_and(|own| self.bounded.contains(&own));
        let is_sure = has_head || reader.at > at + 1 && !tokens[at].is_word("number") || is_bounded;
        // After a dash, "the size of a and b" only mentions b.
        let is_in_gloss = tokens[..at].iter().any(|own| own.is_sign("—"))
            && !has_head
            && !reader.peek().is_some_and(|next| next.is_sign("—"));
        is_sure
            && (!is_in_gloss
                || is_bounded && reader.at > at + 1 && matches!(tokens[at], Token::Word(_)))
            && matches!(name, Some(Expr::Name(..)))
            && !reader.peek().is_some_and(|next| next.is_word("be") || next.is_sign("=≤<≠"))
    }

    /// "Two distinct integers": the count, the kind, and whether the noun is a whole list.
    pub fn head(&self, reader: &mut Reader) -> Option<(Option<Expr>, Kind, bool)> {
        reader.attempt(|own| {
            own.word("exactly");
            let mut count = own.attempt(|own| own.expr().filter(|count| self.is_count(count)));
            if own.attempt(|own| (own.word("pair") && own.word("of")).then_some(())).is_some() {
                count = Some(Expr::binary('*', Expr::Whole(2), count.unwrap_or(Expr::Whole(1))));
            }
            while own.word(ADJECTIVES)
                || own
                    .attempt(|own| {
                        (own.sign(",").is_some() | own.word("or and") && own.word(ADJECTIVES))
                            .then_some(())
                    })
                    .is_some()
            {}
            let kind = VALUE_NOUNS.iter().find(|(nouns, _)| own.word(nouns)).map(|(_, kind)| *kind);
            let is_list = own.word(LIST_NOUNS);
            let is_gloss = kind == Some(Kind::Unknown)
                && count.is_none()
                && own.peek().is_some_and(|next| next.is_word("of"));
            (!is_gloss && (is_list || kind.is_some())).then_some((
                count,
                kind.unwrap_or_default(),
                is_list,
            ))
        })
    }

    /// Reads what a line holds, and returns where that ends. Only after a verb may words lead to it.
    pub fn items(&mut self, tokens: &[Token], start: usize, is_after_verb: bool) -> usize {
        let mut reader = Reader::new(tokens, start);
        while reader.word(LEAD_WORDS) || reader.sign(":").is_some() {}
        if self.rows.iter().any(|own| own.at(tokens, reader.at).is_some())
            || reader.peek().is_some_and(|next| next.is_word("line"))
        {
            return start;
        }
        let place = (self.sentence, reader.at);
        let head = self.head(&mut reader);
        let (count, kind, is_list) = head.clone().unwrap_or_default();
        let wanted = match &count {
            Some(Expr::Whole(count @ ..=MOST_NAMES)) => Some(*count as usize),
            Some(_) => Some(1),
            None => None,
        };
        let (mut found, mut end, mut length) = (Vec::<Item>::new(), reader.at, None);
        let item = Item { kind, place, ..Item::default() };
        while let Some(token) =
            reader.peek().filter(|_| wanted.is_none_or(|wanted| found.len() < wanted))
        {
            let is_far = reader.at > end + usize::from(!found.is_empty()) + 1
                || reader.at > end && found.is_empty() && head.is_none();
            let is_new_line = token.is_word("line followed guarantee where then")
                || token.is_word("and")
                    && self
                        .head(&mut Reader::new(tokens, reader.at + 1))
                        .is_some_and(|own| own.0.is_some() || own.1 != kind);
            // What follows a string's noun tells of its letters.
            let is_of_letters =
                kind == Kind::Text && token.is_word("that contain which with character letter");
            let is_in_gloss = is_far
                && wanted.is_none()
                && !found.is_empty()
                && !matches!(token, Token::Word(_))
                && !tokens[reader.at - 1].is_word("and")
                && !tokens[reader.at - 1].is_sign(",");
            let is_counted =
                self.head(&mut reader.clone()).is_some_and(|(count, ..)| count.is_some());
            if is_counted
                && head.is_none()
                && is_after_verb
                && found.len() < 2
                && tokens[reader.at - 1].is_sign(":")
            {
                return self.items(tokens, reader.at, true);
            } else if is_counted && kind == Kind::Text {
                break;
            } else if is_in_gloss {
                reader.at += usize::from(reader.attempt(Reader::atom).is_none());
            } else if is_new_line
                || is_of_letters
                || head.is_none()
                    && (!is_after_verb && is_far
                        || found.is_empty() && token.is_word("description"))
                || token.is_sign("—:;") && !found.is_empty() && wanted.is_none()
            {
                break;
            } else if is_list && let Some((Some(count), ..)) = self.head(&mut reader) {
                (length, end) = (Some(count), reader.at);
            } else if let Some(stated) = reader.attempt(|own| {
                (own.word("length size") && !own.word("of"))
                    .then(|| own.expr())?
                    .filter(|count| head.is_some() || self.is_count(count))
            }) {
                length = Some(stated);
            } else if let Some(more) = self.names(
                &mut reader,
                &item,
                head.is_none() && (is_far || !is_after_verb)
                    || is_far
                        && (wanted.is_none() && !found.is_empty()
                            || kind != Kind::Text
                                && count.as_ref().is_some_and(|own| !own.is_constant())
                                && self.bounded.iter().any(|own| !self.declared.contains(own))),
                is_far || head.is_none() && !self.is_pending(),
            ) {
                if more.is_empty() {
                    continue;
                }
                let is_done = more.iter().any(|own| own.is_list);
                found.extend(more);
                end = reader.at;
                if is_done {
                    break;
                }
            } else {
                reader.at += 1;
            }
        }
        if found.is_empty()
            && (head.is_none()
                || !is_after_verb && count.is_none()
                || count.is_none() && kind == Kind::Letter)
        {
            return start;
        }
        let is_many = match (wanted, &count) {
            (_, None) => {
                is_list
                    || kind != Kind::Text
                        && matches!(&found[..], [Item { name: Some(Expr::Name(_, at)), .. }] if at.iter().any(is_running) && !self.is_in_rows())
            }
            (Some(wanted), Some(Expr::Whole(..=MOST_NAMES))) => {
                wanted > 1 && found.len() <= 1 || is_list
            }
            _ => true,
        };
        if found.is_empty() {
            found.push(item);
        }
        if let [only] = &mut found[..]
            && (is_many || only.is_list)
        {
            only.count = count
                .filter(|_| !is_list)
                .or(only.count.take().filter(|own| self.is_count(own)))
                .or(length);
            only.is_list = true;
        }
        for mut item in found {
            self.declared.extend(item.name.as_ref().and_then(spelling));
            item.is_doubtful = item.name.as_ref().and_then(spelling).is_none_or(|own| {
                !self.bounded.contains(&own)
                    || self.declared.iter().filter(|known| **known == own).count() > 1
            });
            item.starts_line = std::mem::take(&mut self.starts_line);
            self.steps.push(Step::Item(item));
        }
        end
    }

    /// Rows of another block may use the name again.
    fn is_column(&self, name: &str) -> bool {
        let rows = self
            .steps
            .iter()
            .skip_while(|own| !matches!(own, Step::Repeat { extent: Extent::Line, .. }));
        let mut first_line = rows.skip(1).enumerate().map_while(|(at, own)| {
            if let Step::Item(item) = own {
                (at == 0 || !item.starts_line).then_some(item)
            } else {
                None
            }
        });
        first_line.any(|own| own.name.as_ref().and_then(spelling).as_deref() == Some(name))
    }

    fn is_in_rows(&self) -> bool {
        let line = self.steps.iter().rev().take_while(
            |own| !matches!(own, Step::Item(item) if item.starts_line && self.starts_line),
        );
        line.into_iter().any(|own| matches!(own, Step::Repeat { .. }))
    }

    /// The names at hand that are new: a run such as `a_1, …, a_n`, one name, or those of a comparison.
    /// Among other words (`is_far`), a name that is known is only mentioned.
    fn names(
        &self,
        reader: &mut Reader,
        item: &Item,
        must_be_bounded: bool,
        is_far: bool,
    ) -> Option<Vec<Item>> {
        if matches!(reader.peek()?, Token::Word(_)) {
            return None;
        }
        let named = |name: &Expr| Item { name: Some(name.clone()), ..item.clone() };
        if let Some((each, first, last)) = reader.attempt(run) {
            let first_index = if let Expr::Whole(first) = first { Some(first) } else { None };
            return Some(vec![Item {
                is_list: true,
                count: Some(last.span_from(&first)),
                first: first_index,
                ..named(&each)
            }]);
        }
        let mut names: Vec<Expr> = match reader.attempt(Reader::chain) {
            Some(chain) => chain
                .iter()
                .filter(|own| own.sign != '=')
                .flat_map(|own| [own.left.clone(), own.right.clone()])
                .filter(|own| !self.is_declared(own))
                .collect(),
            None => match reader.attempt(Reader::atom)? {
                Expr::Call(Function::Tuple, all) => all,
                name => vec![name],
            },
        };
        names.retain(|name| {
            let is_mention = is_far
                && (self.is_declared(name)
                    && !(self.is_pending()
                        && spelling(name).is_some_and(|own| self.is_column(&own)))
                    || is_running(name) && spelling(name).is_some_and(|own| own != "k"));
            spelling(name)
                .is_some_and(|own| !is_mention && (!must_be_bounded || self.bounded.contains(&own)))
        });
        let mut unique: Vec<Item> = Vec::new();
        for name in names {
            if unique.iter().all(|own| own.name.as_ref() != Some(&name)) {
                unique.push(named(&name));
            }
        }
        Some(unique)
    }
}

/// `a_1, a_2, …, a_n`, with or without its commas.
fn run(reader: &mut Reader) -> Option<(Expr, Expr, Expr)> {
    let is_enclosed = reader.sign("([").is_some();
    let first = reader.atom()?;
    let Expr::Name(base, _) = &first else { return None };
    let mut has_dots = false;
    for _ in 0..8 {
        while reader.sign(",.").is_some() || reader.word("and") {}
        match reader.atom()? {
            Expr::Dots => has_dots = true,
            last if has_dots => {
                return run_between(&first, &last)
                    .filter(|_| !is_enclosed || reader.sign(")]").is_some());
            }
            Expr::Name(other, _) if other == *base => {}
            _ => return None,
        }
    }
    None
}
