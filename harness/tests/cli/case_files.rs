use crate::support::{Place, fixture};

#[test]
fn files_as_people_save_them_read_as_the_clean_file() {
    let place = Place::with("solutions/strict_lines.rs");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    place
        .case("crlf", "1 2\r\n3\r\n", "6\r\n")
        .case("mark", "\u{feff}1 2\n3\n", "\u{feff}6\n")
        .case("unended", "1 2\n3", "6");
    place.case(
        "powershell",
        utf16("\u{feff}1 2\r\n3\r\n", u16::to_le_bytes),
        utf16("\u{feff}6\r\n", u16::to_be_bytes),
    );
    place.case("web", "1\u{a0}2\n3\n", "6\u{a0}\n").case("old-mac", "1 2\r3\r", "6\r").case(
        "latin",
        b"1\xa02\n3\n",
        "6\n",
    );
    assert_eq!(place.check().exits(0).cases().len(), 7);
    Place::with("solutions/sum.rs").case("only-a-mark", b"\xff\xfe", "0").check().exits(0);
    place.settings("raw = true").check().gives("crlf", "RE", "");
}

#[test]
fn wide_text_with_no_mark_is_not_guessed_at_and_the_hint_names_it() {
    let place = Place::with("solutions/sum.rs");
    place.case("input", b"1\0\n\0", "1").case("answer", "1", b"\xff\xfe\0\x001\0\0\0");
    place.check().gives("input", "RE", "save it as UTF-8").gives(
        "answer",
        "WA",
        "save it as UTF-8",
    );
}

#[test]
fn other_tools_names_are_paired_and_run_in_natural_order() {
    let place = Place::with("solutions/sum.rs");
    let pairs = [
        ("1.in", "1.ans"),
        ("2.in.txt", "2.out.txt"),
        ("input3.txt", "output3.txt"),
        ("in/4.txt", "out/4.txt"),
        ("05", "05.a"),
        ("I.6", "O.6"),
        ("10.IN", "10.OUT"),
        ("a_input0.txt", "a_output0.txt"),
        ("b.in1", "b.ans1"),
        ("deep/er/c.in", "deep/er/c.out"),
    ];
    for (number, (input, answer)) in pairs.iter().enumerate() {
        place
            .write(&format!("problems/p/tests/{input}"), format!("{number} 1"))
            .write(&format!("problems/p/tests/{answer}"), (number + 1).to_string());
    }
    let ran = place
        .write("problems/p/tests/b.out1", "an old output")
        .check()
        .exits(0)
        .never_says("UNCHECKED");
    let names: Vec<_> =
        ran.cases().iter().map(|case| case["name"].as_str().unwrap().to_string()).collect();
    assert_eq!(names, ["1", "2", "3", "4", "05", "6", "10", "a-0", "b1", "deep/er/c"]);
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_case_with_no_answer_is_shown_and_never_accepted() {
    let place = Place::with("solutions/sum.rs");
    place
        .write("problems/p/tests/1.in", "40 2")
        .run("check p")
        .exits(2)
        .says("UNCHECKED")
        .says("42")
        .says("0 of 1 accepted");
    place.case("2", "1", "1").check().exits(0).gives("1", "UNCHECKED", "");
}

#[test]
fn strays_are_named_and_litter_is_not() {
    let place = Place::with("solutions/sum.rs");
    for name in ["2.out", "3.inn", ".DS_Store", "1.in~", ".1.in.swp", "Thumbs.db"] {
        place.write(&format!("problems/p/tests/{name}"), "x");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", place.root.join("problems/p/tests/.#1.in")).unwrap();
    let ran =
        place.case("1", "1", "1").run("check p").exits(0).says("tests/2.out").says("tests/3.inn");
    assert_eq!(ran.stderr.lines().count(), 2);
}

#[test]
fn two_answers_that_differ_are_both_named() {
    let place = Place::with("solutions/sum.rs");
    place.case("1", "1", "1").write("problems/p/tests/1.ans", "1\r\n").check().exits(0);
    place
        .write("problems/p/tests/1.ans", "2")
        .check()
        .exits(2)
        .gives("1", "JE", "1.ans")
        .gives("1", "JE", "1.out");
}

#[test]
fn no_cases_is_exit_2_with_the_cure() {
    Place::with("solutions/sum.rs").run("check p").exits(2).says("1.in and 1.out");
}

#[test]
fn settings_are_read_however_they_were_saved_and_mistakes_have_a_place() {
    let place = Place::with("solutions/echo.rs");
    place
        .case("1", "yes", "YES")
        .settings("\u{feff}time_limit\u{a0}= \"1 second\"\r\n[compare]\r\nignore_case = true")
        .check()
        .exits(0);
    for (text, cure) in [
        (
            "title = \"x\"\ntime_limt = \"1s\"",
            "problem.toml:2: unknown key `time_limt`\n  help: did you mean `time_limit`?",
        ),
        ("ignore_case = true", "under a line [compare]"),
        ("[compare]\ntime_limit = \"1s\"", "above the line [compare]"),
        ("time_limit = 2", "such as \"2s\""),
        ("memory_limit = \"lots\"", "like \"256MiB\""),
        ("title = “x”", "plain quotes"),
        ("[compare]\nmode = \"words\"", "\"tokens\""),
        ("[compare]\ntolerance = -1", "from 0 up"),
    ] {
        place.settings(text).run("check p").exits(2).says(cure);
    }
}

#[test]
fn a_recipe_is_built_on_demand_and_answered_by_its_solution() {
    let place = Place::with("solutions/sum.rs");
    place
        .settings("input = \"a: [1..=9; 1..=1000]\"")
        .write("problems/p/model.rs", fixture("solutions/sum.rs"));
    place
        .write("problems/p/tests/big.recipe", "seed = 1\nsize = 500\nanswer = \"model.rs\"")
        .check()
        .exits(0)
        .gives("big", "AC", "");
    place.write("problems/p/model.rs", fixture("solutions/echo.rs")).check().exits(1);
    assert_eq!(place.list("problems/p/tests"), ["big.recipe"]);
}

#[test]
fn a_word_in_a_cases_name_does_not_split_it_from_its_answer() {
    let place = Place::with("solutions/echo.rs");
    for name in ["input_big", "output_big", "ok/1", "1", "input1", "readme", "#3"] {
        place.case(name, name, name);
    }
    for name in ["no_answer.txt", "large_input.txt", "2.in"] {
        place
            .write(&format!("problems/p/tests/in/{name}"), name)
            .write(&format!("problems/p/tests/out/{name}"), name);
    }
    place.run("check p").exits(0).says("10 of 10 accepted").says("ok/1").never_says("warning");
}

#[test]
fn a_large_case_that_was_clean_is_cleaned_once_it_changes() {
    let place = Place::new();
    let count_returns = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!(\"{}\", text.contains('\\r')); }";
    let lines = "1234567\n".repeat(600_000);
    place.write("problems/p/main.rs", count_returns).case("1", &lines, "false\n");
    place.check().exits(0);
    place.check().exits(0);
    place.write("problems/p/tests/1.in", lines.replacen("7\n", "\r\n", 1)).check().exits(0);
}
