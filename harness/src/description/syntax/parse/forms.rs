//! Parses the form of a field, and the modifiers before it.

use super::{ParseResult, Parser};
use crate::description::syntax::lex::SyntaxKind;
use crate::description::syntax::tree::{
    DEFAULT_DECIMALS, Expr, Form, GRAPH_KINDS, GraphKind, MODIFIERS, Modifier, Range, RootMark,
    Shape, Text, meaning,
};

/// The names of the forms that are written like a call.
pub const FORMS: [&str; 18] = [
    "string",
    "char",
    "grid",
    "pattern",
    "brackets",
    "float",
    "prime",
    "one_of",
    "element_of",
    "permutation",
    "shuffled",
    "parents",
    "tree",
    "forest",
    "graph",
    "multigraph",
    "binary_tree",
    "search_tree",
];

impl Parser<'_> {
    pub(super) fn shape(&mut self) -> ParseResult<Shape> {
        let start = self.position;
        let mut modifiers = Vec::new();
        while let Some(modifier) = self.modifier() {
            modifiers.push(modifier);
            self.position += 1;
        }
        let form = self.nested(Self::form)?;
        Ok(Shape { modifiers, form, span: self.span(start) })
    }

    /// Returns the modifier that the next token is. A variable may have the name of a modifier. It
    /// is still read as the modifier if a name or a list follows it.
    fn modifier(&self) -> Option<Modifier> {
        let word = self.peek(0).text;
        let modifier = meaning(&MODIFIERS, word)?;
        let next = self.peek(1);
        let is_list = next.text == "["
            && (2..self.closing_bracket(1)).any(|ahead| self.peek(ahead).text == ";");
        (next.kind == SyntaxKind::Name || is_list || !self.names.contains(&word))
            .then_some(modifier)
    }

    fn form(&mut self) -> ParseResult<Form> {
        let first = self.peek(0).clone();
        if first.kind == SyntaxKind::Text {
            return Ok(Form::Words(vec![self.word()?]));
        } else if let Some(long) = self.long_integer() {
            return Ok(long);
        } else if self.take("[") {
            let item = self.shape()?;
            self.expect(";")?;
            let length = self.range()?;
            self.expect("]")?;
            return Ok(Form::list(item, length));
        } else if self.take("repeat") {
            let count = self.range()?;
            let until = if self.take("until") { Some(self.quoted()?.text) } else { None };
            return Ok(Form::Repeat { count, until, row: self.block()? });
        } else if self.peek(1).text == "{" && self.take("choice") {
            return self.choice();
        } else if self.peek(1).text != "(" || !FORMS.contains(&first.text) {
            return self.range().map(Form::Number);
        }
        // Skip the name of the form and its `(`.
        self.position += 2;
        if let Some(kind) = meaning(&GRAPH_KINDS, first.text) {
            return self.graph(kind);
        }
        let form = match first.text {
            "char" => Form::Char(self.quoted()?),
            "string" => Form::String(self.quoted()?, self.next_range()?),
            "grid" => Form::Grid(self.quoted()?, self.next_range()?, self.next_range()?),
            "pattern" => Form::Pattern(self.quoted()?, self.optional(Self::range)?),
            "brackets" => Form::Brackets(self.quoted()?, self.next_range()?),
            "float" => Form::Float(
                self.range()?,
                self.optional(Self::decimals)?.unwrap_or(DEFAULT_DECIMALS),
            ),
            "prime" => Form::Prime(self.range()?),
            "one_of" => self.one_of()?,
            "element_of" => Form::ElementOf(self.name()?),
            "permutation" => Form::Permutation(self.range()?),
            "shuffled" => Form::Shuffled(self.name()?),
            "parents" => Form::Parents(self.range()?, self.optional(Self::root_mark)?),
            name => Form::BinaryTree {
                is_search_tree: name == "search_tree",
                values: self.range()?,
                nodes: self.next_range()?,
            },
        };
        self.expect(")")?;
        Ok(form)
    }

    /// Parses a comma and then a range.
    fn next_range(&mut self) -> ParseResult<Range> {
        self.expect(",")?;
        self.range()
    }

    /// Parses one more argument, if a comma comes next.
    fn optional<T>(&mut self, parse: fn(&mut Self) -> ParseResult<T>) -> ParseResult<Option<T>> {
        self.take(",").then(|| parse(self)).transpose()
    }

    /// Parses the inside of `one_of`: either words, or a union of ranges.
    fn one_of(&mut self) -> ParseResult<Form> {
        // Step back to the `(`, to look ahead as far as its `)`.
        self.position -= 1;
        let mut inside = (1..self.closing_bracket(0)).map(|ahead| self.peek(ahead));
        let has_range = inside.any(|token| {
            token.text.starts_with("..")
                || token.kind == SyntaxKind::Name && !["true", "false"].contains(&token.text)
        });
        self.position += 1;
        if has_range {
            self.comma_separated(Self::range).map(Form::OneOf)
        } else {
            self.comma_separated(Self::word).map(Form::Words)
        }
    }

    fn choice(&mut self) -> ParseResult<Form> {
        self.expect("{")?;
        let mut options = Vec::new();
        loop {
            while self.take("\n") || self.take("|") || self.take("||") {}
            if !options.is_empty() && self.take("}") {
                return Ok(Form::Choice(options));
            }
            options.push(self.scoped(Self::alternative)?);
        }
    }

    /// Parses what follows `tree(`, `graph(` and the like.
    fn graph(&mut self, kind: GraphKind) -> ParseResult<Form> {
        let vertices = self.range()?;
        let edges = if kind == GraphKind::Tree { None } else { Some(self.next_range()?) };
        self.expect(")")?;
        let extra = if self.peek(0).text == "{" { Some(self.block()?) } else { None };
        Ok(Form::Graph { kind, vertices, edges, extra })
    }

    fn decimals(&mut self) -> ParseResult<u32> {
        let SyntaxKind::Number(Expr::Whole(decimals @ 1..=15)) = self.peek(0).kind else {
            return Err(self.expected("the number of decimals, from 1 to 15"));
        };
        self.position += 1;
        Ok(decimals as u32)
    }

    fn root_mark(&mut self) -> ParseResult<RootMark> {
        if self.take("self") {
            return Ok(RootMark::Itself);
        }
        let sign = if self.take("-") { -1 } else { 1 };
        let SyntaxKind::Number(Expr::Whole(number)) = self.peek(0).kind else {
            return Err(
                self.expected("what the root has for a parent, such as `0`, `-1` or `self`")
            );
        };
        self.position += 1;
        Ok(RootMark::Number(sign * number))
    }

    /// Parses a range such as `1..=1e100`, if one comes next.
    fn long_integer(&mut self) -> Option<Form> {
        let low = self.peek(0).text;
        let sign = self.peek(1).text;
        let SyntaxKind::LongPower(power) = self.peek(2).kind else { return None };
        if !matches!(low, "0" | "1") || !matches!(sign, ".." | "..=") {
            return None;
        }
        self.position += 3;
        Some(Form::LongInteger { has_zero: low == "0", power, excludes_end: sign == ".." })
    }

    /// Parses text in quotes, and returns it without them.
    fn quoted(&mut self) -> ParseResult<Text> {
        let token = self.peek(0).clone();
        if token.kind != SyntaxKind::Text || token.text[1..token.text.len() - 1].trim().is_empty() {
            return Err(self.expected("some text in quotes"));
        }
        self.position += 1;
        let text = token.text[1..token.text.len() - 1].to_string();
        Ok(Text { text, span: self.span(self.position - 1) })
    }

    /// Parses a word in quotes, a number, `true` or `false`.
    pub(super) fn word(&mut self) -> ParseResult<String> {
        let start = self.position;
        let sign = if self.take("-") { "-" } else { "" };
        let token = self.peek(0).clone();
        if matches!(token.kind, SyntaxKind::Number(_)) || ["true", "false"].contains(&token.text) {
            self.position += 1;
            return Ok(match token.kind {
                SyntaxKind::Number(Expr::Whole(number)) => format!("{sign}{number}"),
                _ => format!("{sign}{}", token.text),
            });
        }
        let word = self.quoted()?.text;
        if word.contains(char::is_whitespace) {
            Err(self
                .mistake(start, "a word has no spaces; write two words, with a comma between them"))
        } else {
            Ok(word)
        }
    }
}
