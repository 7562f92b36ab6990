//! What users stored with version 2 opens whole.

use crate::support::{Place, has, repository, skip};
use serde_json::json;

/// The workspace as version 2 wrote it, with today's library.
fn version_2() -> Place {
    let place = Place::new();
    place.copy(&repository("testdata/released/version-2"), ".");
    place
}

fn assert_whole(place: &Place) {
    let manifest = place.read("solutions/Cargo.toml");
    place.run("check").exits(0).says("8 of 8 problems accepted").never_says("warning");
    place
        .run("verify")
        .exits(0)
        .says("8 of 8 problems sound")
        .says("wrong_answer/drops_equal.rs: WA on stress-1")
        .says("accepted/folder: AC");
    assert_eq!(place.read("solutions/Cargo.toml"), manifest);
}

#[test]
fn every_problem_is_judged_and_every_recipe_keeps_its_bytes() {
    if has("g++") {
        assert_whole(&version_2());
    }
}

#[test]
fn the_library_of_version_2_still_serves() {
    let Some(library) = std::env::var_os("HARNESS_LIBRARY_2") else {
        return skip("HARNESS_LIBRARY_2 names no copy of version 2's solutions/src");
    };
    if !has("g++") {
        return;
    }
    let place = version_2();
    std::fs::remove_dir_all(place.root.join("solutions/src")).unwrap();
    place.copy(library.as_ref(), "solutions/src");
    assert_whole(&place);
    place.run("bundle crates").exits(0).says("mod solutions");
    for name in ["11-leetcode-tree", "12-leetcode-design"] {
        place.copy(&repository("problems/io").join(name), &format!("problems/io/{name}"));
    }
    place.run("check io").exits(0);
}

#[test]
fn the_workspaces_keys_and_the_practice_history_read_as_they_did() {
    let place = version_2();
    let listed = place.run("list twice --format json").exits(0).json();
    let problem = &listed["problems"][0];
    assert_eq!(json!([problem["state"], problem["attempts"]]), json!(["solved", 1]));
    let created = place.run("new fresh --format json").exits(0).json();
    assert_eq!(created["solution"], "problems/fresh/main.cpp");
    if has("g++") {
        place.run("bundle twice").exits(0).says("return 2").says("Club");
    }
}

#[test]
fn samples_transcripts_and_the_doubts_of_a_description_are_kept() {
    let place = version_2();
    place.run("show guess").exits(0).says("917");
    let samples = place.run("check every-key --case sample --format json").exits(0).cases();
    assert!(samples.len() == 1 && samples[0]["name"] == "first");
    place.write("problems/doubts/brute.rs", place.read("problems/doubts/main.rs"));
    place.write("wrong.rs", "fn main() {}");
    place.run("stress doubts --solution wrong.rs --seed 1").says("two parcels rhyme");
    assert_eq!(place.list("problems/doubts/tests"), ["example-1.in", "example-1.out"]);
}

#[test]
fn old_work_is_recognised_when_it_is_imported_again() {
    let place = version_2();
    let before = place.list("problems");
    place.copy(&repository("testdata/released/old-work"), "old-work");
    place.run("import old-work").exits(0).says("is already in");
    assert_eq!(place.list("problems"), before);
}
