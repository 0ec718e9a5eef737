//! The helper on Linux, which contains a program and measures all its processes.

mod file_rules;
mod filter;
mod footprint;
mod isolate;
mod machine;
mod new_root;
mod processes;
mod ruleset;
mod serve;
mod signals;
mod spawn;
mod traps;
mod usage;
mod watch;

use std::ffi::{CString, OsStr};
use std::io;
use std::os::unix::ffi::OsStrExt;

pub(in crate::run) use machine::{lift_soft_limits, shortfall};
pub(super) use serve::serve;

use super::{channel, check, ending_of, failure, idle, is_ready, readable, tell, wait};

fn c_string(text: &OsStr) -> io::Result<CString> {
    Ok(CString::new(text.as_bytes())?)
}
