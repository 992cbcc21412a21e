//! A discrete-event simulation of a bank, set up by a typestate builder.
use std::collections::{BinaryHeap, VecDeque};
use std::{cmp::Ordering, marker::PhantomData, ops::ControlFlow, time::Duration};
struct Missing;
struct Given;
#[must_use]
struct Builder<Tellers = Missing> {
    tellers: usize,
    patience: Option<Duration>,
    state: PhantomData<Tellers>,
}
impl Builder {
    const fn new() -> Self {
        Builder { tellers: 0, patience: None, state: PhantomData }
    }
    fn tellers(self, tellers: usize) -> Builder<Given> {
        Builder { tellers, patience: self.patience, state: PhantomData }
    }
}
impl<T> Builder<T> {
    fn patience(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { patience: limit.into(), ..self }
    }
}
impl Builder<Given> {
    fn open(self) -> Bank {
        Bank { idle: (0..self.tellers).rev().collect(), patience: self.patience, ..Bank::default() }
    }
}
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Done { teller: usize },
    Arrive(char),
    GiveUp(char),
    Close,
}
#[derive(PartialEq, Eq)]
struct Timed<E>(Duration, E);
impl<E: Ord> Ord for Timed<E> {
    fn cmp(&self, o: &Self) -> Ordering {
        (self.0, &self.1).cmp(&(o.0, &o.1)).reverse()
    }
}
impl<E: Ord> PartialOrd for Timed<E> {
    fn partial_cmp(&self, o: &Self) -> Option<Ordering> {
        self.cmp(o).into()
    }
}
trait Model: Sized {
    type Event: Ord;
    type Report;
    fn handle(
        &mut self,
        now: Duration,
        event: Self::Event,
        later: &mut impl FnMut(Duration, Self::Event),
    ) -> ControlFlow<Self::Report>;
    fn simulate(
        mut self,
        start: impl IntoIterator<Item = (Duration, Self::Event)>,
    ) -> ControlFlow<Self::Report> {
        let mut agenda: BinaryHeap<_> = start.into_iter().map(|(t, e)| Timed(t, e)).collect();
        while let Some(Timed(now, event)) = agenda.pop() {
            self.handle(now, event, &mut |delay, e| agenda.push(Timed(now + delay, e)))?;
        }
        ControlFlow::Continue(())
    }
}
#[derive(Default)]
struct Bank {
    idle: Vec<usize>,
    line: VecDeque<(char, Duration)>,
    patience: Option<Duration>,
    waits: Vec<Duration>,
    lost: String,
}
impl Model for Bank {
    type Event = Event;
    type Report = (Vec<Duration>, String);
    fn handle(
        &mut self,
        now: Duration,
        event: Event,
        later: &mut impl FnMut(Duration, Event),
    ) -> ControlFlow<Self::Report> {
        match event {
            Event::Arrive(who) => {
                self.line.push_back((who, now));
                if let Some(limit) = self.patience {
                    later(limit, Event::GiveUp(who))
                }
            }
            Event::Done { teller } => self.idle.push(teller),
            Event::GiveUp(who) => self.lost.extend(
                self.line
                    .iter()
                    .position(|&(c, _)| c == who)
                    .and_then(|i| self.line.remove(i))
                    .map(|(c, _)| c),
            ),
            Event::Close => {
                return ControlFlow::Break((self.waits.split_off(0), self.lost.clone()));
            }
        }
        while !self.idle.is_empty()
            && let Some((who, since)) = self.line.pop_front()
        {
            self.waits.push(now - since);
            later(
                Duration::from_millis(1250) * (who as u32 % 5 + 1),
                Event::Done { teller: self.idle.pop().unwrap() },
            );
        }
        ControlFlow::Continue(())
    }
}
fn main() {
    for (tellers, patience) in [(1, None), (1, Some(Duration::from_secs(4))), (3, None)] {
        let arrivals = ('a'..='j')
            .zip((0..).step_by(900))
            .map(|(who, t)| (Duration::from_millis(t), Event::Arrive(who)));
        let (mut waits, lost) = Builder::new()
            .patience(patience)
            .tellers(tellers)
            .open()
            .simulate(arrivals.chain([(Duration::new(60, 0), Event::Close)]))
            .break_value()
            .unwrap();
        waits.sort_by_key(|&w| std::cmp::Reverse(w));
        let mean = waits.iter().sum::<Duration>() / waits.len() as u32;
        let spread = waits
            .iter()
            .map(|w| (w.as_secs_f32() - mean.as_secs_f32()).powi(2))
            .sum::<f32>()
            .sqrt();
        println!(
            "{tellers} tellers: worst {:?}, mean {mean:.2?}, spread {spread:06.2}, lost {lost:?}",
            &waits[..2]
        );
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_bank_that_never_closes_has_no_report() {
        assert!(Builder::new().tellers(1).open().simulate(None).is_continue());
    }
}
