//! Millions of short lists, without an allocation for each.

use std::hash::Hasher;
use std::iter::from_fn;
use std::ops::{Index, Range};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// Lists that stand end to end. They hold fewer than 2^32 items in all.
#[derive(Debug)]
pub(crate) struct Lists<T> {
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

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        list.into_iter().for_each(|item| self.add(item));
        self.end_list();
    }

    /// Adds to a list that is still to be ended.
    #[inline]
    pub fn add(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn end_list(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.starts.truncate(1);
    }

    /// A stretch of the items of all lists.
    #[inline]
    pub fn items(&self, places: &Range<u32>) -> &[T] {
        &self.items[places.start as usize..places.end as usize]
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        self.items(&(self.starts[list as usize]..self.starts[list as usize + 1]))
    }
}

const RECENT: usize = 1 << 14;

/// Different lists of numbers, numbered in the order met. A small number takes one byte.
#[derive(Debug, Default)]
pub(crate) struct ListSet {
    packed: Lists<u8>,
    /// Each id with its list's hash, so that growing reads no list.
    table: HashTable<(u32, u32)>,
    /// The same for some that were met lately, as a large table is slow to reach. A hash gives the place.
    recent: Vec<(u32, u32)>,
}

impl ListSet {
    pub fn len(&self) -> u32 {
        self.packed.len()
    }

    pub fn bytes(&self) -> usize {
        self.packed.item_count()
    }

    #[inline]
    pub fn get(&self, id: u32) -> impl Iterator<Item = i64> {
        unpack(&self.packed[id])
    }

    pub fn find(&self, list: &[i64]) -> Option<u32> {
        let hash = hash(list);
        self.table.find(widened(hash), |&entry| self.is_entry_of(entry, list, hash)).map(|&(id, _)| id)
    }

    /// Adds the list if it is new.
    #[inline]
    pub fn id_of(&mut self, list: &[i64]) -> u32 {
        let hash = hash(list);
        if let Some(&entry) = self.recent.get(hash as usize % RECENT)
            && self.is_entry_of(entry, list, hash)
        {
            return entry.0;
        }
        let id = self.find(list).unwrap_or_else(|| {
            let id = self.packed.len();
            list.iter().for_each(|&number| pack(number, &mut self.packed.items));
            self.packed.end_list();
            self.table.insert_unique(widened(hash), (id, hash), |&(_, hash)| widened(hash));
            id
        });
        if self.table.len() >= RECENT {
            self.recent.resize(RECENT, (0, 0));
            self.recent[hash as usize % RECENT] = (id, hash);
        }
        id
    }

    #[inline(always)]
    fn is_entry_of(&self, (id, own_hash): (u32, u32), list: &[i64], hash: u32) -> bool {
        own_hash == hash && {
            let mut numbers = self.get(id);
            list.iter().all(|&number| numbers.next() == Some(number)) && numbers.next().is_none()
        }
    }
}

#[inline]
fn hash(list: &[i64]) -> u32 {
    let mut hasher = FxHasher::default();
    list.iter().for_each(|&number| hasher.write_i64(number));
    hasher.finish() as u32
}

/// The table reads both ends of a hash.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Seven bits to a byte, with the sign in the lowest. A byte's high bit says that another follows.
fn pack(number: i64, bytes: &mut Vec<u8>) {
    let mut bits = (number << 1 ^ number >> 63) as u64;
    while bits >= 128 {
        bytes.push(bits as u8 | 128);
        bits >>= 7;
    }
    bytes.push(bits as u8);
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
