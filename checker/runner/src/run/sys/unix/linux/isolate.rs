//! Namespaces and privileges.

use std::ffi::CStr;
use std::path::Path;
use std::{fs, io, ptr};

use rustix::process::{DumpableBehavior, getegid, geteuid, set_dumpable_behavior};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::{c_string, check};
use crate::run::layers::Layer;
use crate::run::protocol::Setup;

/// Afterwards this process's next child is process 1 of a world with no other processes.
pub(super) fn enter_namespaces(setup: &Setup) -> io::Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    let mut flags = libc::CLONE_NEWUSER | libc::CLONE_NEWPID;
    if !setup.layers.contains(&Layer::Seccomp) {
        // These are slow to make, and the filter denies the same things.
        flags |= libc::CLONE_NEWNET | libc::CLONE_NEWIPC;
    }
    unshare(flags)?;
    // The ids stay as they are: root's runtimes may live in a home that only root can enter.
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
}

/// Gives process 1 a `/proc` of its own, and makes everything but `scratch` read-only.
pub(super) fn mount_own_view(scratch: &Path) -> io::Result<()> {
    let scratch = c_string(scratch.as_os_str())?;
    unshare(libc::CLONE_NEWNS)?;
    mount(c"none", c"/", libc::MS_REC | libc::MS_PRIVATE)?;
    mount(c"proc", c"/proc", libc::MS_NOSUID | libc::MS_NODEV | libc::MS_NOEXEC)?;
    mount(&scratch, &scratch, libc::MS_BIND)?;
    set_read_only(c"/", true, libc::AT_RECURSIVE)?;
    set_read_only(&scratch, false, 0)
}

/// Keeps programs from gaining privileges, and from looking into this process.
pub(super) fn seal() -> io::Result<()> {
    // Without this, root would get its capabilities back by running any program.
    set_no_new_privs(true)?;
    Ok(set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

pub(super) fn drop_capabilities() -> io::Result<()> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    Ok(set_capabilities(None, sets)?)
}

fn unshare(flags: libc::c_int) -> io::Result<()> {
    // SAFETY: no flag used here changes the descriptor table or memory.
    check(unsafe { libc::unshare(flags) }).map(drop)
}

/// `source` is also the type of file system, which a bind or a change of propagation ignores.
pub(super) fn mount(source: &CStr, target: &CStr, flags: libc::c_ulong) -> io::Result<()> {
    let (source, target) = (source.as_ptr(), target.as_ptr());
    // SAFETY: the strings outlive the call, and the data pointer may be null.
    check(unsafe { libc::mount(source, target, source, flags, ptr::null()) }).map(drop)
}

pub(super) fn set_read_only(tree: &CStr, read_only: bool, flags: libc::c_int) -> io::Result<()> {
    let flag_if = |wanted| if wanted { libc::MOUNT_ATTR_RDONLY } else { 0 };
    let attributes = libc::mount_attr {
        attr_set: flag_if(read_only),
        attr_clr: flag_if(!read_only),
        propagation: 0,
        userns_fd: 0,
    };
    // SAFETY: the path and the attributes outlive the call, and the size is theirs.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            tree.as_ptr(),
            flags,
            &raw const attributes,
            size_of_val(&attributes),
        )
    };
    check(result).map(drop)
}
