//! Splits a sentence into tokens, which are the same for TeX, for code and for plain text.

use crate::base::text::{is_among, tex};
use crate::derive::english::{ABBREVIATIONS, SMALL_WORDS};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    /// In a finished sentence it is in lower case, in the singular, and the first of its synonyms.
    Word(String),
    /// A variable.
    Name(String),
    Number(String),
    Sign(char),
    /// Text of the input itself, such as a letter of a grid.
    Quoted(String),
}

impl Token {
    /// Reads a token as the tables write it. A sign that the tables use themselves is in quotes.
    pub fn from_table(text: &str) -> Token {
        match text.chars().collect::<Vec<_>>()[..] {
            [first, ..] if first.is_ascii_digit() => Token::Number(text.to_string()),
            ['\'', sign, '\''] => Token::Sign(sign),
            [letter] if letter.is_alphabetic() => Token::Name(text.to_string()),
            [sign] => Token::Sign(sign),
            _ => Token::Word(stem(text).to_string()),
        }
    }

    /// Whether it is one of these words, which are separated by spaces.
    pub fn is_word(&self, words: &str) -> bool {
        matches!(self, Token::Word(word) if is_among(words, word))
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self, Token::Sign(sign) if signs.contains(*sign))
    }

    pub fn is_relation(&self) -> bool {
        self.is_sign("≤<=≠≥>")
    }

    pub fn name(&self) -> Option<&str> {
        if let Token::Name(name) = self { Some(name) } else { None }
    }

    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }
}

/// Drops the `s` of a plural or of a verb.
pub fn stem(word: &str) -> &str {
    let is_plural = word.len() > 3 && !word.ends_with("ss");
    word.strip_suffix('s').filter(|_| is_plural).unwrap_or(word)
}

/// Other ways to write a sign.
const SPELLINGS: &[(&str, &str)] = &[
    ("<=", "≤"),
    (">=", "≥"),
    ("==", "="),
    ("!=", "≠"),
    ("<>", "≠"),
    ("=>", "⇒"),
    ("⟹", "⇒"),
    ("...", "…"),
    ("..", "…"),
    (". . .", "…"),
    ("---", "—"),
    ("--", "—"),
    (" – ", "—"),
    ("–", "-"),
    ("‑", "-"),
    ("·", "*"),
    ("×", "*"),
    ("÷", "/"),
    ("Σ", "∑"),
    ("（", "("),
    ("）", ")"),
    ("，", ","),
    ("**", ""),
    ("^{\\dagger}", ""),
    ("^{\\ddagger}", ""),
    ("^\\dagger", ""),
    ("^\\ddagger", ""),
    ("†", ""),
    ("‡", ""),
    (", \\cdot,", ",…,"),
    ("~", ""),
    ("<br>", ""),
    ("-s ", " "),
];
/// TeX's commands that only change how the formula looks.
const STYLES: &str = ", ; : ! \\ quad qquad space rm it bf big Big bigl bigr enspace thinspace \
    pmb bm boldsymbol textstyle nolimits";
/// Its commands whose argument is set in another font.
const FONTS: &str = "text textrm mathrm textit mathit textbf mathbf mathsf operatorname emph mbox";
/// What may stand between the thousands of a number.
const THOUSANDS_MARKS: [&str; 7] = ["{,}", "\\,", "\\!", "\\;", "\\", ",", "~"];

struct Lexer {
    has_code_formulas: bool,
    tokens: Vec<Token>,
}

