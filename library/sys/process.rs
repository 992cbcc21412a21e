//! What the system keeps for the process: its threads and children, its variables, the time.

use crate::time::Duration;

pub(crate) const WALL_CLOCK: i32 = 0;
pub(crate) const MONOTONIC_CLOCK: i32 = 1;
pub(crate) const DO_NOT_WAIT: i32 = 1;
pub(crate) const SIGKILL: i32 = 9;

/// Room for a `pthread_attr_t`.
type Attributes = [u64; 8];

pub(crate) type ThreadMain = extern "C" fn(*mut u8) -> *mut u8;

unsafe extern "C" {
    fn pthread_attr_init(attributes: *mut Attributes) -> i32;
    fn pthread_attr_setstacksize(attributes: *mut Attributes, size: usize) -> i32;
    fn pthread_create(
        thread: *mut usize,
        attributes: *const Attributes,
        main: ThreadMain,
        argument: *mut u8,
    ) -> i32;
    pub(crate) fn pthread_join(thread: usize, result: usize) -> i32;
    pub(crate) fn pthread_detach(thread: usize) -> i32;
    fn prctl(request: i32, argument: *const u8) -> i32;
    pub(crate) fn sched_yield() -> i32;
    fn sched_getaffinity(process: i32, size: usize, processors: *mut [u64; 16]) -> i32;
    fn clock_gettime(clock: i32, time: *mut [i64; 2]) -> i32;
    pub(crate) fn getpid() -> i32;
    pub(crate) fn getppid() -> i32;
    pub(crate) fn setpgid(process: i32, group: i32) -> i32;
    pub(crate) fn setuid(user: u32) -> i32;
    pub(crate) fn setgid(group: u32) -> i32;
    pub(crate) fn setgroups(count: usize, groups: *const u32) -> i32;
    pub(crate) fn fork() -> i32;
    pub(crate) fn execve(
        program: *const u8,
        arguments: *const *const u8,
        variables: *const *const u8,
    ) -> i32;
    pub(crate) fn _exit(status: i32) -> !;
    pub(crate) fn waitpid(process: i32, status: *mut i32, flags: i32) -> i32;
    pub(crate) fn kill(process: i32, signal: i32) -> i32;
    pub(crate) fn setenv(name: *const u8, value: *const u8, overwrite: i32) -> i32;
    pub(crate) fn unsetenv(name: *const u8) -> i32;
    pub(crate) static mut environ: *const *const u8;
}

pub(crate) unsafe fn start_thread(
    stack_size: usize,
    main: ThreadMain,
    argument: *mut u8,
) -> Result<usize, i32> {
    const LEAST_STACK: usize = 128 * 1024;
    let (mut attributes, mut thread) = ([0; 8], 0);
    let error = unsafe {
        pthread_attr_init(&raw mut attributes);
        pthread_attr_setstacksize(
            &raw mut attributes,
            stack_size.max(LEAST_STACK).saturating_add(super::stack_overflow::SPARE_STACK),
        );
        pthread_create(&raw mut thread, &raw const attributes, main, argument)
    };
    if error == 0 { Ok(thread) } else { Err(error) }
}

/// How many processors this process may run on.
pub(crate) fn processor_count() -> Result<usize, i32> {
    let mut processors = [0u64; 16];
    super::retry(
        || unsafe { sched_getaffinity(0, size_of_val(&processors), &raw mut processors) } as isize,
    )?;
    Ok(processors.iter().map(|bits| bits.count_ones() as usize).sum())
}

pub(crate) fn now(clock: i32) -> Duration {
    let mut time = [0i64; 2];
    unsafe { clock_gettime(clock, &raw mut time) };
    Duration::new(time[0] as u64, time[1] as u32)
}

/// Tells the system, and so a debugger, the first 15 bytes of this thread's name.
pub(crate) fn name_this_thread(name: &str) {
    const SET_NAME: i32 = 15;
    let (mut bytes, len) = ([0u8; 16], name.len().min(15));
    bytes[..len].copy_from_slice(&name.as_bytes()[..len]);
    unsafe { prctl(SET_NAME, bytes.as_ptr()) };
}

/// Has Linux kill this process when the thread that started it ends.
pub(crate) fn die_with_parent() {
    const SET_PARENT_DEATH_SIGNAL: i32 = 1;
    const KILL: usize = 9;
    // SAFETY: this request takes its argument as a number, and reads no memory.
    unsafe { prctl(SET_PARENT_DEATH_SIGNAL, KILL as *const u8) };
}
