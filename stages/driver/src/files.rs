//! Reads inputs for the stages, and writes outputs so that no half-written file is ever seen.

use std::cell::RefCell;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use base::{IndexMap, SourceFile, Symbol, stable_hash};
use query::{InputQueries, Providers};

use crate::failure::{Fallible, error};
use crate::library::LibrarySource;

/// A file such as `/dev/zero` has no end.
const LARGEST_INPUT: u64 = 256 << 20;

/// Starts the name of a file that is still being written.
pub(crate) const UNFINISHED_PREFIX: &str = ".cutaway-";

/// Starts the name of each file of cutaway's own stages, which are embedded for a reader's sake.
const OWN_PREFIX: &str = "<cutaway>/stages/";
const OWN_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/stage_files.rs"));

/// The name under which a compiler can read the file that a [`Reason`](base::Reason) was decided in.
pub fn own_file(path: &str) -> Symbol {
    Symbol::new(&format!("{OWN_PREFIX}{}", path.rsplit("stages/").next().unwrap_or(path)))
}

/// The files that a compilation can see: those on disk, and the library's.
pub(crate) struct Files {
    pub(crate) library: LibrarySource,
    /// Each with the hash of what it held, if it could be read.
    read_so_far: RefCell<IndexMap<PathBuf, Option<u64>>>,
    /// Contents to use in the place of a file's own.
    replaced: RefCell<IndexMap<Symbol, Vec<u8>>>,
    /// What `env!` and `option_env!` have asked for.
    pub(crate) variables: RefCell<IndexMap<Symbol, Option<Symbol>>>,
}

impl Files {
    pub(crate) fn new(library: LibrarySource) -> Rc<Files> {
        let (read_so_far, replaced, variables) = Default::default();
        Rc::new(Files { library, read_so_far, replaced, variables })
    }

    pub(crate) fn provide(self: &Rc<Self>, providers: &mut Providers) {
        let files = self.clone();
        providers.set::<query::file_bytes>(move |_, name| files.read(name).map(Arc::from));
        let files = self.clone();
        providers.set::<query::source_file>(move |_, name| {
            match String::from_utf8(files.read(name)?) {
                Ok(text) => Ok(Arc::new(SourceFile::new(name, &text))),
                Err(bad) => {
                    let good = &bad.as_bytes()[..bad.utf8_error().valid_up_to()];
                    let line = good.split(|&byte| byte == b'\n').count();
                    Err(format!("line {line} is not valid UTF-8"))
                }
            }
        });
        providers.set::<query::kept_source>(|cx, (krate, name)| {
            cx.is_local(krate).then(|| cx.source_file(name).ok())?
        });
        let files = self.clone();
        providers.set::<query::environment_variable>(move |_, name| {
            let value = std::env::var(name.as_str()).ok().map(|value| Symbol::new(&value));
            files.variables.borrow_mut().insert(name, value);
            value
        });
    }

    /// The files on disk that have been asked for, whether or not they were there.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.read_so_far.borrow().keys().cloned().collect()
    }

    /// The files that have been read from disk.
    pub(crate) fn found(&self) -> Vec<PathBuf> {
        let inputs = self.read_so_far.borrow();
        inputs.iter().filter_map(|(path, hash)| hash.map(|_| path.clone())).collect()
    }

    /// Every file that the crate may have been compiled from, on disk or in memory.
    pub(crate) fn sources(&self) -> Vec<Symbol> {
        let on_disk = self.found().into_iter().map(|path| Symbol::new(&path.to_string_lossy()));
        on_disk.chain(self.replaced.borrow().keys().copied()).collect()
    }

    /// The contents of a file that can be read a second time, which a pipe cannot.
    pub(crate) fn peek(&self, name: Symbol) -> Option<Vec<u8>> {
        let stays =
            self.replaced.borrow().contains_key(&name) || Path::new(name.as_str()).is_file();
        stays.then(|| self.read(name).ok())?
    }

    /// Whether some input is not what it was when it was last read, or when this was last asked.
    pub(crate) fn notice_edits(&self) -> bool {
        let mut has_changed = false;
        for (path, hash) in self.read_so_far.borrow_mut().iter_mut() {
            let now = read_limited(path).ok().as_ref().map(stable_hash);
            has_changed |= std::mem::replace(hash, now) != now;
        }
        has_changed
    }

    /// From now on, `name` seems to hold what `other` does.
    pub(crate) fn replace(&self, name: Symbol, other: &Path) -> Fallible<()> {
        let unreadable = |cause| error(format!("cannot read `{}`: {cause}", other.display()));
        self.set(name, read_limited(other).map_err(unreadable)?);
        Ok(())
    }

    /// From now on, `name` seems to hold `contents`.
    pub(crate) fn set(&self, name: Symbol, contents: Vec<u8>) {
        self.replaced.borrow_mut().insert(name, contents);
    }

    fn read(&self, name: Symbol) -> Result<Vec<u8>, String> {
        let own = name.as_str().strip_prefix(OWN_PREFIX);
        if let Some((_, text)) = OWN_FILES.iter().find(|(path, _)| Some(*path) == own) {
            return Ok(text.as_bytes().to_vec());
        }
        if let Some(contents) = self.replaced.borrow().get(&name) {
            return Ok(contents.clone());
        }
        let contents = self.library.read(name.as_str()).unwrap_or_else(|| {
            let contents = read_limited(Path::new(name.as_str()));
            let hash = contents.as_ref().ok().map(stable_hash);
            self.read_so_far.borrow_mut().insert(name.as_str().into(), hash);
            contents
        });
        contents.map_err(|cause| cause.to_string())
    }

    /// Refuses an output that is one of the inputs, under whatever name.
    pub(crate) fn check_not_an_input(&self, output: &Path) -> Fallible<()> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let Some(existing) = identity(output).filter(|_| output.is_file()) else { return Ok(()) };
        match self.read_so_far.borrow().keys().find(|input| identity(input) == Some(existing)) {
            Some(input) => {
                let message =
                    format!("the output would overwrite the source file `{}`", input.display());
                Err(error(message).help("name another file with `-o`").into())
            }
            None => Ok(()),
        }
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    read_all(File::open(path)?)
}

pub(crate) fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(LARGEST_INPUT + 1).read_to_end(&mut bytes)?;
    match bytes.len() as u64 > LARGEST_INPUT {
        true => Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_INPUT >> 20))),
        false => Ok(bytes),
    }
}

/// Writes beside `path`, and then renames.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Fallible<()> {
    let write = || {
        // A rename would put a file in the place of a device or of a link such as `/dev/stdout`.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        let mut unfinished = tempfile::Builder::new()
            .prefix(UNFINISHED_PREFIX)
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(path.parent().unwrap_or(Path::new(".")))
            .map_err(|cause| cause.kind())?;
        unfinished.write_all(bytes)?;
        unfinished.persist(path).map(drop).map_err(|failed| failed.error)
    };
    match write() {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(error(format!("cannot write `{}`: {cause}", path.display())).into())
        }
        _ => Ok(()),
    }
}
