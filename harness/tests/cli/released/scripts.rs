//! What a script may rely on since version 1: flags, exit codes and JSON fields.

mod version_2;

use crate::support::{Place, Ran, fixture};
use serde_json::{Value, json};

/// Stand for any value of their type.
const NUMBER: &str = "<number>";
const TEXT: &str = "<text>";

/// Later releases may add fields, so `found` may have more than `wanted`. A list that ends in
/// "..." may go on.
#[track_caller]
fn assert_holds(found: &Value, wanted: &Value, path: &str) {
    match wanted {
        Value::Object(fields) => {
            for (key, wanted) in fields {
                let found = found.get(key).unwrap_or_else(|| panic!("no {path}.{key} in {found}"));
                assert_holds(found, wanted, &format!("{path}.{key}"));
            }
        }
        Value::Array(items) => {
            let list = found.as_array().unwrap_or_else(|| panic!("{path} is {found}"));
            let start = items.strip_suffix(&[json!("...")]);
            assert!(start.is_some() || list.len() == items.len(), "{path} is {found}");
            for (index, wanted) in start.unwrap_or(items).iter().enumerate() {
                assert_holds(&found[index], wanted, &format!("{path}[{index}]"));
            }
        }
        _ if wanted == NUMBER => assert!(found.is_number(), "{path} is {found}"),
        _ if wanted == TEXT => assert!(found.is_string(), "{path} is {found}"),
        _ => assert_eq!(found, wanted, "{path}"),
    }
}

#[track_caller]
fn prints(ran: Ran, code: i32, wanted: Value) {
    let ran = ran.exits(code);
    assert_eq!(ran.stdout.lines().count(), 1);
    assert_eq!(ran.json()["schema"], 1);
    assert_holds(&ran.json(), &wanted, "");
}

fn json_of(place: &Place, arguments: &str) -> Ran {
    place.run(&format!("{arguments} --format json"))
}

#[test]
fn check_gives_every_verdict_with_its_fields() {
    let place = Place::with("solutions/obedient.rs");
    let orders = ["fine", "wrong", "index 7", "spin", "touch 99", "flood"];
    for (number, order) in orders.iter().enumerate() {
        place.case(&number.to_string(), order, "ok");
    }
    place.write("problems/p/tests/6.in", "fine").write("problems/p/tests/stray.out", "");
    place.settings("title = \"P\"\noutput_limit = \"1MiB\"");
    let case = |name: &str, verdict: &str| {
        json!({"name": name, "verdict": verdict, "cpu_ms": NUMBER, "wall_ms": NUMBER,
            "memory_kib": NUMBER, "message": TEXT, "hints": ["..."]})
    };
    let ran = json_of(&place, "check p --time-limit 500ms --memory-limit 64MiB --jobs 1");
    let cases = ran.cases();
    let verdicts = ["AC", "WA", "RE", "TLE", "MLE", "OLE", "UNCHECKED"];
    let all: Vec<Value> = (0..7).map(|index| case(&index.to_string(), verdicts[index])).collect();
    prints(
        ran,
        1,
        json!({"problems": [{"name": "p", "title": "P", "verdict": "WA", "warnings": [TEXT],
            "message": "line 1, token 1: expected ok, found not", "cases": all}]}),
    );
    assert_holds(&cases[0], &json!({"message": "", "hints": []}), "AC");
    assert_holds(&cases[2], &json!({"stderr": TEXT}), "RE");
    assert_holds(&cases[6], &json!({"output": "ok"}), "UNCHECKED");
    assert_eq!(place.read(cases[1]["output_file"].as_str().unwrap()), "not ok\n");
    assert!(cases[0].get("output").is_none() && cases[1].get("output").is_none());

    place.run("check p --case 0").exits(0);
    place.run("check p --case 6").exits(2);
    place.run("check p --case 0 --case 1 -j 2 --fail-fast --shard 1/1 --no-sandbox").exits(1);
}

