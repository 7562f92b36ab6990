//! The tokens of a sentence: the same for TeX, for code and for a formula that was copied flat.

use crate::base::text::tex;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// In lower case and in the singular, and the first of its synonyms.
    Word(String),
    Name(String),
    Number(String),
    Sign(char),
    Quoted(String),
}

const SIGNS: &[(&str, &str)] = &[
    ("<=", "≤"),
    (">=", "≥"),
    ("==", "="),
    ("!=", "≠"),
    ("<>", "≠"),
    ("...", "…"),
    ("..", "…"),
    (". . .", "…"),
    ("**", ""),
    ("---", "—"),
    ("--", "—"),
    (" – ", "—"),
    ("–", "-"),
    ("·", "*"),
    ("×", "*"),
    ("÷", "/"),
    ("~", ""),
    ("‑", "-"),
    ("（", "("),
    ("）", ")"),
    ("，", ","),
    ("Σ", "∑"),
    ("⇒", ";"),
    ("⟹", ";"),
    ("<br>", ""),
];

struct Lexer {
    has_code_formulas: bool,
    tokens: Vec<Token>,
}

/// Outside formulas, names are still words, and words are as they were written.
pub fn tokens(text: &str, has_code_formulas: bool) -> Vec<Token> {
    let mut lexer = Lexer { has_code_formulas, tokens: Vec::new() };
    lexer.read(text, false);
    lexer.tokens
}

impl Lexer {
    fn read(&mut self, mut rest: &str, is_math: bool) {
        let mut previous = ' ';
        while let Some(first) = rest.chars().next() {
            let before = rest;
            rest = self.token(rest, first, previous, is_math);
            previous = before[..before.len() - rest.len()].chars().next_back().unwrap_or(' ');
        }
    }

    fn signs(&mut self, signs: &str) {
        self.tokens.extend(signs.chars().map(Token::Sign));
    }

