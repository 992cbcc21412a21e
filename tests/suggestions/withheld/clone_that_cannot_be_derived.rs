struct Log(std::fs::File);
fn close(log: Log) {
    drop(log);
    drop(log);
}

fn main() {}
