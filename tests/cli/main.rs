//! The real binary, driven as its users drive it.

mod calling;
mod checking;
mod definitions;
mod diffing;
mod export;
mod judge_data;
mod manual;
#[cfg(target_os = "linux")]
mod problems;
mod read_back;
mod report_views;
mod reports;
mod samples;
mod solving;
mod stress_own;
mod stressing;
mod support;
mod tools;
