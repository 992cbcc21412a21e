use std::collections::HashMap;
use std::rc::Rc;

fn shared(list: Rc<Vec<u8>>) {
    list.push(1); //~ E0596
    let _whole = *list; //~ E0507
}

fn indexed(mut ages: HashMap<u8, u8>) {
    ages[&1] = 2; //~ E0594
}

fn end_of_a_chain(text: &str) -> &str {
    text.to_uppercase() //~ E0515
        .as_str()
}

fn through_two<'a, 'b>(outer: &'a mut &'b mut u8) -> &'b mut u8 {
    *outer //~ error
}

fn result_of_a_closure<'a>(byte: &'a u8) {
    let _get = || -> &'static u8 { byte }; //~ error
}

fn scoped_thread() {
    std::thread::scope(|scope| {
        let count = 1;
        scope.spawn(|| count + 1); //~ E0373
    });
}

fn main() {}
