//! Reads inputs for the stages, and writes outputs so that no half-written file is ever seen.

use std::cell::RefCell;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use base::{IndexMap, IndexSet, Symbol};
use session::{Fallible, Inputs};
use tempfile::TempDir;

use crate::library::LibrarySource;
use crate::sealed::checksum;
use crate::{Config, errors};

/// A file such as `/dev/zero` has no end.
const LARGEST_INPUT: u64 = 256 << 20;

/// Starts the name of a file that is still being written.
pub(crate) const UNFINISHED_PREFIX: &str = ".cutaway-";

/// The files that a compilation can see: those on disk, and those inside the compiler.
pub(crate) struct Files {
    pub(crate) library: LibrarySource,
    /// What a relative name starts from.
    directory: PathBuf,
    given_variables: Vec<(String, String)>,
    /// By name, each with the checksum of what it held, if it could be read.
    read_so_far: RefCell<IndexMap<PathBuf, Option<u128>>>,
    /// Contents to use in the place of a file's own.
    replaced: RefCell<IndexMap<Symbol, Vec<u8>>>,
    /// What `env!` and `option_env!` have asked for.
    pub(crate) variables: RefCell<IndexMap<Symbol, Option<Symbol>>>,
}

impl Inputs for Files {
    fn read(&self, name: Symbol) -> io::Result<Vec<u8>> {
        if let Some(text) = show::read_own_file(name) {
            return Ok(text.as_bytes().to_vec());
        }
        if let Some(contents) = self.replaced.borrow().get(&name) {
            return Ok(contents.clone());
        }
        if let Some(contents) = self.library.read(name) {
            return contents;
        }

        let path = PathBuf::from(name.as_str());
        let contents = read_file(&self.on_disk(&path));
        self.read_so_far.borrow_mut().insert(path, contents.as_deref().ok().map(checksum));
        contents
    }

    fn variable(&self, name: Symbol) -> Option<Symbol> {
        let value = match self.given_variables.iter().find(|(given, _)| name == given.as_str()) {
            Some((_, value)) => Some(Symbol::new(value)),
            None => std::env::var(name.as_str()).ok().map(|value| Symbol::new(&value)),
        };
        self.variables.borrow_mut().insert(name, value);
        value
    }

    fn files_read(&self) -> Vec<Symbol> {
        let on_disk = self.found().into_iter().map(|path| Symbol::new(&path.to_string_lossy()));
        let all: IndexSet<Symbol> = on_disk.chain(self.replaced.borrow().keys().copied()).collect();
        all.into_iter().collect()
    }
}

impl Files {
    pub(crate) fn new(config: &Config) -> Files {
        let given = config.sources.iter().map(|(name, text)| (Symbol::new(name), text.clone()));
        Files {
            library: LibrarySource::new(config.library_source.clone()),
            directory: config.directory.clone(),
            given_variables: config.variables.clone(),
            read_so_far: RefCell::default(),
            replaced: RefCell::new(given.collect()),
            variables: RefCell::default(),
        }
    }

    pub(crate) fn on_disk(&self, name: impl AsRef<Path>) -> PathBuf {
        self.directory.join(name)
    }

    /// The names of the files on disk that have been asked for, whether or not they were there.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.read_so_far.borrow().keys().cloned().collect()
    }

    /// The files that have been read from disk.
    pub(crate) fn found(&self) -> Vec<PathBuf> {
        let inputs = self.read_so_far.borrow();
        inputs.iter().filter(|(_, sum)| sum.is_some()).map(|(path, _)| path.clone()).collect()
    }

    /// The contents of a file that can be read a second time, which a pipe cannot.
    pub(crate) fn peek(&self, name: Symbol) -> Option<Vec<u8>> {
        let stays =
            self.replaced.borrow().contains_key(&name) || self.on_disk(name.as_str()).is_file();
        if stays { self.read(name).ok() } else { None }
    }

    /// Whether some input is not what it was when it was last read, or when this was last asked.
    pub(crate) fn notice_edits(&self) -> bool {
        let mut has_changed = false;
        for (path, known) in self.read_so_far.borrow_mut().iter_mut() {
            let now = read_file(&self.on_disk(path)).as_deref().ok().map(checksum);
            has_changed |= *known != now;
            *known = now;
        }
        has_changed
    }

    /// From now on, `name` seems to hold what `other` does.
    pub(crate) fn replace(&self, name: Symbol, other: &Path) -> Fallible<()> {
        self.set(name, read_file(other).map_err(|cause| errors::unreadable(other, cause))?);
        Ok(())
    }

    /// From now on, `name` seems to hold `contents`.
    pub(crate) fn set(&self, name: Symbol, contents: Vec<u8>) {
        self.replaced.borrow_mut().insert(name, contents);
    }

    /// Refuses an output that is one of the inputs, under whatever name.
    pub(crate) fn check_not_an_input(&self, output: &Path) -> Fallible<()> {
        if !output.is_file() {
            return Ok(());
        }
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let Some(existing) = identity(output) else { return Ok(()) };
        let is_the_output = |input: &&PathBuf| identity(&self.on_disk(input)) == Some(existing);
        match self.read_so_far.borrow().keys().find(is_the_output) {
            Some(input) => Err(errors::output_is_an_input(input).into()),
            None => Ok(()),
        }
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_all(File::open(path)?)
}

pub(crate) fn read_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(LARGEST_INPUT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_INPUT {
        return Err(io::Error::other(format!("it is larger than {} MiB", LARGEST_INPUT >> 20)));
    }
    Ok(bytes)
}

pub(crate) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Writes beside `path`, and then renames.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Fallible<()> {
    match write_and_rename(path, bytes) {
        // A reader that has seen enough, as `head` has, is no failure.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(errors::unwritable(path, cause).into())
        }
        Ok(()) | Err(_) => Ok(()),
    }
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_standard_output(path) {
        return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    }
    // A rename would put a file in the place of a device or of a link such as `/dev/stdout`.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    let mut unfinished = tempfile::Builder::new()
        .prefix(UNFINISHED_PREFIX)
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(Path::new(".")))
        // The whole error would name the temporary file, which the user has never heard of.
        .map_err(|cause| cause.kind())?;
    unfinished.write_all(bytes)?;
    unfinished.persist(path)?;
    Ok(())
}

pub(crate) fn scratch_directory() -> Fallible<TempDir> {
    let directory = tempfile::Builder::new().prefix("cutaway-").tempdir();
    Ok(directory.map_err(errors::no_temporary_directory)?)
}
