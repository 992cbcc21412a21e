fn crowded(all: &[u64; 16]) -> u64 {
    let &[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = all;
    p ^ o ^ n ^ m ^ l ^ k ^ j ^ i ^ h ^ g ^ f ^ e ^ d ^ c ^ b ^ a
}

fn main() {
    println!("{}", crowded(&[1; 16]));
}
