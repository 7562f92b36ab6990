//! What a Java source says of its own names.

use crate::rust_syntax::Syntax;

/// The file name that `javac` insists on, and the class that has `main`. Java's brackets,
/// comments and strings are near enough to Rust's for one lexer to serve.
pub fn names(text: &str) -> (String, String) {
    let syntax = Syntax::new(text.to_string());
    let (mut public, mut main, mut class, mut is_public) = (None, None, "Main", false);
    for index in syntax.outer(syntax.all()) {
        match syntax.at(index) {
            "public" => is_public = true,
            "class" | "record" | "enum" | "interface" => class = syntax.at(index + 1),
            "{" => {
                public = public.or(std::mem::take(&mut is_public).then_some(class));
                let has_main = syntax
                    .outer(syntax.inside(index))
                    .any(|at| syntax.at(at) == "main" && syntax.before(at, 1) == "void");
                main = main.or(has_main.then_some(class));
            }
            _ => {}
        }
    }
    let package: String = (1..syntax.all().end)
        .map(|index| syntax.at(index))
        .take_while(|&word| word != ";")
        .collect();
    let package = if syntax.at(0) == "package" { package + "." } else { String::new() };
    let name = |class: Option<&str>| {
        class
            .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
            .unwrap_or("Main")
            .to_string()
    };
    (format!("{}.java", name(public.or(main))), package + &name(main.or(public)))
}
