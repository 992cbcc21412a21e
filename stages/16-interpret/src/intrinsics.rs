//! The functions that the library declares with `#[intrinsic]`, done by hand.

use mir::{BinOp, arithmetic};
use types::*;

use crate::machine::{Fallible, Machine, Stop, undefined};
use crate::memory::{Byte, Kind, Word};
use crate::places::{Place, Value};

impl Machine<'_> {
    pub fn intrinsic(
        &mut self,
        name: &str,
        generics: GenericArgs,
        args: &[Value],
        destination: Place,
    ) -> Fallible {
        let ty = generics.types().next().unwrap_or(Ty::unit());
        if let Some(op) = BinOp::of_intrinsic(name) {
            return self.binary(destination, op, ty, [args[0], args[1]]);
        }
        let number = |number: u64| Value::Word(Word::number(number));
        let value = match name {
            "size_of" => number(self.layout(ty)?.size),
            "align_of" => number(self.layout(ty)?.align),
            "offset_of" => {
                let index = self.read_word(args[0])?.bits as u32;
                number(self.layout(ty)?.field(0, index).offset)
            }
            "size_of_val" | "align_of_val" => {
                let place = self.pointee(args[0], ty)?;
                let (size, align) = self.size_and_align(place)?;
                number(if name == "size_of_val" { size } else { align })
            }
            "needs_drop" => number(self.cx.needs_drop(TypingEnv::monomorphic(), ty).into()),
            "type_id" => number(reflection::type_id(ty)),
            "type_name" => self.reference_to_bytes(reflection::type_name(ty), destination.ty)?,
            "caller_location" => {
                let location = reflection::location(self.cx, self.blamed_call());
                Value::Word(self.global(Kind::Constant(location))?)
            }
            "transmute" if self.layout(ty)?.size != self.layout(destination.ty)?.size => {
                return undefined("`transmute` is between types of different sizes");
            }
            "transmute" => {
                self.write(destination, args[0])?;
                return self.check_deeply(destination);
            }
            "abort" => return Err(Stop::Abort),
            "black_box" | "fn_ptr_address" => args[0],
            "select_unpredictable" if self.read_word(args[0])?.bits == 1 => args[1],
            "select_unpredictable" => args[2],
            "forget" | "uninit" | "atomic_fence" => Value::ZeroSized,
            "discriminant_value" | "variant_index" => self.variant_number(name, args[0], ty)?,
            "assume" if self.read_word(args[0])?.bits == 1 => Value::ZeroSized,
            "assume" | "unreachable" => {
                return undefined("what was promised to be impossible happened");
            }
            "slice_from_raw_parts" => {
                Value::Wide(self.read_word(args[0])?, self.read_word(args[1])?)
            }
            "slice_len" => {
                Value::Word(self.pointer_parts(args[0])?.1.expect("a slice has a length"))
            }
            "with_address_of" => {
                Place { pointer: self.read_word(args[0])?, ..self.pointee(args[1], ty)? }.address()
            }
            "read" | "volatile_load" | "atomic_load" => {
                Value::At(self.aligned_pointee(args[0], ty)?)
            }
            "write" | "volatile_store" | "atomic_store" => {
                let place = self.aligned_pointee(args[0], ty)?;
                return self.write(place, args[1]);
            }
            _ => {
                let words: Vec<Word> =
                    args.iter().map(|&arg| self.read_word(arg)).collect::<Fallible<_>>()?;
                match bit_operation(name, ty, &words).or_else(|| float_operation(name, ty, &words))
                {
                    Some(bits) => Value::Word(bits.into()),
                    None => return self.memory_operation(name, ty, &words, destination),
                }
            }
        };
        self.write(destination, value)
    }

    fn pointee(&mut self, pointer: Value, ty: Ty) -> Fallible<Place> {
        let (pointer, metadata) = self.pointer_parts(pointer)?;
        Ok(Place { metadata, ..Place::new(pointer, ty) })
    }

    fn aligned_pointee(&mut self, pointer: Value, ty: Ty) -> Fallible<Place> {
        let place = self.pointee(pointer, ty)?;
        self.check_alignment(place).map(|()| place)
    }

    fn variant_number(&mut self, name: &str, reference: Value, ty: Ty) -> Fallible<Value> {
        let place = self.pointee(reference, ty)?;
        Ok(Value::Word(match ty.kind() {
            TyKind::Adt(def, _) if name == "discriminant_value" => {
                let from = Ty::int(self.cx.adt_def(def).discriminant_ty());
                arithmetic::cast(from, Ty::int(IntTy::I128), self.discriminant_of(place)?).into()
            }
            _ => Word::number(self.variant_of(place)?.into()),
        }))
    }

    fn memory_operation(
        &mut self,
        name: &str,
        ty: Ty,
        args: &[Word],
        destination: Place,
    ) -> Fallible {
        let size = self.layout(ty)?.size;
        let bytes = |count: Word| count.as_u64().wrapping_mul(size);
        let result = match (name, args) {
            ("wrapping_offset", &[pointer, count]) => pointer.offset(bytes(count)),
            ("offset", &[pointer, count]) => {
                let (moved, distance) = (pointer.offset(bytes(count)), bytes(count) as i64);
                let lower = if distance < 0 { moved } else { pointer };
                if self.memory.bytes(lower, distance.unsigned_abs()).is_err() {
                    let allocation = self.memory.target(pointer)?;
                    let offset = moved.as_u64().wrapping_sub(allocation.address) as i64;
                    return Err(allocation.fault(format!(
                        "a pointer is moved to offset {offset}, outside an allocation of {} bytes",
                        allocation.size
                    )));
                }
                moved
            }
            ("ptr_offset_from", &[pointer, origin]) => {
                if pointer.provenance != origin.provenance && pointer.bits != origin.bits
                    || size == 0
                {
                    return undefined(
                        "a distance is taken between pointers into different allocations",
                    );
                }
                Word::number(
                    (pointer.as_u64().wrapping_sub(origin.as_u64()) as i64 / size as i64) as u64,
                )
            }
            ("copy_nonoverlapping", &[from, to, count])
                if from.as_u64().abs_diff(to.as_u64()) < bytes(count) =>
            {
                return undefined("the two sides of `copy_nonoverlapping` overlap");
            }
            ("copy" | "copy_nonoverlapping", &[from, to, count]) => {
                self.check_alignment(Place::new(from, ty))?;
                self.check_alignment(Place::new(to, ty))?;
                return self.copy(from, to, bytes(count));
            }
            ("write_bytes", &[pointer, value, count]) => {
                let byte = Byte { value: Some(value.bits as u8), provenance: None };
                return self.write_bytes(pointer, bytes(count)).map(|target| target.fill(byte));
            }
            ("compare_bytes", &[left, right, count]) => {
                let left = self.read_plain_bytes(left, count.as_u64())?;
                u128::from(left.cmp(&self.read_plain_bytes(right, count.as_u64())?) as i32 as u32)
                    .into()
            }
            ("atomic_compare_exchange", &[pointer, expected, new]) => {
                let old = self.load(pointer, size)?;
                self.store(pointer, size, if old.bits == expected.bits { new } else { old })?;
                return self.write_pair(destination, old, old.bits == expected.bits);
            }
            (_, &[pointer, value]) if name.starts_with("atomic_") => {
                let old = self.load(pointer, size)?;
                self.store(pointer, size, atomic_update(name, ty, old, value))?;
                old
            }
            _ => return Err(Stop::Unable(format!("the intrinsic `{name}` cannot be called here"))),
        };
        self.write(destination, Value::Word(result))
    }
}

