//! Judges and interrupts for minutes on a busy machine, and counts what goes wrong.
//!
//! `cargo bench -p harness --bench soak`. It reads `/proc`, so it needs Linux.

#[path = "../../tests/cli/support.rs"]
#[allow(dead_code)]
mod support;

use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use support::{Place, Ran, fixture, repository};

const ROUNDS: usize = 10;
const INTERRUPTIONS: usize = 200;

/// An order for the obedient solution, its verdict, and how many cases of a round give it.
const MIX: [(&str, &str, usize); 12] = [
    ("fine", "AC", 500),
    ("orphan x", "AC", 20),
    ("litter", "AC", 20),
    ("wrong", "WA", 200),
    ("exit 3", "RE", 100),
    ("abort", "RE", 70),
    ("touch 48", "MLE", 20),
    ("flood", "OLE", 20),
    ("spin", "TLE", 8),
    ("sleep", "TLE", 2),
    ("unanswered", "UNCHECKED", 40),
    // Never run, so not among the thousand.
    ("contested", "JE", 5),
];

fn main() {
    let is_done = AtomicBool::new(false);
    let faults = std::thread::scope(|scope| {
        let start = Instant::now();
        for _ in 0..std::thread::available_parallelism().map_or(2, usize::from) {
            let is_done = &is_done;
            scope.spawn(move || {
                while !is_done.load(Ordering::Relaxed) && start.elapsed().as_secs() < 1800 {}
            });
        }
        let faults = [judge_everything(), interrupt_everything()].concat();
        is_done.store(true, Ordering::Relaxed);
        faults
    });
    faults.iter().take(20).for_each(|fault| println!("{fault}"));
    println!("{} faults", faults.len());
    std::process::exit(i32::from(!faults.is_empty()));
}

/// A place whose scratch folders, and so whose processes, can be told from all others.
fn marked(place: &Place, arguments: &str) -> std::process::Command {
    let mut command = place.command(arguments);
    fs::create_dir_all(place.root.join("scratch")).expect("cannot make a folder");
    command.env("TMPDIR", place.root.join("scratch"));
    command
}

/// Processes that work in this place.
fn leftovers(place: &Place) -> Vec<String> {
    let find = || -> Vec<String> {
        let processes =
            fs::read_dir("/proc").into_iter().flatten().flatten().map(|entry| entry.path());
        let ours = processes.filter(|process| {
            fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(&place.root))
        });
        ours.map(|process| format!("left over: {:?}", fs::read_to_string(process.join("cmdline"))))
            .collect()
    };
    // After SIGKILL, the supervisor needs a moment.
    let start = Instant::now();
    while !find().is_empty() && start.elapsed().as_secs() < 3 {
        std::thread::sleep(Duration::from_millis(10));
    }
    find()
}

fn judge_everything() -> Vec<String> {
    let place = Place::with("solutions/obedient.rs");
    place
        .settings("time_limit = \"200ms\"\nmemory_limit = \"32MiB\"\noutput_limit = \"1MiB\"")
        .write("broken.rs", "not rust");
    let mut cases: Vec<(&str, &str)> =
        MIX.iter().flat_map(|&(order, verdict, count)| vec![(order, verdict); count]).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut cases);
    for (number, (order, verdict)) in cases.iter().enumerate() {
        match *verdict {
            "UNCHECKED" => place.write(&format!("problems/p/tests/{number}.in"), order),
            "JE" => place
                .case(&number.to_string(), order, "ok")
                .write(&format!("problems/p/tests/{number}.ans"), "no"),
            _ => place.case(&number.to_string(), order, "ok"),
        };
    }
    let mut faults = Vec::new();
    let mut runs = 0;
    for _ in 0..ROUNDS {
        // A descriptor leaked in each run would pass this limit, in the harness or a supervisor.
        let mut limited = std::process::Command::new("bash");
        limited.args([
            "-c",
            "ulimit -n 200; exec \"$0\" check p --jobs 2 --format json",
            env!("CARGO_BIN_EXE_harness"),
        ]);
        let judged = Ran::of(limited.current_dir(&place.root)).cases();
        faults.extend(
            (judged.len() != cases.len())
                .then(|| format!("{} of {} cases were reported", judged.len(), cases.len())),
        );
        runs += judged.iter().filter(|case| case["verdict"] != "JE").count();
        let wrong =
            judged.iter().zip(&cases).filter(|(case, (_, verdict))| case["verdict"] != *verdict);
        faults.extend(
            wrong.map(|(case, (order, verdict))| format!("{order} should be {verdict}: {case}")),
        );
        let verdict = &place.run("check p --solution broken.rs --format json").json()["problems"]
            [0]["verdict"];
        faults.extend((verdict != "CE").then(|| format!("a compile error was {verdict}")));
        faults.extend(leftovers(&place));
    }
    println!("{runs} judged runs");
    faults
}

