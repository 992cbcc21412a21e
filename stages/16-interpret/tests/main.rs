//! The machine, on constants. Whole programs are run by the tests at the top of the repository.

mod constants;
mod undefined_behaviour;
