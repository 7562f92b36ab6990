use crate::support::{Place, Ran, has};
use std::process::Command;

const RUN: &str = "rustc --edition=2021 main.rs && ./main";
const MAIN: &str = "fn main() { println!(\"{}\", maths::answer()); }";

/// `rest` ends the package's table.
pub fn add_package(place: &Place, folder: &str, name: &str, rest: &str, library: &str) {
    let head = format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\nedition = \"2021\"\n");
    place.write(&format!("{folder}/Cargo.toml"), head + rest);
    place.write(&format!("{folder}/src/lib.rs"), library);
}

/// A workspace whose `p` has to print 42.
pub fn depending_on(dependency: &str) -> Place {
    let place = Place::new();
    let manifest = place.read("solutions/Cargo.toml");
    let dependency = format!("[dependencies]\n{dependency}");
    place.write("solutions/Cargo.toml", manifest.replace("[dependencies]", &dependency));
    place.write("problems/p/main.rs", MAIN).case("1", "", "42");
    place
}

/// A folder stands in for the registry, which has `maths`.
fn with_registry() -> Place {
    let place = depending_on("maths = \"1\"");
    place.write(
        ".cargo/config.toml",
        "[source.crates-io]\nreplace-with = \"own\"\n[source.own]\ndirectory = \"registry\"\n",
    );
    add_package(
        &place,
        "registry/maths",
        "maths",
        "license = \"MIT\"\n",
        "pub fn answer() -> u8 { 42 }",
    );
    place.write("registry/maths/.cargo-checksum.json", "{\"files\":{}}");
    place.write("registry/maths/LICENSE", "Copyright (c) 2026 The maths project\n");
    place
}

#[test]
fn a_path_crate_is_inlined_with_the_crates_and_features_that_cargo_gives_it() {
    let place = depending_on("maths-rs = { path = \"../maths\", features = [\"big\"] }");
    add_package(
        &place,
        "maths",
        "maths-rs",
        "[lib]\nname = \"maths\"\n[features]\nbig = []\n\
         [dependencies]\nsmall = { path = \"../digits\", package = \"digits\" }\n",
        "#[cfg(feature = \"big\")] pub fn answer() -> u8 { 6 * small::seven!() }\npub fn idle() {}",
    );
    let digits = "pub const N: u8 = 7;\n#[macro_export] macro_rules! seven { () => { $crate::N } }";
    add_package(&place, "digits", "digits", "", digits);
    place.check().gives("1", "AC", "");
    let (text, printed) = place.bundle_alone("", "main.rs", RUN);
    assert_eq!((printed.as_str(), text.contains("idle")), ("42\n", false));
    place.run("bundle p").never_says("must have");
    place.write("digits/src/lib.rs", digits.replace('7', "8")).check().exits(1);
    assert_eq!(place.bundle_alone("", "main.rs", RUN).1, "48\n");
}

#[test]
fn a_git_crate_is_inlined() {
    if !has("git") {
        return;
    }
    let library = Place::empty();
    add_package(&library, ".", "maths", "", "pub fn answer() -> u8 { 42 }");
    for command in ["init -q", "add .", "-c user.name=test -c user.email=test commit -qm library"] {
        Ran::of(Command::new("git").args(command.split(' ')).current_dir(&library.root)).exits(0);
    }
    let link = library.root.display().to_string().replace('\\', "/");
    let place =
        depending_on(&format!("maths = {{ git = \"file:///{}\" }}", link.trim_start_matches('/')));
    let ran = Ran::of(place.command("bundle p").env("CARGO_HOME", library.root.join("home")));
    place.write("alone/main.rs", ran.exits(0).stdout);
    assert_eq!(place.in_alone(RUN), "42\n");
}

#[test]
fn a_registry_crate_is_inlined_when_asked_or_when_the_judge_lacks_it() {
    let place = with_registry();
    place.run("bundle p").exits(0).says("must have these crates: maths 1.2.3").says("--inline");
    let (text, printed) = place.bundle_alone("--inline", "main.rs", RUN);
    assert_eq!(printed, "42\n");
    assert!(
        text.contains("// maths 1.2.3, MIT") && text.contains("// Copyright (c) 2026"),
        "{text}"
    );
    place.settings("source = \"https://codeforces.com/contest/1/problem/A\"");
    assert_eq!(place.bundle_alone("", "main.rs", RUN).0, text);
}

