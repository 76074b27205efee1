//! 128-bit vectors on 64-bit Arm.

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;

use bytemuck::{bytes_of, cast, pod_read_unaligned};

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Neon(uint32x4_t);

pub(super) fn is_detected() -> bool {
    is_aarch64_feature_detected!("neon")
}

#[target_feature(enable = "neon")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Defines the methods that are one intrinsic, on registers cast to the lanes that it takes.
macro_rules! binary_methods {
    ($($method:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the CPU has NEON.
            Self(cast(unsafe { $intrinsic(cast(self.0), cast(other.0)) }))
        }
    )*};
}

impl Vector for Neon {
    const BYTES: usize = 16;

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: this type is only used where `is_detected` found the same feature.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat32(word: u32) -> Self {
        Self(cast([word; 4]))
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn load_widened(bytes: &[u8]) -> Self {
        // SAFETY: the CPU has NEON.
        Self(cast(unsafe { vmovl_u8(pod_read_unaligned(&bytes[..Self::BYTES / 2])) }))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.0));
    }

    binary_methods! {
        and => vandq_u32,
        or => vorrq_u32,
        xor => veorq_u32,
        add32 => vaddq_u32,
        mul_low32 => vmulq_u32,
        add16 => vaddq_u16,
        min16 => vminq_u16,
        mul_low16 => vmulq_u16,
        sub8 => vsubq_u8,
        min8 => vminq_u8,
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe {
            if bits == 16 {
                return Self(cast(vrev32q_u16(cast(self.0))));
            }
            // A negative count shifts to the right.
            let left = vshlq_u32(self.0, vdupq_n_s32(bits.cast_signed()));
            let right = vshlq_u32(self.0, vdupq_n_s32(bits.cast_signed() - 32));
            Self(vorrq_u32(left, right))
        }
    }

    #[inline(always)]
    fn mul_high32(self, other: Self) -> Self {
        // SAFETY: the CPU has NEON.
        unsafe {
            let first = vmull_u32(vget_low_u32(self.0), vget_low_u32(other.0));
            let second = vmull_high_u32(self.0, other.0);
            Self(vuzp2q_u32(cast(first), cast(second)))
        }
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        // SAFETY: the CPU has NEON.
        unsafe { (Self(vzip1q_u32(self.0, other.0)), Self(vzip2q_u32(self.0, other.0))) }
    }

    #[inline(always)]
    fn mul_high16(self, other: Self) -> Self {
        let (a, b) = (cast(self.0), cast(other.0));
        // SAFETY: the CPU has NEON.
        unsafe {
            let first = vmull_u16(vget_low_u16(a), vget_low_u16(b));
            let second = vmull_high_u16(a, b);
            Self(cast(vuzp2q_u16(cast(first), cast(second))))
        }
    }

    #[inline(always)]
    fn equal8(self, other: Self) -> u64 {
        const OWN_BIT: [[u8; 8]; 2] = [[1, 2, 4, 8, 16, 32, 64, 128]; 2];
        // SAFETY: the CPU has NEON.
        unsafe {
            let bits = vandq_u8(vceqq_u8(cast(self.0), cast(other.0)), cast(OWN_BIT));
            // With the second half's bytes above the first's, one sum gathers all 16 bits.
            vaddvq_u16(cast(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))).into()
        }
    }

    #[inline(always)]
    fn lookup8(self, table: [u8; 16]) -> Self {
        let indices = self.and(Self::splat8(0x8F));
        // SAFETY: the CPU has NEON.
        Self(cast(unsafe { vqtbl1q_u8(cast(table), cast(indices.0)) }))
    }
}
