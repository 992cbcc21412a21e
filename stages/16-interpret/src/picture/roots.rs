//! Finds what there is to draw: the variables of each call, and then whatever they point at.
//!
//! A block of the heap has no type. It gets one from a pointer to it, so the pointers that own a
//! block are followed first: a `Vec` knows all of its elements, and a `&T` into it only one.

use std::collections::VecDeque;

use base::{Origin, counted};
use mir::{BodyKind, BodyPrinter, Local, RETURN_PLACE};
use types::{LayoutQueries, Whereabouts, written_text};

use super::values::{Extent, Form, Pointer, Reader, Shown, Sign};
use crate::globals::type_of_static;
use crate::machine::{Fallible, Frame, Machine};
use crate::memory::{Allocation, Kind};
use crate::places::Place;
use crate::watching::{Holding, Notes, SourceLine};

/// How much one picture has room for.
#[derive(Clone, Copy)]
struct Room {
    /// Of one thread.
    calls: usize,
    blocks: usize,
    elements: u64,
    values: u32,
}

const USUAL: Room = Room { calls: 8, blocks: 24, elements: 10, values: 2_000 };
const UNFOLDED: Room = Room { calls: 200, blocks: 1_000, elements: 200, values: 50_000 };

/// A call, the heap, or the like.
#[derive(Default)]
pub(super) struct Section {
    pub title: String,
    /// Where a call has got to.
    pub origin: Option<Origin>,
    pub remark: String,
    pub roots: Vec<Root>,
    /// What is left out after the roots.
    pub folded: Vec<String>,
}

/// A value that is no part of another.
pub(super) struct Root {
    pub name: String,
    pub shown: Shown,
    pub remark: String,
    pub origin: Option<Origin>,
    /// For a block of the heap, its size.
    pub allocated: Option<u64>,
}

struct Search<'m, 'a> {
    reader: Reader<'m, 'a>,
    room: Room,
    shows_all: bool,
    /// The extents of the roots so far.
    known: Vec<Extent>,
    owners: VecDeque<Pointer>,
    other_pointers: VecDeque<Pointer>,
    elsewhere: Vec<Root>,
    statics: Vec<Root>,
    heap: Vec<Root>,
    has_more_blocks: bool,
}

pub(super) fn find(machine: &mut Machine, shows_all: bool) -> Vec<Section> {
    let room = if shows_all { UNFOLDED } else { USUAL };
    let threads = calls_by_thread(machine, room.calls);
    let reader = Reader {
        machine,
        lost: Vec::new(),
        most_elements: room.elements,
        values_left: room.values,
    };
    let mut search = Search {
        reader,
        room,
        shows_all,
        known: Vec::new(),
        owners: VecDeque::new(),
        other_pointers: VecDeque::new(),
        elsewhere: Vec::new(),
        statics: Vec::new(),
        heap: Vec::new(),
        has_more_blocks: false,
    };

    let mut sections = Vec::new();
    for thread in &threads {
        search.add_thread(thread, threads.len() > 1, &mut sections);
    }
    search.add_own_statics();
    search.follow_pointers();
    sections.extend(search.into_sections());
    sections
}

/// The calls of the program's own functions, innermost first.
struct Thread {
    number: u64,
    calls: Vec<Frame>,
    /// So many are left out before the last one.
    skipped: usize,
}

/// The running thread is first.
fn calls_by_thread(machine: &Machine, most: usize) -> Vec<Thread> {
    let mut stacks = Vec::from_iter(machine.other_threads());
    stacks.sort_by_key(|&(number, _)| number);
    stacks.insert(0, (machine.running_thread(), &machine.stack));

    let mut threads = Vec::new();
    for (number, stack) in stacks {
        let is_shown = |call: &&Frame| call.notes.as_ref().is_some_and(|it| !it.is_stepped_over());
        let mut calls: Vec<&Frame> = stack.iter().rev().filter(is_shown).collect();
        let skipped = calls.len().saturating_sub(most);
        if skipped > 0 {
            calls.drain(most - 1..calls.len() - 1);
        }
        if !calls.is_empty() {
            threads.push(Thread { number, calls: calls.into_iter().cloned().collect(), skipped });
        }
    }
    threads
}

impl Search<'_, '_> {
    fn add_thread(&mut self, thread: &Thread, is_one_of_several: bool, out: &mut Vec<Section>) {
        for (position, call) in thread.calls.iter().enumerate() {
            let mut section = self.call(call);
            if is_one_of_several {
                section.remark += &match thread.number {
                    0 => ", main thread".to_owned(),
                    number => format!(", thread {number}"),
                };
            }
            if thread.skipped > 0 && position + 2 == thread.calls.len() {
                section.folded.push(format!("{} further out", counted(thread.skipped, "call")));
            }
            out.push(section);
        }
    }

