//! A trial's totals as bars, under their exact chances and the spread that is to be expected.

use super::RANGE;
use super::close_up::{CloseUp, Excess};
use super::sizes::chosen_trials;
use crate::document::number;
use crate::document::plot::axis::{Axis, Scale, extent};
use crate::document::plot::canvas::Canvas;
use crate::document::plot::chart::Plot;
use crate::document::plot::legend;
use crate::document::plot::legend::Key;
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::style::{BAR, BLUE, FAINT_BAR, GREEN, INK, Marker, Pen, VERMILION};
use crate::experiment::TrialResults;
use crate::phrases::{Noun, capitalised, counted, grouped};
use crate::real;
use crate::report::bins::{Bins, Shares, axis_name};
use crate::report::words;
use crate::statistics::Frequencies;
use crate::statistics::count_range;
use crate::theory::{Chance, Law};
use crate::totals::{Counts, union};

/// Ranges that are shorter than this part of the tallest bar can't be read among the bars.
const SHORTEST_WHISKER: f64 = 0.12;

pub(crate) struct Histogram {
    rolls: u64,
    /// What the run calls a roll that counts.
    play: String,
    /// As [`words::measured`].
    measured: &'static str,
    noun: Noun,
    axis_name: String,
    bins: Bins,
    /// The highest bar or whisker of any of the run's histograms, which share their axes.
    top: f64,
    /// Whether totals at either end are left out.
    is_cut: bool,
    /// The total of a trial of one roll.
    only_total: Option<String>,
    shares: Vec<f64>,
    /// One for each bin that can occur; none without theory.
    theory: Vec<Expected>,
    /// Of a continuous distribution: the chance that a bin would have round each of many amounts.
    curve: Vec<(f64, f64)>,
    /// The plan's percentiles and its observed value.
    marks: Vec<(f64, String, Pen)>,
}

struct Expected {
    place: usize,
    chance: f64,
    low: f64,
    high: f64,
}

