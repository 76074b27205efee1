//! 512-bit vectors on x86-64, from Skylake-X and Zen 4 on.

use std::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};

use super::{Vector, avx2, binary_methods, exact_instruction};

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

pub(super) fn is_detected() -> bool {
    avx2::is_detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    super::align_stack();
    work()
}

exact_instruction!(vpmulhuw, "avx512bw", __m512i, zmm_reg);

impl Vector for Avx512 {
    const BYTES: usize = 64;

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: this type is only used where `is_detected` found the same features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat32(word: u32) -> Self {
        // SAFETY: the CPU has AVX-512F.
        Self(unsafe { _mm512_set1_epi32(word.cast_signed()) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn load_widened(bytes: &[u8]) -> Self {
        // SAFETY: the CPU has AVX-512BW.
        Self(unsafe { _mm512_cvtepu8_epi16(pod_read_unaligned(&bytes[..Self::BYTES / 2])) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.0));
    }

    binary_methods! {
        and => _mm512_and_si512,
        or => _mm512_or_si512,
        xor => _mm512_xor_si512,
        add32 => _mm512_add_epi32,
        mul_low32 => _mm512_mullo_epi32,
        add16 => _mm512_add_epi16,
        min16 => _mm512_min_epu16,
        mul_low16 => _mm512_mullo_epi16,
        mul_high16 => vpmulhuw,
        sub8 => _mm512_sub_epi8,
        min8 => _mm512_min_epu8,
    }

    #[inline(always)]
    fn top_bits32(self) -> u32 {
        // SAFETY: the CPU has AVX-512F.
        unsafe { _mm512_cmplt_epi32_mask(self.0, _mm512_setzero_si512()) }.into()
    }

    #[inline(always)]
    fn compress32(self, lanes: u32) -> Self {
        // SAFETY: the CPU has AVX-512F.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, lanes as u16, self.0) })
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX-512F.
        Self(unsafe { _mm512_rolv_epi32(self.0, Self::splat32(bits).0) })
    }

    #[inline(always)]
    fn mul_high32(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512F.
        unsafe {
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(self.0), _mm512_srli_epi64::<32>(other.0));
            high_halves(_mm512_mul_epu32(self.0, other.0), odd)
        }
    }

    /// Keeps the products 64 bits wide between the two steps, which saves moving them back.
    #[inline(always)]
    fn two_digits32(self, base: u32) -> Self {
        const ODD_LANES: __mmask32 = 0xAAAA_AAAA;
        let (base, shifted) = (Self::splat32(base).0, Self::splat32(base << 16).0);
        // SAFETY: the CPU has AVX-512F and AVX-512BW.
        unsafe {
            let even = _mm512_mul_epu32(self.0, base);
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(self.0), base);
            high_halves(
                _mm512_mask_blend_epi16(ODD_LANES, even, _mm512_mul_epu32(even, shifted)),
                _mm512_mask_blend_epi16(ODD_LANES, odd, _mm512_mul_epu32(odd, shifted)),
            )
        }
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        const FIRST: [u32; 16] = [0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23];
        const SECOND: [u32; 16] = [8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31];
        // SAFETY: the CPU has AVX-512F.
        unsafe {
            (
                Self(_mm512_permutex2var_epi32(self.0, cast(FIRST), other.0)),
                Self(_mm512_permutex2var_epi32(self.0, cast(SECOND), other.0)),
            )
        }
    }

    #[inline(always)]
    fn equal8(self, other: Self) -> u64 {
        // SAFETY: the CPU has AVX-512BW.
        unsafe { _mm512_cmpeq_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn lookup8(self, table: [u8; 16]) -> Self {
        // SAFETY: the CPU has AVX-512BW.
        Self(unsafe { _mm512_shuffle_epi8(cast([table; 4]), self.0) })
    }

    #[inline(always)]
    fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        // Truth tables, indexed by the three input bits.
        const MAJORITY: i32 = 0b1110_1000;
        const PARITY: i32 = 0b1001_0110;
        // SAFETY: the CPU has AVX-512F.
        unsafe {
            (
                Self(_mm512_ternarylogic_epi32::<MAJORITY>(self.0, b.0, c.0)),
                Self(_mm512_ternarylogic_epi32::<PARITY>(self.0, b.0, c.0)),
            )
        }
    }
}

/// The high halves of the products of the even and the odd words, back in those words' places.
#[inline(always)]
fn high_halves(even: __m512i, odd: __m512i) -> Avx512 {
    const HIGH_HALVES: [u32; 16] = [1, 17, 3, 19, 5, 21, 7, 23, 9, 25, 11, 27, 13, 29, 15, 31];
    // SAFETY: the CPU has AVX-512F.
    Avx512(unsafe { _mm512_permutex2var_epi32(even, cast(HIGH_HALVES), odd) })
}
