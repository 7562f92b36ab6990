#[cfg_attr(unix, path = "support/unix.rs")]
#[cfg_attr(windows, path = "support/windows.rs")]
pub mod system;

use serde_json::Value;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// How long a test waits for something that should happen at once. It only bounds a failure.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// The variables let `.ci/as-nobody` run these tests on a copy.
pub fn binary() -> PathBuf {
    std::env::var_os("HARNESS_BINARY").unwrap_or(env!("CARGO_BIN_EXE_harness").into()).into()
}

pub fn repository(path: &str) -> PathBuf {
    let root = std::env::var_os("HARNESS_REPOSITORY")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/..").into());
    Path::new(&root).join(path)
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(repository("testdata").join(name)).unwrap()
}

/// Says that the test leaves something out. `.ci/run` sets the variable, so that none does there.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("HARNESS_SKIP_NOTHING").is_none(), "{reason}");
    let test = std::thread::current().name().unwrap_or_default().to_string();
    // Not `eprintln!`, which the test runner hides when a test passes.
    _ = writeln!(std::io::stderr(), "skipped in {test}: {reason}");
}

/// Whether a tool is installed. If not, the test says that it skips it.
pub fn has(tool: &str) -> bool {
    let tool = system::name_of(tool);
    // Windows has stand-ins there, for what its Store could install.
    let is_there = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .filter(|folder| !folder.ends_with("WindowsApps"))
        .any(|folder| folder.join(format!("{tool}{EXE_SUFFIX}")).exists());
    // A Mac has a `javac` that only says how to install Java.
    let is_stub = || {
        let version = Command::new(tool).arg("-version").output();
        !version.is_ok_and(|output| output.status.success())
    };
    let is_there = is_there && !(cfg!(target_vendor = "apple") && tool == "javac" && is_stub());
    if !is_there {
        skip(&format!("{tool} is not installed"));
    }
    is_there
}

/// Whether `g++` is really Clang, as on a Mac.
pub fn is_gpp_clang() -> bool {
    Ran::of(Command::new("g++").arg("--version")).stdout.contains("clang")
}

/// The `PATH`, with `folder` first.
pub fn path_with(folder: &Path) -> OsString {
    let path = std::env::var_os("PATH").unwrap();
    std::env::join_paths([folder.into()].into_iter().chain(std::env::split_paths(&path))).unwrap()
}

pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Place {
    _holder: tempfile::TempDir,
    pub root: PathBuf,
}

impl Place {
    /// A folder that is no workspace.
    pub fn empty() -> Place {
        let holder = tempfile::tempdir().unwrap();
        Place { root: dunce::canonicalize(holder.path()).unwrap(), _holder: holder }
    }

    /// A new workspace. It shares compiled programs with the other tests, since most of a test's
    /// time is compiling, and many tests use the same programs.
    pub fn new() -> Place {
        let place = Place::empty();
        place.run("init .").exits(0);
        system::link_shared_builds(&place.root.join("target/harness"));
        place
    }

    /// Gives the workspace an empty cache of its own, for a test of what is compiled and when.
    pub fn unshared(self) -> Place {
        _ = fs::remove_dir_all(self.root.join("target"));
        self
    }

    /// A workspace with the problem `p`, solved by a fixture.
    pub fn with(solution: &str) -> Place {
        let place = Place::new();
        place.write("problems/p/main.rs", fixture(solution));
        place
    }

    /// A workspace with a copy of a folder of the repository as `p`.
    pub fn copy_of(folder: &str) -> Place {
        let place = Place::new();
        place.copy(&repository(folder), "problems/p");
        place
    }

