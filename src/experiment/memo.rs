//! What took long to work out, so that a later process can take it over.

use once_cell::sync::OnceCell;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) trait Memo {
    /// None until it has been worked out.
    fn saved(&self) -> Option<Vec<u8>>;

    /// Bytes that aren't such a value leave it to be worked out.
    fn restore(&self, saved: &[u8]);
}

impl<T: Serialize + DeserializeOwned> Memo for OnceCell<T> {
    fn saved(&self) -> Option<Vec<u8>> {
        postcard::to_allocvec(self.get()?).ok()
    }

    fn restore(&self, saved: &[u8]) {
        _ = self.get_or_try_init(|| postcard::from_bytes(saved));
    }
}