fn atomic_update(name: &str, ty: Ty, old: Word, value: Word) -> Word {
    let op = match name {
        "atomic_add" => BinOp::Add,
        "atomic_sub" => BinOp::Sub,
        "atomic_and" => BinOp::BitAnd,
        "atomic_or" => BinOp::BitOr,
        "atomic_xor" => BinOp::BitXor,
        _ => return value,
    };
    arithmetic::binary(op, ty, old.bits, value.bits).expect("only a division can fail").0.into()
}

fn bit_operation(name: &str, ty: Ty, args: &[Word]) -> Option<u128> {
    let (TyKind::Int(int), &[Word { bits, .. }]) = (ty.kind(), args) else { return None };
    let unused = 128 - int.bits();
    Some(match name {
        "ctpop" => bits.count_ones().into(),
        "ctlz" => (bits.leading_zeros() - unused).into(),
        "cttz" => bits.trailing_zeros().min(int.bits()).into(),
        "bswap" => bits.swap_bytes() >> unused,
        "bitreverse" => bits.reverse_bits() >> unused,
        _ => return None,
    })
}

fn float_operation(name: &str, ty: Ty, args: &[Word]) -> Option<u128> {
    let arg = |index: usize| ty.float_value(args.get(index)?.bits);
    let is_single = ty.kind() == TyKind::Float(FloatTy::F32);
    let value = match name.strip_prefix("float_")? {
        "sqrt" => arg(0)?.sqrt(),
        "abs" => arg(0)?.abs(),
        "floor" => arg(0)?.floor(),
        "ceil" => arg(0)?.ceil(),
        "trunc" => arg(0)?.trunc(),
        "round" => arg(0)?.round(),
        "round_even" => arg(0)?.round_ties_even(),
        "copysign" => arg(0)?.copysign(arg(1)?),
        "fma" if is_single => (arg(0)? as f32).mul_add(arg(1)? as f32, arg(2)? as f32).into(),
        "fma" => arg(0)?.mul_add(arg(1)?, arg(2)?),
        "powi" if is_single => (arg(0)? as f32).powi(args[1].bits as i32).into(),
        "powi" => arg(0)?.powi(args[1].bits as i32),
        _ => return None,
    };
    Some(arithmetic::float_bits(ty, value))
}