#[test]
fn check_tells_of_hints_tests_prints_and_problems_that_never_ran() {
    let place = Place::new();
    place.write(
        "problems/p/main.rs",
        "fn main() { for line in std::io::stdin().lines().skip(1) { println!(\"{}\", line.unwrap()) } }",
    );
    place.settings("input = 't: 1..=9; repeat t { 1..=9 }'").case("1", "2\n5\n6\n", "5\n7\n");
    place.case("2", "1\nyes", "YES").case("3", "1", "1").write("problems/p/tests/3.ans", "2");
    prints(
        place.check(),
        2,
        json!({"problems": [{"title": null, "cases": [{"test": 2}, {"hints": [TEXT, "..."]},
            {"verdict": "JE", "message": TEXT, "cpu_ms": 0.0, "wall_ms": 0.0, "memory_kib": 0}]}]}),
    );
    place.write("problems/q/main.rs", fixture("leetcode/two_sum.rs"));
    place.write("problems/q/tests/1.in", "[4]\n8").write("problems/q/tests/1.out", "[]");
    let printed = json!({"verdict": "AC", "message": "", "cases": [{"printed": "looking at 4"}]});
    prints(json_of(&place, "check q"), 0, json!({"problems": [printed]}));

    let whole =
        |verdict: &str| json!({"problems": [{"verdict": verdict, "message": TEXT, "cases": []}]});
    place.write("broken.rs", "fn main( {");
    prints(json_of(&place, "check p --solution broken.rs"), 1, whole("CE"));
    prints(place.settings("oops").check(), 2, whole("JE"));
}

#[test]
fn run_bundle_and_a_solution_that_does_not_compile() {
    let place = Place::with("solutions/sum.rs");
    let run = |verdict: &str, output: &str| {
        json!({"problem": "p", "verdict": verdict, "message": TEXT, "output": output, "printed": "",
            "stderr": TEXT, "cpu_ms": NUMBER, "wall_ms": NUMBER, "memory_kib": NUMBER})
    };
    prints(place.feed("run p --format json", "1 2"), 0, run("UNCHECKED", "3\n"));
    prints(place.feed("run p --format json", "x"), 1, run("RE", ""));
    place.feed("run p", "x").exits(1);
    let source = fixture("solutions/sum.rs");
    let bundle = json!({"problem": "p", "bytes": source.len(), "crates": [], "source": source});
    prints(json_of(&place, "bundle p"), 0, bundle);
    assert_eq!(place.run("bundle p --solution main.rs").exits(0).stdout, source);

    place.write("broken.rs", "fn main( {").settings("input = '1..=9'");
    for command in ["run", "stress", "scale"] {
        let arguments = format!("{command} p --solution broken.rs");
        prints(
            json_of(&place, &arguments),
            1,
            json!({"problem": "p", "verdict": "CE", "message": TEXT}),
        );
        place.run(&arguments).exits(1);
    }
}

#[test]
fn init_new_add_import_and_list() {
    let place = Place::new();
    prints(json_of(&place, "init inner"), 0, json!({"path": "inner"}));
    let created = json!({"name": "p", "path": "problems/p"});
    prints(json_of(&place, "new p --title P --url https://example.com"), 0, created);
    place.write("in", "1").write("page", fixture("statements/sum.md"));
    let added = |name: &str| json!({"problem": "p", "added": [name]});
    prints(json_of(&place, "add p --input in --answer in"), 0, added("1"));
    place.write("problems/p/brute.rs", fixture("solutions/sum.rs"));
    prints(json_of(&place, "add p --input in --brute --name edge"), 0, added("edge"));
    prints(
        json_of(&place, "add p --examples page"),
        0,
        json!({"problem": "p", "added": ["example-1", "..."], "already_there": 0, "skipped": []}),
    );

    place.write("a.json", fixture("packages/companion.json"));
    let imported = |is_new: bool, kept: Value| json!({"problems": [{"name": "q", "path": "problems/q", "new": is_new, "kept": kept, "notes": []}]});
    prints(json_of(&place, "import a.json --name q"), 0, imported(true, json!([])));
    place.write("problems/q/problem.toml", "oops");
    let kept = json!(["problems/q/problem.toml"]);
    prints(json_of(&place, "import a.json --name q"), 0, imported(false, kept));

    prints(
        json_of(&place, "list --state unsolved"),
        0,
        json!({"problems": [
            {"name": "p", "state": "unsolved", "attempts": 0, "best_ms": null, "title": "P",
                "source": "https://example.com", "tags": [], "cases": NUMBER,
                "time_limit_ms": 2000.0, "memory_limit_kib": 262144},
            {"name": "q", "state": "unsolved", "attempts": 0, "best_ms": null, "error": TEXT}]}),
    );
    prints(json_of(&place, "list --tag none --slower-than 20m"), 0, json!({"problems": []}));
    assert_eq!(place.run("list --names").exits(0).stdout, "p\nq\n");
}

