use crate::support::Place;

/// Each row is a name, an answer and the exact bytes of an output.
fn judging(rows: &[(&str, &str, &[u8])]) -> Place {
    let place = Place::with("solutions/from_hex.rs");
    for (name, answer, output) in rows {
        place.case(
            name,
            output.iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
            answer,
        );
    }
    place
}

#[test]
fn white_space_does_not_matter_unless_the_mode_says_so() {
    let place = judging(&[
        ("crlf", "1\n2\n", b"1\r\n2\r\n"),
        ("trailing", "1\n2\n", b"1  \n2\t\n\n\n"),
        ("leading", "1\n2\n", b"\n1\n2"),
        ("breaks", "1 2\n", b"1\n2\n"),
        ("same", "1 2\n", b"1 2\n"),
    ]);
    place.check().exits(0).gives("breaks", "AC", "line breaks differ");
    place.settings("[compare]\nmode = \"lines\"");
    place
        .check()
        .exits(1)
        .gives("breaks", "WA", "line 1")
        .gives("crlf", "AC", "")
        .gives("trailing", "AC", "");
    place.settings("[compare]\nmode = \"exact\"");
    // There, it is how most languages write a line's end.
    let (verdict, detail) = if cfg!(windows) { ("AC", "") } else { ("WA", "\\r") };
    place
        .check()
        .gives("crlf", verdict, detail)
        .gives("trailing", "WA", "white space")
        .gives("same", "AC", "");
}

#[test]
fn letter_case_matters_and_the_hint_says_how_to_change_that() {
    let place = judging(&[("1", "YES\n", b"Yes\n"), ("2", "YES\nNO\n", b"Yes\nYes\n")]);
    let ran = place.check().gives("1", "WA", "ignore_case");
    assert_eq!(ran.case("2")["hints"], serde_json::json!([]));
    place.settings("[compare]\nignore_case = true").check().gives("1", "AC", "").gives(
        "2",
        "WA",
        "line 2, token 1: expected NO, found Yes",
    );
}

#[test]
fn short_long_and_nearly_equal_outputs_are_wrong() {
    let place = judging(&[
        ("short", "1\n2\n", b"1\n"),
        ("long", "1\n2\n", b"1\n2\n3\n"),
        ("prefix", "12\n", b"1"),
        ("wide", "9007199254740993\n", b"9007199254740992\n"),
    ]);
    let ran = place.check().gives("short", "WA", "ends early").gives("long", "WA", "extra token 3");
    ran.gives("prefix", "WA", "expected 12, found 1")
        .gives("wide", "WA", "")
        .never_says("tolerance");
}

#[test]
fn bytes_and_escape_sequences_are_shown_escaped() {
    let place = judging(&[("bytes", "ok\n", b"\xff\xfe\x00"), ("escape", "ok\n", b"\x1b[2Jok")]);
    place.run("check p").exits(1).says("\\xff\\xfe\\x00").says("\\x1b[2J").never_says("\x1b");
}

#[test]
fn a_tolerance_takes_near_numbers_but_never_nan() {
    let place = judging(&[
        ("third", "0.333333\n", b"0.33333333\n"),
        ("zero", "0.00\n", b"-0.00\n"),
        ("nan", "1.5\n", b"NaN\n"),
        ("inf", "1.5\n", b"inf\n"),
        ("huge", "1.5\n", b"1e400\n"),
        ("far", "1.5\n", b"1.50001\n"),
    ]);
    place.check().gives("third", "WA", "tolerance = 1e-6");
    let ran = place
        .settings("[compare]\ntolerance = 1e-6")
        .check()
        .gives("third", "AC", "")
        .gives("zero", "AC", "");
    ran.gives("nan", "WA", "")
        .gives("inf", "WA", "")
        .gives("huge", "WA", "")
        .gives("far", "WA", "");
}

#[test]
fn any_inner_order_frees_the_tokens_of_each_line_and_not_the_lines() {
    let place = judging(&[
        ("within", "2\n1 3\n", b"2\n3 1\n"),
        ("across", "2\n1 3\n", b"1 3\n2\n"),
        ("joined", "2\n1 3\n", b"2 1 3\n"),
    ]);
    place.settings("[compare]\nany_inner_order = true");
    place.check().gives("within", "AC", "").gives("across", "WA", "").gives("joined", "AC", "");
}

#[test]
fn any_order_frees_the_lines_but_counts_them() {
    let place = judging(&[
        ("shuffled", "a 1\nb 2\n", b"b 2\na 1\n"),
        ("repeated", "a\nb\nb\n", b"a\na\nb\n"),
        ("near", "1.0 a\n1.001 b\n", b"1.0 b\n1.001 a\n"),
    ]);
    place.check().gives("shuffled", "WA", "any_order");
    place.settings("[compare]\nany_order = true\ntolerance = 0.01");
    place
        .check()
        .gives("shuffled", "AC", "")
        .gives("repeated", "WA", "line 2")
        .gives("near", "AC", "");
}

#[test]
fn one_wrong_number_in_a_long_line_fits_a_screen_and_the_output_is_kept() {
    let answer =
        (1..=200_000).map(|number| number.to_string()).collect::<Vec<_>>().join(" ") + "\n";
    let output = answer.replace(" 150000 ", " 7 ");
    let place = Place::with("solutions/echo.rs");
    place.case("1", &output, answer);
    let ran = place
        .run("check p")
        .exits(1)
        .says("line 1, token 150000: expected 150000, found 7")
        .says("149999 7 150001");
    assert!(ran.says("harness check p --case 1").stdout.len() < 1500);
    assert_eq!(place.read(place.check().case("1")["output_file"].as_str().unwrap()), output);
}
