//! The cache of builds: what it reuses, and what it survives.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use scramble_runner::Builder;

use crate::support::*;

/// A language whose every build prints something different.
const STAMPS: &str = "[stamp]
extensions = ['stamp']
compile = ['sh', '-c', 'od -An -N8 -tx8 /dev/urandom > result', '{flags}']
run = ['cat', '{folder}/result']
";

/// Builds with a new builder, as a new command would, and gives the build's stamp.
fn stamp(cache: &Path, source: &str, more_settings: &str) -> Vec<u8> {
    let mut bench = Bench::new();
    let table = bench.write("languages.toml", format!("{STAMPS}{more_settings}"));
    bench.builder = Builder::new(Some(&table)).unwrap().with_cache(cache);
    let program = bench.build(&bench.write("a.stamp", source));
    let stamp = bench.run(&program, &[]).stdout;
    assert_eq!(stamp.trim_ascii().len(), 16);
    stamp
}

fn entries(cache: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(cache.join("builds")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_build_is_reused_until_its_source_or_flags_change() {
    let cache = tempfile::tempdir().unwrap();
    let first = stamp(cache.path(), "one", "");
    assert_eq!(stamp(cache.path(), "one", ""), first);
    assert_ne!(stamp(cache.path(), "two", ""), first);
    assert_ne!(stamp(cache.path(), "one", "flags = ['-x']"), first);
}

#[test]
fn a_damaged_entry_is_built_again_and_kept() {
    let cache = tempfile::tempdir().unwrap();
    let mut previous = stamp(cache.path(), "", "");
    let entry = entries(cache.path()).remove(0);
    let damages: [&dyn Fn(); 4] = [
        &|| fs::write(entry.join("files/result"), "garbage").unwrap(),
        &|| fs::write(entry.join("manifest.json"), "{").unwrap(),
        &|| fs::remove_file(entry.join("files/result")).unwrap(),
        &|| set_mode(&entry.join("files/result"), 0o600),
    ];
    for damage in damages {
        damage();
        let rebuilt = stamp(cache.path(), "", "");
        assert_ne!(rebuilt, previous);
        assert_eq!(stamp(cache.path(), "", ""), rebuilt);
        previous = rebuilt;
    }
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    assert_ne!(stamp(in_the_way.path(), "", ""), stamp(in_the_way.path(), "", ""));
}

#[test]
fn commands_that_build_at_once_agree_on_one_entry() {
    let cache = tempfile::tempdir().unwrap();
    let stamps = std::thread::scope(|scope| {
        let builds = [(); 6].map(|()| scope.spawn(|| stamp(cache.path(), "", "")));
        builds.map(|build| build.join().unwrap())
    });
    assert!(stamps.iter().all(|stamp| *stamp == stamps[0]));
    assert_eq!(entries(cache.path()).len(), 1);
}

#[test]
fn the_oldest_builds_go_when_the_cache_is_full() {
    let cache = tempfile::tempdir().unwrap();
    let plant = |name: &str, days: u64| {
        let entry = cache.path().join("builds").join(name);
        fs::create_dir_all(&entry).unwrap();
        let manifest = r#"{"digest": "", "size": 400000000, "notes": []}"#;
        fs::write(entry.join("manifest.json"), manifest).unwrap();
        let used = SystemTime::now() - Duration::from_secs(days * 24 * 3600);
        File::open(&entry).unwrap().set_modified(used).unwrap();
        entry
    };
    let planted = [1, 2, 3].map(|days| plant(&format!("{days:032}"), days));
    let not_ours = plant("thesis", 9);
    stamp(cache.path(), "", "");
    assert_eq!(planted.map(|entry| entry.exists()), [true, true, false]);
    assert!(not_ours.exists());
}
