//! An alias is only another name, so a public one cannot give access to a private type.
//!
//! ```text
//! mod vault { struct Key; pub type Spare = Key; }
//! fn open(key: vault::Spare)                          error: `Key` is private
//! ```

use base::{DefId, Diagnostic, HirId, Part};
use types::SignatureQueries;
use types::privacy::hidden_from;

use crate::TypeLowering;

impl TypeLowering<'_> {
    pub(crate) fn check_alias_is_visible(&self, alias: DefId, at: HirId) {
        let Some(private) = hidden_from(self.cx, self.item, self.cx.type_of(alias)) else { return };
        let message = format!("`{}` names `{}`, which is private", alias.name(), private.name());
        let declared = HirId::of_owner(private).part(Part::Name);
        self.cx.emit(Diagnostic::error(at, message).label(declared, "it is not visible there"));
    }
}
