//! Cuts prose into sentences, gives synonyms one spelling, and sets remarks in brackets aside.

use super::indices::Lists;
use super::lex::{Token, tokens};
use super::names::Notation;
use crate::derive::english::{self, ABBREVIATIONS, CONJUNCTIONS, GUARD_WORDS, ORDINAL_ENDINGS};
use std::collections::HashMap;
use std::sync::LazyLock;

/// A sentence with more bytes or more tokens than this is left unread.
const LONGEST_SENTENCE: usize = 1200;
const MOST_TOKENS: usize = 250;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Section {
    Input,
    Constraints,
    /// The text before the Input section.
    #[default]
    Story,
    Output,
    /// The notes, and the explanations of the samples.
    Notes,
}

#[derive(Debug, Default)]
pub struct Sentence {
    pub section: Section,
    /// As the statement has it.
    pub text: String,
    pub tokens: Vec<Token>,
    /// The remarks in brackets, each with the number of `tokens` before it.
    pub asides: Vec<(usize, Vec<Token>)>,
    /// It has no word and no comparison, so it may be a line of the input's picture.
    pub is_drawn: bool,
    /// It is an item of a list, or goes on from the line before.
    pub is_item: bool,
    pub is_too_long: bool,
}

impl Sentence {
    /// Its own tokens, and then those of each aside.
    pub fn parts(&self) -> impl Iterator<Item = &[Token]> {
        [&self.tokens[..]].into_iter().chain(self.asides.iter().map(|(_, aside)| &aside[..]))
    }

    /// Whether it announces the items that follow it.
    pub fn is_introduction(&self) -> bool {
        self.text.trim_end_matches(['*', ' ']).ends_with([':', ','])
    }

    fn finish(&mut self) {
        let is_formula = |token: &Token| token.word().is_none() && !token.is_relation();
        self.is_drawn = !self.tokens.is_empty() && self.tokens.iter().all(is_formula);
        let mut tokens = with_synonyms(&with_ordinals(&self.tokens));
        // "Is at most" is one relation.
        tokens.dedup_by(|later, earlier| {
            let is_spare = earlier.is_word("be") && (later.is_relation() || later.is_word("be"));
            if is_spare {
                *earlier = later.clone();
            }
            is_spare
        });
        (self.tokens, self.asides) = without_asides(&tokens);
        // In "of # and .", the dot is a letter.
        while let [before @ .., last] = &self.tokens[..]
            && last.is_sign(".,;:")
            && !(last.is_sign(".")
                && before.last().is_some_and(|token| token.is_word(CONJUNCTIONS)))
            && !self.is_drawn
        {
            self.tokens.pop();
        }
    }
}

/// The sentences of all the sections. They are read together, since one shows how to read another.
pub fn sentences(sections: &[(Section, &str)], notation: &Notation) -> Vec<Sentence> {
    let each =
        sections.iter().map(|&(section, text)| unfinished_sentences(section, text, notation));
    let mut all: Vec<Sentence> = each.flatten().collect();
    let lists = Lists::new(all.iter().map(|sentence| &sentence.tokens), &notation.parameters);
    for sentence in &mut all {
        sentence.tokens = lists.restore(&sentence.tokens);
        sentence.finish();
    }
    all
}

fn unfinished_sentences(section: Section, text: &str, notation: &Notation) -> Vec<Sentence> {
    let mut all = Vec::new();
    // Some archives put the items of an inner list on one line.
    for line in text.replace("-   - ", "\n- ").lines() {
        let bare = without_bullet(line);
        let has_bullet = bare.len() < line.len() && !line.starts_with('>');
        let is_item = has_bullet || !bare.starts_with(char::is_uppercase);
        for text in split(bare) {
            let text = text.trim();
            let mut tokens = match text {
                _ if text.len() > LONGEST_SENTENCE => Vec::new(),
                "." | ":" => vec![Token::Sign('⋮')],
                _ => tokens(text, notation.has_code_formulas),
            };
            let is_too_long = text.len() > LONGEST_SENTENCE || tokens.len() > MOST_TOKENS;
            if is_too_long {
                tokens.clear();
            } else if tokens.is_empty() {
                continue;
            }
            notation.mark_names(&mut tokens, text.contains(['`', '$']));
            let text = text.to_string();
            all.push(Sentence {
                section,
                text,
                tokens,
                is_item,
                is_too_long,
                ..Sentence::default()
            });
        }
    }
    all
}

fn without_bullet(mut line: &str) -> &str {
    const BULLETS: [&str; 6] = ["- ", "* ", "+ ", "> ", "•", "\\item"];
    while let Some(rest) = BULLETS.iter().find_map(|mark| line.trim_start().strip_prefix(mark)) {
        line = rest;
    }
    line.trim_start_matches('>')
}

/// Splits a line at each full stop that is outside formulas, code and brackets.
fn split(line: &str) -> Vec<&str> {
    let mut all = Vec::new();
    let mut start = 0;
    let mut open_brackets = 0;
    let mut open_mark = None;
    for (at, character) in line.char_indices() {
        match (open_mark, character) {
            (Some(mark), _) if mark == character => open_mark = None,
            (Some(_), _) => {}
            (None, '$' | '`') => open_mark = Some(character),
            (None, '(') => open_brackets += 1,
            (None, ')') => open_brackets = (open_brackets - 1).max(0),
            (None, '.' | '。' | '?' | '!') if open_brackets == 0 => {
                let end = at + character.len_utf8();
                if character == '。' || ends_sentence(&line[..end], &line[end..]) {
                    all.push(&line[start..end]);
                    start = end;
                }
            }
            _ => {}
        }
    }
    all.push(&line[start..]);
    all
}

