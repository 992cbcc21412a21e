//! What a `for<'a>` promises must hold for every lifetime, in types, bounds and impls.

mod a_bound_for_one_lifetime_is_not_for_all {
    trait T<'a> {}
    fn want<X: for<'a> T<'a>>() {}
    fn give<'x, X: T<'x>>() { want::<X>() } //~ E0277
}

mod but_it_hides_no_impl_that_is {
    trait T<'a> {}
    impl<'a, X> T<'a> for X {}
    fn want<X: for<'a> T<'a>>() {}
    fn give<'x, X: T<'x>>() { want::<X>() }
}

mod a_supertrait_keeps_its_own_lifetime_apart {
    trait A<'a, 'b> {}
    trait B<'a>: for<'b> A<'a, 'b> {}
    fn want<X: for<'a, 'b> A<'a, 'b>>() {}
    fn g<X: for<'a> B<'a>>() { want::<X>() }
}

mod one_lifetime_twice_is_not_two {
    trait A<'a, 'b> {}
    trait B<'a>: A<'a, 'a> {}
    fn want<X: for<'a, 'b> A<'a, 'b>>() {}
    fn g<X: for<'a> B<'a>>() { want::<X>() } //~ E0277
}

mod an_object_has_its_supertraits_signature {
    trait S: for<'a, 'b> Fn(&'a u8, &'b u8) -> &'b u8 {}
    fn g<'x>(f: &dyn S, y: &'x u8) -> &'x u8 {
        let z = 1;
        f(y, &z) //~ E0515
    }
}

mod a_type_is_fixed_for_every_lifetime_of_a_supertrait {
    trait P<'a> {
        type O;
        fn g(&self, x: &'a u8) -> Self::O;
    }
    trait S: for<'a> P<'a> {}
    fn g<X: S<O = u8>>(x: X) -> u8 {
        let z = 1;
        x.g(&z)
    }
}

mod a_pointer_does_not_become_more_general {
    fn f<'a>(x: fn(&'a u8)) -> for<'b> fn(&'b u8) { x } //~ E0308
}

mod in_a_cell_binders_must_be_equal {
    fn f(
        x: std::cell::Cell<for<'a, 'b> fn(&'a u8, &'b u8)>,
    ) -> std::cell::Cell<for<'a> fn(&'a u8, &'a u8)> {
        x //~ E0308
    }
}

mod in_a_vector_they_need_not {
    fn f(x: Vec<for<'a> fn(&'a u8)>) -> Vec<fn(&'static u8)> { x }
}

mod an_object_does_not_become_more_general {
    fn f(x: Box<dyn Fn(&'static u8)>) -> Box<dyn for<'a> Fn(&'a u8)> { x } //~ E0308
}

mod branches_must_agree {
    fn f(a: fn(&'static u8), b: fn(&u8), c: bool) { let _ = if c { a } else { b }; } //~ E0308
}

mod a_pattern_cannot_claim_a_more_general_field {
    struct S<T> {
        f: T,
    }
    fn f(s: S<fn(&'static u8)>) {
        let S::<fn(&u8)> { f } = s; //~ E0308
        f(&{ 1 })
    }
}

mod impls_may_differ_in_a_binder {
    trait T {}
    impl<X> T for fn(X) {}
    impl T for fn(&u8) {}
}

mod but_not_in_the_names_alone {
    trait T {}
    impl T for for<'a, 'b> fn(&'a u8, &'b u8) {}
    impl T for for<'b, 'a> fn(&'a u8, &'b u8) {} //~ E0119
}

mod nor_may_inherent_impls {
    struct H<T>(T);
    impl H<fn(&'static u8)> {
        fn n(&self) -> u8 { 1 } //~ E0592
    }
    impl H<fn(&u8)> {
        fn n(&self) -> i8 { 1 }
    }
    fn f(h: H<fn(&u8)>) -> i8 { h.n() } //~ E0034
}

mod a_result_cannot_name_the_bound_lifetime {
    fn keep<F, R>(f: F) -> R
    where
        F: for<'a> Fn(&'a str) -> R,
    {
        f(&String::new())
    }
    fn id(s: &str) -> &str { s }
    fn run() { keep(id); } //~ E0308
}

mod a_lifetime_that_an_alias_drops_is_not_late_bound {
    type O<'a> = ();
    fn f<'a>(_: O<'a>) -> &'a u8 { &1 }
    fn w<F: Fn(()) -> R, R>(_: F) {}
    fn run() { w(f) }
}

mod a_result_needs_an_input {
    fn f(_: for<'a> fn() -> &'a u8) {} //~ E0581
}

mod so_does_an_associated_type {
    fn f<X: for<'a> Iterator<Item = &'a u8>>() {} //~ E0582
}

mod two_bounds_cannot_differ_in_lifetimes_alone {
    trait T<'a> {}
    fn f<'a, 'b, X: T<'a> + T<'b>>() {} //~ E0283
}

mod what_outlives_every_lifetime_is_static {
    fn w<F: for<'a> FnOnce(&'a u8) -> Box<dyn Send + 'a>>(_: F) {}
    fn f<T: Send>(x: T) { w(|_| Box::new(x)) } //~ E0310
}

mod an_object_in_a_cell_is_not_lengthened {
    fn g<'a>(
        x: std::rc::Rc<std::cell::RefCell<dyn Send + 'a>>,
    ) -> std::rc::Rc<std::cell::RefCell<dyn Send + 'static>> {
        x //~ error
    }
}

mod a_cast_keeps_the_vtables_lifetimes {
    trait T<'a> {}
    fn g<'a, 'b>(x: *const dyn T<'a>) -> *const dyn T<'b> { x as _ } //~ error
}

mod but_no_other {
    fn f<'a, T>(p: *mut &'static T) -> *mut &'a T { p as *mut &'a T }
}

fn main() {}
