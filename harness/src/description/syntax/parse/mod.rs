//! Parses text into a syntax tree, by recursive descent.
//!
//! This file has the token cursor, and parses lines, blocks and fields. A `start` argument is
//! always the index of the first token of the current construct, which is where a mistake begins.

mod expressions;
mod forms;

use super::lex::{Mistake, SyntaxKind, SyntaxToken, tokens};
use super::tree::{Alternative, Block, EFFECTS, Field, Form, Line, Span, Text, meaning};

/// The limit on nested brackets and blocks, which keeps the parser's recursion shallow.
const MAX_DEPTH: usize = 24;

type ParseResult<T> = Result<T, Mistake>;

struct Parser<'a> {
    tokens: Vec<SyntaxToken<'a>>,
    /// The index of the next token.
    position: usize,
    depth: usize,
    /// The names of the earlier fields of the open blocks. One may be spelled like a modifier.
    names: Vec<&'a str>,
}

impl Block {
    /// Parses a whole description.
    pub fn parse(text: &str) -> Result<Block, Mistake> {
        let mut parser = Parser { tokens: tokens(text)?, position: 0, depth: 0, names: Vec::new() };
        let lines = parser.lines("")?;
        if lines.is_empty() {
            return Err(parser.expected("a line such as `n: 1..=100`"));
        }
        Ok(Block { lines, span: parser.span(0) })
    }
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &SyntaxToken<'a> {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    /// Consumes the next token if it has this text, and returns whether it did.
    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek(0).text == text;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> ParseResult<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, wanted: &str) -> Mistake {
        let found = match self.peek(0).text {
            "" => "the end".to_string(),
            "\n" => "the end of the line".to_string(),
            text => format!("`{}`", crate::base::text::escape::brief(text, 30)),
        };
        Mistake {
            message: format!("expected {wanted}, found {found}"),
            help: None,
            bytes: self.peek(0).bytes.clone(),
        }
    }

    /// Covers the tokens from `start` up to the current one.
    fn span(&self, start: usize) -> Span {
        let token = |index: usize| &self.tokens[index.min(self.tokens.len() - 1)].bytes;
        let last = self.position.saturating_sub(1).max(start);
        Span { start: token(start).start, end: token(last).end }
    }

    fn mistake(&self, start: usize, message: impl Into<String>) -> Mistake {
        Mistake::at(self.span(start), message)
    }

    /// Finds the bracket that closes the one at `opener`. Both are offsets from the next token.
    fn closing_bracket(&self, opener: usize) -> usize {
        let mut open = 0;
        let closes = |&ahead: &usize| {
            let token = self.peek(ahead);
            open += i32::from(["(", "[", "{"].contains(&token.text))
                - i32::from([")", "]", "}"].contains(&token.text));
            open == 0 || token.kind == SyntaxKind::End
        };
        (opener..).find(closes).unwrap_or(opener)
    }

    /// Runs `parse` one level deeper, unless that passes the limit.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.mistake(
                self.position,
                format!("brackets and blocks may be nested at most {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses a part whose names are not visible after it.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        let visible = self.names.len();
        let parsed = self.nested(parse);
        self.names.truncate(visible);
        parsed
    }

    fn comma_separated<T>(&mut self, one: fn(&mut Self) -> ParseResult<T>) -> ParseResult<Vec<T>> {
        let mut items = vec![one(self)?];
        while self.take(",") {
            items.push(one(self)?);
        }
        Ok(items)
    }

    fn name(&mut self) -> ParseResult<Text> {
        if self.peek(0).kind != SyntaxKind::Name {
            return Err(self.expected("a name"));
        }
        let text = self.peek(0).text.to_string();
        self.position += 1;
        Ok(Text { text, span: self.span(self.position - 1) })
    }

    /// Consumes the next token if it is this keyword, and not the name of a field.
    fn take_keyword(&mut self, keyword: &str) -> bool {
        self.peek(1).text != ":" && self.take(keyword)
    }

    /// Parses `{ ... }`.
    fn block(&mut self) -> ParseResult<Block> {
        let start = self.position;
        self.expect("{")?;
        let lines = self.scoped(|parser| parser.lines("}"))?;
        self.expect("}")?;
        Ok(Block { lines, span: self.span(start) })
    }

    /// Parses lines up to the token `closer` or the end of the text.
    fn lines(&mut self, closer: &str) -> ParseResult<Vec<Line>> {
        let mut lines = Vec::new();
        loop {
            while self.take("\n") || self.take(";") {}
            if self.peek(0).text == closer || self.peek(0).kind == SyntaxKind::End {
                return Ok(lines);
            } else if self.take_keyword("require") {
                lines.push(Line::Require(self.requirement()?));
            } else if self.peek(0).text == "sum" && self.peek(1).text != ":" {
                let requirement = self.requirement()?;
                let is_cap = requirement.condition.as_cap().is_some();
                lines.push(if is_cap {
                    Line::Cap(requirement)
                } else {
                    Line::Require(requirement)
                });
            } else if self.take_keyword("let") {
                lines.extend(self.fields(&[])?.into_iter().map(Line::Let));
            } else {
                lines.push(Line::Fields(self.fields(&[])?));
            }
            if !["\n", ";", closer, ""].contains(&self.peek(0).text) {
                return Err(self.expected("`,` or the end of the line"));
            }
        }
    }

    /// Parses the fields of a line. One of the `keywords` after a comma ends them.
    fn fields(&mut self, keywords: &[&str]) -> ParseResult<Vec<Field>> {
        let mut fields = vec![self.field()?];
        while self.take(",")
            && self.peek(0).text != "\n"
            && (!keywords.contains(&self.peek(0).text) || self.peek(1).text == ":")
        {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> ParseResult<Field> {
        let start = self.position;
        let first = self.peek(0).clone();
        let is_named = first.kind == SyntaxKind::Name && self.peek(1).text == ":";
        let is_alone = [",", "\n", ";", "|", "}", ""].contains(&self.peek(1).text);
        let shape = match first.kind {
            _ if is_named => {
                self.position += 2;
                let shape = self.shape()?;
                self.names.push(first.text);
                shape
            }
            SyntaxKind::Number(_) if is_alone => Form::Words(vec![self.word()?]).into(),
            SyntaxKind::Name if first.text == "require" => {
                let mistake = self.mistake(start, "`require` cannot stand here");
                return Err(mistake.with_help(
                    "give it a line of its own or, in a choice, put it after the fields of a line",
                ));
            }
            SyntaxKind::Name if first.text == "index" => self.shape()?,
            SyntaxKind::Name if is_alone || ["=", "<=", "<"].contains(&self.peek(1).text) => {
                let example = format!("`{}: 1..=100`", first.text);
                let message = format!("expected a name, a colon and a range, such as {example}");
                return Err(self.mistake(start, message));
            }
            _ => self.shape()?,
        };
        let name = if is_named { first.text } else { "" };
        Ok(Field { name: name.to_string(), shape, span: self.span(start) })
    }

    /// Parses a line of a choice.
    fn alternative(&mut self) -> ParseResult<Alternative> {
        let start = self.position;
        let word = self.peek(0).text;
        let effect = meaning(&EFFECTS, word).filter(|_| self.take_keyword(word));
        let fields = self.fields(&["require"])?;
        let mut requirements = Vec::new();
        while self.take_keyword("require") {
            requirements.push(self.requirement()?);
            if self.take(",") && !["require", "\n"].contains(&self.peek(0).text) {
                return Err(self.expected("`require`, since conditions come after all the fields"));
            }
        }
        Ok(Alternative { effect, fields, requirements, span: self.span(start) })
    }
}
