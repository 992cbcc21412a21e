//! Branches may meet in a third type. But a loop's first value decides its variable's type.

fn start() {}

unsafe fn stop() {}

fn branches(is_running: bool) {
    let action = if is_running { stop } else { start };
    action(); //~ E0133
}

fn breaks(is_running: bool) {
    let _action = loop { //~ E0308
        if is_running {
            break stop;
        }
        break start;
    };
}

fn main() {}
