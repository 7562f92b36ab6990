//! What is measured.

use crate::lab::{Cost, Lab, race, row, row_in, time};
use anyhow::{Context, Result};
use std::cell::Cell;
use std::fs::{self, File};
use std::process::Stdio;

fn sums(lab: &Lab, name: &str, count: usize) -> Result<()> {
    lab.problem(name, "add")?;
    (0..count).try_for_each(|case| {
        lab.write(&format!("problems/{name}/tests/{case}.in"), format!("{case} 1\n"))?;
        lab.write(&format!("problems/{name}/tests/{case}.out"), format!("{}\n", case + 1))
    })
}

fn against_oj(lab: &Lab, workload: &str, problem: &str, options: &str, code: i32) -> Result<()> {
    if lab.oj(problem, code).transpose()?.is_some() {
        let [ours, oj] = race(
            1,
            [&|| lab.harness(&format!("check {problem}{options}"), code), &|| {
                lab.oj(problem, code).context("oj is gone")?
            }],
        )?;
        row(workload, ours.ms, ("oj", oj.ms), None);
    }
    Ok(())
}

fn with_peak(workload: &str, cost: Cost) -> String {
    format!("{workload} ({:.1} MiB)", cost.peak_mib)
}

pub fn three_tiny_cases(lab: &Lab) -> Result<()> {
    sums(lab, "p", 3)?;
    let [ours, bash] =
        race(301, [&|| lab.harness("check p", 0), &|| lab.bash_loop("./p", "p", 0)])?;
    row("3 tiny cases, nothing changed", ours.ms, ("loop", bash.ms), Some(1.5));
    against_oj(lab, "3 tiny cases, nothing changed", "p", "", 0)
}

fn short_paths(lab: &Lab) -> Result<()> {
    (1..=3).try_for_each(|case| {
        lab.write(&format!("problems/p/tests/{case}.in"), format!("3 2\n1 2 {case}\n2 3 10\n"))?;
        lab.write(&format!("problems/p/tests/{case}.out"), format!("1{case}\n"))
    })
}

pub fn cpp_edit_to_verdict(lab: &Lab) -> Result<()> {
    short_paths(lab)?;
    let edits = Cell::new(1_000_000_007);
    let edit = || {
        let modulus = edits.replace(edits.get() + 2).to_string();
        lab.write(
            "problems/p/main.cpp",
            include_str!("programs/dijkstra.cpp").replace("1000000007", &modulus),
        )
    };
    let plain = || {
        let build =
            time(&mut lab.command("g++", &["-O2", "-std=gnu++20", "problems/p/main.cpp"]), 0)?;
        Ok(Cost { ms: build.ms + lab.bash_loop("./a.out", "p", 0)?.ms, ..build })
    };
    let [ours, plain] = race(9, [&|| edit().and_then(|()| lab.harness("check p", 0)), &plain])?;
    row("edit to verdict, 30 lines of C++", ours.ms, ("`g++ -O2` and loop", plain.ms), Some(0.4));
    Ok(())
}

pub fn edit_to_verdict(lab: &Lab) -> Result<()> {
    lab.problem("p", "dijkstra")?;
    short_paths(lab)?;
    let text = fs::read_to_string(lab.path("problems/p/main.rs"))?;
    let edits = Cell::new(1_000_000_007);
    let edit = || {
        lab.write(
            "problems/p/main.rs",
            text.replace("1_000_000_007", &edits.replace(edits.get() + 2).to_string()),
        )
    };
    let with_cargo = || {
        edit()?;
        let build = time(&mut lab.command("cargo", &["build", "--release", "--bin", "p"]), 0)?;
        Ok(Cost { ms: build.ms + lab.bash_loop("target/release/p", "p", 0)?.ms, ..build })
    };
    let first_result = || edit().and_then(|()| lab.harness_until("check p", "accepted"));
    let [ours, cargo] = race(21, [&first_result, &with_cargo])?;
    row("edit to first result, 40 lines", ours.ms, ("cargo and loop", cargo.ms), Some(0.65));
    against_rustc(lab, "edit to verdict, 40 lines", "p", &edit)?;

    let edges: String = (1..30_000).map(|node| format!("{node} {} 1\n", node + 1)).collect();
    lab.write("problems/p/tests/large.in", format!("30000 29999\n{edges}"))?;
    lab.write("problems/p/tests/large.out", "29999\n")?;
    against_rustc(lab, "edit to verdict, a large case", "p", &edit)?;

    lab.problem("long", "matrix")?;
    lab.write("problems/long/tests/1.in", "3000000\n")?;
    lab.shell("./long < problems/long/tests/1.in > problems/long/tests/1.out", 0)?;
    let text = fs::read_to_string(lab.path("problems/long/main.rs"))?;
    let edit = || {
        lab.write("problems/long/main.rs", format!("{text}// {}", edits.replace(edits.get() + 1)))
    };
    against_rustc(lab, "edit to verdict, a long run", "long", &edit)
}

