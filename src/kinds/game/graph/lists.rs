//! Millions of short lists, without an allocation for each.

use std::hash::Hasher;
use std::iter::from_fn;
use std::ops::{Index, Range};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// Lists that stand end to end. They hold fewer than 2^32 items in all.
#[derive(Debug)]
pub(in crate::kinds::game) struct Lists<T> {
    items: Vec<T>,
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), starts: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.starts.truncate(1);
    }

    /// The items of several lists in a row.
    #[inline]
    pub fn joined(&self, lists: Range<u32>) -> &[T] {
        &self.items[self.starts[lists.start as usize] as usize..self.starts[lists.end as usize] as usize]
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        self.joined(list..list + 1)
    }
}

/// Different lists of numbers, numbered in the order met. A small number takes one byte.
#[derive(Debug, Default)]
pub(in crate::kinds::game) struct ListSet {
    packed: Lists<u8>,
    table: HashTable<u32>,
}

impl ListSet {
    pub fn len(&self) -> u32 {
        self.packed.len()
    }

    pub fn bytes(&self) -> usize {
        self.packed.item_count()
    }

    pub fn get(&self, id: u32) -> impl Iterator<Item = i64> {
        unpack(&self.packed[id])
    }

    #[inline]
    pub fn find(&self, list: &[i64]) -> Option<u32> {
        let list = || list.iter().copied();
        self.table.find(hash(list()), |&id| self.get(id).eq(list())).copied()
    }

    /// Adds the list if it is new.
    #[inline]
    pub fn id_of(&mut self, list: &[i64]) -> u32 {
        self.find(list).unwrap_or_else(|| {
            let Self { packed, table } = self;
            let id = packed.len();
            packed.push(list.iter().flat_map(|&number| pack(number)));
            table.insert_unique(hash(list.iter().copied()), id, |&id| hash(unpack(&packed[id])));
            id
        })
    }
}

fn hash(list: impl Iterator<Item = i64>) -> u64 {
    let mut hasher = FxHasher::default();
    list.for_each(|number| hasher.write_i64(number));
    hasher.finish()
}

/// Seven bits to a byte, with the sign in the lowest. A byte's high bit says that another follows.
fn pack(number: i64) -> impl Iterator<Item = u8> {
    let mut rest = Some((number << 1 ^ number >> 63) as u64);
    from_fn(move || {
        let bits = rest?;
        rest = (bits >= 128).then_some(bits >> 7);
        Some(bits as u8 & 127 | u8::from(rest.is_some()) << 7)
    })
}

#[inline]
fn unpack(bytes: &[u8]) -> impl Iterator<Item = i64> {
    let mut bytes = bytes.iter();
    from_fn(move || {
        let (mut bits, mut shift) = (0, 0);
        loop {
            let byte = *bytes.next()?;
            bits |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return Some((bits >> 1) as i64 ^ -((bits & 1) as i64));
            }
            shift += 7;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_come_back_as_they_went_in_and_keep_their_numbers() {
        let lists = [vec![], vec![0], vec![0, 0], vec![63, 64, -64, -65], vec![i64::MIN, i64::MAX]];
        let mut set = ListSet::default();
        for (id, list) in (0..).zip(&lists).chain((0..).zip(&lists)) {
            assert_eq!(set.id_of(list), id);
            assert_eq!(&Vec::from_iter(set.get(id)), list);
        }
        assert_eq!(set.find(&[1]), None);
    }
}
