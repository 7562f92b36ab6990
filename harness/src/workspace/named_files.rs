//! Reads from a solution's text which files it opens in place of the standard streams.

use super::FileName;
use std::collections::BTreeSet;

/// A line with one of these words may open a file.
const OPENERS: [&str; 7] =
    ["open", "fstream", "File::create", "FileReader", "FileWriter", "PrintWriter", "new File"];
/// With one of these words, the file is written.
const WRITING: [&str; 7] = ["\"w", "'w", "stdout", "ofstream", "create", "Writer", "Output"];
/// What follows one of these words may not run.
const CONDITIONS: [&str; 6] = ["if ", "if(", "else", "elif ", "} else", "try:"];

#[derive(Clone, Debug, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// The one file that `text` always reads, and the one that it always writes.
    pub fn opened_by(text: &str) -> NamedFiles {
        NamedFiles::in_lines(&code_lines(text, false))
    }

    /// Whether `text` opens such files only where `ONLINE_JUDGE` is not defined.
    pub fn are_opened_only_at_home(text: &str) -> bool {
        NamedFiles::opened_by(text).is_empty()
            && !NamedFiles::in_lines(&code_lines(text, true)).is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }

    fn in_lines(lines: &[&str]) -> NamedFiles {
        let mut inputs = BTreeSet::new();
        let mut outputs = BTreeSet::new();
        let mut function = None;
        for (index, line) in lines.iter().enumerate() {
            if line.starts_with(char::is_alphabetic) {
                function = defined_function(line);
            }
            for statement in line.split(';').filter(|statement| opens_a_file(statement)) {
                let Some(name) = file_name(statement, function, lines) else { continue };
                if is_conditional(line, &lines[..index]) {
                    continue;
                }
                let without_name = statement.replace(&name, "");
                let is_written = WRITING.iter().any(|word| without_name.contains(word))
                    || name.ends_with(".out")
                    || name == "output.txt";
                if is_written { &mut outputs } else { &mut inputs }.insert(name);
            }
        }
        let only = |mut names: BTreeSet<String>| names.pop_first().filter(|_| names.is_empty());
        NamedFiles { input: only(inputs), output: only(outputs) }
    }
}

fn opens_a_file(statement: &str) -> bool {
    let before_name = statement.split(['"', '\'']).next().unwrap_or_default();
    OPENERS.iter().any(|word| before_name.contains(word)) && !statement.contains("stderr")
}

/// Whether `line`, or the line among those `above` that it is indented under, states a condition.
fn is_conditional(line: &str, above: &[&str]) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_outer = |outer: &&str| !matches!(outer.trim(), "" | "{") && indent(outer) < indent(line);
    let outer = above.iter().copied().rfind(is_outer);
    outer
        .into_iter()
        .chain([line])
        .filter(|line| !line.contains("__main__"))
        .any(|line| CONDITIONS.iter().any(|word| line.trim_start().starts_with(word)))
}

/// The name of the function whose definition starts on this line, which is not indented.
fn defined_function(line: &str) -> Option<&str> {
    let (head, _) = line.split_once('(')?;
    let is_definition = !line.trim_end().ends_with(';') && !head.contains('=');
    let name = head.trim_end().rsplit_once(' ')?.1;
    (is_definition && !["main", "open"].contains(&name)).then_some(name)
}

/// The name of the file that `statement` opens, unless its `function` is never called. A name that
/// is only an extension is completed by the call, as in `setIO("cows")`.
fn file_name(statement: &str, function: Option<&str>, lines: &[&str]) -> Option<String> {
    let literal = statement.split(['"', '\'']).nth(1)?;
    let calls = function.map(|name| {
        let uses = lines
            .iter()
            .filter(|line| defined_function(line) != Some(name) || line.starts_with([' ', '\t']));
        Vec::from_iter(uses.filter_map(|line| Some(line.split_once(name)?.1)))
    });
    if calls.as_ref().is_some_and(Vec::is_empty) {
        return None;
    }
    let stem = if literal.starts_with('.') {
        calls?.iter().find_map(|call| call.strip_prefix("(\"")?.split('"').next())?
    } else {
        ""
    };
    let name = format!("{stem}{literal}");
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
    (is_plain && name.find('.') > Some(0) && FileName::new(&name).is_ok()).then_some(name)
}

/// The lines without comments and without what the preprocessor may skip. With `is_at_home`, those
/// under `#ifndef ONLINE_JUDGE` stay.
fn code_lines(text: &str, is_at_home: bool) -> Vec<&str> {
    let mut conditions: Vec<bool> = Vec::new();
    let mut is_in_comment = false;
    let mut lines = Vec::new();
    for line in text.lines() {
        let line = line.split("//").next().unwrap_or_default();
        let code = if is_in_comment { "" } else { line.split("/*").next().unwrap_or_default() };
        if line.contains("/*") || line.contains("*/") {
            is_in_comment = line.rfind("/*") > line.rfind("*/");
        }
        let directive = code.trim_start().strip_prefix('#');
        match directive.map(|rest| rest.split_whitespace().collect::<String>()) {
            Some(words)
                if words.starts_with("ifndef")
                    || words.starts_with("ifdef")
                    || code.contains("#if") =>
            {
                let asks_for_home = words.starts_with("ifndef") || words.starts_with("if!");
                conditions.push(is_at_home && asks_for_home && words.contains("ONLINE_JUDGE"));
            }
            Some(words) if words.starts_with("endif") => _ = conditions.pop(),
            Some(words) if words.starts_with("el") => conditions.fill(false),
            None if !conditions.contains(&false) => lines.push(code),
            _ => {}
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::NamedFiles;

    #[test]
    fn only_files_that_are_really_opened_count() {
        let opens = "  freopen(\"a.in\", \"r\", stdin); freopen(\"a.out\", \"w\", stdout);\n";
        let by_stem = opens.replace("\"a.", "s + \".");
        for (text, opens_both) in [
            (format!("int main() {{\n{opens}}}"), true),
            ("ifstream fin (\"a.in\");\nofstream fout(\"a.out\");".to_string(), true),
            ("n = open('a.in').read()\nprint(n, file=open('a.out', 'w'))".to_string(), true),
            (format!("void io(string s) {{\n{by_stem}}}\nint main() {{\n  io(\"a\");\n}}"), true),
            (format!("void io(string s) {{\n{by_stem}}}\nint main() {{\n  io();\n}}"), false),
            (format!("void files() {{\n{opens}}}\nint main() {{\n  // files();\n}}"), false),
            (format!("int main() {{\n#ifdef LOCAL\n{opens}#endif\n}}"), false),
            ("if LOCAL:\n  sys.stdin = open('a.in')".to_string(), false),
            (format!("int main() {{\n/*\n{opens}*/\n//{opens}}}"), false),
        ] {
            let [input, output] = ["a.in", "a.out"].map(|name| opens_both.then(|| name.into()));
            assert_eq!(NamedFiles::opened_by(&text), NamedFiles { input, output }, "{text}");
        }
        assert_eq!(NamedFiles::opened_by("ifstream f(\"w.in\");").input.unwrap(), "w.in");
        assert!(NamedFiles::are_opened_only_at_home(&format!(
            "#ifndef ONLINE_JUDGE\n{opens}#endif"
        )));
    }
}
