//! What all workers share: the helper executable, the layers in use, and what is hidden.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::HarnessError;
use super::container::Container;
use super::layers::{Containment, Layer, Sandbox};
use super::protocol::{Purpose, Visibility};
use crate::folder_of;
use crate::locking::lock;

/// Hands out workers. Clones share their state.
#[derive(Clone, Debug)]
pub struct Runner(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    helper_executable: PathBuf,
    containment: Containment,
    visibility: Mutex<Visibility>,
    /// The container that showed what the kernel offers, kept for the first worker.
    first_container: Mutex<Option<Container>>,
}

impl Runner {
    /// `helper_executable` must call [`serve_as_helper_if_asked`](super::serve_as_helper_if_asked).
    pub fn new(
        helper_executable: impl Into<PathBuf>,
        sandbox: Sandbox,
    ) -> Result<Self, HarnessError> {
        match sandbox {
            Sandbox::On => Self::without(helper_executable, &Layer::switched_off()?),
            Sandbox::Off => Self::start(helper_executable.into(), &[]),
        }
    }

    /// A runner that contains programs as a kernel that lacks some layers would.
    pub fn without(
        helper_executable: impl Into<PathBuf>,
        lacking: &[Layer],
    ) -> Result<Self, HarnessError> {
        let mut layers = Layer::ALL.to_vec();
        layers.retain(|layer| !lacking.contains(layer));
        let runner = Self::start(helper_executable.into(), &layers)?;
        if !runner.0.containment.isolates_files() {
            return Err(HarnessError::NoFileIsolation);
        }
        Ok(runner)
    }

    fn start(helper_executable: PathBuf, layers: &[Layer]) -> Result<Self, HarnessError> {
        let container = Container::open(&helper_executable, layers, Purpose::Running)?;
        Ok(Self(Arc::new(Shared {
            helper_executable,
            containment: container.containment().clone(),
            visibility: Mutex::default(),
            first_container: Mutex::new(Some(container)),
        })))
    }

    /// Whether a layer is in use.
    pub fn has(&self, layer: Layer) -> bool {
        self.0.containment.has(layer)
    }

    /// One sentence for each gap in containment that the user did not ask for by [`Sandbox::Off`].
    pub fn missing_layers(&self) -> Vec<String> {
        if self.0.containment.layers.is_empty() {
            return Vec::new();
        }
        self.0.containment.gaps()
    }

    /// Keeps files or folders from all later builds and runs, even if they lie in a readable
    /// folder. A program that lies in a hidden folder can still be built and run.
    pub fn hide(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let mut visibility = self.visibility();
        // Resolving a path takes a call for each of its parts, and tests share their folders.
        let mut folders = HashMap::new();
        for path in paths {
            let path = path.as_ref();
            let real = match path.file_name() {
                Some(name) if path.symlink_metadata().is_ok_and(|found| found.is_file()) => {
                    let folder = folders.entry(folder_of(path).to_owned());
                    folder.or_insert_with_key(|folder| resolved(folder)).join(name)
                }
                _ => resolved(path),
            };
            visibility.hidden.insert(&real);
        }
        visibility.revision += 1;
    }

    /// Lets all later builds and runs read a file or folder, except what is hidden in it.
    pub fn allow(&self, path: impl AsRef<Path>) {
        let mut visibility = self.visibility();
        visibility.allowed.push(resolved(path.as_ref()).into());
        visibility.revision += 1;
    }

    pub(crate) fn shared_visibility(&self) -> &Mutex<Visibility> {
        &self.0.visibility
    }

    pub(super) fn take_container(&self) -> Result<Container, HarnessError> {
        let first = lock(&self.0.first_container).take();
        first.map_or_else(|| self.open_container(Purpose::Running), Ok)
    }

    /// Whether exactly this canonical path is hidden.
    pub(crate) fn hides(&self, path: &Path) -> bool {
        self.visibility().hidden.contains(path)
    }

    /// Whether programs may read this canonical path at the user's word.
    pub(crate) fn allows(&self, path: &Path) -> bool {
        !self.0.containment.isolates_files()
            || self.visibility().allowed.iter().any(|allowed| path.starts_with(allowed))
    }

    /// What the user has opened to programs; `None` if they are not contained at all.
    pub(crate) fn allowed(&self) -> Option<Vec<std::ffi::OsString>> {
        self.0.containment.isolates_files().then(|| self.visibility().allowed.clone())
    }

    pub(super) fn open_container(&self, purpose: Purpose) -> Result<Container, HarnessError> {
        let Shared { helper_executable, containment, .. } = &*self.0;
        let container = Container::open(helper_executable, &containment.layers, purpose)?;
        // The user was told of the first helper's gaps only.
        if container.containment() != containment {
            return Err(HarnessError::Setting(
                "the system allows no more sandboxes at once; try fewer --jobs".to_owned(),
            ));
        }
        Ok(container)
    }

    fn visibility(&self) -> MutexGuard<'_, Visibility> {
        lock(&self.0.visibility)
    }
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default()
}
