//! Keeps the theory of a folder's last run in its working state, so that a rerun needn't work it out again.
//!
//! Nothing is lost with it, so a file that is damaged, or from another release, is passed over.

use std::collections::BTreeMap;
use std::io::Read;

use sha2::{Digest, Sha256};

use super::{Error, Workspace};
use crate::experiment::{Memo, Run};
use crate::report::LAYOUT;
use crate::store::disk;

const THEORY: &str = "theory";
/// More would take longer to write than to work out.
const MAX_BYTES: usize = 64 << 20;

type Hash = [u8; 32];

fn memos(runs: &[Run]) -> impl Iterator<Item = (Hash, &dyn Memo)> {
    let key = |key: String| Sha256::digest(format!("{} {LAYOUT} {key}", env!("CARGO_PKG_VERSION"))).into();
    runs.iter().flat_map(|run| run.experiment.memos(run)).map(move |(own, memo)| (key(own), memo))
}

impl Workspace {
    /// Gives the experiments of `runs` what was kept of theirs.
    pub fn recall_theory(&self, runs: &[Run]) {
        let mut bytes = Vec::new();
        _ = disk::open_plain(&self.state.join(THEORY))
            .and_then(|file| file.take(2 * MAX_BYTES as u64).read_to_end(&mut bytes));
        let whole =
            bytes.split_first_chunk::<32>().filter(|(hash, rest)| Sha256::digest(rest)[..] == hash[..]);
        let kept: BTreeMap<Hash, &[u8]> =
            whole.and_then(|(_, rest)| postcard::from_bytes(rest).ok()).unwrap_or_default();
        memos(runs).for_each(|(key, memo)| kept.get(&key).into_iter().for_each(|saved| memo.restore(saved)));
    }

    pub fn keep_theory(&self, runs: &[Run]) -> Result<(), Error> {
        let mut room = MAX_BYTES;
        let fits =
            |(_, saved): &(Hash, Vec<u8>)| room.checked_sub(saved.len()).map(|left| room = left).is_some();
        let kept = BTreeMap::from_iter(
            memos(runs).filter_map(|(key, memo)| Some((key, memo.saved()?))).filter(fits),
        );
        let bytes = postcard::to_allocvec(&kept).expect("bytes have a form");
        disk::replace(&self.state.join(THEORY), |out| {
            out.write_all(&Sha256::digest(&bytes)).and_then(|()| out.write_all(&bytes))
        })
    }
}
