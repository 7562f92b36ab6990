//! No source, case or rule is lost in an import, and nothing that the user wrote in the workspace.

use crate::support::{Place, has};
use serde_json::{Value, json};

const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";

fn saved_by_cph(input: &str) -> Value {
    let link = "https://codeforces.com/contest/7/problem/A";
    json!({"name": "A", "url": link, "tests": [{"input": input, "output": input}]})
}

/// A folder of oj's in `old`, with one case.
fn write_folder(place: &Place, name: &str) {
    place.write(&format!("old/{name}/main.rs"), ECHO);
    for end in ["in", "out"] {
        place.write(&format!("old/{name}/test/1.{end}"), name);
    }
}

#[test]
fn a_source_wins_over_a_blank_in_any_order_and_one_that_is_not_copied_is_listed() {
    for (without, with) in [("a", "b"), ("b", "a")] {
        let place = Place::new();
        place
            .write(&format!("old/{without}/.cph/.x.rs_0f.prob"), saved_by_cph("1").to_string())
            .write(&format!("old/{with}/.cph/.x.rs_0f.prob"), saved_by_cph("2").to_string())
            .write(&format!("old/{with}/x.rs"), ECHO);
        place.run("import old").exits(0).says("2 cases").never_says("Left behind");
        assert_eq!(place.read("problems/cf7/a/main.rs"), ECHO);
        place.write("problems/cf7/a/main.rs", "mine");
        place.run("import old").says(&format!("no problem's solution: {with}/x.rs"));
    }
}

#[test]
fn an_import_fills_an_untouched_template() {
    let place = Place::new();
    place.write("old/.cph/.x.rs_0f.prob", saved_by_cph("1").to_string()).run("import old").exits(0);
    place.write("old/x.rs", ECHO).run("import old").exits(0).never_says("Left behind");
    assert_eq!(place.read("problems/cf7/a/main.rs"), ECHO);
}

#[test]
fn a_header_at_the_root_is_joined_and_a_missing_one_is_named() {
    let place = Place::new();
    place
        .write("old/algo/debug.h", "int debug;\n")
        .write("old/x/a/a.cpp", "#include \"algo/debug.h\"\n#include \"gone.h\"\n")
        .write("old/x/a/input.txt", "1");
    place.run("import old").says("joined with algo/debug.h").says("\"gone.h\"").says("`include`");
    assert!(place.read("problems/old/x/a/main.cpp").starts_with("int debug;"));
}

#[test]
fn each_folder_with_a_source_and_an_input_is_a_problem() {
    let place = Place::new();
    for name in ["a", "target"] {
        place
            .write(&format!("old/{name}/x.rs"), ECHO)
            .write(&format!("old/{name}/input.txt"), name);
    }
    place.run("import old").exits(0).says("old/a: 1 case").says("old/target: 1 case");
}

#[test]
fn files_that_a_solution_opens_are_set_by_import_and_named_by_check() {
    if !has("gcc") {
        return;
    }
    let place = Place::new();
    let source = "#include <stdio.h>\nint main() {\n  freopen(\"cows.in\", \"r\", stdin);\n  \
        freopen(\"cows.out\", \"w\", stdout);\n  putchar(getchar());\n}\n";
    place.write("old/main.c", source).write("old/cows.in", "7").write("old/cows.out", "7");
    let keys = "`input_file = \"cows.in\"` and `output_file = \"cows.out\"`";
    place.run("import old --name p").exits(0).says(keys);
    place.check().exits(0);
    place.settings("").run("check p").exits(1).says(keys);
}

#[test]
fn an_input_to_download_means_standard_streams_and_cphs_checker_is_named() {
    let place = Place::new();
    let mut problem = saved_by_cph("1");
    problem["input"] = json!({"type": "regex", "pattern": ".*input[.]txt"});
    problem["output"] = json!({"type": "file", "fileName": "output.txt"});
    problem["customCheckerPath"] = json!("/old/check.py");
    place.write("a.json", problem.to_string()).run("import a.json --name p").says("/old/check.py");
    assert!(!place.read("problems/p/problem.toml").contains("_file"));
}

#[test]
fn rules_in_chinese_and_those_of_extended_cases_are_carried_over() {
    let place = Place::new();
    let statement = "# [1. 两数之和][link] (Easy)\n\n你可以按任意顺序返回答案。\n\n**示例 1：**\n\n\
        ```\n输入：a = 1\n输出：[0,1]\n```\n";
    let suite = "type: Batch\nmatch: Lines\ncases: []\nextend:\n  - type: Text\n    path: ./a\n    \
        match:\n      Float:\n        absolute_error: 0.5\n";
    place
        .write("old/0001.two/question.md", statement)
        .write("old/0001.two/testcases.txt", "input:\n1\noutput:\n[0,1]\n")
        .write("old/abc/testcases/a.yml", suite)
        .write("old/abc/testcases/a/in/1.txt", "1.25")
        .write("old/abc/testcases/a/out/1.txt", "1.0")
        .write("old/abc/src/bin/a.rs", ECHO);
    place.run("import old").exits(0);
    let settings = place.read("problems/leetcode/0001-two/problem.toml");
    assert!(settings.contains("any_order = true") && !settings.contains("several"), "{settings}");
    place.run("check abc/a").exits(0);
}

