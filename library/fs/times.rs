//! Changing when a file is said to have been read and written.

use super::{File, checked};
use crate::io;
use crate::os::fd::AsRawFd;
use crate::sys::files;
use crate::time::SystemTime;

/// The times to give a file. One that is not set stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileTimes {
    accessed: Option<SystemTime>,
    modified: Option<SystemTime>,
}

impl FileTimes {
    /// Changes neither time.
    pub fn new() -> FileTimes {
        FileTimes::default()
    }

    /// Sets when it was last read.
    pub fn set_accessed(self, time: SystemTime) -> FileTimes {
        FileTimes { accessed: Some(time), ..self }
    }

    /// Sets when it was last written.
    pub fn set_modified(self, time: SystemTime) -> FileTimes {
        FileTimes { modified: Some(time), ..self }
    }
}

impl File {
    /// Changes the file's times.
    #[inline]
    pub fn set_times(&self, times: FileTimes) -> io::Result<()> {
        let for_system =
            |time: Option<SystemTime>| time.map_or(files::SAME_TIME, SystemTime::to_unix);
        let times = [for_system(times.accessed), for_system(times.modified)];
        checked(|| unsafe { files::futimens(self.as_raw_fd(), &times) as isize }).map(drop)
    }

    /// Changes when the file was last written.
    #[inline]
    pub fn set_modified(&self, time: SystemTime) -> io::Result<()> {
        self.set_times(FileTimes::new().set_modified(time))
    }
}
