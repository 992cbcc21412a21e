//! Cranelift, if this build of cutaway has it, and otherwise the error that says how to get it.

pub(crate) use chosen::{listing, provide};

#[cfg(feature = "cranelift")]
mod chosen {
    use base::{Listing, bug};
    pub(crate) use cranelift::provide;
    use mir::unit::CodegenUnit;
    use query::Cx;
    use session::Fallible;
    use show::{Code, Wanted};

    pub(crate) fn listing(
        cx: &Cx,
        unit: &CodegenUnit,
        of: Code,
        wanted: Wanted,
    ) -> Fallible<Listing> {
        Ok(match of {
            Code::Clif => cranelift::clif_listing(cx, unit, wanted)?,
            Code::Allocation => cranelift::allocation_listing(cx, unit, wanted)?,
            Code::Assembly(syntax) => cranelift::assembly_listing(cx, unit, wanted, syntax)?,
            Code::LlvmIr => bug!("LLVM should be asked for its own IR"),
        })
    }
}

#[cfg(not(feature = "cranelift"))]
mod chosen {
    use base::Listing;
    use mir::unit::CodegenUnit;
    use query::{Cx, Providers};
    use session::Fallible;
    use show::{Code, Wanted};

    use crate::errors;

    pub(crate) fn provide(providers: &mut Providers) {
        providers
            .set::<mir::backend>(|_, ()| mir::Backend(|_, _| Err(errors::no_cranelift().into())));
    }

    pub(crate) fn listing(_: &Cx, _: &CodegenUnit, _: Code, _: Wanted) -> Fallible<Listing> {
        Err(errors::no_cranelift().into())
    }
}
