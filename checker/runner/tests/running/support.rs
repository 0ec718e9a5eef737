//! A runner, a builder and a folder for one test.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use scramble_runner::Verdict;
use scramble_runner::{BuildFailure, BuildOptions, Builder, Program, Source};
use scramble_runner::{ByteSize, Limits};
use scramble_runner::{Input, Job, Layer, Run, Runner, Sandbox, Worker};
use tempfile::TempDir;

/// Names a copy of the fixtures, for a user who cannot reach the checkout.
pub const FIXTURES_VARIABLE: &str = "SCRAMBLE_TEST_FIXTURES";
const ROLE_VARIABLE: &str = "SCRAMBLE_TEST_ROLE";

pub struct Bench {
    pub runner: Runner,
    pub worker: Worker,
    pub builder: Builder,
    pub folder: TempDir,
    pub limits: Limits,
}

impl Bench {
    pub fn new() -> Self {
        Self::without(&[])
    }

    pub fn without(layers: &[Layer]) -> Self {
        Self::with(Runner::without(this_executable(), layers).unwrap())
    }

    pub fn uncontained() -> Self {
        Self::with(Runner::new(this_executable(), Sandbox::Off).unwrap())
    }

    /// With every layer, without user namespaces, and without Landlock where that is possible.
    pub fn each() -> Vec<Self> {
        let mut benches = vec![Self::new(), Self::without(&[Layer::Namespaces])];
        if benches[0].runner.has(Layer::Namespaces) {
            benches.push(Self::without(&[Layer::Landlock]));
        }
        benches
    }

    fn with(runner: Runner) -> Self {
        let folder = tempfile::tempdir().unwrap();
        // An empty table keeps the user's own out of the tests.
        let builder = Builder::new(Some(Path::new("/dev/null"))).unwrap();
        Self {
            worker: runner.worker().unwrap(),
            runner,
            builder: builder.with_cache(folder.path().join("cache")),
            folder,
            limits: Limits { time: Duration::from_secs(10), ..Limits::default() },
        }
    }

    pub fn limited(mut self, milliseconds: u64, memory_mib: u64) -> Self {
        self.limits.time = Duration::from_millis(milliseconds);
        self.limits.memory = ByteSize::from_mib(memory_mib);
        self.limits.output = ByteSize::from_mib(1);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn write_executable(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.write(name, content);
        set_mode(&path, 0o755);
        path
    }

    pub fn build_with(
        &mut self,
        path: &Path,
        options: &BuildOptions,
    ) -> Result<Program, BuildFailure> {
        self.builder.build(&mut self.worker, &Source::Path(path.to_owned()), options)
    }

    pub fn try_build(&mut self, path: &Path) -> Result<Program, BuildFailure> {
        self.build_with(path, &BuildOptions::default())
    }

    pub fn build(&mut self, path: &Path) -> Program {
        self.try_build(path).unwrap()
    }

    pub fn try_command(&mut self, words: &[&str]) -> Result<Program, BuildFailure> {
        let source = Source::Command(words.iter().map(OsString::from).collect());
        self.builder.build(&mut self.worker, &source, &BuildOptions::default())
    }

    pub fn command(&mut self, words: &[&str]) -> Program {
        self.try_command(words).unwrap()
    }

    pub fn shell(&mut self, line: &str) -> Program {
        self.command(&["sh", "-c", line])
    }

    /// A job whose input is `1 2`.
    pub fn job<'a>(&self, program: &'a Program, arguments: &[&str]) -> Job<'a> {
        let mut job = Job::new(program, Input::Bytes(b"1 2\n"), self.limits);
        job.arguments = arguments.iter().map(OsString::from).collect();
        job
    }

    pub fn run(&mut self, program: &Program, arguments: &[&str]) -> Run {
        self.worker.run(&self.job(program, arguments)).unwrap()
    }

    /// Checks the verdict on every repeat, taking a run that did not fail for AC.
    #[track_caller]
    pub fn expect(&mut self, verdict: Verdict, program: &Program, arguments: &[&str]) -> Run {
        let mut last = None;
        for _ in 0..repeats() {
            let run = self.run(program, arguments);
            let found = run.failure().map_or(Verdict::Accepted, |(verdict, _)| verdict);
            assert_eq!(found, verdict, "{arguments:?}: {:?}\n{}", run.failure(), run.stderr);
            last = Some(run);
        }
        last.unwrap()
    }

    #[track_caller]
    pub fn expect_sum(&mut self, program: &Program) {
        let run = self.expect(Verdict::Accepted, program, &[]);
        assert_eq!(String::from_utf8_lossy(&run.stdout), "3\n", "{}", run.stderr);
    }
}

pub fn fixture(name: &str) -> PathBuf {
    let checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/running/fixtures");
    env::var_os(FIXTURES_VARIABLE).map_or_else(checkout, PathBuf::from).join(name)
}

pub fn repeats() -> usize {
    env::var("SCRAMBLE_TEST_REPEATS").map_or(1, |count| count.parse().unwrap())
}

pub fn this_executable() -> PathBuf {
    env::current_exe().unwrap()
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Whether to skip a test for lack of a tool that CI must have.
pub fn lacks(tool: &str) -> bool {
    let missing = on_path(tool).is_none();
    if missing {
        assert!(env::var("CI").as_deref() != Ok("true"), "CI needs {tool}");
        say_skipped(&format!("{tool} is not installed"));
    }
    missing
}

/// Writes past the test harness's capture, which hides `eprintln!` when a test passes.
pub fn say_skipped(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    let notice = format!("skipped: {test}: {reason}\n");
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
}

pub fn on_path(tool: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    env::split_paths(&path).map(|folder| folder.join(tool)).find(|path| path.exists())
}

/// Runs the calling test again in a process of its own, where [`role`] gives `argument`.
pub fn own_process(argument: &str) -> Command {
    own_process_under(&["env"], argument)
}

pub fn own_process_under(launcher: &[&str], argument: &str) -> Command {
    let test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(launcher[0]);
    command.args(&launcher[1..]).arg(this_executable());
    command.args(["--exact", &test, "--nocapture"]).env(ROLE_VARIABLE, argument);
    command
}

pub fn role() -> Option<String> {
    env::var(ROLE_VARIABLE).ok()
}

#[track_caller]
pub fn assert_passes(command: &mut Command) {
    let output = command.output().unwrap();
    let (stdout, stderr) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && !stdout.contains("ok. 0 passed"), "{stdout}{stderr}");
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

/// Skips the rest of a test if one of the tools is missing.
#[macro_export]
macro_rules! require {
    ($($tool:literal),+) => {
        if $($crate::support::lacks($tool))||+ {
            return;
        }
    };
}
