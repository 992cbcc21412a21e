fn main() {
    let _n = Some(1)?;
}
