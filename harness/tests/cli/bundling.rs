use crate::support::{Place, Ran};
use std::process::Command;

/// The bundle of `p`, once it has compiled with nothing beside it.
fn bundle(place: &Place) -> String {
    let text = place.run("bundle p").exits(0).stdout;
    place.write("alone/main.rs", &text);
    Ran::of(
        Command::new("rustc")
            .args(["--edition=2021", "--emit=metadata", "main.rs"])
            .current_dir(place.root.join("alone")),
    )
    .exits(0);
    text
}

#[test]
fn local_modules_are_bundled_and_panics_point_into_them() {
    let place = Place::copy_of("testdata/solutions/with_modules");
    place.case("1", "2", "103 solutions::jury::Checker").case("2", "9", "");
    place.check().gives("1", "AC", "").gives("2", "RE", "problems/p/util/table.rs:2:");
    let text = bundle(&place);
    assert_eq!(
        text.lines().skip(2).take(8).collect::<Vec<_>>(),
        place.read("problems/p/main.rs").lines().skip(2).collect::<Vec<_>>()
    );
    assert!(
        !text.contains("mod jury") && !text.contains("mod random") && !text.contains("mod output")
    );
    place
        .write("problems/p/util/table.rs", "\npub fn at(index: usize) -> u32 { index }\n")
        .run("check p")
        .says("util/table.rs:2:")
        .says(" 2 | pub fn at");
}

#[test]
fn a_solution_without_the_library_is_its_own_bundle() {
    let place = Place::with("solutions/sum.rs");
    assert_eq!(bundle(&place), place.read("problems/p/main.rs"));
}

#[test]
fn the_users_own_library_modules_bundle_when_used() {
    let place = Place::new();
    let additions =
        "pub mod graph;\npub mod unused;\nmod macros;\nmod extra;\nmod bits;\npub use bits::*;\n";
    place.write("solutions/src/lib.rs", place.read("solutions/src/lib.rs") + additions);
    place
        .write("solutions/src/graph/mod.rs", "pub mod sets;\npub mod flow;\n")
        .write("solutions/src/graph/flow.rs", "pub struct Flow;");
    place.write(
        "solutions/src/graph/sets.rs",
        "pub fn size() -> u32 { crate::twice!(4) }\n#[cfg(test)]\nmod tests { fn only_for_tests() \
         {} }\n",
    );
    place.write("solutions/src/unused.rs", "pub struct Unused;").write(
        "solutions/src/macros.rs",
        "#[macro_export]\nmacro_rules! twice { ($x:expr) => { $crate::ONE * 2 * $x } }\n",
    );
    place.write(
        "solutions/src/extra.rs",
        "impl crate::Input { pub fn small(&mut self) -> u32 { self.read() } }",
    );
    place.write(
        "solutions/src/bits.rs",
        "pub const ONE: u32 = 1;\npub trait Bits { fn low(self) -> u32; }\nimpl Bits for u32 { fn \
         low(self) -> u32 { self & 1 } }",
    );
    place.write(
        "problems/p/main.rs",
        "use solutions::*;\nfn main() { let unused = Input::stdin().small(); println!(\"{}\", \
         twice!(unused) + graph::sets::size() + unused.low()); }",
    );
    place.case("1", "5", "19").check().exits(0);
    let text = bundle(&place);
    assert!(!["Unused", "Flow", "only_for_tests"].iter().any(|word| text.contains(word)), "{text}");
    place
        .write("solutions/src/bits.rs", place.read("solutions/src/bits.rs").replace("= 1", "= 2"))
        .check()
        .exits(1);
}

#[test]
fn a_large_bundle_gets_a_warning() {
    let place = Place::new();
    place
        .write("problems/p/main.rs", format!("fn main() {{}}\n// {}\n", "x".repeat(50_000)))
        .run("bundle p")
        .exits(0)
        .says("50,000");
}

#[test]
fn a_crate_is_built_by_cargo_and_named_by_bundle() {
    let place = Place::new();
    place.write(
        "maths/Cargo.toml",
        "[package]\nname = \"maths-rs\"\nversion = \"1.2.3\"\nedition = \"2021\"\n[lib]\nname = \
         \"maths\"\n",
    );
    place.write("maths/src/lib.rs", "pub fn answer() -> u8 { 42 }");
    place.write(
        "solutions/Cargo.toml",
        place
            .read("solutions/Cargo.toml")
            .replace("[dependencies]", "[dependencies]\nmaths-rs = { path = \"../maths\" }"),
    );
    place
        .write("problems/p/main.rs", "fn main() { println!(\"{}\", maths::answer()); }")
        .case("1", "", "42")
        .check()
        .exits(0);
    place.run("bundle p").says("must have these crates: maths-rs 1.2.3");
    place.write("maths/src/lib.rs", "pub fn answer() -> u8 { 7 }").check().exits(1);
}

#[test]
fn parts_that_are_used_without_a_plain_mention_are_kept() {
    let place = Place::new();
    let library = "extern crate alloc;
        mod numbers { pub const MOD: u32 = 7; pub trait One { fn one(self) -> \
                   alloc::string::String; } }
        mod impls { macro_rules! ones { ($t:ty) => { impl crate::numbers::One for $t { fn \
                   one(self) -> String { 1.to_string() } } } } ones!(u8); pub fn other() {} }
        pub use numbers::MOD; pub use numbers::One as Renamed;
        #[macro_export] macro_rules! inner { () => { 2 } }
        #[macro_export(local_inner_macros)] macro_rules! outer { () => { inner!() } }";
    place.write("solutions/src/lib.rs", library);
    place.write(
        "problems/p/main.rs",
        "use solutions::*; fn main() { println!(\"{MOD} {} {}\", 0_u8.one(), \
         solutions::outer!()); }",
    );
    place.case("1", "", "7 1 2").check().exits(0);
}
