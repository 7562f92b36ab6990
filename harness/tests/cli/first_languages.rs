//! C++ and Python for those who write little else, and files outside any problem.

use crate::importing::companion;
use crate::support::{Place, has};

#[test]
fn each_languages_template_runs_whatever_the_title() {
    let place = Place::new();
    for (tool, word, file) in [("g++", "c++", "main.cpp"), ("python3", "python", "main.py")] {
        if has(tool) {
            let new = format!("new {tool} --lang {word} --title Encoding:␣\"x\"\\");
            place.run(&new).exits(0).says(&format!("problems/{tool}/{file}"));
            assert_eq!(place.feed(&format!("run {tool}"), "7\n").exits(0).stdout, "7\n");
        }
    }
    place.run("new x --lang pyton").exits(2).says("did you mean `python`");
    assert!(!place.root.join("problems/x").exists());
}

#[test]
fn the_workspaces_language_serves_imports_and_never_hides_a_solution() {
    let place = Place::new();
    place.run("init mine --lang cpp").exits(0);
    place.write("Cargo.toml", place.read("mine/Cargo.toml"));
    place.write("solutions/template.cpp", "// mine: {{title}}\n");
    place.write(
        "a.json",
        companion("A. Sum", "https://codeforces.com/contest/1/problem/A").to_string(),
    );
    place.run("import a.json").exits(0);
    assert_eq!(place.read("problems/cf1/a/main.cpp"), "// mine: A. Sum\n");
    place.run("import a.json --lang rust").exits(0);
    assert!(!place.root.join("problems/cf1/a/main.rs").exists());
    place.start("practice cf1/a").expect("attempt-1.cpp");

    place.write("Cargo.toml", place.read("Cargo.toml").replace("\"cpp\"", "\"cobol\""));
    place.run("list").exits(2).says("Cargo.toml:").says("cobol");
}

#[test]
fn shared_headers_are_judged_and_bundled() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    place.write("Cargo.toml", place.read("Cargo.toml") + "include = ['lib']\n");
    place.write("lib/math/twice.h", "#pragma once\nint twice(int n) { return 2 * n; }\n");
    place.write(
        "problems/p/main.cpp",
        "#include <cstdio>\n#include <math/twice.h>\nint main() { printf(\"%d\", twice(2)); }",
    );
    place.case("1", "", "4").check().exits(0);
    place.run("bundle p").exits(0).says("return 2 * n").never_says("twice.h");
    place.write("lib/math/twice.h", "int twice(int n) { return 3 * n; }\n").check().exits(1);
}
