//! Keeps users' text as text in a terminal, a page or a command.

use std::fmt::Write;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// One line with every control character, invisible character and invalid byte spelled out.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\r' | '\t' => out.extend(character.escape_default()),
                _ if character.is_ascii_control() => _ = write!(out, "\\x{:02x}", character as u32),
                _ if is_invisible(character) => out.extend(character.escape_unicode()),
                _ => out.push(character),
            }
        }
        for byte in chunk.invalid() {
            _ = write!(out, "\\x{byte:02x}");
        }
    }
    out
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{a0}' | '\u{ad}' | '\u{2000}'..='\u{200b}' | '\u{200e}' | '\u{200f}'
        )
        || matches!(character, '\u{2028}'..='\u{202f}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Like [`visible`], but keeps line breaks and turns tabs into spaces.
pub fn visible_lines(text: &str) -> String {
    let lines: Vec<String> =
        text.split('\n').map(|line| visible(line.replace('\t', "    "))).collect();
    lines.join("\n")
}

/// Like [`visible`], cut to `width` columns.
pub fn brief(bytes: impl AsRef<[u8]>, width: usize) -> String {
    let bytes = bytes.as_ref();
    let start = &bytes[..bytes.len().min(4 * width + 4)];
    let text = visible(start);
    let mut columns = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        columns += character.width().unwrap_or(0);
        columns > width
    });
    match overflow {
        Some((end, _)) => format!("{}…", &text[..end]),
        None if start.len() < bytes.len() => text + "…",
        None => text,
    }
}

/// `text` with spaces after it, up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Text for an XML or HTML element or attribute.
pub fn markup(text: &str) -> String {
    html_escape::encode_quoted_attribute(&visible_lines(text)).into_owned()
}

/// One argument for a shell.
pub fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./+:,".contains(c)) {
        word.to_string()
    } else if word.contains('\'') && !word.contains(['"', '$', '`', '\\', '!', '%']) {
        // PowerShell reads this as the others do.
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
