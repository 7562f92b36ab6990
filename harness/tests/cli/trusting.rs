//! What `stress` and `scale` trust, what they are certain of, and what they find with no answers.

use crate::stress::{UNHURRIED, found, printing};
use crate::support::{Place, has};

/// The problem is to double `n`. The solution is wrong from 41 on.
pub fn doubling() -> Place {
    let place = Place::new();
    place.settings("input = 'n: 1..=100'").case("1", "2", "4");
    place.write("problems/p/main.rs", printing("2 * v[0].min(40)"));
    place
}

fn cpp(globals: &str, body: &str) -> String {
    format!("#include <cstdio>\n#include <cstring>\n{globals}\nint main() {{\n{body}\n}}\n")
}

fn solved_by(name: &str, source: &str, settings: &str) -> Place {
    let place = Place::new();
    _ = std::fs::remove_file(place.root.join("problems/p/main.rs"));
    place.write(&format!("problems/p/{name}"), source).settings(settings);
    place
}

#[test]
fn a_brute_force_that_is_the_template_or_fails_a_case_is_refused() {
    let place = doubling();
    place.run("add p --program brute").exits(0);
    place.run("stress p").exits(2).says("brute.rs is still the template");
    place.feed("add p --brute --input -", "7").exits(2).says("brute.rs is still the template");
    place.write("problems/p/brute.rs", printing("v[0]"));
    place.run("stress p").exits(2).says("brute.rs fails on the case 1");
    place.feed("add p --brute --input -", "7").exits(2).says("brute.rs fails on the case 1");
    assert_eq!(place.list("problems/p/tests"), ["1.in", "1.out"]);
}

#[test]
fn an_accepted_cpp_solution_is_built_as_its_judge_built_it() {
    if !has("g++") {
        return;
    }
    let read = "long long n; scanf(\"%I64d\", &n);";
    let print = "printf(\"%I64d\\n\", 2 * n);";
    let local = "#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin); freopen(\"out.txt\", \"w\", stdout);\n#endif\n";
    let old_name = "#include <vector>\nusing namespace std;\nstruct data { int x; };\ndata first;";
    let place = doubling();
    for source in
        [cpp("", &format!("{local}{read}{print}")), cpp(old_name, &format!("{read}{print}"))]
    {
        place.write("friend.cpp", source);
        let failure = found(&place, " --against friend.cpp");
        assert!(
            failure["input"] == "41\n" && failure["answer"] == "82\n" && failure["certain"] == true
        );
    }
}

#[test]
fn a_reference_that_fails_a_case_is_refused_and_not_quoted() {
    let place = doubling();
    place.write("problems/p/reference.rs", printing("{ assert!(v[0] > 9, \"secret\"); 0 }"));
    place.run("stress p").exits(2).says("reference.rs gets RE on the case 1").never_says("secret");
    place.run("verify p").exits(1).says("gets RE on 1").never_says("secret");
    place.write("problems/p/reference.rs", printing("secret"));
    place.run("stress p").exits(2).says("reference.rs does not compile").never_says("secret");
    place.write("problems/p/reference.rs", printing("2 * v[0]"));
    place.run("verify p").exits(0).says("reference.rs");
    place.feed("add p --brute --input - --name x", "50").exits(0);
    assert_eq!(place.read("problems/p/tests/x.out"), "100\n");
}

#[test]
fn a_brute_force_and_a_reference_check_each_other() {
    let place = doubling();
    place
        .write("problems/p/main.rs", printing("2 * v[0]"))
        .write("problems/p/brute.rs", printing("v[0] + v[0]"));
    place.write("problems/p/reference.rs", printing("if v[0] == 3 { 0 } else { 2 * v[0] }"));
    place
        .run("stress p --seed 1")
        .exits(2)
        .says("brute.rs and the reference disagree on the input `3`");
    assert_eq!(place.list("problems/p/tests"), ["1.in", "1.out"]);
}

