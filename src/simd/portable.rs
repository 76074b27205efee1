//! 128-bit vectors for any CPU. `wide` uses what the build's target always has, or plain integers.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use bytemuck::{bytes_of, cast, pod_read_unaligned};
use wide::{u8x16, u16x8, u32x4};

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Portable(u32x4);

/// Defines the methods that are one operation on lanes of some width.
macro_rules! binary_methods {
    ($($method:ident: $lanes:ty => $operation:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(cast(<$lanes>::$operation(cast(self.0), cast::<_, $lanes>(other.0))))
        }
    )*};
}

impl Vector for Portable {
    const BYTES: usize = 16;
    const FAST_LOOKUP: bool = false;

    #[inline(never)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat32(word: u32) -> Self {
        Self(u32x4::splat(word))
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn load_widened(bytes: &[u8]) -> Self {
        let half: u64 = pod_read_unaligned(&bytes[..Self::BYTES / 2]);
        Self(cast(u16x8::from_u8x16_low(cast([half, 0]))))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.0));
    }

    binary_methods! {
        and: u32x4 => bitand,
        or: u32x4 => bitor,
        xor: u32x4 => bitxor,
        add32: u32x4 => add,
        mul_low32: u32x4 => mul,
        mul_high32: u32x4 => mul_keep_high,
        add16: u16x8 => add,
        min16: u16x8 => min,
        mul_low16: u16x8 => mul,
        mul_high16: u16x8 => mul_keep_high,
        sub8: u8x16 => sub,
        min8: u8x16 => min,
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        Self(self.0 << bits | self.0 >> (32 - bits))
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        (Self(self.0.unpack_lo(other.0)), Self(self.0.unpack_hi(other.0)))
    }

    #[inline(always)]
    fn equal8(self, other: Self) -> u64 {
        cast::<_, u8x16>(self.0).simd_eq(cast::<_, u8x16>(other.0)).to_bitmask().into()
    }

    #[inline(always)]
    fn lookup8(self, table: [u8; 16]) -> Self {
        let indices = cast::<_, u8x16>(self.0) & u8x16::splat(0x8F);
        Self(cast(u8x16::new(table).shuffle_zeroing(indices)))
    }
}
