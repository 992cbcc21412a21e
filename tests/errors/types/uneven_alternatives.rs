// A body whose alternatives bind different variables is checked no further. The others are.

fn in_another_way(result: Result<u8, &u8>) {
    let (Ok(ref _number) | Err(_number)) = result; //~ E0409
}

fn only_in_the_last(result: Result<u8, u8>) {
    let (Ok(_) | Err(_number)) = result; //~ E0408
}

fn moved(text: String) -> (String, String) {
    (text, text) //~ E0382
}

fn main() {}
