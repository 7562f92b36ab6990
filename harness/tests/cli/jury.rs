use crate::support::{Place, fixture};

#[test]
fn a_checkers_exit_code_is_its_verdict_and_its_own_failure_is_never_one() {
    let place = Place::with("solutions/echo.rs");
    for order in ["0", "1", "2", "3", "7", "42", "crash", "hang"] {
        place.case(order, order, "");
    }
    let ran =
        place.write("problems/p/checker.rs", fixture("jury/moody_checker.rs")).check().exits(2);
    let ran = ran.gives("0", "AC", "says 0").gives("1", "WA", "says 1").gives("2", "WA", "").gives(
        "7",
        "WA",
        "partial credit",
    );
    ran.gives("3", "JE", "")
        .gives("42", "JE", "code 42")
        .gives("crash", "JE", "a bug in the checker")
        .gives("hang", "JE", "idle");
    place
        .write("problems/p/checker.rs", "fn main( {")
        .run("check p")
        .exits(2)
        .says("checker.rs does not compile");
}

#[test]
fn a_case_needs_an_answer_only_if_the_checker_does() {
    Place::copy_of("problems/io/09-many-answers").check().exits(0).gives("smallest", "AC", "");
    let place = Place::with("solutions/echo.rs");
    place
        .write("problems/p/checker.rs", fixture("jury/comparing_checker.rs"))
        .write("problems/p/tests/open.in", "5");
    place.case("right", "5", "5").case("word", "five", "5").case("extra", "5 6", "5");
    place
        .check()
        .gives("open", "UNCHECKED", "needs an answer")
        .gives("right", "AC", "")
        .gives("word", "WA", "expected i64")
        .gives("extra", "WA", "extra");
}

#[test]
fn a_setting_selects_kattiss_convention() {
    let place = Place::with("solutions/echo.rs");
    place
        .settings("protocol = \"kattis\"\nchecker_args = [\"on\"]")
        .write("problems/p/checker.rs", fixture("jury/kattis_checker.rs"));
    place
        .case("42", "42", "")
        .case("43", "43", "")
        .case("0", "0", "")
        .check()
        .gives("42", "AC", "")
        .gives("43", "WA", "flag on")
        .gives("0", "JE", "42 accepts");
}

#[test]
fn whoever_fails_first_in_a_conversation_decides() {
    let place = Place::with("jury/talker.rs");
    for order in [
        "fine",
        "crash",
        "quit",
        "unflushed",
        "wrong-then-die",
        "wrong-then-crash",
        "jury-crashes",
        "jury-hangs",
        "jury-floods",
    ] {
        place.write(&format!("problems/p/tests/{order}.in"), order);
    }
    let ran = place
        .settings("time_limit = \"500ms\"")
        .write("problems/p/interactor.rs", fixture("jury/doubling_interactor.rs"))
        .check();
    let ran = ran
        .gives("fine", "AC", "")
        .gives("jury-floods", "AC", "")
        .gives("crash", "RE", "a bug in the solution")
        .gives("quit", "WA", "end of input");
    let ran =
        ran.gives("unflushed", "TLE", "both sides were waiting").gives("unflushed", "TLE", "flush");
    ran.gives("wrong-then-die", "WA", "not 42")
        .gives("wrong-then-crash", "WA", "not 42")
        .gives("jury-crashes", "JE", "")
        .gives("jury-hangs", "JE", "");
    place.run("check p --case wrong-then-crash").says("< wrong-then-crash\n        > 7");
}

#[test]
fn a_validator_guards_verify_and_stress() {
    let place = Place::with("solutions/obedient.rs");
    place.write(
        "problems/p/validator.rs",
        "fn main() { let (_, n): (String, u32) = solutions::Input::stdin().read(); assert!(n < 3, \
         \"too large\"); }",
    );
    place
        .case("1", "index 5", "")
        .run("verify p")
        .exits(1)
        .says("1.in: validator.rs rejects it")
        .says("too large");
    place
        .settings("input = '\"index\", n: 0..=9'")
        .run("stress p --iterations 40")
        .exits(0)
        .says("invalid inputs were left out");
}

#[test]
fn a_checker_that_only_refutes_a_denial_needs_an_answer() {
    let place = Place::with("solutions/echo.rs");
    let checker = "fn main() { let read = |n| \
                   std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap(); \
                   std::process::exit((read(2) == \"NO\\n\" && read(3) == \"YES\\n\").into()); }";
    place
        .write("problems/p/checker.rs", checker)
        .write("problems/p/tests/1.in", "NO")
        .check()
        .gives("1", "UNCHECKED", "");
    place.write("problems/p/checker.py", "").run("check p").exits(2).says("remove one");
}

#[test]
fn an_interactor_that_trips_over_an_early_end_blames_the_solution() {
    let place = Place::with("jury/talker.rs");
    place.write(
        "problems/p/interactor.rs",
        "fn main() { println!(\"quit\"); std::io::stdin().lines().next().unwrap().unwrap(); }",
    );
    place.write("problems/p/tests/1.in", "").check().gives("1", "WA", "waiting for more");
}

#[test]
fn a_checkers_points_are_an_acceptance_only_at_the_full_score() {
    let checker = r#"fn main() {
        let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        let (code, words) = input.split_once(' ').unwrap();
        eprintln!("{words}");
        std::process::exit(code.parse().unwrap());
    }"#;
    let place = Place::with("solutions/echo.rs");
    place.write("problems/p/checker.rs", checker).case("none", "0 partially correct (0) bad", "");
    place.case("full", "7 points 10 good", "").case("half", "7 points 5.0", "");
    place.case("chatty", "0 read 5\npartially correct (0)", "").case(
        "late",
        "7 1 2\npoints 10",
        "",
    );
    place.case("quoting", "0 ok it printed partially correct (0)", "");
    place.check().gives("chatty", "WA", "").gives("quoting", "AC", "").gives(
        "late",
        "UNCHECKED",
        "scored 10",
    );
    place.settings("full_score = 0").check().gives("half", "UNCHECKED", "");
    place.settings("").check().gives("none", "WA", "partially").gives(
        "full",
        "UNCHECKED",
        "full_score",
    );
    place
        .settings("full_score = 10")
        .check()
        .gives("full", "AC", "")
        .gives("half", "WA", "5 of 10");
}

#[test]
fn a_solution_that_asks_for_ever_runs_out_of_time() {
    let interactor = r#"fn main() { for _ in std::io::stdin().lines() {
        std::thread::sleep(std::time::Duration::from_millis(1));
        println!("no");
    } }"#;
    let place = Place::new();
    place
        .write("problems/p/main.rs", r#"fn main() { for _ in 0..1u64 << 34 { println!("? 1") } }"#)
        .write("problems/p/interactor.rs", interactor);
    place.settings("time_limit = '1s'").case("1", "", "").check().exits(1).gives("1", "TLE", "");
}
