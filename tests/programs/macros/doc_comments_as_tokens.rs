//! To `macro_rules!`, a doc comment is an attribute whose text is a raw string.

macro_rules! show {
    ($(#[doc = $text:tt])*) => {
        $(println!("{} is {:?}", stringify!($text), $text);)*
    };
    (#![doc = $text:tt]) => {
        println!("inner: {}", stringify!($text));
    };
}

fn main() {
    show! {
        /// plain
        /// a \n that stays two characters
        /// "quoted"
        /// a "## and a #
        ///
        /** two
        lines */
        #[doc = "written out"]
    }
    show! {
        //! within
    }
}
