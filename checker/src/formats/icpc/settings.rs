//! What `problem.yaml` and its DOMjudge companions say.

use std::collections::BTreeMap;
use std::time::Duration;

use scramble_solver::text::quote;
use serde::Deserialize;
use serde_json::Value;

use super::constants::Constants;
use crate::fault::Fault;
use crate::files::Folder;
use crate::formats::yaml::{self, Number, Words};
use crate::problem::{About, GivenLimits, JuryLimits, Margins, Scoring};
use crate::report::{Finding, Severity};
use scramble_runner::{ByteSize, Seconds, parse_duration};

pub(super) const PROBLEM_YAML: &str = "problem.yaml";
pub(super) const DOMJUDGE_INI: &str = "domjudge-problem.ini";
/// A package has at least one of these files.
pub(in crate::formats) const MARKS: [&str; 2] = [PROBLEM_YAML, DOMJUDGE_INI];
pub(super) const LEGACY_MARGINS: Margins =
    Margins { over_accepted: 5.0, under_too_slow: 2.0, resolution: 1.0, are_binding: false };

/// What the format gives a package that states no memory limit.
const USUAL_MEMORY: ByteSize = ByteSize::from_mib(2048);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    Legacy,
    /// `2023-07` and its draft: the new layout, from before its rules were settled.
    Draft,
    Current,
}

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub version: Version,
    pub is_interactive: bool,
    pub about: About,
    pub scoring: Scoring,
    /// A legacy package says so; in a newer one the validator's folder does.
    pub has_custom_validator: bool,
    /// Whether a legacy validator must give each accepted output a score.
    pub validator_scores: bool,
    pub validator_flags: Vec<String>,
    pub limits: GivenLimits,
    pub allowed: JuryLimits,
    pub margins: Margins,
    pub constants: Constants,
    pub most_passes: Option<usize>,
    /// By the keys that they have here.
    pub languages: Vec<String>,
    pub largest_source: Option<ByteSize>,
    pub forbids_writing_files: bool,
    pub flaws: Vec<Finding>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Written {
    problem_format_version: Option<String>,
    r#type: Words,
    validation: Words,
    validator_flags: Words,
    #[serde(alias = "scoring")]
    grading: Option<Grading>,
    limits: Option<WrittenLimits>,
    constants: Option<BTreeMap<String, Value>>,
    languages: Words,
    allow_file_writing: Option<bool>,
}

#[derive(Deserialize)]
struct Grading {
    objective: Option<String>,
}

#[derive(Default, Deserialize)]
struct WrittenLimits {
    time_limit: Option<Number>,
    time_resolution: Option<Number>,
    time_multiplier: Option<Number>,
    time_safety_margin: Option<Number>,
    time_multipliers: Option<Multipliers>,
    memory: Option<Number>,
    output: Option<Number>,
    code: Option<Number>,
    validation_passes: Option<Number>,
    validation_time: Option<Number>,
    validation_memory: Option<Number>,
    compilation_time: Option<Number>,
    compilation_memory: Option<Number>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<Number>,
    time_limit_to_tle: Option<Number>,
}

impl Settings {
    pub fn read(folder: &Folder) -> Result<Self, Fault> {
        let settings = Self::parse(&yaml::read_text(folder, PROBLEM_YAML)?);
        let mut settings = settings.map_err(|cause| folder.unusable(PROBLEM_YAML, cause))?;
        let ini = yaml::read_text(folder, DOMJUDGE_INI)?;
        let seconds = yaml::read_text(folder, ".timelimit")?;
        let stated = [
            (".timelimit", Some(seconds.trim()).filter(|seconds| !seconds.is_empty())),
            (DOMJUDGE_INI, ini_value(&ini, "timelimit")),
        ];
        for (file, seconds) in stated {
            let Some(seconds) = seconds else { continue };
            let time = parse_duration(seconds).map_err(|error| folder.unusable(file, error))?;
            let first = *settings.limits.time.get_or_insert(time);
            settings.flaws.extend((first != time).then(|| {
                Severity::Error.finding(format!("{file} gives a time limit of {}, and another file {}, which is used here; DOMjudge refuses that", Seconds(time), Seconds(first)))
            }));
        }
        // These name programs that are installed on the judge; the package may bring them too.
        settings.has_custom_validator |= ini_value(&ini, "special_compare").is_some();
        settings.is_interactive |= ini_value(&ini, "special_run").is_some();
        Ok(settings)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let written: Written = yaml::parse(text)?;
        super::keys::check_problem(text)?;
        let version = version_named(written.problem_format_version.as_deref())?;
        let kinds = written.r#type.0.iter().chain(&written.validation.0);
        let kinds = kinds.flat_map(|words| words.split_whitespace());
        let kinds = Words(kinds.map(str::to_owned).collect());
        kinds.0.iter().try_for_each(|kind| refuse_unsupported(kind))?;
        let limits = written.limits.unwrap_or_default();
        let objective = written.grading.and_then(|grading| grading.objective);
        let passes = limits.validation_passes.map_or(2.0, |passes| passes.0);
        if !(2.0..=1000.0).contains(&passes) && kinds.has("multi-pass") {
            return Err("limits.validation_passes is between 2 and 1000".to_owned());
        }
        Ok(Self {
            version,
            most_passes: kinds.has("multi-pass").then_some(passes as usize),
            languages: written
                .languages
                .0
                .iter()
                .filter(|code| *code != "all")
                .map(|code| language_key(code))
                .collect(),
            largest_source: limits.code.map(|Number(kib)| ByteSize::from_kib(kib as u64)),
            forbids_writing_files: !written
                .allow_file_writing
                .unwrap_or(version != Version::Current),
            flaws: limits.uneven_time_limit(version).into_iter().collect(),
            is_interactive: kinds.has("interactive"),
            about: about(text),
            scoring: match objective.as_deref() {
                _ if !kinds.has("scoring") && !kinds.has("score") => Scoring::PassFail,
                Some("min") => Scoring::Minimised,
                _ => Scoring::Maximised,
            },
            has_custom_validator: kinds.has("custom"),
            validator_scores: kinds.has("score"),
            validator_flags: written.validator_flags.0,
            limits: GivenLimits {
                time: time("time_limit", limits.time_limit)?,
                memory: size("memory", limits.memory)?.or(Some(USUAL_MEMORY)),
                output: size("output", limits.output)?,
            },
            allowed: limits.for_the_jury()?,
            margins: limits.margins(version)?,
            constants: Constants::of(written.constants.unwrap_or_default())?,
        })
    }
}