    fn call(&mut self, frame: &Frame) -> Section {
        let cx = self.reader.machine.cx;
        let notes = frame.notes.as_deref().expect("only watched calls are drawn");
        for &(part, loss) in &notes.lost_parts {
            if let Ok(Some(place)) = self.place_in(frame, part) {
                let extent = self.reader.extent(place);
                self.reader.lost.push((extent, loss));
            }
        }

        let line = SourceLine::of(cx, frame.origin());
        let mut section = Section {
            title: frame.function.name(cx),
            origin: Some(frame.origin()),
            remark: line.map(|line| line.in_words(cx).to_string()).unwrap_or_default(),
            ..Section::default()
        };
        let mut temporaries = 0;
        for local in frame.locals.indices() {
            if let Some(name) = self.variable_name(frame, local) {
                section.roots.extend(self.variable(frame, notes, local, name));
            } else if !self.is_held_temporary(frame, notes, local) {
                continue;
            } else if self.shows_all {
                section.roots.extend(self.temporary(frame, notes, local));
            } else {
                temporaries += 1;
            }
        }
        match temporaries {
            0 => {}
            1 => section.folded.push("1 temporary".to_owned()),
            _ => section.folded.push(format!("{temporaries} temporaries")),
        }
        section
    }

    /// `None` if its local has no memory.
    fn place_in(&mut self, frame: &Frame, place: mir::Place) -> Fallible<Option<Place>> {
        let Some(pointer) = frame.locals[place.local] else { return Ok(None) };
        let whole = Place::new(pointer, frame.function.body.locals[place.local].ty);
        let project = |base, step| self.reader.machine.project(base, step);
        place.projection.iter().try_fold(whole, project).map(Some)
    }

    /// The variables that `for` and `println!` declare count as temporaries.
    fn variable_name(&self, frame: &Frame, local: Local) -> Option<String> {
        let body = &frame.function.body;
        let declaration = &body.locals[local];
        if body.kind == BodyKind::Closure && local == Local::new(1) {
            let closure = declaration.ty.pointee().unwrap_or(declaration.ty);
            let layout = self.reader.machine.cx.layout_of(types::TypingEnv::monomorphic(), closure);
            return layout.is_ok_and(|layout| layout.size > 0).then(|| "captures".to_owned());
        }
        let name = declaration.name?;
        let is_written = Whereabouts::of(self.reader.machine.cx, declaration.origin).is_written();
        is_written.then(|| name.to_string())
    }

    /// `None` if it is not in scope.
    fn variable(
        &mut self,
        frame: &Frame,
        notes: &Notes,
        local: Local,
        name: String,
    ) -> Option<Root> {
        let declaration = &frame.function.body.locals[local];
        let place = frame.locals[local].map(|pointer| Place::new(pointer, declaration.ty));
        let extent = match place {
            Some(place) => self.reader.extent(place),
            None => Extent { address: 0, size: 0, ty: declaration.ty },
        };

        let shown = match notes.locals[local] {
            Holding::AsInMemory => self.reader.read(place?),
            Holding::Lost(loss) => Shown { extent, form: Form::Lost(loss) },
            // The `let` that is running has not yet brought its variable into scope.
            Holding::Declared if self.is_being_declared(frame, declaration.origin) => return None,
            Holding::Declared => Shown { extent, form: Form::Uninitialised },
        };
        let origin = Some(declaration.origin);
        Some(self.note(Root { name, shown, remark: String::new(), origin, allocated: None }))
    }

    fn is_being_declared(&self, frame: &Frame, declaration: Origin) -> bool {
        let cx = self.reader.machine.cx;
        SourceLine::of(cx, declaration) == SourceLine::of(cx, frame.origin())
    }

    fn is_held_temporary(&mut self, frame: &Frame, notes: &Notes, local: Local) -> bool {
        let ty = frame.function.body.locals[local].ty;
        frame.locals[local].is_some()
            && matches!(notes.locals[local], Holding::AsInMemory)
            && self.reader.machine.layout(ty).is_ok_and(|layout| layout.size > 0)
    }

    /// It has the name that it has in MIR.
    fn temporary(&mut self, frame: &Frame, notes: &Notes, local: Local) -> Option<Root> {
        let cx = self.reader.machine.cx;
        let body = &frame.function.body;
        let name = BodyPrinter::new(cx, body).local(local).to_string();
        let origin = body.locals[local].origin;
        let remark = match written_text(cx, origin.node) {
            _ if local == RETURN_PLACE => "the result".to_owned(),
            Some(text) if !body.is_in_signature(local) => format!("for `{text}`"),
            Some(_) | None => Whereabouts::of(cx, origin).to_string(),
        };
        Some(Root { remark, ..self.variable(frame, notes, local, name)? })
    }

