//! `add --editorial`, and pages that hold a solution.

use crate::stress::{found, printing};
use crate::support::{Place, fixture, has};
use crate::trusting::doubling;

fn section(heading: &str, answer: &str) -> String {
    format!(
        "{heading}\n\nTutorial\nThe trick of this one is a secret of its own.\n\nSolution\n{}\n",
        printing(answer)
    )
}

fn titled(title: &str) -> Place {
    let place = doubling();
    place.settings(&format!("title = '{title}'\ninput = 'n: 1..=100'"));
    place
}

#[test]
fn the_problems_own_program_becomes_the_reference_and_nothing_is_shown() {
    let place = titled("B. Twice");
    // The first program passes the sample too.
    let page = section("900A - Square", "v[0] * v[0]")
        + &section("900B - Twice", "2 * v[0] /* secret */")
        + &section("900C - Four", "4");
    let ran = place.feed("add p --editorial -", &page).exits(0);
    ran.says("reference.rs").says("passes 1 case").never_says("secret").never_says("v[0]");
    let prose = place.read("problems/p/editorial.md");
    assert!(
        prose.contains("900B")
            && prose.contains("secret of")
            && !prose.contains("900A")
            && !prose.contains("fn main")
    );
    let failure = found(&place, "");
    assert!(failure["input"] == "41\n" && failure["certain"] == true);
    place.feed("add p --editorial -", &page).exits(2).says("reference.rs already exists");
}

#[test]
fn another_problems_program_is_not_taken_on_weak_evidence() {
    let place = titled("B. Twice");
    let page = section("900A - Square", "v[0] * v[0]")
        + "900B - Twice\nThe code for it will be added later on.\n";
    place.feed("add p --editorial -", &page).exits(2).says("no whole program for this problem");
    let other = section("77A - Four", "4") + &section("77B - Square", "v[0] * v[0]");
    place
        .feed("add p --editorial -", &other)
        .exits(2)
        .says("no heading in that text names this problem");
    assert!(!place.list("problems/p").contains(&"reference.rs".to_string()));

    place.case("2", "3", "6").case("3", "5", "10");
    let translated = section("77A - Квадрат", "v[0] * v[0]") + &section("77B - Дважды", "2 * v[0]");
    place.feed("add p --editorial -", &translated).exits(0).says("the samples alone chose it");
}

#[test]
fn programs_that_fail_are_passed_over_and_never_quoted() {
    let place = doubling();
    let [broken, crashing, right] = ["secret", "{ assert!(v[0] > 9, \"secret\"); 0 }", "2 * v[0]"]
        .map(|answer| format!("```cpp\n{}\n```\n", printing(answer)));
    let ran = place.feed("add p --editorial -", &format!("{broken}{crashing}")).exits(2);
    ran.says("one in Rust does not compile").says("gets RE on the case 1").never_says("secret");
    assert_eq!(place.list("problems/p"), ["main.rs", "problem.toml", "tests"]);
    let result = place
        .feed("add p --editorial - --format json", &format!("{crashing}{right}"))
        .exits(0)
        .json();
    assert!(
        result["accepted"] == 1
            && result["rejected"].as_array().unwrap().len() == 1
            && result["editorial"].is_null()
    );
}

#[test]
fn a_source_file_is_taken_as_it_is_and_an_editorial_that_is_there_is_kept() {
    let place = doubling();
    place
        .write("friend.rs", printing("2 * v[0] /* – */") + "\n")
        .run("add p --editorial friend.rs")
        .exits(0);
    assert_eq!(place.read("problems/p/reference.rs"), place.read("friend.rs"));
    std::fs::remove_file(place.root.join("problems/p/reference.rs")).unwrap();
    place.write("problems/p/editorial.md", "mine");
    place.feed("add p --editorial -", &section("Twice", "2 * v[0]")).exits(0).says("left as it is");
    assert_eq!(place.read("problems/p/editorial.md"), "mine");
}

#[test]
fn with_no_case_to_try_it_on_no_program_is_trusted() {
    let place = Place::with("solutions/sum.rs");
    place.feed("add p --editorial -", &printing("0")).exits(2).says("no case with an answer");
}

#[test]
fn a_forums_python_is_mended_and_runs() {
    if !has("python3") {
        return;
    }
    let place = doubling();
    let page = "TWICE - Editorial\n\nEXPLANATION:\nAdd the number to itself, and print that.\n\nCODE:\nEditorialist's code (Python)\nn = int(input())\nprint(f“{n + n}”)\n2\n\nI still do not see why this works.\n";
    place.feed("add p --editorial -", page).exits(0).says("reference.py");
    assert_eq!(found(&place, "")["answer"], "82\n");
}

#[test]
fn a_pages_solution_is_left_out_of_the_statement_and_is_not_run() {
    let place = Place::new();
    let program = printing("secret");
    let page = format!(
        "{}\nSolution\n\nThe trick of this one is a secret of its own.\n\n{program}\n",
        fixture("statements/codeforces.txt")
    );
    place.feed("new p --page -", &page).exits(0).says("add --editorial").never_says("secret");
    assert!(!place.read("problems/p/statement.md").contains("secret"));
    assert!(!place.list("problems/p").contains(&"reference.rs".to_string()));
    place.feed("add p --page -", &section("Twice", "0")).exits(2).says("add --editorial");
}

#[test]
#[cfg(unix)]
fn an_editorial_that_is_pasted_at_the_terminal_is_not_echoed() {
    let place = doubling();
    let mut terminal = crate::terminal::Terminal::start(place.command("add p --editorial -"), 80);
    terminal
        .shows("It is not shown")
        .paste(&section("Twice", "2 * v[0]"))
        .shows("lines")
        .press("\x04");
    terminal.shows("reference.rs");
    terminal.exits(0);
    assert!(!terminal.bytes().contains("secret") && terminal.is_plain());
}
