//! Answers the system calls that the seccomp filter passes on, on a thread that has no filter.
//!
//! The broker limits the number of processes and threads. `RLIMIT_NPROC` cannot do that, because it
//! counts all of a user's processes and does not apply to root. The broker also redirects the files
//! that programs make in `/tmp` and `/dev/shm` to the scratch folder. Doing that with a mount would
//! need privileges.

use super::procfs;
use super::seccomp::{self, Call, Listener, Reply, Request};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// The most processes and threads that a contained program may have at once.
const TASK_LIMIT: usize = 256;

const SHARED_MEMORY: &str = "/dev/shm";
const TEMPORARY: [&str; 2] = ["/tmp", "/var/tmp"];

pub struct Broker {
    scratch: PathBuf,
    listener: OnceLock<Listener>,
    run: Mutex<RunState>,
}

#[derive(Default)]
struct RunState {
    /// An upper bound on the live tasks that the run started. They are recounted only at the limit.
    tasks: usize,
    /// The names that the run took in a temporary folder. Each is a link into the scratch folder.
    links: Vec<PathBuf>,
    was_denied: bool,
}

impl Broker {
    /// Installs the filter on this thread. Returns `None` if the kernel cannot pass calls on.
    pub fn start(scratch: &Path) -> io::Result<Option<Arc<Broker>>> {
        let broker = Arc::new(Broker {
            scratch: scratch.canonicalize()?,
            listener: OnceLock::new(),
            run: Mutex::default(),
        });
        let server = Arc::clone(&broker);
        std::thread::Builder::new().spawn(move || server.serve())?;
        Ok(seccomp::install()?.map(|listener| {
            _ = broker.listener.set(listener);
            broker
        }))
    }

    /// Tidies up after a run, and returns whether anything was denied to it.
    pub fn end_run(&self) -> bool {
        let RunState { links, was_denied, .. } = std::mem::take(&mut *self.run());
        links.iter().for_each(|link| _ = fs::remove_file(link));
        was_denied
    }

