fn main() {
    let _count: u32 = "three";
}