/// What problem.yaml says that changes no verdict, so nothing in it is an error.
pub(in crate::formats) fn about(problem_yaml: &str) -> About {
    let all: Value = yaml::parse(problem_yaml).unwrap_or_default();
    // Newer packages have maps by language, and lists of people and sources.
    fn plain(value: &Value) -> Option<String> {
        match value {
            Value::Array(items) => {
                Some(items.iter().filter_map(plain).collect::<Vec<_>>().join(", "))
            }
            Value::Object(map) => ["en", "name", "authors"]
                .iter()
                .find_map(|key| map.get(*key))
                .or(map.values().next())
                .and_then(plain),
            _ => yaml::scalar(value),
        }
    }
    let keys = [
        ("credits", "author"),
        ("author", "author"),
        ("license", "license"),
        ("rights_owner", "rights_owner"),
        ("source_url", "source_url"),
    ];
    let credits = keys
        .into_iter()
        .filter_map(|(key, legacy)| Some((legacy.to_owned(), plain(&all[key])?)))
        .collect();
    About {
        short_name: None,
        title: plain(&all["name"]),
        source: plain(&all["source"]),
        uuid: plain(&all["uuid"]),
        credits,
    }
}

fn version_named(name: Option<&str>) -> Result<Version, String> {
    match name {
        None | Some("legacy" | "legacy-icpc") => Ok(Version::Legacy),
        Some("2023-07" | "2023-07-draft" | "draft") => Ok(Version::Draft),
        Some("2025-09" | "2025-09-draft") => Ok(Version::Current),
        Some(other) => {
            Err(format!("format version {} is not supported; legacy and 2025-09 are", quote(other)))
        }
    }
}

fn refuse_unsupported(kind: &str) -> Result<(), String> {
    match kind {
        "pass-fail" | "scoring" | "interactive" | "default" | "custom" | "score" | "multi-pass" => {
            Ok(())
        }
        "submit-answer" => Err(format!("{kind} problems are not supported")),
        _ => Err(format!(
            "{} is no known type or validation; pass-fail, scoring, interactive and multi-pass problems are supported",
            quote(kind)
        )),
    }
}

/// The format has codes of their own for a language with a library.
pub(super) fn language_key(code: &str) -> String {
    ["gmp", "numpy", "algs4"]
        .iter()
        .find_map(|library| code.strip_suffix(library))
        .unwrap_or(code)
        .to_owned()
}

impl WrittenLimits {
    /// Many packages leave the resolution out, and tools let them.
    fn uneven_time_limit(&self, version: Version) -> Option<Finding> {
        let (Number(limit), Number(step)) =
            (self.time_limit?, self.time_resolution.unwrap_or(Number(1.0)));
        let severity =
            if self.time_resolution.is_some() { Severity::Error } else { Severity::Warning };
        (version == Version::Current && (limit / step - (limit / step).round()).abs() > 1e-9)
            .then(|| severity.finding(format!("{PROBLEM_YAML}: a time_limit of {limit} is no multiple of the time_resolution, {step}; change either")))
    }

    fn for_the_jury(&self) -> Result<JuryLimits, String> {
        Ok(JuryLimits {
            jury_time: time("validation_time", self.validation_time)?,
            jury_memory: size("validation_memory", self.validation_memory)?,
            compiler_time: time("compilation_time", self.compilation_time)?,
            compiler_memory: size("compilation_memory", self.compilation_memory)?,
        })
    }

