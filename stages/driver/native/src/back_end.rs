//! Puts a back end and the linker in a session's table of providers.

use std::path::Path;
use std::rc::Rc;

use base::listing::Step;
use base::{DefId, Listing, StageId, Symbol};
use mir::unit::{CodegenUnit, MonoQueries};
use mir::{Artifact, BackendQueries, LinkJob, Syntax};
use query::{Cx, Providers};
use session::{Fallible, Session};
use show::{Code, MirRemovals, Wanted};
use syntax::Handle;
use types::Instance;

use crate::compiler::Project;
use crate::files::scratch_directory;
use crate::{errors, second_back_end};

/// What makes the machine code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BackEnd {
    #[default]
    Llvm,
    Cranelift,
}

impl BackEnd {
    pub const ALL: [BackEnd; 2] = [BackEnd::Llvm, BackEnd::Cranelift];

    /// What `-Z codegen-backend` calls it.
    pub fn name(self) -> &'static str {
        self.stage().name()
    }

    /// Whether a program that it compiles goes through `view`.
    pub fn passes_through(self, view: show::View) -> bool {
        use show::View::{Clif, Llvm, LlvmPasses, Regalloc};
        match self {
            BackEnd::Llvm => !matches!(view, Clif | Regalloc),
            BackEnd::Cranelift => !matches!(view, Llvm | LlvmPasses),
        }
    }

    /// Cranelift's views need no flag, only a cutaway that has it.
    pub fn can_show(self, view: show::View) -> bool {
        let second = BackEnd::Cranelift;
        self.passes_through(view) || second.passes_through(view) && second.require().is_ok()
    }

    pub(crate) fn stage(self) -> StageId {
        match self {
            BackEnd::Llvm => StageId::Llvm,
            BackEnd::Cranelift => StageId::Cranelift,
        }
    }

    /// Fails if this build of cutaway has been made without it.
    pub fn require(self) -> Fallible<()> {
        if self == BackEnd::Cranelift && !cfg!(feature = "cranelift") {
            return Err(errors::no_cranelift().into());
        }
        Ok(())
    }
}

/// The stages after codegen units.
pub(crate) fn provide(providers: &mut Providers, back_end: BackEnd) {
    match back_end {
        BackEnd::Llvm => providers.add_stage(StageId::Llvm, llvm::provide),
        BackEnd::Cranelift => providers.add_stage(StageId::Cranelift, second_back_end::provide),
    }
    providers.add_stage(StageId::Link, link::provide);
}

/// Lets `show` see what they make of a project.
pub(crate) fn provide_views(providers: &mut Providers, project: Rc<Project>) {
    providers.set::<show::back_end_views>(move |_, ()| Handle(project.clone()));
}

/// Finds out whether there is an LLVM to be had, by compiling nothing.
pub fn try_llvm() -> Fallible<()> {
    llvm::compile(&CodegenUnit::default(), Artifact::Object)?;
    Ok(())
}

impl Project {
    /// Cranelift can be asked for its own stages whatever the flags say. LLVM's need LLVM's flags.
    fn require_llvm(&self) -> Fallible<()> {
        match self.config.back_end {
            BackEnd::Llvm => Ok(()),
            BackEnd::Cranelift => Err(errors::stage_of_llvm().into()),
        }
    }
}

impl show::BackEndViews for Project {
    fn listing(
        &self,
        cx: &Cx,
        unit: &CodegenUnit,
        of: Code,
        wanted: Wanted,
        explain: Option<MirRemovals>,
    ) -> Fallible<Listing> {
        match (of, self.config.back_end) {
            (Code::LlvmIr, _) => {
                self.require_llvm()?;
                Ok(llvm::ir_listing(cx, unit, wanted)?)
            }
            (Code::Assembly(syntax), BackEnd::Llvm) => {
                Ok(llvm::assembly_listing(cx, unit, wanted, syntax, explain)?)
            }
            (Code::Clif | Code::Allocation, _) | (Code::Assembly(_), BackEnd::Cranelift) => {
                second_back_end::listing(cx, unit, of, wanted)
            }
        }
    }

    /// From LLVM, it is the text that LLVM's tools read.
    fn text(&self, cx: &Cx, unit: &CodegenUnit, of: Code) -> Fallible<String> {
        let artifact = match (of, self.config.back_end) {
            (Code::LlvmIr, _) => self.require_llvm().map(|()| Artifact::Ir)?,
            (Code::Assembly(Syntax::Att), BackEnd::Llvm) => Artifact::Assembly,
            (Code::Assembly(syntax), BackEnd::Llvm) => Artifact::AnnotatedAssembly(syntax),
            (Code::Clif | Code::Allocation, _) | (Code::Assembly(_), BackEnd::Cranelift) => {
                let with_names = cx.codegen_unit(Symbol::new(&unit.name), true);
                let listing = second_back_end::listing(cx, &with_names, of, &|_| true)?;
                return Ok(listing
                    .lines
                    .iter()
                    .map(|line| line.margin() + &line.text() + "\n")
                    .collect());
            }
        };
        Ok(String::from_utf8_lossy(&cx.backend().0(unit, artifact)?).into_owned())
    }

    fn pass_steps(
        &self,
        cx: &Cx,
        unit: &CodegenUnit,
        wanted: Wanted,
        mir_removals: MirRemovals,
    ) -> Fallible<Vec<(DefId, Vec<Step>)>> {
        self.require_llvm()?;
        Ok(llvm::pass_steps(cx, unit, wanted, mir_removals)?)
    }

    fn vanished_functions(&self, cx: &Cx, unit: &CodegenUnit) -> Fallible<Vec<Instance>> {
        match self.config.back_end {
            BackEnd::Llvm => Ok(llvm::vanished_functions(cx, unit)?),
            // It is never asked to inline.
            BackEnd::Cranelift => Ok(Vec::new()),
        }
    }

    fn link_command(&self, session: &Session) -> Fallible<(LinkJob, Listing)> {
        let (kind, output) = match self.config.type_for_c() {
            Some(kind) => (kind, self.config.linked_name(kind)),
            None => ("bin", self.config.stem().to_owned()),
        };
        let job = self.link_job(session.cx(), kind, Path::new(""), output.into())?;
        let command = link::listing(&job);
        Ok((job, command))
    }

    fn link_contents(&self, session: &Session) -> Fallible<Listing> {
        let scratch = scratch_directory()?;
        let executable = scratch.path().join("executable");
        match self.config.type_for_c() {
            // An archive has no sections of its own.
            Some("staticlib") => return Ok(Listing::default()),
            kind => self.link_as(session, kind.unwrap_or("bin"), executable.clone())?,
        }
        let bytes = std::fs::read(executable).map_err(errors::unreadable_executable)?;
        Ok(link::contents_listing(&bytes).map_err(errors::unreadable_executable)?)
    }
}
