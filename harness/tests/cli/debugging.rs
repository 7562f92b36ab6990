//! Seeing more of a run than its verdict.

use crate::support::{Place, Ran, has};

/// The file that a report names after `label`.
fn named_file(place: &Place, report: &Ran, label: &str) -> String {
    let text = report.text();
    let (_, rest) = text.split_once(label).unwrap_or_else(|| panic!("no {label:?} in:\n{text}"));
    place.read(rest.split_whitespace().next().unwrap())
}

fn numbers(count: usize) -> String {
    (1..=count).map(|number| format!("{number}\n")).collect()
}

#[test]
fn the_debug_build_has_checks_local_and_a_backtrace() {
    let place = Place::new();
    let source = "fn square(n: i32) -> i32 {\n    n * n\n}\nfn main() {\n    if cfg!(LOCAL) { eprintln!(\"local\") }\n    \
                  println!(\"{}\", square(std::hint::black_box(65536)));\n}";
    place.write("problems/p/main.rs", source).case("1", "", "0");
    place.run("check p --verbose").exits(0).never_says("local");
    let report = place.run("check p --debug").exits(1).says("local").says("problems/p/main.rs:6");
    let report = report.says("overflow").says("--debug --case 1").text();
    let program = report.split_once("To step through it: ").unwrap().1.trim_start_matches("gdb ");
    let program = program.split(' ').next().unwrap();
    assert!(place.root.join(program).is_file());
    place.run("run p --debug").exits(1).says(program).says("problems/p/main.rs:6");
    place.run("check p --debug --format json").gives("1", "RE", "main.rs:2");
}

#[test]
fn the_debug_build_of_cpp_names_the_line_of_a_bad_access_and_lets_a_leak_pass() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    let source = "#include <cstdio>\nint main() {\n    int n, *a = new int[4];\n    scanf(\"%d\", &n);\n\
                  #ifdef LOCAL\n    a[n] = 1;\n#endif\n    puts(\"ok\");\n}";
    place.write("problems/p/main.cpp", source).case("in", "3", "ok").case("out", "5", "ok");
    let report = place.run("check p --debug --format json").exits(1);
    report.gives("in", "AC", "").gives("out", "RE", "problems/p/main.cpp:6");
}

#[test]
fn run_takes_a_saved_case_and_heeds_rust_backtrace() {
    let place = Place::new();
    let source = "fn inner(text: &str) -> u8 {\n    text.trim().parse().unwrap()\n}\nfn main() {\n    \
                  print!(\"{}\", inner(&std::io::read_to_string(std::io::stdin()).unwrap()));\n}";
    place.write("problems/p/main.rs", source).case("good", "7\r\n", "").case("bad", "x", "");
    assert_eq!(place.run("run p --case good").exits(0).stdout, "7");
    assert_eq!(place.run("run p --case good --format json").json()["output"], "7");
    place.run("run p --case god").exits(2).says("did you mean `good`");
    place.run("run p --case bad").exits(1).never_says("main.rs:5");
    Ran::of(place.command("run p --case bad").env("RUST_BACKTRACE", "1"))
        .says("problems/p/main.rs:5");
}

#[test]
fn comparing_can_be_eased_for_one_run() {
    let place = Place::with("solutions/echo.rs");
    place.case("a/1", "Yes 1.0001", "YES 1").settings("groups.a.compare.mode = 'lines'");
    place.run("check p --ignore-case").exits(1).says("--ignore-case --case a/1");
    place.run("check p --tolerance 1e-3").exits(1).says("--tolerance 1e-3 --case a/1");
    place.run("check p --ignore-case --tolerance 1e-3").exits(0);
    place.run("check p --tolerance nan").exits(2).says("such as 1e-6");
    place.check().exits(1);
}

#[test]
fn whatever_is_cut_has_its_path_and_verbose_cuts_nothing() {
    let place = Place::new();
    let source = "fn main() { for n in 1..=40000 { eprintln!(\"{n}\") } for n in 1..=50 { \
         println!(\"{n}\") } }";
    let wrong = numbers(50).replace("25", "0");
    let long = "x".repeat(200);
    place.write("problems/p/main.rs", source).case("bad", "", &wrong).case(
        "good",
        &long,
        numbers(50),
    );
    let report = place.run("check p").exits(1);
    assert_eq!(named_file(&place, &report, "whole stderr"), numbers(40000));
    assert_eq!(named_file(&place, &report, "whole output"), numbers(50));
    assert_eq!(named_file(&place, &report, "whole answer"), wrong);
    let whole = place.run("check p --verbose --case good").exits(0).says(&long).never_says("…");
    whole.says("        20000\n").says("        49\n        50\n      stderr");

    let lines: String = (0..30).map(|n| format!("const A{n}: u8 = missing{n};\n")).collect();
    let rejected = place.write("problems/p/main.rs", lines).run("check p").never_says("missing29");
    assert!(named_file(&place, &rejected, "whole messages").contains("missing29"));
}

#[test]
fn a_long_conversation_is_kept_whole() {
    let place = Place::new();
    let interactor = "fn main() {
        let mut talk = solutions::Interactor::from_args();
        for n in 1..=20 { talk.send(n); talk.solution.read::<u8>(); }
        talk.reject(\"enough\");
    }";
    let echo =
        "fn main() { for line in std::io::stdin().lines() { println!(\"{}\", line.unwrap()) } }";
    place.write("problems/p/interactor.rs", interactor).write("problems/p/main.rs", echo);
    let report = place.case("1", "", "").run("check p").exits(1).never_says("< 3\n");
    assert!(named_file(&place, &report, "whole conversation").starts_with("< 1\n> 1\n< 2\n"));
    place.run("check p --verbose").says("< 3\n");
    place.run("run p --case 1").exits(2).says("interactor");
}

#[test]
fn the_cut_does_not_hide_the_test_that_failed_even_with_no_description() {
    let place = Place::new();
    let source = "fn main() {
        let mut input = solutions::Input::stdin();
        for _ in 0..input.read::<u32>() {
            let n = input.read();
            println!(\"{}\", input.vec::<i32>(n).iter().sum::<i32>().min(900));
        }
    }";
    let test = |n: usize| format!("{}\n{}", n % 3 + 1, format!("{n}\n").repeat(n % 3 + 1));
    let tests = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 997, 18];
    let answers: String = tests.iter().map(|n| format!("{}\n", n * (n % 3 + 1))).collect();
    let input = format!("18\n{}", tests.map(test).concat());
    place.write("problems/p/main.rs", source).case("1", input, answers);
    place.run("check p").exits(1).says("probably test 17 of 18").says("        997\n");
    assert!(place.check().case("1")["test"].is_null());
}
