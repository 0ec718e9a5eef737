//! The layers that containment is made of, and what is lost without each.

use serde::{Deserialize, Serialize};

use super::HarnessError;

const SWITCH: &str = "SCRAMBLE_SANDBOX_WITHOUT";

/// Whether programs are contained. They are limited and measured either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sandbox {
    /// Every layer that the kernel has, except those named in `SCRAMBLE_SANDBOX_WITHOUT`.
    On,
    Off,
}

/// A kernel feature that containment uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layer {
    Namespaces,
    Landlock,
    Seccomp,
}

impl Layer {
    pub(super) const ALL: [Self; 3] = [Self::Namespaces, Self::Landlock, Self::Seccomp];

    /// The layers that the user's environment switches off.
    pub(super) fn switched_off() -> Result<Vec<Self>, HarnessError> {
        let names = std::env::var_os(SWITCH).unwrap_or_default();
        let names = names.to_string_lossy();
        let names = names.split([',', ' ']).filter(|name| !name.is_empty());
        names.map(Self::named).collect()
    }

    fn named(name: &str) -> Result<Self, HarnessError> {
        match name {
            "namespaces" => Ok(Self::Namespaces),
            "landlock" => Ok(Self::Landlock),
            "seccomp" => Ok(Self::Seccomp),
            _ => Err(HarnessError::Setting(format!(
                "{SWITCH} names {name:?}; the layers are namespaces, landlock and seccomp"
            ))),
        }
    }
}

/// The containment that a helper has set up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Containment {
    pub layers: Vec<Layer>,
    /// Whether this kernel's Landlock can keep signals inside a program.
    pub scoped_signals: bool,
}

impl Containment {
    pub fn has(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    pub fn isolates_files(&self) -> bool {
        self.has(Layer::Landlock) || self.has(Layer::Namespaces)
    }

    pub fn gaps(&self) -> Vec<String> {
        let isolated = self.has(Layer::Namespaces);
        let gaps = [
            (
                !isolated,
                "user namespaces are not available, so programs can see which other processes \
                 are running, and a package's build script can change your files' permissions",
            ),
            (
                !isolated && !self.scoped_signals,
                "Landlock is older than Linux 6.12, so programs can signal your other processes",
            ),
            (
                !self.has(Layer::Landlock),
                "Landlock is not available, so only namespaces keep programs from your files",
            ),
            (
                !self.has(Layer::Seccomp),
                "seccomp is not available, so programs can open sockets and hold memory that is \
                 not measured",
            ),
        ];
        let found = gaps.into_iter().filter(|&(open, _)| open);
        found.map(|(_, words)| words.to_owned()).collect()
    }
}