#[test]
fn the_reference_takes_the_inputs_that_are_too_large_for_the_brute_force() {
    let place = Place::new();
    place.settings("input = 'n: 1..=20000; [1..=1; n]'").case("1", "1\n1", "1");
    place.write("problems/p/brute.rs", printing("{ assert!(v[0] < 100); v[0] }"));
    place
        .write("problems/p/reference.rs", printing("v[0]"))
        .write("problems/p/main.rs", printing("v[0].min(19999)"));
    let ran = place.run("stress p --seed 1 --iterations 60 --shrink-time 1ms --format json");
    assert_eq!(ran.exits(1).json()["failure"]["answer"], "20000\n");
}

#[test]
fn an_input_that_crashes_the_trusted_program_is_left_out_and_counted() {
    let place = doubling();
    place.settings("input = '''\nn: 1..=40\n# unread: n is even\n'''");
    place.write("problems/p/brute.rs", printing("{ assert!(v[0] % 2 == 0); 2 * v[0] }"));
    let command = "stress p --seed 1 --iterations 40";
    place.run(command).exits(0).says("inputs were left out");
    assert!(place.run(&format!("{command} --format json")).json()["left_out"].as_u64() > Some(5));
}

#[test]
fn only_a_certain_failure_is_saved_unasked() {
    let place = doubling();
    place.write("problems/p/reference.rs", printing("2 * v[0]"));
    place.settings("input = '''\nn: 1..=100\n# unread: n is even\n'''");
    let failure = found(&place, "");
    assert!(failure["certain"] == false && failure["doubts"][0].to_string().contains("n is even"));
    place.run("stress p --seed 1").exits(1).says("may be illegal").says("not saved");
    assert_eq!(place.list("problems/p/tests"), ["1.in", "1.out"]);

    // A cap on a total cannot forbid so small an input.
    place.settings(
        "input = '''\nn: 1..=100\n# unread: The sum of n^2 over all tests is at most 10^6.\n'''",
    );
    place
        .run(&format!("stress p --seed 1 {UNHURRIED}"))
        .exits(1)
        .says("Saved as")
        .never_says("illegal");
}

#[test]
fn a_generator_that_ignores_its_seed_is_named() {
    let place = doubling();
    place.write("problems/p/gen.rs", "fn main() { println!(\"7\") }");
    let ran = place.run("stress p --iterations 30").exits(0);
    ran.says("only 1 of them differed").says("gen.rs ignores its seed");
}

#[test]
fn a_timeout_that_the_reference_shares_is_not_the_solutions() {
    let slow = printing(
        "{ while std::hint::black_box(v[0]) > 90 && std::hint::black_box(true) && START.elapsed().as_secs() < 20 {} 2 * v[0] }",
    ) + "\nstatic START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);";
    let place = doubling();
    place.settings("time_limit = '100ms'\ninput = 'n: 1..=100'").write("problems/p/main.rs", &slow);
    let result = place.run("scale p --format json").exits(1).json();
    assert_eq!(result["certain"], true);
    place.write("problems/p/reference.rs", &slow);
    place.run("scale p").exits(0).says("on which the reference fails too");
    place
        .run("stress p --seed 1 --iterations 60")
        .exits(0)
        .says("the reference itself broke a limit");
}

#[test]
fn a_timeout_that_pypy_does_not_have_is_a_doubt() {
    if !has("pypy3") {
        return;
    }
    let source = "import sys, time\nn = int(input())\nwhile n > 90 and sys.implementation.name != 'pypy' and time.process_time() < 20:\n    pass\nprint(n)\n";
    let place = solved_by("main.py", source, "time_limit = '700ms'\ninput = 'n: 1..=100'");
    place.run("scale p").exits(1).says("TLE").says("it passes under PyPy");
}

