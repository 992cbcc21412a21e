//! The three ways in which a program asks the system for random bytes.
//!
//! ```text
//! getrandom(buffer, 32, 0)                  the C function
//! dlsym(RTLD_DEFAULT, "getrandom")          the same, in case the C library is too old to have it
//! syscall(SYS_getrandom, buffer, 32, 0)     the kernel's own call
//! ```

use base::Arch;
use query::InputQueries;

use crate::machine::{Fallible, Machine};
use crate::memory::{Kind, Word};

/// The number by which Linux knows `getrandom`.
fn getrandom_call(arch: Arch) -> u64 {
    match arch {
        Arch::X86_64 => 318,
        Arch::AArch64 => 278,
    }
}

impl Machine<'_> {
    pub(super) fn random_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(Some(match (name, args) {
            // The flags only say what to do while the kernel has no randomness yet.
            ("getrandom", &[buffer, len, _]) => self.put_random(buffer, len.as_u64())?,
            ("syscall", &[call, buffer, len, _])
                if call.as_u64() == getrandom_call(self.cx.options().target.arch) =>
            {
                self.put_random(buffer, len.as_u64())?
            }
            ("dlsym", &[library, symbol])
                if library.is_null() && self.string_at(symbol)? == b"getrandom" =>
            {
                self.global(Kind::CFunction("getrandom"))?
            }
            // A generator wants to hear of a `fork`, which no interpreted program can make.
            ("pthread_atfork", [_, _, _]) => Word::ZERO,
            _ => return Ok(None),
        }))
    }

    fn put_random(&mut self, buffer: Word, len: u64) -> Fallible<Word> {
        let mut bytes = vec![0; self.write_bytes(buffer, len)?.len()];
        let filled = self.host().fill_randomly(&mut bytes);
        if let Err(cause) = filled {
            return self.fail_because(&cause);
        }
        self.put_bytes(buffer, &bytes)?;
        Ok(Word::number(len))
    }
}