#[test]
fn a_crate_that_the_judge_has_is_left_to_it() {
    let place = with_registry();
    place.settings("source = \"https://judge.example.org/p/1\"").configure(
        "[workspace.metadata.harness.judges.Club]\nhosts = [\"example.org\"]\n\
         crates = [\"maths@2.0.0\"]\n",
    );
    let ran = place.run("bundle p --format json").exits(0).says("Club has maths 2.0.0");
    assert_eq!(
        (&ran.json()["source"], &ran.json()["crates"][0]),
        (&MAIN.into(), &"maths 1.2.3".into())
    );
    ran.says("maths@2.0.0`, or use --inline");

    let renamed = "maths_1 = { version = \"1\", package = \"maths\" }";
    let manifest = place.read("solutions/Cargo.toml").replace("maths = \"1\"", renamed);
    place.write("solutions/Cargo.toml", manifest);
    place.settings("source = \"https://judge.example.org/p/1\"\ncrates = [\"maths_1\"]");
    place.run("bundle p").exits(0).says("no other version in the problem's `crates`");
}

#[test]
fn what_a_build_script_writes_and_sets_is_carried() {
    let place = depending_on("maths = { path = \"../maths\" }");
    let library = "#[cfg(made)] include!(concat!(env!(\"OUT_DIR\"), \"/made.rs\"));";
    add_package(&place, "maths", "maths", "", library);
    place.write(
        "maths/build.rs",
        r#"fn main() {
            println!("cargo:rustc-cfg=made");
            let path = std::env::var("OUT_DIR").unwrap() + "/made.rs";
            std::fs::write(path, "pub fn answer() -> u8 { 42 }").unwrap();
        }"#,
    );
    assert_eq!(place.bundle_alone("", "main.rs", RUN).1, "42\n");
}

#[test]
fn a_procedural_macro_is_judged_and_named_with_the_cure() {
    let place = depending_on("maths = { path = \"../maths\" }");
    let library = "use proc_macro::TokenStream;
        #[proc_macro] pub fn answer(_: TokenStream) -> TokenStream { \"42\".parse().unwrap() }";
    add_package(&place, "maths", "maths", "[lib]\nproc-macro = true\n", library);
    place.write("problems/p/main.rs", MAIN.replace("answer", "answer!"));
    place.check().gives("1", "AC", "");
    place
        .run("bundle p")
        .exits(1)
        .says("maths 1.2.3 is a procedural macro")
        .says("help: write out");
}

#[test]
fn a_crate_of_an_older_edition_is_mended_by_the_compilers_own_fixes() {
    let place = depending_on("maths = { path = \"../maths\" }");
    add_package(&place, "maths", "maths", "", "pub fn answer() -> u8 { let gen = 42; gen }");
    place.settings("source = \"https://atcoder.jp/contests/a/tasks/b\"");
    assert_eq!(place.bundle_alone("", "main.rs", &RUN.replace("2021", "2024")).1, "42\n");
}

#[test]
fn a_crate_may_pass_on_another_as_its_own() {
    let place = depending_on("maths = { path = \"../maths\" }");
    let library = "pub use digits;\npub fn answer() -> u8 { crate::digits::N }";
    add_package(&place, "maths", "maths", "[dependencies]\ndigits.path = \"../digits\"", library);
    add_package(&place, "digits", "digits", "", "pub const N: u8 = 42;");
    assert_eq!(place.bundle_alone("", "main.rs", RUN).1, "42\n");
}

#[test]
fn what_a_needed_macro_call_is_given_stays_and_the_rest_still_goes() {
    let place = depending_on("maths = { path = \"../maths\" }");
    let library = "macro_rules! wrap { ($name:ident, $spare:ident) => {\n\
        pub struct $name(pub u8); impl $name { pub fn spare(&self) -> $spare { 0 } } } }\n\
        type Spare = u8;\nwrap!(Wrapped, Spare);\n\
        pub struct Maths;\nimpl Maths { pub fn get() -> u8 { Wrapped(42).0 } pub fn idle() {} }\n\
        pub fn answer() -> u8 { Maths::get() }";
    add_package(&place, "maths", "maths", "", library);
    let (text, printed) = place.bundle_alone("", "main.rs", RUN);
    assert_eq!((printed.as_str(), text.contains("idle")), ("42\n", false));
}

#[test]
fn a_crate_that_means_something_else_in_the_bundles_edition_is_warned_of() {
    let place = depending_on("maths = { path = \"../maths\" }");
    add_package(&place, "maths", "maths", "", "pub fn answer() -> u8 { 42 }");
    place.run("bundle p").exits(0).never_says("edition");
    let library = "pub fn answer() -> u8 {\n    let cell = std::cell::RefCell::new(Some(1));\n    \
        let n = if let None = *cell.borrow() { 0 } else { cell.try_borrow_mut().map_or(42, |_| 7) };\n    n\n}";
    place.write("maths/src/lib.rs", library).check().gives("1", "AC", "");
    let refused = place.run("bundle p").exits(1).says("the bundle gets WA");
    refused.says("edition 2021 and the bundle in 2024, in which some of it behaves differently");
    let library = "pub fn answer() -> u8 { Box::<[u8]>::from([42]).into_iter().map(|n| *n).sum() }";
    place.write("maths/src/lib.rs", library);
    place.run("bundle p").exits(1).says("may be why it does not compile");
}
