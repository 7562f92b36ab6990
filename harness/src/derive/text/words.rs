//! Cuts prose into sentences, tells names from words, and gives synonyms one spelling.

pub use super::lex::Token;
use super::lex::tokens;
use crate::derive::phrases::{CUES, ORDINARY_PAIRS, SYNONYMS};

/// A longer sentence is left unread.
const LONGEST_SENTENCE: usize = 1200;
const MOST_TOKENS: usize = 250;
pub const RELATIONS: &str = "≤<=≠≥>";

impl Token {
    pub fn is_word(&self, words: &str) -> bool {
        matches!(self, Token::Word(word) if has_stem(words, word))
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self, Token::Sign(sign) if signs.contains(*sign))
    }
}

#[derive(Debug, Default)]
pub struct Sentence {
    /// As the statement has it.
    pub text: String,
    pub tokens: Vec<Token>,
    /// What stands in brackets, each with its place among the tokens.
    pub asides: Vec<(usize, Vec<Token>)>,
    /// It has no word: it is a line of an input's picture, or a formula.
    pub is_bare: bool,
    /// It speaks of all the tests together.
    pub is_overall: bool,
    /// It is an item in a list of guarantees.
    pub is_guaranteed: bool,
    pub is_too_long: bool,
}

/// Whether one of `words` is this stem. Tables are asked often, so this is kept quick in any build.
fn has_stem(words: &str, stem_of_word: &str) -> bool {
    let (all, word) = (words.as_bytes(), stem_of_word.as_bytes());
    let (mut start, mut end) = (0, 0);
    while end <= all.len() {
        if end == all.len() || all[end] == b' ' {
            if end > start
                && !word.is_empty()
                && all[start] == word[0]
                && stem(&words[start..end]) == stem_of_word
            {
                return true;
            }
            start = end + 1;
        }
        end += 1;
    }
    false
}

pub fn stem(word: &str) -> &str {
    let is_plural = word.len() > 3 && !word.ends_with("ss");
    word.strip_suffix('s').filter(|_| is_plural).unwrap_or(word)
}

/// What tells a name from a word.
#[derive(Default)]
pub struct Lexicon {
    /// Names that stand in the text without marks.
    pub names: Vec<String>,
    /// Code holds formulas, as on LeetCode. Elsewhere it holds the input's own text.
    pub has_code_formulas: bool,
}

impl Lexicon {
    pub fn sentences(&self, text: &str) -> Vec<Sentence> {
        let mut all = Vec::new();
        let mut is_guaranteed = false;
        for line in text.lines() {
            let (start, text) = (all.len(), without_bullet(line));
            all.extend(split_sentences(text).into_iter().map(|text| self.sentence(text)));
            // The items of a list after "It is guaranteed that:" are guaranteed too.
            is_guaranteed &= text.len() < line.len() && !line.starts_with('>')
                || !text.starts_with(char::is_uppercase);
            all[start..].iter_mut().for_each(|own| own.is_guaranteed = is_guaranteed);
            is_guaranteed |= text.trim_end().ends_with(':')
                && all.last().is_some_and(|last| last.says("guarantee"));
        }
        all.retain(|sentence| {
            sentence.is_too_long || !sentence.tokens.is_empty() || !sentence.asides.is_empty()
        });
        all
    }

    pub fn sentence(&self, text: &str) -> Sentence {
        let mut sentence = Sentence { text: text.trim().to_string(), ..Sentence::default() };
        if text.len() > LONGEST_SENTENCE {
            return Sentence { is_too_long: true, ..sentence };
        }
        let mut tokens = self.with_names(
            tokens(if text.trim() == "." { "⋮" } else { text }, self.has_code_formulas),
            text.contains('`'),
        );
        if tokens.len() > MOST_TOKENS {
            return Sentence { is_too_long: true, ..sentence };
        }
        sentence.is_bare = !tokens.iter().any(|token| matches!(token, Token::Word(_)));
        tokens = with_synonyms(&with_ordinals(tokens));
        sentence.is_overall = tokens.iter().any(|token| token.is_word("overall"));
        tokens.retain(|token| !token.is_word("overall"));
        tokens.dedup_by(|later, earlier| {
            let is_spare =
                earlier.is_word("be") && (later.is_sign(RELATIONS) || later.is_word("be"));
            if is_spare {
                *earlier = later.clone();
            }
            is_spare
        });
        sentence.set_apart(&tokens);
        sentence
    }