fn against_rustc(
    lab: &Lab,
    workload: &str,
    name: &str,
    edit: &dyn Fn() -> Result<()>,
) -> Result<()> {
    let plain = || {
        let build =
            time(&mut lab.command("rustc", &["-O", "--edition=2024", &format!("{name}.rs")]), 0)?;
        Ok(Cost { ms: build.ms + lab.bash_loop(&format!("./{name}"), name, 0)?.ms, ..build })
    };
    let [ours, plain] =
        race(15, [&|| edit().and_then(|()| lab.harness(&format!("check {name}"), 0)), &plain])?;
    row(workload, ours.ms, ("`rustc -O` and loop", plain.ms), Some(1.2));
    Ok(())
}

pub fn many_cases(lab: &Lab) -> Result<()> {
    sums(lab, "p", 1000)?;
    sums(lab, "tenfold", 10_000)?;
    let [one, two, bash] = race(
        7,
        [&|| lab.harness("check p --jobs 1", 0), &|| lab.harness("check p --jobs 2", 0), &|| {
            lab.bash_loop("./p", "p", 0)
        }],
    )?;
    row("1,000 tiny cases, `--jobs 1`", one.ms, ("loop", bash.ms), Some(0.65));
    row("1,000 tiny cases, `--jobs 2`", two.ms, ("loop", bash.ms), Some(0.35));
    against_oj(lab, "1,000 tiny cases, `--jobs 1`", "p", " --jobs 1", 0)?;
    let [large, small] =
        race(3, [&|| lab.harness("check tenfold", 0), &|| lab.harness("check p", 0)])?;
    row(
        &with_peak("10,000 tiny cases", large),
        large.ms,
        (&with_peak("1,000", small), small.ms),
        Some(10.0),
    );
    Ok(())
}

pub fn large_output(lab: &Lab) -> Result<()> {
    for (name, lines, is_wrong) in [
        ("right", 5_000_000, false),
        ("wrong", 5_000_000, true),
        ("right10", 50_000_000, false),
        ("wrong10", 50_000_000, true),
    ] {
        lab.problem(name, "count")?;
        lab.write(
            &format!("problems/{name}/problem.toml"),
            "output_limit = \"1GiB\"\ntime_limit = \"20s\"",
        )?;
        lab.write(&format!("problems/{name}/tests/1.in"), format!("{lines}\n"))?;
        let spoil = if is_wrong { format!("| sed '{}s/^1/2/'", lines - 10) } else { String::new() };
        lab.shell(
            &format!(
                "./{name} < problems/{name}/tests/1.in {spoil} > problems/{name}/tests/1.out; sync"
            ),
            0,
        )?;
    }
    for (name, what, code, target) in
        [("right", "accepted", 0, 1.0), ("wrong", "wrong near the end", 1, 1.5)]
    {
        let check = |suffix: &str| lab.harness(&format!("check {name}{suffix}"), code);
        let [ours, pipe] =
            race(15, [&|| check(""), &|| lab.bash_loop(&format!("./{name}"), name, code)])?;
        row(&with_peak(&format!("50 MB, {what}"), ours), ours.ms, ("`cmp`", pipe.ms), Some(target));
        let [large, small] = race(5, [&|| check("10"), &|| check("")])?;
        row(
            &with_peak(&format!("500 MB, {what}"), large),
            large.ms,
            ("50 MB", small.ms),
            Some(10.0),
        );
    }
    against_oj(lab, "50 MB, accepted", "right", "", 0)
}

pub fn large_input_and_output(lab: &Lab) -> Result<()> {
    for (name, what, code, target) in
        [("right", "accepted", 0, 1.0), ("wrong", "wrong near the end", 1, 1.5)]
    {
        lab.problem(name, "echo")?;
        let case = format!("problems/{name}/tests/1");
        lab.write(&format!("{case}.in"), "")?;
        let spoil = if code == 0 { "" } else { "| sed '4999990s/^1/2/'" };
        let input = format!("seq 100000000 104999999 > {case}.in");
        lab.shell(&format!("{input}; ./{name} < {case}.in {spoil} > {case}.out; sync"), 0)?;
        let ours = || lab.harness(&format!("check {name}"), code);
        let [ours, pipe] = race(21, [&ours, &|| lab.bash_loop(&format!("./{name}"), name, code)])?;
        let workload = with_peak(&format!("50 MB in and out, {what}"), ours);
        row(&workload, ours.ms, ("`cmp`", pipe.ms), Some(target));
    }
    Ok(())
}

