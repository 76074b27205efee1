//! 256-bit vectors on x86-64.

use std::arch::x86_64::*;

use bytemuck::{bytes_of, cast, pod_read_unaligned};

use super::{Vector, binary_methods, exact_instruction};

const ODD_LANES: i32 = 0b1010_1010;
/// For each byte, the places of its bits that are set, a byte each.
const SET_BITS: [u64; 256] = {
    let (mut places, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    places
};

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

pub(super) fn is_detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    super::align_stack();
    work()
}

exact_instruction!(vpmulhuw, "avx2", __m256i, ymm_reg);
exact_instruction!(vpshufb, "avx2", __m256i, ymm_reg);

impl Vector for Avx2 {
    const BYTES: usize = 32;

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: this type is only used where `is_detected` found the same features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn splat32(word: u32) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_set1_epi32(word.cast_signed()) })
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn load_widened(bytes: &[u8]) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_cvtepu8_epi16(pod_read_unaligned(&bytes[..Self::BYTES / 2])) })
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(bytes_of(&self.0));
    }

    binary_methods! {
        and => _mm256_and_si256,
        or => _mm256_or_si256,
        xor => _mm256_xor_si256,
        add32 => _mm256_add_epi32,
        mul_low32 => _mm256_mullo_epi32,
        add16 => _mm256_add_epi16,
        min16 => _mm256_min_epu16,
        mul_low16 => _mm256_mullo_epi16,
        mul_high16 => vpmulhuw,
        sub8 => _mm256_sub_epi8,
        min8 => _mm256_min_epu8,
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe {
            if bits.is_multiple_of(8) {
                // Whole bytes take one shuffle.
                let moved = Self::splat32(0x0302_0100_u32.rotate_left(bits));
                let word_starts = [0, 0x0404_0404, 0x0808_0808, 0x0C0C_0C0C_u32];
                return Self(vpshufb(self.0, moved.or(Self(cast([word_starts; 2]))).0));
            }
            let left = _mm256_sllv_epi32(self.0, Self::splat32(bits).0);
            let right = _mm256_srlv_epi32(self.0, Self::splat32(32 - bits).0);
            Self(_mm256_or_si256(left, right))
        }
    }

    #[inline(always)]
    fn mul_high32(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        unsafe {
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(self.0), _mm256_srli_epi64::<32>(other.0));
            high_halves(_mm256_mul_epu32(self.0, other.0), odd)
        }
    }

    /// Keeps the products 64 bits wide between the two steps, which saves moving them back.
    #[inline(always)]
    fn two_digits32(self, base: u32) -> Self {
        let (base, shifted) = (Self::splat32(base).0, Self::splat32(base << 16).0);
        // SAFETY: the CPU has AVX2.
        unsafe {
            let even = _mm256_mul_epu32(self.0, base);
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(self.0), base);
            high_halves(
                _mm256_blend_epi16::<ODD_LANES>(even, _mm256_mul_epu32(even, shifted)),
                _mm256_blend_epi16::<ODD_LANES>(odd, _mm256_mul_epu32(odd, shifted)),
            )
        }
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        // SAFETY: the CPU has AVX2.
        let (low, high) =
            unsafe { (_mm256_unpacklo_epi32(self.0, other.0), _mm256_unpackhi_epi32(self.0, other.0)) };
        Self(low).zip128(Self(high))
    }

    #[inline(always)]
    fn equal8(self, other: Self) -> u64 {
        // SAFETY: the CPU has AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0)) }.cast_unsigned().into()
    }

    #[inline(always)]
    fn lookup8(self, table: [u8; 16]) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_shuffle_epi8(cast([table; 2]), self.0) })
    }

    #[inline(always)]
    fn narrow32([a, b, c, d]: [Self; 4]) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe {
            let by_halves = _mm256_packus_epi16(_mm256_packus_epi32(a.0, b.0), _mm256_packus_epi32(c.0, d.0));
            _mm256_permutevar8x32_epi32(by_halves, cast([0, 4, 1, 5, 2, 6, 3, 7]))
        })
    }

    #[inline(always)]
    fn top_bits32(self) -> u32 {
        // SAFETY: the CPU has AVX2.
        unsafe { _mm256_movemask_ps(cast(self.0)) }.cast_unsigned()
    }

    #[inline(always)]
    fn compress32(self, lanes: u32) -> Self {
        let places = cast([SET_BITS[usize::from(lanes as u8)], 0]);
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(places)) })
    }

    /// Shuffles across the two halves are dear, so this crosses them once and not three times.
    #[inline(always)]
    fn transpose32(rows: &mut [Self]) {
        let top = transpose_halves([rows[0], rows[1], rows[2], rows[3]]);
        let bottom = transpose_halves([rows[4], rows[5], rows[6], rows[7]]);
        for row in 0..4 {
            (rows[row], rows[4 + row]) = top[row].zip128(bottom[row]);
        }
    }
}

impl Avx2 {
    #[inline(always)]
    fn zip128(self, other: Self) -> (Self, Self) {
        // SAFETY: the CPU has AVX2.
        unsafe {
            (
                Self(_mm256_permute2x128_si256::<0x20>(self.0, other.0)),
                Self(_mm256_permute2x128_si256::<0x31>(self.0, other.0)),
            )
        }
    }
}

/// The high halves of the products of the even and the odd words, back in those words' places.
#[inline(always)]
fn high_halves(even: __m256i, odd: __m256i) -> Avx2 {
    // SAFETY: the CPU has AVX2.
    Avx2(unsafe { _mm256_blend_epi32::<ODD_LANES>(_mm256_srli_epi64::<32>(even), odd) })
}

/// Transposes the square of words in each 128-bit half.
#[inline(always)]
fn transpose_halves([Avx2(a), Avx2(b), Avx2(c), Avx2(d)]: [Avx2; 4]) -> [Avx2; 4] {
    // SAFETY: the CPU has AVX2.
    unsafe {
        let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
        [
            Avx2(_mm256_unpacklo_epi64(ab_low, cd_low)),
            Avx2(_mm256_unpackhi_epi64(ab_low, cd_low)),
            Avx2(_mm256_unpacklo_epi64(ab_high, cd_high)),
            Avx2(_mm256_unpackhi_epi64(ab_high, cd_high)),
        ]
    }
}