    fn run(&self) -> MutexGuard<'_, RunState> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        let listener = self.listener.wait();
        loop {
            match listener.receive() {
                Ok(request) => {
                    let is_supervisor = request.thread == std::process::id();
                    let reply =
                        if is_supervisor { Ok(Reply::Proceed) } else { self.decide(&request) };
                    listener.answer(request, reply.unwrap_or_else(Reply::Failed));
                }
                // A signal came, or the caller was killed.
                Err(error) if matches!(error.raw_os_error(), Some(libc::EINTR | libc::ENOENT)) => {}
                Err(_) => return,
            }
        }
    }

    fn decide(&self, request: &Request) -> io::Result<Reply> {
        let Request { thread, arguments, .. } = *request;
        let path = |index: usize| path_in(thread, arguments[index]);
        match request.call {
            Call::Fork => self.fork(),
            // The C library tries local sockets on its own, and does well without them.
            Call::Socket if arguments[0] as i32 == libc::AF_UNIX => {
                Err(io::Error::from_raw_os_error(libc::EPERM))
            }
            Call::Socket | Call::Ring => self.deny(libc::EPERM),
            Call::Open { is_at } => {
                let first = usize::from(is_at);
                self.open(&path(first), arguments[first + 1] as i32, arguments[first + 2] as u32)
            }
            Call::Link { is_at } => {
                let [from, to] =
                    if is_at { [1, 3] } else { [0, 1] }.map(|index| self.redirected(&path(index)));
                from.zip(to).map_or(Ok(Reply::Proceed), |(from, to)| {
                    fs::hard_link(from, to).map(|()| Reply::Done)
                })
            }
            Call::Unlink { is_at } => self.unlink(&path(is_at.into())),
            Call::Change { has_descriptor, has_path } => {
                self.change(request, has_descriptor, has_path)
            }
        }
    }

    /// Lets a program change the attributes of a file only inside the scratch folder.
    fn change(&self, request: &Request, has_descriptor: bool, has_path: bool) -> io::Result<Reply> {
        let Request { thread, arguments, .. } = *request;
        let base = match arguments[0] as i32 {
            descriptor if has_descriptor && descriptor != libc::AT_FDCWD => {
                format!("fd/{descriptor}")
            }
            _ => "cwd".to_string(),
        };
        let mut target = fs::read_link(format!("/proc/{thread}/{base}"))?;
        let path_address = arguments[usize::from(has_descriptor)];
        if has_path && path_address != 0 {
            let named = path_in(thread, path_address);
            // A name that cannot be read is not known to be inside.
            if named.as_os_str().is_empty() {
                return self.deny(libc::EPERM);
            }
            target = target.join(named).canonicalize()?;
        }
        // The folder itself has to stay usable for the next run.
        let is_inside = target.starts_with(&self.scratch) && target != self.scratch;
        if is_inside { Ok(Reply::Proceed) } else { self.deny(libc::EPERM) }
    }

    fn deny(&self, code: i32) -> io::Result<Reply> {
        self.run().was_denied = true;
        Err(io::Error::from_raw_os_error(code))
    }

    fn fork(&self) -> io::Result<Reply> {
        let mut run = self.run();
        if run.tasks + 1 >= TASK_LIMIT {
            run.tasks = procfs::count_tasks().saturating_sub(1);
        }
        if run.tasks + 1 >= TASK_LIMIT {
            drop(run);
            return self.deny(libc::EAGAIN);
        }
        run.tasks += 1;
        Ok(Reply::Proceed)
    }

    /// The path in the scratch folder that stands in for `path`, which is in a shared folder.
    fn scratch_path(&self, path: &Path) -> PathBuf {
        self.scratch.join(path.to_string_lossy().replace('/', "."))
    }

    /// The file that stands in for `path`, if this run's uses of `path` are redirected.
    fn redirected(&self, path: &Path) -> Option<PathBuf> {
        let is_redirected = path.parent() == Some(SHARED_MEMORY.as_ref())
            || self.run().links.iter().any(|link| link == path);
        is_redirected.then(|| self.scratch_path(path))
    }

    fn open(&self, path: &Path, flags: i32, mode: u32) -> io::Result<Reply> {
        let has = |bits: i32| flags & bits == bits;
        let is_temporary = |folder: &Path| TEMPORARY.iter().any(|known| folder == Path::new(known));
        let writes = flags & libc::O_ACCMODE != libc::O_RDONLY;
        let target =
            if has(libc::O_TMPFILE) && (is_temporary(path) || path == Path::new(SHARED_MEMORY)) {
                self.scratch.clone()
            } else if let Some(redirected) = self.redirected(path) {
                redirected
            } else if has(libc::O_CREAT | libc::O_EXCL) && path.parent().is_some_and(is_temporary) {
                // The link takes the name, as `O_EXCL` would, and lets the program find its file
                // again.
                symlink(self.scratch_path(path), path)?;
                self.run().links.push(path.to_path_buf());
                self.scratch_path(path)
            } else {
                let is_harmless = ["/dev", "/proc"].iter().any(|folder| path.starts_with(folder));
                let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
                let is_outside = path.is_absolute()
                    && path != self.scratch
                    && folder.is_some_and(|folder| !folder.starts_with(&self.scratch));
                self.run().was_denied |= writes && is_outside && !is_harmless;
                return Ok(Reply::Proceed);
            };
        let file = File::options()
            .read(flags & libc::O_ACCMODE != libc::O_WRONLY)
            .write(writes)
            .custom_flags(flags | libc::O_NOFOLLOW)
            .mode(mode)
            .open(target)?;
        Ok(Reply::Opened { file, closes_on_exec: has(libc::O_CLOEXEC) })
    }

    fn unlink(&self, path: &Path) -> io::Result<Reply> {
        let Some(file) = self.redirected(path) else { return Ok(Reply::Proceed) };
        self.run()
            .links
            .extract_if(.., |link| link == path)
            .for_each(|link| _ = fs::remove_file(link));
        fs::remove_file(file).map(|()| Reply::Done)
    }
}

/// The path at `address` in a thread's memory. It is empty if it cannot be read.
fn path_in(thread: u32, address: u64) -> PathBuf {
    let mut bytes = [0; libc::PATH_MAX as usize];
    _ = File::open(format!("/proc/{thread}/mem"))
        .and_then(|memory| memory.read_at(&mut bytes, address));
    OsStr::from_bytes(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
}
