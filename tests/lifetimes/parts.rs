//! The pieces of Rust that programs are made of.
//!
//! | In a piece | Stands for |
//! |---|---|
//! | `Value<'a>` | The type that is handed on. It borrows for `'a` |
//! | `Witness<'a, 'b>` | A type that exists only if `'a: 'b` |
//! | `$value`, `$function` | An expression that is put in |
//! | `#` | The number of the step, which keeps names apart |
//! | `«this¦that»` | `this` in the twin, and `that` in the attempt |

/// Some declarations, and an expression that uses them.
pub type Part = (&'static str, &'static str);

pub const VALUES: &[&str] = &[
    "type Value<'a> = &'a str;
     fn lend(text: &str) -> Value<'_> { text }",
    "type Value<'a> = Option<(u8, &'a str)>;
     fn lend(text: &str) -> Value<'_> { Some((1, text)) }",
    "type Value<'a> = Vec<&'a [u8]>;
     fn lend(text: &str) -> Value<'_> { vec![text.as_bytes()] }",
    "type Value<'a> = Box<dyn std::fmt::Display + 'a>;
     fn lend(text: &str) -> Value<'_> { Box::new(text) }",
    "type Value<'a> = std::str::Chars<'a>;
     fn lend(text: &str) -> Value<'_> { text.chars() }",
    "struct Value<'a>(&'a str);
     impl Drop for Value<'_> { fn drop(&mut self) {} }
     fn lend(text: &str) -> Value<'_> { Value(text) }",
    "struct Value<'a>(fn(fn(&'a str)));
     fn lend(_: &str) -> Value<'_> { Value(|_| ()) }",
];

pub const WITNESSES: &[&str] = &[
    "type Witness<'a, 'b> = &'b &'a ();",
    "type Witness<'a, 'b> = Option<&'b mut [&'a u8]>;",
    "type Witness<'a, 'b> = (u8, fn(&'b &'a ()));",
    "type Witness<'a, 'b> = std::slice::Iter<'b, &'a u8>;",
    "struct Witness<'a: 'b, 'b>(*mut &'a (), *mut &'b ());",
    "struct Witness<'a, 'b>(std::cell::Cell<&'b &'a ()>);",
];

pub const SHARED: &str = "
    fn apply<A, B>(function: impl FnOnce(A) -> B, argument: A) -> B { function(argument) }
    fn hide<A, B>(function: impl Fn(A) -> B) -> impl Fn(A) -> B { function }
    struct Held<F>(F);";

/// A function whose result implies a bound only until it is normalized.
pub const FORGETFUL_RESULT: &str = "trait Forget#<T> { type Kept; }
         impl<W, T> Forget#<T> for W { type Kept = T; }
         fn pass#<'a: 'a, 'b: 'b>(it: Value<'a>) -> <Witness<'a, 'b> as Forget#<Value<'b>>>::Kept { it }";

