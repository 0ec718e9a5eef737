//! System calls at which a program waits for the supervisor, by seccomp's user notification.
//!
//! A trap grants nothing outside the working folder, and the sandbox still applies to a call that
//! goes on. It slows the start and each trapped call, so only a run that needs one gets it.

use std::ffi::{OsStr, c_long};
use std::fs::{self, File};
use std::io::{self, IoSlice};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use libc::{seccomp_notif, sock_filter};
use rustix::fs::{Mode, OFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};

use super::channel::Channel;
use super::check;
use crate::run::protocol::Traps;

const OPENING: &[c_long] = &[
    libc::SYS_openat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_open,
];
/// With these a program asks whether a file is there, and how large.
const LOOKING: &[c_long] = &[
    libc::SYS_newfstatat,
    libc::SYS_statx,
    libc::SYS_faccessat,
    libc::SYS_faccessat2,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_stat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lstat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_access,
];
/// These have a folder before each path.
const FROM_A_FOLDER: [c_long; 7] = [
    libc::SYS_openat,
    libc::SYS_linkat,
    libc::SYS_unlinkat,
    libc::SYS_newfstatat,
    libc::SYS_statx,
    libc::SYS_faccessat,
    libc::SYS_faccessat2,
];
/// With these a semaphore or a temporary file is named and removed.
const NAMING: &[c_long] = &[
    libc::SYS_linkat,
    libc::SYS_unlinkat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_link,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_unlink,
];
const SYSTEM_TEMPORARY_FOLDERS: [&str; 2] = ["/tmp", "/dev/shm"];
/// Runtimes look for these in the working folder: the JVM's settings, and Python's `<string>`.
const NEVER_THE_INPUT: [&str; 2] = [".hotspot", "<"];

/// A filter that a child installs on itself, and the way by which its listener comes back.
pub(super) struct TrapFilter {
    program: Vec<sock_filter>,
    ours: Channel,
    theirs: UnixStream,
}

impl TrapFilter {
    /// `None` if there is nothing to trap.
    pub fn new(traps: Traps) -> io::Result<Option<Self>> {
        let wanted = [
            (traps.input_file || traps.temporary_files, OPENING),
            (traps.input_file, LOOKING),
            (traps.temporary_files, NAMING),
            (traps.exits, &[libc::SYS_exit_group]),
        ];
        if !wanted.iter().any(|&(is_wanted, _)| is_wanted) {
            return Ok(None);
        }
        let step = |code: u32, k: u32, jf| sock_filter { code: code as u16, jt: 0, jf, k };
        let mut program = vec![step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0)];
        for &call in wanted.iter().filter(|(is_wanted, _)| *is_wanted).flat_map(|set| set.1) {
            program.push(step(libc::BPF_JMP | libc::BPF_JEQ, call as u32, 1));
            program.push(step(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0));
        }
        program.push(step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0));
        let (ours, theirs) = UnixStream::pair()?;
        Ok(Some(Self { program, ours: Channel(ours), theirs }))
    }

    /// For the child. It does not allocate.
    pub fn install(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        let filter = libc::sock_fprog {
            len: self.program.len() as u16,
            filter: self.program.as_ptr().cast_mut(),
        };
        let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
        // SAFETY: the filter outlives the call, which only reads it and returns a new descriptor.
        let listener = unsafe {
            let number = check(libc::syscall(libc::SYS_seccomp, mode, flags, &raw const filter))?;
            OwnedFd::from_raw_fd(number as i32)
        };
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        let listener = [listener.as_fd()];
        control.push(SendAncillaryMessage::ScmRights(&listener));
        let empty_message = 0_u32.to_ne_bytes();
        sendmsg(&self.theirs, &[IoSlice::new(&empty_message)], &mut control, SendFlags::NOSIGNAL)?;
        Ok(())
    }

    /// For the parent, once the child has run its program. `None` if the kernel refused the filter.
    pub fn into_listener(self) -> Option<OwnedFd> {
        drop(self.theirs);
        self.ours.receive::<()>().ok()?.1.pop()
    }
}

/// Answers the trapped calls of one run.
pub(super) struct Listener {
    descriptor: OwnedFd,
    traps: Traps,
    stdin: OwnedFd,
    scratch: PathBuf,
    /// The names under which the input has been shown to be there.
    shown: Vec<PathBuf>,
    pub served_input: bool,
}

enum Reply {
    GoOn,
    Done(io::Result<()>),
    Opened(io::Result<OwnedFd>),
}

impl Listener {
    pub fn new(descriptor: OwnedFd, traps: Traps, stdin: OwnedFd, scratch: &Path) -> Self {
        Self {
            descriptor,
            traps,
            stdin,
            scratch: scratch.to_owned(),
            shown: Vec::new(),
            served_input: false,
        }
    }

