//! The chances of one or several series on shared bins: bars for one, and a curve for each of several.

use crate::document::number;
use crate::document::plot::axis::{Axis, Scale, extent};
use crate::document::plot::canvas::{Canvas, Spot};
use crate::document::plot::chart::Plot;
use crate::document::plot::legend::{self, Key};
use crate::document::plot::panel::Panel;
use crate::document::plot::path::Path;
use crate::document::plot::shorten;
use crate::document::plot::style::{Font, SERIES};
use crate::outcome::OutcomeType;
use crate::phrases::{Noun, grouped};
use crate::report::bins::{Bins, axis_name};
use crate::report::groups::{Group, are_amounts, groups};
use crate::statistics::Frequencies;
use crate::statistics::alignment::Share;
use crate::theory::Chance;

/// Marks that would stand closer than this many pixels are thinned out.
const MARK_ROOM: f64 = 12.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    Exactly,
    AtLeast,
    AtMost,
}

pub(crate) struct Chances {
    names: Vec<String>,
    /// How many more there are than can be told apart.
    left_out: usize,
    noun: Noun,
    /// That of one of several results, or of a watched state.
    name: String,
    is_of_visits: bool,
    /// A panel for each.
    views: Vec<View>,
    /// None where outcomes have no order, and stand side by side.
    scale: Option<Scale>,
    bins: Option<Bins>,
    rows: Vec<Row>,
}

struct Row {
    label: String,
    span: (f64, f64),
    /// For each series, the chance in each view.
    chances: Vec<Option<[Chance; 3]>>,
}

impl View {
    pub const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    fn heading(self) -> &'static str {
        ["Exactly", "At least", "At most"][self as usize]
    }
}

impl Chances {
    /// Exact where there is theory, and otherwise as counted.
    pub fn new(named: &[(String, Frequencies)], views: &[View]) -> Self {
        let (names, all): (Vec<_>, Vec<_>) =
            named.iter().take(SERIES.len()).map(|(name, own)| (shorten(name, 40), *own)).unzip();
        let ((groups, bins), mut below) = (groups(&all), vec![0; all.len()]);
        let row = |Group { label, span, shares }| {
            let chances = shares.into_iter().zip(&all).zip(&mut below).map(
                |((share, own), below): ((Option<_>, _), _)| {
                    let Share { count, odds } = share?;
                    *below += count;
                    Some(match odds {
                        Some(odds) => [Some(odds.probability), odds.at_least, odds.at_most]
                            .map(Option::unwrap_or_default),
                        None => [count, own.size + count - *below, *below]
                            .map(|count| Chance::new(count as f64 / own.size as f64)),
                    })
                },
            );
            Row { label, span, chances: chances.collect() }
        };
        let are_whole =
            all.iter().all(|own| own.outcome_type.denominator() == 1 && !own.outcome_type.is_real());
        let mut rows = Vec::from_iter(groups.into_iter().map(row));
        if all.len() > 1 && all.iter().all(|own| own.outcome_type == OutcomeType::YesOrNo) {
            rows.retain(|row| row.label == OutcomeType::YesOrNo.show(1));
        }
        Self {
            left_out: named.len() - names.len(),
            names,
            noun: Noun::shared(all.iter().map(|own| own.noun)),
            name: all[0].name.clone(),
            is_of_visits: false,
            views: views.to_vec(),
            scale: are_amounts(&all).then_some(if are_whole { Scale::Whole } else { Scale::Real }),
            rows,
            bins,
        }
    }

    /// Where turns ended, beside theory.
    pub fn of_visits(visits: Frequencies) -> Self {
        let counted = ("Simulated".to_owned(), Frequencies { theory: None, exact: None, ..visits });
        let exact = visits.exact.map(|_| ("Exact theory".to_owned(), Frequencies { counts: None, ..visits }));
        Self {
            is_of_visits: true,
            ..Self::new(&Vec::from_iter([counted].into_iter().chain(exact)), &[View::Exactly])
        }
    }

    fn heading(&self) -> String {
        if self.name.is_empty() { self.noun.heading() } else { self.name.clone() }
    }

