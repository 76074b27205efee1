//! The table of all statistics. A new one is an entry here, and a line in its kind's `measure`.

use std::fmt;

/// What a [`Statistic`](crate::Statistic) measures. It displays as the CSV files spell it.
///
/// ```
/// assert_eq!(croupier::Measure::LONGEST_EVEN.to_string(), "longest_even");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Measure(&'static Definition, usize);

#[derive(PartialEq, Eq, Hash)]
struct Definition {
    name: &'static str,
    heading: &'static str,
    nature: Nature,
    precision: Precision,
}

/// What sort of number a statistic is, which decides how it is summarised and judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Nature {
    /// Its theory is its mean over trials of one size.
    Figure,
    /// Its theory is that of a trial which goes on for as long as it takes.
    LongRun,
    /// One count over another, with a long-run theory. Summaries pool the counts.
    Ratio,
    /// A place in the trial, which says nothing once it is averaged.
    Position,
    /// Of the test of fit, which not every trial can be given.
    Test,
    /// Of that test too, but the same for all trials of one size.
    TestSize,
}

/// How reports round it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Precision {
    /// Four significant digits.
    Plain,
    /// The same. In a long trial it is all but certain, and how nearly is of no interest.
    Extreme,
    /// As many more as tell it from its theory.
    Rate,
    /// The same, and at least two decimals.
    Average,
}

