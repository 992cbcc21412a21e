//! The C library: every foreign function that std calls is declared here.

pub(crate) mod files;
mod floats;
mod lock;
pub(crate) mod process;
pub(crate) mod sockets;
pub(crate) mod stack_overflow;
pub(crate) mod unwind;

pub(crate) use self::floats::{float_from_text, float_to_text};
pub(crate) use self::lock::{Held, Lock, ReentrantLock, wait, wake_all, wake_one};

pub(crate) const STDIN: i32 = 0;
pub(crate) const STDOUT: i32 = 1;
pub(crate) const STDERR: i32 = 2;
pub(crate) const SIGPIPE: i32 = 13;
pub(crate) const SIG_DFL: usize = 0;
pub(crate) const SIG_IGN: usize = 1;
const EINTR: i32 = 4;
pub(crate) const EBADF: i32 = 9;
const ETIMEDOUT: i32 = 110;

unsafe extern "C" {
    pub(crate) fn malloc(size: usize) -> *mut u8;
    pub(crate) fn calloc(count: usize, size: usize) -> *mut u8;
    pub(crate) fn memalign(align: usize, size: usize) -> *mut u8;
    pub(crate) fn realloc(block: *mut u8, size: usize) -> *mut u8;
    pub(crate) fn free(block: *mut u8);
    pub(crate) fn exit(status: i32) -> !;
    pub(crate) fn abort() -> !;
    pub(crate) fn signal(signal: i32, handler: usize) -> usize;
    pub(crate) fn pthread_key_create(key: *mut u32, destructor: usize) -> i32;
    pub(crate) fn pthread_getspecific(key: u32) -> *mut u8;
    pub(crate) fn pthread_setspecific(key: u32, value: *mut u8) -> i32;
    fn write(file: i32, bytes: *const u8, len: usize) -> isize;
    fn read(file: i32, bytes: *mut u8, len: usize) -> isize;
    pub(crate) fn strerror(error: i32) -> *const u8;
    fn __errno_location() -> *mut i32;
    pub(crate) fn getauxval(key: usize) -> usize;
    fn memmem(text: *const u8, len: usize, wanted: *const u8, wanted_len: usize) -> *const u8;
}

/// Why the last call that failed on this thread did so.
pub(crate) fn last_error() -> i32 {
    unsafe { *__errno_location() }
}

pub(crate) fn clear_error() {
    unsafe { *__errno_location() = 0 }
}

/// Makes a call that is negative on failure, again if a signal interrupts it.
pub(crate) fn retry(mut call: impl FnMut() -> isize) -> Result<usize, i32> {
    loop {
        match outcome(call()) {
            Err(EINTR) => {}
            result => return result,
        }
    }
}

/// What the last call meant by its result, which is negative on failure.
#[inline]
pub(crate) fn outcome(result: isize) -> Result<usize, i32> {
    if result >= 0 { Ok(result as usize) } else { Err(last_error()) }
}

pub(crate) fn read_some(file: i32, bytes: &mut [u8]) -> Result<usize, i32> {
    outcome(unsafe { read(file, bytes.as_mut_ptr(), bytes.len()) })
}

pub(crate) fn write_some(file: i32, bytes: &[u8]) -> Result<usize, i32> {
    outcome(unsafe { write(file, bytes.as_ptr(), bytes.len()) })
}

pub(crate) fn write_all(file: i32, mut bytes: &[u8]) -> Result<(), i32> {
    while !bytes.is_empty() {
        let count = retry(|| unsafe { write(file, bytes.as_ptr(), bytes.len()) })?;
        bytes = &bytes[count..];
    }
    Ok(())
}

/// The sixteen random bytes that the kernel gives each process as it starts.
pub(crate) fn random_seed() -> [u64; 2] {
    const AT_RANDOM: usize = 25;
    unsafe { crate::ptr::read_unaligned(getauxval(AT_RANDOM) as *const [u64; 2]) }
}

/// Where `wanted` first appears in `text`, found in linear time.
pub(crate) fn find_bytes(text: &[u8], wanted: &[u8]) -> Option<usize> {
    let found = unsafe { memmem(text.as_ptr(), text.len(), wanted.as_ptr(), wanted.len()) };
    if found.is_null() { None } else { Some(found.addr() - text.as_ptr().addr()) }
}
