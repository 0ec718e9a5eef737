//! A scratch folder, and races between the programs that run in it.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use crate::meter::{self, Figures};
use crate::{Result, plain};

/// A program is run again until it has had this many runs, or this many seconds.
const MOST_RUNS: usize = 21;
const SECONDS_EACH: f64 = 4.0;
/// One run is at the mercy of its minute, so a slow program gets this many, within this time.
const FEWEST_RUNS: usize = 3;
const MOST_SECONDS_EACH: f64 = 20.0;

/// One program in a race.
#[derive(Clone)]
pub struct Call {
    label: String,
    words: Vec<String>,
    folder: &'static str,
    exit_code: i32,
    stop_after: Option<Duration>,
    is_without_cache: bool,
}

impl Call {
    fn new(label: &str, program: &str, arguments: &str) -> Self {
        let arguments = shlex::split(arguments).expect("quotes are balanced");
        Self {
            label: label.to_owned(),
            words: [vec![program.to_owned()], arguments].concat(),
            folder: ".",
            exit_code: 0,
            stop_after: None,
            is_without_cache: false,
        }
    }

    pub fn scramble(arguments: &str) -> Self {
        Self::new("scramble", env!("CARGO_BIN_EXE_scramble"), arguments)
    }

    /// A program from PATH, which may be missing.
    pub fn peer(program: &str, arguments: &str) -> Self {
        Self::new(program, program, arguments)
    }

    /// One of the baselines in this executable.
    pub fn plain(label: &str, arguments: &str) -> Self {
        let own = std::env::current_exe().expect("this executable exists");
        Self::new(label, &own.to_string_lossy(), &format!("{} {arguments}", plain::ROLE))
    }

    pub fn labelled(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    pub fn in_folder(self, folder: &'static str) -> Self {
        Self { folder, ..self }
    }

    pub fn exiting_with(self, exit_code: i32) -> Self {
        Self { exit_code, ..self }
    }

    /// No run finds the builds, results or tables that an earlier one kept.
    pub fn without_cache(self) -> Self {
        Self { is_without_cache: true, ..self }
    }

    /// For a program that does not end by itself.
    pub fn stopped_after(self, time: Duration) -> Self {
        Self { stop_after: Some(time), exit_code: -1, ..self }
    }
}

pub fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// How one program did. One that is not installed has no runs.
pub struct Timing {
    pub label: String,
    runs: Vec<Figures>,
    /// What its last run printed.
    pub output: String,
}

impl Timing {
    pub fn has_run(&self) -> bool {
        !self.runs.is_empty()
    }

    /// The median times, and the most memory.
    pub fn figures(&self) -> Option<Figures> {
        let sorted = |figure: fn(&Figures) -> f64| {
            let mut values: Vec<_> = self.runs.iter().map(figure).collect();
            values.sort_by(f64::total_cmp);
            values
        };
        Some(Figures {
            memory: sorted(|run| run.memory).pop()?,
            wall: sorted(|run| run.wall)[self.runs.len() / 2],
            cpu: sorted(|run| run.cpu)[self.runs.len() / 2],
        })
    }

    /// As if it had done `factor` times the work.
    pub fn scale(&mut self, factor: f64) {
        for run in &mut self.runs {
            run.wall *= factor;
            run.cpu *= factor;
        }
    }

    /// Fails unless `read` finds these answers in its output. A program that is missing passes.
    pub fn must_give<Answers: PartialEq + Debug>(
        &self,
        expected: &Answers,
        read: impl Fn(&str) -> Answers,
    ) -> Result<()> {
        let got = read(&self.output);
        if self.has_run() && got != *expected {
            let (expected, got) = (format!("{expected:?}"), format!("{got:?}"));
            return Err(
                format!("{} disagrees: {got:.200} is not {expected:.200}", self.label).into()
            );
        }
        Ok(())
    }
}

pub struct Bench {
    folder: TempDir,
    most_runs: usize,
}

impl Bench {
    pub fn new(runs_once: bool) -> Result<Self> {
        let bench =
            Self { folder: TempDir::new()?, most_runs: if runs_once { 1 } else { MOST_RUNS } };
        bench.keep_oj_offline()?;
        Ok(bench)
    }

    /// At start `oj` asks the network for its newest version, unless it has done so lately.
    fn keep_oj_offline(&self) -> Result<()> {
        let now = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
        let asked = serde_json::json!({ "time": now, "version": "0.0.0" });
        let cache =
            serde_json::json!({ "online-judge-tools": asked, "online-judge-api-client": asked });
        self.write("cache/online-judge-tools/pypi.json", cache.to_string())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        Ok(fs::write(path, content)?)
    }

    /// Builds `NAME` from C source.
    pub fn compile(&self, name: &str, source: &str) -> Result<()> {
        let file = format!("{name}.c");
        self.write(&file, source)?;
        let mut compiler = Command::new("cc");
        compiler.args(["-O2", "-o", name, &file]).current_dir(self.folder.path());
        match compiler.status() {
            Ok(status) if status.success() => Ok(()),
            outcome => Err(format!("cc did not build {file}: {outcome:?}").into()),
        }
    }

    /// What `scramble` prints, where its time is of no interest.
    pub fn ask(&self, arguments: &str) -> Result<String> {
        Ok(self.time(&Call::scramble(arguments))?.1)
    }

    /// Runs the programs in turn, so that whatever else the machine is doing falls on all alike.
    pub fn race<const COUNT: usize>(&self, calls: [Call; COUNT]) -> Result<[Timing; COUNT]> {
        let mut timings = calls.each_ref().map(|call| Timing {
            label: call.label.clone(),
            runs: Vec::new(),
            output: String::new(),
        });
        for _ in 0..self.most_runs {
            for (call, timing) in calls.iter().zip(&mut timings) {
                let spent: f64 = timing.runs.iter().map(|run| run.wall).sum();
                let is_short_of_runs = timing.runs.len() < FEWEST_RUNS;
                let allowed = if is_short_of_runs { MOST_SECONDS_EACH } else { SECONDS_EACH };
                if spent < allowed && is_installed(&call.words[0]) {
                    let (figures, output) = self.time(call)?;
                    timing.runs.push(figures);
                    timing.output = output;
                }
            }
        }
        Ok(timings)
    }

    fn time(&self, call: &Call) -> Result<(Figures, String)> {
        let (log, cache) = (self.path("last"), self.path("cache/scramble"));
        if call.is_without_cache && cache.exists() {
            fs::remove_dir_all(cache)?;
        }
        let mut command = meter::command(&call.words, &log, call.stop_after)?;
        command.current_dir(self.path(call.folder));
        command.env("XDG_CACHE_HOME", self.path("cache"));
        command.env("XDG_CONFIG_HOME", self.path("settings"));
        let was_measured = command.status()?.success();
        let [output, errors] =
            ["out", "err"].map(|stream| fs::read_to_string(log.with_extension(stream)));
        let (output, errors) = (output?, errors?);
        match was_measured.then(|| meter::reading(&log)).transpose()? {
            Some((figures, code)) if code == call.exit_code => Ok((figures, output)),
            _ => {
                Err(format!("`{}` failed:\n{output:.1000}{errors:.1000}", call.words.join(" "))
                    .into())
            }
        }
    }
}
