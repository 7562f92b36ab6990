//! Finds HTML tags in a text that may also be Markdown or plain text, where `a<b` is not a tag.

use crate::base::text::is_among;

const TAG_NAMES: &str = "a abbr annotation article aside b big blockquote body br button caption \
    center code dd del details div dl dt em figcaption figure font footer form g h1 h2 h3 h4 h5 \
    h6 head header hr html i iframe img input ins kbd label li link main mark math menu meta \
    mfrac mi mn mo mover mpadded mrow mspace mstyle msub msubsup msup mtext munder munderover nav \
    nobr noscript ol option p path pre s samp script section select semantics small span strike \
    strong style sub summary sup svg table tbody td textarea tfoot th thead time title tr tt u ul \
    var wbr";
/// A tag can be long, because an attribute may hold a formula's MathML.
const LONGEST_TAG: usize = 1 << 15;
const LONGEST_NAME: usize = 24;

/// The text does not start with a tag. The search for one can skip this many bytes.
struct NoTag {
    skip: usize,
}

pub struct Tag<'a> {
    /// The name in lower case. It is empty for a comment.
    pub name: String,
    pub is_closing: bool,
    attributes: &'a str,
    /// The number of bytes in the tag, including `<` and `>`.
    pub length: usize,
}

impl<'a> Tag<'a> {
    /// Parses the tag that `text` starts with.
    fn parse_start(text: &'a str) -> Result<Tag<'a>, NoTag> {
        let inner = text.strip_prefix('<').ok_or(NoTag { skip: 1 })?;
        if let Some(end) = [("!--", "-->"), ("!DOCTYPE", ">"), ("!doctype", ">")]
            .iter()
            .find_map(|(start, end)| inner.starts_with(start).then_some(end))
        {
            let length = text.find(end).ok_or(NoTag { skip: text.len() })? + end.len();
            return Ok(Tag { name: String::new(), is_closing: true, attributes: "", length });
        }
        let from_name = inner.strip_prefix('/').unwrap_or(inner);
        let is_name_byte = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
        let name_length = from_name.bytes().take(LONGEST_NAME).take_while(is_name_byte).count();
        let (name, rest) = from_name.split_at(name_length);
        let name = name.to_lowercase();
        // MathJax names its elements `mjx-...`.
        let is_known = name.starts_with("mjx-") || is_among(TAG_NAMES, &name);
        if !is_known || !rest.starts_with([' ', '\n', '\t', '>', '/']) {
            return Err(NoTag { skip: 1 });
        }
        let attributes = &rest[..closing_bracket(rest)?];
        // `a<b and c>d` is a comparison.
        if !attributes.trim_matches([' ', '/', '\n']).is_empty() && !attributes.contains('=') {
            return Err(NoTag { skip: 1 });
        }
        let length = text.len() - rest.len() + attributes.len() + 1;
        Ok(Tag { name, is_closing: from_name.len() < inner.len(), attributes, length })
    }

    /// The value of an attribute. It is empty if the attribute is missing or has no quotes.
    pub fn attribute(&self, name: &str) -> &'a str {
        let value = self.attributes.split_once(&format!(" {name}=")).map_or("", |(_, rest)| rest);
        let quoted = value.strip_prefix(['"', '\'']);
        quoted.and_then(|rest| rest.split(&value[..1]).next()).unwrap_or_default()
    }

    pub fn is_empty_element(&self) -> bool {
        self.attributes.ends_with('/')
            || ["br", "hr", "img", "input", "link", "meta", "wbr"].contains(&self.name.as_str())
    }
}

/// Finds the `>` that ends a tag, skipping quoted attribute values.
fn closing_bracket(text: &str) -> Result<usize, NoTag> {
    let mut quote = None;
    let mut previous = b' ';
    for (at, byte) in text.bytes().enumerate().take(LONGEST_TAG) {
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (None, b'"' | b'\'') if previous == b'=' => quote = Some(byte),
            (None, b'>') => return Ok(at),
            (None, b'<') => return Err(NoTag { skip: 1 }),
            _ => {}
        }
        previous = byte;
    }
    Err(NoTag { skip: text.floor_char_boundary(LONGEST_TAG).max(1) })
}

/// The text before the next tag, and that tag.
pub fn next_tag(text: &str) -> (&str, Option<Tag<'_>>) {
    let mut from = 0;
    while let Some(at) = text[from..].find('<').map(|at| from + at) {
        match Tag::parse_start(&text[at..]) {
            Ok(tag) => return (&text[..at], Some(tag)),
            Err(NoTag { skip }) => from = text.ceil_char_boundary(at + skip),
        }
    }
    (text, None)
}

/// Whether the text has a closing tag outside quotes and code, so `"<b>x</b>"` does not count. Tags
/// in capitals count only in a document, because a statement about tags writes them that way.
pub fn has_markup(text: &str) -> bool {
    let has_closing_tag = |part: &str| {
        part.split("</")
            .skip(1)
            .any(|rest| rest.split_once('>').is_some_and(|(name, _)| is_among(TAG_NAMES, name)))
    };
    // After a split at a delimiter, every second piece is outside the delimiters.
    let lines = text.split("```").step_by(2).flat_map(str::lines);
    let mut unquoted = lines
        .flat_map(|line| line.split('`').step_by(2))
        .flat_map(|part| part.split('"').step_by(2));
    // "OutputCopy" is a heading and its button, in text copied from a displayed Codeforces page.
    let is_copied_text = text.contains("\nOutputCopy");
    (is_document(text) && has_closing_tag(&text.to_lowercase()))
        || (!is_copied_text && unquoted.any(has_closing_tag))
}

/// Whether the text is HTML throughout, so that its line breaks mean nothing.
pub fn is_document(text: &str) -> bool {
    Tag::parse_start(text.trim_start()).is_ok() && !text.contains("\n```") && !text.contains("\n##")
}
