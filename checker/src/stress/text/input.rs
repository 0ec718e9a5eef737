//! An input of a problem whose format is unknown.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::edit::{Edit, Place};
use crate::problem::Draw;

#[derive(Clone)]
pub(in crate::stress) struct TextInput {
    pub(super) making: Making,
    /// Set when it is first tried, since that takes running programs; `None` if it is of no use.
    pub legal_text: Arc<OnceLock<Option<Vec<u8>>>>,
}

#[derive(Clone)]
pub(super) enum Making {
    /// By the generator, unless that gives more bytes than `longest`.
    Drawn { draw: Draw, longest: usize },
    /// From `found`, in one or more steps.
    Edited { edit: Arc<Edit>, found: Arc<[u8]> },
}

impl TextInput {
    pub(super) fn untried(making: Making) -> Self {
        let legal_text = Arc::default();
        Self { making, legal_text }
    }

    pub fn drawn(draw: Draw, legal_text: Vec<u8>) -> Self {
        let longest = legal_text.len();
        Self::legal(Making::Drawn { draw, longest }, legal_text)
    }

    pub fn given(legal_text: Vec<u8>) -> Self {
        let edit = Edit { text: legal_text.clone(), place: Place::Start, guess: None };
        let (edit, found) = (Arc::new(edit), legal_text[..].into());
        Self::legal(Making::Edited { edit, found }, legal_text)
    }

    fn legal(making: Making, text: Vec<u8>) -> Self {
        let legal_text = Arc::new(Some(text).into());
        Self { making, legal_text }
    }

    /// Every input that has failed has one.
    pub fn text(&self) -> &[u8] {
        self.legal_text.get().and_then(Option::as_deref).unwrap_or_default()
    }

    pub fn draw(&self) -> Option<Draw> {
        match self.making {
            Making::Drawn { draw, .. } => Some(draw),
            Making::Edited { .. } => None,
        }
    }
}

impl Hash for TextInput {
    fn hash<State: Hasher>(&self, state: &mut State) {
        match &self.making {
            Making::Drawn { draw, .. } => draw.hash(state),
            Making::Edited { edit, .. } => edit.text.hash(state),
        }
    }
}

impl fmt::Debug for TextInput {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        String::from_utf8_lossy(self.text()).fmt(out)
    }
}
