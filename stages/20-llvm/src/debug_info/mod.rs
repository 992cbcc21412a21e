//! Tells LLVM where in the source each instruction came from, and with `-g`, where variables are.
//!
//! ```text
//! %y = extractvalue { i32, i1 } %0, 0, !dbg !7
//! !7 = !DILocation(line: 3, column: 13, scope: !4)
//! ```
//!
//! LLVM carries these notes through every pass and writes them into the object as DWARF, which
//! is how a debugger steps by lines. MIR's tree of scopes becomes DWARF's, so that a name means
//! to the debugger what it meant on that line.
//!
//! A unit may lack the positions of some functions. Where one of those is inlined, by a MIR pass or
//! by LLVM, its code takes the position of the call.

mod described_types;

use std::cell::RefCell;

use base::{LineColumn, Origin, Symbol};
use index_vec::IndexVec;
use inkwell::debug_info::*;
use inkwell::llvm_sys::debuginfo::LLVMDIBuilderInsertDeclareRecordAtEnd;
use inkwell::module::FlagBehavior;
use inkwell::values::{AsValueRef, FunctionValue};
use mir::unit::{CodegenUnit, Function, Position};
use mir::{Body, LocalDecl, OUTERMOST_SCOPE, SourceScope, SourceScopeData};

use crate::builder::{Builder, Value};

// DWARF's operators for "what this address points to", and "so many bytes further on".
const DEREFERENCE: i64 = 0x06;
const PLUS: i64 = 0x23;

pub(crate) struct DebugInfo<'a, 'll> {
    llvm: &'a Builder<'ll>,
    unit: &'a CodegenUnit,
    raw: DebugInfoBuilder<'ll>,
    root: DICompileUnit<'ll>,
    types: RefCell<described_types::Known<'ll>>,
}

pub(crate) type Scopes<'ll> = IndexVec<SourceScope, Scope<'ll>>;

#[derive(Clone, Copy)]
pub(crate) struct Scope<'ll> {
    raw: DIScope<'ll>,
    file: Symbol,
    /// The call that a MIR pass replaced with this code.
    inlined_at: Option<DILocation<'ll>>,
    /// The position of all its code, if that has none of its own.
    borrowed: Option<DILocation<'ll>>,
}

fn directory(unit: &CodegenUnit) -> &str {
    unit.debug_info.as_ref().map_or(".", |info| &info.directory)
}

/// The operators that follow a pointer, and go `offset` bytes into its target.
fn hop(offset: u64) -> Vec<i64> {
    if offset == 0 { vec![DEREFERENCE] } else { vec![DEREFERENCE, PLUS, offset.cast_signed()] }
}

impl<'a, 'll> DebugInfo<'a, 'll> {
    /// `None` for a unit that has no positions.
    pub(crate) fn new(llvm: &'a Builder<'ll>, unit: &'a CodegenUnit) -> Option<Self> {
        let (_, first) = unit.positions.first()?;
        for (flag, version) in [("Debug Info Version", 3), ("Dwarf Version", 4)] {
            let version = llvm.int(llvm.int_type(32), version);
            llvm.module.add_basic_value_flag(flag, FlagBehavior::Warning, version);
        }
        let detail = match unit.debug_info {
            Some(_) => DWARFEmissionKind::Full,
            None => DWARFEmissionKind::LineTablesOnly,
        };
        let (raw, root) = llvm.module.create_debug_info_builder(
            true,
            DWARFSourceLanguage::Rust,
            // Named as a source file, the unit would seem to be all of that file's code.
            &format!("{}/@/{}", first.file, unit.name),
            directory(unit),
            // When it steps into a function, gdb takes the end of the prologue from the line table
            // only if the producer's name starts like this. rustc's does too.
            "clang LLVM (cutaway)",
            unit.opt_level > 0,
            "",
            0,
            "",
            detail,
            0,
            false,
            false,
            "",
            "",
        );
        Some(DebugInfo { llvm, unit, raw, root, types: RefCell::default() })
    }

    /// `None` for a function that has no position.
    pub(crate) fn start_function(
        &self,
        value: FunctionValue<'ll>,
        function: &Function,
        body: &Body,
    ) -> Option<Scopes<'ll>> {
        let file = self.unit.positions.get(&body.origin)?.file;
        let described = self.function(&function.name, Some(function.symbol.as_str()), body.origin);
        value.set_subprogram(described);

