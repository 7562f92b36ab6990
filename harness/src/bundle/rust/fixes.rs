//! Repairs the libraries of a bundle, by the compiler's errors.
//!
//! A library can fail there although cargo builds it: the file may have another edition than the
//! crate, and cargo no longer caps the crate's lints.

use super::diagnostic::Diagnostic;
use super::library::HEADING;
use crate::base::text::spliced;
use std::collections::BTreeSet;
use std::ops::Range;

const PRIVATE_REEXPORT: &str = "E0365";

/// Returns `text` with the errors in the bytes `library` fixed, or `None` if no fix is known.
pub fn apply_compiler_fixes(
    text: &str,
    library: Range<usize>,
    diagnostics: &[Diagnostic],
) -> Option<String> {
    let is_inside = |bytes: &Range<usize>| library.contains(&bytes.start);
    let mut edits = Vec::new();
    let mut lints = BTreeSet::new();
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
    for error in errors.filter(|error| error.places.iter().any(is_inside)) {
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
    // A lint that is allowed already gains nothing from a second attribute.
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