pub fn stress_rounds(lab: &Lab) -> Result<()> {
    for (name, program) in [("p", "total"), ("brute", "total_parse"), ("numbers", "numbers")] {
        lab.problem(name, program)?;
    }
    fs::copy(lab.path("problems/brute/main.rs"), lab.path("problems/p/brute.rs"))?;
    lab.write("problems/p/problem.toml", "input = \"n: 1..=100; a: [-1e9..=1e9; n]\"")?;
    let script = "for i in $(seq 1000); do ./numbers $i 100 > in; ./brute < in > want; ./p < in | \
                  cmp - want || break; done";
    let [ours, bash] =
        race(5, [&|| lab.harness("stress p --iterations 1000", 0), &|| lab.shell(script, 0)])?;
    row("1,000 stress rounds", ours.ms, ("loop", bash.ms), Some(1.0 / 6.0));
    Ok(())
}

pub fn leetcode_style(lab: &Lab) -> Result<()> {
    leetcode_stress(lab)?;
    leetcode_cpp_edit(lab)
}

/// The rival is the harness too, with whole programs, which it has to start for each input.
fn leetcode_stress(lab: &Lab) -> Result<()> {
    let files = [
        ("p/problem.toml", "input = \"a: [-9..=9; 1..=100]\""),
        (
            "p/main.java",
            "class Solution { public int total(int[] a) { return IntStream.of(a).sum(); } }",
        ),
        ("p/brute.py", "class Solution:\n def total(self, a: List[int]) -> int:\n  return sum(a)"),
        ("q/problem.toml", "input = \"n: 1..=100; a: [-9..=9; n]\""),
        ("q/main.java", include_str!("programs/Total.java")),
        ("q/brute.py", "print(sum(map(int, open(0).read().split()[1:])))"),
    ];
    files.iter().try_for_each(|(name, text)| lab.write(&format!("problems/{name}"), text))?;
    let per_thousand = |problem: &str, inputs: u32| {
        let cost = lab.harness(&format!("stress {problem} --iterations {inputs}"), 0)?;
        Ok(Cost { ms: cost.ms * 1000.0 / f64::from(inputs), ..cost })
    };
    let [ours, apart] = race(5, [&|| per_thousand("p", 5000), &|| per_thousand("q", 100)])?;
    row("1,000 inputs, Java against Python", ours.ms, ("starting both", apart.ms), Some(0.05));
    Ok(())
}

fn leetcode_cpp_edit(lab: &Lab) -> Result<()> {
    (1..=3).try_for_each(|case| {
        lab.write(&format!("problems/c/tests/{case}.in"), format!("[1,7,13], {case}"))?;
        lab.write(&format!("problems/c/tests/{case}.out"), "3")
    })?;
    let text = include_str!("programs/groups.cpp");
    let edits = Cell::new(1_000_000_007);
    let edit = || {
        let modulus = edits.replace(edits.get() + 2).to_string();
        lab.write("problems/c/main.cpp", text.replace("1000000007", &modulus))
    };
    let main = "int main() { vector<int> nums{1, 7}; return Solution().largestGroup(nums, 3); }";
    lab.write(
        "plain.cpp",
        format!("#include <bits/stdc++.h>\nusing namespace std;\n{text}{main}"),
    )?;
    let build = "g++ -O2 -std=gnu++2b -fsanitize=address,undefined,float-cast-overflow \
                 -fno-sanitize-recover=all -g1 -no-pie plain.cpp";
    let ours = || edit().and_then(|()| lab.harness("check c", 0));
    let [ours, plain] = race(9, [&ours, &|| lab.shell(build, 0)])?;
    row("edit to verdict, LeetCode's C++", ours.ms, ("`g++`, same flags", plain.ms), Some(0.5));
    Ok(())
}

