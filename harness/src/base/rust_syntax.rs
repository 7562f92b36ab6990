//! Just enough of Rust's grammar to find items. Half-written code never makes it fail.

use rustc_lexer::TokenKind;
use std::ops::Range;

/// A token that is neither white space nor a comment.
#[derive(Clone, Copy)]
struct Token {
    start: usize,
    end: usize,
    is_word: bool,
    /// For an opening bracket, the index of the closing one. For any other token, its own index.
    close: usize,
}

/// A file's tokens. They are addressed by index; past the end, a token is empty.
pub struct Syntax {
    pub text: String,
    pub doc_comments: Vec<Range<usize>>,
    /// Every bracket that opens is closed.
    pub is_balanced: bool,
    tokens: Vec<Token>,
}

/// A declaration, such as a function or a module.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its tokens, from the first attribute on.
    pub tokens: Range<usize>,
    /// The index of its keyword: `fn`, `mod`, `use`, `impl`, `macro_rules` and so on.
    pub keyword: usize,
    pub is_public: bool,
    /// The tokens of each attribute, `#` and brackets included.
    pub attributes: Vec<Range<usize>>,
    /// The tokens between its braces.
    pub body: Option<Range<usize>>,
}

impl Syntax {
    pub fn new(text: String) -> Syntax {
        let mut tokens = Vec::<Token>::new();
        let mut doc_comments = Vec::new();
        let mut open = Vec::new();
        let mut start = 0;
        while start < text.len() {
            // The lexer does not know C strings such as `c"x"`, so it is given the string after the
            // `c`.
            let prefix = matches!(
                text.as_bytes()[start..],
                [b'c', b'"', ..] | [b'c', b'r', b'"' | b'#', ..]
            );
            let token = rustc_lexer::first_token(&text[start + usize::from(prefix)..]);
            let end = start + usize::from(prefix) + token.len;
            let index = tokens.len();
            match token.kind {
                TokenKind::Whitespace => {}
                TokenKind::LineComment | TokenKind::BlockComment { .. } => {
                    if ["///", "//!", "/**", "/*!"]
                        .iter()
                        .any(|mark| text[start..end].starts_with(mark))
                    {
                        doc_comments.push(start..end);
                    }
                }
                kind => {
                    match kind {
                        TokenKind::OpenBrace | TokenKind::OpenBracket | TokenKind::OpenParen => {
                            open.push(index)
                        }
                        TokenKind::CloseBrace | TokenKind::CloseBracket | TokenKind::CloseParen => {
                            if let Some(opener) = open.pop() {
                                tokens[opener].close = index;
                            }
                        }
                        _ => {}
                    }
                    tokens.push(Token {
                        start,
                        end,
                        is_word: matches!(kind, TokenKind::Ident | TokenKind::RawIdent),
                        close: index,
                    });
                }
            }
            start = end;
        }
        Syntax { text, doc_comments, is_balanced: open.is_empty(), tokens }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// The text of a token.
    pub fn at(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.start..token.end])
    }

    /// The text of the token so many places back.
    pub fn before(&self, index: usize, distance: usize) -> &str {
        self.at(index.wrapping_sub(distance))
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is_word)
    }

    /// Whether `::` starts at this token.
    pub fn is_path_separator(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| self.text[token.start..].starts_with("::"))
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(index, |token| token.close) + 1
    }

    /// The tokens inside the group that opens at `index`.
    pub fn inside(&self, index: usize) -> Range<usize> {
        index + 1..(self.after(index) - 1).max(index + 1)
    }

    /// The indices in `tokens` that are not inside a group there.
    pub fn outer(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |&index| Some(self.after(index)))
            .take_while(move |&index| index < tokens.end)
    }

    /// The bytes from the first to the last of `tokens`.
    pub fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        let start = self.tokens.get(tokens.start).map_or(self.text.len(), |token| token.start);
        let end =
            self.tokens.get(tokens.end.wrapping_sub(1)).map_or(self.text.len(), |token| token.end);
        start..if tokens.is_empty() { start } else { end }
    }

    /// The token that holds this byte, or else the next one.
    pub fn token_at(&self, byte: usize) -> usize {
        self.tokens.partition_point(|token| token.end <= byte)
    }

    /// The tokens of the innermost group that holds this one.
    pub fn group_around(&self, index: usize) -> Range<usize> {
        let opener = (0..index).rfind(|&opener| self.after(opener) > index + 1);
        opener.map_or(self.all(), |opener| self.inside(opener))
    }

    /// Whether a macro is called here, as in `name!(`.
    pub fn is_call(&self, index: usize) -> bool {
        self.is_word(index)
            && self.at(index + 1) == "!"
            && matches!(self.at(index + 2), "(" | "[" | "{")
    }

    /// Whether a macro is called here by a plain name, and not as `a::name!` or `$name!`.
    pub fn is_bare_call(&self, index: usize) -> bool {
        self.is_call(index)
            && self.before(index, 1) != "$"
            && !self.is_path_separator(index.wrapping_sub(2))
    }

    /// The name of the macro, if the item is a call of one.
    pub fn called(&self, item: &Item) -> Option<usize> {
        let mut path = (item.keyword..item.tokens.end)
            .take_while(|&index| self.at(index) == ":" || self.is_word(index));
        let name = path.find(|&index| self.is_call(index))?;
        (name == item.keyword || self.is_path_separator(name.wrapping_sub(2))).then_some(name)
    }

    /// The parts of `tokens` between their outer commas.
    pub fn separated(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let commas = self.outer(tokens.clone()).filter(|&index| self.at(index) == ",");
        let mut start = tokens.start;
        let parts =
            commas.chain([tokens.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// What the string literal at `index` stands for.
    pub fn string(&self, index: usize) -> Option<String> {
        let literal = self.at(index);
        if let Some(raw) = literal.strip_prefix('r') {
            return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_string());
        }
        let inner = literal.strip_prefix('"')?.strip_suffix('"')?;
        let mut letters = Vec::new();
        rustc_lexer::unescape::unescape_str(inner, &mut |_, letter| letters.push(letter.ok()));
        letters.into_iter().collect()
    }

    /// The doc comments between a token and the one before it.
    pub fn doc_comments_before(&self, index: usize) -> impl Iterator<Item = &Range<usize>> {
        let gap = self.tokens.get(index.wrapping_sub(1)).map_or(0, |token| token.end)
            ..self.bytes(index..index).start;
        self.doc_comments.iter().filter(move |comment| gap.contains(&comment.start))
    }

    /// The bytes of `tokens`, and of the comment lines right above them.
    pub fn with_comments(&self, tokens: Range<usize>) -> Range<usize> {
        let bytes = self.bytes(tokens.clone());
        let previous = self.tokens.get(tokens.start.wrapping_sub(1)).map_or(0, |token| token.end);
        let gap = &self.text[previous..bytes.start];
        let mut start = bytes.start;
        let mut end = gap.rfind('\n').filter(|_| !gap.contains("/*")).unwrap_or(0);
        while let Some(above) = gap[..end].rfind('\n')
            && let Some(comment) = gap[above..end].find("//")
        {
            (start, end) = (previous + above + comment, above);
        }
        start..bytes.end
    }

    /// The text of `tokens` with nothing between them.
    pub fn joined(&self, tokens: Range<usize>) -> String {
        tokens.map(|index| self.at(index)).collect()
    }

    pub fn kind(&self, item: &Item) -> &str {
        self.at(item.keyword)
    }

    pub fn name(&self, item: &Item) -> &str {
        let skipped = usize::from(matches!(self.at(item.keyword + 1), "!" | "mut" | "crate"));
        self.at(item.keyword + 1 + skipped)
    }

    /// The attribute whose text, without spaces, starts with `prefix`.
    pub fn attribute(&self, item: &Item, prefix: &str) -> Option<Range<usize>> {
        item.attributes
            .iter()
            .find(|&tokens| self.joined(tokens.clone()).starts_with(prefix))
            .cloned()
    }

    /// The items that `tokens` consist of. An inner attribute counts as one, of kind `#`.
    pub fn items(&self, tokens: Range<usize>) -> Vec<Item> {
        let mut items = Vec::new();
        let mut next = tokens.start;
        while next < tokens.end {
            let item = self.item(next, tokens.end);
            next = item.tokens.end;
            items.push(item);
        }
        items
    }

    /// The item that starts at this token.
    pub fn item(&self, start: usize, limit: usize) -> Item {
        let mut item = Item {
            tokens: start..limit,
            keyword: start,
            is_public: false,
            attributes: Vec::new(),
            body: None,
        };
        if self.at(start) == "#" && self.at(start + 1) == "!" {
            item.tokens.end = self.after(start + 2).min(limit);
            return item;
        }
        let mut at = start;
        while self.at(at) == "#" && self.at(at + 1) == "[" {
            item.attributes.push(at..self.after(at + 1));
            at = self.after(at + 1);
        }
        if self.at(at) == "pub" {
            item.is_public = true;
            at = if self.at(at + 1) == "(" { self.after(at + 1) } else { at + 1 };
        }
        while match self.at(at) {
            "unsafe" | "async" => true,
            "const" => matches!(self.at(at + 1), "fn" | "unsafe" | "async" | "extern"),
            _ => false,
        } {
            at += 1;
        }
        item.keyword = at;
        let needs_semicolon = matches!(self.at(at), "use" | "const" | "static" | "type");
        // In `Matrix<{ N + 1 }>` the braces are not yet the body.
        let is_body = |index: usize| {
            self.at(index) == "{"
                && !needs_semicolon
                && !matches!(self.at(self.after(index)), "," | ">")
        };
        if let Some(last) =
            self.outer(at..limit).find(|&index| self.at(index) == ";" || is_body(index))
        {
            item.body = is_body(last).then(|| self.inside(last));
            item.tokens.end = self.after(last).min(limit);
        }
        item
    }
}
