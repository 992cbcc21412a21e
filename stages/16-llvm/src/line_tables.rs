//! Tells LLVM where in the source each instruction came from.
//!
//! ```text
//! %y = extractvalue { i32, i1 } %0, 0, !dbg !7
//! !7 = !DILocation(line: 3, column: 13, scope: !4)
//! ```
//!
//! LLVM carries these notes through every pass and writes them into the object as DWARF, which
//! is how a debugger steps by lines. They never change the machine code.

use inkwell::debug_info::{AsDIScope, DICompileUnit, DIFile, DIFlags, DIFlagsConstants, DIScope};
use inkwell::debug_info::{DWARFEmissionKind, DWARFSourceLanguage, DebugInfoBuilder};
use inkwell::module::FlagBehavior;
use inkwell::values::FunctionValue;
use mir::unit::{CodegenUnit, Function, Position};

use crate::builder::Builder;

pub(crate) struct LineTables<'ll> {
    raw: DebugInfoBuilder<'ll>,
    root: DICompileUnit<'ll>,
    is_optimized: bool,
}

/// The function that positions are in, and the file in which it starts.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'ll> {
    function: DIScope<'ll>,
    file: base::Symbol,
}

impl<'ll> LineTables<'ll> {
    /// `None` for a unit that has no positions.
    pub(crate) fn new(llvm: &Builder<'ll>, unit: &CodegenUnit) -> Option<Self> {
        let (_, first) = unit.positions.first()?;
        for (flag, version) in [("Debug Info Version", 3), ("Dwarf Version", 4)] {
            let version = llvm.int(llvm.int_type(32), version);
            llvm.module.add_basic_value_flag(flag, FlagBehavior::Warning, version);
        }
        let is_optimized = unit.opt_level > 0;
        let (raw, root) = llvm.module.create_debug_info_builder(
            true,
            DWARFSourceLanguage::Rust,
            first.file.as_str(),
            ".",
            "cutaway",
            is_optimized,
            "",
            0,
            "",
            DWARFEmissionKind::LineTablesOnly,
            0,
            false,
            false,
            "",
            "",
        );
        Some(LineTables { raw, root, is_optimized })
    }

    pub(crate) fn start_function(
        &self,
        value: FunctionValue<'ll>,
        function: &Function,
        position: Position,
    ) -> Scope<'ll> {
        let file = self.file(position);
        let described = self.raw.create_function(
            self.root.as_debug_info_scope(),
            &function.name,
            Some(function.symbol.as_str()),
            file,
            position.at.line,
            self.raw.create_subroutine_type(file, None, &[], DIFlags::ZERO),
            false,
            true,
            position.at.line,
            DIFlags::ZERO,
            self.is_optimized,
        );
        value.set_subprogram(described);
        Scope { function: described.as_debug_info_scope(), file: position.file }
    }

    /// Gives a position to the instructions that are built from now on.
    pub(crate) fn move_to(&self, llvm: &Builder<'ll>, scope: Scope<'ll>, position: Position) {
        let (line, column) = (position.at.line, position.at.column);
        // A position names no file of its own. It is in the file of its scope.
        let scope = match position.file == scope.file {
            true => scope.function,
            false => self
                .raw
                .create_lexical_block(scope.function, self.file(position), line, column)
                .as_debug_info_scope(),
        };
        let location = self.raw.create_debug_location(llvm.context, line, column, scope, None);
        llvm.raw.set_current_debug_location(location);
    }

    pub(crate) fn finish(&self) {
        self.raw.finalize();
    }

    fn file(&self, position: Position) -> DIFile<'ll> {
        self.raw.create_file(position.file.as_str(), ".")
    }
}
