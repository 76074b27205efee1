//! Vectors as plain arrays. Tests hold the instruction sets to these, and use them for widths
//! that the CPU lacks.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::Vector;

#[derive(Clone, Copy)]
pub(super) struct Array<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Array<WORDS> {
    fn lanes<T: Pod>(&self) -> &[T] {
        cast_slice(&self.0)
    }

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
        fn $method(self, other: Self) -> Self {
            self.lanewise(other, $combine)
        }
    )*};
}

impl<const WORDS: usize> Vector for Array<WORDS> {
    const BYTES: usize = 4 * WORDS;

    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn splat32(word: u32) -> Self {
        Self([word; WORDS])
    }

    fn load(bytes: &[u8]) -> Self {
        Self(bytemuck::pod_read_unaligned(&bytes[..Self::BYTES]))
    }

    fn load_widened(bytes: &[u8]) -> Self {
        Self(std::array::from_fn(|word| u32::from(bytes[2 * word]) | u32::from(bytes[2 * word + 1]) << 16))
    }

    fn store(self, bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(self.lanes());
    }

    lanewise_methods! {
        and => |a: u32, b| a & b,
        or => |a: u32, b| a | b,
        xor => |a: u32, b| a ^ b,
        add32 => u32::wrapping_add,
        mul_low32 => u32::wrapping_mul,
        mul_high32 => |a: u32, b| ((u64::from(a) * u64::from(b)) >> 32) as u32,
        add16 => u16::wrapping_add,
        min16 => u16::min,
        mul_low16 => u16::wrapping_mul,
        mul_high16 => |a: u16, b| ((u32::from(a) * u32::from(b)) >> 16) as u16,
        sub8 => u8::wrapping_sub,
        min8 => u8::min,
    }

    fn rotate_left32(self, bits: u32) -> Self {
        self.lanewise(Self::splat32(bits), u32::rotate_left)
    }

    fn zip32(self, other: Self) -> (Self, Self) {
        let mut zipped = [[0; WORDS]; 2];
        for lane in 0..WORDS {
            zipped.as_flattened_mut()[2 * lane] = self.0[lane];
            zipped.as_flattened_mut()[2 * lane + 1] = other.0[lane];
        }
        (Self(zipped[0]), Self(zipped[1]))
    }

    fn equal8(self, other: Self) -> u64 {
        let pairs = self.lanes::<u8>().iter().zip(other.lanes::<u8>());
        pairs.enumerate().map(|(index, (a, b))| u64::from(a == b) << index).sum()
    }

    fn lookup8(self, table: [u8; 16]) -> Self {
        self.lanewise(self, |index: u8, _| if index < 0x80 { table[usize::from(index % 16)] } else { 0 })
    }
}
