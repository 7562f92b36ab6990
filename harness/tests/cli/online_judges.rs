use crate::support::{Place, has};

const CODEFORCES: &str = "source = \"https://m1.codeforces.com/contest/1/problem/A\"\n";

fn on_club(table: &str, main: &str) -> Place {
    let place = Place::new();
    place.configure(&format!(
        "[workspace.metadata.harness.judges.Club]\nhosts = [\"example.org\"]\n{table}\n"
    ));
    place.settings("source = \"https://example.org/1\"").write("problems/p/main.rs", main);
    place
}

#[test]
fn the_link_chooses_the_source_limit() {
    let place = Place::new();
    place.write("problems/p/main.rs", format!("fn main() {{ \"{}\"; }}", "x".repeat(60_000)));
    place.run("bundle p").exits(0).says("CodeChef's limit of 50,000");
    place.settings(CODEFORCES).run("bundle p").exits(0).never_says("warning");
    place.configure("[workspace.metadata.harness.judges.codeforces]\nsource_limit = \"32 KiB\"\n");
    place.run("bundle p").exits(0).says("Codeforces's limit of 32,768");
    place.settings("source = \"https://notcodeforces.com/1\"").run("bundle p").says("CodeChef's");
}

#[test]
fn a_function_newer_than_the_judges_rust_gets_a_warning() {
    if !has("clippy-driver") {
        return;
    }
    let place = on_club("rust_version = \"1.61.0\"", "fn main() { print!(\"{}\", 8u32.ilog2()); }");
    place.run("bundle p").exits(0).says("Club has Rust 1.61.0").says("ilog2").says("1.67");
}

#[test]
fn syntax_newer_than_the_judges_edition_gets_a_warning() {
    let main = "fn main() { if let Some(n) = Some(1) && n > 0 {} }";
    on_club("editions = [\"2021\"]", main).run("bundle p").exits(0).says("Club has edition 2021");
}

#[test]
fn recursion_past_the_judges_stack_is_mentioned_and_changes_no_verdict() {
    let main = "fn down(n: u32) -> u32 {
            let room = std::hint::black_box([n; 256]);
            if n == 0 { 0 } else { down(n - 1) + std::hint::black_box(&room)[0].min(1) }
        }
        fn main() { print!(\"{}\", down(20_000)); }";
    let place = on_club("stack = \"8 MiB\"", main);
    place.case("1", "", "20000").run("check p").exits(0).says("Club").says("8 MiB");
    place.write("problems/p/main.rs", main.replace("20_000", "20")).case("1", "", "20");
    place.run("check p").exits(0).never_says("Club");
}

#[test]
fn code_that_the_judges_definition_would_change_is_mentioned() {
    let place = Place::new();
    let main = "fn main() { print!(\"{}\", cfg!(ONLINE_JUDGE)); }";
    place.write("problems/p/main.rs", main).case("1", "", "false");
    place.run("check p").exits(0).never_says("ONLINE_JUDGE");
    place.settings(CODEFORCES).run("check p").exits(0).says("Codeforces defines ONLINE_JUDGE");
}

#[test]
fn a_wrong_row_names_its_place_and_the_cure() {
    let main = "fn main() {}";
    on_club("rust_version = \"new\"", main)
        .run("bundle p")
        .exits(2)
        .says("Cargo.toml:")
        .says("1.89.0");
    on_club("stak = \"1 MiB\"", main).run("bundle p").exits(2).says("`stack`");
}

const ATCODER: &str = "source = \"https://atcoder.jp/contests/abc1/tasks/abc1_a\"\n";

#[test]
fn cpp_is_built_by_the_judges_standard() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    let main = "#include <string>\nint main() { return !std::string(\"ab\").contains(\"a\"); }";
    place.write("problems/p/main.cpp", main).case("1", "", "").run("check p").says("CE");
    for link in ["atcoder.jp/a", "open.kattis.com/problems/a", "leetcode.com/problems/a"] {
        place.settings(&format!("source = \"https://{link}\"")).run("check p").exits(0);
    }
    place.run("bundle p").exits(0);
    place.configure("judges.LeetCode.cpp_standard = \"17\"\n").run("check p").says("CE");
    on_club("cpp_standard = \"c++23\"", "").run("check p").exits(2).says("`cpp_standard`");
}

#[test]
fn a_judge_may_define_online_judge_in_some_languages_only() {
    let main = "fn main() { print!(\"{}\", cfg!(ONLINE_JUDGE)); }";
    for (value, is_defined) in [("true", true), ("['rust']", true), ("['cpp']", false)] {
        let place = on_club(&format!("online_judge = {value}"), main);
        let report = place.case("1", "", "false").run("check p").exits(0).text();
        assert_eq!(report.contains("Club defines ONLINE_JUDGE"), is_defined, "{value}");
    }
}

#[test]
fn cses_has_its_own_source_limit() {
    let place = Place::new();
    place.write("problems/p/main.rs", format!("fn main() {{ \"{}\"; }}", "x".repeat(130_000)));
    place.settings("source = \"https://cses.fi/problemset/task/1068\"");
    place.run("bundle p").exits(0).says("CSES's limit of 128,000");
}

#[test]
fn java_that_needs_more_than_the_judges_stack_is_mentioned() {
    if !has("javac") {
        return;
    }
    let place = Place::new();
    let main = "class Deep {
        static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
        public static void main(String[] a) { System.out.print(down(8_000_000)); } }";
    place.settings(&format!("{CODEFORCES}memory_limit = \"1GiB\"\ntime_limit = \"60s\""));
    place.write("problems/p/main.java", main).case("1", "", "8000000");
    place.run("check p").exits(0).says("Codeforces").says("64 MiB");
}

#[test]
fn java_for_atcoder_starts_in_main_and_has_no_package() {
    if !has("javac") {
        return;
    }
    let place = Place::new();
    let main = "package p.q;\nclass Main { static int n = 7; }\npublic class Task {
        public static void main(String[] a) { System.out.print(p.q.Main.n); } }";
    place.settings(ATCODER).write("problems/p/main.java", main);
    let (text, printed) = place.bundle_alone("", "Main.java", "javac Main.java && java Main");
    assert_eq!((printed.as_str(), text.contains("package")), ("7", false));
}