    /// Of its first view.
    #[cfg(feature = "screen")]
    pub fn table(&self) -> crate::document::Table {
        let view = self.views[0];
        let only = if self.scale.is_some() { view.heading() } else { "Chance" };
        let headings = if self.names.len() > 1 { self.names.clone() } else { vec![only.to_owned()] };
        let mut table = crate::document::Table::new(self.title(), &[&self.heading()], headings);
        for Row { label, chances, .. } in &self.rows {
            let cells = chances
                .iter()
                .map(|all| all.map(|all| number::percent(all[view as usize])).unwrap_or_default());
            table.rows.push([label.clone()].into_iter().chain(cells).map(Into::into).collect());
        }
        table
    }

    /// For each row of that table, the chance of each series.
    #[cfg(feature = "screen")]
    pub fn heights(&self) -> Vec<Vec<f64>> {
        let height = |all: &Option<[Chance; 3]>| all.map_or(0.0, |all| all[self.views[0] as usize].to_f64());
        self.rows.iter().map(|row| row.chances.iter().map(height).collect()).collect()
    }

    fn lines(&self, row: &Row, view: View) -> Vec<String> {
        let line =
            |name: &str, all: [Chance; 3], view| format!("{name}: {}", number::percent(all[view as usize]));
        let figures: Vec<_> = match row.chances[..] {
            [Some(only)] if self.scale.is_some() => {
                View::ALL.map(|view| line(view.heading(), only, view)).into()
            }
            [Some(only)] => vec![line("Chance", only, view)],
            _ => self
                .names
                .iter()
                .zip(&row.chances)
                .filter_map(|(name, &all)| Some(line(name, all?, view)))
                .collect(),
        };
        [vec![format!("{} {}", self.heading(), row.label)], figures].concat()
    }

    fn has_bars(&self) -> bool {
        self.names.len() == 1 || self.scale.is_none() || self.is_of_visits
    }

    fn draw_panel(&self, canvas: &mut Canvas, view: View) {
        let height = |row: &Row, series: usize| Some(row.chances[series]?[view as usize].to_f64());
        let gaps = self.rows.windows(2).map(|pair| pair[1].span.0 - pair[0].span.1).filter(|&gap| gap > 0.0);
        let half = gaps.reduce(f64::min).filter(|_| self.rows.len() > 2).unwrap_or(1.0) / 2.0;
        let half = if self.bins.as_ref().is_some_and(|bins| bins.width.is_some()) { 0.0 } else { half };
        let edges = |row: &Row| (row.span.0 - half, row.span.1 + half);
        let (low, high) = extent(self.rows.iter().flat_map(|row| <[f64; 2]>::from(edges(row))));
        let heights = self
            .rows
            .iter()
            .flat_map(|row| (0..self.names.len()).filter_map(move |series| height(row, series)));
        let of_view = format!("Chance of {} this", view.heading().to_lowercase());
        let usual = if self.is_of_visits { "Share of turns" } else { "Chance" };
        let y = Axis::from_zero(if self.views.len() > 1 { &of_view } else { usual }, Scale::Percent, heights);
        let bins = self.bins.as_ref().filter(|_| view == View::Exactly);
        let name = match &self.names[..] {
            _ if !self.name.is_empty() => self.name.clone(),
            [only] => axis_name(self.noun, only),
            _ => axis_name(self.noun, ""),
        };
        let x = Axis::new(
            bins.map_or(name.clone(), |bins| bins.label(&name)),
            self.scale.unwrap_or(Scale::Whole),
            low,
            high,
        );
        let tall = if self.views.len() > 1 { 190.0 } else { 240.0 };
        let panel = if self.scale.is_some() { Panel::new } else { Panel::without_x_axis }(canvas, tall, x, y);
        let room = (panel.right - panel.left) / self.rows.len() as f64;
        if self.scale.is_none() {
            let (line, letters) = (canvas.take(22.0) + 17.0, (room / 7.5) as usize);
            for row in self.rows.iter().filter(|_| letters > 1) {
                canvas.centred_text((panel.x(row.span.0), line), Font::SMALL, &shorten(&row.label, letters));
            }
        }
        for (series, (pen, marker)) in SERIES.into_iter().enumerate().take(self.names.len()) {
            let mut own =
                Vec::from_iter(self.rows.iter().filter_map(|row| Some((row, height(row, series)?))));
            if self.has_bars() {
                let bar = |(row, height)| {
                    let ((left, right), count) = (edges(row), self.names.len() as f64);
                    // Several stand side by side, with a gap to the next outcome.
                    let gap = if count > 1.0 { (right - left) / 10.0 } else { 0.0 };
                    let width = (right - left - 2.0 * gap) / count;
                    let start = left + gap + width * series as f64;
                    panel.bar((start, start + width), 0.0, height)
                };
                canvas.fill(&own.into_iter().map(bar).collect(), pen.colour);
                continue;
            }
            // A curve of single chances runs only as far as its outcomes do.
            own.retain(|(row, _)| {
                view != View::Exactly || row.chances[series].is_some_and(|all| !(all[1] * all[2]).is_zero())
            });
            let x = |(first, last): (f64, f64)| [first.midpoint(last), first, last][view as usize];
            let points = own.iter().map(|&(row, height)| panel.at(x(row.span), height));
            canvas.stroke(&Path::through(points.clone()), pen);
            canvas.mark(points.step_by((MARK_ROOM / room).ceil() as usize), marker);
        }
        let spot = |row| Spot {
            left: panel.x(edges(row).0),
            right: panel.x(edges(row).1),
            lines: self.lines(row, view),
        };
        canvas.spots = self.rows.iter().map(spot).collect();
    }
}