        let mut scopes = Scopes::new();
        let raw = described.as_debug_info_scope();
        scopes.push(Scope { raw, file, inlined_at: None, borrowed: None });
        // A scope comes after its parent.
        for scope in body.scopes.iter().skip(1) {
            scopes.push(self.scope(scopes[scope.parent.unwrap_or(OUTERMOST_SCOPE)], scope));
        }
        Some(scopes)
    }

    fn scope(&self, parent: Scope<'ll>, scope: &SourceScopeData) -> Scope<'ll> {
        let call = scope.inlined_at.map(|call| self.location(parent, call));
        let Some(&position) = self.unit.positions.get(&scope.origin) else {
            return Scope { borrowed: call.or(parent.borrowed), ..parent };
        };
        if call.is_none() {
            return self.block(parent, position);
        }
        let name = scope.origin.node.owner.name();
        let raw = self.function(name.as_str(), None, scope.origin).as_debug_info_scope();
        Scope { raw, file: position.file, inlined_at: call, borrowed: None }
    }

    fn function(&self, name: &str, symbol: Option<&str>, origin: Origin) -> DISubprogram<'ll> {
        let position = self.unit.positions[&origin];
        let file = self.file(position.file);
        let line = position.at.line;
        // gdb takes a name in Rust for a path, which starts with a crate.
        let krate = origin.node.owner.krate().name();
        let krate =
            self.raw.create_namespace(self.root.as_debug_info_scope(), krate.as_str(), false);
        let ty = self.raw.create_subroutine_type(file, None, &[], DIFlags::ZERO);
        let scope = krate.as_debug_info_scope();
        let is_optimized = self.unit.opt_level > 0;
        self.raw.create_function(
            scope,
            name,
            symbol,
            file,
            line,
            ty,
            true,
            true,
            line,
            DIFlags::ZERO,
            is_optimized,
        )
    }

    fn block(&self, parent: Scope<'ll>, Position { file, at }: Position) -> Scope<'ll> {
        let block = self.raw.create_lexical_block(parent.raw, self.file(file), at.line, at.column);
        Scope { raw: block.as_debug_info_scope(), file, ..parent }
    }

    pub(crate) fn location(&self, scope: Scope<'ll>, origin: Origin) -> DILocation<'ll> {
        if let Some(borrowed) = scope.borrowed {
            return borrowed;
        }
        let nowhere = Position { file: scope.file, at: LineColumn { line: 0, column: 0 } };
        let position = self.unit.positions.get(&origin).copied().unwrap_or(nowhere);
        // A location names no file of its own. It is in the file of its scope.
        let scope = if position.file == scope.file { scope } else { self.block(scope, position) };
        let (line, column) = (position.at.line, position.at.column);
        self.raw.create_debug_location(self.llvm.context, line, column, scope.raw, scope.inlined_at)
    }

    /// Says where a variable is: start at `slot`, and for each of `offsets`, follow the pointer
    /// there and add that. Arguments are numbered from 1.
    pub(crate) fn declare(
        &self,
        scopes: &Scopes<'ll>,
        variable: &LocalDecl,
        argument: Option<u32>,
        slot: Value<'ll>,
        offsets: &[u64],
    ) {
        let scope = scopes[if argument.is_some() { OUTERMOST_SCOPE } else { variable.scope }];
        let Some(position) = self.unit.positions.get(&variable.origin) else { return };
        let name = variable.name.expect("only a variable is declared").as_str();
        let file = self.file(position.file);
        let line = position.at.line;
        let ty = self.ty(variable.ty);

        let raw = &self.raw;
        let flags = DIFlags::ZERO;
        let described = match argument {
            Some(number) => {
                raw.create_parameter_variable(scope.raw, name, number, file, line, ty, true, flags)
            }
            None => raw.create_auto_variable(scope.raw, name, file, line, ty, true, flags, 0),
        };
        let way_there = raw.create_expression(offsets.iter().flat_map(|&it| hop(it)).collect());
        // SAFETY: all of these are alive. inkwell's own method mistakes the result for a value.
        unsafe {
            LLVMDIBuilderInsertDeclareRecordAtEnd(
                raw.as_mut_ptr(),
                slot.as_value_ref(),
                described.as_mut_ptr(),
                way_there.as_mut_ptr(),
                self.location(scope, variable.origin).as_mut_ptr(),
                self.llvm.current_block().as_mut_ptr(),
            );
        }
    }

    pub(crate) fn finish(&self) {
        self.finish_types();
        self.raw.finalize();
    }

    fn file(&self, name: Symbol) -> DIFile<'ll> {
        self.raw.create_file(name.as_str(), directory(self.unit))
    }
}
