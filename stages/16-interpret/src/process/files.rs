//! The C functions for files and directories. Each becomes one request to the host.

use std::io::{self, SeekFrom};

use super::{Answer, Change, FileCall};
use crate::machine::{Fallible, Machine};
use crate::memory::Word;

const NO_FOLLOW: u128 = 0x100;
const EMPTY_PATH: u128 = 0x1000;
const REMOVE_DIRECTORY: u128 = 0x200;
const GET_FLAGS: u128 = 1;
const PRIVATE_COPY: u128 = 1030;
/// Where the name lies in a `struct dirent`.
const ENTRY_NAME_OFFSET: usize = 19;

impl Machine<'_> {
    pub(super) fn file_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        match (name, args) {
            ("readdir", &[directory]) => self.next_entry(directory).map(Some),
            ("closedir", &[directory]) => {
                self.process().directories.remove(&directory.as_u64());
                Ok(Some(Word::ZERO))
            }
            // The host always has the three standard streams open.
            ("fcntl", &[file, request, _]) if file.bits < 3 && request.bits == GET_FLAGS => {
                Ok(Some(Word::ZERO))
            }
            _ => {
                let Some(call) = self.file_call(name, args)? else { return Ok(None) };
                match self.ask_host(call) {
                    Ok(answer) => self.deliver(answer, args).map(Some),
                    Err(cause) => self.fail_file_call(name, &cause).map(Some),
                }
            }
        }
    }

    /// A `struct dirent` with only its name filled in, or null after the last.
    fn next_entry(&mut self, directory: Word) -> Fallible<Word> {
        let names = self.process().directories.get_mut(&directory.as_u64());
        match names.and_then(Iterator::next) {
            Some(name) => self.new_bytes(&[vec![0; ENTRY_NAME_OFFSET], name].concat()),
            None => Ok(Word::ZERO),
        }
    }

    /// A function that gives a pointer or a truth fails with 0, and any other with -1.
    fn fail_file_call(&mut self, name: &str, cause: &io::Error) -> Fallible<Word> {
        let minus_one = self.fail_because(cause)?;
        let fails_with_zero = matches!(name, "realpath" | "opendir" | "fdopendir" | "isatty");
        Ok(if fails_with_zero { Word::ZERO } else { minus_one })
    }

    /// The host knows a directory only by its path, so the path of each open file is kept.
    fn ask_host(&mut self, call: FileCall) -> io::Result<Answer> {
        let process = self.process();
        let path = match &call {
            FileCall::Open { path, .. } => Some(path.clone()),
            FileCall::Duplicate(file) => process.paths.get(file).cloned(),
            FileCall::Close(file) => {
                process.paths.remove(file);
                None
            }
            _ => None,
        };
        let answer = process.host.borrow_mut().file_call(call)?;
        if let (Some(path), Answer::Number(file)) = (path, &answer) {
            process.paths.insert(*file as i32, path);
        }
        Ok(answer)
    }

    /// The path of `name` in an open directory, or else in the current one.
    fn path_in(&mut self, directory: Word, name: Word) -> Fallible<Vec<u8>> {
        let name = self.string_at(name)?;
        Ok(match self.process().paths.get(&(directory.bits as i32)) {
            Some(path) if !name.starts_with(b"/") => [path, &b"/"[..], &name].concat(),
            _ => name,
        })
    }

    /// The request that a C function stands for. `None` if it is not about files.
    fn file_call(&mut self, name: &str, args: &[Word]) -> Fallible<Option<FileCall>> {
        let int = |word: Word| word.bits as i32;
        Ok(Some(match (name, args) {
            ("open", &[path, flags, mode]) => FileCall::Open {
                path: self.string_at(path)?,
                flags: int(flags),
                mode: mode.bits as u32,
            },
            ("openat", &[directory, name, flags, mode]) => FileCall::Open {
                path: self.path_in(directory, name)?,
                flags: int(flags),
                mode: mode.bits as u32,
            },
            ("unlinkat", &[directory, name, flags]) => {
                let is_directory = flags.bits & REMOVE_DIRECTORY != 0;
                let change =
                    if is_directory { Change::RemoveDirectory } else { Change::RemoveFile };
                FileCall::Change(self.path_in(directory, name)?, change)
            }
            ("fdopendir", &[file]) => {
                // The names are all read now, so the file that it takes over is needed no more.
                let path = self.process().paths.get(&int(file)).cloned().unwrap_or_default();
                self.ask_host(FileCall::Close(int(file))).ok();
                FileCall::List(path)
            }

            // Those about a file that is open.
            ("close", &[file]) => FileCall::Close(int(file)),
            ("dup", &[file]) | ("fcntl", &[file, Word { bits: PRIVATE_COPY, .. }, _]) => {
                FileCall::Duplicate(int(file))
            }
            ("lseek", &[file, offset, origin]) => FileCall::Seek(
                int(file),
                match origin.bits {
                    0 => SeekFrom::Start(offset.as_u64()),
                    1 => SeekFrom::Current(offset.bits as i64),
                    _ => SeekFrom::End(offset.bits as i64),
                },
            ),
            ("ftruncate", &[file, len]) => FileCall::Resize(int(file), len.as_u64()),
            ("fsync", &[file]) => FileCall::Sync(int(file)),
            ("isatty", &[file]) => FileCall::IsTerminal(int(file)),
            ("statx", &[file, _, flags, _, _]) if flags.bits & EMPTY_PATH != 0 => {
                FileCall::StatusOfFile(int(file))
            }

            // Those about a path.
            ("statx", &[_, path, flags, _, _]) => FileCall::Status {
                path: self.string_at(path)?,
                follows_link: flags.bits & NO_FOLLOW == 0,
            },
            ("readlink", &[path, _, _]) => FileCall::ReadLink(self.string_at(path)?),
            ("realpath", &[path, _]) => FileCall::RealPath(self.string_at(path)?),
            ("opendir", &[path]) => FileCall::List(self.string_at(path)?),
            _ => {
                let Some(change) = self.change(name, args)? else { return Ok(None) };
                FileCall::Change(self.string_at(args[0])?, change)
            }
        }))
    }

    /// What a C function does to the path in its first argument.
    fn change(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Change>> {
        Ok(Some(match (name, args) {
            ("chmod", &[_, mode]) => Change::SetMode(mode.bits as u32),
            ("unlink", [_]) => Change::RemoveFile,
            ("rename", &[_, to]) => Change::RenameTo(self.string_at(to)?),
            ("link", &[_, to]) => Change::LinkAs(self.string_at(to)?),
            ("mkdir", &[_, mode]) => Change::MakeDirectory(mode.bits as u32),
            ("rmdir", [_]) => Change::RemoveDirectory,
            ("chdir", [_]) => Change::EnterDirectory,
            _ => return Ok(None),
        }))
    }

    /// Puts an answer where the call with these arguments wants it.
    fn deliver(&mut self, answer: Answer, args: &[Word]) -> Fallible<Word> {
        match (answer, args) {
            (Answer::Number(number), _) => Ok(Word::number(number)),
            // `readlink` gives what fits, with no zero after it.
            (Answer::Path(path), &[_, buffer, size]) => {
                let len = size.as_u64().min(path.len() as u64);
                self.put_bytes(buffer, &path[..len as usize])?;
                Ok(Word::number(len))
            }
            // `realpath` is given a buffer that any path fits in.
            (Answer::Path(path), _) => {
                self.put_string(args[1], &path)?;
                Ok(args[1])
            }
            // A `DIR *` is only an address to find the names by.
            (Answer::Names(names), _) => {
                let directory = self.new_bytes(&[])?;
                self.process().directories.insert(directory.as_u64(), names.into_iter());
                Ok(directory)
            }
            (Answer::Status { mode, size, modified: (seconds, nanoseconds) }, _) => {
                // The offsets and sizes of those fields in a `struct statx`.
                let fields = [
                    (28, 2, mode.into()),
                    (40, 8, size),
                    (112, 8, seconds as u64),
                    (120, 4, nanoseconds.into()),
                ];
                for (offset, size, value) in fields {
                    self.store(args[4].offset(offset), size, Word::number(value))?;
                }
                Ok(Word::ZERO)
            }
        }
    }
}
