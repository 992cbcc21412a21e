//! Brings the rows of a profile of version 1 up to date.
//!
//! They name a function, and the shape of its graph, by a hash that depends on the host. A hash
//! cannot be undone. So this computes the old one for each function of the crate, and sees which
//! rows it finds.

use std::hash::{BuildHasher, Hash};

use base::{CrateType, DefId, HashMap};
use mir::MirQueries;
use mir::profile::{Profile, RowId, add_row, shape};
use query::Cx;

use crate::Config;

pub(super) fn migrate(cx: &Cx, profile: &mut Profile, crate_number: u32) {
    if profile.rows_of_version_1.is_empty() {
        return;
    }
    let by_old_hash = |&def: &DefId| (old_hash(&path_hash(def, crate_number)), def);
    let functions: HashMap<u64, DefId> = cx.mir_bodies().iter().map(by_old_hash).collect();

    for (old, counts) in std::mem::take(&mut profile.rows_of_version_1) {
        // The other rows are those of other crates.
        let Some(&def) = functions.get(&old.function) else { continue };
        let body = cx.optimized_mir(def);
        let today = RowId::of(&body);
        // A row that was counted on a different graph keeps its shape, and so still gets a warning.
        let is_same_graph = old.shape == old_hash(&shape(&body));
        let shape = if is_same_graph { today.shape } else { old.shape };
        add_row(&mut profile.rows, RowId { function: today.function, shape, ..old }, &counts);
    }
}

/// The number that the root of this crate had.
pub(super) fn crate_number(config: &Config) -> u32 {
    match config.crate_type() {
        CrateType::Executable => 0,
        CrateType::Library => old_hash(&config.metadata) as u32 | 1,
    }
}

/// A path was hashed as the hash of its parent, that of its name, and its number.
fn path_hash(def: DefId, crate_number: u32) -> u64 {
    let parent = def.parent().map(|parent| path_hash(parent, crate_number));
    let number = if parent.is_some() { def.number() } else { crate_number };
    old_hash(&(parent, old_hash(&def.name().as_str()), number))
}

fn old_hash(value: &impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
