//! Describing a program to start: its arguments, variables, directory and streams.

use super::launch::{CList, Launch, Preparation};
use super::{Child, ExitStatus, Output, Stdio};
use crate::collections::{BTreeMap, btree_map};
use crate::convert::Infallible;
use crate::ffi::{OsStr, OsString};
use crate::path::{Path, PathBuf};
use crate::{env, fmt, io, iter, slice};

/// A program, and what to start it with.
pub struct Command {
    program: OsString,
    /// What the program is told that it is called.
    pub(crate) name: OsString,
    arguments: Vec<OsString>,
    inherits_variables: bool,
    /// The variables to set, or with `None` to remove.
    changes: BTreeMap<OsString, Option<OsString>>,
    directory: Option<PathBuf>,
    /// By the number of the descriptor. Each way to run a command has its own default.
    streams: [Option<Stdio>; 3],
    pub(crate) preparation: Preparation,
}

const INHERITED: [fn() -> Stdio; 3] = [Stdio::inherit; 3];

impl Command {
    /// A name without a slash is looked for in the child's `PATH`.
    pub fn new<S: AsRef<OsStr>>(program: S) -> Command {
        Command {
            program: OsString::from(&program),
            name: OsString::from(&program),
            arguments: Vec::new(),
            inherits_variables: true,
            changes: BTreeMap::new(),
            directory: None,
            streams: [None, None, None],
            preparation: Preparation::default(),
        }
    }

    /// Adds an argument. No shell sees it, so nothing needs quoting.
    pub fn arg<S: AsRef<OsStr>>(&mut self, argument: S) -> &mut Command {
        self.arguments.push(OsString::from(&argument));
        self
    }

    /// Adds each argument.
    pub fn args<I: IntoIterator<Item = S>, S: AsRef<OsStr>>(
        &mut self,
        arguments: I,
    ) -> &mut Command {
        arguments.into_iter().fold(self, |command, argument| command.arg(argument))
    }

    /// Sets a variable.
    pub fn env<K: AsRef<OsStr>, V: AsRef<OsStr>>(&mut self, name: K, value: V) -> &mut Command {
        self.changes.insert(OsString::from(&name), Some(OsString::from(&value)));
        self
    }

    /// Sets each variable.
    pub fn envs<I, K, V>(&mut self, variables: I) -> &mut Command
    where
        I: IntoIterator<Item = (K, V)>,
        K: AsRef<OsStr>,
        V: AsRef<OsStr>,
    {
        variables.into_iter().fold(self, |command, (name, value)| command.env(name, value))
    }

    /// Keeps a variable from the child.
    pub fn env_remove<K: AsRef<OsStr>>(&mut self, name: K) -> &mut Command {
        if self.inherits_variables {
            self.changes.insert(OsString::from(&name), None);
        } else {
            self.changes.remove(name.as_ref());
        }
        self
    }

    /// Keeps every variable from the child, including those set so far.
    pub fn env_clear(&mut self) -> &mut Command {
        self.changes.clear();
        self.inherits_variables = false;
        self
    }

    /// Sets the directory that the child starts in.
    pub fn current_dir<P: AsRef<Path>>(&mut self, directory: P) -> &mut Command {
        self.directory = Some(directory.as_ref().to_owned());
        self
    }

    /// Sets the child's standard input.
    pub fn stdin<T: Into<Stdio>>(&mut self, stream: T) -> &mut Command {
        self.streams[0] = Some(stream.into());
        self
    }

    /// Sets the child's standard output.
    pub fn stdout<T: Into<Stdio>>(&mut self, stream: T) -> &mut Command {
        self.streams[1] = Some(stream.into());
        self
    }

    /// Sets the child's standard error.
    pub fn stderr<T: Into<Stdio>>(&mut self, stream: T) -> &mut Command {
        self.streams[2] = Some(stream.into());
        self
    }

    /// What `new` was given.
    pub fn get_program(&self) -> &OsStr {
        &self.program
    }

