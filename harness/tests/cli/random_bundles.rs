//! A property, on seeded random programs: a pruned and stripped bundle prints what the plain
//! program prints. The problems have no cases, so `bundle` cannot notice a fault and fall back.

use crate::support::{Place, has};
use fastrand::Rng;

/// No file fits this limit, so each is stripped.
const ALWAYS_STRIPPED: &str = "source_limit = '1B'";

/// A module's text, and the statement that uses it. `#` stands for the module's number, and `@` for
/// that of an earlier module. Every module also has a type `Item#`, and a function `value`.
const PARTS: [(&str, &str); 10] = [
    ("pub fn twice() -> u32 { 2 * super::m@::value() }", "show(m#::twice());"),
    (
        "pub type Alias = Item#; pub mod effects { impl Drop for super::Alias {
            fn drop(&mut self) { println!(\"drop {}\", self.0) } } }",
        "let _kept# = m#::Item#(#);",
    ),
    (
        "pub trait Double# { fn double#(self) -> u32; }
        impl Double# for u32 { fn double#(self) -> u32 { self * 2 } }",
        "{ use m#::*; show(21u32.double#()); }",
    ),
    (
        "pub trait Name { fn name(&self) -> u32 { 0 } } pub struct Plain; impl Name for Plain {}
        impl Name for Item# { fn name(&self) -> u32 { self.0 } }",
        "show(m#::Name::name(&m#::Item#(#)) + m#::Name::name(&m#::Plain));",
    ),
    (
        "mod shown { impl std::fmt::Display for super::Item# {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(out, \"<{}>\", self.0) } } }",
        "show(m#::Item#(#));",
    ),
    (
        "impl std::ops::Deref for Item# {
            type Target = u32; fn deref(&self) -> &u32 { &self.0 } }
        impl Item# { pub fn count_ones(&self) -> u32 { 99 } }",
        "show(m#::Item#(#).count_ones() + m#::Item#(#).trailing_zeros());",
    ),
    (
        "#[macro_export] macro_rules! quote# { ($($text:tt)*) => { stringify!($($text)*) } }",
        "show(solutions::quote#!(a  + b . c [ # ] - -1));",
    ),
    (
        "#[macro_export] macro_rules! more# { ($n:expr) => { $n + $crate::m@::value() } }",
        "show(solutions::more#!(#));",
    ),
    (
        "pub const WIDTH: usize = #; pub fn padded() -> String { format!(\"{:>WIDTH$} // x\", 1) }",
        "show(m#::padded());",
    ),
    (
        "impl Default for Item# { fn default() -> Self { Item#(super::m@::value()) } }",
        "show(Option::<m#::Item#>::None.unwrap_or_default().0);",
    ),
];

/// A library, and a solution that uses about half of its modules.
fn rust_program(rng: &mut Rng) -> (String, String) {
    let mut library = "pub mod m0 { pub fn value() -> u32 { 1 } }\n".to_string();
    let mut main = "use solutions::*;
        fn show(value: impl std::fmt::Display) { println!(\"{value}\") }
        fn main() {\n"
        .to_string();
    for number in 1..=40 {
        let earlier = rng.usize(..number).to_string();
        let fill = |text: &str| {
            text.replace('#', &number.to_string())
                .replace(&format!("{number}[macro_export]"), "#[macro_export]")
                .replace('@', &earlier)
        };
        let (items, statement) = PARTS[rng.usize(..PARTS.len())];
        let common = "pub struct Item#(pub u32); // A comment.
            pub fn value() -> u32 { super::m@::value() + # } pub fn never_called() {}";
        library += &fill(&format!("pub mod m# {{ {common}\n{items} }}\n"));
        if rng.bool() {
            main += &fill(statement);
        }
    }
    (library, main + "}\n")
}

#[test]
fn a_rust_bundle_prints_what_the_solution_and_its_library_print() {
    for seed in 0..3 {
        let (library, main) = rust_program(&mut Rng::with_seed(seed));
        let place = Place::new();
        place.write("solutions/src/lib.rs", &library).write("alone/solutions.rs", library);
        place.write("problems/p/main.rs", &main).write("alone/plain.rs", main);
        let plain = place.in_alone(
            "rustc --edition=2024 --crate-type=lib solutions.rs && \
             rustc --edition=2024 --extern=solutions=libsolutions.rlib plain.rs && ./plain",
        );
        let build = "rustc --edition=2024 main.rs && ./main";
        let (text, printed) = place.settings(ALWAYS_STRIPPED).bundle_alone("", "main.rs", build);
        assert!(plain.lines().count() >= 10, "seed {seed} prints too little: {plain}");
        assert!(!text.contains("never_called") && !text.contains("A comment"), "{text}");
        assert_eq!(printed, plain, "seed {seed}");
    }
}

/// An integer expression, with random spaces and comments between its tokens.
fn cpp_expression(rng: &mut Rng, depth: u32) -> String {
    let gap = [" ", "  ", " /* c */ ", "\n", " // c\n"][rng.usize(..5)];
    if depth == 0 {
        return ["0xFE", "0x1e", "7", "n", "1'0", "'e'", "sizeof n", "*p"][rng.usize(..8)].into();
    }
    let left = cpp_expression(rng, depth - 1);
    let right = cpp_expression(rng, depth - 1);
    match rng.usize(..6) {
        0 => format!("({gap}{left}{gap})"),
        1 => format!("{left}{gap}-{gap}-{gap}{right}"),
        2 => format!("{left}{gap}+{gap}+{gap}{right}"),
        3 => format!("{left}{gap}/{gap}*p"),
        _ => format!("{left}{gap}{}{gap}{right}", ["+", "-", "&", "|", "<"][rng.usize(..5)]),
    }
}

#[test]
fn a_stripped_cpp_file_prints_what_the_solution_prints() {
    if !has("g++") {
        return;
    }
    let mut rng = Rng::with_seed(1);
    let mut source = "#include <cstdio>\n#define TEXT(x) #x\n\
        #define SHOW(x) printf(\"%s = %ld\\n\", TEXT(x), long(x))\n\
        int main() { int n = 3, *p = &n;\n"
        .to_string();
    for _ in 0..300 {
        let expression = cpp_expression(&mut rng, 3);
        source += &match rng.bool() {
            true => format!("SHOW({expression});\n"),
            false => format!("printf(\"%ld\\n\", long({expression}));\n"),
        };
    }
    source += "}\n";
    let place = Place::new();
    place.write("problems/p/main.cpp", &source).write("alone/plain.cpp", source);
    let plain = place.in_alone("g++ -std=gnu++20 -w plain.cpp -o plain && ./plain");
    let build = "g++ -std=gnu++20 -w main.cpp -o main && ./main";
    let (text, printed) = place.settings(ALWAYS_STRIPPED).bundle_alone("", "main.cpp", build);
    assert!(!text.contains("/* c */"), "it was not stripped");
    assert_eq!((printed.lines().count(), printed), (300, plain));
}