#[test]
fn state_that_is_left_from_an_earlier_test_is_found_and_explains_a_wrong_answer() {
    if !has("g++") {
        return;
    }
    let body = |clearing: &str| {
        format!(
        "int t; scanf(\"%d\", &t); while (t--) {{ {clearing} int n, x, kinds = 0; scanf(\"%d\", &n);
        while (n--) {{ scanf(\"%d\", &x); kinds += !seen[x]; seen[x] = true; }} printf(\"%d\\n\", kinds); }}"
    )
    };
    let description = "input = 't: 1..=10; repeat t { n: 1..=5; [1..=9; n] }'";
    let place = solved_by("main.cpp", &cpp("bool seen[10];", &body("")), description);
    place.case("1", "2\n1\n1\n2\n2 3\n", "1\n2\n");
    let failure = found(&place, "");
    assert!(
        failure["message"].to_string().contains("test 2 gives 1 alone, and 0 after test 1"),
        "{failure}"
    );
    let right = cpp("bool seen[10];", &body("memset(seen, 0, 10);"));
    place.write("problems/p/reference.cpp", &right);
    assert!(found(&place, "")["hints"].to_string().contains("test 2 gives 1 alone"));
    std::fs::remove_file(place.root.join("problems/p/reference.cpp")).unwrap();
    place.write("problems/p/main.cpp", right).run("stress p --iterations 100").exits(0);
}

#[test]
fn rows_that_build_on_each_other_are_not_taken_for_tests() {
    let place = Place::new();
    place.settings("input = 't: 1..=10; repeat t { x: 1..=9 }'").case("1", "2\n1\n2\n", "1\n3\n");
    let sums = "(2..=v.len()).map(|end| format!(\"{}\\n\", v[1..end].iter().sum::<i32>())).collect::<String>()";
    place.write("problems/p/main.rs", printing(sums)).run("stress p --iterations 100").exits(0);
    place.case("1", "1\n1\n", "1\n").write("problems/p/statement.md", "Answer $t$ queries.");
    place.run("stress p --iterations 100").exits(0);
    let numbered = "(1..v.len()).map(|at| format!(\"{at} {}\\n\", v[at])).collect::<String>()";
    place.write("problems/p/statement.md", "").write("problems/p/main.rs", printing(numbered));
    place.case("1", "1\n5\n", "1 5\n").run("stress p --iterations 100").exits(0);
}

#[test]
fn a_variable_with_no_value_is_found() {
    if !has("g++") {
        return;
    }
    let body =
        "int n, ans; scanf(\"%d\", &n); for (int i = 0; i < n; i++) ans++; printf(\"%d\\n\", ans);";
    let place = solved_by("main.cpp", &cpp("", body), "input = 'n: 1..=100'");
    place.run("stress p --seed 1").exits(1).says("a variable that was given no value");
}

#[test]
fn a_failed_check_in_cpp_is_certain_only_if_the_output_shows_it() {
    if !has("g++") {
        return;
    }
    let square =
        "int n; scanf(\"%d\", &n); volatile int square = n * n; printf(\"%d\\n\", square);";
    let place = solved_by("main.cpp", &cpp("", square), "input = 'n: 1..=50000'");
    place.case("1", "2", "4");
    assert_eq!(found(&place, "")["certain"], true);
    let past_the_end =
        "int n; scanf(\"%d\", &n); volatile int unused = table[n / 10000]; printf(\"4\\n\");";
    place.write("problems/p/main.cpp", cpp("int table[5];", past_the_end));
    let failure = found(&place, "");
    assert!(failure["input"] == "50000\n" && failure["certain"] == false, "{failure}");
}

#[test]
fn a_number_that_the_statement_names_is_tried_with_its_neighbours() {
    let fits = |test: &str| {
        printing(&format!(
            "{{ let n: i128 = text.trim().parse().unwrap(); let top = i128::from(u32::MAX / 6 + 1); {test} }}"
        ))
    };
    let place = Place::new();
    place.settings("input = 'n: -10^18..=10^18'").case("1", "5", "true");
    place.write("problems/p/statement.md", "Is $n$ below $715827883$?");
    place
        .write("problems/p/brute.rs", fits("n < top"))
        .write("problems/p/main.rs", fits("n <= top"));
    assert_eq!(found(&place, "")["input"], "715827883\n");
}

#[test]
fn keys_that_collide_are_tried_where_the_judge_may_have_such_tests() {
    if !has("g++") {
        return;
    }
    let body = "int n; scanf(\"%d\", &n); std::unordered_set<long long> all; long long x;
        while (n--) { scanf(\"%lld\", &x); all.insert(x); } printf(\"%zu\\n\", all.size());";
    let settings = "time_limit = '1s'\ninput = 'n: 1..=2e5; a: [1..=1e12; n]'";
    let place = solved_by("main.cpp", &cpp("#include <unordered_set>", body), settings);
    place.run("scale p").exits(1).says("TLE").says("keys that collide").says("few judges");
    place.settings(&format!("source = 'https://cses.fi/problemset/task/1'\n{settings}"));
    assert_eq!(place.run("scale p --format json").exits(1).json()["certain"], true);
}

#[test]
fn keys_that_collide_in_pythons_tables_are_tried() {
    for (tool, first_line, table) in [
        ("python3", "", "dict.fromkeys"),
        ("python3", "", "set"),
        ("pypy3", "#!/usr/bin/env pypy3\n", "set"),
    ] {
        if has(tool) {
            let source =
                format!("{first_line}input()\nprint(len({table}(map(int, input().split()))))\n");
            let place = solved_by(
                "main.py",
                &source,
                "time_limit = '1s'\ninput = 'n: 1..=2e5; a: [1..=1e9; n]'",
            );
            place.run("scale p").exits(1).says("keys that collide");
        }
    }
}

#[test]
fn a_search_that_runs_out_of_time_while_it_makes_an_input_ends_and_says_so() {
    let place = Place::new();
    place.write("problems/p/main.rs", "fn main() {}");
    place.settings("input = 'n: 200000..=200000; a: [1..=1e5; n]; require count(a, a[i]) == 2'");
    place.run("stress p --time 300ms").exits(2).says("the time ran out");
}

#[test]
#[cfg(unix)]
fn submit_looks_for_a_failing_input_first_unless_it_is_forced() {
    let place = doubling();
    place.configure("submit = ['true']\n").write("problems/p/reference.rs", printing("2 * v[0]"));
    place.write("problems/p/main.rs", printing("4"));
    place.run("submit p").exits(1).says("WA").says("Not submitted: a failing input was found");
    let result = place.run("submit p --format json").exits(1).json();
    assert!(result["sent"].is_null() && result["failure"]["stress"]["failure"]["certain"] == true);
    assert!(place.run("submit p --force --format json").exits(0).json()["failure"].is_null());
    place.settings("input = '''\nn: 1..=100\n# unread: n is 2\n'''");
    place.run("submit p").exits(0).says("may be illegal").says("Gave");
    assert_eq!(place.list("problems/p/tests"), ["1.in", "1.out"]);
}

#[test]
fn a_reference_that_may_round_is_doubted_on_huge_numbers() {
    if !has("python3") {
        return;
    }
    let place = solved_by("main.py", "print(int(input()) // 3)", "input = 'n: 1..=1e18'");
    place.case("1", "7", "2").write("problems/p/reference.py", "print(int(int(input()) / 3))");
    let failure = found(&place, "");
    assert!(failure["certain"] == false && failure["doubts"].to_string().contains("floats"));
}

#[test]
fn python_runs_in_a_search_as_it_does_alone() {
    if !has("python3") {
        return;
    }
    let threaded = "import sys, threading
seen = []
def main():
    seen.append(int(sys.stdin.readline()))
    sys.stdout.write(str(2 * min(sum(seen), 40)))
if __name__ == '__main__':
    threading.Thread(target=main).start()";
    let place = solved_by("main.py", threaded, "input = 'n: 1..=100'");
    // Only Python's own ending writes this file out.
    let unflushed = "out = open(1, 'w')\nout.write(str(2 * int(open(0).read())))";
    for reference in ["print(2 * int(open(0).read()))\nexit()", unflushed] {
        place.case("1", "2", "4").write("problems/p/reference.py", reference);
        let failure = found(&place, "");
        assert!(failure["input"] == "41\n" && failure["answer"] == "82\n", "{failure}");
    }
}
