use crate::support::{Place, has};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";
const SUITE: &str = "type: Batch\ntimelimit: 2s\nmatch: Lines\n\
     cases:\n  - name: sample1\n    in: \"4\"\n    out: \"4\"\n";

/// The names of the problems that importing `old` makes.
fn import(place: &Place, flags: &str) -> Vec<String> {
    let json = place.run(format!("import old --format json {flags}").trim_end()).exits(0).json();
    json["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| problem["name"].as_str().unwrap().into())
        .collect()
}

fn write_case(place: &Place, input: &str, answer: &str) {
    place.write(&format!("old/{input}"), input).write(&format!("old/{answer}"), input);
}

fn write_package(place: &Place, contest: &str, dependencies: &str) {
    let link = format!("https://atcoder.jp/contests/{contest}/tasks/{contest}_a");
    let manifest = format!(
        "[package]\nname = \"{contest}\"\nedition = \"2018\"\n[package.metadata.cargo-compete.bin]\n\
         {contest}-a = {{ alias = \"a\", problem = \"{link}\" }}\n\
         [[bin]]\nname = \"{contest}-a\"\npath = \"src/bin/a.rs\"\n[dependencies]\n{dependencies}"
    );
    place.write(&format!("old/{contest}/Cargo.toml"), manifest);
    place.write(&format!("old/{contest}/testcases/a.yml"), SUITE);
}

#[test]
fn a_cargo_compete_repository_comes_with_its_solutions_links_and_editions() {
    let place = Place::new();
    let old_style = format!("mod util;\nfn gen() {{ include_str!(\"n.txt\"); }}\n{ECHO}");
    write_package(&place, "abc1", "");
    write_package(&place, "abc2", "");
    place
        .write("old/abc1/src/bin/a.rs", &old_style)
        .write("old/abc1/src/bin/util.rs", "")
        .write("old/abc1/src/bin/n.txt", "");
    place.write("old/abc2/src/bin/a.rs", ECHO).write("old/abc2/src/bin/draft.rs", ECHO);
    place.write("old/abc2/target/debug/build/made.rs", "");
    place
        .run("import old")
        .exits(0)
        .says("Left behind, as no problem's solution: abc2/src/bin/draft.rs\n");
    assert_eq!(place.read("problems/abc1/a/main.rs"), old_style);
    assert!(place.read("problems/abc2/a/problem.toml").contains("/tasks/abc2_a"));
    place.run("check").exits(0).says("2 of 2 problems accepted");
    place.write("problems/abc2/a/main.rs", "mine").run("import old/abc2").says("kept your main.rs");
    assert_eq!(import(&place, "--name again"), ["again/abc1/a", "again/abc2/a"]);
}

#[test]
fn the_crates_that_solutions_use_are_named_as_lines_to_add() {
    let place = Place::new();
    write_package(&place, "abc1", "proconio = \"=0.3.6\"\nidle = \"1\"\nac-library-rs = \"0.1\"\n");
    write_package(
        &place,
        "abc2",
        "proconio = { version = \"=0.10.0\", features = [\"derive\"] }\n",
    );
    place.write("old/abc1/src/bin/a.rs", "use {ac_library::*, proconio::input};\nfn main() {}");
    place.write("old/abc2/src/bin/a.rs", "fn main() { proconio::input! {} }");
    write_package(&place, "abc3", "proconio = \"=0.3.4\"\n");
    place.write("old/abc3/src/bin/a.rs", "fn main() { proconio::input! {} }");
    let lines = "ac-library-rs = \"0.1\"\nproconio = { version = \"=0.10.0\", features = [\"derive\"] }\n\
                 proconio_0_3 = { version = \"=0.3.6\", package = \"proconio\" }   \
                 # some were written for =0.3.4\n";
    place.run("import old").exits(0).says("solutions/Cargo.toml").says(lines).never_says("idle");
    assert_eq!(place.run("import old --format json").json()["crates"][1]["name"], "proconio");
}

#[test]
fn a_solution_keeps_the_version_of_a_crate_that_it_was_written_for() {
    let place = Place::new();
    for (contest, version, function) in [("abc1", "0.2.1", "old"), ("abc2", "0.4.0", "new")] {
        let package =
            format!("[package]\nname = \"four\"\nversion = \"{version}\"\nedition = \"2021\"");
        place.write(&format!("old/{function}/Cargo.toml"), package);
        place.write(
            &format!("old/{function}/src/lib.rs"),
            format!("pub fn {function}() -> u8 {{ 4 }}"),
        );
        let line = format!("four = {{ version = \"{version}\", path = \"../{function}\" }}\n");
        write_package(&place, contest, &line);
        let source = format!("fn main() {{ println!(\"{{}}\", four::{function}()) }}");
        place.write(&format!("old/{contest}/src/bin/a.rs"), source);
    }
    let json = place.run("import old --format json").exits(0).json();
    assert!(place.read("problems/abc1/a/problem.toml").contains("crates = [\"four_0_2\"]"));
    assert!(!place.read("problems/abc2/a/problem.toml").contains("crates"));
    let root = place.read("Cargo.toml").replace("[workspace]", "[workspace]\nexclude = [\"old\"]");
    place.write("Cargo.toml", root);
    let add = |index: usize| {
        let line = format!("[dependencies]\n{}", json["crates"][index]["line"].as_str().unwrap());
        let manifest = place.read("solutions/Cargo.toml").replace("[dependencies]", &line);
        place.write("solutions/Cargo.toml", manifest)
    };
    let lacking = "names `four_0_2`; add it to [dependencies]";
    add(0).run("check abc1/a").exits(1).says("cannot find function `old`").says(lacking);
    add(1).run("check").exits(0).says("2 of 2 problems accepted").never_says(lacking);
    place.run("bundle abc1/a").exits(0).says("fn old").never_says("fn new");
    place.run("bundle abc2/a").exits(0).says("fn new").never_says("fn old");
}

#[test]
fn cargo_competes_suites_are_found_where_its_settings_put_them() {
    let place = Place::new();
    write_package(&place, "abc1", "");
    std::fs::remove_dir_all(place.root.join("old/abc1/testcases")).unwrap();
    place.write(
        "old/compete.toml",
        "test-suite = \"./suites/{{ contest }}/{{ bin_alias | kebabcase }}.yml\"",
    );
    place.write("old/suites/abc1/a.yml", SUITE).write("old/abc1/src/bin/a.rs", ECHO);
    place.run("import old").exits(0).says("abc1/a: 1 case");
}

#[test]
fn each_folder_of_ojs_is_a_problem_with_its_solution() {
    let place = Place::new();
    for folder in ["a", "b", "later/c"] {
        write_case(
            &place,
            &format!("{folder}/test/sample-1.in"),
            &format!("{folder}/test/sample-1.out"),
        );
    }
    place.write("old/a/main.rs", ECHO).write("old/a/naive.rs", "").write("old/b/src/main.rs", ECHO);
    place.write("old/later/c/answer.rs", ECHO);
    assert_eq!(import(&place, ""), ["old/a", "old/b", "old/later/c"]);
    assert_eq!(
        [place.read("problems/old/a/main.rs"), place.read("problems/old/b/main.rs")],
        [ECHO; 2]
    );
    assert_eq!(place.list("problems/old/b/tests"), ["sample-1.in", "sample-1.out"]);
    place.run("check").exits(0).says("3 of 3 problems accepted");
}

#[test]
fn a_header_from_further_up_is_joined_and_one_from_outside_is_named() {
    let place = Place::new();
    for folder in ["a", "b"] {
        write_case(&place, &format!("{folder}/test/1.in"), &format!("{folder}/test/1.out"));
    }
    place.write("old/lib/n.h", "int inside;\n").write("private.h", "int outside;\n");
    place
        .write("old/a/a.cpp", "#include \"../lib/n.h\"\n")
        .write("old/b/b.cpp", "#include \"../../private.h\"\n");
    place
        .run("import old")
        .exits(0)
        .says("joined with lib/n.h")
        .says("private.h is not carried over");
    assert_eq!(place.read("problems/old/a/main.cpp"), "int inside;\n");
    assert_eq!(place.read("problems/old/b/main.cpp"), place.read("old/b/b.cpp"));
}

#[test]
fn cphs_source_becomes_the_solution() {
    let place = Place::new();
    let saved = |letter: &str| {
        let link = format!("https://codeforces.com/contest/7/problem/{letter}");
        let path = format!("c:\\cp\\round\\{letter}_Big_Sum.rs");
        serde_json::json!({"name": letter, "url": link, "srcPath": path, "tests": [{"input": "1", "output": "1"}]})
    };
    place
        .write("old/round/.cph/.A_Big_Sum.rs_0f.prob", saved("A").to_string())
        .write("old/round/A_Big_Sum.rs", ECHO);
    place.write("old/other/.cph/.B_Big_Sum.rs_0f.prob", saved("B").to_string());
    place.run("import old").exits(0).says("its source, B_Big_Sum.rs, is not beside it");
    assert_eq!(place.read("problems/cf7/a/main.rs"), ECHO);
    place.run("import old/round/.cph/.A_Big_Sum.rs_0f.prob --name one").exits(0);
    assert_eq!(place.read("problems/one/main.rs"), ECHO);
}

#[test]
fn each_source_of_competitests_gets_its_own_cases() {
    let place = Place::new();
    for (stem, number) in [("A", 0), ("A", 1), ("A2", 0)] {
        write_case(
            &place,
            &format!("{stem}_input{number}.txt"),
            &format!("{stem}_output{number}.txt"),
        );
    }
    place.write("old/C.testcases", b"\x81\x00\x82\xa5input\xa17\xa6output\xa17");
    for stem in ["A", "A2", "C", "D"] {
        place.write(&format!("old/{stem}.rs"), format!("// {stem}\n{ECHO}"));
    }
    place
        .run("import old")
        .exits(0)
        .says("old/a: 2 cases")
        .says("old/a2: 1 case")
        .says("solution: D.rs");
    assert!(place.read("problems/old/c/main.rs").starts_with("// C"));
    place.run("check").exits(0).says("3 of 3 problems accepted");
    place
        .write("old/C.testcases", "text")
        .run("import old")
        .exits(0)
        .says("Passed over C.testcases: it is not")
        .says("solution: C.rs, D.rs");
}

#[test]
fn leetgos_questions_are_judged_in_leetcodes_style() {
    let place = Place::new();
    let solution = "// https://leetcode.com/problems/both/\n\nuse anyhow::Result;\nuse leetgo_rs::*;\n\
        struct Solution;\n\n// @lc code=begin\n\
        impl Solution { pub fn both(a: i32, b: i32) -> Vec<i32> { vec![b, a] } }\n\
        // @lc code=end\n\nfn main() -> Result<()> { Ok(()) }\n";
    let statement = "# [1. Both][link] (Easy)\n\nReturn both numbers. You can return the answer in any order.\n\n\
        **Example 1:**\n\n```\nInput: a = 1, b = 2\nOutput: [1,2]\n```\n";
    place
        .write("old/rust/src/0001.both/solution.rs", solution)
        .write("old/rust/src/0001.both/question.md", statement);
    for language in ["rust/src", "go"] {
        place.write(
            &format!("old/{language}/0001.both/testcases.txt"),
            "input:\r\n1\r\n2\r\noutput:\r\n[1,2]\r\n\r\ninput:\n3\n4\noutput:\n",
        );
    }
    place.write("old/go/0001.both/solution.go", "package main");
    place.run("import old").exits(0).says("1. Both, 2 cases").says("not judged in a .go file");
    place.run("check leetcode/0001-both --format json").gives("sample-1", "AC", "").gives(
        "sample-2",
        "UNCHECKED",
        "",
    );
    assert_eq!(place.read("problems/leetcode/0001-both-go/solution.go"), "package main");
}

#[test]
fn a_python_solution_brings_its_modules() {
    if !has("python3") {
        return;
    }
    let place = Place::new();
    write_case(&place, "tests/1.in", "tests/1.out");
    place
        .write("old/main.py", "from lib.io import echo\necho()")
        .write("old/lib/io.py", "def echo(): print(input())");
    assert_eq!(import(&place, ""), ["old"]);
    place.run("check old").exits(0);
}

#[test]
fn many_problems_are_summarised() {
    let place = Place::new();
    (1..=40)
        .for_each(|n| write_case(&place, &format!("{n}/test/1.in"), &format!("{n}/test/1.out")));
    let ran =
        place.run("import old").exits(0).says("Imported 40 problems: old/1, ").says("and 32 more");
    assert_eq!(ran.stdout.lines().count(), 2);
}

#[test]
fn two_solutions_to_one_problem_both_come_and_a_blank_answer_is_none() {
    let place = Place::new();
    let link = "https://codeforces.com/contest/7/problem/A";
    let saved =
        serde_json::json!({"name": "A", "url": link, "tests": [{"input": "1", "output": ""}]});
    for stem in ["first", "second"] {
        place.write(&format!("old/.cph/.{stem}.rs_0f.prob"), saved.to_string());
        place.write(&format!("old/{stem}.rs"), format!("// {stem}\n{ECHO}"));
    }
    for _ in 0..2 {
        assert_eq!(import(&place, ""), ["cf7/a", "cf7/a-2"]);
    }
    assert!(place.read("problems/cf7/a-2/main.rs").contains("second"));
    assert_eq!(place.list("problems/cf7/a/tests"), ["sample-1.in"]);
}
