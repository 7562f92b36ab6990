//! Samples running programs through `/proc`.

use crate::base::units::Size;
use crate::process::watchdog::Usage;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The fields of a `stat` file that matter here.
struct Stat {
    is_busy: bool,
    has_ended: bool,
    parent: u32,
    /// The CPU time of the process, and of the children that it has waited for.
    ticks: u64,
    threads: usize,
    resident_pages: u64,
}

fn stat(folder: impl AsRef<Path>) -> Option<Stat> {
    let bytes = fs::read(folder.as_ref().join("stat")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    // The name before the last parenthesis may hold anything.
    let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
    let number = |index: usize| -> Option<u64> { fields.get(index)?.parse().ok() };
    Some(Stat {
        is_busy: matches!(*fields.first()?, "R" | "D"),
        has_ended: matches!(fields[0], "Z" | "X") && number(17)? <= 1,
        parent: number(1)? as u32,
        ticks: (11..=14).filter_map(number).sum(),
        threads: number(17)? as usize,
        resident_pages: number(21)?,
    })
}

fn folder(pid: u32) -> PathBuf {
    PathBuf::from(format!("/proc/{pid}"))
}

fn listing(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn children(pid: u32) -> Vec<u32> {
    if Path::new("/proc/thread-self/children").exists() {
        let threads = listing(folder(pid).join("task"));
        let lists: String =
            threads.filter_map(|thread| fs::read_to_string(thread.join("children")).ok()).collect();
        return lists.split_whitespace().filter_map(|child| child.parse().ok()).collect();
    }
    // Some kernels are built without those lists.
    let all = listing("/proc".into()).filter_map(|path| path.file_name()?.to_str()?.parse().ok());
    all.filter(|&other| stat(folder(other)).is_some_and(|stat| stat.parent == pid)).collect()
}

fn descendants(root: u32) -> Vec<(u32, Stat)> {
    let mut found = Vec::new();
    let mut unvisited = children(root);
    while let Some(pid) = unvisited.pop() {
        found.extend(stat(folder(pid)).map(|stat| (pid, stat)));
        unvisited.extend(children(pid));
    }
    found
}

/// Adds up the descendants of process `root`.
pub fn usage(root: u32, memory_limit: Size) -> Usage {
    let all = descendants(root);
    let ticks: u64 = all.iter().map(|(_, stat)| stat.ticks).sum();
    let resident = all.iter().map(|(_, stat)| stat.resident_pages * page_size() as u64);
    // Forked processes share pages. Counting each only once is slow, so it is done only if the
    // plain sum is over the limit.
    let memory = if all.len() > 1 && resident.clone().sum::<u64>() > memory_limit.0 {
        all.iter().map(|&(pid, _)| size_field(pid, "smaps_rollup", "Pss:").0).sum()
    } else {
        resident.max().unwrap_or(0)
    };
    let has_busy_thread =
        |pid: u32| listing(folder(pid).join("task")).filter_map(stat).any(|thread| thread.is_busy);
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        memory: Size(memory),
        // With nothing alive, the program is about to start or its end is about to be reported.
        is_busy: all.iter().all(|(_, stat)| stat.has_ended)
            || all
                .iter()
                .any(|(pid, stat)| stat.is_busy || (stat.threads > 1 && has_busy_thread(*pid))),
    }
}

/// The processes and threads below this process.
pub fn count_tasks() -> usize {
    descendants(std::process::id()).iter().map(|(_, stat)| stat.threads.max(1)).sum()
}

pub fn stack_size(pid: Pid) -> Size {
    size_field(pid.as_raw_pid() as u32, "status", "VmStk:")
}

/// Kills this process's children, whose ids are safe to use until they are reaped.
/// Returns whether there were any.
pub fn kill_orphans() -> bool {
    let orphans =
        children(std::process::id()).into_iter().filter_map(|pid| Pid::from_raw(pid as i32));
    orphans.filter(|&pid| kill_process(pid, Signal::KILL).is_ok()).count() > 0
}

fn size_field(pid: u32, file: &str, field: &str) -> Size {
    let text = fs::read_to_string(folder(pid).join(file)).unwrap_or_default();
    let kib = text
        .lines()
        .find_map(|line| line.strip_prefix(field)?.trim_end_matches("kB").trim().parse().ok());
    Size(kib.unwrap_or(0) * 1024)
}
