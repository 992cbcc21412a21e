// Several lines have a part in each mistake. One of them gets the error, and decides its code.

fn keep(_: &'static str) {}

struct Label {
    text: &'static str,
}

fn field(line: &str) -> usize {
    let text = line.trim();
    let label = Label {
        text: text.trim(), //~ error
    };
    let _ = label;
    0
}

fn argument_in_a_closure(line: &str) {
    let run = || {
        keep(line) //~ E0521
    };
    run();
}

fn lifetime_of_no_parameter<'a>() {
    let line: &'a str = "";
    keep(line); //~ error
}

fn elided_in_the_result_too<'a>(line: &str) -> (&'a str, &str) {
    (line, line) //~ E0621
}

fn returned_by_a_closure() {
    let name = String::new();
    let texts: [&'static str; 1] = [0].map(|_| name.as_str()); //~ E0597
    keep(texts[0]);
}

fn last_of_several_fields(pair: (String, String)) {
    drop(pair);
    pair.0.len();
    pair.1.len(); //~ E0382
}

fn first_of_one_field(pair: (String, String)) {
    drop(pair);
    pair.0.len(); //~ E0382
    pair.0.len();
}

fn last_of_one_field_with_a_lifetime(pair: (Vec<&str>, u8)) {
    drop(pair);
    pair.0.len();
    pair.0.len(); //~ E0382
}

fn not_captured(line: &str) -> impl Sized + use<> {
    let word = line.trim();
    word //~ E0700
}

fn too_short_and_not_captured(line: &str, other: &str) -> impl Sized + use<> {
    keep(other); //~ E0521
    line
}

trait Fill<'a> {
    fn fill<I>(items: I)
    where
        I: Iterator<Item = &'a str>;

    fn words(&self, line: &'a str) -> impl Iterator<Item = &'a str>;
}

struct Page;

impl<'a> Fill<'a> for Page {
    fn fill<I>(_: I)
    where
        I: Iterator<Item = &'static str>, //~ E0308
    {
    }

    fn words(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        line.split(' ')
    }
}

trait Lines {
    type Line;
    fn after(&self, line: Self::Line) -> impl Sized;
}

struct Note<'a>(&'a str);

impl<'a> Lines for Note<'a> {
    type Line = &'a str;
    fn after(&self, _: &'static str) -> impl Sized {} //~ E0308
}

fn caller_of_a_misfit<'a>(note: Note<'a>, line: &'a str, other: &str) {
    note.after(line);
    keep(other);
}

fn main() {}