macro_rules! measures {
    ($($(#[$doc:meta])* $constant:ident: $name:literal, $heading:literal, $nature:ident, $precision:ident;)*) => {
        impl Measure {$(
            $(#[$doc])*
            pub const $constant: Self = Self(&Definition {
                name: $name,
                heading: $heading,
                nature: Nature::$nature,
                precision: Precision::$precision,
            }, 0);
        )*}
    };
}

measures! {
    /// The rolls that pass the condition after `given`. The other statistics are of those.
    KEPT: "kept", "Rolls kept", Figure, Plain;
    /// The lowest total that came.
    LOWEST: "lowest", "Lowest", Figure, Extreme;
    /// The highest total that came.
    HIGHEST: "highest", "Highest", Figure, Extreme;
    /// The mean of the totals.
    MEAN: "mean", "Mean", Figure, Average;
    /// Their standard deviation, dividing by one less than the size.
    STD_DEV: "std_dev", "Standard deviation", Figure, Average;
    /// Their median: the lower of two in the middle or, of reals, half way between them.
    MEDIAN: "median", "Median", Figure, Plain;
    /// The commonest total: the lowest of a tie.
    MODE: "mode", "Mode", Figure, Plain;

    /// One of the plan's `percentiles`, with linear interpolation. This is the first.
    PERCENTILE: "percentile", "Percentile", Figure, Plain;
    /// The share of the results that are at least the plan's `observed` value.
    SHARE_AT_LEAST: "share_at_least", "Share of at least", Figure, Average;
    /// The share of those that are at most that.
    SHARE_AT_MOST: "share_at_most", "Share of at most", Figure, Average;
    /// The covariance of two results that are numbers, dividing by one less than the size. This is that of the first two.
    COVARIANCE: "covariance", "Covariance", Figure, Average;
    /// Their correlation, by Pearson.
    CORRELATION: "correlation", "Correlation", Figure, Average;
    /// The mean number of turns in a play of a game.
    MEAN_TURNS: "mean_turns", "Mean turns", Figure, Average;
    /// The most turns that a play took.
    MOST_TURNS: "most_turns", "Most turns", Figure, Extreme;

    /// Spins equal to the one before.
    DOUBLES: "doubles", "Doubles", Figure, Plain;
    /// Spins equal to both of the two before.
    TRIPLES: "triples", "Triples", Figure, Plain;
    /// Doubles of the target.
    TARGET_DOUBLES: "target_doubles", "Doubles of {target}", Figure, Plain;
    /// The spins that could have been a double, over the doubles.
    SPINS_PER_DOUBLE: "spins_per_double", "Spins per double", Ratio, Rate;
    /// The spins that could have been a triple, over the triples.
    SPINS_PER_TRIPLE: "spins_per_triple", "Spins per triple", Ratio, Rate;
    /// The spins that could have been a double, over the doubles of the target.
    SPINS_PER_TARGET_DOUBLE: "spins_per_target_double", "Spins per double of {target}", Ratio, Rate;
    /// Completed waits for the target to come twice in a row. Each starts afresh.
    WAITS: "waits", "Waits completed", Figure, Plain;
    /// The length of the first wait.
    FIRST_WAIT: "first_wait", "First wait for {target} twice", LongRun, Plain;
    /// The length of all completed waits together.
    WAITED_SPINS: "waited_spins", "Spins in all waits", Position, Plain;
    /// Their mean length.
    MEAN_WAIT: "mean_wait", "Mean wait for {target} twice", Ratio, Rate;

    /// The longest run of evens.
    LONGEST_EVEN: "longest_even", "Longest even run", Figure, Plain;
    /// The longest run of odds.
    LONGEST_ODD: "longest_odd", "Longest odd run", Figure, Plain;
    /// The longest run of reds.
    LONGEST_RED: "longest_red", "Longest red run", Figure, Plain;
    /// The longest run of blacks.
    LONGEST_BLACK: "longest_black", "Longest black run", Figure, Plain;
    /// The longest run of numbers from 1 to 18.
    LONGEST_LOW: "longest_low", "Longest low run", Figure, Plain;
    /// The longest run of numbers from 19 to 36.
    LONGEST_HIGH: "longest_high", "Longest high run", Figure, Plain;
    /// The spin, counted from 1, at which the first longest run of evens starts.
    LONGEST_EVEN_START: "longest_even_start", "Start of that even run", Position, Plain;
    /// Where the first longest run of odds starts.
    LONGEST_ODD_START: "longest_odd_start", "Start of that odd run", Position, Plain;
    /// Where the first longest run of reds starts.
    LONGEST_RED_START: "longest_red_start", "Start of that red run", Position, Plain;
    /// Where the first longest run of blacks starts.
    LONGEST_BLACK_START: "longest_black_start", "Start of that black run", Position, Plain;
    /// Where the first longest run of numbers from 1 to 18 starts.
    LONGEST_LOW_START: "longest_low_start", "Start of that low run", Position, Plain;
    /// Where the first longest run of numbers from 19 to 36 starts.
    LONGEST_HIGH_START: "longest_high_start", "Start of that high run", Position, Plain;

    /// How far the histogram is from theory, by Pearson's test.
    CHI_SQUARE: "chi_square", "Chi-square", Test, Plain;
    /// One less than the classes that the outcomes were pooled into.
    DEGREES_OF_FREEDOM: "degrees_of_freedom", "Degrees of freedom", TestSize, Plain;
    /// The share of fair trials that are at least as far from theory.
    P_VALUE: "p_value", "p-value of the fit", Test, Plain;
}

impl Measure {
    /// The count of any one of a game's endings, which have a table of their own.
    pub(crate) const ENDING: Self = Self(
        &Definition {
            name: "ending",
            heading: "Ending",
            nature: Nature::Figure,
            precision: Precision::Plain,
        },
        0,
    );

    /// Of recorded outcomes that are too few for the test of fit to take each by itself.
    pub(crate) const EQUAL_PAIRS: Self = Self(
        &Definition {
            name: "equal_pairs",
            heading: "Pairs of equal outcomes",
            nature: Nature::Figure,
            precision: Precision::Plain,
        },
        0,
    );

    /// Those of the observed value.
    pub(crate) const TAILS: [Self; 2] = [Self::SHARE_AT_LEAST, Self::SHARE_AT_MOST];

    /// That of the test of recorded reals.
    pub(crate) const KS_DISTANCE: Self = Self(
        &Definition {
            name: "ks_distance",
            heading: "Distance",
            nature: Nature::Test,
            precision: Precision::Plain,
        },
        0,
    );

    /// The test of fit of a joint table, which only the verdict has.
    pub(crate) const JOINT_FIT: Self = Self(
        &Definition {
            name: "joint_fit",
            heading: "Joint fit",
            nature: Nature::Test,
            precision: Precision::Plain,
        },
        0,
    );

    /// Where a trial has several of its kind, such as a covariance for each pair, the one with this index.
    pub(crate) fn nth(self, index: usize) -> Self {
        Self(self.0, index)
    }

    /// Its index among the pairs of results, if it is of one.
    pub(crate) fn pair(self) -> Option<usize> {
        [Self::COVARIANCE, Self::CORRELATION].contains(&self.nth(0)).then_some(self.1)
    }

    /// Its index among the plan's percentiles, if it is one.
    pub(crate) fn percentile(self) -> Option<usize> {
        (self.nth(0) == Self::PERCENTILE).then_some(self.1)
    }

    /// Whether it is the same for all results of a run.
    pub(crate) fn is_of_whole_play(self) -> bool {
        [Self::KEPT, Self::MEAN_TURNS, Self::MOST_TURNS, Self::ENDING].contains(&self)
    }

    /// Whether it needs no order among the outcomes.
    pub(crate) fn is_of_fit(self) -> bool {
        matches!(self.nature(), Nature::Test | Nature::TestSize)
            || [Self::KEPT, Self::EQUAL_PAIRS].contains(&self)
    }

    /// As the CSV files spell it.
    pub(crate) fn name(self) -> &'static str {
        self.0.name
    }

    /// What tables call it, once its kind has filled in whatever is in braces.
    pub(crate) fn heading(self) -> &'static str {
        self.0.heading
    }

    pub(crate) fn nature(self) -> Nature {
        self.0.nature
    }

    pub(crate) fn precision(self) -> Precision {
        self.0.precision
    }

    pub(crate) fn is_ratio(self) -> bool {
        self.nature() == Nature::Ratio
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
