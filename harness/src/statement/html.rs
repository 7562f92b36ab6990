//! What is left of a web page in pasted text.

const BLOCK_TAGS: &str = "p br pre div li ul ol tr table h1 h2 h3 h4 h5 h6 hr blockquote center";
const INLINE_TAGS: &str =
    "strong b em i u s code span sup sub a img font tt var td th tbody thead meta small";

/// `text` without its HTML tags, with entities decoded and blocks on lines of their own.
///
/// Text with no closing tag outside quotes is left alone, so `a<b>c` and `"<b>x</b>"` survive.
pub fn to_plain(text: &str) -> String {
    let has_markup = text.lines().any(|line| {
        let mut unquoted = line.split('"').step_by(2);
        unquoted.any(|part| part.match_indices("</").any(|(at, _)| tag(&part[at..]).is_some()))
    });
    if has_markup { without_tags(text) } else { text.to_string() }
}

/// Like [`to_plain`], for text that is known to be HTML.
pub fn without_tags(text: &str) -> String {
    let (mut out, mut rest) = (String::new(), text);
    let mut searched = 0;
    while let Some(at) = rest[searched..].find('<').map(|at| searched + at) {
        let Some((name, length)) = tag(&rest[at..]) else {
            searched = at + 1;
            continue;
        };
        out += &decoded(&rest[..at]);
        let is_block = BLOCK_TAGS.split(' ').any(|block| block == name);
        if is_block && !out.ends_with('\n') && !rest[at + length..].starts_with('\n') {
            out.push('\n');
        } else if rest[at..].starts_with("<sup") {
            out.push('^');
        } else if rest[at..].starts_with("<sub") {
            out.push('_');
        }
        (rest, searched) = (&rest[at + length..], 0);
    }
    out + &decoded(rest)
}

/// In a sample, a page's no-break space and minus sign stand for the ASCII ones.
fn decoded(text: &str) -> String {
    html_escape::decode_html_entities(text).replace('\u{a0}', " ").replace('−', "-")
}

/// The name and length of the known tag that `text` starts with.
fn tag(text: &str) -> Option<(String, usize)> {
    let inner = text.strip_prefix('<')?.trim_start_matches('/');
    let length = inner.bytes().take(12).take_while(u8::is_ascii_alphanumeric).count();
    let name = inner[..length].to_lowercase();
    let is_known = BLOCK_TAGS.split(' ').chain(INLINE_TAGS.split(' ')).any(|known| known == name);
    if !is_known || !inner[length..].starts_with([' ', '>', '/']) {
        return None;
    }
    let end = text.bytes().take(2000).skip(1).position(|byte| byte == b'>' || byte == b'<')? + 1;
    // `a<b and c>d` is a comparison.
    let attributes =
        text[..end].split_once(' ').map_or("", |(_, rest)| rest.trim_matches([' ', '/']));
    (text.as_bytes()[end] == b'>' && (attributes.is_empty() || attributes.contains('=')))
        .then_some((name, end + 1))
}
