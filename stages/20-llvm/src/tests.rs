//! Units written by hand. Whole programs in `tests/` cover the rest.

use std::sync::Arc;

use base::{DefId, HirId, LineColumn, Origin, Symbol};
use mir::unit::{Function, Linkage, Position};
use mir::*;
use types::fn_abi::{ArgAbi, FnAbi, PassMode, Register};
use types::layout::{FieldLayout, Scalar, ScalarKind, Shape, Tagging, VariantLayout};
use types::{FnSig, Instance, IntTy, Layout, List, Mutability, Ty};

use super::*;

fn layout(size: u64, shape: Shape, fields: Vec<FieldLayout>) -> Arc<Layout> {
    Arc::new(Layout {
        size,
        align: size.min(4),
        is_sized: true,
        uninhabited: false,
        shape,
        variants: vec![VariantLayout { fields, ..VariantLayout::default() }],
        tagging: Tagging::Single(0),
        niche: None,
        packed: None,
    })
}

/// `fn add(x: i32) -> (i32, bool)`, whose body is `statements` and a return.
fn unit(statements: Vec<(Local, Rvalue)>) -> CodegenUnit {
    let def = DefId::crate_root(Symbol::new("test")).child(Symbol::new("add"), 0);
    let (origin, scope): (Origin, _) = (HirId::of_owner(def).into(), OUTERMOST_SCOPE);
    let int = Ty::int(IntTy::I32);
    let pair = Ty::tuple([int, Ty::bool()]);
    let local = |(ty, name): (Ty, Option<&str>)| LocalDecl {
        ty,
        mutability: Mutability::Mut,
        name: name.map(Symbol::new),
        origin,
        purpose: Purpose::Value,
        scope,
    };
    let statements = statements.into_iter().map(|(local, value)| Statement {
        kind: StatementKind::Assign(local.into(), value),
        origin,
        scope,
    });
    let terminator = Terminator { kind: TerminatorKind::Return, origin, scope };
    let block = BasicBlockData { statements: statements.collect(), terminator, is_cleanup: false };
    let body = Body {
        def,
        kind: BodyKind::Function,
        origin,
        arg_count: 1,
        locals: [(pair, None), (int, Some("x"))].into_iter().map(local).collect(),
        blocks: [block].into_iter().collect(),
        scopes: Default::default(),
        promoted: Vec::new(),
        mentioned: Vec::new(),
        has_errors: false,
    };
    let number = Scalar::any(ScalarKind::Signed, 4);
    let flag = Scalar { last: 1, ..Scalar::any(ScalarKind::Unsigned, 1) };
    let plain = |scalar| Register { scalar, extension: None };
    let abi = FnAbi {
        arguments: vec![ArgAbi { ty: int, mode: PassMode::Direct(plain(number)) }],
        result: ArgAbi { ty: pair, mode: PassMode::Pair(plain(number), plain(flag)) },
        takes_location: false,
        variadic_after: None,
    };
    let function = Function {
        name: "test::add".to_owned(),
        symbol: Symbol::new("add"),
        sig: FnSig::new([int], pair),
        abi: Arc::new(abi),
        inline: None,
        cold: false,
        is_naked: false,
        features: Default::default(),
        section: None,
        unwinds: true,
        counters: None,
        counts: None,
        definition: Some((Linkage::External, Arc::new(body))),
    };
    let fields =
        vec![FieldLayout { ty: int, offset: 0 }, FieldLayout { ty: Ty::bool(), offset: 4 }];
    let mut unit = CodegenUnit { name: "test".to_owned(), ..CodegenUnit::default() };
    unit.functions.insert(Instance::Item(def, List::empty()), function);
    unit.layouts.insert(int, layout(4, Shape::Scalar(number), vec![]));
    unit.layouts.insert(Ty::bool(), layout(1, Shape::Scalar(flag), vec![]));
    unit.layouts.insert(pair, layout(8, Shape::Pair(number, flag), fields));
    let at = LineColumn { line: 3, column: 5 };
    unit.positions.insert(origin, Position { file: Symbol::new("test.rs"), at });
    unit
}

fn x_plus_seven(op: BinOp) -> Rvalue {
    let seven = Operand::scalar(Ty::int(IntTy::I32), 7);
    Rvalue::Binary(op, Operand::Copy(Local::new(1).into()), seven)
}

fn text(unit: &CodegenUnit, artifact: Artifact) -> String {
    String::from_utf8(compile(unit, artifact).expect("LLVM loads")).expect("it is text")
}

#[test]
fn a_checked_addition_is_one_intrinsic_on_registers() {
    let unit = unit(vec![(RETURN_PLACE, x_plus_seven(BinOp::AddWithOverflow))]);
    let ir = text(&unit, Artifact::UnoptimizedIr);
    assert!(ir.contains("@llvm.sadd.with.overflow.i32(i32 %x, i32 7)"), "{ir}");
    assert!(!ir.contains("alloca"), "{ir}");
    let assembly = text(&unit, Artifact::Assembly);
    assert!(assembly.contains("seto") && assembly.contains(".loc\t1 3 5"), "{assembly}");
    assert!(!assembly.contains('\0'));
}

#[test]
fn a_local_that_is_assigned_twice_is_on_the_stack_until_llvm_optimises() {
    let sum = (RETURN_PLACE, x_plus_seven(BinOp::AddWithOverflow));
    let mut unit = unit(vec![(Local::new(1), x_plus_seven(BinOp::Add)), sum]);
    assert!(text(&unit, Artifact::Ir).contains("%x = alloca [4 x i8]"));
    unit.opt_level = 2;
    assert!(!text(&unit, Artifact::Ir).contains("alloca"));
}

#[test]
fn the_same_unit_gives_the_same_object() {
    let unit = unit(vec![(RETURN_PLACE, x_plus_seven(BinOp::MulWithOverflow))]);
    let object = compile(&unit, Artifact::Object).expect("LLVM loads");
    assert!(object.starts_with(b"\x7fELF"));
    assert_eq!(compile(&unit, Artifact::Object).ok(), Some(object));
}
