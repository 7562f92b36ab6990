//! Every element and attribute of `problem.xml`, and how the importer handles it.

use crate::base::text::escape::brief;
use crate::workspace::{Draft, Note};
use roxmltree::Node;

/// An element's path, its attributes that are carried over, and those that affect no verdict.
/// The format has no published specification, so this list comes from real packages.
const CARRIED: &[(&str, &str, &str)] = &[
    ("", "short-name url", "revision"),
    ("names", "", ""),
    ("names/name", "language value", ""),
    ("tags", "", ""),
    ("tags/tag", "value", ""),
    ("statements", "", "latex-pdf-mode"),
    ("statements/statement", "language path type charset mathjax", ""),
    (
        "judging",
        "input-file output-file run-count treat-points-from-checker-as-percent",
        "cpu-name cpu-speed",
    ),
    ("judging/testset", "name", ""),
    ("judging/testset/time-limit", "", ""),
    ("judging/testset/memory-limit", "", ""),
    ("judging/testset/test-count", "", ""),
    ("judging/testset/input-path-pattern", "", ""),
    ("judging/testset/answer-path-pattern", "", ""),
    ("judging/testset/tests", "", ""),
    ("judging/testset/tests/test", "method cmd from-file sample points group", "description"),
    ("files", "", ""),
    ("files/resources", "", ""),
    ("files/resources/file", "path type for-types", ""),
    ("files/executables", "", ""),
    ("files/executables/executable", "", ""),
    ("assets", "", ""),
    ("assets/checker", "name type", ""),
    ("assets/interactor", "", ""),
    ("assets/validators", "", ""),
    ("assets/validators/validator", "", ""),
    ("assets/solutions", "", ""),
    ("assets/solutions/solution", "tag", "note"),
];

/// Elements that affect no verdict, and nor does anything inside them.
const HARMLESS: [&str; 10] = [
    "tutorials",
    "documents",
    "materials",
    "properties",
    "stresses",
    "files/attachments",
    "assets/checker/testset",
    "assets/validators/validator/testset",
    "judging/testset/groups",
    "assets/solutions/solution/extra-tags",
];

/// Elements that say where a program or its copies are, and when it is used.
const PROGRAM_DETAILS: [&str; 6] = ["source", "binary", "copy", "stages", "assets", "runs"];

/// Adds a note for all that is not carried over, in and below the element at `path`.
pub fn account_for(element: Node, path: &str, draft: &mut Draft) {
    let unknown =
        |key: &str| Note::UnknownKey { key: brief(key, 80), file: "problem.xml".to_string() };
    let Some((_, carried, harmless)) = CARRIED.iter().find(|(known, ..)| *known == path) else {
        if HARMLESS.contains(&path) {
            draft.leave_out_harmless(path.to_string());
        } else if path == "assets/scorer" {
            draft.leave_out(
                "the scorer",
                Some("each case passes or fails, and AC needs all of them"),
            );
        } else if !PROGRAM_DETAILS.contains(&element.tag_name().name()) {
            draft.note(unknown(path));
        }
        return;
    };
    for attribute in element.attributes() {
        let is_in = |list: &str| list.split(' ').any(|name| name == attribute.name());
        if is_in(harmless) {
            draft.leave_out_harmless(attribute.name().to_string());
        } else if !is_in(carried) {
            draft.note(unknown(&format!("{path}@{}", attribute.name())));
        }
    }
    for child in element.children().filter(Node::is_element) {
        let path = format!("{path}/{}", child.tag_name().name());
        account_for(child, path.trim_start_matches('/'), draft);
    }
}
