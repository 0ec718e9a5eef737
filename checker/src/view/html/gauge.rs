//! An amount against its limit.

use std::time::Duration;

use askama::Template;

use scramble_runner::{ByteSize, Limits};

#[derive(Template)]
#[template(
    source = r#"{{ amount }}<span class="gauge{% if share > 1.0 %} over{% else if share > 0.5 %} near{% endif %}"><i style="width:{{ self.percent() }}%"></i></span>"#,
    ext = "html"
)]
pub(super) struct Gauge {
    pub amount: String,
    share: f64,
}

impl Gauge {
    pub fn time(cpu: Duration, limits: &Limits) -> Self {
        Self {
            amount: format!("{:.2} s", cpu.as_secs_f64()),
            share: cpu.div_duration_f64(limits.time),
        }
    }

    pub fn memory(memory: ByteSize, limits: &Limits) -> Self {
        Self {
            amount: format!("{:.1} MiB", memory.kib() as f64 / 1024.0),
            share: memory.bytes() as f64 / limits.memory.bytes() as f64,
        }
    }

    /// Of the limit, and no more than all of it.
    pub fn percent(&self) -> f64 {
        (self.share * 100.0).ceil().min(100.0)
    }
}