    /// Those that the program has mentioned so far.
    fn add_own_statics(&mut self) {
        let cx = self.reader.machine.cx;
        let mut found = Vec::new();
        for allocation in self.reader.machine.memory.live() {
            if let Kind::Static(def) = allocation.kind
                && cx.is_local(def)
                && self.reader.machine.loaded_statics.contains(&def)
                && Whereabouts::of(cx, base::HirId::of_owner(def)).is_written()
            {
                let start = self.reader.machine.globals[&allocation.kind];
                found.push((allocation.address, Place::new(start, type_of_static(cx, def))));
            }
        }
        found.sort_by_key(|&(address, _)| address);
        for (_, target) in found {
            self.follow(Pointer { sign: Sign::Owner, target, alive: None });
        }
    }

    /// Every root passes through here, so that its pointers are followed.
    fn note(&mut self, root: Root) -> Root {
        self.known.push(root.shown.extent);
        for pointer in root.shown.pointers().into_iter().cloned() {
            if pointer.sign == Sign::Owner {
                self.owners.push_back(pointer);
            } else {
                self.other_pointers.push_back(pointer);
            }
        }
        root
    }

    fn follow_pointers(&mut self) {
        while let Some(next) = self.owners.pop_front().or_else(|| self.other_pointers.pop_front()) {
            self.follow(next);
        }
    }

    /// Makes a root of what a pointer points at, unless that is drawn already or cannot be.
    fn follow(&mut self, pointer: Pointer) {
        let extent = self.reader.extent(pointer.target);
        let is_known = |root: &Extent| root.contains(extent) || root.ends_at(extent, pointer.sign);
        let memory = &self.reader.machine.memory;
        let Ok(allocation) = memory.target(pointer.target.pointer) else { return };
        if self.known.iter().any(is_known)
            || memory.bytes(pointer.target.pointer, extent.size).is_err()
        {
            return;
        }
        if self.heap.len() + self.elsewhere.len() >= self.room.blocks {
            self.has_more_blocks = true;
            return;
        }

        let Allocation { kind, made_at: origin, size, .. } = *allocation;
        let Some((name, remark)) = self.title_of(allocation, extent.address) else { return };
        let shown = self.reader.contents(&pointer);
        let allocated = (kind == Kind::Heap).then_some(size);
        let root = self.note(Root { name, shown, remark, origin, allocated });
        if let Kind::Static(def) = kind {
            self.statics.push(Root { origin: Some(base::HirId::of_owner(def).into()), ..root });
        } else if kind == Kind::Local {
            self.elsewhere.push(root);
        } else {
            self.heap.push(root);
        }
    }

    /// The name of a new root, and a remark on it. `None` for what never changes.
    fn title_of(&self, allocation: &Allocation, address: u64) -> Option<(String, String)> {
        let cx = self.reader.machine.cx;
        let made_at = allocation.made_at.filter(|origin| cx.is_local(origin.node.owner));
        let line = made_at.and_then(|origin| SourceLine::of(cx, origin));
        let line = line.map_or("the library's".to_owned(), |line| line.in_words(cx).to_string());

        match allocation.kind {
            Kind::Local => {
                let text = made_at.and_then(|origin| written_text(cx, origin.node));
                let remark = text.map_or(line.clone(), |text| format!("`{text}`, {line}"));
                Some((format!("@{}", self.elsewhere.len() + 1), remark))
            }
            Kind::Heap => {
                let remark = format!("{}, {line}", counted(allocation.size, "byte"));
                Some((super::targets::within(allocation, address), remark))
            }
            Kind::Static(_) => Some((super::targets::within(allocation, address), String::new())),
            Kind::System | Kind::Constant(_) | Kind::Function(_) | Kind::VTable(..) => None,
        }
    }

    fn into_sections(mut self) -> Vec<Section> {
        // Addresses only grow, so this is the order in which the blocks were allocated.
        self.heap.sort_by_key(|block| block.shown.extent.address);
        let section =
            |title: &str, roots| Section { title: title.to_owned(), roots, ..Section::default() };
        let mut heap = section("heap", self.heap);
        if self.has_more_blocks {
            heap.folded.push("more blocks".to_owned());
        }

        let elsewhere = section("elsewhere on the stack", self.elsewhere);
        let mut sections = vec![elsewhere, section("statics", self.statics), heap];
        sections.retain(|section| !section.roots.is_empty());
        sections
    }
}
