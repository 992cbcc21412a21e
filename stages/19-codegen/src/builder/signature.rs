//! Spells a function's [`FnAbi`] as a list of registers.
//!
//! ```text
//! fn f(a: u8, b: &str, c: (), d: [u64; 4]) -> [u64; 4]
//!     =>    f(Pointer result, Int(8) a, Pointer b.0, Int(64) b.1, Pointer d)
//! ```
//!
//! The layout stage has decided how each value travels. A back end then picks the machine's
//! registers, by C's rules, and puts on the stack those parameters for which none is left.

use types::Ty;
use types::fn_abi::{ArgAbi, Extension, FnAbi, PassMode, Register};

use super::Type;

/// What a caller and its callee must agree on.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub results: Vec<Parameter>,
    /// For a call of a function like `printf`, how many of the parameters it declares.
    pub variadic_after: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub ty: Type,
    pub role: Role,
}

/// What a parameter stands for, with the Rust type of that.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Only some bits.
    Plain,
    /// The one scalar of a value, or the first of its two.
    First(Ty, Register),
    Second(Ty, Register),
    /// The address of a value that has been moved to the callee.
    Owned(Ty),
    /// Where the callee is to put its result. C has a register set aside for this.
    ResultAddress(Ty),
    /// The address of a value that the call copies to the stack. The callee gets that of the copy.
    StackCopy(Ty),
}

impl Parameter {
    pub fn plain(ty: Type) -> Parameter {
        Parameter { ty, role: Role::Plain }
    }

    /// What must fill the bits of the register above the parameter's own, if anything must.
    pub fn extension(self) -> Option<Extension> {
        match self.role {
            Role::First(_, register) | Role::Second(_, register) => register.extension,
            Role::Plain | Role::Owned(_) | Role::ResultAddress(_) | Role::StackCopy(_) => None,
        }
    }

    fn address(role: Role) -> Parameter {
        Parameter { ty: Type::Pointer, role }
    }
}

impl Signature {
    pub fn plain(parameters: impl IntoIterator<Item = Type>, results: &[Type]) -> Signature {
        Signature {
            parameters: parameters.into_iter().map(Parameter::plain).collect(),
            results: results.iter().copied().map(Parameter::plain).collect(),
            variadic_after: None,
        }
    }

    pub fn of(abi: &FnAbi) -> Signature {
        let mut signature = Signature::default();
        if abi.result.mode == PassMode::Indirect {
            signature.parameters.push(Parameter::address(Role::ResultAddress(abi.result.ty)));
        } else {
            add(&mut signature.results, abi.result);
        }

        let declared = abi.variadic_after.unwrap_or(abi.arguments.len());
        let (declared, extra) = abi.arguments.split_at(declared);
        for &argument in declared {
            add(&mut signature.parameters, argument);
        }
        if abi.takes_location {
            signature.parameters.push(Parameter::plain(Type::Pointer));
        }

        signature.variadic_after = abi.variadic_after.map(|_| signature.parameters.len());
        for &argument in extra {
            add(&mut signature.parameters, argument);
        }
        signature
    }
}

/// Adds the registers that one value travels in.
fn add(list: &mut Vec<Parameter>, ArgAbi { ty, mode }: ArgAbi) {
    let scalar = |register: Register, role: fn(Ty, Register) -> Role| Parameter {
        ty: Type::in_register(register.scalar),
        role: role(ty, register),
    };
    match mode {
        PassMode::Ignore => {}
        PassMode::Direct(only) => list.push(scalar(only, Role::First)),
        PassMode::Pair(first, second) => {
            list.push(scalar(first, Role::First));
            list.push(scalar(second, Role::Second));
        }
        PassMode::Indirect => list.push(Parameter::address(Role::Owned(ty))),
        PassMode::Receiver => list.push(Parameter::plain(Type::Pointer)),
        PassMode::Chunks(..) => {
            list.extend(mode.chunks().map(Type::of_chunk).map(Parameter::plain))
        }
        PassMode::OnStack => list.push(Parameter::address(Role::StackCopy(ty))),
    }
}
