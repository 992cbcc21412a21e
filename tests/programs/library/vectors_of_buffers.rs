//! Vectored reading and writing, and seeking through wrappers.

use std::io::*;

/// Has only the required methods, so it takes one buffer at a time.
struct Plain(Vec<u8>);

impl Write for Plain {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

fn counts(mut writer: impl Write) -> Vec<usize> {
    let mut slices = ["", "one ", "", "two ", "three"].map(|text| IoSlice::new(text.as_bytes()));
    let (mut rest, mut counts) = (&mut slices[..], Vec::new());
    while !rest.is_empty() && counts.last() != Some(&0) {
        let count = writer.write_vectored(rest).unwrap();
        IoSlice::advance_slices(&mut rest, count);
        counts.push(count);
    }
    counts
}

fn vectored() {
    let (mut plain, mut small) = (Plain(Vec::new()), [0; 6]);
    println!("{:?} {:?}", counts(&mut plain), String::from_utf8(plain.0));
    println!("{:?} {small:?}", counts(&mut small[..]));
    println!("{:?} {:?}", counts(Vec::new()), counts(BufWriter::new(sink())));

    let (mut head, mut tail) = ([0; 2], [0; 5]);
    let mut rooms = [IoSliceMut::new(&mut head), IoSliceMut::new(&mut tail)];
    println!("{:?} {rooms:?}", Cursor::new([1, 2, 3, 4]).read_vectored(&mut rooms));
    rooms[1].advance(3);
    println!("{:?} {head:?} {tail:?}", repeat(9).read_vectored(&mut rooms));
}

fn seeking() {
    let mut reader = BufReader::with_capacity(4, Cursor::new(Vec::from_iter(0..20u8)));
    for offset in [0, 1, -2, 7, -30] {
        let moved = reader.seek_relative(offset).map_err(|error| error.kind());
        let byte = reader.by_ref().bytes().next().unwrap().unwrap();
        println!("{moved:?} {byte} {:?} {:?}", reader.stream_position(), reader.buffer());
    }
    let mut window = reader.take(5);
    for target in [SeekFrom::End(-1), SeekFrom::Current(-3), SeekFrom::Start(6), SeekFrom::Start(5)]
    {
        let moved = window.seek(target).map_err(|error| error.kind());
        println!("{moved:?} {} {:?}", window.limit(), window.get_mut().stream_position());
    }
}

fn main() {
    vectored();
    seeking();
    let mut writer = BufWriter::new(Vec::new());
    write!(writer, "held").unwrap();
    println!("{:?}", writer.into_parts());
    println!("{:?}", stdout().lock());
}
