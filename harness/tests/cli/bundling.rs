use crate::support::Place;

/// The bundle of `p`, once it has compiled with nothing beside it.
fn bundle(place: &Place) -> String {
    place.bundle_alone("", "main.rs", "rustc --edition=2021 --emit=metadata main.rs").0
}

/// A workspace whose library is `library`, and whose `p` has `main` and must print `answer`.
fn using(library: &str, main: &str, answer: &str) -> Place {
    let place = Place::new();
    place.write("solutions/src/lib.rs", library).write("problems/p/main.rs", main);
    place.case("1", "", answer).check().gives("1", "AC", "");
    place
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
fn a_large_bundle_is_stripped_and_gets_a_warning_if_that_is_not_enough() {
    let place = Place::new();
    let filling = "x".repeat(50_000);
    place.write("problems/p/main.rs", format!("fn main() {{}}\n// {filling}\n"));
    assert_eq!(place.run("bundle p").exits(0).never_says("50,000").stdout, "fn main(){}\n");
    place.write("problems/p/main.rs", format!("fn main() {{ \"{filling}\"; }}\n"));
    place.run("bundle p").exits(0).says("50,000");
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

#[test]
fn unused_items_and_modules_that_call_macros_are_left_out() {
    let library = "#[macro_use] mod makers { macro_rules! make { ($n:ident) => { pub struct $n; } } }
        pub mod made { make!(Made); }
        pub mod local { thread_local!(pub static DEPTH: crate::heavy::Heavy = crate::heavy::Heavy); }
        pub mod heavy { pub struct Heavy; }
        pub mod list {
            pub struct Row(pub Vec<u8>);
            impl<'a> IntoIterator for &'a Row {
                type Item = &'a u8;
                type IntoIter = std::slice::Iter<'a, u8>;
                fn into_iter(self) -> Self::IntoIter { self.0.iter() }
            }
            pub struct List;
            macro_rules! getter { ($n:ident) => { pub fn $n(&self) -> u8 { 1 } } }
            impl List { getter!(used); getter!(idle); pub fn row(&self) -> Row { Row(vec![]) } }
        }";
    let place = using(library, "fn main() { print!(\"{}\", solutions::list::List.used()); }", "1");
    let text = bundle(&place);
    for word in ["Made", "DEPTH", "Heavy", "idle", "Row"] {
        assert!(!text.contains(word), "{word} is in\n{text}");
    }
}

#[test]
fn an_impl_that_decides_what_a_call_means_is_never_pruned() {
    let library = "pub struct Row(pub Vec<u8>);
        impl std::ops::Deref for Row { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
        impl<'a> IntoIterator for &'a Row {
            type Item = &'a u8;
            type IntoIter = std::iter::Rev<std::slice::Iter<'a, u8>>;
            fn into_iter(self) -> Self::IntoIter { self.0.iter().rev() }
        }";
    let main = "fn main() { let row = &solutions::Row(vec![1, 2]);
        print!(\"{}\", row.into_iter().next().unwrap()); }";
    assert!(bundle(&using(library, main, "2")).contains(".rev()"));
}

#[test]
fn a_macro_may_be_exported_through_a_prelude() {
    let library = "#[macro_export] macro_rules! two { () => { 2 } }
        pub mod prelude { pub use crate::two; }";
    bundle(&using(
        library,
        "use solutions::prelude::*; fn main() { print!(\"{}\", two!()); }",
        "2",
    ));
}

#[test]
fn the_library_may_be_given_another_name() {
    let main = "extern crate solutions as lib;
        mod inner { pub fn get() -> u8 { lib::one() } }
        fn main() { print!(\"{}\", lib::one() + inner::get()); }";
    bundle(&using("pub fn one() -> u8 { 1 }", main, "2"));
}

#[test]
fn a_default_feature_selects_a_function() {
    let place = Place::new();
    let features = "[features]\ndefault = [\"big\"]\nbig = []\n[dependencies]";
    let manifest = place.read("solutions/Cargo.toml").replace("[dependencies]", features);
    place.write("solutions/Cargo.toml", manifest).write(
        "solutions/src/lib.rs",
        "#[cfg(feature = \"big\")] pub fn size() -> u8 { 9 }
         #[cfg(not(feature = \"big\"))] pub fn size() -> u8 { 1 }",
    );
    place.write("problems/p/main.rs", "fn main() { print!(\"{}\", solutions::size()); }");
    place.case("1", "", "9").check().gives("1", "AC", "");
    let text = bundle(&place);
    assert!(
        text.contains("{ 9 }") && !text.contains("{ 1 }") && !text.contains("feature"),
        "{text}"
    );
}

#[test]
fn included_files_are_expanded() {
    let place = Place::new();
    place.write("problems/p/table.rs", "[1, 2, 3]").write("problems/p/word.txt", "a \"b\" \\");
    let main = "fn main() { let table = include!(\"table.rs\");
        print!(\"{} {} {}\", table[2], include_str!(\"word.txt\"), include_bytes!(\"word.txt\").len()); }";
    place.write("problems/p/main.rs", main).case("1", "", "3 a \"b\" \\ 7");
    place.check().gives("1", "AC", "");
    assert!(!bundle(&place).contains("include"));
    place.write("problems/p/table.rs", "[1, 2, 4]").check().exits(1);
}

#[test]
fn a_raw_c_string_does_not_hide_what_follows_it() {
    let main = "fn main() { let text = cr\"\\\"; print!(\"{}\", text.count_bytes() as u8 + \
         solutions::one()); }";
    bundle(&using("pub fn one() -> u8 { 1 }", main, "2"));
}

#[test]
fn a_leetcode_solution_takes_the_library_to_the_editor() {
    let place = Place::new();
    place.write(
        "solutions/src/lib.rs",
        place.read("solutions/src/lib.rs") + "pub fn one() -> i32 { 1 }",
    );
    let main = "impl Solution { pub fn next(n: i32) -> i32 { n + solutions::one() } }\n";
    place.write("problems/p/main.rs", main).case("1", "1", "2").check().gives("1", "AC", "");
    let text = place.run("bundle p").exits(0).stdout;
    place.write("alone/main.rs", text + "\nstruct Solution;\nfn main() { Solution::next(1); }");
    place.in_alone("rustc --edition=2024 --emit=metadata main.rs");
}

#[test]
fn a_solution_that_does_not_compile_is_printed_with_its_error() {
    let place = Place::new();
    let main = "fn main() {\n    missing();\n}\n";
    let ran = place.write("problems/p/main.rs", main).run("bundle p").exits(1);
    assert_eq!(ran.says("does not compile").says("problems/p/main.rs:2:5").stdout, main);
}

#[test]
fn what_cannot_be_joined_is_judged_as_it_stands() {
    let library = "macro_rules! declare { ($name:ident) => { pub mod $name; } } declare!(part);";
    let place = Place::new();
    place
        .write("solutions/src/lib.rs", library)
        .write("solutions/src/part.rs", "pub const N: u8 = 4;");
    place.write("problems/p/main.rs", "fn main() { print!(\"{}\", solutions::part::N); }");
    place.case("1", "", "4").check().gives("1", "AC", "");
    place.run("bundle p").exits(1).says("compiles where it is, but not as one file");
    place.write("solutions/src/part.rs", "pub const N: u8 = 5;").check().exits(1);
}
