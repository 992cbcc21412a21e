// A bound with a mistake in it is not also blamed for what it fails to give.

trait Named: Clone {}

#[derive(Clone)]
struct Tag<T>(T);

impl<T: Clone + AsRef<Text>> Named for Tag<T> {} //~ E0425

struct Cursor<'a>(&'a str);

impl<'_> Cursor<'a> {} //~ E0637 E0261

fn locate(_file: path) {} //~ E0573

fn main() {}
