//! C++ and Python for those who write little else, and files outside any problem.

use crate::importing::companion;
use crate::support::{Place, has, is_gpp_clang, skip};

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

#[test]
fn a_precompiled_header_changes_no_program() {
    if !has("g++") {
        return;
    } else if is_gpp_clang() {
        return skip("only GCC gets a precompiled header");
    }
    let place = Place::new().unshared();
    let judge = |before: &str, printed: &str| {
        let includes = "#include <bits/stdc++.h>\n".repeat(2);
        let main = format!("int main() {{ std::cout << ({printed}); }}");
        place.write("problems/p/main.cpp", format!("{before}\n{includes}{main}")).check()
    };
    place.case("1", "", "1");
    judge("", "1").exits(0);
    let headers = place.list("target/harness/headers");
    let file = format!("target/harness/headers/{}/bits/stdc++.h.gch", headers[0]);
    assert!(place.root.join(&file).exists());
    // This macro changes the header, so the precompiled one must not be used.
    judge("#define _GLIBCXX_DEBUG", "sizeof(std::vector<int>) > 3 * sizeof(void*)").exits(0);
    place.write(&file, "damaged");
    judge("", "2 - 1").exits(0);
    assert_eq!(place.list("target/harness/headers"), headers);
}

#[test]
fn a_warning_that_predicts_a_wrong_answer_is_shown_once_and_style_never() {
    let place = Place::new().unshared();
    let rust = "fn main() { let unused = 1; let n = 1usize; if n >= 0 { println!(\"1\") } }";
    place.write("problems/p/main.rs", rust).case("1", "", "1").case("2", "", "1");
    let first = place.run("check p").exits(0).never_says("unused");
    assert_eq!(first.text().matches("problems/p/main.rs:1:48: comparison is useless").count(), 1);
    place.run("check p").never_says("comparison");
    if !has("g++") {
        return;
    }
    let cpp = "#include <cstdio>\nint f(int n) { int unused; if (n) return n; }\n\
         int main() { printf(\"%d\", f(1)); }";
    let warned = place.write("a.cpp", cpp).run("check p --solution a.cpp").exits(0);
    warned.says("warning: a.cpp:2:").says("non-void function").never_says("unused");
    place.write("a.cpp", format!("{cpp}\nint g() {{ }}\nchar narrowed{{300}};"));
    let error = if is_gpp_clang() { "cannot be narrowed" } else { "error: narrowing" };
    place
        .run("check p --solution a.cpp")
        .exits(1)
        .says(error)
        .never_says("int g()")
        .never_says("warning");
}
