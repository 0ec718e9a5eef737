//! Other systems: no helper can be started, so running is refused.

use std::io;
use std::path::Path;

use crate::limits::ByteSize;
use crate::run::layers::Containment;
use crate::run::protocol::{Exchange, Finished, Launch, Setup, Visibility};
use crate::run::{HarnessError, Input, Run};

#[derive(Debug)]
pub(in crate::run) enum Helper {}

impl Helper {
    pub fn start(_: &Path, _: &Setup) -> Result<Option<Self>, HarnessError> {
        Err(HarnessError::Unsupported)
    }

    pub fn containment(&self) -> &Containment {
        match *self {}
    }

    pub fn show(&mut self, _: Visibility) -> Result<(), HarnessError> {
        match *self {}
    }

    pub fn run(&mut self, _: &Launch, _: Input) -> Result<Finished, HarnessError> {
        match *self {}
    }
}

pub(in crate::run) fn interact(
    (helper, _): (&mut Helper, &Launch),
    _: (&mut Helper, &Launch),
) -> Result<Exchange, HarnessError> {
    match *helper {}
}

pub(in crate::run) fn serve_if_asked() {}

pub(in crate::run) fn lift_soft_limits() {}

pub(in crate::run) fn shortfall(_: &Run, _: ByteSize, _: &Path) -> Option<String> {
    None
}

/// With no program to stop, the default reaction to Ctrl-C is the right one.
pub(in crate::run) fn catch_interrupts() {}

pub(in crate::run) fn interrupted() -> bool {
    false
}

pub fn open_stream(path: &Path) -> io::Result<std::fs::File> {
    std::fs::File::create(path)
}

pub(crate) fn is_executable(path: &Path) -> bool {
    path.is_file()
}