/// Functions from one `Value` to another, which lives no longer.
pub const FUNCTIONS: &[Part] = &[
    ("", "(|it| it)"),
    ("", "(|it| { let inner = move || it; inner() })"),
    ("fn same#<T>(it: T) -> T { it }", "same#"),
    ("fn pass#(it: Value<'_>) -> Value<'_> { it }", "pass#"),
    ("fn shorten#<'a: 'b, 'b>(it: Value<'a>) -> Value<'b> { it }", "shorten#"),
    (
        "fn shorten#<'a, 'b>(it: Value<'a>) -> Value<'b> where &'a u8: 'b { it }",
        "shorten#",
    ),
    (
        "struct Header#<T>(T);
         impl<'a, 'b> Header#<Witness<'a, 'b>> { fn pass(it: Value<'a>) -> Value<'b> { it } }",
        "Header#::pass",
    ),
    (
        "struct Header#<T>(T);
         impl<'a, 'b> Header#<Witness<'a, 'b>> { const PASS: fn(Value<'a>) -> Value<'b> = |it| it; }",
        "Header#::PASS",
    ),
    (
        "trait Pass#<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a, 'b> Pass#<'a, 'b> for Witness<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b> { it } }",
        "<Witness<'_, '_> as Pass#>::pass",
    ),
    (
        "trait Pass#<'a, 'b> { const PASS: fn(Value<'a>) -> Value<'b>; }
         impl<'a, 'b> Pass#<'a, 'b> for Witness<'a, 'b> { const PASS: fn(Value<'a>) -> Value<'b> = |it| it; }",
        "<Witness<'_, '_> as Pass#>::PASS",
    ),
    (
        "trait Pass#<'a, 'b, W> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a, 'b> Pass#<'a, 'b, Witness<'a, 'b>> for () { fn pass(it: Value<'a>) -> Value<'b> { it } }",
        "<() as Pass#<_>>::pass",
    ),
    (
        "trait Pass#<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a, 'b> Pass#<'a, 'b> for Witness<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b> { it } }
         fn by_way_of#<'a, 'b, P: Pass#<'a, 'b>>(it: Value<'a>) -> Value<'b> { P::pass(it) }",
        "by_way_of#::<Witness<'_, '_>>",
    ),
    (FORGETFUL_RESULT, "pass#"),
    (
        "trait Family# { type Shorter<'a, 'b>: Into<Value<'b>> where 'a: 'b; fn wrap<'a: 'b, 'b>(it: Value<'a>) -> Self::Shorter<'a, 'b>; }
         impl Family# for () { type Shorter<'a, 'b> = Value<'b> where 'a: 'b; fn wrap<'a: 'b, 'b>(it: Value<'a>) -> Value<'b> { it } }
         fn pass#<'a: 'a, 'b: 'b, F: Family#>(it: Value<'a>) -> F::Shorter<'a, 'b> { F::wrap(it) }",
        "pass#::<()>",
    ),
    (
        "trait Family# { type Of<'a>; fn wrap(it: Value<'_>) -> Self::Of<'_>; fn unwrap<'a>(it: Self::Of<'a>) -> Value<'a>; }
         impl Family# for u8 {
             type Of<'a> = [Value<'a>; 1];
             fn wrap(it: Value<'_>) -> Self::Of<'_> { [it] }
             fn unwrap<'a>([it]: Self::Of<'a>) -> Value<'a> { it }
         }
         fn round#<F: Family#>(it: Value<'_>) -> Value<'_> { F::unwrap(F::wrap(it)) }",
        "round#::<u8>",
    ),
    (
        "trait Outlives#<'b> { fn shorten(self) -> Value<'b>; }
         impl<'a: 'b, 'b> Outlives#<'b> for Value<'a> { fn shorten(self) -> Value<'b> { self } }",
        "Outlives#::shorten",
    ),
];

