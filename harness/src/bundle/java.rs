//! Finds a Java source's main class and the local classes that it uses, and joins them in one file.

use super::Source;
use super::squeeze::Squeezed;
use crate::base::curly_syntax::{CurlyTokenKind, Dialect, tokens};
use crate::base::language::Family;
use crate::base::text::spliced;
use std::collections::BTreeSet;
use std::ops::Range;

const TYPE_KEYWORDS: [&str; 4] = ["class", "record", "enum", "interface"];

/// A token that is not a space or a comment.
struct JavaWord<'a> {
    text: &'a str,
    bytes: Range<usize>,
    /// The number of braces and parentheses that are open around it.
    depth: usize,
}

fn words(text: &str) -> Vec<JavaWord<'_>> {
    let mut words = Vec::new();
    let mut depth = 0usize;
    for token in tokens(text.as_bytes(), Dialect::Java) {
        if !matches!(token.kind, CurlyTokenKind::Space | CurlyTokenKind::LineEnd) {
            let text = &text[token.bytes.clone()];
            depth = depth.saturating_sub(usize::from(matches!(text, "}" | ")")));
            words.push(JavaWord { text, bytes: token.bytes, depth });
            depth += usize::from(matches!(text, "{" | "("));
        }
    }
    words
}

/// Finds the statements that start with `keyword`, which is `package` or `import`. Returns the
/// bytes of each, and the dotted name in it.
fn statements(words: &[JavaWord], keyword: &str) -> Vec<(Range<usize>, String)> {
    let statement = |words: &[JavaWord]| {
        let [first, name @ .., last] = words else { return None };
        let name = name.iter().map(|word| word.text).filter(|&word| word != "static");
        (first.text == keyword).then(|| (first.bytes.start..last.bytes.end, name.collect()))
    };
    words.split_inclusive(|word| word.text == ";").filter_map(statement).collect()
}

/// The top-level classes of a file that decide its names.
struct Classes<'a> {
    /// The first that has a `main` method.
    main: Option<&'a str>,
    public: Option<&'a str>,
}

fn classes(text: &str) -> Classes<'_> {
    let mut public = None;
    let mut main = None;
    let mut class = "Main";
    let mut is_public = false;
    for pair in words(text).windows(2) {
        match (pair[0].depth, pair[0].text) {
            (0, "public") => is_public = true,
            (0, word) if TYPE_KEYWORDS.contains(&word) => class = pair[1].text,
            (0, "{") => public = public.or(std::mem::take(&mut is_public).then_some(class)),
            (1, "void") if pair[1].text == "main" => main = main.or(Some(class)),
            _ => {}
        }
    }
    Classes { main, public }
}

