//! Makes libraries compile in a file of another edition than their own, and without the cap that
//! cargo puts on their lints.

use super::diagnostic::Diagnostic;
use super::library::HEADING;
use crate::base::text::spliced;
use std::collections::BTreeSet;
use std::ops::Range;

const PRIVATE_REEXPORT: &str = "E0365";

/// `text` with the compiler's own fixes for the errors in `library`; `None` if it has none.
pub fn mended(text: &str, library: Range<usize>, said: &[Diagnostic]) -> Option<String> {
    let is_inside = |bytes: &Range<usize>| library.contains(&bytes.start);
    let mut edits = Vec::new();
    let mut lints = BTreeSet::new();
    for error in said.iter().filter(|it| it.is_error && it.places.iter().any(is_inside)) {
        if error.is_lint() {
            lints.insert(format!("\n#[allow({})]", error.code));
        } else if error.code == PRIVATE_REEXPORT {
            // A crate that has become a module is no longer public.
            let starts = error.places.iter().filter_map(|bytes| text[..bytes.start].rfind("pub "));
            edits.extend(starts.map(|start| (start..start + "pub".len(), "pub(crate)".into())));
        } else if error.fixes.iter().all(|(bytes, _)| is_inside(bytes)) {
            edits.extend(error.fixes.iter().cloned());
        }
    }
    lints.retain(|line| !text[library.clone()].contains(&format!("{line}\nmod ")));
    if !lints.is_empty() {
        let allowed = String::from_iter(lints);
        for (start, _) in text[library.clone()].match_indices(HEADING) {
            let end = library.start + start + HEADING.len();
            edits.push((end..end, allowed.clone()));
        }
    }
    (!edits.is_empty()).then(|| spliced(text, edits))
}