    /// The arguments, without the program.
    pub fn get_args(&self) -> CommandArgs<'_> {
        CommandArgs(self.arguments.iter())
    }

    /// The variables that were set, or with `None` removed, in order.
    pub fn get_envs(&self) -> CommandEnvs<'_> {
        CommandEnvs(self.changes.iter())
    }

    /// What `current_dir` was given.
    pub fn get_current_dir(&self) -> Option<&Path> {
        self.directory.as_deref()
    }

    /// Starts the program. Its streams are this process's, unless they were set.
    #[inline]
    pub fn spawn(&mut self) -> io::Result<Child> {
        self.launch(INHERITED)?.start(&mut self.preparation)
    }

    /// Runs the program to its end, with streams as for `spawn`.
    #[inline]
    pub fn status(&mut self) -> io::Result<ExitStatus> {
        self.spawn()?.wait()
    }

    /// Runs the program to its end with no input, and collects what it writes.
    #[inline]
    pub fn output(&mut self) -> io::Result<Output> {
        let launch = self.launch([Stdio::null, Stdio::piped, Stdio::piped])?;
        launch.start(&mut self.preparation)?.wait_with_output()
    }

    #[inline]
    pub(crate) fn replace_this_process(&mut self) -> io::Result<Infallible> {
        self.launch(INHERITED)?.execute(&mut self.preparation)
    }

    #[inline]
    fn launch(&self, defaults: [fn() -> Stdio; 3]) -> io::Result<Launch> {
        let open = |fd: usize| self.streams[fd].as_ref().unwrap_or(&defaults[fd]()).open(fd == 0);
        let variables = self.variables();
        let entry =
            |(name, value): &(OsString, OsString)| OsString([&name.0[..], &value.0].join(&b'='));
        Ok(Launch {
            candidates: CList::new(self.candidates(&variables).into_iter())?,
            arguments: CList::new(iter::once(&self.name).chain(&self.arguments).cloned())?,
            variables: CList::new(variables.iter().map(entry))?,
            directory: CList::new(self.directory.iter().map(OsString::from))?,
            streams: [open(0)?, open(1)?, open(2)?],
        })
    }

    /// The child's variables, each as `name=value`.
    #[inline]
    fn variables(&self) -> Vec<(OsString, OsString)> {
        let mut variables = Vec::new();
        if self.inherits_variables {
            variables.extend(env::vars_os().filter(|(name, _)| !self.changes.contains_key(name)));
        }
        for (name, value) in &self.changes {
            variables.extend(value.clone().map(|value| (name.clone(), value)));
        }
        if !self.changes.is_empty() {
            variables.sort();
        }
        variables
    }

    /// A name without a `/` is looked for in each directory of the child's `PATH`.
    #[inline]
    fn candidates(&self, variables: &[(OsString, OsString)]) -> Vec<OsString> {
        if self.program.is_empty() || self.program.0.contains(&b'/') {
            return vec![self.program.clone()];
        }
        let list = variables.iter().find(|(name, _)| name == "PATH");
        let list = list.map_or(OsStr::new("/bin:/usr/bin"), |(_, value)| value);
        env::split_paths(list).map(|directory| directory.join(&self.program).into()).collect()
    }
}

/// Made by `Command::get_args`.
#[derive(Debug)]
pub struct CommandArgs<'a>(slice::Iter<'a, OsString>);

impl !Send for CommandArgs<'_> {}
impl !Sync for CommandArgs<'_> {}

impl<'a> Iterator for CommandArgs<'a> {
    type Item = &'a OsStr;

    fn next(&mut self) -> Option<&'a OsStr> {
        self.0.next().map(OsString::as_os_str)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for CommandArgs<'_> {}

/// Made by `Command::get_envs`.
#[derive(Debug)]
pub struct CommandEnvs<'a>(btree_map::Iter<'a, OsString, Option<OsString>>);

impl<'a> Iterator for CommandEnvs<'a> {
    type Item = (&'a OsStr, Option<&'a OsStr>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|(name, value)| (name.as_os_str(), value.as_deref()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for CommandEnvs<'_> {}

/// The command as a shell might be given it.
impl fmt::Debug for Command {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(directory) = &self.directory {
            write!(f, "cd {directory:?} && ")?;
        }
        let removed = Vec::from_iter(self.changes.iter().filter(|change| change.1.is_none()));
        if !self.inherits_variables {
            f.write_str("env -i ")?;
        } else if !removed.is_empty() {
            f.write_str("env ")?;
            removed.iter().try_for_each(|(name, _)| write!(f, "-u {} ", name.display()))?;
        }
        for (name, value) in &self.changes {
            value.iter().try_for_each(|value| write!(f, "{}={value:?} ", name.display()))?;
        }
        if self.name != self.program {
            write!(f, "[{:?}] ", self.program)?;
        }
        write!(f, "{:?}", self.name)?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {argument:?}"))
    }
}
