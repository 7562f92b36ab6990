//! Restores the indices that were lost when a formula was copied flat: `ai+1` becomes `a_{i+1}`.
//!
//! No single name shows whether it has an index, so the whole page is looked at first. A name
//! such as `a1` or `ai` shows that `a` is a list. After that, `an` and `aN-1` can be read too.

use super::lex::{Token, tokens};
use std::collections::HashSet;

/// What a page shows of its lists.
#[derive(Default)]
pub struct Lists {
    /// The names that are written with a flat index somewhere.
    bases: HashSet<String>,
    /// Those that have two indices with a comma, as in `ai,j`.
    with_comma: HashSet<String>,
    /// Those that have two indices with nothing between them, as in `A11` or `A_{11}`.
    without_comma: HashSet<String>,
    /// The names that end a run such as `a1,…,an`.
    last_elements: HashSet<String>,
    /// A function's parameters, which are whole names even if they end in a digit.
    parameters: Vec<String>,
}

fn has_written_index(after: &[Token]) -> bool {
    after.first().is_some_and(|next| next.is_sign("_["))
}

fn text_of(token: &Token) -> Option<&str> {
    if let Token::Name(text) | Token::Number(text) = token { Some(text) } else { None }
}

impl Lists {
    pub fn new<'a>(
        sentences: impl Iterator<Item = &'a Vec<Token>>,
        parameters: &[String],
    ) -> Lists {
        let mut lists = Lists { parameters: parameters.to_vec(), ..Lists::default() };
        for sentence in sentences {
            for (at, token) in sentence.iter().enumerate() {
                if let Token::Name(name) = token {
                    lists.learn(name, &sentence[..at], &sentence[at + 1..]);
                }
            }
        }
        lists
    }

    fn learn(&mut self, name: &str, before: &[Token], after: &[Token]) {
        if has_written_index(after) {
            let index = after.get(2).and_then(text_of);
            if index == Some("11") || index == Some("ij") {
                self.without_comma.insert(name.to_string());
            }
            return;
        }
        if before.iter().rev().take(2).any(|token| token.is_sign("…⋮")) {
            self.last_elements.insert(name.to_string());
        }
        let split = ["11", "ij", "i", "j", "1", "0"].into_iter().find_map(|index| {
            let base = name.strip_suffix(index)?;
            let is_base = base.starts_with(char::is_alphabetic)
                && (base.ends_with(char::is_alphabetic) || index == "i");
            is_base.then_some((base, index))
        });
        let Some((base, index)) = split.filter(|_| !self.is_parameter(name)) else { return };
        self.bases.insert(base.to_string());
        if index.len() == 2 {
            self.without_comma.insert(base.to_string());
        }
        // In `ai,1≤n`, the 1 opens a comparison.
        if let [Token::Sign(','), second, rest @ ..] = after
            && (text_of(second) == Some("j") && index == "i"
                || text_of(second) == Some("1") && !rest.first().is_some_and(Token::is_relation))
        {
            self.with_comma.insert(base.to_string());
        }
    }

    fn is_parameter(&self, name: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter == name)
    }

    /// Splits a name into its base and its flat index. In a picture, any short ending is an index.
    fn split<'a>(&self, token: &'a Token, is_picture: bool) -> Option<(&'a str, &'a str)> {
        // Away from any operator, `starti` has been taken for a word.
        let name =
            token.name().or(token.word().filter(|word| word.len() > 3 && word.ends_with('i')));
        let name = name.filter(|name| !self.is_parameter(name))?;
        let mut splits = (1..name.len()).rev().filter_map(|at| name.split_at_checked(at));
        splits.find(|(base, index)| {
            let is_usual = index.chars().all(|c| c.is_ascii_digit() || "ij".contains(c));
            let is_last = is_picture || self.last_elements.contains(name);
            self.bases.contains(*base) && (is_usual || *index == "k" || is_last && index.len() <= 3)
        })
    }

    /// The tokens of an index, which may be two indices or have an index of its own.
    fn index(&self, base: &str, index: &str) -> Vec<Token> {
        let written = match index.chars().collect::<Vec<_>>()[..] {
            [row, column] if self.without_comma.contains(base) => format!("{row} , {column}"),
            [inner, ..] if inner.is_alphabetic() && index.len() == 2 => {
                format!("{inner}_{{{}}}", &index[1..])
            }
            _ => index.to_string(),
        };
        tokens(&format!("${written}$"), false)
    }

    pub fn restore(&self, sentence: &[Token]) -> Vec<Token> {
        let is_picture =
            sentence.iter().all(|token| token.word().is_none() && !token.is_relation());
        let mut restored = Vec::new();
        let mut rest = sentence;
        while let [first, after @ ..] = rest {
            rest = after;
            let (base, index) = match (first, self.split(first, is_picture)) {
                (Token::Name(base), _) if has_written_index(after) => {
                    let Some(index) = self.written_pair(base, &mut rest) else {
                        restored.push(first.clone());
                        continue;
                    };
                    (base.as_str(), index)
                }
                (_, Some((base, index))) => {
                    let uses = sentence.iter().filter_map(|token| self.split(token, is_picture));
                    let is_repeated = uses.filter(|(other, _)| *other == base).count() > 1;
                    let mut index = self.index(base, index);
                    index.extend(self.continuation(base, &mut rest, is_picture || is_repeated));
                    (base, index)
                }
                _ => {
                    // Copied flat, half of n(n - 1) is `n(n-1)2`.
                    let is_halved =
                        first.is_sign(")") && after.first().and_then(text_of) == Some("2");
                    restored.push(first.clone());
                    restored.extend(is_halved.then_some(Token::Sign('/')));
                    continue;
                }
            };
            restored.extend([Token::Name(base.to_string()), Token::Sign('_'), Token::Sign('{')]);
            restored.extend(index);
            restored.push(Token::Sign('}'));
        }
        restored
    }

    /// Takes the index of `A_{1W}`, and parts its two halves.
    fn written_pair(&self, base: &str, rest: &mut &[Token]) -> Option<Vec<Token>> {
        let end = rest.iter().position(|token| token.is_sign("}"))?;
        let pair: String = rest.get(2..end)?.iter().map(text_of).collect::<Option<_>>()?;
        if pair.len() != 2 || !self.without_comma.contains(base) {
            return None;
        }
        *rest = &rest[end + 1..];
        Some(self.index(base, &pair))
    }

    /// Takes what else belongs to a flat index: the `+1` of `ai+1`, and the `,j` of `ai,j`.
    fn continuation(&self, base: &str, rest: &mut &[Token], may_step: bool) -> Vec<Token> {
        let mut index = Vec::new();
        let mut needs_column = self.with_comma.contains(base);
        while let [sign, next, after @ ..] = *rest
            && let Some(text) = text_of(next)
        {
            let is_element = self.split(next, true).is_some_and(|(other, _)| other == base);
            let is_step = may_step && sign.is_sign("+-") && (text == "1" || text == "2");
            let is_column = needs_column && sign.is_sign(",") && !is_element && text.len() <= 2;
            if !is_step && !is_column {
                break;
            }
            needs_column &= !is_column;
            index.push(sign.clone());
            index.extend(self.index("", text));
            *rest = after;
        }
        index
    }
}
