//! Keeps the theory of a folder's last run in its working state, so that a rerun needn't work it out again.
//!
//! Nothing is lost with it, so a file that is damaged, or from another build, is passed over.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use sha2::{Digest, Sha256};

use super::{Error, Workspace};
use crate::experiment::{Memo, Run};
use crate::installation;
use crate::store::disk;

const THEORY: &str = "theory";
/// More would take longer to write than to work out.
const MAX_BYTES: usize = 64 << 20;

type Hash = [u8; 32];

fn memos(runs: &[Run]) -> impl Iterator<Item = (Hash, &dyn Memo)> {
    // Builds with one version number may differ in their theory. One that can't be told from others keeps none.
    let build = installation::current()
        .and_then(|own| fs::metadata(own.file))
        .and_then(|file| Ok((file.len(), file.modified()?)))
        .ok();
    let all = runs.iter().flat_map(|run| run.experiment.memos(run));
    all.filter_map(move |(key, memo)| Some((Sha256::digest(format!("{:?} {key}", build?)).into(), memo)))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::{Plan, Results};
    use crate::store::Folder;
    use crate::testing::plan;

    fn known(plan: &Plan) -> Vec<Option<Vec<u8>>> {
        memos(&plan.runs).map(|(_, memo)| memo.saved()).collect()
    }

    #[test]
    fn only_whole_theory_of_the_same_experiment_is_recalled() {
        let temporary = tempfile::tempdir().unwrap();
        let workspace = Workspace::open(Folder::at(temporary.path().join("hw"))).unwrap();
        let game = "[[game]]\nplays = 9\nparameters = { n = 6 }\nroll = 'a = d6'\nrules = [{ when = 'a = n', end = 'z' }]";
        let dice = "[[dice_collection]]\nrolls = 9\nparameters = { n = 6 }\ndice = '(n)d8'";
        for text in [game, dice] {
            let recalled = |text: &str| {
                let plan = plan(text);
                workspace.recall_theory(&plan.runs);
                known(&plan)
            };
            let first = plan(text);
            Results::theory_only(first.clone()).unwrap();
            workspace.keep_theory(&first.runs).unwrap();
            assert!(known(&first)[0].is_some());
            assert_eq!(recalled(&text.replace("= 9", "= 10")), known(&first));
            assert_eq!(recalled(&text.replace("n = 6", "n = 5"))[0], None);

            let mut bytes = fs::read(workspace.state.join(THEORY)).unwrap();
            *bytes.last_mut().unwrap() ^= 1;
            fs::write(workspace.state.join(THEORY), bytes).unwrap();
            assert_eq!(recalled(text)[0], None);
        }
    }
}
