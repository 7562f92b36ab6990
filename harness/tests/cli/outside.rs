//! Tests on other projects' data, which is not in the repository. `HARNESS_OUTSIDE` names its
//! folder.

use crate::stress::found;
use crate::support::{Place, fixture};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;

fn outside(folder: &str) -> Vec<PathBuf> {
    let root = PathBuf::from(std::env::var_os("HARNESS_OUTSIDE").unwrap()).join(folder);
    fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs HARNESS_OUTSIDE"]
fn kattiss_default_validator_cases_get_the_references_verdict() {
    let place = Place::new();
    let mut expected = Vec::new();
    for case in outside("kattis-default-validator").iter().filter(|path| path.is_dir()) {
        let name = case.file_name().unwrap().to_str().unwrap();
        let read = |file: &str| fs::read(case.join(file)).unwrap_or_default();
        let group = format!("package/data/secret/{name}");
        let flags = String::from_utf8(read("args.txt")).unwrap();
        place
            .write(&format!("{group}/1.in"), read("user.out"))
            .write(&format!("{group}/1.ans"), read("judge.ans"));
        place
            .write(&format!("{group}/testdata.yaml"), format!("output_validator_flags: {flags:?}"));
        expected.push((
            format!("secret/{name}/1"),
            if read("expected_exit_code.txt").starts_with(b"42") { "AC" } else { "WA" },
        ));
    }
    assert_eq!(expected.len(), 24);
    place.write("package/problem.yaml", "name: Validator").run("import package --name p").exits(0);
    let ran = place.write("problems/p/main.rs", fixture("solutions/echo.rs")).check();
    expected.iter().fold(ran, |ran, (name, verdict)| ran.gives(name, verdict, ""));
}

#[test]
#[ignore = "needs HARNESS_OUTSIDE"]
fn every_companion_file_imports_with_its_samples_and_limits() {
    let place = Place::new();
    let files = outside("companion");
    let files: Vec<&PathBuf> = files
        .iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        .collect();
    assert_eq!(files.len(), 60);
    for file in files {
        let sent: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let sent = sent.as_array().cloned().unwrap_or(vec![sent]);
        let imported =
            place.run(&format!("import {} --format json", file.display())).exits(0).json();
        assert_eq!(imported["problems"].as_array().unwrap().len(), sent.len());
        for (problem, placed) in sent.iter().zip(imported["problems"].as_array().unwrap()) {
            let name = placed["name"].as_str().unwrap();
            let samples = problem["tests"].as_array().unwrap();
            let listed =
                place.run(&format!("list {name} --format json")).json()["problems"][0].clone();
            assert_eq!(listed["time_limit_ms"].as_f64(), problem["timeLimit"].as_f64(), "{name}");
            assert_eq!(
                listed["memory_limit_kib"].as_f64(),
                problem["memoryLimit"].as_f64().map(|mib| mib * 1024.0),
                "{name}"
            );
            let is_interactive = problem["interactive"] == true;
            assert_eq!(listed["cases"], if is_interactive { 0 } else { samples.len() }, "{name}");
            for (number, sample) in (1..).zip(samples) {
                let saved =
                    |end| place.read(&format!("problems/{name}/tests/sample-{number}.{end}"));
                for (side, end, mark) in [("input", "in", '<'), ("output", "out", '>')] {
                    let sent = sample[side].as_str().unwrap();
                    if is_interactive {
                        let dialogue = saved("interaction");
                        let said = dialogue.lines().filter_map(|line| line.strip_prefix(mark));
                        assert_eq!(Vec::from_iter(said), Vec::from_iter(sent.lines()), "{name}");
                    } else {
                        assert_eq!(saved(end), sent, "{name}");
                    }
                }
            }
        }
    }
}

#[test]
#[ignore = "needs HARNESS_OUTSIDE"]
fn each_real_editorial_gives_a_reference_that_catches_a_wrong_solution() {
    let pages = outside("editorials");
    let pages = pages.iter().filter(|path| path.extension().is_some_and(|end| end == "txt"));
    let mut caught = 0;
    for page in pages {
        let place = Place::copy_of(&format!("problems/{}", page.file_stem().unwrap().display()));
        _ = fs::remove_file(place.root.join("problems/p/brute.rs"));
        place.run(&format!("add p --editorial {}", page.display())).exits(0);
        if page.ends_with("stone-removal.txt") {
            let threshold = "impl Solution { pub fn can_alice_win(n: i32) -> bool { n >= 10 } }";
            place.write("problems/p/submissions/wrong_answer/threshold.rs", threshold);
        }
        let wrong = &place.list("problems/p/submissions/wrong_answer")[0];
        let failure = found(&place, &format!(" --solution submissions/wrong_answer/{wrong}"));
        assert!(failure["verdict"] == "WA" && failure["certain"] == true, "{failure}");
        place.run("stress p --iterations 100").exits(0);
        caught += 1;
    }
    assert_eq!(caught, 3);
}
