use super::{Place, Ran, binary, path_with};
use rustix::process::{Pid, Signal, kill_process};
use std::process::{Child, Command};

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
