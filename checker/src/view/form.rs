//! The forms in which the results of `check` and `grade` can be written.

use super::{csv, html, json, junit};
use crate::report::Results;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Json,
    Csv,
    Junit,
    Html,
}

impl Form {
    pub fn render(self, results: &Results) -> Vec<u8> {
        match results {
            Results::Check(report) => match self {
                Self::Json => json::render(report).into(),
                Self::Csv => csv::render(report),
                Self::Junit => junit::render(std::slice::from_ref(report)).into(),
                Self::Html => html::render(report).into(),
            },
            Results::Grade(gradebook) => match self {
                Self::Json => json::render_gradebook(gradebook).into(),
                Self::Csv => csv::render_gradebook(gradebook),
                Self::Junit => junit::render(&gradebook.reports()).into(),
                Self::Html => html::render_gradebook(gradebook).into(),
            },
        }
    }
}
