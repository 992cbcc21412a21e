//! The types that an operand of `asm!` can have. The function that it declares has these bounds.

pub trait Operand {
    /// The two ends of `inout(reg) a => b` must agree in this.
    type Width;
}

pub trait FitsInRegister: Operand {}
pub trait FitsInByteRegister: Operand {}

/// Any bits make one. A reference can go into a register, but cannot come out of one.
pub trait ComesOutOfRegister {}

macro_rules! inputs {
    ($Fits:ident, $Width:ty: $(<$($T:ident),*> $Type:ty),*) => {$(
        impl<$($T),*> Operand for $Type {
            type Width = $Width;
        }

        impl<$($T),*> $Fits for $Type {}
    )*};
}

macro_rules! operands {
    ($Fits:ident, $Width:ty: $(<$($T:ident),*> $Type:ty),*) => {
        inputs!($Fits, $Width: $(<$($T),*> $Type),*);
        $(impl<$($T),*> ComesOutOfRegister for $Type {})*
    };
}

operands!(FitsInByteRegister, u8: <> u8, <> i8);
operands!(FitsInRegister, u16: <> u16, <> i16);
operands!(FitsInRegister, u32: <> u32, <> i32);
operands!(FitsInRegister, u64: <> u64, <> i64, <> usize, <> isize, <T> *const T, <T> *mut T);
operands!(FitsInRegister, f32: <> f32);
operands!(FitsInRegister, f64: <> f64);
inputs!(FitsInRegister, u64: <T> &T, <T> &mut T);
