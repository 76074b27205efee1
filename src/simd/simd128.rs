//! 128-bit vectors in WebAssembly. A module that uses them loads only where they exist.

use std::arch::wasm32::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

/// Defines the methods that are one instruction.
macro_rules! binary_methods {
    ($($method:ident => $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($instruction(self.0, other.0))
        }
    )*};
}

impl Vector for Simd128 {
    const BYTES: usize = 16;

    #[inline(never)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat32(word: u32) -> Self {
        Self(u32x4_splat(word))
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn load_widened(bytes: &[u8]) -> Self {
        Self(u16x8_extend_low_u8x16(u64x2(pod_read_unaligned(&bytes[..Self::BYTES / 2]), 0)))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.0));
    }

    binary_methods! {
        and => v128_and,
        or => v128_or,
        xor => v128_xor,
        add32 => u32x4_add,
        mul_low32 => u32x4_mul,
        add16 => u16x8_add,
        min16 => u16x8_min,
        mul_low16 => u16x8_mul,
        sub8 => u8x16_sub,
        min8 => u8x16_min,
    }

    /// Swapping halves is the one shuffle that browsers do faster than two shifts.
    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        Self(match bits {
            16 => u16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(self.0, self.0),
            _ => v128_or(u32x4_shl(self.0, bits), u32x4_shr(self.0, 32 - bits)),
        })
    }

    #[inline(always)]
    fn mul_high32(self, other: Self) -> Self {
        let (first, second) =
            (u64x2_extmul_low_u32x4(self.0, other.0), u64x2_extmul_high_u32x4(self.0, other.0));
        Self(u32x4_shuffle::<1, 3, 5, 7>(first, second))
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        (Self(u32x4_shuffle::<0, 4, 1, 5>(a, b)), Self(u32x4_shuffle::<2, 6, 3, 7>(a, b)))
    }

    /// Browsers are slow at widening multiplications, so this takes the even and the odd lanes apart.
    #[inline(always)]
    fn mul_high16(self, other: Self) -> Self {
        let low = u32x4_splat(0xFFFF);
        let even = u32x4_mul(v128_and(self.0, low), v128_and(other.0, low));
        let odd = u32x4_mul(u32x4_shr(self.0, 16), u32x4_shr(other.0, 16));
        Self(v128_or(u32x4_shr(even, 16), v128_andnot(odd, low)))
    }

    /// For the same reason it multiplies only the top 21 bits. The exact rest says how to round that.
    #[inline(always)]
    fn two_digits32(self, base: u32) -> Self {
        let [word, first_rest, second_rest] =
            [1, base, base * base].map(|factor| u32x4_shr(u32x4_mul(self.0, u32x4_splat(factor)), 11));
        let digit =
            |top, rest| u32x4_add(u32x4_sub(u32x4_mul(top, u32x4_splat(base)), rest), u32x4_splat(1 << 20));
        let second = v128_and(u32x4_shr(digit(first_rest, second_rest), 5), u32x4_splat(0xFFFF_0000));
        Self(v128_or(u32x4_shr(digit(word, first_rest), 21), second))
    }

    #[inline(always)]
    fn first_digit16(self, base: u16) -> Self {
        Self(u16x8_shr(u16x8_mul(self.0, u16x8_splat(256_u16.div_ceil(base))), 8))
    }

    #[inline(always)]
    fn equal8(self, other: Self) -> u64 {
        u8x16_bitmask(u8x16_eq(self.0, other.0)).into()
    }

    #[inline(always)]
    fn lookup8(self, table: [u8; 16]) -> Self {
        Self(u8x16_swizzle(cast(table), self.and(Self::splat8(0x8F)).0))
    }

    #[inline(always)]
    fn narrow32([a, b, c, d]: [Self; 4]) -> Self {
        Self(u8x16_narrow_i16x8(u16x8_narrow_i32x4(a.0, b.0), u16x8_narrow_i32x4(c.0, d.0)))
    }

    #[inline(always)]
    fn top_bits32(self) -> u32 {
        u32x4_bitmask(self.0).into()
    }

    #[inline(always)]
    fn compress32(self, lanes: u32) -> Self {
        Self(u8x16_swizzle(self.0, cast(BYTES_OF_LANES[lanes as usize % 16])))
    }
}

/// For each set of lanes, the places of their bytes.
const BYTES_OF_LANES: [[u32; 4]; 16] = {
    let (mut places, mut lanes) = ([[0; 4]; 16], 1_usize);
    while lanes < 16 {
        let [a, b, c, _] = places[lanes & (lanes - 1)];
        places[lanes] = [0x0302_0100 + 0x0404_0404 * lanes.trailing_zeros(), a, b, c];
        lanes += 1;
    }
    places
};