impl Histogram {
    pub fn new(trial: TrialResults<'_>, frequencies: &Frequencies) -> Self {
        let (seen, exact) = (Shares::of(frequencies), frequencies.exact.map(Shares::exact));
        let step = exact.as_ref().map_or(1, Shares::step);
        let mut peers = chosen_trials(trial.results);
        peers.retain(|peer| peer.size > 1 && trial.size > 1 && peer.kept > 0);
        let peers = peers.iter().filter_map(|peer| peer.series(frequencies.role));
        let mut peers = Vec::from_iter(peers.map(|peer| (peer.size, Shares::of(&peer))));
        peers.sort_by_key(|&(size, _)| size);
        let bins = Bins::fitted(
            union(
                exact
                    .iter()
                    .chain([&seen])
                    .chain(peers.iter().map(|(_, shares)| shares))
                    .map(Shares::visible),
            ),
            step,
            peers.last().map_or(&seen, |(_, largest)| largest),
            &frequencies.outcome_type,
        );
        let chances = exact.map(|exact| exact.in_bins(&bins)).unwrap_or_default();
        let expect = |(place, chance): (usize, f64)| {
            let [low, high] = count_range(frequencies.size, chance);
            let share = |count: u64| count as f64 / frequencies.size as f64;
            Expected { place, chance, low: share(low), high: share(high) }
        };
        let (_, likeliest) = extent(chances.iter().copied());
        let whisker = peers
            .first()
            .filter(|_| !chances.is_empty())
            .map(|&(size, _)| count_range(size, likeliest)[1] as f64 / size as f64);
        let top =
            peers.iter().flat_map(|(_, shares)| shares.in_bins(&bins)).chain(whisker).fold(0.0, f64::max);
        let dice = trial.results.presentation.text_of_dice().filter(|_| frequencies.name.is_empty());
        Self {
            top,
            curve: frequencies
                .law()
                .filter(|law| law.values().is_none())
                .map(|law| curve(law, &bins))
                .unwrap_or_default(),
            marks: marks(frequencies),
            measured: words::measured(trial),
            axis_name: dice.map_or(frequencies.heading(), |text| axis_name(frequencies.noun, &text)),
            rolls: frequencies.size,
            play: words::kept_play(trial),
            noun: frequencies.noun,
            is_cut: if bins.width.is_some() {
                seen.in_bins(&bins).iter().sum::<f64>() < 1.0 - 1e-13
            } else {
                bins.totals() != seen.totals()
            },
            only_total: frequencies.counts.and_then(Counts::span).filter(|_| frequencies.size == 1).map(
                |only| match frequencies.reals {
                    Some(only) => real::shown(only.ranked(0), 6),
                    None => frequencies.outcome_type.show(*only.start()),
                },
            ),
            shares: seen.in_bins(&bins),
            theory: chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0).map(expect).collect(),
            bins,
        }
    }

    /// One bar of 100% would flatten the theory, so a single roll is shown among the chances.
    fn shows_chances(&self) -> bool {
        self.rolls == 1 && !self.theory.is_empty()
    }

    /// Only where the ranges are too short for whiskers.
    fn close_up(&self) -> Option<CloseUp> {
        let (_, longest) = extent(self.theory.iter().map(|bin| bin.high - bin.low));
        let (_, tallest) = extent(self.shares.iter().copied());
        let excess = |bin: &Expected| {
            let shares = [self.shares[bin.place], bin.low, bin.high];
            let [seen, low, high] = shares.map(|share| (share - bin.chance) * self.rolls as f64);
            Excess { edges: self.bins.edges(bin.place), seen, low, high }
        };
        let is_needed = longest > 0.0 && longest < SHORTEST_WHISKER * tallest;
        is_needed.then(|| CloseUp(self.theory.iter().map(excess).collect()))
    }

    fn totals_axis(&self) -> Axis {
        let (from, to) = self.bins.span();
        // One or two bars would be wider than they are tall.
        let room = if self.bins.count() < 3 { (to - from) / 2.0 } else { 0.0 };
        let beyond = self.marks.iter().map(|&(mark, ..)| 1.05 * (from - mark).max(mark - to));
        self.bins.axis(
            self.bins.label(&self.axis_name),
            beyond.filter(|&beyond| !self.bins.grow && beyond < to - from).fold(room, f64::max),
        )
    }

    fn panel(&self, canvas: &mut Canvas, label: &str, heights: impl Iterator<Item = f64>) -> Panel {
        Panel::new(canvas, 210.0, self.totals_axis(), Axis::from_zero(label, Scale::Percent, heights))
    }

    fn draw_single_roll(&self, canvas: &mut Canvas) {
        let others = format!("Other {}", self.noun.several);
        legend::draw(canvas, [(Key::Area(BLUE), "Rolled"), (Key::Area(FAINT_BAR), &others)]);
        let panel = self.panel(canvas, "Exact chance", self.theory.iter().map(|bin| bin.chance));
        for (rolled, colour) in [(false, FAINT_BAR), (true, BLUE)] {
            let bins = self.theory.iter().filter(|bin| (self.shares[bin.place] > 0.0) == rolled);
            canvas.fill(&self.bars(&panel, bins.map(|bin| (bin.place, bin.chance))), colour);
        }
    }

    fn draw_rolls(&self, canvas: &mut Canvas) {
        let close_up = self.close_up();
        let range = if close_up.is_some() { RANGE } else { (Key::Whisker, RANGE.1) };
        let keys = [(Key::Area(BAR), self.measured), (Key::Point(Marker::THEORY), "Exact chance"), range];
        let marks = self.marks.iter().map(|(_, name, pen)| (Key::Upright(*pen), name.as_str()));
        legend::draw(canvas, keys.into_iter().take(if self.theory.is_empty() { 1 } else { 3 }).chain(marks));
        if let Some(close_up) = &close_up {
            close_up.make_room(canvas);
        }
        let shares = self.shares.iter().copied();
        let heights = self
            .theory
            .iter()
            .map(|bin| bin.high.max(bin.chance))
            .chain(shares.clone())
            .chain([self.top])
            .chain(self.curve.iter().map(|point| point.1));
        let panel = self.panel(canvas, &format!("Share of {}s", self.play), heights);
        canvas.fill(&self.bars(&panel, shares.enumerate()), BAR);

        if !self.curve.is_empty() {
            canvas.stroke(
                &Path::through(self.curve.iter().map(|&(x, y)| panel.at(x, y))),
                Pen::solid(INK, 1.0),
            );
        }
        for (x, _, pen) in self.marks.iter().map(|(mark, name, pen)| (panel.x(*mark), name, pen)) {
            if (panel.left..=panel.right).contains(&x) {
                canvas.stroke(&Path::whisker(x, panel.top, panel.bottom, 0.0), *pen);
            }
        }
        // The marks shrink with the bars.
        let room = (panel.right - panel.left) / self.bins.count() as f64;
        let radius = (0.25 * room).clamp(1.1, Marker::THEORY.radius);
        let dots = self.theory.iter().map(|bin| panel.at(self.bins.middle(bin.place), bin.chance));
        canvas.mark(dots, Marker { radius, ..Marker::THEORY });
        match close_up {
            Some(close_up) => close_up.draw(canvas, self.totals_axis()),
            None => self.draw_whiskers(canvas, &panel, room),
        }
    }

    /// `heights` go with the places of their bins.
    fn bars(&self, panel: &Panel, heights: impl Iterator<Item = (usize, f64)>) -> Path {
        let seen = heights.filter(|&(_, height)| height > 0.0);
        seen.map(|(place, height)| panel.bar(self.bins.edges(place), 0.0, height)).collect()
    }

    fn draw_whiskers(&self, canvas: &mut Canvas, panel: &Panel, room: f64) {
        let cap = if room < 9.0 { 0.0 } else { (0.18 * room).min(5.0) };
        let whiskers = self.theory.iter().map(|bin| {
            Path::whisker(panel.x(self.bins.middle(bin.place)), panel.y(bin.low), panel.y(bin.high), cap)
        });
        canvas.stroke(&whiskers.collect(), Pen::solid(INK, (room / 9.0).clamp(0.5, 1.0)));
    }
}

