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
    while let Some(at) = rest.find(['<', '&']) {
        out.push_str(&rest[..at]);
        rest = &rest[at..];
        let taken = if let Some((name, length)) = tag(rest) {
            let is_block = BLOCK_TAGS.split(' ').any(|block| block == name);
            if is_block && !out.ends_with('\n') && !rest[length..].starts_with('\n') {
                out.push('\n');
            } else if rest.starts_with("<sup") {
                out.push('^');
            } else if rest.starts_with("<sub") {
                out.push('_');
            }
            length
        } else {
            let (character, length) = entity(rest).unwrap_or((rest.as_bytes()[0] as char, 1));
            out.push(character);
            length
        };
        rest = &rest[taken..];
    }
    out + rest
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

fn entity(text: &str) -> Option<(char, usize)> {
    let end = text.bytes().take(10).position(|byte| byte == b';')?;
    let character = match text.strip_prefix('&')?.get(..end - 1)? {
        "quot" => '"',
        "apos" => '\'',
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "nbsp" | "#160" => ' ',
        "le" => '≤',
        "ge" => '≥',
        "times" => '×',
        "minus" => '-',
        name => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        })?,
    };
    Some((character, end + 1))
}
