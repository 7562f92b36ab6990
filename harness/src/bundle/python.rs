//! The modules that a Python source imports.

/// The files that a Python source's imports could mean.
pub fn imports(text: &str) -> Vec<String> {
    let lists = text.lines().filter_map(|line| {
        line.trim_start().strip_prefix("import ").or(line.trim_start().strip_prefix("from "))
    });
    let modules = lists
        .flat_map(|list| list.split(','))
        .filter_map(|module| module.split_whitespace().next());
    modules
        .filter(|module| module.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map(|module| format!("{module}.py"))
        .collect()
}
