//! Converts HTML to Markdown. The HTML may be a whole document, or tags mixed into Markdown.

use super::copied::script;
use super::heading::{closes_fence, fenced, is_fence};
use super::tags::{Tag, has_markup, is_document, next_tag};
use crate::base::text::is_among;

const BLOCKS: &str = "p div ul ol dl dt dd tr table blockquote center section article main header \
    aside figure hr details";
const HIDDEN: &str = "head title nav footer button select textarea svg noscript iframe mjx-math";
/// The classes of the sites' buttons and sidebars, and of the rendered copies of formulas.
const HIDDEN_CLASSES: &str = "MathJax MathJax_Preview MathJax_Display MathJax_SVG MathJax_CHTML \
    MJX_Assistive_MathML katex-html input-output-copier btn-copy div-btn-copy source-code-for-copy \
    sidebar";
/// Elements that are nested deeper than this lose their markup, but not their text.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Hidden,
    Heading(usize),
    Block,
    Item,
    Cell,
    Verbatim,
    Formula,
    Code,
    /// A superscript or a subscript, with its sign: `^` or `_`.
    Script(char),
    Inline,
}

struct Element {
    name: String,
    role: Role,
    /// Where its text starts in the output.
    start: usize,
    children: usize,
}

#[derive(Default)]
struct Converter {
    out: String,
    open: Vec<Element>,
    is_document: bool,
    /// AtCoder's page holds the statement in two languages.
    has_english: bool,
    /// The current verbatim block has formulas, so it shows the input's format and is no sample.
    is_format: bool,
}

/// Text with no markup is left alone, and so are fenced blocks.
pub fn to_markdown(text: &str) -> String {
    if !has_markup(text) {
        return text.to_string();
    }
    let mut converter = Converter {
        is_document: is_document(text),
        has_english: text.contains("lang-en"),
        ..Converter::default()
    };
    let mut fence = None;
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        match fence {
            None if is_fence(line) => {
                converter.convert(&text[start..end - line.len()]);
                converter.end_line();
                fence = Some(line);
            }
            None => continue,
            Some(opener) if closes_fence(opener, line) => fence = None,
            Some(_) => {}
        }
        converter.out += line;
        start = end;
    }
    converter.convert(&text[start..]);
    converter.out
}

/// A piece of HTML as the text that it shows.
pub fn without_tags(mut html: &str) -> String {
    let mut out = String::new();
    loop {
        let (text, tag) = next_tag(html);
        out += &decoded(text);
        let Some(tag) = tag else { return out };
        match role_of(&tag) {
            Role::Script(sign) if !tag.is_closing => out.push(sign),
            Role::Block | Role::Item | Role::Heading(_) | Role::Verbatim => out.push('\n'),
            _ if tag.name == "br" => out.push('\n'),
            _ => {}
        }
        html = &html[text.len() + tag.length..];
    }
}

/// In a sample, a page's no-break space and minus sign stand for the ASCII ones.
pub(super) fn decoded(text: &str) -> String {
    let text = html_escape::decode_html_entities(text);
    text.replace(['\u{a0}', '\u{2009}'], " ").replace('−', "-").replace('\u{200b}', "")
}

fn role_of(tag: &Tag) -> Role {
    let has_class =
        |names: &str| tag.attribute("class").split(' ').any(|class| is_among(names, class));
    match tag.name.as_str() {
        name if is_among(HIDDEN, name) || tag.attribute("id") == "sidebar" => Role::Hidden,
        _ if has_class(HIDDEN_CLASSES) => Role::Hidden,
        "h1" => Role::Heading(1),
        "h2" | "h3" | "h4" | "h5" | "h6" => Role::Heading(2),
        _ if has_class("section-title") => Role::Heading(2),
        "pre" => Role::Verbatim,
        "var" | "math" => Role::Formula,
        _ if has_class("tex-span math math-inline") => Role::Formula,
        "code" | "tt" | "samp" | "kbd" => Role::Code,
        _ if has_class("tex-font-style-tt") => Role::Code,
        "sup" => Role::Script('^'),
        "sub" => Role::Script('_'),
        "li" => Role::Item,
        "td" | "th" => Role::Cell,
        name if is_among(BLOCKS, name) || has_class("h2") => Role::Block,
        _ => Role::Inline,
    }
}

impl Converter {
    fn convert(&mut self, mut html: &str) {
        loop {
            let (text, tag) = next_tag(html);
            self.text(&decoded(text));
            let Some(tag) = tag else { return };
            html = &html[text.len() + tag.length..];
            if tag.is_closing {
                self.close(&tag.name);
            } else if ["script", "style"].contains(&&*tag.name) {
                let source;
                (source, html) =
                    html.split_at(html.find(&format!("</{}", tag.name)).unwrap_or(html.len()));
                if tag.attribute("type").starts_with("math/tex") {
                    self.out += &format!("${}$", source.trim());
                }
            } else {
                self.start(&tag);
            }
        }
    }

    fn enclosing(&self, role: Role) -> Option<&Element> {
        self.open.iter().find(|element| element.role == role)
    }