/// `before` ends in a full stop, a question mark or an exclamation mark.
fn ends_sentence(before: &str, after: &str) -> bool {
    let Some(next) = after.trim_start_matches('*').strip_prefix(' ') else { return false };
    let starts_anew = next.trim_start().starts_with(char::is_uppercase);
    let is_abbreviation = ABBREVIATIONS.iter().any(|(short, _)| {
        before.ends_with(short)
            || before.ends_with(&short[..2]) && next.starts_with(short[2..].trim())
    });
    // A mark on its own may be a letter of the input.
    let is_sure = before.ends_with('.') && !before.ends_with(" .");
    !is_abbreviation && !before.ends_with("..") && (is_sure || starts_anew)
}

/// `i-th`, `i^{th}` and `1st` become their number and the word "th".
fn with_ordinals(tokens: &[Token]) -> Vec<Token> {
    let mut result: Vec<Token> = Vec::new();
    let mut tokens = tokens.iter().peekable();
    while let Some(token) = tokens.next() {
        let text = token.word().or(token.name()).unwrap_or_default();
        let is_ending = ORDINAL_ENDINGS.contains(&text);
        if !is_ending
            || result.last().is_none_or(|last| last.word().is_some() || last.is_sign(",≤<("))
        {
            result.push(token.clone());
            continue;
        }
        if result.pop_if(|last| last.is_sign("{")).is_some() {
            tokens.next_if(|next| next.is_sign("}"));
        }
        while result.pop_if(|last| last.is_sign("-—^_")).is_some() {}
        result.push(Token::Word("th".to_string()));
    }
    result
}

/// A phrase, and what replaces it.
type Synonym = (Vec<Token>, Vec<Token>);

/// The synonyms by their first token, the longest first.
static SYNONYMS: LazyLock<HashMap<Token, Vec<Synonym>>> = LazyLock::new(|| {
    let tokens = |phrase: &str| -> Vec<Token> {
        let token = |text: &str| match text {
            "a" => Token::Word(text.to_string()),
            _ => Token::from_table(text),
        };
        phrase.split_whitespace().map(token).collect()
    };
    let mut by_start: HashMap<Token, Vec<Synonym>> = HashMap::new();
    for (replacement, phrase) in english::synonyms() {
        let phrase = tokens(phrase);
        if let Some(first) = phrase.first() {
            by_start.entry(first.clone()).or_default().push((phrase, tokens(replacement)));
        }
    }
    for synonyms in by_start.values_mut() {
        synonyms.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    }
    by_start
});

fn with_synonyms(mut tokens: &[Token]) -> Vec<Token> {
    let mut result = Vec::new();
    while let [first, rest @ ..] = tokens {
        let mut candidates = SYNONYMS.get(first).into_iter().flatten();
        if let Some((phrase, replacement)) =
            candidates.find(|(phrase, _)| tokens.starts_with(phrase))
        {
            result.extend_from_slice(replacement);
            tokens = &tokens[phrase.len()..];
            continue;
        }
        let is_dash = first.is_sign("-") && rest.first().is_some_and(|next| next.word().is_some());
        result.push(if is_dash { Token::Sign('—') } else { first.clone() });
        tokens = rest;
    }
    result
}

/// Takes out each remark in brackets. Brackets that hold a formula stay, and so does a condition
/// such as "(if i ≠ j)" and one word such as "(unordered)", which lose their brackets.
fn without_asides(mut tokens: &[Token]) -> (Vec<Token>, Vec<(usize, Vec<Token>)>) {
    let mut kept = Vec::new();
    let mut asides = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        if !first.is_sign("(") {
            kept.push(first.clone());
            continue;
        }
        // In "of (, ) and ?", the brackets are letters.
        if let [between, closer, after @ ..] = rest
            && closer.is_sign(")")
            && (between.is_sign(",") || between.is_word(CONJUNCTIONS))
        {
            kept.extend([Token::Quoted("(".into()), between.clone(), Token::Quoted(")".into())]);
            tokens = after;
            continue;
        }
        let mut depth = 1;
        let end = rest.iter().position(|token| {
            depth += i32::from(token.is_sign("(")) - i32::from(token.is_sign(")"));
            depth == 0
        });
        let inner = &rest[..end.unwrap_or(rest.len())];
        let is_remark = |token: &Token| token.word().is_some() || token.is_relation();
        if !inner.is_empty() && !inner.iter().any(is_remark) {
            kept.push(first.clone());
            continue;
        }
        tokens = rest.get(inner.len() + 1..).unwrap_or_default();
        let is_condition = inner.first().is_some_and(|token| token.is_word(GUARD_WORDS));
        let follows_guard = kept.last().is_some_and(|token| token.is_word(GUARD_WORDS));
        let is_adjective = matches!((inner, tokens), ([Token::Word(_)], [Token::Word(_), ..]));
        if is_condition && tokens.len() <= 1 || follows_guard || is_adjective {
            kept.extend_from_slice(inner);
        } else {
            // Within an aside, a further remark is one more part of it.
            let (inner, nested) = without_asides(inner);
            asides.push((kept.len(), inner));
            asides.extend(nested.into_iter().map(|(_, aside)| (kept.len(), aside)));
        }
    }
    (kept, asides)
}