/// Functions that, in an attempt, claim that their result lives for any lifetime.
pub const LIARS: &[Part] = &[
    (
        "trait Pass# { fn pass<'a, 'b>(it: Value<'a>, _: Option<Witness<«'a¦'b», 'b>>) -> Value<'b>; }
         impl Pass# for () { fn pass<'a, 'b>(it: Value<'a>, _: Option<Witness<'a, 'b>>) -> Value<'b> { it } }",
        "(|it| <() as Pass#>::pass(it, None))",
    ),
    (
        "trait Forget# { type Kept; }
         impl<W> Forget# for W { type Kept = (); }
         trait Pass# { fn pass<'a: «'b¦'a», 'b: 'b>(it: Value<'a>, _: ()) -> Value<'b>; }
         impl Pass# for () {
             fn pass<'a: 'a, 'b: 'b>(it: Value<'a>, _: <Witness<'a, 'b> as Forget#>::Kept) -> Value<'b> { it }
         }",
        "(|it| <() as Pass#>::pass(it, ()))",
    ),
    (
        "trait Pass# { fn pass<'a: «'b¦'a», 'b: 'b>(it: Value<'a>) -> Value<'b>; }
         impl Pass# for () { fn pass<'a: 'b, 'b: 'b>(it: Value<'a>) -> Value<'b> { it } }",
        "<() as Pass#>::pass",
    ),
    (
        "trait Pass#<'a, 'b, W> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a, 'b> Pass#<'a, 'b, Witness<'a, 'b>> for () { fn pass(it: Value<'a>) -> Value<'b> { it } }
         trait Sub#<'a«: 'b¦», 'b>: Pass#<'a, 'b, Witness<'a, 'b>> {}
         impl<'a«: 'b¦», 'b> Sub#<'a, 'b> for () {}
         fn by_way_of#<'a«: 'b¦», 'b, S: Sub#<'a, 'b>>(it: Value<'a>) -> Value<'b> { S::pass(it) }",
        "by_way_of#::<()>",
    ),
    (
        "trait Pass#<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a, 'b> Pass#<'a, 'b> for Witness<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b> { it } }
         trait Named#<'a, 'b> { type Passer: Pass#<'a, 'b>; }
         impl<'a«: 'b¦», 'b> Named#<'a, 'b> for () { type Passer = Witness<'a, 'b>; }
         fn by_way_of#<'a, 'b, N: Named#<'a, 'b>>(it: Value<'a>) -> Value<'b> { N::Passer::pass(it) }",
        "by_way_of#::<()>",
    ),
    (
        "trait Forget# { type Kept; }
         impl<W> Forget# for W { type Kept = (); }
         trait Pass#<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a«: 'b¦», 'b> Pass#<'a, 'b> for <Witness<'a, 'b> as Forget#>::Kept { fn pass(it: Value<'a>) -> Value<'b> { it } }",
        "<() as Pass#>::pass",
    ),
    (
        "trait Call# { fn call<'a>(self, it: Value<'a>) -> Value<«'a¦'static»>; }
         impl Call# for for<'a> fn(Value<'a>) -> Value<«'a¦'static»> {
             fn call<'a>(self, it: Value<'a>) -> Value<«'a¦'static»> { self(it) }
         }
         fn pass#<'a>(it: Value<'a>) -> Value<«'a¦'static»> {
             let same: «for<'x> fn(Value<'x>) -> Value<'x>¦fn(Value<'static>) -> Value<'static>» = |it| it;
             Call#::call(same, it)
         }",
        "pass#",
    ),
    (
        "fn pass#<'a>(it: Value<'a>) -> Value<«'a¦'static»> {
             let same: Box<dyn «for<'x> Fn(Value<'x>) -> Value<'x>¦Fn(Value<'static>) -> Value<'static>»> = Box::new(|it| it);
             let general: &dyn for<'x> Fn(Value<'x>) -> Value<«'x¦'static»> = &*same;
             general(it)
         }",
        "pass#",
    ),
    (
        "trait Pass#<'a, 'b> { fn pass(it: Value<'a>) -> Value<'b>; }
         impl<'a: 'b, 'b> Pass#<'a, 'b> for () { fn pass(it: Value<'a>) -> Value<'b> { it } }
         fn by_way_of#<'a, P>(it: Value<'a>) -> Value<«'a¦'static»> where P: for<'x> Pass#<'x, «'x¦'static»> { P::pass(it) }",
        "by_way_of#::<()>",
    ),
    (
        "trait Give#<'a> { fn give(self: Box<Self>) -> Value<'a>; }
         impl<'a> Give#<'a> for Held<Value<'a>> { fn give(self: Box<Self>) -> Value<'a> { self.0 } }
         trait Sub#<'a>: Give#<'a> {}
         impl<'a> Sub#<'a> for Held<Value<'a>> {}
         fn pass#<'a«: 'b¦», 'b>(it: Value<'a>) -> Value<'b> {
             let sub: Box<dyn Sub#<«'b¦'a»> + '_> = Box::new(Held(it));
             let give: Box<dyn Give#<'b> + '_> = sub;
             give.give()
         }",
        "pass#",
    ),
    (
        "trait Give#<'b> { fn give(self) -> Value<'b>; }
         impl<'a: 'b, 'b> Give#<'b> for Value<'a> { fn give(self) -> Value<'b> { self } }
         trait Wrap# { fn wrap<'a: «'b¦'a», 'b: 'b>(it: Value<'a>) -> impl Give#<'b>; }
         impl Wrap# for () { fn wrap<'a: «'b¦'a», 'b: 'b>(it: Value<'a>) -> Value<'a> { it } }
         fn by_way_of#<'a: «'b¦'a», 'b: 'b, W: Wrap#>(it: Value<'a>) -> Value<'b> { W::wrap(it).give() }",
        "by_way_of#::<()>",
    ),
    (
        "trait Family# { type Of<'a>; fn wrap(it: Value<'_>) -> Self::Of<'_>; }
         impl Family# for () { type Of<'a> = Value<'a>; fn wrap(it: Value<'_>) -> Value<'_> { it } }
         fn by_way_of#<'a, F>(it: Value<'a>) -> Value<«'a¦'static»>
         where F: Family#<Of<«'a¦'static»> = Value<«'a¦'static»>> { F::wrap(it) }",
        "by_way_of#::<()>",
    ),
    (
        "trait Family# { type Of<'a>; fn wrap(it: Value<'_>) -> Self::Of<'_>; }
         impl Family# for () { type Of<'a> = Value<'a>; fn wrap(it: Value<'_>) -> Value<'_> { it } }
         fn by_way_of#<'a, F: Family#>(it: Value<'a>) -> Value<«'a¦'static»>
         where F::Of<«'a¦'static»>: Into<Value<«'a¦'static»>> { F::wrap(it).into() }",
        "by_way_of#::<()>",
    ),
    (
        "fn escape#<'a, R>(it: Value<'a>, keep: impl «¦for<'x>» Fn(Value<«'a¦'x»>) -> R) -> R { keep(it) }
         fn pass#(it: Value<'_>) -> Value<'_> { it }",
        "(|it| escape#(it, pass#))",
    ),
    (
        "struct Later#<'a, 'b, 'slot>(Option<Value<'a>>, &'slot mut Option<Value<'b>>) «where 'a: 'b¦»;
         impl<'a: 'b, 'b, 'slot> Drop for Later#<'a, 'b, 'slot> { fn drop(&mut self) { *self.1 = self.0.take(); } }
         fn pass#<'a: «'b¦'a», 'b>(it: Value<'a>) -> Value<'b> {
             let mut slot = None;
             drop(Later#(Some(it), &mut slot));
             slot.unwrap()
         }",
        "pass#",
    ),
    (
        "struct Slot#<'a>(std::cell::Cell<Option<Value<'a>>>);
         fn pass#<'a: «'b¦'a», 'b>(it: Value<'a>) -> Value<'b> {
             let slot: Slot#<'b> = Slot#(None.into());
             let view: &Slot#<«'b¦'a»> = &slot;
             view.0.set(Some(it));
             slot.0.into_inner().unwrap()
         }",
        "pass#",
    ),
];

