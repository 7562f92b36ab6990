//! File operations that differ between Unix and Windows. Both modules offer the same items.

pub use platform::*;

#[cfg(unix)]
mod platform {
    use rustix::fs::{Access, AtFlags};
    use std::fs::{self, File};
    use std::io;
    use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
    use std::path::{Path, PathBuf};
    use std::time::{Duration, SystemTime};

    /// Whether [`read_at`] leaves the position alone, which a file's clones share.
    pub const READS_KEEP_POSITION: bool = true;
    /// Whether a folder can be moved while a file in it is open.
    pub const MOVES_OPEN_FOLDERS: bool = true;
    pub const TEMP_VARIABLE: &str = "TMPDIR";
    /// The separator between the entries of a search path such as `PATH`.
    pub const LIST_SEPARATOR: char = ':';

    pub fn user_caches() -> PathBuf {
        std::env::home_dir().unwrap_or_default().join(".cache")
    }

    /// Why this system cannot give a file this name, if it cannot. Slashes are not checked.
    pub fn why_name_is_invalid(_name: &str) -> Option<&'static str> {
        None
    }

    /// Opens a file for reading, without blocking for ever if it is a named pipe.
    pub fn open_at_once(path: &Path) -> io::Result<File> {
        File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)
    }

    /// Opens a file for reading and for setting its times.
    pub fn open_to_touch(path: &Path) -> io::Result<File> {
        File::open(path)
    }

    pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        file.read_exact_at(buffer, offset)
    }

    /// Whether the file that was opened at `path` is gone from there.
    pub fn is_removed(file: &File, _path: &Path) -> io::Result<bool> {
        Ok(file.metadata()?.nlink() == 0)
    }

    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    /// Speeds up a rename onto `path`: when a rename replaces a file, ext4 first flushes the new
    /// one.
    pub fn prepare_rename(path: &Path) {
        _ = fs::remove_file(path);
    }

    /// Makes a link. A relative `target` is relative to the link's folder.
    pub fn link(target: &Path, link: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(target, link)
    }

    pub fn mode(file: &fs::Metadata) -> u32 {
        file.mode()
    }

    pub fn make_executable(path: &Path) -> io::Result<()> {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))
    }

    /// What tells that a file has changed: its inode number, its length and its change time.
    /// Copying a file can set its modification time back, but not its change time.
    pub fn identity(path: &Path) -> io::Result<(u64, u64, SystemTime)> {
        let file = fs::metadata(path)?;
        let changed = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
        Ok((file.ino(), file.len(), SystemTime::UNIX_EPOCH + changed))
    }

    /// Whether the system tells of every change at `path`. It does not for a network's disk, or
    /// for the host's disk in a virtual machine, such as WSL's `/mnt/c`.
    #[cfg(target_os = "linux")]
    pub fn gives_change_events(path: &Path) -> bool {
        // NFS, 9P, SMB, CIFS, SMB2, FUSE, VirtualBox, Ceph and AFS.
        const REMOTE: [u32; 9] = [
            0x6969,
            0x0102_1997,
            0x517b,
            0xff53_4d42,
            0xfe53_4d42,
            0x6573_5546,
            0x786f_4256,
            0x00c3_6400,
            0x5346_414f,
        ];
        !rustix::fs::statfs(path).is_ok_and(|disk| REMOTE.contains(&(disk.f_type as u32)))
    }

    #[cfg(target_os = "macos")]
    pub fn gives_change_events(path: &Path) -> bool {
        !rustix::fs::statfs(path).is_ok_and(|disk| disk.f_flags & libc::MNT_LOCAL as u32 == 0)
    }

    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    pub fn gives_change_events(_path: &Path) -> bool {
        true
    }

    /// Returns a quick test of whether a path, relative to `folder`, exists.
    pub fn existence_test(folder: &Path) -> io::Result<impl Fn(&str) -> bool + use<>> {
        let folder = File::open(folder)?;
        Ok(move |path: &str| {
            rustix::fs::accessat(&folder, path, Access::EXISTS, AtFlags::empty()).is_ok()
        })
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod platform {
    use std::fs::{self, File};
    use std::io;
    use std::os::windows::fs::{FileExt, MetadataExt, OpenOptionsExt, symlink_dir};
    use std::os::windows::io::AsRawHandle;
    use std::path::{Path, PathBuf};
    use std::thread::sleep;
    use std::time::{Duration, Instant, SystemTime};
    use windows_sys::Win32::Foundation::{
        ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, GENERIC_READ,
    };
    use windows_sys::Win32::Storage::FileSystem::{
        FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FILE_WRITE_ATTRIBUTES,
        FileBasicInfo, GetFileInformationByHandleEx,
    };

    pub const READS_KEEP_POSITION: bool = false;
    pub const MOVES_OPEN_FOLDERS: bool = false;
    pub const TEMP_VARIABLE: &str = "TMP";
    pub const LIST_SEPARATOR: char = ';';

    pub fn user_caches() -> PathBuf {
        std::env::var_os("LOCALAPPDATA").map_or_else(std::env::temp_dir, PathBuf::from)
    }

    pub fn why_name_is_invalid(name: &str) -> Option<&'static str> {
        let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
        let port =
            stem.strip_suffix(|letter: char| letter.is_ascii_digit() || "¹²³".contains(letter));
        if ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
            || matches!(port, Some("COM" | "LPT"))
        {
            Some("Windows keeps that name for a device")
        } else if name.contains(|letter: char| letter < ' ' || r#"<>:"\|?*"#.contains(letter)) {
            Some(r#"Windows allows none of < > : " \ | ? * in a name"#)
        } else {
            name.ends_with(['.', ' ']).then_some("Windows drops a dot or a space at a name's end")
        }
    }

    pub fn open_at_once(path: &Path) -> io::Result<File> {
        // This flag lets a folder open too, so that the error can say that it is no regular file.
        File::options().read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path)
    }

    pub fn open_to_touch(path: &Path) -> io::Result<File> {
        File::options().access_mode(GENERIC_READ | FILE_WRITE_ATTRIBUTES).open(path)
    }

    pub fn read_at(file: &File, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
        while !buffer.is_empty() {
            match file.seek_read(buffer, offset)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                count => (buffer, offset) = (&mut buffer[count..], offset + count as u64),
            }
        }
        Ok(())
    }

    pub fn is_removed(_file: &File, path: &Path) -> io::Result<bool> {
        Ok(!path.exists())
    }

    /// Retries while another process has a file open. A folder gets longer, because a virus scanner
    /// takes a while over the new program in it.
    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        // Windows would let a folder take a file's place.
        if from.is_dir() && to.exists() {
            fs::remove_dir(to)?;
        }
        let is_held = |error: &io::Error| {
            let code = error.raw_os_error().unwrap_or_default() as u32;
            [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION].contains(&code) && !to.is_dir()
        };
        let end = Instant::now() + Duration::from_secs(if from.is_dir() { 30 } else { 1 });
        loop {
            match fs::rename(from, to) {
                Err(error) if !is_held(&error) => return Err(error),
                Err(_) if Instant::now() < end => sleep(Duration::from_millis(10)),
                Err(_) if to.is_file() => return swap(from, to),
                result => return result,
            }
        }
    }

    /// Only NTFS replaces a file that is open, but any file system can move one aside.
    fn swap(from: &Path, to: &Path) -> io::Result<()> {
        let aside = from.with_extension("old");
        fs::rename(to, &aside)?;
        let moved = fs::rename(from, to);
        if moved.is_ok() {
            _ = fs::remove_file(aside);
        } else if fs::rename(&aside, to).is_err() {
            return Err(io::Error::other(format!("the old file is now {}", aside.display())));
        }
        moved
    }

    /// Does nothing, because a file that is removed while it is open may keep its name taken.
    pub fn prepare_rename(_path: &Path) {}

    /// Symbolic links need Developer Mode, so a file gets a hard link or a copy instead.
    pub fn link(target: &Path, link: &Path) -> io::Result<()> {
        let target = link.with_file_name("").join(target);
        if target.is_dir() {
            return symlink_dir(std::path::absolute(target)?, link);
        }
        fs::hard_link(&target, link).or_else(|_| {
            io::copy(&mut File::open(&target)?, &mut File::create_new(link)?).map(drop)
        })
    }

    /// Windows has no executable bit: a file's name decides whether it runs.
    pub fn mode(_file: &fs::Metadata) -> u32 {
        0
    }

    pub fn make_executable(_path: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn identity(path: &Path) -> io::Result<(u64, u64, SystemTime)> {
        /// From 1601 to 1970, in Windows' tenths of a microsecond.
        const EPOCH: i64 = 116_444_736_000_000_000;
        let file = File::options()
            .access_mode(FILE_READ_ATTRIBUTES)
            .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
            .open(path)?;
        let mut times = FILE_BASIC_INFO::default();
        let place = (&raw mut times).cast();
        let size = size_of::<FILE_BASIC_INFO>() as u32;
        // SAFETY: the handle is open, and the place has that size.
        if unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, place, size) }
            == 0
        {
            return Err(io::Error::last_os_error());
        }
        // FAT has no time of change.
        let ticks = (times.ChangeTime.max(times.LastWriteTime) - EPOCH).max(0) as u64;
        let changed = SystemTime::UNIX_EPOCH + Duration::from_nanos(ticks.saturating_mul(100));
        Ok((times.CreationTime as u64, file.metadata()?.file_size(), changed))
    }

    pub fn gives_change_events(path: &Path) -> bool {
        !path.to_string_lossy().to_lowercase().replace(r"?\unc\", "").starts_with(r"\\wsl")
    }

    pub fn existence_test(folder: &Path) -> io::Result<impl Fn(&str) -> bool + use<>> {
        let folder = folder.to_path_buf();
        Ok(move |path: &str| folder.join(path).exists())
    }
}