    /// Tells the names among words that no mark sets off.
    fn with_names(&self, mut tokens: Vec<Token>, is_marked: bool) -> Vec<Token> {
        let mut open = 0;
        for at in 0..tokens.len() {
            open += i32::from(tokens[at].is_sign("[")) - i32::from(tokens[at].is_sign("]"));
            // A formula may set a word in bold.
            if let Token::Name(name) = &tokens[at]
                && name.len() > 4
                && has_stem(CUES, name)
                && !self.names.contains(name)
            {
                tokens[at] = Token::Word(name.clone());
                continue;
            }
            let Token::Word(word) = &tokens[at] else { continue };
            let before = at.checked_sub(1).map(|at| &tokens[at]);
            let after = tokens.get(at + 1);
            let is_ordinary = ORDINARY_PAIRS.split(' ').any(|own| own.eq_ignore_ascii_case(word))
                && word.ends_with(char::is_lowercase)
                || word == "bi" && after.is_some_and(|own| own.is_word("directional"));
            let follows_dots = tokens[..at].iter().rev().take(2).any(|own| own.is_sign("…"));
            let is_operand = before.is_some_and(|own| {
                own.is_sign("≤<≥>≠=+*^_")
                    || own.is_sign("|") && after.is_some_and(|own| own.is_sign("|"))
            }) || after.is_some_and(|own| own.is_sign("≤<≥>≠=+*^_["))
                || before.is_some_and(|own| own.is_sign(".")) && word == "val"
                || open > 0
                    && self.has_code_formulas
                    && before.is_some_and(|own| own.is_sign("[,"))
                    && after.is_some_and(|own| own.is_sign(",]"))
                || after.is_some_and(|own| own.is_sign(".")) && tokens.get(at + 2).is_some();
            let is_name = match word.as_str() {
                "a" | "A" => {
                    let is_subject = |own: &Token| {
                        matches!(own, Token::Word(next) if
                        "and or is are of consists contains over does to has from with".split(' ').any(|own| own == next))
                    };
                    let is_plain = |own: &Token| own.is_sign(",.:;)—-(…") || is_subject(own);
                    let is_in_picture = || {
                        tokens.iter().all(|own| !matches!(own, Token::Word(word) if word.len() > 2))
                    };
                    is_operand || after.is_none_or(is_plain) || is_in_picture()
                }
                _ if word.chars().count() == 1
                    || self.names.contains(word)
                        && !is_marked
                        && !before
                            .is_some_and(|own| own.is_word("english lowercase uppercase")) =>
                {
                    true
                }
                // Copied flat, `Type_i, L_i` is `Typei,Li`.
                _ if word.ends_with('i')
                    && after.is_some_and(|own| own.is_sign(","))
                    && matches!(tokens.get(at + 2), Some(Token::Word(next)) if next.ends_with('i')) =>
                {
                    true
                }
                _ if word.len() == 2 => {
                    !is_ordinary || follows_dots || before.is_some_and(|own| own.is_sign("≤<"))
                }
                "length" if before.is_some_and(|own| own.is_sign(".")) => true,
                "floor" | "min" | "max" | "gcd" | "abs" | "sum" | "len" => {
                    after.is_some_and(|own| own.is_sign("({"))
                }
                _ => {
                    let has_capital = word.chars().skip(1).any(char::is_uppercase)
                        && word.starts_with(char::is_lowercase);
                    let is_prose = "are exceed where length size and than pair pairs range interval segment between for each".split(' ').any(|own| own == word);
                    is_operand && !is_prose
                        || has_capital
                        || word.contains(|c: char| c == '_' || c.is_ascii_digit())
                }
            };
            tokens[at] = if is_name {
                Token::Name(word.clone())
            } else {
                Token::Word(stem(&word.to_lowercase()).to_string())
            };
        }
        tokens
    }
}

impl Sentence {
    fn set_apart(&mut self, mut tokens: &[Token]) {
        while let [first, rest @ ..] = tokens {
            let mut open = 0;
            let closes = |token: &Token| {
                open += i32::from(token.is_sign("(")) - i32::from(token.is_sign(")"));
                open == 0
            };
            let inner = first
                .is_sign("(")
                .then(|| &rest[..tokens.iter().position(closes).map_or(rest.len(), |end| end - 1)]);
            let is_remark =
                |token: &Token| matches!(token, Token::Word(_)) || token.is_sign(RELATIONS);
            match inner.filter(|inner| inner.is_empty() || inner.iter().any(is_remark)) {
                Some(inner) => {
                    self.asides.push((self.tokens.len(), inner.to_vec()));
                    tokens = rest.get(inner.len() + 1..).unwrap_or_default();
                }
                None => {
                    self.tokens.push(first.clone());
                    tokens = rest;
                }
            }
        }
        // In "of # and .", the dot is a letter.
        let is_end = |tokens: &[Token]| {
            matches!(tokens, [.., last] if last.is_sign(".,;"))
                && !matches!(tokens, [.., before, Token::Sign('.')] if before.is_word("and or"))
        };
        while is_end(&self.tokens) {
            self.tokens.pop();
        }
    }

