//! The lifetimes in a declaration are checked without its body.

mod a_field_needs_the_where_clause {
    trait L {
        type A<'x>
        where
            Self: 'x;
    }
    struct S<'a, T: L>(T::A<'a>); //~ E0309
}

mod but_infers_the_traits {
    trait P<'a, U: 'a> {
        type O;
    }
    struct S<'a, U, T: P<'a, U>>(T::O);
}

mod a_bound_needs_its_traits_bounds {
    trait P<'a, U: 'a> {}
    fn f<'a, U, T: P<'a, U>>() {} //~ E0309
}

mod the_types_in_a_bound_must_exist {
    trait P<U> {}
    fn f<'a, 'b, T: P<&'a &'b ()>>() {} //~ E0491
}

mod a_supertrait_has_bounds {
    trait P<'a: 'static> {}
    trait Q<'a>: P<'a> {} //~ E0478
}

mod the_bounds_of_an_associated_type {
    trait P<U> {}
    trait Q<'a, 'b> {
        type A: P<&'a &'b ()>; //~ E0491
    }
}

mod the_bounds_of_an_impl_trait {
    trait Q {
        fn f<T>() -> impl Iterator<Item = &'static T>; //~ E0310
    }
}

mod an_object_outlives_what_its_trait_says {
    trait A<'a>: 'a {}
    struct S<'a, 'b>(Box<dyn A<'a> + 'b>); //~ E0478
}

mod a_method_asks_for_more {
    trait T {
        fn f<'a: 'a, U>(x: &'a u8);
    }
    impl T for () {
        fn f<'a: 'a, U: 'a>(x: &'a u8) {} //~ E0276
    }
}

mod a_method_takes_less {
    trait T {
        fn f(x: &str);
    }
    impl T for () {
        fn f(x: &'static str) {} //~ E0308
    }
}

mod a_method_wants_a_more_general_pointer {
    trait T {
        fn f(x: fn(&'static str));
    }
    impl T for () {
        fn f(x: fn(&str)) {} //~ E0308
    }
}

mod a_constant_gives_less {
    trait T {
        const C: &'static str;
    }
    impl<'a> T for &'a () {
        const C: &'a str = ""; //~ E0308
    }
}

mod an_associated_type_must_exist {
    trait T {
        type A<'x>;
    }
    impl<U> T for Vec<U> {
        type A<'x> = &'x U; //~ E0309
    }
}

mod a_receiver_is_self {
    struct N<'a>(&'a u8);
    impl<'a> N<'a> {
        fn f<'b>(self: N<'b>) {} //~ E0308
    }
}

mod a_destructor_asks_for_more {
    struct D<'a, 'b>(&'a u8, &'b u8);
    impl<'a, 'b: 'a> Drop for D<'a, 'b> { //~ E0367
        fn drop(&mut self) {}
    }
}

mod a_parameter_cannot_decide_itself {
    struct S<T: Iterator<Item = T>>; //~ E0392
}

mod nor_in_an_impl {
    trait Q {}
    impl<T: Iterator<Item = T>> Q for () {} //~ E0207
}

mod a_default_body_says_nothing_of_other_impls {
    trait Q {
        fn f(&self) -> impl Sized { 1u8 }
    }
    fn s<T: Send>(_: T) {}
    fn g<X: Q>(x: X) { s(x.f()) } //~ E0277
}

mod an_impl_gives_its_own_auto_traits_away {
    trait Q {
        fn f(&self) -> impl Sized { 1u8 }
    }
    impl Q for () {
        fn f(&self) -> impl Sized { std::rc::Rc::new(1) }
    }
    fn s<T: Send>(_: T) {}
    fn g() { s(().f()) } //~ E0277
}

mod a_refined_result_still_borrows {
    trait Q {
        fn f(&self) -> impl Sized;
    }
    impl Q for String {
        fn f(&self) -> &str { self }
    }
    fn g(s: &String) -> &'static str { s.f() } //~ error
}

mod a_refined_result_meets_the_bounds {
    trait Q {
        fn f(&self) -> impl Sized + 'static;
    }
    impl Q for String {
        fn f(&self) -> &str { self } //~ E0477
    }
}

mod and_captures_no_more {
    trait Q {
        fn f(&self) -> impl Sized + use<Self>;
    }
    impl Q for String {
        fn f(&self) -> &str { self } //~ error
    }
}

mod a_closure_may_look_behind_its_functions_impl_trait {
    fn f(n: u8) -> impl Copy {
        let c = || {
            let (a, b): (&str, u8) = f(0);
            a.len()
        };
        ("a", 1u8)
    }
}

fn main() {}
