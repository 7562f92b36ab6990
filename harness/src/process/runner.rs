//! The harness's side of a run.

use super::unix::Poll;
use super::unix::supervisor::{CONTAINED, SUPERVISOR_FLAG};
use super::{Cancel, Execution, Gaps, Job, Stop, platform, wire};
use crate::blob::{Blob, CHUNK};
use crate::units::Size;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const LOST: &str = "lost the process that supervises the runs";

/// Where a program reads from and writes to.
pub struct Streams<'a> {
    /// `None` is an empty input.
    pub stdin: Option<BorrowedFd<'a>>,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
}

/// `input` as a file at its start, for one program at a time to read.
pub fn stdin_from(input: &Blob) -> io::Result<File> {
    if let Some(file) = input.file()? {
        return Ok(file);
    }
    let mut file = platform::unnamed_file()?;
    input.write_to(&mut file)?;
    file.rewind()?;
    Ok(file)
}

/// Runs one program at a time, in a scratch folder of its own.
pub struct Runner {
    supervisor: Child,
    pub(super) socket: UnixStream,
    scratch: PathBuf,
    buffer: Vec<u8>,
    gaps: Gaps,
}

impl Runner {
    /// Contained programs can write only to the scratch folder, and have no network.
    pub fn new(is_contained: bool) -> Result<Runner> {
        let temp = crate::paths::temp_folder();
        let scratch = tempfile::Builder::new()
            .prefix("harness-")
            .permissions(fs::Permissions::from_mode(0o700))
            .tempdir_in(std::path::absolute(&temp)?)
            .with_context(|| {
                format!(
                    "cannot make a scratch folder in {} (TMPDIR chooses another place)",
                    temp.display()
                )
            })?;
        let (socket, their_end) = UnixStream::pair()?;
        let supervisor = Command::new(platform::own_program()?)
            .arg0("supervisor")
            .arg(SUPERVISOR_FLAG)
            .arg(scratch.path())
            .arg(if is_contained { CONTAINED } else { "free" })
            .env("TMPDIR", scratch.path())
            // A backtrace makes a panic take a hundred times as long.
            .env_remove("RUST_BACKTRACE")
            // These would hide a stack overflow, a missing flush and a failed assertion.
            .env_remove("RUST_MIN_STACK")
            .env_remove("PYTHONUNBUFFERED")
            .env_remove("PYTHONOPTIMIZE")
            .stdin(OwnedFd::from(their_end))
            .stdout(Stdio::null())
            .spawn()
            .context("cannot start the process that supervises the runs")?;
        Ok(Runner {
            supervisor,
            socket,
            scratch: scratch.keep(),
            buffer: vec![0; CHUNK],
            gaps: Gaps::default(),
        })
    }

    /// What containment lacked in the runs so far.
    pub fn gaps(&self) -> Gaps {
        self.gaps
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Removes what the last run left in the scratch folder.
    pub fn empty_scratch(&self) -> Result<()> {
        let empty = || -> io::Result<()> {
            for entry in fs::read_dir(&self.scratch)? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    fs::remove_dir_all(entry.path()).or_else(|_| remove_locked(&entry.path()))?;
                } else {
                    fs::remove_file(entry.path())?;
                }
            }
            Ok(())
        };
        empty().with_context(|| format!("cannot empty {}", self.scratch.display()))
    }

    /// Fails if the scratch folder can take no more, as on a full disk.
    pub fn check_room(&self) -> Result<()> {
        let probe =
            tempfile::tempfile_in(&self.scratch).and_then(|mut file| file.write_all(&[1; 8192]));
        match probe {
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
                ) =>
            {
                bail!(
                    "the disk that holds {} is full\n  help: make room, or choose another place with TMPDIR",
                    self.scratch.display()
                )
            }
            _ => Ok(()),
        }
    }

    /// Runs `job` to its end. When this returns, none of its processes is left.
    pub fn run(&mut self, job: &Job, streams: Streams, cancel: &Cancel) -> Result<Execution> {
        cancel.check()?;
        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        let empty = streams.stdin.is_none().then(|| File::open("/dev/null")).transpose()?;
        let stdin = streams.stdin.or(empty.as_ref().map(File::as_fd)).context("no input")?;
        self.start(job, [stdin, their_stdout.as_fd(), their_stderr.as_fd()])?;

        // The write ends stay open here, so only data wakes the loop. It ends on the supervisor's
        // reply, not on end of file, which a stray grandchild could put off.
        let mut written = Size(0);
        let mut copy = || -> Result<()> {
            loop {
                let own = [self.socket.as_fd(), stdout.as_fd(), stderr.as_fd()];
                let ready = Poll::new(own.into_iter().chain(cancel.descriptors())).wait(None)?;
                cancel.check()?;
                if ready.has(1) {
                    let count = (&stdout).read(&mut self.buffer)?;
                    if written.0 < CHUNK as u64 && written.0 + count as u64 >= CHUNK as u64 {
                        platform::widen_pipe(stdout.as_fd());
                    }
                    written.0 += count as u64;
                    streams
                        .stdout
                        .write_all(&self.buffer[..count])
                        .context("cannot keep the output")?;
                }
                if ready.has(2) {
                    let count = (&stderr).read(&mut self.buffer)?;
                    streams.stderr.write_all(&self.buffer[..count])?;
                }
                if written > job.limits.output || (ready.has(0) && !ready.has(1) && !ready.has(2)) {
                    return Ok(());
                }
            }
        };
        let copied = copy();
        let is_too_long = written > job.limits.output;
        if copied.is_err() || is_too_long {
            self.stop();
        }
        let execution = self.finish(job);
        copied?;
        let execution = execution?;
        Ok(Execution {
            stopped: is_too_long.then_some(Stop::Output).or(execution.stopped),
            ..execution
        })
    }

    pub(super) fn start(&self, job: &Job, streams: [BorrowedFd; 3]) -> Result<()> {
        wire::send_job(&self.socket, job, streams).context(LOST)
    }

    pub(super) fn stop(&self) {
        _ = wire::send_stop(&self.socket);
    }

    pub(super) fn finish(&mut self, job: &Job) -> Result<Execution> {
        let outcome;
        (outcome, self.gaps) = wire::receive_reply(&self.socket).context(LOST)?;
        outcome.with_context(|| format!("cannot start {}", job.command[0].display()))
    }

    /// Whether the running program is computing rather than waiting.
    pub(super) fn is_busy(&self) -> bool {
        platform::sample(self.supervisor.id(), Size::UNLIMITED).is_busy
    }

    /// Lets the supervisor begin to end, so that several can do so side by side.
    pub fn close(&self) {
        _ = self.socket.shutdown(Shutdown::Write);
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.close();
        if !self.supervisor.wait().is_ok_and(|status| status.success()) {
            _ = fs::remove_dir_all(&self.scratch);
        }
    }
}

/// Removes a folder that a program took its own rights to away from.
pub(super) fn remove_locked(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_locked(&entry.path())?;
        }
    }
    fs::remove_dir_all(folder)
}
