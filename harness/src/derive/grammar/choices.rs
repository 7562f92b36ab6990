//! Reads what a value may be, or a string be made of: "`0`, `1` or lowercase letters".

use super::formula::Reader;
use crate::derive::model::expr::{Expr, Function};
use crate::derive::phrases::LETTERS;
use crate::derive::text::words::Token;

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// As an alphabet is written: `a-z`.
    Letters(String),
    /// A word, a letter or a formula.
    One(Expr),
    Range(Expr, Expr),
}

impl Choice {
    pub fn is_single(&self) -> bool {
        matches!(self, Choice::One(Expr::Whole(_) | Expr::Name(..) | Expr::Binary(..)))
    }
}

impl Reader<'_> {
    pub fn choices(&mut self) -> Option<Vec<Choice>> {
        let (mut all, mut has_noun) = (Vec::new(), false);
        while let Some(more) = self.attempt(|own| {
            let is_parted = all.is_empty()
                || own.sign(",/").is_some()
                    | own.word("and or")
                    | (own.sign("/").is_some() && own.word("or"));
            while own.word("either oneof following next some of special other")
                || own.sign(":").is_some()
            {}
            is_parted.then(|| own.choice(&mut has_noun))?
        }) {
            all.extend(more);
        }
        // `0, 1, …, 9`
        while let Some(dots) = all.iter().position(|own| *own == Choice::One(Expr::Dots)) {
            let (Choice::One(first), Choice::One(last)) =
                (all.get(dots.checked_sub(1)?)?, all.get(dots + 1)?)
            else {
                return None;
            };
            let range = Choice::Range(first.clone(), last.clone());
            all.splice(dots - 1..dots + 2, [range]);
        }
        // "n integers a_1, a_2" lists names, not values.
        if all.iter().any(|own| matches!(own, Choice::One(Expr::Name(_, at)) if !at.is_empty())) {
            return None;
        }
        // A bare letter is a name, unless something says that it is not.
        let is_bare = |own: &Choice| matches!(own, Choice::One(Expr::Name(..)));
        let has_letters =
            all.iter().any(|own| matches!(own, Choice::One(Expr::Text(_)) | Choice::Letters(_)));
        if all.iter().all(is_bare) && all.len() > 1
            || has_noun && all.iter().any(is_bare) && all.len() == 1
            || has_letters
        {
            all.iter_mut().for_each(|own| {
                if let Choice::One(letter) = own {
                    *letter = as_letter(letter.clone())
                }
            });
        }
        (!all.is_empty() && !all.iter().all(is_bare)).then_some(all)
    }

    fn choice(&mut self, has_noun: &mut bool) -> Option<Vec<Choice>> {
        let class = self.class();
        let mut is_named = false;
        while self.word("letter character symbol sign digit integer number string word value type")
        {
            is_named = true;
        }
        // Whatever it is called, as in "an exclamation mark '!'".
        let called = self.tokens[self.at..]
            .iter()
            .take(3)
            .take_while(|own| {
                matches!(own, Token::Word(_))
                    && !own.is_word("and or of with from between to not no except")
            })
            .count();
        if class.is_none()
            && self.at > 0
            && self.tokens[self.at - 1].is_word("and or") | self.tokens[self.at - 1].is_sign(",")
            && matches!(self.tokens.get(self.at + called), Some(Token::Quoted(_)))
        {
            self.at += called;
        }
        *has_noun |= is_named;
        // "The lowercase letters a, b and c" are only those.
        let own = self.attempt(|own| {
            own.sign(":—");
            own.word("from between in");
            let enclosed = |own: &mut Self| {
                own.sign("(").and_then(|_| own.listed()).filter(|_| own.sign(")").is_some())
            };
            own.attempt(enclosed).or_else(|| own.listed())
        });
        own.or(class.map(|letters| vec![Choice::Letters(letters)]))
    }

    fn class(&mut self) -> Option<String> {
        let starts = |words: &str| {
            words.split(' ').enumerate().all(|(at, word)| {
                self.tokens.get(self.at + at).is_some_and(|own| own.is_word(word))
            })
        };
        let (words, letters) = LETTERS
            .iter()
            .filter(|(words, _)| starts(words))
            .max_by_key(|(words, _)| words.len())?;
        self.at += words.split(' ').count();
        Some(letters.to_string())
    }

    /// A value, a run from one to another, or a set in braces.
    fn listed(&mut self) -> Option<Vec<Choice>> {
        let is_interval = self.word("in") | self.word("range") | self.peek()?.is_sign("[");
        let is_spanned = self.word("from")
            || self.tokens[..self.at].last().is_some_and(|own| own.is_word("between"));
        let is_letter_run = matches!(self.tokens.get(self.at..self.at + 3), Some([Token::Name(a) | Token::Quoted(a) | Token::Number(a), Token::Sign('-'), Token::Name(b) | Token::Quoted(b) | Token::Number(b)]) if a.len() == 1 && b.len() == 1 && a.parse::<u8>().is_ok() == b.parse::<u8>().is_ok());
        // The letter "." and the sentence's own full stop.
        if self.peek()?.is_sign("…") && self.at + 1 == self.tokens.len() {
            self.at += 1;
            return Some(vec![Choice::One(Expr::Text(".".to_string()))]);
        }
        let stands_alone = self
            .tokens
            .get(self.at + 1)
            .is_none_or(|next| next.is_sign(",") || next.is_word("and or"));
        match self.peek()? {
            Token::Word(_) => return None,
            // Copied as text, a sign has no quotes.
            &Token::Sign(sign) if stands_alone && sign.is_ascii() && sign != ',' => {
                self.at += 1;
                return Some(vec![Choice::One(Expr::Text(sign.to_string()))]);
            }
            _ => {}
        }
        let first = if is_letter_run { self.atom()? } else { self.expr()? };
        let last = self.attempt(|own| {
            let is_run = own.word("to through")
                || is_spanned && own.word("and")
                || is_letter_run && own.sign("-").is_some();
            is_run.then(|| own.expr())?
        });
        Some(match (first, last) {
            (first @ Expr::Name(..), Some(last @ Expr::Name(..)))
                if is_letter_run
                    || ["a", "A"]
                        .iter()
                        .any(|own| as_letter(first.clone()) == Expr::Text(own.to_string())) =>
            {
                vec![Choice::Range(as_letter(first), as_letter(last))]
            }
            (first, Some(last)) => vec![Choice::Range(first, last)],
            (Expr::Call(Function::Tuple, ends), _)
                if is_interval && ends.len() == 2 && self.tokens[self.at - 1].is_sign("]") =>
            {
                vec![Choice::Range(ends[0].clone(), ends[1].clone())]
            }
            (Expr::Call(Function::Tuple, all), _) => all.into_iter().map(Choice::One).collect(),
            (first, None) => vec![Choice::One(first)],
        })
    }
}

fn as_letter(expr: Expr) -> Expr {
    match expr {
        Expr::Name(name, indices) if name.len() == 1 && indices.is_empty() => Expr::Text(name),
        other => other,
    }
}

/// The text of a value, if it is a fixed one.
pub fn text_of(value: &Expr) -> Option<String> {
    match value {
        Expr::Text(text) => Some(text.clone()),
        Expr::Whole(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Every letter of the choices.
pub fn letters_of(choices: &[Choice]) -> Option<Vec<char>> {
    let mut all = Vec::new();
    for choice in choices {
        match choice {
            Choice::One(value) => all.extend(text_of(value)?.chars()),
            Choice::Range(first, last) => {
                all.extend(text_of(first)?.parse::<char>().ok()?..=text_of(last)?.parse().ok()?)
            }
            Choice::Letters(written) => {
                all.extend(crate::description::letters_of(&Vec::from_iter(written.chars())).ok()?)
            }
        }
    }
    all.sort();
    all.dedup();
    Some(all)
}
