use super::{Place, Ran, binary, path_with};
use rustix::process::{Pid, Signal, kill_process};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::OnceLock;

pub const ABORT: &str = "SIGABRT";

pub fn name_of(tool: &str) -> &str {
    tool
}

pub fn interruptible(command: &mut Command) -> &mut Command {
    command
}

pub fn interrupt(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

/// Links a workspace's folders of compiled programs and headers to ones that all tests use.
pub fn link_shared_builds(cache: &Path) {
    static LOCK: OnceLock<File> = OnceLock::new();
    let shared = binary().with_file_name("test-builds");
    // Each run of the tests starts with nothing built, unless another run is using the folder.
    LOCK.get_or_init(|| {
        let lock = File::create(shared.with_extension("lock")).unwrap();
        if lock.try_lock().is_ok() {
            _ = fs::remove_dir_all(&shared);
        }
        lock.lock_shared().unwrap();
        lock
    });
    fs::create_dir_all(cache).unwrap();
    for folder in ["programs", "headers"] {
        fs::create_dir_all(shared.join(folder)).unwrap();
        std::os::unix::fs::symlink(shared.join(folder), cache.join(folder)).unwrap();
    }
}

impl Place {
    /// Writes an executable shell script. A shell does so: a file that this process has open for
    /// writing cannot be run while another test's child still holds it.
    pub fn script(&self, path: &str, body: &str) -> &Place {
        self.write("script.txt", format!("#!/bin/sh\n{body}\n"));
        let install = "mkdir -p \"$(dirname \"$0\")\" && cp script.txt \"$0\" && chmod +x \"$0\"";
        Ran::of(Command::new("sh").args(["-c", install, path]).current_dir(&self.root)).exits(0);
        self
    }

    /// A program of the desktop that records its arguments and its input in the workspace.
    pub fn stand_in(&self, name: &str) -> &Place {
        let record = self.root.join(name).display().to_string();
        let body = format!(
            "[ -t 0 ] || cat > '{record}.stdin'\nprintf '%s\\n' \"$@\" >> '{record}.arguments'"
        );
        self.script(&format!("desktop/{name}"), &body)
    }

    /// Keeps `command` from the real clipboard and browser. All but the stand-ins fail.
    pub fn on_a_desktop(&self, command: &mut Command) {
        for name in
            ["clip.exe", "wl-copy", "xclip", "xsel", "pbcopy", "wslview", "xdg-open", "open"]
        {
            if !self.root.join("desktop").join(name).exists() {
                self.script(&format!("desktop/{name}"), "exit 1");
            }
        }
        for name in ["SSH_CONNECTION", "SSH_TTY", "TMUX", "BROWSER"] {
            command.env_remove(name);
        }
        command.env("PATH", path_with(&self.root.join("desktop")));
    }

    /// Runs the harness from a shell that has run `prelude`.
    pub fn run_after(&self, prelude: &str, arguments: &str) -> Ran {
        let script = format!("{prelude} && exec \"$0\" {arguments}");
        Ran::of(Command::new("sh").arg("-c").arg(script).arg(binary()).current_dir(&self.root))
    }
}
