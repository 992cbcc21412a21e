static mut COUNT: u32 = 0;

fn main() {
    let worker = std::thread::spawn(|| unsafe { COUNT += 1 });
    unsafe { COUNT += 1 };
    worker.join().unwrap();
}
