//! Channels with many senders and one receiver: a queue behind a mutex.

use super::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use crate::cell::Cell;
use crate::collections::VecDeque;
use crate::error::{Error, plain_error};
use crate::marker::PhantomData;
use crate::time::Duration;
use crate::{fmt, mem};

struct Queue<T> {
    messages: VecDeque<T>,
    /// How many messages have ever been taken out.
    received: usize,
    senders: usize,
    has_receiver: bool,
    is_receiver_waiting: bool,
}

struct Channel<T> {
    queue: Mutex<Queue<T>>,
    bound: usize,
    has_news: Condvar,
    has_room: Condvar,
}

impl<T> Channel<T> {
    fn lock(&self) -> MutexGuard<'_, Queue<T>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_room<'a>(
        &self,
        queue: MutexGuard<'a, Queue<T>>,
        is_blocked: impl Fn(&Queue<T>) -> bool,
    ) -> MutexGuard<'a, Queue<T>> {
        self.has_room
            .wait_while(queue, |queue| queue.has_receiver && is_blocked(queue))
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, queue: &mut Queue<T>, message: T) {
        queue.messages.push_back(message);
        self.has_news.notify_one();
    }
}

/// A channel that holds any number of messages.
pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let (SyncSender(sender), receiver) = sync_channel(usize::MAX);
    (sender, receiver)
}

/// A channel whose senders wait while it holds `bound` messages. With zero, each waits for the
/// receiver.
pub fn sync_channel<T>(bound: usize) -> (SyncSender<T>, Receiver<T>) {
    let queue = Queue {
        messages: VecDeque::new(),
        received: 0,
        senders: 1,
        has_receiver: true,
        is_receiver_waiting: false,
    };
    let channel = Arc::new(Channel {
        queue: Mutex::new(queue),
        bound,
        has_news: Condvar::new(),
        has_room: Condvar::new(),
    });
    (SyncSender(Sender(Arc::clone(&channel))), Receiver(channel, PhantomData))
}

/// The sending end of a `channel`.
pub struct Sender<T>(Arc<Channel<T>>);

impl<T> Sender<T> {
    /// Queues `message`, or hands it back if the receiver is gone.
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        let channel = &*self.0;
        let mut queue = channel
            .wait_for_room(channel.lock(), |queue| queue.messages.len() >= channel.bound.max(1));
        if !queue.has_receiver {
            return Err(SendError(message));
        }
        channel.push(&mut queue, message);
        if channel.bound > 0 {
            return Ok(());
        }
        let received = queue.received;
        let mut queue = channel.wait_for_room(queue, |queue| queue.received == received);
        if queue.received != received {
            return Ok(());
        }
        queue.messages.pop_back().map_or(Ok(()), |message| Err(SendError(message)))
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        self.0.lock().senders += 1;
        Sender(Arc::clone(&self.0))
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.0.lock().senders -= 1;
        self.0.has_news.notify_one();
    }
}

/// The sending end of a `sync_channel`.
pub struct SyncSender<T>(Sender<T>);

impl<T> SyncSender<T> {
    /// Waits for room and queues `message`, or hands it back if the receiver is gone.
    pub fn send(&self, message: T) -> Result<(), SendError<T>> {
        self.0.send(message)
    }

    /// Like `send`, without waiting.
    pub fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        let channel = &*self.0.0;
        let mut queue = channel.lock();
        if !queue.has_receiver {
            return Err(TrySendError::Disconnected(message));
        }
        if queue.messages.len() >= channel.bound.max(queue.is_receiver_waiting as usize) {
            return Err(TrySendError::Full(message));
        }
        channel.push(&mut queue, message);
        Ok(())
    }
}

impl<T> Clone for SyncSender<T> {
    fn clone(&self) -> Self {
        SyncSender(self.0.clone())
    }
}

/// The receiving end of a channel. The `Cell` keeps it from being shared between threads.
pub struct Receiver<T>(Arc<Channel<T>>, PhantomData<Cell<()>>);

impl<T> crate::panic::RefUnwindSafe for Receiver<T> {}

impl<T> Receiver<T> {
    /// Waits for a message. It fails once the queue is empty and every sender is gone.
    pub fn recv(&self) -> Result<T, RecvError> {
        self.receive(None).map_err(|_| RecvError)
    }