/// Outside formulas, names are still words, and words are as they were written.
pub fn tokens(text: &str, has_code_formulas: bool) -> Vec<Token> {
    let mut lexer = Lexer { has_code_formulas, tokens: Vec::new() };
    // Some statements part the thousands of a number by ending the formula.
    lexer.read(&text.replace("$ $000", "\\,000"), false);
    lexer.tokens
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

impl Lexer {
    fn read(&mut self, mut rest: &str, is_math: bool) {
        let mut previous = ' ';
        while let Some(first) = rest.chars().next() {
            let before = rest;
            rest = (self.respelled(rest))
                .or_else(|| self.small_script(rest, first))
                .or_else(|| self.enclosed(rest, first, previous))
                .unwrap_or_else(|| self.token(rest, first, previous, is_math));
            previous = before[..before.len() - rest.len()].chars().next_back().unwrap_or(' ');
        }
    }

    fn signs(&mut self, signs: &str) {
        self.tokens.extend(signs.trim().chars().map(Token::Sign));
    }

    fn last_is(&self, signs: &str) -> bool {
        self.tokens.last().is_some_and(|last| last.is_sign(signs))
    }

    /// Whether a hyphen that comes next is a dash, and no minus.
    fn ends_in_prose(&self) -> bool {
        let is_long_word = |last: &Token| last.word().is_some_and(|word| word.len() > 3);
        self.last_is(")") || !self.has_code_formulas && self.tokens.last().is_some_and(is_long_word)
    }

    // Each method below takes what `text` starts with, and returns the rest.

    fn respelled<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if text.starts_with(char::is_alphanumeric) && !text.starts_with('Σ') {
            return None;
        }
        let (written, sign) = SPELLINGS.iter().find(|(written, _)| text.starts_with(written))?;
        if *sign != "…" || !self.last_is("…") {
            self.signs(sign);
        }
        Some(&text[written.len()..])
    }

    /// A power or an index in Unicode's small characters.
    fn small_script<'t>(&mut self, text: &'t str, first: char) -> Option<&'t str> {
        let ((plain, small), sign) = [(tex::RAISED, '^'), (tex::LOWERED, '_')]
            .into_iter()
            .find(|((_, small), _)| !first.is_ascii() && small.contains(first))?;
        let (script, rest) = text.split_at(text.find(|c| !small.contains(c)).unwrap_or(text.len()));
        let full_size = |c: char| plain.chars().nth(small.chars().position(|other| other == c)?);
        let script: String = script.chars().filter_map(full_size).collect();
        self.read(&format!("{sign}{{{script}}}"), true);
        Some(rest)
    }

    /// A formula, code, text in quotes, or the address of a link.
    fn enclosed<'t>(&mut self, text: &'t str, first: char, previous: char) -> Option<&'t str> {
        let rest = &text[first.len_utf8()..];
        let end = match first {
            '"' | '“' | '”' | '«' => rest.find(['"', '”', '“', '»'])?,
            '\'' | '‘' | '’' if !previous.is_alphanumeric() && !"$`})".contains(previous) => {
                let mut near = rest.char_indices().skip(1).take(40);
                near.find(|(_, c)| "'’‘".contains(*c))?.0
            }
            '$' | '`' => rest.find(first)?,
            '(' if previous == ']' && rest.starts_with("http") => rest.find(')')?,
            _ => return None,
        };
        let inner = &rest[..end];
        let is_formula = |c: char| c.is_alphanumeric() || "'\"".contains(c);
        match first {
            '(' => self.tokens.retain(|token| !token.is_sign("[]")),
            '$' => self.read(inner, true),
            '`' if self.has_code_formulas && inner.contains(is_formula) => self.read(inner, true),
            _ => self.quoted(inner),
        }
        Some(&rest[rest.ceil_char_boundary(end + 1)..])
    }

    fn token<'t>(&mut self, text: &'t str, first: char, previous: char, is_math: bool) -> &'t str {
        let rest = &text[first.len_utf8()..];
        let next = rest.chars().next().unwrap_or(' ');
        let has_base = !matches!(self.tokens.last(), None | Some(Token::Sign(_)));
        match first {
            '\\' => return self.command(rest),
            '0'..='9' => return self.number(text),
            '_' if has_base || self.last_is("∑}") => return self.index(rest),
            // The ending of a possessive, or of a plural such as "`0`'s".
            '\'' | '’' if next == 's' && !rest[1..].starts_with(char::is_alphabetic) => {
                return &rest[1..];
            }
            // `x'` is another name than `x`.
            '\'' | '’' => match self.tokens.last_mut() {
                Some(Token::Name(name)) if is_math => name.push('_'),
                _ => {}
            },
            '-' if !is_math && previous == ' ' && next == ' ' && self.ends_in_prose() => {
                self.signs(if leading_digits(rest.trim_start()) > 0 { "-" } else { "—" });
            }
            // Markdown's emphasis opens or closes a word.
            '*' if !is_math
                && (previous == ' ' && next.is_alphabetic()
                    || previous.is_alphabetic() && " .,".contains(next)) => {}
            '$' | '_' => {}
            _ if first.is_alphabetic() => return self.word(text, previous, is_math),
            _ if first.is_whitespace() => {}
            _ => self.tokens.push(Token::Sign(first)),
        }
        rest
    }

    fn word<'t>(&mut self, text: &'t str, previous: char, is_math: bool) -> &'t str {
        if let Some((short, long)) = ABBREVIATIONS.iter().find(|(short, _)| text.starts_with(short))
        {
            self.tokens.extend(long.split(' ').map(|word| Token::Word(word.to_string())));
            return &text[short.len()..];
        }
        let run =
            |text: &str| text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
        let mut end = text.ceil_char_boundary(run(text).max(1));
        // `num_rows` is one name, but `row_i` is a name with an index.
        while let Some(next) = text[end..].strip_prefix('_')
            && next.bytes().take_while(u8::is_ascii_lowercase).count() > 2
        {
            end += 1 + run(next);
        }
        let (word, rest) = text.split_at(end);
        let after_not = rest.strip_prefix("'t").or(rest.strip_prefix("’t"));
        if let Some((verb, after)) = word.strip_suffix('n').zip(after_not) {
            self.tokens.extend([verb, "not"].map(|word| Token::Word(word.to_string())));
            return after;
        }
        let follows_operand = matches!(self.tokens.last(), Some(Token::Name(_) | Token::Number(_)));
        let is_times = word == "x"
            && follows_operand
            && self.has_code_formulas
            && rest.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_alphanumeric));
        match word {
            _ if is_times => self.signs("*"),
            // The plural of a symbol, as in "`0`s".
            "s" if !is_math && "`$\"'".contains(previous) => {}
            _ if is_math => self.tokens.push(Token::Name(word.to_string())),
            _ => self.tokens.push(Token::Word(word.to_string())),
        }
        // A hyphen between two words is as good as a space.
        let is_long = |text: &&str| text.bytes().take_while(u8::is_ascii_alphabetic).count() > 1;
        rest.strip_prefix('-')
            .filter(is_long)
            .filter(|_| !is_math && word.len() > 1)
            .unwrap_or(rest)
    }

    /// Reads what follows `_`. Without braces, that is a letter and its digits.
    fn index<'t>(&mut self, text: &'t str) -> &'t str {
        let mut rest = text.trim_start();
        self.signs("_{");
        if rest.starts_with(['{', '\\']) {
            let inner = tex::argument(&mut rest);
            self.read(&inner.replace("\\,", " ").replace(',', " , "), true);
        } else {
            let has_letter = rest.starts_with(|c: char| c.is_ascii_alphabetic());
            let letters = usize::from(has_letter) + usize::from(rest.starts_with("ij"));
            let index;
            (index, rest) = rest.split_at(letters + leading_digits(&rest[letters..]));
            self.read(index, true);
        }
        self.signs("}");
        rest
    }

    fn number<'t>(&mut self, text: &'t str) -> &'t str {
        let (start, mut rest) = text.split_at(leading_digits(text));
        let mut number = start.to_string();
        let is_in_list = self.last_is("[{(,");
        loop {
            let mut group = rest.trim_start();
            while let Some(after) = THOUSANDS_MARKS.iter().find_map(|mark| group.strip_prefix(mark))
            {
                group = after.trim_start();
            }
            // In `1, 200` and `[1,200]`, the second number stands on its own.
            let mark = &rest[..rest.len() - group.len()];
            let is_joined = mark.contains(['\\', '{']) || mark == "," && !is_in_list;
            let starts_with_zero = group.starts_with('0') && mark != ", ";
            if leading_digits(group) != 3
                || !is_joined && !starts_with_zero
                || mark.starts_with(", ")
            {
                break;
            }
            number += &group[..3];
            rest = &group[3..];
        }
        for mark in [".", "e", "e-"] {
            let digits = rest.strip_prefix(mark).map_or(0, leading_digits);
            if digits > 0 {
                let more;
                (more, rest) = rest.split_at(mark.len() + digits);
                number += more;
            }
        }
        self.tokens.push(Token::Number(number));
        rest
    }

    /// Takes text of the input, unless it is a formula or the form of a line, such as `1 l r`.
    fn quoted(&mut self, text: &str) {
        let inner = Some(text.trim_matches(['`', '"', '\''])).filter(|inner| !inner.is_empty());
        let inner = inner.unwrap_or(text);
        let is_formula = inner.len() > 3
            && (inner.contains("<=") || inner.contains('≤') || inner.starts_with('$'));
        let is_operand = |word: &str| word.len() <= 8 && !is_among(SMALL_WORDS, word);
        let form = inner.split_once(' ').filter(|(_, operands)| {
            !self.has_code_formulas
                && operands.contains(char::is_alphabetic)
                && operands.split(' ').all(is_operand)
        });
        match form {
            Some((first, operands)) if !is_formula => {
                self.quoted(first);
                self.read(operands, true);
            }
            _ if is_formula => self.read(inner, true),
            _ => {
                let bare = Some(inner.trim_matches('$')).filter(|bare| !bare.is_empty());
                let bare = bare.unwrap_or(inner);
                let escaped = bare.strip_prefix('\\').filter(|sign| sign.len() == 1);
                self.tokens.push(Token::Quoted(escaped.unwrap_or(bare).to_string()));
            }
        }
    }

    fn command<'t>(&mut self, mut rest: &'t str) -> &'t str {
        match tex::command(&mut rest) {
            "texttt" | "mathtt" | "tt" | "t" => self.quoted(tex::argument(&mut rest)),
            "rm" if rest.starts_with('{') => self.read(tex::argument(&mut rest), true),
            "rm" if self.tokens.pop_if(|last| last.is_sign("{")).is_some() => {
                let inner;
                (inner, rest) = rest.split_once('}').unwrap_or((rest, ""));
                self.read(inner, true);
            }
            name if is_among(FONTS, name) => {
                let inner = tex::argument(&mut rest);
                self.read(inner, !inner.contains(' '));
            }
            "frac" | "dfrac" | "tfrac" => {
                let [above, below] = [tex::argument(&mut rest), tex::argument(&mut rest)];
                self.read(&format!("(({above})/({below}))"), true);
            }
            "binom" | "dbinom" => match [tex::argument(&mut rest), tex::argument(&mut rest)] {
                [count, "2"] => self.read(&format!("(({count})*({count}-1)/2)"), true),
                _ => self.signs("?"),
            },
            "hspace" | "vspace" | "phantom" | "color" | "textcolor" => _ = tex::argument(&mut rest),
            "not" if rest.trim_start().starts_with('=') => {
                self.signs("≠");
                return &rest.trim_start()[1..];
            }
            "_" => return self.index(rest),
            "Rightarrow" | "implies" | "Longrightarrow" => self.signs("⇒"),
            "Sigma" => self.signs("∑"),
            "forall" => self.signs("∀"),
            "bmod" | "mod" | "pmod" => self.signs("%"),
            name if name.trim().is_empty() || is_among(STYLES, name) => {}
            name => self.read(tex::symbol(name).unwrap_or(name), true),
        }
        rest
    }
}