    pub fn copy(&self, from: &Path, to: &str) {
        for file in
            walkdir::WalkDir::new(from).into_iter().flatten().filter(|entry| entry.path().is_file())
        {
            let inner = file.path().strip_prefix(from).unwrap().display();
            self.write(&format!("{to}/{inner}"), fs::read(file.path()).unwrap());
        }
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Place {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Builds a program from the body of its `main`, which has its `arguments`.
    pub fn program(&self, path: &str, body: &str) -> &Place {
        let source = format!("fn main() {{ let arguments = std::env::args().skip(1); {body} }}");
        let mut rustc = Command::new("rustc");
        rustc.args(["--crate-name=own", "-Awarnings", "-o", &format!("{path}{EXE_SUFFIX}")]);
        self.write(&format!("{path}.txt"), source);
        Ran::of(rustc.arg(format!("{path}.txt")).current_dir(&self.root)).exits(0);
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The names in a folder, hidden ones too.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Place {
        self.write(&format!("problems/p/tests/{name}.in"), input)
            .write(&format!("problems/p/tests/{name}.out"), answer)
    }

    pub fn settings(&self, text: &str) -> &Place {
        self.write("problems/p/problem.toml", text)
    }

    /// The arguments are split at spaces; `␣` is a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(binary());
        command
            .args(arguments.split(' ').map(|word| word.replace('␣', " ")))
            .current_dir(&self.root);
        command
            .env_remove("CARGO_PKG_NAME")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("RUST_BACKTRACE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        Ran::from(child.wait_with_output().unwrap())
    }

    /// Bundles `p` into an empty folder and runs `command` there. Returns the file, and the output.
    pub fn bundle_alone(&self, flags: &str, name: &str, command: &str) -> (String, String) {
        let text = self.run(format!("bundle p {flags}").trim_end()).exits(0).stdout;
        self.write(&format!("alone/{name}"), &text);
        (text, self.in_alone(command))
    }

    /// Runs commands that `&&` joins, and returns the last one's output.
    pub fn in_alone(&self, commands: &str) -> String {
        let folder = self.root.join("alone");
        let mut printed = String::new();
        for command in commands.split(" && ") {
            let mut words = command.split(' ');
            let tool = system::name_of(words.next().unwrap());
            let tool = tool.strip_prefix("./").map_or(tool.into(), |name| folder.join(name));
            printed = Ran::of(Command::new(tool).args(words).current_dir(&folder)).exits(0).stdout;
        }
        printed
    }

    /// Adds to the root `Cargo.toml`, which ends in the harness's table.
    pub fn configure(&self, text: &str) -> &Place {
        self.write("Cargo.toml", self.read("Cargo.toml") + text)
    }

    /// `check p` in JSON.
    pub fn check(&self) -> Ran {
        self.run("check p --format json")
    }

    pub fn start(&self, arguments: &str) -> Live {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = system::interruptible(&mut self.command(arguments))
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Live { child, lines }
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// Whether it warned that this system lacks containment. That line is not in `stderr`.
    pub is_uncontained: bool,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Ran {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let is_gap = |line: &&str| line.contains("this system cannot keep");
        let (gaps, rest): (Vec<&str>, Vec<&str>) = stderr.split_inclusive('\n').partition(is_gap);
        Ran {
            code: output.status.code(),
            stdout,
            stderr: rest.concat(),
            is_uncontained: !gaps.is_empty(),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        command.output().unwrap().into()
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}", self.text());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        assert!(self.text().contains(text), "no {text:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Ran {
        assert!(!self.text().contains(text), "{text:?} in:\n{}", self.text());
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}", self.text()))
    }

    pub fn cases(&self) -> Vec<Value> {
        self.json()["problems"][0]["cases"].as_array().unwrap().clone()
    }

    pub fn case(&self, name: &str) -> Value {
        self.cases()
            .into_iter()
            .find(|case| case["name"] == name)
            .unwrap_or_else(|| panic!("no case {name}:\n{}", self.text()))
    }

    /// Asserts a case's verdict, and that its report mentions `detail`.
    #[track_caller]
    pub fn gives(self, name: &str, verdict: &str, detail: &str) -> Ran {
        let case = self.case(name);
        let words = format!("{} {}", case["message"].as_str().unwrap(), case["hints"]);
        assert!(
            case["verdict"] == verdict && words.contains(detail),
            "wanted {verdict} with {detail:?}: {case}"
        );
        self
    }
}

/// A harness that is still running. It is killed when the test ends.
pub struct Live {
    child: Child,
    lines: Receiver<String>,
}

impl Live {
    /// Reads up to a line with `text`, and returns all that was read.
    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(text) {
            seen += &(self
                .lines
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {text:?} in:\n{seen}"))
                + "\n");
        }
        seen
    }

    pub fn interrupt(&mut self) -> Option<i32> {
        system::interrupt(&self.child);
        self.wait()
    }

    pub fn wait(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
