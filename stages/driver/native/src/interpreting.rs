//! Runs a program in the interpreter, with this process's streams, clock and files as its own.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use base::{Arch, IndexMap};
use interpret::{Answer, Change, Ending, FileCall, Host};
use session::Fallible;

use crate::{Compiler, Config, host};

const BAD_FILE_NUMBER: i32 = 9;

impl Compiler {
    /// Checks the program and runs it. The first of `arguments` is its name. `trace` is given a line
    /// for each step of the program's own code.
    pub fn interpret(
        &self,
        arguments: Vec<OsString>,
        trace: Option<&mut dyn FnMut(&str)>,
    ) -> Fallible<Ending> {
        self.session.interpret(System::new(arguments, self.config()), trace)
    }
}

struct System {
    /// The kind of machine that the program takes itself to be on.
    arch: Arch,
    arguments: Vec<OsString>,
    environment: IndexMap<OsString, OsString>,
    started: (Instant, Duration),
    /// By the numbers that the program knows, so that it cannot touch the compiler's own files.
    files: BTreeMap<i32, File>,
}

impl System {
    fn new(arguments: Vec<OsString>, config: &Config) -> System {
        let variables = config.variables.iter().map(|(name, value)| (name.into(), value.into()));
        let copy = |stream: BorrowedFd| stream.try_clone_to_owned().ok().map(File::from);
        let streams =
            [copy(io::stdin().as_fd()), copy(io::stdout().as_fd()), copy(io::stderr().as_fd())];
        System {
            arch: config.target.arch,
            arguments,
            environment: std::env::vars_os().chain(variables).collect(),
            started: (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
            files: (0..).zip(streams).filter_map(|(number, file)| Some((number, file?))).collect(),
        }
    }

    fn file(&self, number: i32) -> io::Result<&File> {
        self.files.get(&number).ok_or(io::Error::from_raw_os_error(BAD_FILE_NUMBER))
    }

    fn keep(&mut self, file: File) -> Answer {
        let number = (0..).find(|number| !self.files.contains_key(number)).expect("one is free");
        self.files.insert(number, file);
        Answer::Number(number as u64)
    }
}

impl Host for System {
    fn arguments(&self) -> Vec<Vec<u8>> {
        self.arguments.iter().cloned().map(OsString::into_vec).collect()
    }

    fn environment(&self) -> Vec<Vec<u8>> {
        self.environment
            .iter()
            .map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat())
            .collect()
    }

    fn process_id(&self) -> u32 {
        std::process::id()
    }

    fn now(&self) -> Duration {
        self.started.1 + self.started.0.elapsed()
    }

    fn fill_randomly(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        File::open("/dev/urandom")?.read_exact(buffer)
    }

    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    fn read(&mut self, file: i32, buffer: &mut [u8]) -> io::Result<usize> {
        self.file(file)?.read(buffer)
    }

    fn write(&mut self, file: i32, bytes: &[u8]) -> io::Result<usize> {
        self.file(file)?.write(bytes)
    }

    fn file_call(&mut self, call: FileCall) -> io::Result<Answer> {
        let done = |()| Answer::Number(0);
        let bytes = |path: std::path::PathBuf| Answer::Path(path.into_os_string().into_vec());
        match call {
            FileCall::Open { path: name, flags, mode } => {
                let flags = host::open_flags(self.arch, flags);
                // The low bits are 0 to read, 1 to write and 2 for both.
                let access = flags & 0b11;
                let mut options = File::options();
                options.read(access != 1).write(access != 0).custom_flags(flags).mode(mode);
                Ok(self.keep(options.open(path(&name))?))
            }
            FileCall::Close(file) => {
                self.file(file)?;
                self.files.remove(&file);
                Ok(Answer::Number(0))
            }
            FileCall::Duplicate(file) => Ok(self.keep(self.file(file)?.try_clone()?)),
            FileCall::Seek(file, to) => self.file(file)?.seek(to).map(Answer::Number),
            FileCall::Resize(file, len) => self.file(file)?.set_len(len).map(done),
            FileCall::Sync(file) => self.file(file)?.sync_all().map(done),
            FileCall::IsTerminal(file) => Ok(Answer::Number(self.file(file)?.is_terminal().into())),
            FileCall::StatusOfFile(file) => self.file(file)?.metadata().map(status),
            FileCall::Status { path: name, follows_link: true } => {
                path(&name).metadata().map(status)
            }
            FileCall::Status { path: name, .. } => path(&name).symlink_metadata().map(status),
            FileCall::ReadLink(name) => path(&name).read_link().map(bytes),
            FileCall::RealPath(name) => path(&name).canonicalize().map(bytes),
            FileCall::List(name) => {
                let names = path(&name).read_dir()?.map(|entry| Ok(entry?.file_name().into_vec()));
                names.collect::<io::Result<_>>().map(Answer::Names)
            }
            FileCall::Change(name, change) => apply(change, path(&name)).map(done),
        }
    }
}

fn apply(change: Change, at: &Path) -> io::Result<()> {
    match change {
        Change::SetMode(mode) => fs::set_permissions(at, fs::Permissions::from_mode(mode)),
        Change::RemoveFile => fs::remove_file(at),
        Change::RenameTo(to) => fs::rename(at, path(&to)),
        Change::LinkAs(to) => fs::hard_link(at, path(&to)),
        Change::MakeDirectory(mode) => fs::DirBuilder::new().mode(mode).create(at),
        Change::RemoveDirectory => fs::remove_dir(at),
        Change::EnterDirectory => std::env::set_current_dir(at),
    }
}

fn path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

fn status(found: Metadata) -> Answer {
    Answer::Status {
        mode: found.mode(),
        size: found.size(),
        modified: (found.mtime(), found.mtime_nsec() as u32),
    }
}