    /// Answers one call. `exiting` is told of a process that is about to end.
    pub fn answer(&mut self, exiting: impl FnOnce(i32)) -> io::Result<()> {
        // SAFETY: the structure is plain numbers, and the kernel wants it zeroed.
        let mut call: seccomp_notif = unsafe { mem::zeroed() };
        if self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call).is_err() {
            // The caller was killed or interrupted meanwhile.
            return Ok(());
        }
        let reply = if c_long::from(call.data.nr) == libc::SYS_exit_group {
            exiting(call.pid as i32);
            Reply::GoOn
        } else {
            self.reply_to(&call)?
        };
        let mut response = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        let result = match reply {
            Reply::GoOn => {
                response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
                Ok(0)
            }
            Reply::Done(result) => result.map(|()| 0),
            Reply::Opened(file) => file.and_then(|file| self.hand_over(&call, file.as_fd())),
        };
        match result {
            Ok(value) => response.val = value.into(),
            Err(error) => response.error = -error.raw_os_error().unwrap_or(libc::EIO),
        }
        match self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    fn reply_to(&mut self, call: &seccomp_notif) -> io::Result<Reply> {
        let (number, arguments) = (c_long::from(call.data.nr), call.data.args);
        let memory = match File::open(format!("/proc/{}/mem", call.pid)) {
            Ok(memory) => memory,
            Err(_)
                if self.control(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut { call.id }).is_err() =>
            {
                return Ok(Reply::GoOn);
            }
            Err(error) => return Err(error),
        };
        let skip = usize::from(FROM_A_FOLDER.contains(&number));
        let path = read_path(&memory, arguments[skip]);
        if LOOKING.contains(&number) {
            self.show_input(&path);
            return Ok(Reply::GoOn);
        }
        if OPENING.contains(&number) {
            let flags = OFlags::from_bits_retain(arguments[skip + 1] as u32);
            let is_from_here = skip == 0 || arguments[0] as i32 == libc::AT_FDCWD;
            return Ok(match self.is_missing_input(&path, flags) {
                true if is_from_here || path.is_absolute() => self.open_input(),
                _ => self.open_temporary(&path, flags),
            });
        }
        let Some(file) = self.moved(&path).filter(|file| file.symlink_metadata().is_ok()) else {
            return Ok(Reply::GoOn);
        };
        let links = number == libc::SYS_linkat;
        #[cfg(target_arch = "x86_64")]
        let links = links || number == libc::SYS_link;
        if !links {
            return Ok(Reply::Done(fs::remove_file(file)));
        }
        let name = self.moved(&read_path(&memory, arguments[2 * skip + 1]));
        Ok(name.map_or(Reply::GoOn, |name| Reply::Done(fs::hard_link(file, name))))
    }

    /// Whether the program wants to read a file that is not in its working folder.
    fn is_missing_input(&self, path: &Path, flags: OFlags) -> bool {
        let (file, name) = (self.scratch.join(path), path.file_name().unwrap_or_default());
        self.traps.input_file
            && !flags.intersects(OFlags::WRONLY | OFlags::CREATE | OFlags::DIRECTORY)
            && file.parent() == Some(&self.scratch)
            && !NEVER_THE_INPUT.iter().any(|start| name.as_bytes().starts_with(start.as_bytes()))
            && (self.shown.contains(&file) || file.symlink_metadata().is_err())
    }

    /// Runtimes look for all sorts of files, so only one that is named like an input is found.
    fn show_input(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut words = name.split(|letter: char| !letter.is_alphabetic());
        let file = self.scratch.join(path);
        if words.any(|word| ["in", "inp", "input", "dat"].contains(&word))
            && self.is_missing_input(path, OFlags::RDONLY)
            && std::os::unix::fs::symlink("/proc/self/fd/0", &file).is_ok()
        {
            self.shown.push(file);
        }
    }

    /// Opened anew, so that it has a position of its own.
    fn open_input(&mut self) -> Reply {
        self.served_input = true;
        let file = File::open(format!("/proc/self/fd/{}", self.stdin.as_raw_fd()));
        Reply::Opened(file.map(OwnedFd::from))
    }

    fn open_temporary(&self, path: &Path, flags: OFlags) -> Reply {
        let is_nameless = flags.contains(OFlags::TMPFILE) && self.is_temporary_folder(path);
        let place = match self.moved(path) {
            _ if is_nameless => self.scratch.clone(),
            Some(file) if flags.contains(OFlags::CREATE) || file.is_file() => file,
            _ => return Reply::GoOn,
        };
        // The program may have left a link or a pipe under that name.
        let flags = flags | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        Reply::Opened(rustix::fs::open(place, flags, Mode::RWXU).map_err(Into::into))
    }

    fn is_temporary_folder(&self, path: &Path) -> bool {
        self.traps.temporary_files && SYSTEM_TEMPORARY_FOLDERS.map(Path::new).contains(&path)
    }

    /// Where a file that lies directly in a temporary folder is kept instead.
    fn moved(&self, path: &Path) -> Option<PathBuf> {
        let name = path
            .file_name()
            .filter(|_| path.parent().is_some_and(|folder| self.is_temporary_folder(folder)))?;
        // With a dot, it is never taken for the program's output.
        Some(self.scratch.join([".tmp-".as_ref(), name].join(OsStr::new(""))))
    }

    /// Gives the descriptor's number in the program.
    fn hand_over(&self, call: &seccomp_notif, file: BorrowedFd) -> io::Result<i32> {
        let srcfd = file.as_raw_fd() as u32;
        let mut request =
            libc::seccomp_notif_addfd { id: call.id, flags: 0, srcfd, newfd: 0, newfd_flags: 0 };
        self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut request)
    }

    fn control<Argument>(&self, request: libc::Ioctl, argument: &mut Argument) -> io::Result<i32> {
        // SAFETY: each caller in this file passes the structure that its request takes.
        check(unsafe { libc::ioctl(self.descriptor.as_raw_fd(), request, &raw mut *argument) })
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.descriptor.as_fd()
    }
}

/// Empty if the address is bad, which the call itself then reports.
fn read_path(memory: &File, address: u64) -> PathBuf {
    let mut buffer = [0; libc::PATH_MAX as usize];
    let length = memory.read_at(&mut buffer, address).unwrap_or(0);
    OsStr::from_bytes(&buffer[..memchr::memchr(0, &buffer[..length]).unwrap_or(0)]).into()
}
