//! What an item assumes because its types exist is proven wherever it is used.

mod the_header_of_a_constants_impl {
    trait T<'a, 'b> {
        const C: fn(&'a str) -> &'b str;
    }
    impl<'a, 'b> T<'a, 'b> for &'b &'a () {
        const C: fn(&'a str) -> &'b str = |x| x;
    }
    fn e<'a>(x: &'a str) -> &'static str { <&&() as T>::C(x) } //~ error
}

mod the_header_of_an_inherent_constant {
    struct S<T>(T);
    impl<'a, 'b> S<&'b &'a ()> {
        const C: fn(&'a str) -> &'b str = |x| x;
    }
    fn e<'a>(x: &'a str) -> &'static str { S::C(x) } //~ error
}

mod a_function_that_becomes_a_pointer {
    struct S<T>(T);
    impl<'a, 'b> S<&'b &'a ()> {
        fn c(x: &'a str) -> &'b str { x }
    }
    fn e<'a>(x: &'a str) -> &'static str {
        let f: fn(_) -> _ = S::c;
        f(x) //~ error
    }
}

mod a_signature_before_it_is_normalized {
    trait P {
        type O;
    }
    impl<T> P for T {
        type O = ();
    }
    fn c<'a: 'a, 'b: 'b>(x: &'a str, _: <&'b &'a () as P>::O) -> &'b str { x }
    fn e<'a>(x: &'a str) -> &'static str {
        let f: fn(_, _) -> _ = c;
        f(x, ()) //~ error
    }
}

mod a_header_implies_only_what_it_normalizes_to {
    trait P {
        type O;
    }
    impl<T> P for T {
        type O = ();
    }
    trait T<'a, 'b> {
        fn c(x: &'a str) -> &'b str;
    }
    impl<'a, 'b> T<'a, 'b> for <&'b &'a () as P>::O {
        fn c(x: &'a str) -> &'b str { x } //~ error
    }
}

mod a_struct_literal {
    struct S<T> {
        o: Option<T>,
    }
    fn f<'a, 'b>() { S::<&'a &'b ()> { o: None }; } //~ error
}

mod the_bounds_of_a_struct {
    struct S<'a, 'b: 'a>(std::cell::Cell<&'a u8>, std::cell::Cell<&'b u8>);
    fn f<'a, 'b>(x: std::cell::Cell<&'a u8>, y: std::cell::Cell<&'b u8>) { S(x, y); } //~ error
}

mod a_generic_argument {
    fn f<'a, T>() { std::mem::size_of::<&'a T>(); } //~ E0309
}

mod a_constant_in_arithmetic {
    trait T {
        const C: usize;
    }
    impl<X: 'static> T for X {
        const C: usize = 1;
    }
    fn f<'a>() -> usize { <&'a u8>::C + 1 } //~ error
}

mod the_where_clause_of_an_associated_type {
    trait L {
        type A<'x>
        where
            Self: 'x;
    }
    fn f<'a: 'a, T: L>() { let _: Option<T::A<'a>> = None; } //~ E0309
}

mod which_a_signature_implies {
    trait L {
        type A<'x>
        where
            Self: 'x;
    }
    fn f<'a, T: L>(x: T::A<'a>) { let _: Option<&'a T> = None; }
}

mod an_auto_trait_for_another_lifetime {
    trait T {
        type A<'x>;
    }
    fn s<X: Send>(_: X) {}
    fn g<'a, C: T>(x: C::A<'a>)
    where
        C::A<'static>: Send,
    {
        s(x) //~ E0521
    }
}

mod copy_for_another_lifetime {
    trait T {
        type A<'x>;
    }
    fn g<'a, C: T>(x: C::A<'a>) -> (C::A<'a>, C::A<'a>)
    where
        C::A<'static>: Copy,
    {
        (x, x) //~ error
    }
}

mod a_bound_for_every_lifetime {
    trait T {
        type A<'x>: Send;
    }
    fn g<'a, C: T>(x: C::A<'a>) -> Box<dyn Send + 'a>
    where
        for<'x> C::A<'x>: 'x,
    {
        Box::new(x)
    }
}

mod a_closure_leaves_the_question_to_its_parent {
    trait T {
        type A<'x>: Send;
    }
    fn g<'a, 'b, C: T>(x: C::A<'a>) -> Box<dyn Send + 'b>
    where
        C::A<'b>: 'b,
    {
        (move || Box::new(x) as Box<dyn Send + 'b>)() //~ E0309
    }
}

mod an_array_copies_its_element {
    struct C<'a>(&'a u8);
    impl Clone for C<'static> {
        fn clone(&self) -> Self { *self }
    }
    impl Copy for C<'static> {}
    fn f<'a>(x: &'a u8) { let _ = [C(x); 2]; } //~ error
}

mod a_const_block {
    fn e<'a>(x: &'a str) -> &'static str {
        let g = const { |y| y };
        g(x) //~ error
    }
}

mod a_promoted_closure {
    fn e<'a>(x: &'a str) -> &'static str {
        let t = &[(|y| y,)];
        (t[0].0)(x) //~ error
    }
}

mod a_promoted_function {
    fn st<T: 'static>() {}
    fn e<T>() { let _ = &st::<T>; } //~ E0310
}

fn main() {}
