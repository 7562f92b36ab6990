//! The files that a new workspace and a new problem start from.

use super::Workspace;
use crate::files;
use crate::paths::shown;
use crate::text::escape::visible;
use anyhow::{Result, ensure};
use std::path::Path;

const SOLUTION_TEMPLATE: &str = include_str!("../../template/template.rs.in");

const WORKSPACE_FILES: [(&str, &str); 13] = [
    (".gitignore", "/target\n"),
    ("solutions/Cargo.toml", include_str!("../../template/solutions.toml.in")),
    ("solutions/template.rs", SOLUTION_TEMPLATE),
    ("solutions/src/lib.rs", include_str!("../../template/library/lib.rs")),
    ("solutions/src/input.rs", include_str!("../../template/library/input.rs")),
    ("solutions/src/output.rs", include_str!("../../template/library/output.rs")),
    ("solutions/src/random.rs", include_str!("../../template/library/random.rs")),
    ("solutions/src/jury.rs", include_str!("../../template/library/jury.rs")),
    ("solutions/src/leetcode.rs", include_str!("../../template/library/leetcode/mod.rs")),
    ("solutions/src/leetcode/call.rs", include_str!("../../template/library/leetcode/call.rs")),
    ("solutions/src/leetcode/nodes.rs", include_str!("../../template/library/leetcode/nodes.rs")),
    ("solutions/src/leetcode/text.rs", include_str!("../../template/library/leetcode/text.rs")),
    // Last, since it is what makes the folder a workspace.
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
];

/// Makes `folder` a workspace. Files that are there stay as they are.
pub fn workspace(folder: &Path) -> Result<()> {
    let manifest = folder.join("Cargo.toml");
    ensure!(
        !manifest.exists(),
        "{} already exists, and is left as it is\n  help: name a new or empty folder",
        shown(&manifest)
    );
    for (name, text) in WORKSPACE_FILES {
        files::create(&folder.join(name), &text.into())?;
    }
    Ok(std::fs::create_dir_all(folder.join("problems"))?)
}

/// A blank solution from the workspace's template. A line whose variable has no value is left out.
pub fn solution(workspace: &Workspace, title: &str, link: Option<&str>) -> Result<String> {
    let path = workspace.root.join("solutions/template.rs");
    let template =
        if path.exists() { files::read_source(&path)? } else { SOLUTION_TEMPLATE.to_string() };
    let is_bare = |line: &str| {
        link.is_none()
            && line.trim_start().starts_with("//")
            && line.contains("{{url}}")
            && !line.contains("{{title}}")
    };
    let fill = |line: &str| {
        line.replace("{{title}}", &inert(title))
            .replace("{{url}}", &inert(link.unwrap_or_default()))
    };
    Ok(template.split_inclusive('\n').filter(|line| !is_bare(line)).map(fill).collect())
}

/// Text that can end neither a comment nor a string.
fn inert(text: &str) -> String {
    let text = visible(text.split_whitespace().collect::<Vec<_>>().join(" "));
    text.replace('\\', "/")
        .replace('"', "'")
        .replace("*/", "* /")
        .replace("/*", "/ *")
        .replace('{', "(")
        .replace('}', ")")
}

/// A statement that holds only the title and the link.
pub fn statement(title: &str, link: Option<&str>) -> String {
    let escape = |c: char| "\\`*_<>[]$#&".contains(c).then_some('\\').into_iter().chain([c]);
    let title: String = visible(title.trim()).chars().flat_map(escape).collect();
    let link = link.map(|link| {
        format!(
            "\nSource: <{}>\n",
            visible(link).replace('>', "%3E").replace('<', "%3C").replace(' ', "%20")
        )
    });
    format!("# {title}\n{}", link.unwrap_or_default())
}
