//! The commands, flags and JSON fields that version 2 added.

use super::{NUMBER, TEXT, assert_holds, json_of, prints};
use crate::support::{Place, Ran, fixture};
use serde_json::{Value, json};

fn solved() -> Place {
    let place = Place::with("solutions/sum.rs");
    place.case("1", "1 2", "3");
    place
}

#[test]
fn check_names_the_build_and_takes_its_new_flags() {
    let place = solved();
    let built = |build: &str| json!({"problems": [{"cases": [{"verdict": "AC", "build": build}]}]});
    prints(json_of(&place, "check p"), 0, built(TEXT));
    prints(json_of(&place, "check p --judge-build"), 0, built("judge"));
    let debugged = json_of(&place, "check p --debug");
    assert!(debugged.json()["problems"][0]["debug_program"].is_string());
    prints(debugged, 0, built("debug"));
    place.run("check p --verbose").exits(0).says("1 2");
    place.run("check p -v").exits(0).says("1 2");

    place.case("1", "1 2", "3.001").run("check p").exits(1);
    place.run("check p --tolerance 1e-2").exits(0);
    place.write("echo.rs", fixture("solutions/echo.rs")).case("1", "yes", "YES");
    place.run("check p --solution echo.rs").exits(1);
    place.run("check p --solution echo.rs --ignore-case").exits(0);
}

#[test]
fn run_takes_a_saved_case_and_the_debug_build() {
    let place = solved();
    for flags in ["--case 1", "--case 1 --debug"] {
        let ran = json_of(&place, &format!("run p {flags}"));
        assert!(ran.json().get("memory_at_most").is_none_or(Value::is_boolean));
        prints(ran, 0, json!({"problem": "p", "verdict": "UNCHECKED", "output": "3\n"}));
    }
}

#[test]
fn a_loose_file_is_checked_run_and_bundled() {
    let place = Place::new();
    let source = fixture("solutions/sum.rs");
    place.write("old/a.rs", &source).write("old/1.in", "1 2").write("old/1.out", "3");
    let accepted = json!({"problems": [{"verdict": "AC", "cases": [{"name": "1"}]}]});
    prints(json_of(&place, "check old/a.rs"), 0, accepted);
    assert_eq!(place.run("run old/a.rs --case 1").exits(0).stdout, "3\n");
    assert_eq!(place.run("bundle old/a.rs --inline").exits(0).stdout, source);
}

#[test]
fn list_tells_the_last_check() {
    let place = solved();
    let listed = |last_check: Value| json!({"problems": [{"last_check": last_check}]});
    prints(json_of(&place, "list"), 0, listed(Value::Null));
    place.run("check p").exits(0);
    prints(json_of(&place, "list"), 0, listed(json!({"verdict": "AC", "outdated": false})));
}

#[test]
fn new_and_add_take_a_page_and_describe_reads_it() {
    let place = Place::new();
    place.write("page.txt", fixture("statements/codechef.txt"));
    let described = |name: &str| json!({"problem": name, "input": TEXT, "unread": [], "complete": true, "reason": null});
    let pasted = |name: &str| {
        json!({"problem": name, "added": ["example-1"], "already_there": 0, "skipped": [],
            "page": {"title": "Heaviest Crates", "statement": TEXT, "description": described(name)}})
    };
    let created = json_of(&place, "new p --page page.txt");
    let paths = json!({"name": "p", "path": "problems/p", "solution": "problems/p/main.rs"});
    assert_holds(&created.json(), &paths, "new");
    prints(created, 0, pasted("p"));

    place.run("new q").exits(0);
    let undescribed = json!({"problem": "q", "input": null, "complete": false, "reason": TEXT});
    prints(json_of(&place, "describe q"), 2, undescribed);
    prints(place.feed("add q --page - --format json", &place.read("page.txt")), 0, pasted("q"));
    place.settings("");
    prints(json_of(&place, "describe p"), 0, described("p"));
    assert_eq!(place.read("problems/p/problem.toml"), "");
    place.run("describe p --save").exits(0);
    assert!(place.read("problems/p/problem.toml").contains("sum(N) <= 2e5"));
}

#[test]
fn add_writes_each_kind_of_program() {
    let place = solved();
    for role in ["brute", "gen", "checker", "interactor", "validator"] {
        let added =
            json!({"problem": "p", "added": [], "program": format!("problems/p/{role}.rs")});
        prints(json_of(&place, &format!("add p --program {role}")), 0, added);
    }
}

