//! The real binary, driven as its users drive it.

mod calling;
mod checking;
mod definitions;
mod diffing;
mod export;
mod input_formats;
mod judge_data;
mod manual;
mod ordinary;
#[cfg(target_os = "linux")]
mod problems;
mod read_back;
mod report_views;
mod reports;
mod samples;
mod setting;
mod solving;
mod stress_own;
mod stressing;
mod support;
mod tools;
