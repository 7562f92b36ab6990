//! A Java source's names, the classes beside it that it uses, and all of them as one file.

use super::curly::{Dialect, Kind, tokens};
use super::squeeze::Squeezed;
use crate::base::text::spliced;
use std::collections::BTreeSet;
use std::ops::Range;

const DECLARES: [&str; 4] = ["class", "record", "enum", "interface"];

struct Word<'a> {
    text: &'a str,
    bytes: Range<usize>,
    /// How many brackets it is in.
    depth: usize,
}

fn words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut depth = 0usize;
    for token in tokens(text.as_bytes(), Dialect::Java) {
        if !matches!(token.kind, Kind::Space | Kind::LineEnd) {
            let text = &text[token.bytes.clone()];
            depth = depth.saturating_sub(usize::from(matches!(text, "}" | ")")));
            words.push(Word { text, bytes: token.bytes, depth });
            depth += usize::from(matches!(text, "{" | "("));
        }
    }
    words
}

/// Each `package` or `import`, as `keyword` says: its bytes, and the name in it.
fn statements(words: &[Word], keyword: &str) -> Vec<(Range<usize>, String)> {
    let statement = |words: &[Word]| {
        let [first, name @ .., last] = words else { return None };
        let name = name.iter().map(|word| word.text).filter(|&word| word != "static");
        (first.text == keyword).then(|| (first.bytes.start..last.bytes.end, name.collect()))
    };
    words.split_inclusive(|word| word.text == ";").filter_map(statement).collect()
}

/// The class that has `main`, and the public one.
fn classes(text: &str) -> [Option<&str>; 2] {
    let mut public = None;
    let mut main = None;
    let mut class = "Main";
    let mut is_public = false;
    for pair in words(text).windows(2) {
        match (pair[0].depth, pair[0].text) {
            (0, "public") => is_public = true,
            (0, word) if DECLARES.contains(&word) => class = pair[1].text,
            (0, "{") => public = public.or(std::mem::take(&mut is_public).then_some(class)),
            (1, "void") if pair[1].text == "main" => main = main.or(Some(class)),
            _ => {}
        }
    }
    [main, public]
}

/// The file name that `javac` insists on, and the class that has `main`.
pub fn names(text: &str) -> (String, String) {
    let [main, public] = classes(text);
    let package = statements(&words(text), "package").pop();
    let package = package.map_or(String::new(), |(_, name)| name + ".");
    let name = |class: Option<&str>| {
        class
            .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
            .unwrap_or("Main")
            .to_string()
    };
    (format!("{}.java", name(public.or(main))), package + &name(main.or(public)))
}

/// The files that the names in the source called `name` could mean.
pub fn imports(name: &str, text: &str) -> Vec<String> {
    let words = words(text);
    let mut used: BTreeSet<&str> = words.iter().map(|word| word.text).collect();
    used.retain(|word| word.starts_with(char::is_uppercase));
    for pair in words.windows(2).filter(|pair| DECLARES.contains(&pair[0].text)) {
        used.remove(pair[1].text);
    }
    let mut folders = vec![name[..name.rfind('/').map_or(0, |end| end + 1)].to_string()];
    for (_, import) in statements(&words, "import") {
        let packages = import.split('.').take_while(|part| part.starts_with(char::is_lowercase));
        folders.push(packages.flat_map(|part| [part, "/"]).collect());
    }
    let files =
        folders.iter().map(|folder| used.iter().map(move |it| format!("{folder}{it}.java")));
    files.flatten().collect()
}

/// A `B` in `user` may be a variable, while the `B.java` beside it solves the next problem.
pub fn is_used_by(user: &str, text: &str) -> bool {
    let [Some(class), _] = classes(text) else { return true };
    let words = words(user);
    let mut uses = words.windows(3).filter(|around| around[1].text == class);
    // A variable is declared somewhere, with no dot after it.
    uses.clone().any(|around| around[0].text == "new")
        || uses.all(|around| around[2].text == "." || around[0].text == ".")
}

/// The classes of `others` after those of `text`, in its package.
pub fn joined(text: &str, others: &[(String, String)]) -> String {
    let packages = others.iter().flat_map(|(_, text)| statements(&words(text), "package"));
    let packages: Vec<String> = packages.map(|(_, name)| name + ".").collect();
    let mut head = Vec::new();
    let mut body = String::new();
    for (index, text) in [text].into_iter().chain(others.iter().map(|it| &*it.1)).enumerate() {
        let words = words(text);
        let mut cuts = Vec::new();
        for keyword in ["package", "import"] {
            for (bytes, name) in statements(&words, keyword) {
                let is_kept = match keyword {
                    "package" => index == 0,
                    _ => !packages.iter().any(|package| name.starts_with(package)),
                };
                if is_kept && !head.contains(&&text[bytes.clone()]) {
                    head.push(&text[bytes.clone()]);
                }
                cuts.push(bytes);
            }
        }
        let public = words.windows(2).filter(|it| (it[0].depth, it[0].text) == (0, "public"));
        cuts.extend(public.filter(|_| index > 0).map(|it| it[0].bytes.start..it[1].bytes.start));
        let cuts = cuts.into_iter().map(|bytes| (bytes, String::new()));
        body += &format!("\n{}\n", spliced(text, cuts.collect()).trim());
    }
    format!("{}\n{body}", head.join("\n")).trim_start().to_string()
}

/// Without comments and needless spaces.
pub fn stripped(text: &str) -> String {
    let mut out = Squeezed::default();
    let mut done = 0;
    for word in words(text) {
        out.push(word.text, word.bytes.start > done);
        done = word.bytes.end;
    }
    out.finish()
}