fn curve(law: &Law, bins: &Bins) -> Vec<(f64, f64)> {
    const PER_BIN: usize = 4;
    let ((from, to), steps) = (bins.span(), PER_BIN * bins.count());
    let edge = |step: usize| from + (to - from) * step as f64 / steps as f64;
    (0..steps)
        .map(|step| {
            (
                edge(step).midpoint(edge(step + 1)),
                PER_BIN as f64 * law.between(edge(step), edge(step + 1)).to_f64(),
            )
        })
        .collect()
}

fn marks(frequencies: &Frequencies) -> Vec<(f64, String, Pen)> {
    let percentiles = frequencies.marks.percentiles.iter().filter_map(|&percent| {
        let mark = frequencies.quantile(percent / 100.0)?;
        Some((mark, format!("Percentile {percent}"), Pen { dashes: Some("4 3"), ..Pen::solid(GREEN, 1.8) }))
    });
    let observed = frequencies
        .marks
        .observed
        .map(|mark| (mark, format!("Observed, {}", real::shown(mark, 6)), Pen::solid(VERMILION, 1.8)));
    percentiles.chain(observed).collect()
}

impl Plot for Histogram {
    fn title(&self) -> String {
        match &self.only_total {
            Some(total) => format!("One {}: a {} of {total}", self.play, self.noun.one),
            None => format!("{} of {}", capitalised(self.noun.several), counted(self.rolls, &self.play)),
        }
    }

    fn caption(&self) -> String {
        let mut caption = (if self.shows_chances() {
            "The exact chance of each total. The dark bar holds the total that was rolled."
        } else if self.theory.is_empty() {
            "How often each total came."
        } else if self.close_up().is_some() {
            "Bars show how often each total came, and dots its exact chance. The lower part magnifies the \
             difference: in a fair trial, about 19 bars in 20 end within the band."
        } else {
            "Bars show how often each total came, and dots its exact chance. In a fair trial, about 19 bars \
             in 20 end within the line through their dot."
        })
        .replace(
            "each total came",
            if self.bins.width.is_some() { "the totals came in each bin" } else { "each total came" },
        )
        .replace("total", self.noun.one);
        if self.bins.gathered > 1 && !self.bins.grow {
            caption += &format!(
                " Each bar gathers {} neighbouring {}.",
                grouped(self.bins.gathered),
                self.noun.several
            );
        }
        if !self.curve.is_empty() {
            caption += " The curve is the exact density, on the scale of the bars.";
        }
        if self.is_cut && self.bins.width.is_some() {
            let beyond = Chance::new(1.0 - self.shares.iter().sum::<f64>());
            caption += &format!(" The {} that lie beyond the bins are left out.", number::percent(beyond));
        } else if self.is_cut {
            caption += " Tails that hold less than 0.01% are left out.";
        }
        caption
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.shows_chances() { self.draw_single_roll(canvas) } else { self.draw_rolls(canvas) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::simulate;

    #[test]
    fn the_sizes_of_a_run_share_both_axes() {
        let results = simulate("[[dice_collection]]\ndice = 'd6!'\nrolls = [20, 50_000]");
        let [few, many] = [0, 1].map(|place| {
            let trial = results.run(0).trials().nth(place).unwrap();
            Histogram::new(trial, &trial.frequencies())
        });
        assert_eq!((&few.bins, few.top), (&many.bins, many.top));
        assert!(few.theory.iter().all(|bin| bin.high <= many.top));
    }
}
