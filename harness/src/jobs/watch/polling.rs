//! Looks again and again at the files for which the system sends no events.

use crate::base::filesystem::{gives_change_events, identity};
use crate::base::paths::{is_ignored_name, real};
use crate::workspace::{FilesRead, has_changed_since};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use walkdir::WalkDir;

const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
/// A pause is this many times as long as the look before it, so that a large folder costs little.
const PAUSE_FACTOR: u32 = 4;

/// The identity of each file. A folder or a missing file has none.
type Snapshot = BTreeMap<PathBuf, Option<(u64, u64, SystemTime)>>;

pub fn needs_polling(path: &Path) -> bool {
    std::env::var_os("HARNESS_POLL").is_some_and(|value| !value.is_empty() && value != "0")
        || path
            .ancestors()
            .find(|path| path.exists())
            .is_some_and(|path| !gives_change_events(path))
}

/// Calls `on_change` for each change in `paths`, and in those of `files_read` that are neither
/// there nor in `subscribed`. It goes on for as long as the process lives.
pub fn poll(
    paths: Vec<PathBuf>,
    subscribed: &[PathBuf],
    files_read: FilesRead,
    on_change: impl Fn(PathBuf) + Send + 'static,
) {
    let followed: Vec<PathBuf> = paths.iter().chain(subscribed).flat_map(real).collect();
    let is_followed = move |file: &Path| {
        real(file).is_ok_and(|real| {
            // An event names the target of a link, and not the problem that the link is in.
            !file.is_symlink() && followed.iter().any(|path| real.starts_with(path))
        })
    };
    let start = SystemTime::now();
    let mut walked = snapshot(&paths);
    let mut read = Snapshot::new();
    let mut pause = SHORTEST_PAUSE;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(pause);
            let look = Instant::now();
            let before = std::mem::replace(&mut walked, snapshot(&paths));
            changes(&before, &walked).into_iter().for_each(&on_change);
            for file in files_read.all() {
                if !read.contains_key(&file) && (walked.contains_key(&file) || is_followed(&file)) {
                    continue;
                }
                let state = identity(&file).ok();
                let known = read.insert(file.clone(), state);
                if known.map_or_else(|| has_changed_since(&file, start), |known| known != state) {
                    on_change(file);
                }
            }
            pause = SHORTEST_PAUSE.max(look.elapsed() * PAUSE_FACTOR);
        }
    });
}

fn snapshot(paths: &[PathBuf]) -> Snapshot {
    let walks = paths.iter().flat_map(|path| {
        WalkDir::new(path).follow_links(true).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_ignored_name(&entry.file_name().to_string_lossy())
        })
    });
    let state = |entry: walkdir::DirEntry| {
        let state = entry.file_type().is_file().then(|| identity(entry.path()).ok()).flatten();
        (entry.into_path(), state)
    };
    walks.flatten().map(state).collect()
}

/// The paths that differ. As with events, a folder that came or went stands for all that it holds.
fn changes(before: &Snapshot, after: &Snapshot) -> Vec<PathBuf> {
    let differs = |path: &Path| before.get(path) != after.get(path);
    let gone = before.keys().filter(|path| !after.contains_key(*path));
    let changed = after.keys().filter(|path| differs(path)).chain(gone);
    changed.filter(|path| !path.parent().is_some_and(differs)).cloned().collect()
}
