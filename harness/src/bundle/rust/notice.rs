//! Writes the comment above an inlined crate, which names the crate, its licence and its authors.

use super::modules::Crate;
use crate::base::files::{entries, read_text};
use crate::base::paths::name_of;
use crate::base::text::escape::visible;

/// A licence of up to this many bytes, such as MIT's, is copied whole, as such licences require.
/// From a longer one, only the copyright lines are copied.
const SHORT_LICENCE: usize = 2000;

/// Returns the comment. It is empty if the crate states no licence, as is usual for a user's own.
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
    let title =
        Vec::from_iter(facts.map(String::as_str).into_iter().filter(|fact| !fact.is_empty()));
    let title = title.join(", ");
    let mut lines = vec![title.as_str()];
    match &shortest {
        Some(text) if text.len() <= SHORT_LICENCE => lines.extend(text.trim().lines()),
        _ => {
            let all =
                shortest.iter().chain([&source.files[0].syntax.text]).flat_map(|text| text.lines());
            let bare = all.map(|line| line.trim_start_matches(['/', ' ']));
            // A real copyright line has a year, where the licence's template has `[yyyy]`.
            lines.extend(
                bare.filter(|line| {
                    line.starts_with("Copyright") && line.contains(char::is_numeric)
                }),
            );
        }
    }
    lines.iter().map(|line| format!("// {}", visible(line)).trim_end().to_string() + "\n").collect()
}
