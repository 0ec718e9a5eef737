//! Luogu takes a flat zip of tests, their settings and a checker. The rest is entered on its site.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Bundle, scored};
use crate::export::statement::SampleStyle;
use crate::export::{Package, checker, inside, yaml};
use crate::warnings::Warnings;
use scramble_runner::ByteSize;

const LARGEST_ZIP: ByteSize = ByteSize::from_mib(50);
const LARGEST_UNPACKED: ByteSize = ByteSize::from_mib(100);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TestSettings {
    /// In milliseconds.
    time_limit: u64,
    /// In KiB.
    memory_limit: u64,
    score: usize,
    subtask_id: usize,
}

pub(super) fn lay_out(package: &Package, bundle: &mut Bundle, warnings: &Warnings) {
    let mut settings = BTreeMap::new();
    let mut index = String::new();
    for scored in scored(package) {
        // A name may hold only one run of digits, so what each test is for goes in an index.
        let input = format!("{}.in", scored.number);
        bundle.put(&input, scored.test.input.clone());
        bundle.put(format!("{}.out", scored.number), scored.test.answer.clone());
        index += &format!("{input}  {}\n", scored.test.name);
        let test_settings = TestSettings {
            time_limit: package.limits.time.as_millis() as u64,
            memory_limit: package.limits.memory.kib(),
            score: scored.points,
            subtask_id: scored.subtask,
        };
        settings.insert(input, test_settings);
    }
    bundle.put("config.yml", yaml(&settings));

    let (extension, statement) =
        package.statement.with_samples(package, SampleStyle::Headed, warnings);
    bundle.put_beside(format!("statement.{extension}"), statement);
    bundle.put_beside("tests.txt", index);
    bundle.put_validators_beside(package);
    bundle.beside.extend(inside("submissions", &package.submissions));
    bundle.steps.push(format!(
        "Create the problem on the site from statement.{extension}, then upload the zip as its data."
    ));
    if let Some(judge) = &package.judge {
        bundle.put("checker.cpp", checker::source(checker::LUOGU, judge));
        bundle.steps.push(
            "Give it the tag \"Special Judge\", or right answers will be rejected.".to_owned(),
        );
    }

    bundle.largest_zip = Some(LARGEST_ZIP);
    let size = ByteSize::from_bytes(bundle.inside.values().map(|bytes| bytes.len() as u64).sum());
    if size > LARGEST_UNPACKED {
        warnings.warn(format!(
            "the tests take {size} unpacked, and Luogu takes at most {LARGEST_UNPACKED}"
        ));
    }
}
