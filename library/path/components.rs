//! The parts of a path. Doubled slashes, a final slash, and any `.` but a leading one mean nothing.

use super::{Path, PathBuf};
use crate::ffi::OsStr;
use crate::fmt;
use crate::iter::FusedIterator;

/// One part of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component<'a> {
    /// A drive letter or the like, which no path on Linux has.
    Prefix(PrefixComponent<'a>),
    RootDir,
    CurDir,
    ParentDir,
    Normal(&'a OsStr),
}

/// The start of a path on Windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefixComponent<'a>(Prefix<'a>, &'a OsStr);

impl<'a> PrefixComponent<'a> {
    /// What it means.
    pub fn kind(&self) -> Prefix<'a> {
        self.0
    }

    /// How it is written.
    pub fn as_os_str(&self) -> &'a OsStr {
        self.1
    }
}

/// The ways in which a path on Windows can start. Portable programs match on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prefix<'a> {
    Verbatim(&'a OsStr),
    VerbatimUNC(&'a OsStr, &'a OsStr),
    VerbatimDisk(u8),
    DeviceNS(&'a OsStr),
    UNC(&'a OsStr, &'a OsStr),
    Disk(u8),
}

impl Prefix<'_> {
    /// Whether the rest of the path is taken as it is written.
    pub fn is_verbatim(&self) -> bool {
        matches!(self, Self::Verbatim(_) | Self::VerbatimUNC(..) | Self::VerbatimDisk(_))
    }
}

impl<'a> Component<'a> {
    /// The part as it is written.
    pub fn as_os_str(self) -> &'a OsStr {
        match self {
            Component::RootDir => OsStr::new("/"),
            Component::CurDir => OsStr::new("."),
            Component::ParentDir => OsStr::new(".."),
            Component::Normal(name) | Component::Prefix(PrefixComponent(_, name)) => name,
        }
    }

    /// What lies between two slashes, unless it means nothing.
    fn parse(name: &'a [u8]) -> Option<Self> {
        match name {
            [] | [b'.'] => None,
            [b'.', b'.'] => Some(Component::ParentDir),
            _ => Some(Component::Normal(OsStr::from_raw_bytes(name))),
        }
    }
}

crate::ffi::lend_as!(OsStr: Component<'_> => |part| &part.as_os_str().0);
crate::ffi::lend_as!(Path: Component<'_> => |part| &part.as_os_str().0);

/// The parts of a path, in order.
#[derive(Clone)]
pub struct Components<'a> {
    rest: &'a [u8],
    /// A leading `/` or `.`, while it is still the first byte of `rest`.
    lead: Option<Component<'a>>,
}

impl<'a> Components<'a> {
    pub(super) fn new(rest: &'a [u8]) -> Self {
        let lead = match rest {
            [b'/', ..] => Some(Component::RootDir),
            [b'.'] | [b'.', b'/', ..] => Some(Component::CurDir),
            _ => None,
        };
        Components { rest, lead }
    }

    /// The first name, and what follows its slash.
    fn split_first(&self) -> (&'a [u8], &'a [u8]) {
        let rest = self.rest;
        match rest.iter().position(|&byte| byte == b'/') {
            Some(slash) => (&rest[..slash], &rest[slash + 1..]),
            None => (rest, &[]),
        }
    }

    /// The last name and what comes before its slash, unless only the lead is left.
    fn split_last(&self) -> Option<(&'a [u8], &'a [u8])> {
        let (rest, start) = (self.rest, self.lead.is_some() as usize);
        match rest[start..].iter().rposition(|&byte| byte == b'/') {
            Some(slash) => Some((&rest[start + slash + 1..], &rest[..start + slash])),
            None => (rest.len() > start).then(|| (&rest[start..], &rest[..start])),
        }
    }

    /// The parts that are left, as a path.
    pub fn as_path(&self) -> &'a Path {
        let mut left = self.clone();
        while left.lead.is_none()
            && !left.rest.is_empty()
            && Component::parse(left.split_first().0).is_none()
        {
            left.rest = left.split_first().1;
        }
        while let Some((name, rest)) = left.split_last()
            && Component::parse(name).is_none()
        {
            left.rest = rest;
        }
        Path::from_raw_bytes(left.rest)
    }
}

impl<'a> Iterator for Components<'a> {
    type Item = Component<'a>;

    fn next(&mut self) -> Option<Component<'a>> {
        if self.lead.is_some() {
            self.rest = &self.rest[1..];
            return self.lead.take();
        }
        while !self.rest.is_empty() {
            let (name, rest) = self.split_first();
            self.rest = rest;
            if let Some(component) = Component::parse(name) {
                return Some(component);
            }
        }
        None
    }
}

impl<'a> DoubleEndedIterator for Components<'a> {
    fn next_back(&mut self) -> Option<Component<'a>> {
        while let Some((name, rest)) = self.split_last() {
            self.rest = rest;
            if let Some(component) = Component::parse(name) {
                return Some(component);
            }
        }
        self.next()
    }
}

impl FusedIterator for Components<'_> {}

crate::ffi::lend_as!(Path: Components<'_>, Iter<'_> => |parts| &parts.as_path().0);
crate::ffi::lend_as!(OsStr: Components<'_>, Iter<'_> => |parts| &parts.as_path().0);

impl PartialEq for Components<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.as_path() == other.as_path()
    }
}

impl Eq for Components<'_> {}

impl PartialOrd for Components<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<crate::cmp::Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for Components<'_> {
    fn cmp(&self, other: &Self) -> crate::cmp::Ordering {
        Iterator::cmp(self.clone(), other.clone())
    }
}

impl fmt::Debug for Components<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Components").field(&Vec::from_iter(self.clone())).finish()
    }
}

/// The parts of a path, as they are written.
#[derive(Clone, Debug)]
pub struct Iter<'a>(pub(super) Components<'a>);

impl<'a> Iter<'a> {
    /// The parts that are left, as a path.
    pub fn as_path(&self) -> &'a Path {
        self.0.as_path()
    }
}

impl FusedIterator for Iter<'_> {}

impl<'a> Iterator for Iter<'a> {
    type Item = &'a OsStr;

    fn next(&mut self) -> Option<&'a OsStr> {
        Some(self.0.next()?.as_os_str())
    }
}

impl<'a> DoubleEndedIterator for Iter<'a> {
    fn next_back(&mut self) -> Option<&'a OsStr> {
        Some(self.0.next_back()?.as_os_str())
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a OsStr;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

impl<'a> IntoIterator for &'a PathBuf {
    type Item = &'a OsStr;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

/// A path, its parent, and so on.
#[derive(Clone, Copy, Debug)]
pub struct Ancestors<'a>(pub(super) Option<&'a Path>);

impl<'a> Iterator for Ancestors<'a> {
    type Item = &'a Path;

    fn next(&mut self) -> Option<&'a Path> {
        let path = self.0?;
        self.0 = path.parent();
        Some(path)
    }
}

impl FusedIterator for Ancestors<'_> {}
