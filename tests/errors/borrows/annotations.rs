//! A lifetime that is written in a body holds, wherever it is written.

mod self_before_a_function {
    struct N<'a>(&'a u8);
    impl<'a> N<'a> {
        fn n(x: &'a u8) -> Self { N(x) }
        fn g() {
            let z = 1;
            Self::n(&z); //~ E0597
        }
    }
}

mod self_as_a_struct {
    struct N<'a> {
        x: &'a u8,
    }
    impl<'a> N<'a> {
        fn g() {
            let z = 1;
            Self { x: &z }; //~ E0597
        }
    }
}

mod a_type_before_a_function {
    struct N<'a>(&'a u8);
    impl<'a> N<'a> {
        fn n(x: &'a u8) {}
    }
    fn g() {
        let z = 1;
        N::<'static>::n(&z); //~ E0597
    }
}

mod a_qualified_path {
    fn g() {
        let z = 1;
        let _ = <&'static u8 as Clone>::clone(&&z); //~ E0597
    }
}

mod a_variant_with_braces {
    fn g() {
        let z = 1;
        let _ = Some::<&'static u8> { 0: &z }; //~ E0597
    }
}

mod the_path_of_a_pattern {
    fn g() {
        let z = 1;
        match &(1, Some(&z)) { //~ E0597
            (_, Some::<&'static u8>(_)) => {}
            _ => {}
        }
    }
}

mod a_unit_variant_in_a_pattern {
    fn g() {
        let z = 1;
        match Some(&z) { //~ E0597
            None::<&'static u8> => {}
            _ => {}
        }
    }
}

mod a_pattern_with_no_value {
    fn g() {
        let z = 1;
        let (a, _): (&'static u8, u8);
        a = &z; //~ E0597
    }
}

mod a_variable_in_a_pattern {
    fn g() {
        let z = 1;
        let (mut a, _): (&'static u8, u8) = (&1, 1);
        a = &z; //~ E0597
    }
}

mod a_cast {
    fn g() {
        let z = 1u8;
        let _ = &z as &'static u8; //~ E0597
    }
}

mod a_type_that_cannot_exist {
    fn g<T>() { let _: &'static T; } //~ E0310
}

mod a_function_that_is_passed {
    fn id<T>(x: T) -> T { x }
    fn g() {
        let z = 1;
        Some(&z).map(id::<&'static u8>); //~ E0597
    }
}

mod a_call_under_a_let {
    fn id<T>(x: T) -> T { x }
    fn g() {
        let z = 1;
        let (a,): (&u8,) = id::<(&'static u8,)>((&z,)); //~ E0597
    }
}

mod the_pattern_of_a_closure {
    fn g() {
        let z = 1;
        let f = |(a, _): (&'static u8, u8)| ();
        f((&z, 1)); //~ E0597
    }
}

mod a_parameter_has_one_type {
    fn g() {
        let f = |mut a: &u8| {
            let z = 1;
            a = &z; //~ E0597
        };
    }
}

mod a_boxed_object_is_not_bound {
    fn st<T: 'static + ?Sized>(_: Box<T>) {}
    fn g() { let f = |b: Box<dyn Send>| st(b); }
}

mod a_closure_that_is_called_once_may_lend_its_capture {
    struct W<I: Iterator> {
        i: I,
        b: Vec<I::Item>,
    }
    impl<I: Iterator> W<I> {
        fn n(&mut self) -> Option<&[I::Item]> {
            self.i.next().map(|x| {
                self.b.push(x);
                &self.b[1..]
            })
        }
    }
}

fn main() {}