    fn text(&mut self, text: &str) {
        let is_in_paragraph =
            || self.open.iter().any(|element| ["p", "li", "ul", "tr"].contains(&&*element.name));
        let is_markdown = || text.contains("\n\n") || text.contains("\n#") || text.contains("\n- ");
        let flows = || self.is_document || is_in_paragraph() && !is_markdown();
        if text.is_empty() || self.enclosing(Role::Verbatim).is_some() || !flows() {
            return self.out.push_str(text);
        }
        for (index, word) in text.split([' ', '\n', '\t']).enumerate() {
            if index > 0 && !self.out.is_empty() && !self.out.ends_with([' ', '\n', '\t']) {
                self.out.push(' ');
            }
            self.out += word;
        }
    }

    fn end_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    fn end_block(&mut self) {
        if self.out.ends_with("\n- ") {
            return;
        }
        self.end_line();
        if self.enclosing(Role::Verbatim).is_none() && !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }

    fn start(&mut self, tag: &Tag) {
        // A `p` or an `li` needs no closing tag, because the next one closes it.
        if self
            .open
            .last()
            .is_some_and(|last| last.name == tag.name && ["p", "li"].contains(&&*tag.name))
        {
            self.close(&tag.name);
        }
        let role = self.role_here(tag);
        match (role, tag.name.as_str()) {
            (_, "br") => self.out.push('\n'),
            (_, "img")
                if tag.attribute("src").starts_with("http")
                    && self.enclosing(Role::Verbatim).is_none() =>
            {
                self.out += &format!("![]({})", tag.attribute("src").replace([' ', ')'], ""));
            }
            // The TeX of a formula takes the place of its MathML.
            (_, "annotation") => {
                let start =
                    self.enclosing(Role::Formula).map_or(self.out.len(), |element| element.start);
                self.out.truncate(start);
            }
            (Role::Block | Role::Heading(_) | Role::Verbatim, _) => self.end_block(),
            (Role::Item, _) => {
                self.end_line();
                self.out += "- ";
            }
            _ => {}
        }
        if !tag.is_empty_element() && self.open.len() < MAX_DEPTH {
            self.open.push(Element {
                name: tag.name.clone(),
                role,
                start: self.out.len(),
                children: 0,
            });
        }
    }

    fn role_here(&mut self, tag: &Tag) -> Role {
        let scripts = self.open.last_mut().and_then(|parent| {
            parent.children += 1;
            let signs = [("msub", " _"), ("msup", " ^"), ("msubsup", " _^")];
            let (_, signs) = signs.iter().find(|(name, _)| *name == parent.name)?;
            signs.chars().nth(parent.children - 1).filter(|&sign| sign != ' ')
        });
        let is_inside =
            |roles: &[Role]| self.open.iter().any(|element| roles.contains(&element.role));
        match scripts.map_or_else(|| role_of(tag), Role::Script) {
            _ if self.has_english && tag.attribute("class") == "lang-ja" => Role::Hidden,
            Role::Formula if is_inside(&[Role::Formula, Role::Code]) => Role::Inline,
            Role::Code if is_inside(&[Role::Formula, Role::Code, Role::Verbatim]) => Role::Inline,
            Role::Verbatim if is_inside(&[Role::Verbatim]) => Role::Inline,
            // A script that numbers the lines of a sample makes them a list.
            Role::Item if is_inside(&[Role::Verbatim]) => Role::Block,
            Role::Heading(_) if is_inside(&[Role::Heading(1), Role::Heading(2)]) => Role::Inline,
            role => role,
        }
    }

    fn close(&mut self, name: &str) {
        let Some(depth) = self.open.iter().rposition(|element| element.name == name) else {
            return;
        };
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            self.finish(&element);
        }
    }

    fn finish(&mut self, &Element { role, start, ref name, .. }: &Element) {
        let start = self.out.floor_char_boundary(start);
        match role {
            Role::Inline => {}
            Role::Hidden => self.out.truncate(start),
            Role::Block => self.end_block(),
            Role::Item => self.end_line(),
            Role::Cell if name == "th" => self.out.push('\t'),
            Role::Cell if self.out.ends_with('\n') => {}
            Role::Cell => self.out.push('\t'),
            // Nothing this long is a subscript or a power, and rewriting it would be slow.
            Role::Script(_) if self.out.len() - start > 100 => {}
            _ => {
                let inner = self.out.split_off(start);
                let wrapped = self.wrapped(role, &inner);
                self.out += &wrapped;
            }
        }
    }

    fn wrapped(&mut self, role: Role, inner: &str) -> String {
        let trimmed = inner.trim();
        let marked = |mark: &str| {
            let core = trimmed.trim_matches('$');
            inner.replacen(trimmed, &format!("{mark}{core}{mark}"), 1)
        };
        match role {
            Role::Verbatim if std::mem::take(&mut self.is_format) => {
                trimmed.lines().map(|line| format!("> {line}\n")).collect::<String>() + "\n"
            }
            Role::Verbatim => fenced(inner.strip_prefix('\n').unwrap_or(inner)) + "\n",
            _ if trimmed.is_empty() => inner.to_string(),
            Role::Heading(level) => {
                format!("{} {}\n\n", "#".repeat(level), trimmed.replace('\n', " "))
            }
            Role::Formula => {
                self.is_format |= self.enclosing(Role::Verbatim).is_some();
                marked("$")
            }
            Role::Script(sign) => script(sign, trimmed),
            _ if trimmed.contains('\n') => format!("\n{}", fenced(inner.trim_matches('\n'))),
            _ if trimmed.contains(['`', '$']) => inner.to_string(),
            _ => marked("`"),
        }
    }
}
