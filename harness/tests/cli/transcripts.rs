//! An interactive problem's examples.

use crate::support::Place;

#[test]
fn an_imported_transcript_is_shown_and_is_no_case() {
    let place = Place::new();
    let sent = r#"{"name": "Guess", "interactive": true, "tests": [{"input": "9\nlow\n", "output": "? 4\n! 5\n"}]}"#;
    place.write("a.json", sent).run("import a.json --name p").exits(0);
    place
        .run("show p")
        .says("    <9\n    <low\n    >? 4\n    >! 5")
        .says("does not give their order");
    place.run("check p").exits(2).says("--program interactor");
    place.run("add p --program interactor").exits(0);
    place.run("check p").exits(2).says("there are no cases").never_says("not used");
    place.write("problems/p/tests/1.in", "3").write("problems/p/tests/1.interaction", "<3\n>3\n");
    assert_eq!(place.check().exits(0).cases().len(), 1);
    place.run("show p").says("1: < read  > written\n    <3\n    >3");
}

#[test]
fn a_pasted_transcript_is_kept_once_and_shown_once() {
    let place = Place::new();
    let page = "Guess\n\nThis is an interactive problem. Find the hidden number by asking.\n\n\
                Sample Input\n917\n\nSample Output\n! 5\n";
    place.feed("new p --page -", page).exits(0).says("Added 1 transcript");
    place.feed("add p --page -", page).exits(0).says("1 already there");
    assert_eq!(place.list("problems/p/tests"), ["example-1.interaction"]);
    assert_eq!(place.run("show p").stdout.matches("917").count(), 1);
}
