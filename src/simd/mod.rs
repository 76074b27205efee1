//! The vector trait and its instruction sets: all of the crate's `unsafe`.
//!
//! The vector types are private. Generic code meets one only through [`InstructionSet::run`], and
//! an `InstructionSet` exists only where the CPU has it. Every intrinsic here relies on that.

#![allow(unsafe_code)]

mod aligned;
#[cfg(test)]
mod arrays;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

pub(crate) use aligned::Aligned;

#[cfg(target_endian = "big")]
compile_error!("the vector path reads words as bytes, and needs a little-endian target");

/// The bytes in the widest vector.
pub(crate) const MAX_BYTES: usize = 64;

/// A register of unsigned lanes. A method's suffix is the width of the lanes that it sees, in
/// bits, and all arithmetic wraps.
///
/// The methods compile to single instructions only inside [`Self::vectorize`], so every function
/// and closure between the two is `#[inline(always)]`.
pub(crate) trait Vector: Copy {
    const BYTES: usize;
    const WORDS: usize = Self::BYTES / 4;
    /// Whether [`Self::lookup8`] is one shuffle, and not a loop.
    const FAST_LOOKUP: bool = true;

    /// Calls `work` in a function that may use the instruction set, in plain loops too.
    fn vectorize<R>(work: impl FnOnce() -> R) -> R;

    fn splat32(word: u32) -> Self;
    /// Reads the first [`Self::BYTES`] of `bytes`.
    fn load(bytes: &[u8]) -> Self;
    /// Reads half as many bytes, each into a lane of 16 bits.
    fn load_widened(bytes: &[u8]) -> Self;
    /// Writes the first [`Self::BYTES`] of `bytes`.
    fn store(self, bytes: &mut [u8]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;

    fn add32(self, other: Self) -> Self;
    /// For `bits` from 1 to 31, known at compile time.
    fn rotate_left32(self, bits: u32) -> Self;
    fn mul_low32(self, other: Self) -> Self;
    fn mul_high32(self, other: Self) -> Self;
    /// Takes lanes from the two in turn: `abcd` and `ABCD` give `aAbB` and `cCdD`.
    fn zip32(self, other: Self) -> (Self, Self);

    fn add16(self, other: Self) -> Self;
    fn min16(self, other: Self) -> Self;
    fn mul_low16(self, other: Self) -> Self;
    fn mul_high16(self, other: Self) -> Self;

    fn sub8(self, other: Self) -> Self;
    fn min8(self, other: Self) -> Self;
    /// Bit `i` says whether byte `i` is the same in both.
    fn equal8(self, other: Self) -> u64;
    /// Replaces each byte by the entry for its low four bits, or by 0 if it has its top bit.
    fn lookup8(self, table: [u8; 16]) -> Self;

    #[inline(always)]
    fn splat16(half: u16) -> Self {
        Self::splat32(u32::from(half) * 0x0001_0001)
    }

    #[inline(always)]
    fn splat8(byte: u8) -> Self {
        Self::splat32(u32::from(byte) * 0x0101_0101)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.equal8(Self::splat8(0)).count_ones() as usize == Self::BYTES
    }

    /// Takes each word as a fraction of 2^32, and puts its first two digits in its two halves.
    /// The base is at most 2^11.
    #[inline(always)]
    fn two_digits32(self, base: u32) -> Self {
        let first = self.mul_high32(Self::splat32(base));
        let both = self.mul_high32(Self::splat32(base * base));
        let second = both.add16(first.mul_low16(Self::splat16(base.wrapping_neg() as u16)));
        first.or(second.and(Self::splat32(0xFFFF)).rotate_left32(16))
    }

    /// Divides numbers of two digits by their base, which is from 2 to 6.
    #[inline(always)]
    fn first_digit16(self, base: u16) -> Self {
        self.mul_high16(Self::splat16(u16::MAX / base + 1))
    }

    /// 1 for each word that is less than the other's, and else 0.
    #[inline(always)]
    fn below32(self, other: Self) -> Self {
        let (mut words, others) = (words_of(self), words_of(other));
        for lane in 0..Self::WORDS {
            words[lane] = (words[lane] < others[lane]).into();
        }
        Self::load(bytemuck::cast_slice(&words))
    }

    /// Makes a byte of each word, in order. They are all below 256.
    #[inline(always)]
    fn narrow32(vectors: [Self; 4]) -> Self {
        let mut bytes = [0; MAX_BYTES];
        for (bytes, vector) in bytes.chunks_exact_mut(Self::WORDS).zip(vectors) {
            for (byte, word) in bytes.iter_mut().zip(words_of(vector)) {
                *byte = word as u8;
            }
        }
        Self::load(&bytes)
    }

    /// Bit `i` is the top bit of word `i`.
    #[inline(always)]
    fn top_bits32(self) -> u32 {
        (0..Self::WORDS).map(|lane| words_of(self)[lane] >> 31 << lane).sum()
    }

    /// Moves the words whose bit in `lanes` is set to the front, in order. The rest may be anything.
    #[inline(always)]
    fn compress32(self, lanes: u32) -> Self {
        let (words, mut kept, mut count) = (words_of(self), [0_u32; MAX_BYTES / 4], 0);
        for (lane, &word) in words[..Self::WORDS].iter().enumerate() {
            kept[count] = word;
            count += (lanes >> lane & 1) as usize;
        }
        Self::load(bytemuck::cast_slice(&kept))
    }

    /// Adds three bits in every place, and gives the carries and the sums.
    #[inline(always)]
    fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        let differ = b.xor(c);
        (b.and(c).or(self.and(differ)), self.xor(differ))
    }