fn interrupt_everything() -> Vec<String> {
    let place = Place::copy_of("problems/add12");
    let mut rng = fastrand::Rng::with_seed(2);
    let mut faults = Vec::new();
    let mut cut_short = 0;
    let large = "1234567\n".repeat(2 << 20);
    place
        .write("large", &large)
        .write("problems/q/main.rs", fixture("solutions/echo.rs"))
        .copy(&repository("testdata/packages/polygon"), "package");
    (0..300).for_each(|number| {
        _ = place
            .write(&format!("cases/{number}.in"), "1\n")
            .write(&format!("cases/{number}.out"), "1\n")
    });
    let solution = place.read("problems/p/main.rs");
    for round in 0..INTERRUPTIONS {
        let edited = format!("{solution}// {round}\n");
        let (arguments, longest_ms) = match round % 8 {
            0 | 4 => ("check p".to_string(), 600),
            1 | 5 => ("add q --input large --answer large".to_string(), 150),
            2 => (format!("import cases --name cases-{round}"), 80),
            6 => (format!("import package --name package-{round}"), 80),
            3 => (
                "stress p --solution submissions/wrong_answer/multiple_of_three.rs".to_string(),
                200,
            ),
            _ => ("stress p".to_string(), 1000),
        };
        place.write("problems/p/main.rs", &edited);
        let mut child = marked(&place, &arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("cannot start the harness");
        std::thread::sleep(Duration::from_millis(rng.u64(..longest_ms)));
        _ = kill_process(
            Pid::from_child(&child),
            if rng.bool() { Signal::INT } else { Signal::KILL },
        );
        let code = child.wait().expect("cannot wait").code();
        cut_short += usize::from(!matches!(code, Some(0 | 1)));
        faults.extend(
            (!matches!(code, None | Some(0 | 1 | 130)))
                .then(|| format!("`{arguments}` exited with {code:?}")),
        );
        faults.extend(leftovers(&place));
        faults.extend(
            (place.read("problems/p/main.rs") != edited).then(|| "main.rs changed".to_string()),
        );
        faults.extend(
            damage(&place, &large).into_iter().map(|fault| format!("after `{arguments}`: {fault}")),
        );
    }
    faults
        .extend(Some(place.run("check p")).filter(|ran| ran.code != Some(0)).map(|ran| ran.text()));
    println!("{INTERRUPTIONS} interruptions, of which {cut_short} came before the command's end");
    faults
}

/// Cases and problems that are only half there. Whole ones are removed, to save room.
fn damage(place: &Place, large: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for name in place
        .list("problems")
        .iter()
        .filter(|name| name.starts_with("cases-") || name.starts_with("package-"))
    {
        let files = place.list(&format!("problems/{name}/tests")).len();
        faults.extend(
            (files != if name.starts_with("cases") { 600 } else { 4 })
                .then(|| format!("{name} has {files} files")),
        );
        _ = fs::remove_dir_all(place.root.join("problems").join(name));
    }
    for (problem, input) in [("q", Some(large)), ("p", None)]
        .into_iter()
        .filter(|(problem, _)| place.root.join(format!("problems/{problem}/tests")).exists())
    {
        for stem in place
            .list(&format!("problems/{problem}/tests"))
            .iter()
            .filter_map(|name| name.strip_suffix(".in"))
        {
            let files = ["in", "out"].map(|end| {
                fs::read_to_string(
                    place.root.join(format!("problems/{problem}/tests/{stem}.{end}")),
                )
                .unwrap_or_default()
            });
            faults.extend(
                files
                    .iter()
                    .any(|text| !text.ends_with('\n') || input.is_some_and(|whole| text != whole))
                    .then(|| format!("case {stem} is torn")),
            );
        }
    }
    _ = fs::remove_dir_all(place.root.join("problems/q/tests"));
    faults.extend(
        place
            .read("solutions/Cargo.toml")
            .parse::<toml_edit::DocumentMut>()
            .err()
            .map(|error| error.to_string()),
    );
    faults
}
