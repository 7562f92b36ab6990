//! Which build gives a verdict, and that none is stale.

use crate::support::{Place, Ran, fixture, has, path_with};
use std::env::consts::EXE_SUFFIX;

fn solving(source: &str) -> Place {
    let place = Place::new().unshared();
    place.write("problems/p/main.rs", source);
    place
}

/// Runs the harness with a `rustc` that logs its calls, and returns the builds among them.
fn builds(place: &Place, arguments: &str) -> (Ran, Vec<String>) {
    let log = place.root.join("rustc.log");
    if !log.exists() {
        // Two builds run at once, so a call is logged in one write, which cannot be split.
        let body = format!(
            "use std::io::Write; let all: Vec<String> = arguments.collect();
            let mut log = std::fs::File::options().append(true).open({log:?}).unwrap();
            log.write_all((all.join(\" \") + \"\\n\").as_bytes()).unwrap();
            let status = std::process::Command::new(\"rustc\").args(all).status().unwrap();
            std::process::exit(status.code().unwrap());"
        );
        place.program("logging-rustc", &body);
    }
    place.write("rustc.log", "");
    let ran = Ran::of(place.command(arguments).env("RUSTC", place.root.join("logging-rustc")));
    (
        ran,
        place
            .read("rustc.log")
            .lines()
            .filter(|call| call.contains("main.rs"))
            .map(str::to_string)
            .collect(),
    )
}

#[track_caller]
fn assert_only_the_judges(calls: &[String]) {
    let judges = &format!(
        "-O --edition 2024 -A warnings -C strip=symbols main.rs -o program{EXE_SUFFIX} --emit="
    );
    assert!(
        calls.len() == 1 && calls[0].starts_with(judges) && !calls[0].contains("incremental"),
        "{calls:?}"
    );
}

/// Counts up to its input, at a few nanoseconds a step.
const COUNTER: &str = "fn main() { let n: u64 = solutions::Input::stdin().read(); \
                       println!(\"{}\", (0..n).map(std::hint::black_box).count()); }";

#[test]
fn samples_get_both_builds_once_and_the_judges_gives_the_verdict() {
    let place = solving(COUNTER);
    let (ran, calls) = builds(place.case("1", "5", "5"), "check p");
    ran.exits(0).never_says("~").never_says("Provisional");
    let (optimised, quick): (Vec<String>, Vec<String>) =
        calls.into_iter().partition(|call| call.starts_with("-O"));
    assert_only_the_judges(&optimised);
    assert_eq!(quick.len(), 1, "{quick:?}");
    let (ran, calls) = builds(&place, "check p --format json");
    assert!(ran.case("1")["build"] == "judge" && calls.is_empty());
    place.write("problems/p/main.rs", format!("{COUNTER} "));
    assert_only_the_judges(&builds(&place, "check p --judge-build").1);
}

#[test]
fn a_run_that_is_too_long_for_the_quick_build_is_judged_all_the_same() {
    let place = solving(COUNTER);
    place.settings("time_limit = '20s'").case("long", "100000000", "100000000");
    assert_eq!(place.check().exits(0).case("long")["build"], "judge");
}

#[test]
fn where_the_quick_build_would_differ_the_verdict_is_the_optimised_programs() {
    let signed_zero = "fn main() { let x: f64 = std::io::stdin().lines().next().unwrap().unwrap()
        .parse().unwrap(); println!(\"{:.3}\", (-x).max(0.0)); }";
    let only_optimised = "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 1); }";
    for source in [signed_zero, only_optimised] {
        let place = solving(source);
        place.write("alone/main.rs", source).write("alone/in", "0\n").in_alone("rustc -O main.rs");
        let mut optimised = std::process::Command::new(place.root.join("alone/main"));
        optimised.stdin(std::fs::File::open(place.root.join("alone/in")).unwrap());
        let printed = Ran::of(&mut optimised).exits(0).stdout;
        place.case("1", "0", printed).check().exits(0);
    }
    // Optimising moves the closure's array into every frame of the recursion.
    let deep = "fn down(n: u32) -> u64 {
            let last = || { let table = std::hint::black_box([n as u64; 1000]); table[7] };
            if n == 0 { last() } else { std::hint::black_box(down(n - 1)) + 1 }
        }
        fn main() {
            let depth = std::hint::black_box(5000);
            println!(\"{}\", std::thread::spawn(move || down(depth)).join().unwrap());
        }";
    solving(deep).case("1", "", "5000").check().gives("1", "RE", "stack");
}

#[test]
#[cfg(unix)]
fn a_terminal_shows_the_quick_result_as_provisional_and_then_replaces_it() {
    let place = solving(COUNTER);
    let mut terminal =
        crate::terminal::Terminal::start(place.case("1", "5", "6").command("check p"), 100);
    terminal.shows("0 of 1 accepted");
    terminal.exits(1);
    assert!(terminal.bytes().contains("Provisional: WA on 1, line 1"), "{}", terminal.bytes());
    assert!(!terminal.screen().contains("Provisional"), "{}", terminal.screen());
}

#[test]
fn large_cases_scale_verify_and_run_go_straight_to_the_judges_build() {
    for arguments in ["check p", "scale p", "verify p", "run p"] {
        let place = Place::with("solutions/sum.rs").unshared();
        place.settings("input = '[1..=9; 1..=4]'").case("large", "1 ".repeat(100_000), "100000");
        place.write("problems/p/submissions/accepted/sum.rs", fixture("solutions/sum.rs"));
        assert_only_the_judges(&builds(&place, arguments).1);
    }
}

#[test]
fn every_limits_verdict_is_that_of_the_judges_build() {
    let place = solving(COUNTER);
    (0..100).for_each(|number| _ = place.case(&number.to_string(), "1", "1"));
    let ran = place.settings("time_limit = '300ms'").case("slow", "90000000000", "").check();
    assert_eq!(ran.gives("slow", "TLE", "300 ms").case("slow")["build"], "judge");
    let ran = place.run("check p --case slow --format json");
    assert_eq!(ran.gives("slow", "TLE", "300 ms").case("slow")["build"], "judge");
}

#[test]
fn a_sample_that_passes_while_it_overflows_gets_a_hint_with_the_line() {
    let source = "fn main() {\n    let n: usize = solutions::Input::stdin().read();\n    let left = n - 1;\n    \
                  println!(\"{}\", left + 1);\n}\n";
    let place = solving(source);
    place.case("zero", "0", "0").case("one", "1", "1");
    let ran = place.check().exits(0).gives("zero", "AC", "problems/p/main.rs:3:");
    assert_eq!(
        ran.gives("zero", "AC", "subtract with overflow").case("one")["hints"],
        serde_json::json!([])
    );
    place.run("check p").exits(0).says("hint:").says("main.rs:3:");

    // Neither a thread whose panic is dropped nor an overflow inside `std` changes that.
    let source = "fn main() { _ = std::thread::spawn(|| {\nlet n: i32 = solutions::Input::stdin().read();\n\
                  println!(\"{}\", [n, n].iter().sum::<i32>()); }).join(); }";
    solving(source).case("1", "2147483647", "-2").check().exits(0).gives("1", "AC", "main.rs:3:");
}

#[test]
fn a_file_or_a_variable_that_rustc_read_is_never_stale() {
    let place = Place::new().unshared();
    let table = place.root.join("my table.rs");
    let source = format!(
        "fn main() {{ println!(\"{{}}{{}}\", include!({table:?}), \
         option_env!(\"TAIL\").unwrap_or(\"\")); }}"
    );
    place.write("problems/p/main.rs", source).write("my table.rs", "1 + 2").case("1", "", "3");
    place.run("check p").exits(0);
    place.run("check p").exits(0).never_says("compiled in");
    Ran::of(place.command("check p").env("TAIL", "0")).exits(1).says("found 30");
    place.write("my table.rs", "1 - 2").run("check p").exits(1).says("found -1");
}

#[test]
#[cfg(unix)]
fn a_header_or_a_library_from_anywhere_is_never_stale() {
    if !has("gcc") {
        return;
    }
    let place = Place::new().unshared();
    let source = "#include <stdio.h>\n#include <op.h>\nint main() { printf(\"%d\", OP(1, 2)); }";
    place.write("problems/p/main.c", source).case("1", "", "3");
    place.write("plus/op.h", "#define OP(a, b) a+b").write("minus/op.h", "#define OP(a, b) a-b");
    let check = |folder: &str| {
        Ran::of(place.command("check p").env("C_INCLUDE_PATH", place.root.join(folder)))
    };
    check("plus").exits(0);
    check("plus").exits(0).never_says("compiled in");
    check("minus").exits(1);
    place.write("plus/op.h", "#define OP(a, b) a*b");
    check("plus").exits(1).says("found 2");

    let root = place.root.display();
    let manifest = place.read("Cargo.toml");
    let language = |compile: &str| format!("{manifest}languages.c.compile = {compile}\n");
    place.write(
        "Cargo.toml",
        language(&format!("['sh', '-c', 'gcc -I{root}/plus main.c -o program']")),
    );
    place.write("plus/op.h", "#define OP(a, b) a+b").run("check p").exits(0);
    place.write("plus/op.h", "int OP(int, int);").run("check p").exits(1).says("CE");

    place.write(
        "Cargo.toml",
        language(&format!(
            "['gcc', '-I{root}/plus', '{{source}}', '-o', '{{program}}', '-L{root}', '-lop']"
        )),
    );
    for (sign, code) in [('+', 0), ('-', 1)] {
        place.write("op.c", format!("int OP(int a, int b) {{ return a {sign} b; }}"));
        Ran::of(
            std::process::Command::new("sh")
                .args(["-c", "gcc -c op.c && ar rc libop.a op.o"])
                .current_dir(&place.root),
        )
        .exits(0);
        place.run("check p").exits(code);
    }
}

#[test]
fn a_crate_at_any_depth_is_never_stale_whatever_its_modification_time() {
    let place = solving("fn main() { println!(\"{}\", outer::answer()); }");
    let package =
        |name: &str| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    place.write("outer/Cargo.toml", package("outer") + "[dependencies]\ninner.path = '../inner'");
    place
        .write("outer/src/lib.rs", "pub use inner::answer;")
        .write("inner/Cargo.toml", package("inner"));
    place
        .write("inner/src/lib.rs", "pub fn answer() -> u8 { include!(\"../value\") }")
        .write("inner/value", "42");
    let manifest = place
        .read("solutions/Cargo.toml")
        .replace("[dependencies]", "[dependencies]\nouter.path = '../outer'");
    place.write("solutions/Cargo.toml", manifest).case("1", "", "42").run("check p").exits(0);
    place.run("check p").exits(0).never_says("compiled in");
    place.write("inner/value", "17");
    std::fs::File::options()
        .write(true)
        .open(place.root.join("inner/value"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    place.run("check p").exits(1).says("found 17");

    place.write("inner/value", "if cfg!(other) { 42 } else { 1 }").run("check p").exits(1);
    Ran::of(place.command("check p").env("RUSTFLAGS", "--cfg other")).exits(0);
}

#[test]
fn a_compiler_that_only_says_it_is_not_installed_is_missing() {
    let place = Place::new().unshared();
    place
        .program(
            "bin/javac",
            "eprintln!(\"Unable to locate a Java Runtime.\"); std::process::exit(1)",
        )
        .program("bin/java", "std::process::exit(1)");
    place.write("problems/p/Main.java", fixture("languages/Sum.java")).case("1", "1 2", "3");
    place.write("problems/p/submissions/accepted/Sum.java", fixture("languages/Sum.java"));
    let run = |arguments: &str| {
        Ran::of(place.command(arguments).env("PATH", path_with(&place.root.join("bin"))))
    };
    run("check p").exits(2).says("`javac`").says("install it").never_says("CE");
    run("verify p").exits(0).says("skipped accepted/Sum.java");
}

#[test]
#[cfg(unix)]
fn a_compiler_that_the_machine_stops_is_no_compile_error_and_a_missing_symbol_is_one() {
    let place = Place::with("solutions/sum.rs").unshared();
    place.case("1", "1 2", "3").run_after("ulimit -f 8", "check p").exits(2).never_says("CE");
    if has("gcc") {
        place.write("sum.c", fixture("languages/sum.c")).write("none.c", "int x;");
        place
            .run_after("ulimit -f 8", "check p --solution sum.c")
            .exits(2)
            .says("no fault of the source");
        place.run("check p --solution none.c").exits(1).says("CE");
    }
    place
        .write("says.rs", "compile_error!(\"oops\"); // No space left on device")
        .run("check p --solution says.rs")
        .exits(1);
}

#[test]
fn a_failed_check_inside_a_header_names_the_users_line() {
    if has("g++") {
        let place = Place::new().unshared();
        let source = "#include <vector>\nint main() {\n  std::vector<int> v(3);\n  v[100000000] = 5;\n  \
             return v[0] + 1;\n}\n";
        place.write("problems/p/main.cpp", source).case("1", "", "");
        place
            .check()
            .gives("1", "RE", "problems/p/main.cpp:4: Assertion")
            .never_says("stl_vector.h");
    }
}

#[test]
fn what_the_optimiser_may_change_or_a_hook_may_hide_changes_no_verdict() {
    for source in [
        "fn main() { println!(\"{}\", 1.1f64.powi(50) > 0.0) }",
        "fn main() { std::panic::set_hook(Box::new(|_| std::process::exit(0)));
         println!(\"{}\", std::hint::black_box(0u32) - 1 > 0) }",
    ] {
        let place = Place::new().unshared();
        let ran = place.write("problems/p/main.rs", source).case("1", "", "true").check().exits(0);
        assert_eq!(ran.case("1")["build"], "judge");
    }
}

#[test]
fn a_new_header_that_hides_the_old_one_is_noticed() {
    if has("gcc") {
        let place = Place::new().unshared();
        let source = "#include <stdio.h>\n#include <x.h>\nint main() { printf(\"%d\", V); }";
        place.write("problems/p/main.c", source).case("1", "", "7");
        place.write("first/other.h", "").write("second/x.h", "#define V 7");
        let folders =
            std::env::join_paths(["first", "second"].map(|name| place.root.join(name))).unwrap();
        let check = || Ran::of(place.command("check p").env("CPATH", &folders));
        check().exits(0);
        place.write("first/x.h", "#define V 8");
        check().exits(1);
    }
}
