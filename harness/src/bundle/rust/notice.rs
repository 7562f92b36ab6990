//! The comment that says whose a crate is, and under which licence.

use super::modules::Crate;
use crate::base::files::{entries, read_text};
use crate::base::paths::name_of;
use crate::base::text::escape::visible;

/// A licence up to this size, such as MIT's, asks to be copied whole.
const SHORT_LICENCE: usize = 2000;

/// Empty for a crate that states no licence, as a user's own seldom does.
pub fn notice(source: &Crate) -> String {
    let package = &source.package;
    let is_licence = |name: String| {
        ["LICENSE", "LICENCE", "COPYING"].iter().any(|start| name.to_uppercase().starts_with(start))
    };
    let files = entries(&package.folder).unwrap_or_default().into_iter();
    let texts = files.filter(|path| is_licence(name_of(path))).flat_map(|path| read_text(&path));
    let shortest = texts.min_by_key(String::len);
    if package.licence.is_empty() && shortest.is_none() {
        return String::new();
    }
    let facts = [&package.title(), &package.licence, &package.repository];
    let title = Vec::from_iter(facts.map(String::as_str).into_iter().filter(|it| !it.is_empty()));
    let title = title.join(", ");
    let mut lines = vec![title.as_str()];
    match &shortest {
        Some(text) if text.len() <= SHORT_LICENCE => lines.extend(text.trim().lines()),
        _ => {
            let all =
                shortest.iter().chain([&source.files[0].syntax.text]).flat_map(|it| it.lines());
            let bare = all.map(|line| line.trim_start_matches(['/', ' ']));
            // A licence's own template has `[yyyy]` where a holder's line has a year.
            lines.extend(
                bare.filter(|it| it.starts_with("Copyright") && it.contains(char::is_numeric)),
            );
        }
    }
    lines.iter().map(|line| format!("// {}", visible(line)).trim_end().to_string() + "\n").collect()
}