    /// Mirrors a square of [`Self::WORDS`] rows of words in its diagonal.
    #[inline(always)]
    fn transpose32(rows: &mut [Self]) {
        let half = Self::WORDS / 2;
        for _ in 0..Self::WORDS.ilog2() {
            let mut zipped = [rows[0]; MAX_BYTES / 4];
            for row in 0..half {
                (zipped[2 * row], zipped[2 * row + 1]) = rows[row].zip32(rows[half + row]);
            }
            rows.copy_from_slice(&zipped[..Self::WORDS]);
        }
    }
}

#[inline(always)]
fn words_of(vector: impl Vector) -> [u32; MAX_BYTES / 4] {
    let mut words = [0; _];
    vector.store(bytemuck::cast_slice_mut(&mut words));
    words
}

/// Makes the calling function align its stack. The compiler otherwise spills vectors across cache lines.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code)] u8);
    std::hint::black_box(&mut Line(0));
}

/// Work that is written once, for vectors of any width.
pub(crate) trait VectorWork {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Proof that this CPU has an instruction set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct InstructionSet(Set);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Set {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(not(target_feature = "simd128"))]
    Portable,
    /// Takes the paths of AVX-512 on any CPU.
    #[cfg(test)]
    WideArrays,
}

impl InstructionSet {
    /// Those that this CPU has, the fastest first.
    pub fn detect() -> impl Iterator<Item = Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            avx512::is_detected().then_some(Set::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::is_detected().then_some(Set::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::is_detected().then_some(Set::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Set::Simd128),
            #[cfg(not(target_feature = "simd128"))]
            Some(Set::Portable),
        ];
        sets.into_iter().flatten().map(Self)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            Set::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => "simd128",
            #[cfg(not(target_feature = "simd128"))]
            Set::Portable => "portable",
            #[cfg(test)]
            Set::WideArrays => "512-bit arrays",
        }
    }

    pub fn run<J: VectorWork>(self, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => job.run::<avx512::Avx512>(),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => job.run::<avx2::Avx2>(),
            #[cfg(target_arch = "aarch64")]
            Set::Neon => job.run::<neon::Neon>(),
            #[cfg(target_feature = "simd128")]
            Set::Simd128 => job.run::<simd128::Simd128>(),
            #[cfg(not(target_feature = "simd128"))]
            Set::Portable => job.run::<portable::Portable>(),
            #[cfg(test)]
            Set::WideArrays => job.run::<arrays::Array<16>>(),
        }
    }

    /// Those that this CPU has, and arrays as wide as AVX-512.
    #[cfg(test)]
    pub fn under_test() -> impl Iterator<Item = Self> {
        Self::detect().chain([Self(Set::WideArrays)])
    }
}

/// Defines the methods of [`Vector`] that are one intrinsic on two registers.
#[cfg(target_arch = "x86_64")]
macro_rules! binary_methods {
    ($($method:ident => $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: this type is only used where the CPU has its instruction set.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

/// Defines a function that is one instruction on two registers, for the few intrinsics that the
/// optimiser takes apart and then fails to put together again.
#[cfg(target_arch = "x86_64")]
macro_rules! exact_instruction {
    ($name:ident, $feature:literal, $vector:ty, $register:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $vector, b: $vector) -> $vector {
            let result;
            // SAFETY: the instruction is part of the enabled feature, and touches only these registers.
            unsafe {
                std::arch::asm!(
                    concat!(stringify!($name), " {}, {}, {}"),
                    lateout($register) result, in($register) a, in($register) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}
#[cfg(target_arch = "x86_64")]
use {binary_methods, exact_instruction};
