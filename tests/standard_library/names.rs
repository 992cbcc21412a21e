//! A path into the library works exactly where it does with stable Rust.

use crate::complaints::expect_none;
use crate::probes::{Probe, refused};
use crate::support::{cutaway, rustc};
use crate::surface::with_surface;

fn imports(krate: &str, paths: &[String]) -> Vec<Probe> {
    let import = |path| Probe::new(&format!("{krate}::{path}"), format!("use {krate}::{path};"));
    paths.iter().map(import).collect()
}

#[test]
fn each_stable_path_is_stable_in_rust() {
    let probes = with_surface(|surface| imports("std", &surface.stable));
    assert!(probes.len() > 1000, "only {} paths were found", probes.len());
    expect_none(&refused(rustc, "", &probes));
}

#[test]
fn both_compilers_refuse_each_unstable_path() {
    let probes = with_surface(|surface| imports("std", &surface.unstable));
    assert!(probes.iter().any(|probe| probe.subject == "std::ops::Try"));
    for compiler in [rustc, cutaway] {
        let refused = refused(compiler, "", &probes);
        for probe in &probes {
            assert!(refused.contains_key(&probe.subject), "`{}` is accepted", probe.subject);
        }
    }
}

#[test]
fn core_and_alloc_have_their_share_of_std() {
    let paths = with_surface(|surface| surface.stable.clone());
    let mut probes = imports("core", &paths);
    probes.extend(imports("alloc", &paths));

    let [theirs, ours] = [rustc, cutaway].map(|it| refused(it, "extern crate alloc;", &probes));
    let differs = |subject: &&String| theirs.contains_key(*subject) != ours.contains_key(*subject);
    let different: Vec<_> = probes.iter().map(|probe| &probe.subject).filter(differs).collect();
    assert!(different.is_empty(), "{different:#?}");
}

/// The two compilers word these differently, and add different errors to them.
const WAYS_IN: [&str; 22] = [
    "struct S<T>(T); impl<#[may_dangle] T> Drop for S<T> { fn drop(&mut self) {} }",
    "struct S<'a>(&'a u8); impl<#[may_dangle] 'a> Drop for S<'a> { fn drop(&mut self) {} }",
    "struct S<T>(T); impl<#[cfg_attr(all(), may_dangle)] T> Drop for S<T> { fn drop(&mut self) {} }",
    "enum E { #[lang = \"Some\"] A }",
    "#[at_most(1)] struct S(u8);",
    "#[promotable] const fn f() {}",
    "#[builtin_macro] macro_rules! line { () => {} }",
    "#[unstable] fn f() {}",
    "thread_local!(#[nonzero] static S: u8 = 0);",
    "fn f(p: &mut u8) { std::pin::Pin { pointer: p }; }",
    "fn f(p: std::pin::Pin<&u8>) { let std::pin::Pin { pointer } = p; }",
    "fn f() { std::mem::offset_of!(std::pin::Pin<&u8>, pointer); }",
    "fn f() { std::fmt::Arguments::new(&[], &[]); }",
    "fn f() { std::thread::LocalKey::<u8>::new(|| 0); }",
    "fn f() { use std::io::*; print_to_stdout(format_args!(\"\"), true); }",
    "fn f() { use std::*; panicking::panic(\"\"); }",
    "fn f() { let _ = core::intrinsics::ctpop(1u8); }",
    "fn f<F: Fn()>(f: F) { <F>::call(&f, ()); }",
    "struct S; impl FnOnce<()> for S { type Output = (); fn call_once(self, _: ()) {} }",
    "struct S; unsafe impl std::slice::SliceIndex<[u8]> for S { type Output = u8; }",
    "struct S; impl Clone for S { const IS_BITWISE: bool = true; fn clone(&self) -> S { S } }",
    "struct S; impl std::ops::DerefMut for std::pin::Pin<&S> { fn deref_mut(&mut self) -> &mut S { loop {} } }",
];

#[test]
fn both_compilers_refuse_each_way_into_the_inner_parts() {
    for code in WAYS_IN {
        for compiler in [rustc, cutaway] {
            let probe = Probe::new(code, code.to_owned());
            assert!(!refused(compiler, "", &[probe]).is_empty(), "`{code}` is accepted");
        }
    }
}
