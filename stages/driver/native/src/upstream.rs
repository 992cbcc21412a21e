//! What a crate of a package is made from, besides its own files.
//!
//! cargo decides the crate's flags, and builds the libraries that it uses. An edit to a manifest or
//! to one of those libraries is beyond the reach of the queries. So cargo is asked again, and the
//! compiler starts afresh.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use session::Failure;

use crate::Config;

pub trait BuildTool: Send + Sync {
    /// Brings the crate's dependencies up to date, and says how the crate is to be compiled.
    fn configure(self: Arc<Self>) -> Config;
}

#[derive(Clone)]
pub struct Upstream {
    tool: Arc<dyn BuildTool>,
    /// Each with the time of its last change, if it is there.
    files: Vec<(PathBuf, Option<SystemTime>)>,
    /// Why the dependencies could not be built.
    pub(crate) failure: Option<Failure>,
}

impl Upstream {
    /// A file that has been saved since the build `began_at` counts as edited already.
    pub fn new(
        tool: Arc<dyn BuildTool>,
        files: impl IntoIterator<Item = PathBuf>,
        began_at: SystemTime,
        failure: Option<Failure>,
    ) -> Upstream {
        let during_the_build = began_at..SystemTime::now();
        let stamped = |path: PathBuf| {
            let time = changed_at(&path).filter(|time| !during_the_build.contains(time));
            (path, time)
        };
        Upstream { tool, files: files.into_iter().map(stamped).collect(), failure }
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.files.iter().any(|(path, known)| changed_at(path) != *known)
    }

    /// What the tool says now, with the choices that were made on top of what it said before.
    pub(crate) fn renew(&self, old: &Config) -> Config {
        let mut new = Config {
            mode: old.mode,
            provide: old.provide,
            opt_level: old.opt_level,
            pass_switches: old.pass_switches.clone(),
            watched_input: old.watched_input.clone(),
            ..self.tool.clone().configure()
        };

        // A build that fails does not get as far as naming all its files.
        if let Some(upstream) = &mut new.upstream
            && upstream.failure.is_some()
        {
            let files = self.files().filter(|&old| !upstream.files().any(|new| new == old));
            let files: Vec<_> = files.map(|path| (path.clone(), changed_at(path))).collect();
            upstream.files.extend(files);
        }
        new
    }
}

impl fmt::Debug for Upstream {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.files()).finish()
    }
}

/// cargo goes by this time too.
fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}
