//@ flags: --edition 2015
// A program as it would have been written in 2015.

mod shapes {
    use std::fmt::Debug;

    pub trait Shape: Debug {
        fn scaled(&self, u32) -> Box<Shape + Send>;
    }

    #[derive(Debug)]
    pub struct Square(pub u32);

    impl Shape for Square {
        fn scaled(&self, by: u32) -> Box<Shape + Send> {
            Box::new(Square(self.0 * by))
        }
    }

    pub fn origin() -> &'static str {
        "the root's"
    }
}

mod scene {
    use shapes::{origin, Shape};

    mod shapes {
        pub fn origin() -> &'static str {
            "the scene's"
        }
    }

    pub fn show(shape: &Shape, size: &Fn(u32) -> &'static str) {
        println!("{:?} {} {}", shape.scaled(3), size(3), size(30));
        println!("{}, {}, {}", origin(), shapes::origin(), ::shapes::origin());
    }
}

fn double(async: &str) -> Result<u32, Box<::std::error::Error>> {
    let dyn: u32 = try!(async.parse());
    Ok(dyn * 2)
}

fn main() {
    scene::show(&shapes::Square(2), &|n| match n {
        0...9 => "small",
        _ => "large",
    });
    println!("{:?} {}", double("21").ok(), double("x").is_err());
}