#[test]
fn verify_has_four_statuses() {
    let place = Place::with("solutions/sum.rs");
    let problem = |is_sound: bool, status: &str| {
        json!({"problems": [{"name": "p", "sound": is_sound,
            "findings": [{"subject": TEXT, "status": status, "message": TEXT}]}]})
    };
    prints(json_of(&place, "verify p"), 2, problem(false, "error"));
    place.case("1", "5", "5");
    prints(json_of(&place, "verify p --jobs 1"), 0, problem(true, "skipped"));
    prints(json_of(&place, "verify p --strict"), 1, problem(false, "skipped"));
    prints(json_of(place.settings("input = '1..=9'"), "verify p"), 0, problem(true, "ok"));
    prints(json_of(place.settings("input = '1..=4'"), "verify p"), 1, problem(false, "failed"));
}

#[test]
fn stress_and_scale() {
    let place = Place::with("solutions/echo.rs");
    place.settings("time_limit = '300ms'\ninput = 'a: [1..=9; 1..=300]'");
    place.write("problems/p/brute.rs", fixture("solutions/sum.rs"));
    let search = |failure: Value| {
        json!({"problem": "p", "seed": 1, "iterations": NUMBER, "largest_size": NUMBER,
            "notes": ["..."], "failure": failure})
    };
    let failure = |saved_as: Value| {
        search(json!({"verdict": "WA", "message": TEXT, "hints": [], "input": "1 1\n",
            "answer": "2\n", "saved_as": saved_as}))
    };
    prints(json_of(&place, "stress p --seed 1 --no-save --time 60s"), 1, failure(Value::Null));
    prints(json_of(&place, "stress p --seed 1 --jobs 1"), 1, failure(json!("stress-1")));
    let right = "stress p --seed 1 --iterations 20 --solution brute.rs";
    prints(json_of(&place, right), 0, search(Value::Null));

    let point = json!({"size": NUMBER, "shape": TEXT, "cpu_ms": NUMBER, "memory_kib": NUMBER, "verdict": null});
    let scaling = |fits: bool, extrapolated: Value| {
        json!({"problem": "p", "fits": fits, "largest_size": 300, "measured": [point, "..."],
            "extrapolated": extrapolated})
    };
    let ran = json_of(&place, "scale p");
    assert!(["time_growth", "memory_growth"].iter().all(|key| ran.json().get(key).is_some()));
    prints(ran, 0, scaling(true, Value::Null));
    let slow =
        fixture("solutions/sum.rs").replace("println!", "assert!(text.len() < 100);\nprintln!");
    let ran = json_of(place.write("slow.rs", slow), "scale p --solution slow.rs");
    let report = ran.json();
    assert!(report["measured"].as_array().unwrap().iter().any(|point| point["verdict"] == "RE"));
    assert!(["cpu_ms", "memory_kib"].iter().all(|key| report["extrapolated"].get(key).is_some()));
    prints(ran, 1, scaling(false, json!({})));
}

#[test]
fn the_commands_without_json_and_the_exit_codes_of_errors() {
    let place = Place::with("solutions/sum.rs");
    place.settings("input = 'n: 1..=3; [7..=7; n]'").case("1", "1", "1");
    assert_eq!(place.run("gen p --max --seed 1").exits(0).stdout, "3\n7 7 7\n");
    assert_eq!(place.run("gen p --size 2").exits(0).stdout, "2\n7 7\n");
    for arguments in [
        "show p",
        "completions bash",
        "completions zsh",
        "completions fish",
        "check p --format junit",
        "check p --format html",
        "--version",
    ] {
        assert_ne!(place.run(arguments).exits(0).stdout, "");
    }
    for command in ["check", "run", "add", "list", "bundle", "verify", "stress", "scale", "import"]
    {
        assert_eq!(json_of(&place, &format!("{command} missing")).exits(2).stdout, "");
    }
    for arguments in ["show missing", "gen missing", "practice missing", "new p", "init .", "oops"]
    {
        place.run(arguments).exits(2);
    }
    for (arguments, ready) in
        [("listen --port 0", "Listening"), ("check p -w", "Watching"), ("practice p", "attempt-1")]
    {
        let mut live = place.start(arguments);
        live.expect(ready);
        assert_eq!(live.interrupt(), Some(130));
    }
}