    fn margins(&self, version: Version) -> Result<Margins, String> {
        let (usual_over, usual_under) = match version {
            Version::Legacy => (LEGACY_MARGINS.over_accepted, LEGACY_MARGINS.under_too_slow),
            _ => (2.0, 1.5),
        };
        let multipliers = self.time_multipliers.unwrap_or_default();
        let over = multipliers.ac_to_time_limit.or(self.time_multiplier);
        let under = multipliers.time_limit_to_tle.or(self.time_safety_margin);
        let resolution = time("time_resolution", self.time_resolution)?;
        Ok(Margins {
            over_accepted: over.map_or(Ok(usual_over), multiplier)?,
            under_too_slow: under.map_or(Ok(usual_under), multiplier)?,
            resolution: resolution.map_or(1.0, |step| step.as_secs_f64()),
            are_binding: version == Version::Current,
        })
    }
}

fn multiplier(Number(factor): Number) -> Result<f64, String> {
    match factor {
        1.0..=1000.0 => Ok(factor),
        _ => Err(format!("a time multiplier is between 1 and 1000, not {factor}")),
    }
}

fn time(key: &str, seconds: Option<Number>) -> Result<Option<Duration>, String> {
    let time = seconds.map(|Number(seconds)| parse_duration(&seconds.to_string()));
    time.transpose().map_err(|error| format!("limits.{key}: {error}"))
}

fn size(key: &str, mib: Option<Number>) -> Result<Option<ByteSize>, String> {
    let size = mib.map(|Number(mib)| mib.to_string().parse::<ByteSize>());
    size.transpose().map_err(|error| format!("limits.{key}: {error}"))
}

fn ini_value<'a>(ini: &'a str, key: &str) -> Option<&'a str> {
    let mut entries = ini.lines().filter_map(|line| line.split_once('='));
    let (_, value) = entries.find(|(name, _)| name.trim() == key)?;
    let value = value.split(';').next()?.trim().trim_matches(['\'', '"']);
    (!value.is_empty()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mutations, seeded};

    const CURRENT: &str = "\
problem_format_version: 2025-09
type: [scoring, interactive]
limits:
  time_limit: 1.5
  memory: '512'
  time_multipliers: {ac_to_time_limit: 3}
constants:
  most: {value: 5, tex: five}
";

    #[test]
    fn both_versions_are_read_with_their_own_defaults() {
        let current = Settings::parse(CURRENT).unwrap();
        assert!(current.scoring == Scoring::Maximised && current.is_interactive);
        assert_eq!(current.limits.over(Default::default()).to_string(), "1.5 s, 512 MiB");
        assert_eq!((current.margins.over_accepted, current.margins.under_too_slow), (3.0, 1.5));
        for empty in ["", "# nothing\n", "limits:\nvalidator_flags:\n"] {
            let legacy = Settings::parse(empty).unwrap();
            assert_eq!((legacy.margins.over_accepted, legacy.limits.time), (5.0, None));
        }
    }

    #[test]
    fn a_package_can_raise_the_limits_of_builds_and_validators() {
        let limits = |written: &str| {
            let stated = Settings::parse(&format!("limits: {{{written}}}")).unwrap().allowed;
            let building = crate::problem::Building { allowed: stated, ..Default::default() };
            format!("{}; {}", building.compiler_limits(), building.jury_limits())
        };
        assert_eq!(limits("compilation_time: 1, validation_memory: 64"), limits(""));
        assert_eq!(
            limits("compilation_time: 90, compilation_memory: 3072, validation_memory: 4096"),
            "90 s, 3 GiB; 10 s, 4 GiB"
        );
    }

    #[test]
    fn what_cannot_be_used_is_named() {
        let deep = format!("a: {}", "[".repeat(100_000));
        for (text, cause) in [
            ("type: multi-pass\nlimits: {validation_passes: 1}", "between 2 and 1000"),
            ("type: submit-answer", "submit-answer"),
            ("type: [submit-answer]", "submit-answer"),
            ("problem_format_version: 2031-01", "`2031-01`"),
            ("name: x\nlimits:\n  memory: lots", "line 3"),
            ("limits: {time_limit: -1}", "limits.time_limit"),
            (&deep, "line 1"),
        ] {
            let error = Settings::parse(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn whatever_is_read_from_a_damaged_file_is_usable() {
        seeded(mutations(CURRENT.as_bytes()), |bytes| {
            let text = String::from_utf8_lossy(&bytes);
            assert_ne!(ini_value(&text.replace(':', "="), "time_limit"), Some(""));
            if let Ok(settings) = Settings::parse(&text) {
                assert!(settings.margins.over_accepted >= 1.0 && settings.margins.resolution > 0.0);
                assert!(
                    settings.limits.memory.unwrap().bytes() > 0
                        && settings.limits.time != Some(Duration::ZERO)
                );
            }
        });
    }
}