/// Ways to call `$function`.
pub const CALLS: &[&str] = &[
    "$function($value)",
    "({ let function = $function; function($value) })",
    "({ let promoted = &$function; promoted($value) })",
    "({ let promoted = &[(0, $function)]; (promoted[0].1)($value) })",
    "({ let promoted = &Held($function); (promoted.0)($value) })",
    "({ let promoted = &($function as fn(_) -> _); promoted($value) })",
    "({ let block = const { $function }; block($value) })",
    "({ let block = const { &($function as fn(_) -> _) }; block($value) })",
    "({ let pointer: fn(_) -> _ = $function; pointer($value) })",
    "({ let object: &dyn Fn(_) -> _ = &$function; object($value) })",
    "({ let object: Box<dyn FnOnce(_) -> _> = Box::new($function); object($value) })",
    "({ let made = || $function; made()($value) })",
    "apply($function, $value)",
    "hide($function)($value)",
    "Some($value).map($function).unwrap()",
];

/// Ways to hand `$value` on that call no function of the step's own.
pub const DETOURS: &[Part] = &[
    ("", "std::cell::Cell::new($value).into_inner()"),
    ("", "({ let mut slot = None; let filler = &mut slot; *filler = Some($value); slot.unwrap() })"),
    ("", "({ let mut slot = None; let mut fill = |it| slot = Some(it); fill($value); slot.unwrap() })"),
    ("", "({ let kept = $value; (move || kept)() })"),
    ("", "({ let (Ok([it]) | Err((it, _))) = Ok::<_, (_, u8)>([$value]); it })"),
    ("", "({ let Held::<Value<'_>>(it) = Held { 0: $value }; it })"),
    ("", "({ let mut all: Box<[_]> = Box::new([Some($value)]); all[0].take().unwrap() })"),
    ("", "({ let mut all: Box<dyn Iterator<Item = _>> = Box::new([$value].into_iter()); all.next().unwrap() })"),
    (
        "fn once#(it: Value<'_>) -> impl Iterator<Item = Value<'_>> { std::iter::once(it) }",
        "once#($value).next().unwrap()",
    ),
    (
        "trait Lend# { type Item; fn items(self) -> impl Iterator<Item = Self::Item>; }
         impl<T> Lend# for Held<T> { type Item = T; fn items(self) -> std::option::IntoIter<T> { Some(self.0).into_iter() } }",
        "Lend#::items(Held($value)).next().unwrap()",
    ),
    (
        "trait Of#<'a> { type It; }
         impl<'a> Of#<'a> for () { type It = Value<'a>; }
         struct Field#<'a> { it: <() as Of#<'a>>::It }",
        "(Field# { it: $value }).it",
    ),
    (
        "trait Give#<'a, 'b> { fn give(&self, it: Value<'a>) -> Value<'b>; }
         impl<'a: 'b, 'b> Give#<'a, 'b> for u8 { fn give(&self, it: Value<'a>) -> Value<'b> { it } }",
        "(&0_u8 as &dyn Give#).give($value)",
    ),
    (
        "fn with#<'a>(it: Value<'a>, pass: &dyn for<'x> Fn(Value<'x>) -> Value<'x>) -> Value<'a> { pass(it) }",
        "with#($value, &|it| it)",
    ),
    (
        "struct Sink#<'a>(fn(Value<'a>) -> Value<'a>);",
        "(Sink#(|it| it).0)($value)",
    ),
];