#[test]
fn a_stray_file_is_named_and_passed_over() {
    let place = Place::new();
    write_folder(&place, "a");
    place.write("old/.cph/.x.rs_0f.prob", "").write("old/x.rs", "").write("old/.venv/bin/y.py", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        place.root.join("Cargo.toml"),
        place.root.join("old/.venv/bin/python"),
    )
    .unwrap();
    let ran = place.run("import old").exits(0).says("Passed over .cph/.x.rs_0f.prob: ");
    assert_eq!(ran.text().contains(".venv/bin/python: the link leaves"), cfg!(unix));
    ran.says("Imported old/a").says("solution: .venv/bin/y.py, x.rs");
}

#[test]
fn the_workspace_does_not_import_itself() {
    let place = Place::new();
    write_folder(&place, "a");
    place.run("init old/new").exits(0);
    for _ in 0..2 {
        let mut command = place.command("import ..");
        crate::support::Ran::of(command.current_dir(place.root.join("old/new")))
            .exits(0)
            .says("Passed over new: ");
        assert_eq!(place.list("old/new/problems/old"), ["a"]);
    }
}

#[test]
fn a_case_that_a_folder_has_gained_is_added() {
    let place = Place::new();
    write_folder(&place, "a");
    place.run("import old").exits(0);
    place.write("old/a/test/2.in", "2").write("old/a/test/2.out", "2");
    place.run("import old").exits(0).says("added 2 missing files");
    assert_eq!(place.list("problems"), ["old"]);
}

#[test]
fn a_killed_import_leaves_no_drafts_among_the_problems() {
    let place = Place::new().unshared();
    (0..100).for_each(|number| write_folder(&place, &number.to_string()));
    let mut import =
        place.command("import old").stdout(std::process::Stdio::null()).spawn().unwrap();
    crate::support::wait_until("it has begun", || {
        place.root.join("target/harness/builds").exists()
    });
    std::thread::sleep(std::time::Duration::from_millis(20));
    import.kill().unwrap();
    import.wait().unwrap();
    place.run("import old").exits(0);
    assert_eq!(place.list("problems"), ["old"]);
    assert_eq!(place.list("problems/old").len(), 100);
}

#[test]
fn what_the_user_wrote_among_the_binaries_stays() {
    let place = Place::new();
    for name in ["b", "d", "f", "h"] {
        place.run(&format!("new {name}")).exits(0);
    }
    let second = "[[bin]]\nname = \"again\"\npath = \"../problems/b/main.rs\"\n";
    let manifest = place
        .read("solutions/Cargo.toml")
        .replace("[[bin]]\nname = \"d\"", "# Slow.\n[[bin]]\nname = \"d\"")
        .replace("name = \"f\"", "name = \"f\"\nedition = \"2018\"");
    place.write("solutions/Cargo.toml", format!("{manifest}\n{second}"));
    let before = place.read("solutions/Cargo.toml");
    std::fs::rename(place.root.join("problems/f"), place.root.join("away")).unwrap();
    for name in ["a", "c", "e", "z"] {
        place.run(&format!("new {name}")).exits(0);
        assert!(place.read("solutions/Cargo.toml").contains("\n\n# Slow.\n[[bin]]\nname = \"d\""));
        std::fs::remove_dir_all(place.root.join("problems").join(name)).unwrap();
    }
    place.run("list").exits(0);
    assert_eq!(place.read("solutions/Cargo.toml"), before);
}

#[test]
fn cases_beside_the_solution_and_in_test_are_judged() {
    let place = Place::with("solutions/sum.rs");
    place.case("a", "1 2", "3").case("sample-1", "1 2", "3").case("example-1", "1 2", "3");
    for stem in ["a", "test/a"] {
        place
            .write(&format!("problems/p/{stem}.in"), "1")
            .write(&format!("problems/p/{stem}.out"), "9");
    }
    place.check().gives("a", "AC", "").gives("a.in", "WA", "").gives("test/a", "WA", "");
    place.run("check p --case sample").exits(0).says("2 of 2 accepted");
}

#[test]
fn a_case_of_another_source_is_named() {
    let place = Place::new();
    place.write("a.rs", ECHO).write("a.in", "1").write("a.out", "1");
    place.write("a2.rs", "").write("a2.in", "2");
    place.run("check a.rs").exits(0).says("named after another source: a2.in");
}

#[test]
fn a_solution_wins_over_an_untouched_template() {
    if !has("python3") {
        return;
    }
    let place = Place::new();
    place.run("new p --url https://example.com/a").exits(0);
    place.settings("title = \"Later\"").write("problems/p/main.py", "print(5)");
    place.case("1", "1", "5").run("check p").exits(0).never_says("main.rs");
    place.run("bundle p").says("print(5)");
}

#[test]
fn what_a_run_by_hand_left_beside_the_solution_is_named_and_not_judged() {
    let place = Place::new();
    let copy = "fn main() { std::fs::copy(\"c.in\", \"c.out\").unwrap(); }";
    place.write("problems/p/main.rs", copy).case("1", "1", "1");
    place.settings("input_file = 'c.in'\noutput_file = 'c.out'");
    for (input, output) in [("c.in", "c.out"), ("input.txt", "output.txt")] {
        place
            .write(&format!("problems/p/{input}"), "2")
            .write(&format!("problems/p/{output}"), "3");
        place
            .run("check p")
            .exits(0)
            .says("1 of 1")
            .says(&format!("{output} may be the solution's"));
    }
}