    /// Takes what `text` starts with, and returns the rest.
    fn token<'t>(&mut self, text: &'t str, first: char, previous: char, is_math: bool) -> &'t str {
        let rest = &text[first.len_utf8()..];
        if let Some((written, sign)) = SIGNS.iter().find(|(written, _)| text.starts_with(written)) {
            self.signs(if *sign == "…" && self.tokens.last() == Some(&Token::Sign('…')) {
                ""
            } else {
                sign
            });
            return &text[written.len()..];
        } else if let Some((script, sign)) = [(tex::RAISED, '^'), (tex::LOWERED, '_')]
            .into_iter()
            .find(|(own, _)| own.1.contains(first))
        {
            let (small, rest) =
                text.split_at(text.find(|c| !script.1.contains(c)).unwrap_or(text.len()));
            let plain = small
                .chars()
                .filter_map(|c| script.0.chars().nth(script.1.chars().position(|own| own == c)?));
            self.read(&format!("{sign}{{{}}}", plain.collect::<String>()), true);
            return rest;
        }
        let closer = match first {
            '"' | '“' | '”' | '«' => rest.find(['"', '”', '“', '»']),
            '\'' | '‘' | '’' if !previous.is_alphanumeric() && !"$`})".contains(previous) => {
                rest.char_indices()
                    .skip(1)
                    .take(40)
                    .find(|(_, c)| "'’‘".contains(*c))
                    .map(|(at, _)| at)
            }
            '$' | '`' => rest.find(first),
            _ => None,
        };
        if let Some(end) = closer {
            match first {
                '$' => self.read(&rest[..end], true),
                '`' if self.has_code_formulas
                    && rest[..end].contains(|c: char| c.is_alphanumeric() || "'\"".contains(c)) =>
                {
                    self.read(&rest[..end], true)
                }
                _ => self.quoted(&rest[..end]),
            }
            return &rest[rest.ceil_char_boundary(end + 1)..];
        }
        match first {
            '\\' => return self.command(rest),
            '0'..='9' => return self.number(text),
            '_' if self
                .tokens
                .last()
                .is_some_and(|last| !matches!(last, Token::Sign(_)) || last.is_sign("∑}")) =>
            {
                return self.index(rest);
            }
            // A possessive, or else a prime.
            '\'' | '’' if rest.starts_with('s') && !rest[1..].starts_with(char::is_alphabetic) => {
                return &rest[1..];
            }
            '\'' | '’' => match self.tokens.last_mut() {
                Some(Token::Name(name)) if is_math => name.push('_'),
                _ => {}
            },
            '-' if !is_math
                && rest.starts_with(' ')
                && previous == ' '
                && self.tokens.last().is_some_and(|last| last.is_sign(")"))
                && !rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.signs("—")
            }
            '*' if !is_math
                && previous.is_alphabetic() != rest.starts_with(char::is_alphabetic)
                && (previous == ' ') != rest.starts_with(' ')
                && !rest.starts_with(|c: char| c.is_ascii_digit())
                && !previous.is_ascii_digit() => {}
            '$' | '_' => {}
            _ if first.is_alphabetic() => return self.word(text, is_math),
            _ if first.is_whitespace() => {}
            _ => self.tokens.push(Token::Sign(first)),
        }
        rest
    }

    fn word<'t>(&mut self, text: &'t str, is_math: bool) -> &'t str {
        let run =
            |text: &str| text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
        let mut end = text.ceil_char_boundary(run(text).max(1));
        // `num_rows` is one name, and `row_i` a name with an index.
        while let Some(next) = text[end..].strip_prefix('_')
            && next.bytes().take_while(u8::is_ascii_lowercase).count() > 2
        {
            end += 1 + run(next);
        }
        let (word, mut rest) = text.split_at(end);
        let ending = ["'t", "’t"].iter().find_map(|end| rest.strip_prefix(end));
        if let Some(after) = ending.filter(|_| word.ends_with('n')) {
            let verb = if word == "won" { "will" } else { &word[..word.len() - 1] };
            self.tokens.extend([verb, "not"].map(|word| Token::Word(word.to_string())));
            return after;
        } else if let Some((after, short)) =
            [("i", ".e"), ("e", ".g")].iter().find_map(|(start, end)| {
                Some((rest.strip_prefix(end).filter(|_| word == *start)?, "namely"))
            })
        {
            self.tokens.push(Token::Word(short.to_string()));
            return after.trim_start_matches('.');
        }
        if !is_math
            && word.len() > 1
            && rest.starts_with('-')
            && rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count() > 1
        {
            rest = &rest[1..];
        }
        let is_times = word == "x"
            && matches!(self.tokens.last(), Some(Token::Name(_) | Token::Number(_)))
            && self.has_code_formulas
            && rest.starts_with(' ')
            && rest[1..].starts_with(char::is_alphanumeric);
        self.tokens.push(match word {
            _ if is_times => Token::Sign('*'),
            _ if is_math => Token::Name(word.to_string()),
            _ => Token::Word(word.to_string()),
        });
        rest
    }

    /// After `_`, TeX takes one letter.
    fn index<'t>(&mut self, text: &'t str) -> &'t str {
        let text = text.trim_start();
        self.signs("_");
        let letters = if text.starts_with("ij") {
            2
        } else {
            usize::from(text.starts_with(|c: char| c.is_ascii_alphabetic()))
        };
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (own, rest) = text.split_at(letters + digits);
        match (letters, digits) {
            (0, 0) if text.starts_with('{') => {
                let mut rest = text;
                let inner = tex::argument(&mut rest);
                self.signs("{");
                self.read(&inner.replace("\\,", " ").replace(',', " , "), true);
                self.signs("}");
                return rest;
            }
            (0, 0) => {}
            (0, _) => self.tokens.push(Token::Number(own.to_string())),
            _ => self.tokens.push(Token::Name(own.to_string())),
        }
        rest
    }

    fn number<'t>(&mut self, text: &'t str) -> &'t str {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let (start, mut rest) = text.split_at(digits(text));
        let mut number = start.to_string();
        let is_in_list = self.tokens.last().is_some_and(|last| last.is_sign("[{(,"));
        while let Some((mark, group)) =
            [",\\!", ",", "\\,", "{,}", "\\ ", " ", "~", "\\;"].iter().find_map(|mark| {
                Some((mark, rest.strip_prefix(mark).filter(|group| digits(group) == 3)?))
            })
            && start.len() <= 3
            && (group.starts_with('0') || *mark != " " && !is_in_list)
        {
            number += &group[..3];
            rest = &group[3..];
        }
        for mark in [".", "e", "e-"] {
            if let Some(more) = rest.strip_prefix(mark).filter(|more| digits(more) > 0) {
                number += &rest[..mark.len() + digits(more)];
                rest = &more[digits(more)..];
            }
        }
        self.tokens.push(Token::Number(number));
        rest
    }

    /// The input's own text, unless it is a formula or the form of a line such as `1 l r`.
    fn quoted(&mut self, text: &str) {
        let inner = text.trim_matches(['`', '"', '\'']);
        let is_form = inner.contains(' ')
            && inner
                .split(' ')
                .skip(1)
                .all(|word| word.len() <= 8 && !["you", "the", "to", "is", "of"].contains(&word))
            && inner.contains(char::is_alphabetic)
            && !self.has_code_formulas;
        let is_formula = inner.len() > 3 && ["<=", "≤"].iter().any(|sign| inner.contains(sign));
        if let Some((word, rest)) = inner.split_once(' ').filter(|_| is_form && !is_formula) {
            self.quoted(word);
            self.read(rest, true);
        } else if is_formula || inner.starts_with('$') && inner.len() > 3 {
            self.read(inner, true);
        } else {
            let inner = Some(inner.trim_matches('$')).filter(|own| !own.is_empty()).unwrap_or(text);
            let escaped = inner.strip_prefix('\\').filter(|own| own.len() == 1);
            self.tokens.push(Token::Quoted(escaped.unwrap_or(inner).to_string()));
        }
    }

    fn command<'t>(&mut self, mut rest: &'t str) -> &'t str {
        match tex::command(&mut rest) {
            "texttt" | "mathtt" | "tt" | "t" => self.quoted(tex::argument(&mut rest)),
            "rm" if rest.starts_with('{') => self.read(tex::argument(&mut rest), true),
            "text" | "textrm" | "mathrm" | "textit" | "mathit" | "textbf" | "mathbf"
            | "operatorname" | "emph" | "mbox" => {
                let inner = tex::argument(&mut rest);
                self.read(inner, !inner.contains(' '));
            }
            "rm" if self.tokens.pop_if(|last| last.is_sign("{")).is_some() => {
                let (inner, after) = rest.split_once('}').unwrap_or((rest, ""));
                self.read(inner, true);
                return after;
            }
            "frac" | "dfrac" | "tfrac" => {
                let parts = [tex::argument(&mut rest), tex::argument(&mut rest)];
                self.read(&format!("(({})/({}))", parts[0], parts[1]), true);
            }
            "binom" => {
                let parts = [tex::argument(&mut rest), tex::argument(&mut rest)];
                let pairs = if parts[1] == "2" {
                    format!("(({0})*({0}-1)/2)", parts[0])
                } else {
                    "?".to_string()
                };
                self.read(&pairs, true);
            }
            "hspace" | "vspace" | "phantom" => _ = tex::argument(&mut rest),
            "not" if rest.trim_start().starts_with('=') => {
                self.signs("≠");
                return &rest.trim_start()[1..];
            }
            "_" => return self.index(rest),
            "" | "," | ";" | ":" | "!" | " " | "\\" | "quad" | "qquad" | "rm" | "it" | "bf"
            | "big" | "Big" | "enspace" | "thinspace" => {}
            "Rightarrow" | "implies" | "Longrightarrow" => self.signs(";"),
            "forall" => self.read("for each", false),
            "bmod" | "mod" => self.signs("%"),
            name => match tex::symbol(name) {
                Some(symbol) => self.read(symbol, true),
                None => self.read(name, true),
            },
        }
        rest
    }
}
