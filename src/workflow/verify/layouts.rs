//! What each earlier layout had, and so what may be asked of a folder that claims it.

use std::cmp::Ordering;

use crate::report::LAYOUT;

/// Plots are not listed: a folder needs just those that its manifest names.
pub(super) struct OldLayout {
    pub documents: &'static [&'static str],
    /// The ending of each table's name, and its header. A comparison also has a column for each run.
    pub tables: &'static [(&'static str, &'static str)],
    pub statistics: &'static str,
}

/// From layout 1 on. An entry is added when the next layout comes, and never changes.
pub(super) const OLD_LAYOUTS: [OldLayout; 2] = [
    OldLayout {
        documents: &["plan.toml", "tallies.txt", "report.txt", "report.html", "tables.md", "tables.tex"],
        tables: &[
            (
                ".histogram.csv",
                "run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least",
            ),
            (".statistics.csv", "run,seed,size,replicate,statistic,value,theory,std_error,low,high"),
            (
                ".summary.csv",
                "run,size,statistic,trials,mean,std_dev,lowest,median,highest,theory,share_in_range",
            ),
            (".comparison.csv", "statistic,outcome"),
        ],
        statistics: "lowest,highest,mean,std_dev,median,mode,chi_square,degrees_of_freedom,p_value,at_least,\
        doubles,triples,target_doubles,spins_per_double,spins_per_triple,spins_per_target_double,\
        waits,first_wait,waited_spins,mean_wait,\
        longest_even,longest_odd,longest_red,longest_black,longest_low,longest_high,\
        longest_even_start,longest_odd_start,longest_red_start,longest_black_start,\
        longest_low_start,longest_high_start",
    },
    OldLayout {
        documents: &["plan.toml", "tallies.txt", "report.txt", "report.html", "tables.md", "tables.tex"],
        tables: &[
            (
                ".histogram.csv",
                "run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least",
            ),
            (".statistics.csv", "run,seed,size,replicate,statistic,value,theory,std_error,low,high"),
            (
                ".summary.csv",
                "run,size,statistic,trials,mean,std_dev,lowest,median,highest,theory,share_in_range",
            ),
            (".endings.csv", "run,seed,size,replicate,outcome,count,frequency,expected,probability,low,high"),
            (
                ".turns.csv",
                "run,seed,size,replicate,outcome,count,frequency,expected,probability,at_most,at_least",
            ),
            (".comparison.csv", "statistic,outcome"),
        ],
        statistics: "lowest,highest,mean,std_dev,median,mode,chi_square,degrees_of_freedom,p_value,at_least,\
        mean_turns,most_turns,\
        doubles,triples,target_doubles,spins_per_double,spins_per_triple,spins_per_target_double,\
        waits,first_wait,waited_spins,mean_wait,\
        longest_even,longest_odd,longest_red,longest_black,longest_low,longest_high,\
        longest_even_start,longest_odd_start,longest_red_start,longest_black_start,\
        longest_low_start,longest_high_start",
    },
];

const _: () = assert!(OLD_LAYOUTS.len() + 1 >= LAYOUT as usize, "add the last layout to OLD_LAYOUTS");

/// A folder's layout, as seen from this release's.
#[derive(Clone, Copy)]
pub(super) enum Age {
    Older(&'static OldLayout),
    Same,
    /// It has all that this release's has, and perhaps more.
    Newer,
}

impl Age {
    pub fn of(layout: u32, own: u32) -> Self {
        match layout.cmp(&own) {
            Ordering::Less => Self::Older(&OLD_LAYOUTS[layout as usize - 1]),
            Ordering::Equal => Self::Same,
            Ordering::Greater => Self::Newer,
        }
    }

    pub fn is_same(self) -> bool {
        matches!(self, Self::Same)
    }

    /// This and the next two are asked about what this release makes.
    pub fn had_file(self, name: &str) -> bool {
        self.had(|layout| layout.documents.contains(&name) || layout.header(name).is_some())
    }

    pub fn had_column(self, file: &str, column: &str) -> bool {
        self.had(|layout| layout.header(file).is_some_and(|header| lists(header, column)))
    }

    pub fn had_statistic(self, name: &str) -> bool {
        self.had(|layout| lists(layout.statistics, name))
    }

    fn had(self, in_older: impl FnOnce(&OldLayout) -> bool) -> bool {
        match self {
            Self::Older(layout) => in_older(layout),
            Self::Same | Self::Newer => true,
        }
    }
}

impl OldLayout {
    pub fn header(&self, file: &str) -> Option<&'static str> {
        self.tables.iter().find(|(ending, _)| file.ends_with(ending)).map(|&(_, header)| header)
    }
}

fn lists(names: &str, name: &str) -> bool {
    names.split(',').any(|listed| listed == name)
}
