//! Different things, numbered in the order that they were met.

use std::borrow::Borrow;
use std::hash::Hash;
use std::ops::Deref;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(super) struct Numbered<T> {
    list: Vec<T>,
    places: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    /// It is copied only if it is new.
    pub fn place_of<Q: Eq + Hash + ToOwned + ?Sized>(&mut self, thing: &Q) -> u32
    where
        T: Borrow<Q> + From<Q::Owned>,
    {
        self.places.get(thing).copied().unwrap_or_else(|| {
            let (thing, place) = (T::from(thing.to_owned()), self.list.len() as u32);
            self.list.push(thing.clone());
            self.places.insert(thing, place);
            place
        })
    }
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { list: Vec::new(), places: FxHashMap::default() }
    }
}

impl<T> Deref for Numbered<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.list
    }
}