pub fn reading_integers(lab: &Lab) -> Result<()> {
    lab.problem("ours", "total")?;
    lab.problem("parse", "total_parse")?;
    lab.write("problems/ours/problem.toml", "input = \"n: 1..=1e7; a: [0..=1e9; n]\"")?;
    time(
        lab.command(env!("CARGO_BIN_EXE_harness"), &["gen", "ours", "--max", "--seed", "1"])
            .stdout(File::create(lab.path("numbers"))?),
        0,
    )?;
    lab.write("problems/theirs/main.rs", include_str!("programs/total_proconio.rs"))?;
    lab.harness("list", 0)?;
    lab.shell("cargo add -p solutions proconio && cargo build --release --bin theirs", 0)?;
    for (how, arguments) in [("one by one", &["stream"][..]), ("into a `Vec`", &[])] {
        let read = |program: &str| {
            time(
                lab.command(lab.path(program), arguments).stdin(File::open(lab.path("numbers"))?),
                0,
            )
        };
        let [ours, parse, proconio] =
            race(11, [&|| read("ours"), &|| read("parse"), &|| read("target/release/theirs")])?;
        let workload = format!("10 million integers, {how}");
        row(&workload, ours.ms, ("`read_to_string`", parse.ms), Some(1.0 / 1.3));
        row(&workload, ours.ms, ("`proconio`", proconio.ms), Some(1.0 / 2.5));
    }
    Ok(())
}

pub fn many_problems(small: &Lab) -> Result<()> {
    let large = Lab::new()?;
    for (lab, count) in [(small, 20), (&large, 2000)] {
        sums(lab, "add12", 2)?;
        (1..count).try_for_each(|number| {
            lab.write(&format!("problems/a{number}/main.rs"), "fn main() {}")
        })?;
    }
    let [among_many, among_few] =
        race(301, [&|| large.harness("check add12", 0), &|| small.harness("check add12", 0)])?;
    row("one problem among 2,000", among_many.ms, ("among 20", among_few.ms), Some(1.5));
    Ok(())
}

pub fn heavy_solution(lab: &Lab) -> Result<()> {
    lab.problem("p", "heavy")?;
    lab.write("problems/p/tests/1.in", "")?;
    lab.shell("./p > problems/p/tests/1.out", 0)?;
    let judged = || {
        let output = lab
            .command(env!("CARGO_BIN_EXE_harness"), &["check", "p", "--format", "json"])
            .stdout(Stdio::piped())
            .output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let ms = report["problems"][0]["cases"][0]["cpu_ms"]
            .as_f64()
            .context("no time in the report")?;
        Ok(Cost { ms, cpu_ms: ms, peak_mib: 0.0 })
    };
    let plain = || {
        time(&mut lab.command(lab.path("p"), &[]), 0).map(|cost| Cost { ms: cost.cpu_ms, ..cost })
    };
    let [ours, plain] = race(15, [&judged, &plain])?;
    row("CPU time of a heavy solution", ours.ms, ("`rustc -O`", plain.ms), Some(1.1));
    Ok(())
}

/// The program that gave `check` its verdict, against plain `rustc -O`, as valgrind counts them.
pub fn instructions(_: &Lab) -> Result<()> {
    for name in ["matrix", "segments", "components", "hull"] {
        let lab = Lab::new()?;
        if lab.shell("valgrind --version", 0).is_err() {
            println!("| instructions: skipped, since there is no valgrind | | | | |");
            break;
        }
        lab.problem(name, name)?;
        let case = format!("problems/{name}/tests/1");
        lab.write(&format!("{case}.in"), "1000000\n")?;
        lab.shell(&format!("./{name} < {case}.in > {case}.out"), 0)?;
        lab.harness(&format!("check {name} --judge-build"), 0)?;
        let count = |program: &str| -> Result<f64> {
            lab.shell(
                &format!(
                    "valgrind --tool=callgrind --callgrind-out-file=counts {program} < {case}.in"
                ),
                0,
            )?;
            let counts = fs::read_to_string(lab.path("counts"))?;
            Ok(counts
                .lines()
                .find_map(|line| line.strip_prefix("summary: "))
                .context("no count")?
                .parse()?)
        };
        // `bundle` has built a program too, so this takes the last one.
        let ours = count("$(ls -t target/harness/programs/*/program | head -1)")?;
        let plain = count(&format!("./{name}"))?;
        row_in(
            "M",
            &format!("instructions, {name}"),
            ours / 1e6,
            ("`rustc -O`", plain / 1e6),
            Some(1.03),
        );
    }
    Ok(())
}

pub fn first_build(lab: &Lab) -> Result<()> {
    time(
        &mut lab.command("git", &["clone", concat!(env!("CARGO_MANIFEST_DIR"), "/.."), "clone"]),
        0,
    )?;
    let cost = lab.shell("cd clone && cargo run -p harness -- check add12", 0)?;
    row("a fresh clone to its first verdict", cost.ms, ("a minute", 60_000.0), Some(1.0));
    Ok(())
}
