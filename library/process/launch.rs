//! Starting a program.
//!
//! `fork` copies this process. The copy puts its streams and its directory in order, and
//! `execve` then replaces it with the program. To learn whether that worked, the parent reads a
//! pipe: a successful `execve` closes it, and after a failure the copy writes the error's number.

use super::{Child, ChildStderr, ChildStdin, ChildStdout};
use crate::convert::Infallible;
use crate::ffi::{CString, OsString};
use crate::fs::{self, File};
use crate::io::{self, Error, ErrorKind, PipeReader, PipeWriter, Read};
use crate::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use crate::panic::{self, AssertUnwindSafe};
use crate::ptr;
use crate::sys::{self, files, process};

/// Where one of a child's standard streams leads.
#[derive(Debug)]
pub struct Stdio(Stream);

#[derive(Debug)]
enum Stream {
    Inherited,
    Null,
    Piped,
    File(File),
    /// One of this process's own standard streams.
    Standard(BorrowedFd<'static>),
}

impl Stdio {
    /// Where this process's does.
    pub fn inherit() -> Stdio {
        Stdio(Stream::Inherited)
    }

    /// Nowhere.
    pub fn null() -> Stdio {
        Stdio(Stream::Null)
    }

    /// To this process, through the `Child`.
    pub fn piped() -> Stdio {
        Stdio(Stream::Piped)
    }

    #[inline]
    pub(super) fn open(&self, is_input: bool) -> io::Result<Ends> {
        Ok(match &self.0 {
            Stream::Inherited => Ends::default(),
            Stream::File(file) => Ends::copy_of(file.as_fd())?,
            Stream::Standard(fd) => Ends::copy_of(*fd)?,
            Stream::Null => {
                let null = File::options().read(is_input).write(!is_input).open("/dev/null")?;
                Ends { child: Some(null), parent: None }
            }
            Stream::Piped => {
                let (PipeReader(reader), PipeWriter(writer)) = io::pipe()?;
                let (child, parent) = if is_input { (reader, writer) } else { (writer, reader) };
                Ends { child: Some(child), parent: Some(parent) }
            }
        })
    }
}

macro_rules! streams_from {
    ($($Source:ty),*) => {$(
        impl From<$Source> for Stdio {
            #[inline]
            fn from(source: $Source) -> Stdio {
                Stdio(Stream::File(File::from(OwnedFd::from(source))))
            }
        }
    )*};
}

streams_from!(File, OwnedFd, PipeReader, PipeWriter, ChildStdin, ChildStdout, ChildStderr);

impl From<io::Stdout> for Stdio {
    #[inline]
    fn from(_: io::Stdout) -> Stdio {
        Stdio(Stream::Standard(unsafe { BorrowedFd::borrow_raw(sys::STDOUT) }))
    }
}

impl From<io::Stderr> for Stdio {
    #[inline]
    fn from(_: io::Stderr) -> Stdio {
        Stdio(Stream::Standard(unsafe { BorrowedFd::borrow_raw(sys::STDERR) }))
    }
}

/// What each process holds of one stream.
#[derive(Default)]
pub(super) struct Ends {
    child: Option<File>,
    parent: Option<File>,
}

impl Ends {
    #[inline]
    fn copy_of(fd: BorrowedFd<'_>) -> io::Result<Ends> {
        Ok(Ends { child: Some(fd.try_clone_to_owned()?.into()), parent: None })
    }
}

/// Strings as C lists them: a pointer to each, and then a null.
pub(super) struct CList {
    pointers: Vec<*const u8>,
    owners: Vec<CString>,
}

impl CList {
    pub(super) fn new(strings: impl Iterator<Item = OsString>) -> io::Result<CList> {
        let owners = Result::<Vec<_>, _>::from_iter(strings.map(|text| CString::new(text.0)))
            .map_err(|_| {
                Error::library(ErrorKind::InvalidInput, "nul byte found in provided data")
            })?;
        let pointers =
            owners.iter().map(|text| text.as_ptr().cast()).chain([ptr::null()]).collect();
        Ok(CList { pointers, owners })
    }
}

/// All that the copy needs, made beforehand. It must not allocate: `fork` copies only one thread,
/// and another may have held the heap's lock.
pub(super) struct Launch {
    /// The files that the program may be, in the order of `PATH`.
    pub(super) candidates: CList,
    pub(super) arguments: CList,
    pub(super) variables: CList,
    /// One path, or none.
    pub(super) directory: CList,
    pub(super) streams: [Ends; 3],
}

/// What else the copy does to itself, before it becomes the program.
#[derive(Default)]
pub(crate) struct Preparation {
    pub(crate) user: Option<u32>,
    pub(crate) group: Option<u32>,
    pub(crate) process_group: Option<i32>,
    pub(crate) steps: Vec<Box<dyn FnMut() -> io::Result<()> + Send + Sync>>,
}

impl Preparation {
    /// The user comes last, since the new one may have no right to change groups.
    #[inline]
    fn change_owner(&self) -> io::Result<()> {
        const NOT_PERMITTED: i32 = 1;
        if let Some(group) = self.group {
            fs::checked(|| unsafe { process::setgid(group) as isize })?;
        }
        let Some(user) = self.user else { return Ok(()) };

        // The old user's other groups would give the new one more rights than were meant.
        match sys::retry(|| unsafe { process::setgroups(0, ptr::null()) as isize }) {
            Ok(_) | Err(NOT_PERMITTED) => {}
            Err(code) => return Err(Error::from_raw_os_error(code)),
        }
        fs::checked(|| unsafe { process::setuid(user) as isize }).map(drop)
    }
}

impl Launch {
    #[inline]
    pub(super) fn start(self, preparation: &mut Preparation) -> io::Result<Child> {
        const INVALID_ARGUMENT: i32 = 22;
        let (mut failure, failure_writer) = io::pipe()?;
        let id = fs::checked(|| unsafe { process::fork() as isize })? as i32;
        if id == 0 {
            // A panic must not unwind into what the parent was doing.
            let attempt = panic::catch_unwind(AssertUnwindSafe(|| self.execute(preparation)));
            let Ok(Err(error)) = attempt else { super::abort() };
            let code = error.raw_os_error().unwrap_or(INVALID_ARGUMENT);
            let _ = sys::write_all(failure_writer.as_raw_fd(), &code.to_ne_bytes());
            unsafe { process::_exit(1) }
        }
        drop(failure_writer);
        let mut child = Child::new(id, self.streams.map(|ends| ends.parent));
        let mut code = [0; 4];
        if failure.read_exact(&mut code).is_ok() {
            child.wait()?;
            return Err(Error::from_raw_os_error(i32::from_ne_bytes(code)));
        }
        Ok(child)
    }

