//! An axis: its span, how values are spaced along it, and its ticks.

use maud::{Markup, Render, html};

use serde::{Deserialize, Serialize};

use crate::document::number::{decimals_for, fixed};
use crate::phrases::grouped;

#[derive(Debug, Clone)]
pub(crate) struct Axis {
    pub label: String,
    low: f64,
    high: f64,
    scale: Scale,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scale {
    /// Ticks only at whole numbers.
    Whole,
    Real,
    /// Values are fractions of 1.
    Percent,
    Logarithmic,
    /// Without ticks, for a figure that names the places itself.
    Bare,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tick {
    pub value: f64,
    text: String,
    /// Raised, after the text.
    exponent: String,
}

/// The distance between ticks: 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
struct Step {
    digit: u8,
    power: i32,
}

impl Axis {
    /// From exactly `low` to `high`, which lies above it.
    pub fn new(label: impl Into<String>, scale: Scale, low: f64, high: f64) -> Self {
        debug_assert!(low < high, "{low} to {high}");
        Self { label: label.into(), low, high, scale }
    }

    /// Wide enough for `values`, with some room on both sides.
    pub fn around(label: impl Into<String>, scale: Scale, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = extent(values);
        if scale == Scale::Logarithmic {
            // Any span of 1.6 squared or more holds a tick.
            let room = libm::pow(high / low, 0.04).max(1.6);
            return Self::new(label, scale, low / room, high * room);
        }
        let least = if scale == Scale::Whole || low == high { 0.5 } else { 0.0 };
        let room = (0.05 * (high - low)).max(least);
        Self::new(label, scale, low - room, high + room)
    }

    /// From 0 to a little above the greatest of `values`, which is positive.
    pub fn from_zero(label: impl Into<String>, scale: Scale, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(label, scale, 0.0, 1.06 * extent(values).1)
    }

    /// Where `value` lies, from 0 at the low end to 1 at the high end.
    pub fn place(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Logarithmic => libm::log(value / self.low) / libm::log(self.high / self.low),
            _ => (value - self.low) / (self.high - self.low),
        }
    }

    /// The closest ticks that leave each the `room` that it asks for, on an axis this long.
    pub fn ticks(&self, length: f64, room: impl Fn(&Tick) -> f64) -> Vec<Tick> {
        let fit = |ticks: &Vec<Tick>| {
            ticks.windows(2).all(|pair| {
                let apart = length * (self.place(pair[1].value) - self.place(pair[0].value));
                apart >= room(&pair[0]).max(room(&pair[1]))
            })
        };
        let found = match self.scale {
            Scale::Bare => None,
            Scale::Logarithmic => (0..).map(|decades| self.logarithmic_ticks(decades)).find(fit),
            _ => self.steps().map(|step| self.even_ticks(step)).find(fit),
        };
        found.unwrap_or_default()
    }

    /// Ever longer steps, from one that is too short.
    fn steps(&self) -> impl Iterator<Item = Step> {
        let shortest = libm::log10((self.high - self.low) / 10.0).floor() as i32;
        // A float has no room for the decimals of a large number.
        let finest = -(decimals_for(self.low.abs().max(self.high.abs()), 12) as i32);
        let first = shortest.max(if self.scale == Scale::Whole { 0 } else { finest });
        (first..).flat_map(|power| [1, 2, 5].map(|digit| Step { digit, power }))
    }

    fn even_ticks(&self, step: Step) -> Vec<Tick> {
        let decimals = |power: i32| (-power).max(0) as u32;
        let multiples = (self.low / step.size()).ceil() as i64..=(self.high / step.size()).floor() as i64;
        let tick = |value: f64| match self.scale {
            Scale::Percent => Tick::plain(value, fixed(100.0 * value, decimals(step.power + 2)) + "%"),
            _ => Tick::plain(value, fixed(value, decimals(step.power))),
        };
        multiples.map(|multiple| tick(multiple as f64 * step.size())).collect()
    }

    /// Ticks that are this many decades apart, or at 1, 2 and 5 in each decade for 0.
    fn logarithmic_ticks(&self, decades: i32) -> Vec<Tick> {
        let digits: &[u8] = if decades == 0 { &[1, 2, 5] } else { &[1] };
        let spelt_out = self.low > 1e-4 && self.high < 1e6;
        (libm::log10(self.low).floor() as i32..=libm::log10(self.high).floor() as i32)
            .filter(|power| power % decades.max(1) == 0)
            .flat_map(|power| digits.iter().map(move |&digit| Step { digit, power }))
            .filter(|step| (self.low..=self.high).contains(&step.size()))
            .map(|step| if spelt_out { step.in_full() } else { step.as_power() })
            .collect()
    }
}

/// The least and the greatest of `values`.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let start = (f64::INFINITY, f64::NEG_INFINITY);
    values.into_iter().fold(start, |(low, high), value| (low.min(value), high.max(value)))
}

impl Step {
    fn size(self) -> f64 {
        f64::from(self.digit) * libm::pow(10.0, self.power.into())
    }

    fn in_full(self) -> Tick {
        Tick::plain(self.size(), fixed(self.size(), (-self.power).max(0) as u32))
    }

    fn as_power(self) -> Tick {
        let text = if self.digit == 1 { "10".to_owned() } else { format!("{}×10", self.digit) };
        Tick { value: self.size(), text, exponent: grouped(self.power).replace('-', "−") }
    }
}

impl Tick {
    fn plain(value: f64, text: String) -> Self {
        Self { value, text: text.replace('-', "−"), exponent: String::new() }
    }

    /// The characters of its label.
    pub fn letters(&self) -> String {
        format!("{}{}", self.text, self.exponent)
    }
}

impl Render for Tick {
    fn render(&self) -> Markup {
        html! {
            (self.text)
            @if !self.exponent.is_empty() { tspan dy="-5" font-size="10" { (self.exponent) } }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis, length: f64) -> String {
        let label = |tick: &Tick| format!("{}^{}", tick.text, tick.exponent).trim_end_matches('^').to_owned();
        axis.ticks(length, |_| 40.0).iter().map(label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_numbers_and_thin_out_on_a_short_axis() {
        let axis = Axis::new("", Scale::Whole, -2_100.0, 4_500.0);
        assert_eq!(labels(&axis, 300.0), "−2,000 −1,000 0 1,000 2,000 3,000 4,000");
        assert_eq!(labels(&axis, 200.0), "−2,000 0 2,000 4,000");
        assert_eq!(labels(&Axis::new("", Scale::Percent, 0.0, 0.016), 200.0), "0.0% 0.5% 1.0% 1.5%");
    }

    #[test]
    fn a_whole_axis_has_no_tick_between_whole_numbers() {
        assert_eq!(labels(&Axis::around("", Scale::Whole, [3.0]), 600.0), "3");
        assert_eq!(labels(&Axis::around("", Scale::Whole, [1.0, 2.0]), 600.0), "1 2");
    }

    #[test]
    fn a_logarithmic_axis_has_ticks_however_wide_its_span() {
        let sizes = |low, high| labels(&Axis::around("", Scale::Logarithmic, [low, high]), 300.0);
        assert_eq!(sizes(50.0, 600.0), "50 100 200 500");
        assert_eq!(sizes(3_100.0, 3_101.0), "2,000");
        assert_eq!(sizes(1.0, 1e15), "10^0 10^3 10^6 10^9 10^12 10^15");
    }
}