#[test]
fn lang_chooses_the_language_of_new_files() {
    let place = Place::empty();
    place.run("init --lang python").exits(0);
    prints(json_of(&place, "new p"), 0, json!({"solution": "problems/p/main.py"}));
    prints(json_of(&place, "new q --lang cpp"), 0, json!({"solution": "problems/q/main.cpp"}));
    let generator = json!({"program": "problems/p/gen.rs"});
    prints(json_of(&place, "add p --program gen --lang rs"), 0, generator);
    place.write("a.json", fixture("packages/companion.json"));
    place.run("import a.json --name r --lang cpp").exits(0);
    assert!(place.root.join("problems/r/main.cpp").exists());
}

#[test]
fn import_names_the_crates_to_add_and_what_it_left_behind() {
    let place = Place::new();
    let manifest = r#"
        [package]
        name = "abc1"
        [package.metadata.cargo-compete.bin]
        abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
        [[bin]]
        name = "abc1-a"
        path = "src/bin/a.rs"
        [dependencies]
        proconio = "0.5"
    "#;
    place.write("old/abc1/Cargo.toml", manifest).write("old/abc1/src/bin/draft.rs", "fn main() {}");
    place.write("old/abc1/src/bin/a.rs", "fn main() { proconio::input! {} }");
    let suite = "type: Batch\ntimelimit: 2s\nmatch: Lines\ncases:\n  - in: '4'\n    out: '4'\n";
    place.write("old/abc1/testcases/a.yml", suite);
    prints(
        json_of(&place, "import old"),
        0,
        json!({"problems": [{"name": TEXT}], "left_behind": [TEXT],
            "crates": [{"name": "proconio", "line": "proconio = \"0.5\"", "other_versions": []}]}),
    );
}

#[test]
fn stress_shrinks_a_saved_case_and_saves_a_doubtful_failure_on_request() {
    let place = Place::with("solutions/echo.rs");
    place.write("problems/p/brute.rs", fixture("solutions/sum.rs")).case("big", "3 4 5", "12");
    place.settings("input = '''\na: [1..=9; 1..=9]\n# unread: They rhyme.\n'''");
    let found = |case: Value, saved_as: Value| json!({"case": case, "failure": {"input": "1 1\n", "saved_as": saved_as, "unread": [TEXT]}});
    let searched = json_of(&place, "stress p --seed 1 --shrink-time 60s");
    assert!(searched.json()["steered_by_time"].is_boolean());
    prints(searched, 1, found(Value::Null, Value::Null));
    let shrunk = json_of(&place, "stress p --case big --save --shrink-time 60s");
    prints(shrunk, 1, found(json!("big"), json!("stress-1")));
}

#[test]
fn scale_tells_what_it_tried() {
    let place = solved();
    let ran = json_of(place.settings("input = 'a: [1..=9; 1..=4]'"), "scale p");
    assert!(ran.json()["tried"]["ran_out_of_time"].is_boolean());
    assert!(ran.json()["tried"].get("varied").is_some());
    let tried = json!({"inputs": NUMBER, "invalid": 0, "unfinished": 0, "smaller": 0});
    prints(ran, 0, json!({"tried": tried, "unread": []}));
}

#[cfg(unix)]
#[test]
fn submit_and_copy_tell_where_the_file_went() {
    let place = solved();
    place.settings("source = 'https://example.com/1'").stand_in("xclip").stand_in("xdg-open");
    let on_a_desktop = |arguments: &str| {
        let mut command = place.command(&format!("{arguments} --format json"));
        place.on_a_desktop(&mut command);
        Ran::of(&mut command)
    };
    prints(on_a_desktop("bundle p --copy"), 0, json!({"problem": "p", "copied": "clipboard"}));
    let sent = json!({"file": TEXT, "copied": "clipboard", "link": "https://example.com/1", "opened": true});
    let submitted =
        |verdict: &str, sent: &Value| json!({"problem": "p", "verdict": verdict, "sent": sent});
    prints(on_a_desktop("submit p --inline --solution main.rs"), 0, submitted("AC", &sent));
    place.case("1", "1 2", "4");
    prints(on_a_desktop("submit p"), 1, submitted("WA", &Value::Null));
    prints(on_a_desktop("submit p --force"), 0, submitted("WA", &sent));
}

#[test]
fn the_commands_without_json_and_the_exit_codes_of_errors() {
    let place = solved();
    assert_ne!(place.run("completions powershell").exits(0).stdout, "");
    let mut coloured = place.command("check p");
    assert!(Ran::of(coloured.env("CLICOLOR_FORCE", "1")).exits(0).stdout.contains('\x1b'));
    for command in ["describe", "submit"] {
        assert_eq!(json_of(&place, &format!("{command} missing")).exits(2).stdout, "");
    }
    place.run("watch missing --port 0").exits(2);
    for arguments in ["watch p --port 0 --lang cpp", "listen --port 0 --lang cpp"] {
        let mut live = place.start(arguments);
        live.expect("Listening");
        assert_eq!(live.interrupt(), Some(130));
    }
}
