//! The flags for judging a class.

use clap::Args;
use scramble_checker::check::CheckOptions;
use scramble_checker::report::Shard;

#[derive(Args)]
#[command(next_help_heading = "A class")]
pub struct ClassOptions {
    /// Forgive prompts such as `Enter n: `, and waiting for a last Enter
    #[arg(long)]
    allow_prompts: bool,
    /// Run again what is unchanged since an earlier run
    #[arg(long)]
    rejudge: bool,
    /// Judge only this share, for `report` to merge from --json
    #[arg(long, value_name = "K/N", conflicts_with = "feedback")]
    pub shard: Option<Shard>,
}

impl ClassOptions {
    pub fn options(&self) -> CheckOptions {
        CheckOptions {
            allows_prompts: self.allow_prompts,
            rejudges: self.rejudge,
            ..CheckOptions::default()
        }
    }
}
