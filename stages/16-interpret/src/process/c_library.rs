//! The functions of the C library: the heap, streams, strings, the environment and the clock.

use std::io;

use super::floats;
use crate::machine::{After, Fallible, Frame, Machine, Stop};
use crate::memory::{Byte, Kind, Word};
use crate::places::Value;

const MALLOC_ALIGN: u64 = 16;
/// A real `malloc` would refuse this many bytes, too.
const HOPELESS_SIZE: u64 = 1 << 40;
const INVALID_ARGUMENT: i32 = 22;
const AT_RANDOM: u64 = 25;
const SET_THREAD_NAME: u64 = 15;

impl Machine<'_> {
    pub(crate) fn call_c(&mut self, name: &str, args: &[Value], after: After) -> Fallible {
        let unknown = || Stop::Unable(format!("the C function `{name}` cannot be interpreted"));
        let word = |&arg: &Value| match arg {
            Value::Wide(..) | Value::ZeroSized => Err(unknown()),
            _ => self.read_word(arg),
        };
        let args: Vec<Word> = args.iter().map(word).collect::<Fallible<_>>()?;
        if name == "_Unwind_ForcedUnwind" {
            return self.unwind(after.unwind);
        }
        // Each family gives `None` for a function that is not its own.
        let families = [
            Self::heap_function,
            Self::text_function,
            Self::system_function,
            Self::thread_function,
            Self::file_function,
        ];
        let result = families.iter().find_map(|family| family(self, name, &args).transpose());
        let result =
            result.transpose()?.or_else(|| floats::mathematics(name, &args)).ok_or_else(unknown)?;
        // A call that must wait is made again on the thread's next turn.
        if self.process().threads.is_waiting() { Ok(()) } else { self.give(result, after) }
    }

    fn heap_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(Some(match (name, args) {
            ("malloc", &[size]) | ("realloc", &[Word { bits: 0, .. }, size]) => {
                self.malloc(size.as_u64(), MALLOC_ALIGN)?
            }
            ("memalign", &[align, size]) => self.malloc(size.as_u64(), align.as_u64())?,
            ("calloc", &[count, size]) => {
                let size = count.as_u64().saturating_mul(size.as_u64());
                let block = self.malloc(size, MALLOC_ALIGN)?;
                let zero = Byte { value: Some(0), provenance: None };
                self.write_bytes(block, if block.bits == 0 { 0 } else { size })?.fill(zero);
                block
            }
            ("realloc", &[old, size]) => {
                let kept = self.memory.block_size(old)?.min(size.as_u64());
                // It always moves, so that a pointer which counts on it staying is caught.
                let new = self.malloc(size.as_u64(), MALLOC_ALIGN)?;
                if new.bits != 0 {
                    self.copy(old, new, kept)?;
                    self.free(old)?;
                }
                new
            }
            ("free", &[Word { bits: 0, .. }]) => 0.into(),
            ("free", &[block]) => self.free(block).map(|()| 0.into())?,
            _ => return Ok(None),
        }))
    }

    fn malloc(&mut self, size: u64, align: u64) -> Fallible<Word> {
        if size.max(align) >= HOPELESS_SIZE || !align.is_power_of_two() {
            return Ok(0.into());
        }
        self.memory.allocate(
            Kind::Heap,
            size,
            align,
            self.stack.last().and_then(Frame::users_origin),
        )
    }

    fn free(&mut self, block: Word) -> Fallible {
        self.memory.block_size(block)?;
        self.memory.free(block, self.stack.last().and_then(Frame::users_origin));
        Ok(())
    }

    fn text_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(Some(match (name, args) {
            ("strlen", &[text]) => Word::number(self.string_at(text)?.len() as u64),
            ("memmem", &[start, len, wanted, wanted_len]) => {
                let wanted = self.read_plain_bytes(wanted, wanted_len.as_u64())?;
                let text = self.read_bytes(start, len.as_u64())?;
                let is_at = |&at: &usize| {
                    text[at..]
                        .iter()
                        .map(|byte| byte.value)
                        .take(wanted.len())
                        .eq(wanted.iter().copied().map(Some))
                };
                (0..=text.len()).find(is_at).map_or(0.into(), |at| start.offset(at as u64))
            }
            ("strerror", &[code]) => {
                let text = io::Error::from_raw_os_error(code.bits as i32).to_string();
                self.new_bytes(text.split(" (os error").next().unwrap_or_default().as_bytes())?
            }
            ("strfromd", &[buffer, size, format, value]) => {
                let Some(text) = floats::to_text(&self.string_at(format)?, value) else {
                    return Ok(None);
                };
                if let Some(room) = (size.bits as usize).checked_sub(1) {
                    self.put_string(buffer, &text.as_bytes()[..text.len().min(room)])?;
                }
                Word::number(text.len() as u64)
            }
            ("strtod" | "strtof", &[text, Word { bits: 0, .. }]) => {
                return Ok(floats::from_text(&self.string_at(text)?, name == "strtof"));
            }
            _ => return Ok(None),
        }))
    }

    fn system_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(Some(match (name, args) {
            ("exit", &[status]) => return Err(Stop::Exit(status.bits as u8)),
            ("abort", []) => return Err(Stop::Abort),
            // No signal ever reaches an interpreted program, so no handler needs keeping.
            ("signal" | "sigaction" | "sigaltstack", _) => 0.into(),
            // Nothing outside can ask for a thread's name.
            ("prctl", &[request, _]) if request.as_u64() == SET_THREAD_NAME => 0.into(),
            ("getpid", []) => Word::number(self.process().host.process_id().into()),
            ("__errno_location", []) => self.errno()?,
            ("getauxval", &[key]) if key.as_u64() == AT_RANDOM => {
                let seed = self.process().host.now().as_nanos();
                self.new_bytes(&seed.to_le_bytes())?
            }
            ("clock_gettime", &[_, time]) => {
                let now = self.process().host.now();
                self.put_bytes(
                    time,
                    [now.as_secs(), now.subsec_nanos().into()].map(u64::to_le_bytes).as_flattened(),
                )?;
                0.into()
            }
            ("write", &[file, bytes, len]) => {
                let bytes = self.read_plain_bytes(bytes, len.as_u64())?;
                let count = self.process().host.write(file.bits as i32, &bytes);
                self.or_errno(count.map(|count| count as u64))?
            }
            ("read", &[file, to, len]) => {
                let mut buffer = vec![0; self.write_bytes(to, len.as_u64())?.len()];
                let count = self.process().host.read(file.bits as i32, &mut buffer);
                self.put_bytes(to, &buffer[..*count.as_ref().unwrap_or(&0)])?;
                self.or_errno(count.map(|count| count as u64))?
            }
            ("setenv", &[name, value, overwrite]) if overwrite.bits != 0 => {
                self.set_variable(name, Some(value))?
            }
            ("unsetenv", &[name]) => self.set_variable(name, None)?,
            _ => return Ok(None),
        }))
    }

    fn set_variable(&mut self, name: Word, value: Option<Word>) -> Fallible<Word> {
        let mut prefix = self.string_at(name)?;
        if prefix.is_empty() || prefix.contains(&b'=') {
            return self.fail_with(INVALID_ARGUMENT);
        }
        prefix.push(b'=');
        let value = value.map(|value| self.string_at(value)).transpose()?;
        let environment = &mut self.process().environment;
        environment.retain(|entry| !entry.starts_with(&prefix));
        environment.extend(value.map(|value| [prefix, value].concat()));
        self.publish_environment().map(|()| 0.into())
    }

    pub(super) fn or_errno(&mut self, result: io::Result<u64>) -> Fallible<Word> {
        match result {
            Ok(number) => Ok(Word::number(number)),
            Err(cause) => self.fail_with(cause.raw_os_error().unwrap_or(INVALID_ARGUMENT)),
        }
    }

    /// Fails in C's way: the result is -1, and `errno` says why.
    pub(super) fn fail_with(&mut self, code: i32) -> Fallible<Word> {
        let errno = self.errno()?;
        self.put_bytes(errno, &code.to_le_bytes()).map(|()| Word::number(u64::MAX))
    }
}
