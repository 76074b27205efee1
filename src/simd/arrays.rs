//! Vectors as plain arrays, for any CPU. The compiler vectorizes what it can.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Array<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Array<WORDS> {
    #[inline(always)]
    fn lanes<T: Pod>(&self) -> &[T] {
        cast_slice(&self.0)
    }

    #[inline(always)]
    fn lanewise<T: Pod>(mut self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        for (lane, &other) in cast_slice_mut(&mut self.0).iter_mut().zip(other.lanes()) {
            *lane = combine(*lane, other);
        }
        self
    }
}

/// Defines the methods that combine each lane with its partner.
macro_rules! lanewise_methods {
    ($($method:ident => $combine:expr,)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.lanewise(other, $combine)
        }
    )*};
}

impl<const WORDS: usize> Vector for Array<WORDS> {
    const BYTES: usize = 4 * WORDS;
    // Wide arrays stand in for AVX-512 in tests, and must take its paths.
    const FAST_LOOKUP: bool = WORDS == 16;

    #[inline(never)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat32(word: u32) -> Self {
        Self([word; WORDS])
    }

    #[inline(always)]
    fn load(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(self.lanes());
    }

    lanewise_methods! {
        and => |a: u32, b| a & b,
        or => |a: u32, b| a | b,
        xor => |a: u32, b| a ^ b,
        add32 => u32::wrapping_add,
        min32 => u32::min,
        add16 => u16::wrapping_add,
        mul_low16 => u16::wrapping_mul,
        mul_high16 => |a: u16, b| ((u32::from(a) * u32::from(b)) >> 16) as u16,
        sub8 => u8::wrapping_sub,
        min8 => u8::min,
    }

    #[inline(always)]
    fn rotate_left32(self, bits: u32) -> Self {
        self.lanewise(Self::splat32(bits), u32::rotate_left)
    }

    #[inline(always)]
    fn mul_wide32(self, factor: u32) -> (Self, Self) {
        let factor = Self::splat32(factor);
        let high = |a: u32, b| ((u64::from(a) * u64::from(b)) >> 32) as u32;
        (self.lanewise(factor, high), self.lanewise(factor, u32::wrapping_mul))
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> (Self, Self) {
        let mut zipped = [[0; WORDS]; 2];
        for lane in 0..WORDS {
            zipped.as_flattened_mut()[2 * lane] = self.0[lane];
            zipped.as_flattened_mut()[2 * lane + 1] = other.0[lane];
        }
        (Self(zipped[0]), Self(zipped[1]))
    }

    #[inline(always)]
    fn equal8(self, other: Self) -> u64 {
        // Moves the lowest bit of each of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let equal = self.lanewise(other, |a: u8, b| u8::from(a == b));
        let mut mask = 0;
        for (index, &eight) in equal.lanes::<[u8; 8]>().iter().enumerate() {
            mask |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (8 * index);
        }
        mask
    }

    #[inline(always)]
    fn lookup8(self, table: [u8; 16]) -> Self {
        let mut padded = [0; 17];
        padded[..16].copy_from_slice(&table);
        self.lanewise(self, |index: u8, _| padded[usize::from(index.min(16))])
    }
}
