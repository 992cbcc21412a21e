//! Finds what there is to draw: the variables, and then whatever their pointers lead to.
//!
//! A block of the heap has no type. It gets one from a pointer to it, so the pointers that own a
//! block are followed first: a `Vec` knows all of its elements, and a `&T` into it only one.

use std::collections::VecDeque;

use base::{HirId, Origin, counted};
use types::{Whereabouts, written_text};

use super::calls;
use super::targets::within;
use super::values::{Extent, Pointer, Reader, Shown, Sign};
use crate::globals::type_of_static;
use crate::machine::Machine;
use crate::memory::{Allocation, Kind};
use crate::places::Place;
use crate::watching::{SourceLine, Waiting};

/// How much one picture has room for.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// Of one thread.
    pub calls: usize,
    pub temporaries: bool,
    blocks: usize,
    elements: u64,
    values: u32,
}

const USUAL: Room = Room { calls: 8, temporaries: false, blocks: 32, elements: 10, values: 2_000 };
const UNFOLDED: Room =
    Room { calls: 200, temporaries: true, blocks: 1_000, elements: 200, values: 20_000 };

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
    /// The extents of the roots so far.
    known: Vec<Extent>,
    owners: VecDeque<Pointer>,
    other_pointers: VecDeque<Pointer>,
    elsewhere: Vec<Root>,
    statics: Vec<Root>,
    heap: Vec<Root>,
    has_more_blocks: bool,
}

pub(super) fn find(machine: &mut Machine, waiting: &Waiting, shows_all: bool) -> Vec<Section> {
    let room = if shows_all { UNFOLDED } else { USUAL };
    let reader = Reader {
        machine,
        waiting,
        lost: Vec::new(),
        most_elements: room.elements,
        values_left: room.values,
    };
    let mut search = Search {
        reader,
        room,
        known: Vec::new(),
        owners: VecDeque::new(),
        other_pointers: VecDeque::new(),
        elsewhere: Vec::new(),
        statics: Vec::new(),
        heap: Vec::new(),
        has_more_blocks: false,
    };

    let mut sections = calls::sections(&mut search.reader, room);
    for variable in sections.iter().flat_map(|section| &section.roots) {
        search.note(&variable.shown);
    }
    search.add_own_statics();
    search.follow_pointers();
    sections.extend(search.into_sections());
    sections
}

impl Search<'_, '_> {
    /// Those that the program has mentioned so far.
    fn add_own_statics(&mut self) {
        let cx = self.reader.machine.cx;
        let mut found = Vec::new();
        for allocation in self.reader.machine.memory.live() {
            if let Kind::Static(def) = allocation.kind
                && cx.is_local(def)
                && self.reader.machine.loaded_statics.contains(&def)
                && Whereabouts::of(cx, HirId::of_owner(def)).is_written()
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
    fn note(&mut self, root: &Shown) {
        self.known.push(root.extent);
        for pointer in root.pointers().into_iter().cloned() {
            if pointer.sign == Sign::Owner {
                self.owners.push_back(pointer);
            } else {
                self.other_pointers.push_back(pointer);
            }
        }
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
        let is_readable =
            self.reader.machine.memory.bytes(pointer.target.pointer, extent.size).is_ok();
        if self.known.iter().any(is_known) || !is_readable {
            return;
        }
        if self.heap.len() + self.elsewhere.len() >= self.room.blocks {
            self.has_more_blocks = true;
            return;
        }

        // A part that was drawn before its whole would be drawn twice.
        if pointer.sign != Sign::Owner
            && let Some(whole) = self.take_pointer_around(extent)
        {
            self.follow(whole);
            self.follow(pointer);
        } else {
            self.add_root(&pointer, extent);
        }
    }

    /// Of the pointers that wait, the one with the largest target that has `part` inside.
    fn take_pointer_around(&mut self, part: Extent) -> Option<Pointer> {
        let extents = self.other_pointers.iter().map(|other| self.reader.extent(other.target));
        let wholes =
            extents.enumerate().filter(|(_, whole)| whole.size > part.size && whole.contains(part));
        let (position, _) = wholes.max_by_key(|(_, whole)| whole.size)?;
        self.other_pointers.remove(position)
    }

    fn add_root(&mut self, pointer: &Pointer, extent: Extent) {
        let Ok(allocation) = self.reader.machine.memory.target(pointer.target.pointer) else {
            return;
        };
        let Allocation { kind, made_at: origin, size, .. } = *allocation;
        let Some((name, remark)) = self.title_of(allocation, extent.address) else { return };
        let allocated = (kind == Kind::Heap && !self.has_root_in(allocation)).then_some(size);

        let shown = self.reader.contents(pointer);
        self.note(&shown);
        let root = Root { name, shown, remark, origin, allocated };
        if let Kind::Static(def) = kind {
            self.statics.push(Root { origin: Some(HirId::of_owner(def).into()), ..root });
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
        let line = line.map_or("in the library".to_owned(), |line| line.in_words(cx).to_string());

        match allocation.kind {
            Kind::Local => {
                let text = made_at.and_then(|origin| written_text(cx, origin.node));
                let remark = text.map_or(line.clone(), |text| format!("`{text}`, {line}"));
                Some((format!("@{}", self.elsewhere.len() + 1), remark))
            }
            // A pointer may lead past the elements that the block's owner knows of.
            Kind::Heap if self.has_root_in(allocation) => {
                let block = within(allocation, allocation.address);
                let offset = address - allocation.address;
                Some((format!("{block}+{offset}"), format!("another part of {block}")))
            }
            Kind::Heap => {
                let remark = format!("{}, {line}", counted(allocation.size, "byte"));
                Some((within(allocation, address), remark))
            }
            Kind::Static(_) => Some((within(allocation, address), String::new())),
            Kind::System
            | Kind::Constant(_)
            | Kind::Function(_)
            | Kind::CFunction(_)
            | Kind::VTable(..) => None,
        }
    }

    fn has_root_in(&self, block: &Allocation) -> bool {
        let addresses = block.address..block.address + block.size;
        self.heap.iter().any(|root| addresses.contains(&root.shown.extent.address))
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
