//! Puts LLVM and the linker in a session's table of providers.

use std::path::Path;
use std::rc::Rc;

use base::listing::Step;
use base::{DefId, Listing, StageId};
use mir::unit::CodegenUnit;
use mir::{Artifact, LinkJob};
use query::{Cx, Providers};
use session::{Fallible, Session};
use show::{MirRemovals, Wanted};
use syntax::Handle;
use types::Instance;

use crate::compiler::Project;
use crate::errors;
use crate::files::scratch_directory;

/// The stages after codegen units.
pub(crate) fn provide(providers: &mut Providers) {
    providers.add_stage(StageId::Llvm, llvm::provide);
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

impl show::BackEndViews for Project {
    fn listing(
        &self,
        cx: &Cx,
        unit: &CodegenUnit,
        of: Artifact,
        wanted: Wanted,
        explain: Option<MirRemovals>,
    ) -> Fallible<Listing> {
        if let Artifact::AnnotatedAssembly(syntax) = of {
            return Ok(llvm::assembly_listing(cx, unit, wanted, syntax, explain)?);
        }
        Ok(llvm::ir_listing(cx, unit, wanted)?)
    }

    fn pass_steps(
        &self,
        cx: &Cx,
        unit: &CodegenUnit,
        wanted: Wanted,
        mir_removals: MirRemovals,
    ) -> Fallible<Vec<(DefId, Vec<Step>)>> {
        Ok(llvm::pass_steps(cx, unit, wanted, mir_removals)?)
    }

    fn vanished_functions(&self, cx: &Cx, unit: &CodegenUnit) -> Fallible<Vec<Instance>> {
        Ok(llvm::vanished_functions(cx, unit)?)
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