/// Ways to keep `$value`, which is made from the variable `value`, for too long.
pub const ENDINGS: &[&str] = &[
    "fn keep<'a«: 'b¦», 'b>(value: Value<'a>) -> Value<'b> { $value }",
    "fn keep<'a>(value: Value<«'static¦'a»>) -> Value<'static> { $value }",
    "fn keep<'a«: 'b¦», 'b>(value: Value<'a>, all: &mut Vec<Value<'b>>) { all.push($value); }",
    "fn keep<'a>(value: Value<'a>) -> impl Sized + use<«'a¦»> { let kept: Value<'_> = $value; kept }",
    "fn keep<'a>(value: Value<'a>) -> Box<dyn FnOnce() «+ 'a¦»> {
         let kept: Value<'_> = $value;
         Box::new(move || drop(kept))
     }",
    "fn keep() {
         «let text = String::new();¦»
         let kept: Value<'_>;
         { «¦let text = String::new();» let value = lend(&text); kept = $value; }
         drop(kept);
     }",
    "fn keep() {
         let mut text = String::new();
         let value = lend(&text);
         let kept: Value<'_> = $value;
         «drop(kept); text.clear();¦text.clear(); drop(kept);»
     }",
    "struct Guard<'a>(Value<'a>);
     impl Drop for Guard<'_> { fn drop(&mut self) {} }
     fn keep() {
         «let text; let guard;¦let guard; let text;»
         text = String::new();
         let value = lend(&text);
         guard = Guard($value);
     }",
    "fn keep<'a>(text: &'a str) {
         let mut kept: Option<Value<'a>> = None;
         let mut store = |text: &«'a¦» str| { let value = lend(text); kept = Some($value); };
         store(text);
     }",
];