    /// Like `recv`, without waiting.
    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        self.take(&mut self.0.lock())
    }

    /// Like `recv`, for no longer than `limit`.
    pub fn recv_timeout(&self, limit: Duration) -> Result<T, RecvTimeoutError> {
        self.receive(Some(limit)).map_err(|error| match error {
            TryRecvError::Empty => RecvTimeoutError::Timeout,
            TryRecvError::Disconnected => RecvTimeoutError::Disconnected,
        })
    }

    /// Each message, until every sender is gone.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self)
    }

    /// The messages that are already there.
    pub fn try_iter(&self) -> TryIter<'_, T> {
        TryIter(self)
    }

    fn receive(&self, limit: Option<Duration>) -> Result<T, TryRecvError> {
        let is_quiet = |queue: &mut Queue<T>| queue.messages.is_empty() && queue.senders > 0;
        let (mut queue, has_news) = (self.0.lock(), &self.0.has_news);
        queue.is_receiver_waiting = true;
        let mut queue = match limit {
            Some(limit) => {
                has_news
                    .wait_timeout_while(queue, limit, is_quiet)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0
            }
            None => has_news.wait_while(queue, is_quiet).unwrap_or_else(PoisonError::into_inner),
        };
        queue.is_receiver_waiting = false;
        self.take(&mut queue)
    }

    fn take(&self, queue: &mut Queue<T>) -> Result<T, TryRecvError> {
        let failure =
            if queue.senders == 0 { TryRecvError::Disconnected } else { TryRecvError::Empty };
        let message = queue.messages.pop_front().ok_or(failure)?;
        queue.received += 1;
        self.0.has_room.notify_all();
        Ok(message)
    }
}

impl<T> Drop for Receiver<T> {
    /// Unread messages are dropped outside the lock. With no bound to spare, a sender takes its
    /// own back.
    fn drop(&mut self) {
        let mut queue = self.0.lock();
        queue.has_receiver = false;
        let _unread = (self.0.bound > 0).then(|| mem::take(&mut queue.messages));
        drop(queue);
        self.0.has_room.notify_all();
    }
}

/// The messages of a borrowed receiver.
#[derive(Debug)]
pub struct Iter<'a, T>(&'a Receiver<T>);

/// The messages that a receiver already has.
#[derive(Debug)]
pub struct TryIter<'a, T>(&'a Receiver<T>);

/// The messages of an owned receiver.
#[derive(Debug)]
pub struct IntoIter<T>(Receiver<T>);

impl<T> Iterator for Iter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl<T> Iterator for TryIter<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.try_recv().ok()
    }
}

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.recv().ok()
    }
}

impl<'a, T> IntoIterator for &'a Receiver<T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        Iter(self)
    }
}

impl<T> IntoIterator for Receiver<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self)
    }
}

/// The receiver is gone. This holds the message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SendError<T>(pub T);

/// Why `try_send` handed the message back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TrySendError<T> {
    Full(T),
    Disconnected(T),
}

/// Every sender is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecvError;

/// Why `try_recv` had no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryRecvError {
    Empty,
    Disconnected,
}

/// Why `recv_timeout` had no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecvTimeoutError {
    Timeout,
    Disconnected,
}

/// Implements a formatting trait that picks one of some fixed texts.
macro_rules! texts {
    ($($Trait:ident for $Type:ident $(<$T:ident>)? { $($case:pat => $text:expr),* })*) => {$(
        impl $(<$T>)? fmt::$Trait for $Type $(<$T>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $($case => $text),* })
            }
        }
    )*};
}

texts! {
    Debug for Sender<T> { _ => "Sender { .. }" }
    Debug for SyncSender<T> { _ => "SyncSender { .. }" }
    Debug for Receiver<T> { _ => "Receiver { .. }" }
    Debug for SendError<T> { _ => "SendError { .. }" }
    Debug for TrySendError<T> {
        Self::Full(_) => "TrySendError::Full(..)",
        Self::Disconnected(_) => "TrySendError::Disconnected(..)"
    }
    Display for SendError<T> { _ => "sending on a closed channel" }
    Display for TrySendError<T> {
        Self::Full(_) => "sending on a full channel",
        Self::Disconnected(_) => "sending on a closed channel"
    }
    Display for TryRecvError {
        Self::Empty => "receiving on an empty channel",
        Self::Disconnected => "receiving on a closed channel"
    }
    Display for RecvTimeoutError {
        Self::Timeout => "timed out waiting on channel",
        Self::Disconnected => "channel is empty and sending half is closed"
    }
}

plain_error!(RecvError, "receiving on a closed channel");
impl<T> Error for SendError<T> {}
impl<T> Error for TrySendError<T> {}
impl Error for TryRecvError {}
impl Error for RecvTimeoutError {}

impl<T> From<SendError<T>> for TrySendError<T> {
    fn from(SendError(message): SendError<T>) -> Self {
        TrySendError::Disconnected(message)
    }
}

impl From<RecvError> for TryRecvError {
    fn from(_: RecvError) -> Self {
        TryRecvError::Disconnected
    }
}

impl From<RecvError> for RecvTimeoutError {
    fn from(_: RecvError) -> Self {
        RecvTimeoutError::Disconnected
    }
}
