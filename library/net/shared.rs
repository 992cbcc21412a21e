//! The methods that several types of socket share. Each type is a struct around an `OwnedFd`.

/// What every socket has. `$address` makes an `$Address` of the system's form, or fails.
macro_rules! socket {
    ($(#[$doc:meta])* $Socket:ident, $Address:ty, $address:path $(, $peer:ident)?) => {
        $(#[$doc])*
        pub struct $Socket($crate::os::fd::OwnedFd);

        $crate::os::fd::owns_descriptor!($Socket, 0);

        impl $crate::os::fd::FromRawFd for $Socket {
            #[inline]
            unsafe fn from_raw_fd(fd: $crate::os::fd::RawFd) -> Self {
                $Socket(unsafe { $crate::os::fd::FromRawFd::from_raw_fd(fd) })
            }
        }

        impl $Socket {
            /// The address of this end.
            pub fn local_addr(&self) -> io::Result<$Address> {
                $address(calls::local_address(&self.0)?)
            }

            $(/// The address of the other end.
            pub fn $peer(&self) -> io::Result<$Address> {
                $address(calls::peer_address(&self.0)?)
            })?

            /// A second handle to the same socket.
            pub fn try_clone(&self) -> io::Result<$Socket> {
                self.0.try_clone().map($Socket)
            }

            /// Makes a call that would wait fail with `WouldBlock`.
            pub fn set_nonblocking(&self, is_on: bool) -> io::Result<()> {
                calls::set_nonblocking(&self.0, is_on)
            }

            /// A failure that no call has reported yet. The socket then forgets it.
            pub fn take_error(&self) -> io::Result<Option<io::Error>> {
                calls::take_error(&self.0)
            }
        }

        impl $crate::fmt::Debug for $Socket {
            fn fmt(&self, f: &mut $crate::fmt::Formatter<'_>) -> $crate::fmt::Result {
                let mut fields = f.debug_struct(stringify!($Socket));
                if let Ok(address) = self.local_addr() {
                    fields.field("addr", &address);
                }
                $(if let Ok(address) = self.$peer() {
                    fields.field("peer", &address);
                })?
                fields.field("fd", &$crate::os::fd::AsRawFd::as_raw_fd(self)).finish()
            }
        }
    };
}

/// The pair of methods that read and change each setting.
macro_rules! settings {
    (timeouts) => {
        $crate::net::shared::settings! {
            /// How long a read may wait.
            timeout read_timeout set_read_timeout READ_TIMEOUT
        }
        $crate::net::shared::settings! {
            /// How long a write may wait.
            timeout write_timeout set_write_timeout WRITE_TIMEOUT
        }
    };
    ($(#[$doc:meta])* timeout $get:ident $set:ident $SETTING:ident) => {
        $(#[$doc])*
        pub fn $get(&self) -> io::Result<Option<$crate::time::Duration>> {
            calls::timeout(&self.0, system::$SETTING)
        }

        /// Changes that limit. `None` removes it, and zero is an error.
        pub fn $set(&self, limit: Option<$crate::time::Duration>) -> io::Result<()> {
            calls::set_timeout(&self.0, system::$SETTING, limit)
        }
    };
    ($(#[$doc:meta])* switch $get:ident $set:ident $SETTING:ident) => {
        $(#[$doc])*
        pub fn $get(&self) -> io::Result<bool> {
            Ok(calls::get::<i32>(&self.0, system::$SETTING)? != 0)
        }

        /// Turns that on or off.
        pub fn $set(&self, is_on: bool) -> io::Result<()> {
            calls::set(&self.0, system::$SETTING, is_on as i32)
        }
    };
    ($(#[$doc:meta])* number $get:ident $set:ident $SETTING:ident) => {
        $(#[$doc])*
        pub fn $get(&self) -> io::Result<u32> {
            calls::get(&self.0, system::$SETTING)
        }

        /// Changes that number.
        pub fn $set(&self, number: u32) -> io::Result<()> {
            calls::set(&self.0, system::$SETTING, number)
        }
    };
}

/// `Read` and `Write`, for a connection or a reference to one.
macro_rules! byte_stream {
    ($($Stream:ty),*) => {$(
        impl io::Read for $Stream {
            #[inline]
            fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
                calls::receive(&self.0, buffer, 0)
            }

            $crate::io::all_buffers!(read);
        }

        $crate::io::unbuffered!($Stream, |stream, bytes| calls::send(&stream.0, bytes, None));
    )*};
}

/// The iterator over a listener's connections.
macro_rules! incoming {
    ($Listener:ident, $Stream:ident) => {
        /// Accepts one connection after another, and never ends.
        #[derive(Debug)]
        pub struct Incoming<'a> {
            listener: &'a $Listener,
        }

        impl $Listener {
            /// The connections, as they come.
            pub fn incoming(&self) -> Incoming<'_> {
                Incoming { listener: self }
            }
        }

        impl Iterator for Incoming<'_> {
            type Item = io::Result<$Stream>;

            fn next(&mut self) -> Option<io::Result<$Stream>> {
                Some(self.listener.accept().map(|(stream, _)| stream))
            }
        }
    };
}

pub(crate) use {byte_stream, incoming, settings, socket};
