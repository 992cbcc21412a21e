//! Programs in; their MIR with only the drops that really run, out.

mod elaboration;