impl Plot for Chances {
    fn title(&self) -> String {
        match self.views[..] {
            _ if self.is_of_visits => "Where the turns end".to_owned(),
            _ if self.scale.is_none() && self.rows.len() == 1 => {
                format!("The chance of {}", self.rows[0].label)
            }
            [view] => format!(
                "The chance of {}each {}",
                ["", "at least ", "at most "][view as usize],
                self.noun.one
            ),
            _ => "Chances compared".to_owned(),
        }
    }

    fn caption(&self) -> String {
        let (Noun { one, several }, shown) = (self.noun, self.names.len());
        let sentences = [
self.is_of_visits.then(|| "The share of all turns, of all plays, after which the state had each value.".to_owned()),
            (self.views.len() > 1).then(|| format!(
                "Above, the chance of each {one}. Below, the chance of that {one} or more, so the higher curve is \
                 the better bet for meeting a target."
            )),
            (self.bins.as_ref().filter(|bins| !bins.grow && bins.width.is_none() && self.views.len() > 1))
                .map(|bins| format!("Each point above gathers {} neighbouring {several}.", grouped(bins.gathered))),
            (self.left_out > 0).then(|| format!("It shows the first {shown} of {}.", grouped(shown + self.left_out))),
        ];
        Vec::from_iter(sentences.into_iter().flatten()).join(" ")
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.names.len() > 1 || self.views.len() > 1 {
            let keys = SERIES.into_iter().map(|(pen, marker)| {
                if self.has_bars() { Key::Area(pen.colour) } else { Key::Curve(pen, marker) }
            });
            legend::draw(canvas, keys.zip(self.names.iter().map(String::as_str)));
        }
        self.views.iter().for_each(|&view| self.draw_panel(canvas, view));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Results;
    use crate::testing::plan;

    #[test]
    fn series_of_different_widths_share_their_bins() {
        let run = |dice| format!("[[dice_collection]]\nrolls = 1\ndice = '{dice}'\n");
        let results = Results::theory_only(plan(&(run("2d100") + &run("3d100")))).unwrap();
        let runs = Vec::from_iter(results.runs());
        let named = Vec::from_iter(runs.iter().map(|run| (String::new(), run.frequencies())));
        let rows = Chances::new(&named, &[View::Exactly]).rows;
        let peak = |series: usize| {
            rows.iter().flat_map(|row| row.chances[series]).map(|all| all[0].to_f64()).fold(0.0, f64::max)
        };
        // The likeliest totals have 1% and 0.75%.
        assert!((peak(1) / peak(0) - 0.75).abs() < 0.02, "{} and {}", peak(0), peak(1));
    }
}
