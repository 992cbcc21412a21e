//! Why one lifetime must outlive another.

use base::Origin;

/// The code that needs a constraint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConstraintCause {
    pub origin: Origin,
    pub category: Category,
    /// What it was for in the closure or the `const` block that handed it up, if one did.
    pub in_nested_body: Option<Category>,
}

/// What a constraint is for. An error blames the most telling one of a chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    /// A step that the programmer did not write.
    Internal,
    Assignment,
    /// A value is given to a field of a new struct or enum.
    Field,
    Annotation,
    Cast,
    Argument,
    Return,
}

impl ConstraintCause {
    /// What the code at its origin does, in whichever body that is.
    pub fn category_at_origin(self) -> Category {
        self.in_nested_body.unwrap_or(self.category)
    }
}
