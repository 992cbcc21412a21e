// What is still reported, and what is not, when a type has no size or a value is wrong.

fn shout(_text: str) {} //~ E0277

fn said_once_for_each_type(text: &str) {
    shout(text); //~ E0277 E0308
    shout(text); //~ E0308
}

fn open(_path: std::path::Path) {} //~ E0277

fn struct_with_no_size(path: &std::path::Path) {
    open(path); //~ E0277 E0308
}

fn function_as_a_value() {
    let _wrong: u8 = true; //~ E0308
    let _function = shout; //~ E0277
}

fn bytes() -> [u8] { //~ E0277
    &[1_u8]
}

fn count(_words: &[str]) {} //~ E0277

fn no_argument_would_do(words: &[&str]) {
    count(words); //~ E0277 E0308
}

const NAME: str = "name"; //~ E0277 E0308

fn constant_with_no_size() -> usize {
    NAME.len() //~ E0161
}

trait Job {
    fn finish(self);
}

fn owned_by_another(job: &Box<dyn Job>) {
    job.finish(); //~ E0161 E0507
}

fn already_a_slice(text: &str) -> &str {
    text.as_str() //~ E0658
}

fn wrong_initializer() {
    let levels: [u8; 1] = [true]; //~ E0308
    levels.no_such_method();
}

#[derive(Clone, Copy)]
struct Generic<T>(Vec<T>); //~ E0204

fn main() {}
