//! Landlock, the usual way to keep a program from files.

use std::os::fd::OwnedFd;
use std::path::Path;
use std::{io, ptr};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use crate::run::access::Grant;

pub(super) const VERSION_WITH_SCOPES: i64 = 6;
/// The version that these rules were written for; an older kernel enforces what it can.
const WRITTEN_FOR: ABI = ABI::V6;

/// The kernel's version of Landlock, or less than 1 if it has none.
pub(super) fn landlock_version() -> i64 {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag, the call takes a null pointer and a size of zero.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, ptr::null::<u8>(), 0usize, ASK_FOR_VERSION)
    };
    version as i64
}

pub(super) fn create(grants: &[Grant], writable: &[&Path]) -> io::Result<OwnedFd> {
    let ruleset = with_rules(grants, writable).map_err(io::Error::other)?;
    Option::from(ruleset).ok_or(io::ErrorKind::Unsupported.into())
}

fn with_rules(grants: &[Grant], writable: &[&Path]) -> Result<RulesetCreated, RulesetError> {
    let everything = AccessFs::from_all(WRITTEN_FOR);
    let mut ruleset = Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(WRITTEN_FOR))?
        .scope(Scope::from_all(WRITTEN_FOR))?
        .create()?
        .add_rules(path_beneath_rules(writable, everything))?;
    for grant in grants {
        let (path, access) = match grant {
            Grant::Read(path) => (path, AccessFs::from_read(WRITTEN_FOR)),
            Grant::List(path) => (path, AccessFs::ReadDir.into()),
        };
        ruleset = ruleset.add_rules(path_beneath_rules([path], access))?;
    }
    Ok(ruleset)
}
