//! A call of a C function: finding it by name, and those for text, streams and the system.

use std::io;

use super::error_texts::error_text;
use super::floats;
use crate::errors::Unable;
use crate::machine::{After, Fallible, Machine, Stop};
use crate::memory::Word;
use crate::places::Value;

/// With this the library starts a panic on its way.
pub(crate) const UNWINDER: &str = "_Unwind_ForcedUnwind";
const INVALID_ARGUMENT: i32 = 22;
const AT_RANDOM: u64 = 25;
/// `AT_HWCAP` and `AT_HWCAP2`, which list the optional features of an Arm.
const AT_FEATURES: [u64; 2] = [16, 26];
const SET_THREAD_NAME: u64 = 15;

impl Machine<'_> {
    pub(crate) fn call_c(&mut self, name: &'static str, args: &[Value], after: After) -> Fallible {
        let mut words = Vec::new();
        for &arg in args {
            // No function that we know takes anything but numbers and thin pointers.
            if !self.is_one_word(arg)? {
                return Err(Unable::UnknownCFunction(name).into());
            }
            words.push(self.read_word(arg)?);
        }

        if name == UNWINDER {
            return self.unwind(after.unwind);
        }
        let result = self.c_function(name, &words)?;
        // A call that must wait is made again on the thread's next turn.
        if self.process().threads.is_waiting() { Ok(()) } else { self.give(result, after) }
    }

    fn is_one_word(&mut self, value: Value) -> Fallible<bool> {
        Ok(match value {
            Value::Word(_) => true,
            Value::Wide(..) | Value::ZeroSized => false,
            Value::At(place) => self.layout(place.ty)?.scalars().len() == 1,
        })
    }

    /// Asks each family in turn. One gives `None` for a function that is not its own.
    fn c_function(&mut self, name: &'static str, args: &[Word]) -> Fallible<Word> {
        let families = [
            Self::heap_function,
            Self::text_function,
            Self::system_function,
            Self::random_function,
            Self::thread_function,
            Self::file_function,
        ];
        for family in families {
            if let Some(result) = family(self, name, args)? {
                return Ok(result);
            }
        }
        Ok(floats::mathematics(name, args).ok_or(Unable::UnknownCFunction(name))?)
    }

    fn text_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(match (name, args) {
            ("strlen", &[text]) => Some(Word::number(self.string_at(text)?.len() as u64)),
            ("memmem", &[start, len, wanted, wanted_len]) => {
                let wanted = self.read_plain_bytes(wanted, wanted_len.as_u64())?;
                Some(self.find_bytes(start, len.as_u64(), &wanted)?)
            }
            ("strerror", &[code]) => Some(self.new_bytes(error_text(code.bits as i32).as_bytes())?),
            ("strfromd", &[buffer, size, format, value]) => {
                match floats::to_text(&self.string_at(format)?, value) {
                    Some(text) => {
                        Some(self.put_cut_short(buffer, size.as_u64(), text.as_bytes())?)
                    }
                    None => None,
                }
            }
            // The second argument would ask where the number ends, which the library never does.
            ("strtod", &[text, end]) if end.is_null() => {
                floats::parse_double(&self.string_at(text)?)
            }
            ("strtof", &[text, end]) if end.is_null() => {
                floats::parse_single(&self.string_at(text)?)
            }
            _ => None,
        })
    }

    /// A pointer to where `wanted` first appears in `len` bytes, or null.
    fn find_bytes(&mut self, start: Word, len: u64, wanted: &[u8]) -> Fallible<Word> {
        let text = self.read_bytes(start, len)?;
        let is_at = |&at: &usize| {
            let here = text[at..].iter().take(wanted.len()).map(|byte| byte.value);
            here.eq(wanted.iter().copied().map(Some))
        };
        Ok((0..=text.len()).find(is_at).map_or(Word::ZERO, |at| start.offset(at as u64)))
    }

    /// Writes what fits in `size` bytes, with a zero after it. Gives the length of the whole.
    fn put_cut_short(&mut self, buffer: Word, size: u64, text: &[u8]) -> Fallible<Word> {
        let len = text.len() as u64;
        if size > 0 {
            self.put_string(buffer, &text[..len.min(size - 1) as usize])?;
        }
        Ok(Word::number(len))
    }

    fn system_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(Some(match (name, args) {
            ("exit", &[status]) => return Err(Stop::Exit(status.bits as u8)),
            ("abort", []) => return Err(Stop::Abort),
            // No signal ever reaches an interpreted program, so no handler needs keeping.
            ("signal" | "sigaction" | "sigaltstack", _) => Word::ZERO,
            // Nothing outside can ask for a thread's name.
            ("prctl", &[request, _]) if request.as_u64() == SET_THREAD_NAME => Word::ZERO,
            // The interpreted processor has only what every one has.
            ("getauxval", &[key]) if AT_FEATURES.contains(&key.as_u64()) => Word::ZERO,
            // An interpreted call has no address, so none is visited.
            ("_Unwind_Backtrace", [_, _]) => Word::ZERO,
            ("getpid", []) => Word::number(self.host().process_id().into()),
            ("__errno_location", []) => self.errno()?,

            // Sixteen random bytes, from which a `HashMap` gets its seed.
            ("getauxval", &[key]) if key.as_u64() == AT_RANDOM => {
                let seed = self.host().now().as_nanos();
                self.new_bytes(&seed.to_le_bytes())?
            }
            ("clock_gettime", &[_, time]) => self.put_time(time)?,

            ("write", &[file, from, len]) => {
                self.write_file(file.bits as i32, from, len.as_u64())?
            }
            ("read", &[file, to, len]) => self.read_file(file.bits as i32, to, len.as_u64())?,
            ("setenv", &[name, value, overwrite]) if overwrite.bits != 0 => {
                self.set_variable(name, Some(value))?
            }
            ("unsetenv", &[name]) => self.set_variable(name, None)?,
            _ => return Ok(None),
        }))
    }

    /// Fills in a `struct timespec`. All clocks are the same one here.
    fn put_time(&mut self, time: Word) -> Fallible<Word> {
        let now = self.host().now();
        let fields = [now.as_secs(), now.subsec_nanos().into()];
        self.put_bytes(time, fields.map(u64::to_le_bytes).as_flattened())?;
        Ok(Word::ZERO)
    }

    fn write_file(&mut self, file: i32, from: Word, len: u64) -> Fallible<Word> {
        let bytes = self.read_plain_bytes(from, len)?;
        let written = self.host().write(file, &bytes);
        match written {
            Ok(count) => Ok(Word::number(count as u64)),
            Err(cause) => self.fail_because(&cause),
        }
    }

    fn read_file(&mut self, file: i32, to: Word, len: u64) -> Fallible<Word> {
        // The whole buffer must be writable, however little arrives.
        let mut buffer = vec![0; self.write_bytes(to, len)?.len()];
        let read = self.host().read(file, &mut buffer);
        match read {
            Ok(count) => {
                self.put_bytes(to, &buffer[..count])?;
                Ok(Word::number(count as u64))
            }
            Err(cause) => self.fail_because(&cause),
        }
    }

    /// With no value, removes the variable.
    fn set_variable(&mut self, name: Word, value: Option<Word>) -> Fallible<Word> {
        let mut prefix = self.string_at(name)?;
        if prefix.is_empty() || prefix.contains(&b'=') {
            return self.fail_with(INVALID_ARGUMENT);
        }
        prefix.push(b'=');

        self.process().environment.retain(|entry| !entry.starts_with(&prefix));
        if let Some(value) = value {
            let entry = [prefix, self.string_at(value)?].concat();
            self.process().environment.push(entry);
        }
        self.publish_environment()?;
        Ok(Word::ZERO)
    }

    pub(super) fn fail_because(&mut self, cause: &io::Error) -> Fallible<Word> {
        self.fail_with(cause.raw_os_error().unwrap_or(INVALID_ARGUMENT))
    }

    /// Fails in C's way: the result is -1, and `errno` says why.
    pub(super) fn fail_with(&mut self, code: i32) -> Fallible<Word> {
        let errno = self.errno()?;
        self.put_bytes(errno, &code.to_le_bytes())?;
        Ok(Word::number(u64::MAX))
    }
}
