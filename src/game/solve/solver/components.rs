//! The strongly connected components of a graph: the sets of states that can all reach each other.

use crate::game::solve::graph::{Graph, Lists};

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

/// By Tarjan's algorithm, so each comes after all that it leads to. Within one, the states that are
/// furthest from the start come first, which keeps neighbours together.
pub(crate) fn components(graph: &Graph) -> Lists<u32> {
    // For each state, the earliest visit that it is known to lead back to.
    let mut lowest = vec![UNSEEN; graph.states.len() as usize];
    let (mut components, mut open, mut visits) = (Lists::default(), vec![0], 1);
    lowest[0] = visits;
    // Each state with its visit, its place in `open` and the moves still to follow.
    let mut path = vec![(0, visits, 0, graph.moves_from(0).iter())];
    while let Some((state, visit, place, moves)) = path.last_mut() {
        let state = *state as usize;
        if let Some(next) = moves.find_map(|one| one.state()) {
            if lowest[next as usize] == UNSEEN {
                visits += 1;
                lowest[next as usize] = visits;
                path.push((next, visits, open.len(), graph.moves_from(next).iter()));
                open.push(next);
            } else {
                lowest[state] = lowest[state].min(lowest[next as usize]);
            }
            continue;
        }
        if lowest[state] == *visit {
            open[*place..].sort_unstable_by(|a, b| b.cmp(a));
            components.push(open.drain(*place..).inspect(|&member| lowest[member as usize] = DONE));
        }
        path.pop();
        if let Some(&(parent, ..)) = path.last() {
            lowest[parent as usize] = lowest[parent as usize].min(lowest[state]);
        }
    }
    components
}
