//! A trial's totals as bars, under their exact chances and the spread that is to be expected.

use super::axis::{Axis, Scale, extent};
use super::bins::{Bins, Shares, union};
use super::canvas::Canvas;
use super::chart::Plot;
use super::legend::{self, Key};
use super::panel::Panel;
use super::path::Path;
use super::style::{BAR, BLUE, FAINT_BAR, INK, Marker, Pen};
use crate::report::number::{counted, whole};
use crate::report::words;
use crate::results::RunResults;
use crate::tally::DiceTally;
use crate::theory;

const CLOSE_UP_HEIGHT: f64 = 120.0;

pub(super) struct Histogram {
    rolls: u64,
    /// What the run calls a roll.
    play: &'static str,
    bins: Bins,
    /// Whether totals at either end are left out.
    is_cut: bool,
    /// The total of a trial of one roll.
    only_total: Option<i64>,
    shares: Vec<f64>,
    /// One for each bin that can occur; none without theory.
    theory: Vec<Expected>,
}

struct Expected {
    place: usize,
    chance: f64,
    low: f64,
    high: f64,
}

impl Histogram {
    pub fn new(run: RunResults<'_>, tally: &DiceTally) -> Self {
        let (seen, exact) = (Shares::seen(tally), Shares::exact(run));
        let step = exact.as_ref().map_or(1, Shares::step);
        let bins = Bins::new(union(exact.iter().chain([&seen]).map(Shares::visible)), step);
        let chances = exact.map(|exact| exact.in_bins(&bins)).unwrap_or_default();
        let expect = |(place, chance): (usize, f64)| {
            let (low, high) = theory::count_range(tally.rolls, chance.min(1.0)).into_inner();
            let share = |count: u64| count as f64 / tally.rolls as f64;
            Expected { place, chance, low: share(low), high: share(high) }
        };
        let first_seen = tally.counts.iter().position(|&count| count > 0);
        Self {
            rolls: tally.rolls,
            play: words::play(run.run()),
            is_cut: bins.totals() != seen.totals(),
            only_total: first_seen.filter(|_| tally.rolls == 1).map(|place| tally.lowest + place as i64),
            shares: seen.in_bins(&bins),
            theory: chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0).map(expect).collect(),
            bins,
        }
    }

    /// One bar of 100% would flatten the theory, so a single roll is shown among the chances.
    fn shows_chances(&self) -> bool {
        self.rolls == 1 && !self.theory.is_empty()
    }

    /// Whether the ranges are too short to read among the bars, and get a panel of their own.
    fn needs_close_up(&self) -> bool {
        let widest = extent(self.theory.iter().map(|bin| bin.high - bin.low)).1;
        widest > 0.0 && widest < 0.12 * extent(self.shares.iter().copied()).1
    }

    fn totals_axis(&self) -> Axis {
        let (from, to) = self.bins.span();
        // One or two bars would be wider than they are tall.
        let room = if self.bins.count() < 3 { (to - from) / 2.0 } else { 0.0 };
        Axis::new(self.bins.label(), Scale::Whole, from - room, to + room)
    }

    fn panel(&self, canvas: &mut Canvas, label: &str, heights: impl Iterator<Item = f64>) -> Panel {
        Panel::new(canvas, 210.0, self.totals_axis(), Axis::from_zero(label, Scale::Percent, heights))
    }

    fn draw_single_roll(&self, canvas: &mut Canvas) {
        legend::draw(canvas, [(Key::Area(BLUE), "Rolled"), (Key::Area(FAINT_BAR), "Other totals")]);
        let panel = self.panel(canvas, "Exact chance", self.theory.iter().map(|bin| bin.chance));
        for (rolled, colour) in [(false, FAINT_BAR), (true, BLUE)] {
            let bins = self.theory.iter().filter(|bin| (self.shares[bin.place] > 0.0) == rolled);
            canvas.fill(
                &bins.map(|bin| panel.bar(self.bins.edges(bin.place), 0.0, bin.chance)).collect(),
                colour,
            );
        }
    }

    fn draw_rolls(&self, canvas: &mut Canvas) {
        let range = if self.needs_close_up() { legend::RANGE } else { (Key::Whisker, legend::RANGE.1) };
        let keys = [(Key::Area(BAR), "Simulated"), (Key::Point(Marker::THEORY), "Exact chance"), range];
        legend::draw(canvas, keys.into_iter().take(if self.theory.is_empty() { 1 } else { 3 }));
        if self.needs_close_up() {
            Panel::make_room(canvas, CLOSE_UP_HEIGHT, &self.excess_axis());
        }
        let heights =
            self.theory.iter().map(|bin| bin.high.max(bin.chance)).chain(self.shares.iter().copied());
        let panel = self.panel(canvas, &format!("Share of {}s", self.play), heights);
        let seen = self.shares.iter().enumerate().filter(|&(_, &share)| share > 0.0);
        canvas
            .fill(&seen.map(|(place, &share)| panel.bar(self.bins.edges(place), 0.0, share)).collect(), BAR);

        // The marks shrink with the bars.
        let room = (panel.right - panel.left) / self.bins.count() as f64;
        let dots = self.theory.iter().map(|bin| panel.at(self.bins.middle(bin.place), bin.chance));
        canvas
            .mark(dots, Marker { radius: (0.25 * room).clamp(1.1, Marker::THEORY.radius), ..Marker::THEORY });
        if self.needs_close_up() {
            self.draw_close_up(canvas)
        } else {
            self.draw_whiskers(canvas, &panel, room)
        }
    }

    fn draw_whiskers(&self, canvas: &mut Canvas, panel: &Panel, room: f64) {
        let cap = if room < 9.0 { 0.0 } else { (0.18 * room).min(5.0) };
        let whiskers = self.theory.iter().map(|bin| {
            Path::whisker(panel.x(self.bins.middle(bin.place)), panel.y(bin.low), panel.y(bin.high), cap)
        });
        canvas.stroke(&whiskers.collect(), Pen::solid(INK, (room / 9.0).clamp(0.5, 1.0)));
    }

    fn draw_close_up(&self, canvas: &mut Canvas) {
        let panel = Panel::new(canvas, CLOSE_UP_HEIGHT, self.totals_axis(), self.excess_axis());
        let ranges = self.theory.iter().map(|bin| {
            let (from, to) = self.bins.edges(bin.place);
            Path::rectangle(
                panel.at(from, self.excess(bin, bin.low)),
                panel.at(to, self.excess(bin, bin.high)),
            )
        });
        canvas.shade(&ranges.collect());
        let bars = self
            .theory
            .iter()
            .map(|bin| panel.bar(self.bins.edges(bin.place), 0.0, self.excess(bin, self.shares[bin.place])));
        canvas.fill(&bars.collect(), BAR);
        canvas.stroke(&panel.level(0.0), Pen::solid(INK, 1.0));
    }

    /// By how many rolls this share of them exceeds what `bin` expects.
    fn excess(&self, bin: &Expected, share: f64) -> f64 {
        (share - bin.chance) * self.rolls as f64
    }

    fn excess_axis(&self) -> Axis {
        let ends =
            |bin: &Expected| [bin.low, bin.high, self.shares[bin.place]].map(|share| self.excess(bin, share));
        Axis::around("Count − expected", Scale::Whole, self.theory.iter().flat_map(ends))
    }
}

impl Plot for Histogram {
    fn title(&self) -> String {
        match self.only_total {
            Some(total) => format!("One {}: a total of {}", self.play, whole(total)),
            None => format!("Totals of {}", counted(self.rolls, self.play)),
        }
    }

    fn caption(&self) -> String {
        let mut caption = String::from(if self.shows_chances() {
            "The exact chance of each total. The dark bar holds the total that was rolled."
        } else if self.theory.is_empty() {
            "How often each total came. There is no exact theory to set beside it."
        } else if self.needs_close_up() {
            "Bars show how often each total came, and dots its exact chance. The lower part magnifies the \
             difference: in a fair trial, about 19 bars in 20 end within the band."
        } else {
            "Bars show how often each total came, and dots its exact chance. In a fair trial, about 19 bars \
             in 20 end within the line through their dot."
        });
        if self.bins.gathered > 1 {
            caption += &format!(" Each bar gathers {} neighbouring totals.", whole(self.bins.gathered));
        }
        if self.is_cut {
            caption += " Tails that hold less than 0.01% are left out.";
        }
        caption
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.shows_chances() { self.draw_single_roll(canvas) } else { self.draw_rolls(canvas) }
    }
}
