//@ flags: --edition 2021

fn converts(_: impl TryFrom<u8>) {}
fn waits(_: impl Future) {} //~ E0405

fn main() {}
