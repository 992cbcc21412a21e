//! Programs in; the `names` listing with its reasons, or the errors, out.

mod imports;
mod names;

use hir::HirQueries;
use testing::View;

fn check(program: &str) -> String {
    testing::reasons(View::Names, program)
}

#[test]
fn programs_get_the_error_that_rustc_gives() {
    testing::check_cases(include_str!("cases.txt"), |cx| {
        cx.resolved();
    });
}