    /// Its own tokens, and those of each aside.
    pub fn parts(&self) -> impl Iterator<Item = &[Token]> {
        self.asides.iter().map(|(_, aside)| &aside[..]).chain([&self.tokens[..]])
    }

    pub fn says(&self, words: &str) -> bool {
        self.tokens.iter().any(|token| token.is_word(words))
    }
}

fn without_bullet(mut line: &str) -> &str {
    while let Some(rest) = ["- ", "* ", "+ ", "> ", "•", "\\item"]
        .iter()
        .find_map(|mark| line.trim_start().strip_prefix(mark))
    {
        line = rest;
    }
    line.trim_start_matches('>')
}

fn split_sentences(line: &str) -> Vec<&str> {
    let (mut all, mut start, mut open) = (Vec::new(), 0, 0);
    let (mut is_math, mut is_code) = (false, false);
    for (at, character) in line.char_indices() {
        is_math ^= character == '$' && !is_code;
        is_code ^= character == '`' && !is_math;
        if is_math || is_code {
            continue;
        }
        open = (open + i32::from(character == '(') - i32::from(character == ')')).max(0);
        let (before, after) = line.split_at(at);
        let is_short_form = ["i.e", "e.g", ".", " ", "etc"].iter().any(|end| before.ends_with(end));
        let starts_anew =
            after.starts_with(". ") && after[1..].trim_start().starts_with(char::is_uppercase);
        if after.starts_with(". ")
            && open == 0
            && (!is_short_form || starts_anew && before.ends_with(' '))
        {
            all.push(&line[start..=at]);
            start = at + 1;
        }
    }
    all.push(&line[start..]);
    all
}

/// `i-th` and `(i + 1)-th` become one word.
fn with_ordinals(tokens: Vec<Token>) -> Vec<Token> {
    let mut out: Vec<Token> = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_ending = matches!(&token, Token::Word(word) | Token::Name(word) if ["th", "st", "nd", "rd"].contains(&word.as_str()));
        if !is_ending
            || out.last().is_none_or(|last| matches!(last, Token::Word(_)) || last.is_sign(",≤<("))
        {
            out.push(token);
            continue;
        }
        tokens.next_if(|next| next.is_sign("}"));
        while out.pop_if(|last| last.is_sign("-—^{'")).is_some() {}
        let mut open = 0;
        while let Some(last) = out.pop() {
            open += i32::from(last.is_sign(")}")) - i32::from(last.is_sign("({"));
            if open <= 0 && out.pop_if(|last| last.is_sign("_+")).is_none() {
                break;
            }
        }
        out.push(Token::Word("ith".to_string()));
    }
    out
}

fn with_synonyms(mut tokens: &[Token]) -> Vec<Token> {
    let mut out = Vec::new();
    while let [first, rest @ ..] = tokens {
        let length_of = |phrase: &str| {
            let words = phrase.split_whitespace();
            words
                .clone()
                .enumerate()
                .all(|(at, word)| tokens.get(at).is_some_and(|own| own.is_word(word)))
                .then(|| words.count())
        };
        let Token::Word(word) = first else {
            let is_dash = first.is_sign("-") && matches!(rest.first(), Some(Token::Word(_)));
            out.push(if is_dash { Token::Sign('—') } else { first.clone() });
            tokens = rest;
            continue;
        };
        let phrases = SYNONYMS.iter().filter(|(_, all)| all.contains(word.as_str())).flat_map(
            |(meaning, all)| {
                all.split(',')
                    .filter(|phrase| phrase.trim_start().starts_with(word.as_str()))
                    .filter_map(move |phrase| Some((length_of(phrase)?, *meaning)))
            },
        );
        let (length, meaning) = phrases.max_by_key(|(length, _)| *length).unwrap_or((1, word));
        out.extend(meaning.split_whitespace().map(literal));
        tokens = &tokens[length..];
    }
    out
}

/// A token as a table writes it.
pub fn literal(text: &str) -> Token {
    match text.chars().collect::<Vec<_>>()[..] {
        [first, ..] if first.is_ascii_digit() => Token::Number(text.to_string()),
        ['\'', sign, '\''] => Token::Sign(sign),
        [letter] if letter.is_alphabetic() => Token::Name(text.to_string()),
        [sign] => Token::Sign(sign),
        _ => Token::Word(stem(text).to_string()),
    }
}