/// Returns the file name that `javac` requires, and the full name of the class that has `main`.
pub fn file_and_main_class(text: &str) -> (String, String) {
    let Classes { main, public } = classes(text);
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

/// Lists the files that could hold the classes that the source called `name` mentions.
pub fn imports(name: &str, text: &str) -> Vec<String> {
    let words = words(text);
    let mut used: BTreeSet<&str> = words.iter().map(|word| word.text).collect();
    used.retain(|word| word.starts_with(char::is_uppercase));
    for pair in words.windows(2).filter(|pair| TYPE_KEYWORDS.contains(&pair[0].text)) {
        used.remove(pair[1].text);
    }
    // A class that is imported from the standard library hides one beside the source.
    let imported = statements(&words, "import");
    for (_, import) in imported.iter().filter(|(_, import)| import.starts_with("java.")) {
        used.remove(simple_name(import));
    }
    let mut folders = vec![name[..name.rfind('/').map_or(0, |end| end + 1)].to_string()];
    for (_, import) in imported {
        let packages = import.split('.').take_while(|part| part.starts_with(char::is_lowercase));
        folders.push(packages.flat_map(|part| [part, "/"]).collect());
    }
    let files =
        folders.iter().map(|folder| used.iter().map(move |class| format!("{folder}{class}.java")));
    files.flatten().collect()
}

/// Whether the source `user` really uses the class in `text`. This is in doubt only if that class
/// has a `main`: a `B` in `user` may be a variable, while `B.java` solves the next problem.
pub fn is_used_by(user: &str, text: &str) -> bool {
    let Some(class) = classes(text).main else { return true };
    let words = words(user);
    let mut uses = words.windows(3).filter(|triple| triple[1].text == class);
    // A variable would be declared somewhere, and there its name has no dot next to it.
    uses.clone().any(|triple| triple[0].text == "new")
        || uses.all(|triple| triple[2].text == "." || triple[0].text == ".")
}

/// Appends the classes of `others` to `text`. They move into its package and stop being public,
/// and all imports go to the top. An import by name would then hold for every file, so one that
/// could change another file's meaning is replaced by writing the name in full.
pub fn joined(text: &str, others: &[(String, String)]) -> String {
    let packages = others.iter().flat_map(|(_, text)| statements(&words(text), "package"));
    let packages: Vec<String> = packages.map(|(_, name)| name + ".").collect();
    let mut head = Vec::new();
    let mut body = String::new();
    let texts = [text].into_iter().chain(others.iter().map(|(_, text)| text.as_str()));
    for (index, text) in texts.clone().enumerate() {
        let words = words(text);
        let mut cuts = Vec::new();
        let mut full_names = Vec::new();
        for keyword in ["package", "import"] {
            for (bytes, name) in statements(&words, keyword) {
                let is_kept = match keyword {
                    "package" => index == 0,
                    _ => !packages.iter().any(|package| name.starts_with(package)),
                };
                if keyword == "import"
                    && is_kept
                    && texts.clone().any(|other| hides_a_name(&name, other))
                {
                    full_names.extend(written_in_full(&words, &name));
                } else if is_kept && !head.contains(&&text[bytes.clone()]) {
                    head.push(&text[bytes.clone()]);
                }
                cuts.push(bytes);
            }
        }
        if index > 0 {
            cuts.extend(public_modifiers(&words));
        }
        let cuts = cuts.into_iter().map(|bytes| (bytes, String::new()));
        body += &format!("\n{}\n", spliced(text, cuts.chain(full_names).collect()).trim());
    }
    format!("{}\n{body}", head.join("\n")).trim_start().to_string()
}

/// The last part of a dotted name.
fn simple_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Whether `import` could give another meaning to a name that `text` uses without importing it so.
fn hides_a_name(import: &str, text: &str) -> bool {
    let name = simple_name(import);
    let whole_package = format!("{}*", &import[..import.len() - name.len()]);
    let words = words(text);
    let imports = statements(&words, "import");
    let is_shared = imports.iter().any(|(_, other)| other == import || *other == whole_package);
    name != "*" && !is_shared && words.iter().any(|word| word.text == name)
}

/// The edits that replace each use of the name that `import` brings in with its full name.
fn written_in_full(words: &[JavaWord], import: &str) -> Vec<(Range<usize>, String)> {
    let is_use = |pair: &&[JavaWord]| pair[0].text != "." && pair[1].text == simple_name(import);
    words
        .windows(2)
        .filter(is_use)
        .map(|pair| (pair[1].bytes.clone(), import.to_string()))
        .collect()
}

impl Source {
    /// Makes a Java file fit for a judge that runs the class `wanted`, in no package. An empty name
    /// asks for nothing. A class is added to call the user's `main`: renaming the user's class
    /// could change what the program does.
    pub fn start_java_in(&mut self, wanted: &str) {
        if self.language.family != Family::Java || wanted.is_empty() {
            return;
        }
        let main = simple_name(&self.class);
        let words = words(&self.text);
        let mut edits = Vec::new();
        for (bytes, package) in statements(&words, "package") {
            let prefixes = package_prefixes(&words, &package);
            edits.extend(prefixes.into_iter().chain([bytes]).map(|bytes| (bytes, String::new())));
        }
        if main != wanted || classes(&self.text).public.is_some_and(|public| public != wanted) {
            edits.extend(public_modifiers(&words).map(|bytes| (bytes, String::new())));
        }
        let mut launcher = String::new();
        if main != wanted {
            // The name is needed for the new class, so whatever has it now gets another.
            let namesakes = words.iter().filter(|word| word.text == wanted);
            edits.extend(namesakes.map(|word| (word.bytes.clone(), format!("{wanted}$"))));
            launcher = format!(
                "\npublic class {wanted} {{\n    public static void main(String[] arguments) \
                 throws Throwable {{\n        {main}.main(arguments);\n    }}\n}}\n"
            );
        }
        self.text = spliced(&self.text, edits).trim_start().to_string() + &launcher;
        self.user_length = self.text.len();
        self.name = format!("{wanted}.java");
        self.class = wanted.to_string();
    }
}

/// The bytes of each `public` before a top-level class, with the space that follows it.
fn public_modifiers(words: &[JavaWord]) -> impl Iterator<Item = Range<usize>> {
    let pairs = words.windows(2).filter(|pair| pair[0].depth == 0 && pair[0].text == "public");
    pairs.map(|pair| pair[0].bytes.start..pair[1].bytes.start)
}

/// The bytes of each `package.` before the name of one of the file's own classes.
fn package_prefixes(words: &[JavaWord], package: &str) -> Vec<Range<usize>> {
    let prefix: Vec<&str> = package.split('.').flat_map(|part| [part, "."]).collect();
    let is_class = |name: &str| {
        words.windows(2).any(|pair| TYPE_KEYWORDS.contains(&pair[0].text) && pair[1].text == name)
    };
    let qualified = words.windows(prefix.len() + 1).filter_map(|run| {
        let (class, start) = run.split_last()?;
        let has_prefix = start.iter().map(|word| word.text).eq(prefix.iter().copied());
        (has_prefix && is_class(class.text)).then(|| run[0].bytes.start..class.bytes.start)
    });
    qualified.collect()
}

/// Returns `text` without comments and needless spaces.
pub fn stripped(text: &str) -> String {
    let mut out = Squeezed::default();
    let mut done = 0;
    for word in words(text) {
        out.push(word.text, word.bytes.start > done);
        done = word.bytes.end;
    }
    out.finish()
}
