//! Tells the names of variables from words, where no markup sets them apart.

use super::lex::{Token, stem};
use crate::base::text::is_among;
use crate::derive::english::{
    AFTER_A_NAME, AFTER_A_PREFIX, BEFORE_A_WORD, FUNCTIONS, MEMBERS, PROSE_WORDS, SHORT_WORDS,
};

/// How a page writes its formulas.
#[derive(Default)]
pub struct Notation {
    /// The names of a function's parameters, which may stand in the text without markup.
    pub parameters: Vec<String>,
    /// Whether code holds formulas, as on LeetCode. Elsewhere it holds text of the input.
    pub has_code_formulas: bool,
}

const OPERATORS: &str = "≤<≥>≠=+*^_";

/// A word and its neighbours.
struct Context<'a> {
    before: &'a [Token],
    word: &'a str,
    after: &'a [Token],
}

impl Context<'_> {
    fn follows(&self, signs: &str) -> bool {
        self.before.last().is_some_and(|token| token.is_sign(signs))
    }

    fn precedes(&self, signs: &str) -> bool {
        self.after.first().is_some_and(|token| token.is_sign(signs))
    }

    fn precedes_word(&self, words: &str) -> bool {
        self.after.first().is_some_and(|token| token.is_word(words))
    }

    fn is_operand(&self, notation: &Notation) -> bool {
        let count = |sign: &str| self.before.iter().filter(|token| token.is_sign(sign)).count();
        let is_in_brackets = self.follows("[,") && self.precedes(",]") && count("[") > count("]");
        let has_member = self.precedes(".") && self.after.len() > 1;
        self.follows(OPERATORS)
            || self.precedes(OPERATORS)
            || self.precedes("[")
            || self.follows("|") && self.precedes("|")
            || is_in_brackets && notation.has_code_formulas
            || has_member
    }

    /// `has_markup` says that this sentence sets its names in code or in formulas.
    fn is_name(&self, notation: &Notation, has_markup: bool) -> bool {
        let word = self.word;
        let is_parameter = || {
            let is_noun = self.before.last().is_some_and(|token| token.is_word(BEFORE_A_WORD));
            !has_markup && !is_noun && notation.parameters.iter().any(|name| name == word)
        };
        // Copied flat, `Type_i, L_i` is `Typei,Li`.
        let is_flat_column = word.ends_with('i')
            && self.precedes(",")
            && self.after.get(1).and_then(Token::word).is_some_and(|next| next.ends_with('i'));
        match word {
            "a" | "A" => {
                let is_in_picture = || {
                    let mut others = self.before.iter().chain(self.after);
                    others.all(|token| token.word().is_none_or(|word| word.len() <= 2))
                };
                self.is_operand(notation)
                    || self.after.is_empty()
                    || self.precedes(",.:;)—-(…")
                    || self.precedes_word(AFTER_A_NAME)
                    || is_in_picture()
            }
            _ if word.chars().count() == 1 || is_flat_column || is_parameter() => true,
            _ if word.len() == 2 && self.precedes_word(AFTER_A_PREFIX) => false,
            _ if word.len() == 2 => {
                let is_english = is_among(SHORT_WORDS, &word.to_lowercase())
                    && word.ends_with(char::is_lowercase);
                let follows_dots = self.before.iter().rev().take(2).any(|token| token.is_sign("…"));
                !is_english || follows_dots || self.follows("≤<")
            }
            _ if self.follows(".") && is_among(MEMBERS, word) => true,
            _ if is_among(FUNCTIONS, &word.to_lowercase()) => self.precedes("({"),
            _ => {
                let is_camel_case =
                    word.starts_with(char::is_lowercase) && word.contains(char::is_uppercase);
                is_camel_case
                    || word.contains(|c: char| c == '_' || c.is_ascii_digit())
                    || self.is_operand(notation)
                        && !is_among(PROSE_WORDS, word)
                        && (!has_markup || word.len() <= 3 || self.precedes("_[."))
            }
        }
    }
}

impl Notation {
    /// Makes a name of each word that is one, and puts the others in lower case and the singular.
    pub(super) fn mark_names(&self, tokens: &mut [Token], has_markup: bool) {
        for at in 0..tokens.len() {
            let as_word = |word: &str| Token::Word(stem(&word.to_lowercase()).to_string());
            tokens[at] = match &tokens[at] {
                // A formula may set a word in bold.
                Token::Name(name)
                    if name.len() > 4 && is_among(PROSE_WORDS, name) && !self.has_code_formulas =>
                {
                    as_word(name)
                }
                Token::Word(word) => {
                    let context = Context { before: &tokens[..at], word, after: &tokens[at + 1..] };
                    if context.is_name(self, has_markup) {
                        Token::Name(word.clone())
                    } else {
                        as_word(word)
                    }
                }
                _ => continue,
            };
        }
    }
}
