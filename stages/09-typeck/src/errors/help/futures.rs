//! Helps for a future that is not awaited, and for an `.await` too many.

use base::{Edit, Suggestion, with_article};
use types::Ty;

/// `async fn show() { let n: u32 = fetch(); }`
pub(crate) fn add_await(output: Ty, edits: Vec<Edit>) -> Suggestion {
    let message = format!("this is a future: `.await` runs it, and gives {}", with_article(output));
    Suggestion::likely(message, edits)
}

/// `fn show() { let n: u32 = fetch(); }`
pub(crate) fn future_outside_async(output: Ty) -> Suggestion {
    let output = with_article(output);
    let message = format!(
        "this is a future. To get {output}, `.await` it in `async` code, or give it to an executor"
    );
    Suggestion::likely(message, [])
}

/// `async fn show(n: u32) { n.await; }`
pub(crate) fn remove_await(edit: Edit) -> Suggestion {
    Suggestion::likely("there is nothing to wait for, so leave the `.await` out", [edit])
}