    /// Returns only with an error.
    #[inline]
    pub(super) fn execute(&self, preparation: &mut Preparation) -> io::Result<Infallible> {
        for (target, ends) in (0..).zip(&self.streams) {
            if let Some(source) = &ends.child {
                fs::checked(|| unsafe { files::dup2(source.as_raw_fd(), target) as isize })?;
            }
        }
        preparation.change_owner()?;

        let directory = self.directory.pointers[0];
        if !directory.is_null() {
            fs::checked(|| unsafe { files::chdir(directory) as isize })?;
        }
        if let Some(group) = preparation.process_group {
            fs::checked(|| unsafe { process::setpgid(0, group) as isize })?;
        }

        // An ignored signal would stay ignored in the new program.
        unsafe { sys::signal(sys::SIGPIPE, sys::SIG_DFL) };
        for step in &mut preparation.steps {
            step()?;
        }
        Err(Error::from_raw_os_error(self.try_candidates()))
    }

    /// A file that is missing or forbidden does not end the search. Any other error does.
    #[inline]
    fn try_candidates(&self) -> i32 {
        const MISSING: i32 = 2;
        const FORBIDDEN: i32 = 13;
        const NOT_A_DIRECTORY: i32 = 20;
        let (arguments, variables) = (&self.arguments.pointers, &self.variables.pointers);
        let mut failure = MISSING;
        for program in &self.candidates.owners {
            let program = program.as_ptr().cast();
            unsafe { process::execve(program, arguments.as_ptr(), variables.as_ptr()) };
            match sys::last_error() {
                MISSING | NOT_A_DIRECTORY if failure == FORBIDDEN => {}
                code @ (MISSING | NOT_A_DIRECTORY | FORBIDDEN) => failure = code,
                code => return code,
            }
        }
        failure
    }
}
