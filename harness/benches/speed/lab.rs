//! A fresh workspace, and the clock.

use anyhow::{Result, ensure};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub struct Lab {
    folder: tempfile::TempDir,
}

/// One timed run.
#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: f64,
    pub cpu_ms: f64,
    pub peak_mib: f64,
}

pub type Contender<'a> = &'a dyn Fn() -> Result<Cost>;

impl Lab {
    pub fn new() -> Result<Lab> {
        let lab = Lab { folder: tempfile::tempdir()? };
        lab.harness("init .", 0)?;
        Ok(lab)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(fs::write(path, text)?)
    }

    /// Makes the problem `name` from one of the programs, and builds it with plain `rustc -O` as
    /// `./name`.
    pub fn problem(&self, name: &str, program: &str) -> Result<()> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("benches/speed/programs/{program}.rs"));
        self.write(&format!("problems/{name}/main.rs"), fs::read(source)?)?;
        let harness = env!("CARGO_BIN_EXE_harness");
        self.shell(
            &format!("'{harness}' bundle {name} > {name}.rs && rustc -O --edition 2024 {name}.rs"),
            0,
        )
        .map(drop)
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // Cargo's search path would slow down every dynamically linked rival.
        for name in ["LD_LIBRARY_PATH", "CARGO_TARGET_DIR", "RUST_BACKTRACE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn harness(&self, arguments: &str, code: i32) -> Result<Cost> {
        time(
            &mut self
                .command(env!("CARGO_BIN_EXE_harness"), &arguments.split(' ').collect::<Vec<_>>()),
            code,
        )
    }

    /// The time until the harness writes `text` to a terminal. It is then left to finish.
    pub fn harness_until(&self, arguments: &str, text: &str) -> Result<Cost> {
        let mut screen = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?);
        grantpt(&screen).and_then(|()| unlockpt(&screen))?;
        let terminal = File::options().write(true).open(ptsname(&screen, Vec::new())?.to_str()?)?;
        let words: Vec<&str> = arguments.split(' ').collect();
        let mut command = self.command(env!("CARGO_BIN_EXE_harness"), &words);
        command.env("TERM", "xterm").stdout(terminal.try_clone()?).stderr(terminal);
        let start = Instant::now();
        let mut child = command.spawn()?;
        // Reading ends only when no process has the terminal open, and the command holds it.
        drop(command);
        let mut seen = Vec::new();
        while !String::from_utf8_lossy(&seen).contains(text) {
            let mut buffer = [0; 4096];
            let count = screen.read(&mut buffer)?;
            ensure!(count > 0, "`{arguments}` never wrote `{text}`");
            seen.extend(&buffer[..count]);
        }
        let ms = start.elapsed().as_secs_f64() * 1000.0;
        ensure!(child.wait()?.success(), "`{arguments}` failed");
        Ok(Cost { ms, cpu_ms: 0.0, peak_mib: 0.0 })
    }

    pub fn shell(&self, script: &str, code: i32) -> Result<Cost> {
        time(&mut self.command("bash", &["-c", script]), code)
    }

    /// The loop that people write by hand.
    pub fn bash_loop(&self, program: &str, problem: &str, code: i32) -> Result<Cost> {
        self.shell(
            &format!(
                "for i in problems/{problem}/tests/*.in; do {program} < $i | cmp - \
                 ${{i%.in}}.out; done"
            ),
            code,
        )
    }

    /// `oj test`, or `None` where it is not installed. A fresh record of its last look for an
    /// update keeps it from looking again.
    pub fn oj(&self, problem: &str, code: i32) -> Option<Result<Cost>> {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .find(|folder| folder.join("oj").is_file())?;
        let run = || {
            let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
            let record = serde_json::json!({"time": now, "version": "0"});
            let records = serde_json::json!({
                "online-judge-tools": record,
                "online-judge-api-client": record,
            });
            self.write("cache/online-judge-tools/pypi.json", records.to_string())?;
            let mut oj = self.command(
                "oj",
                &[
                    "test",
                    "-c",
                    &format!("./{problem}"),
                    "-d",
                    &format!("problems/{problem}/tests"),
                ],
            );
            time(oj.env("XDG_CACHE_HOME", self.path("cache")), code)
        };
        Some(run())
    }
}

/// Runs a command that has to exit with `code`.
#[allow(unsafe_code, clippy::zombie_processes)]
pub fn time(command: &mut Command, code: i32) -> Result<Cost> {
    let start = Instant::now();
    let mut status = 0;
    let pid = command.spawn()?.id() as i32;
    // SAFETY: `rusage` is plain data, and both pointers are to live locals.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(pid, &mut status, 0, &mut usage);
        usage
    };
    let ms = start.elapsed().as_secs_f64() * 1000.0;
    ensure!(
        libc::WIFEXITED(status) && libc::WEXITSTATUS(status) == code,
        "{command:?} did not exit with {code}"
    );
    let cpu_ms = [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 * 1000.0 + time.tv_usec as f64 / 1000.0)
        .sum();
    Ok(Cost {
        ms,
        cpu_ms,
        peak_mib: usage.ru_maxrss as f64
            / if cfg!(target_vendor = "apple") { 1048576.0 } else { 1024.0 },
    })
}

/// The median run of each contender. They take turns, after one round to warm up.
pub fn race<const COUNT: usize>(
    rounds: usize,
    contenders: [Contender; COUNT],
) -> Result<[Cost; COUNT]> {
    let mut costs = [const { Vec::new() }; COUNT];
    for round in 0..=rounds {
        for (contender, costs) in contenders.iter().zip(&mut costs) {
            costs.extend(Some(contender()?).filter(|_| round > 0));
        }
    }
    Ok(costs.map(|mut costs| {
        costs.sort_by(|a, b| a.ms.total_cmp(&b.ms));
        costs[costs.len() / 2]
    }))
}

/// A row of the table. The target is the highest ratio that is good enough.
pub fn row(workload: &str, ours: f64, rival: (&str, f64), target: Option<f64>) {
    row_in("ms", workload, ours, rival, target);
}

pub fn row_in(
    unit: &str,
    workload: &str,
    ours: f64,
    (rival, theirs): (&str, f64),
    target: Option<f64>,
) {
    let ratio = ours / theirs;
    let digits = if ratio < 0.01 { 3 } else { 2 };
    let target =
        target.map(|target| format!("{target:.2}{}", if ratio > target { ", missed" } else { "" }));
    println!(
        "| {workload} | {ours:.1} {unit} | {rival}: {theirs:.1} {unit} | {ratio:.digits$} | {} |",
        target.unwrap_or_default()
    );
}
