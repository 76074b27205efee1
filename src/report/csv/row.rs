//! One line of a CSV file, built cell by cell in a buffer that the next line reuses.

use std::io::{self, Write};
use std::iter::repeat_n;

use crate::plan::CsvStyle;
use crate::results::Value;
use crate::theory::Chance;

const SIGNIFICANT_DIGITS: usize = 10;
/// What stands for a chance that is below 1 but would round to it.
const ALMOST_ONE: f64 = 0.999_999_999_9;

pub(crate) struct Row {
    /// Each cell is followed by the separator.
    line: String,
    /// The length of the cells that every line starts with.
    pinned: usize,
    separator: char,
    decimal_mark: char,
}

impl Row {
    pub fn new(style: CsvStyle) -> Self {
        let (separator, decimal_mark) = match style {
            CsvStyle::Comma => (',', '.'),
            CsvStyle::Semicolon => (';', ','),
        };
        Self { line: String::new(), pinned: 0, separator, decimal_mark }
    }

    /// Starts each of the following lines with the cells so far.
    pub fn pin(&mut self) {
        self.pinned = self.line.len();
    }

    /// Forgets the pinned cells.
    pub fn clear(&mut self) -> &mut Self {
        self.line.clear();
        self.pinned = 0;
        self
    }

    /// Writes the line, and starts the next.
    pub fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.line.pop();
        self.line.push('\n');
        out.write_all(self.line.as_bytes())?;
        self.line.truncate(self.pinned);
        Ok(())
    }

    pub fn empty(&mut self, cells: usize) -> &mut Self {
        self.line.extend(repeat_n(self.separator, cells));
        self
    }

    pub fn optional<T>(
        &mut self,
        value: Option<T>,
        add: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => add(self, value),
            None => self.empty(1),
        }
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        let apostrophe = if is_formula(text) { "'" } else { "" };
        // Spreadsheets may split at either separator, and the second half could be a formula.
        if text.contains([',', ';', '"', '\t', '\r', '\n']) {
            self.line.extend(["\"", apostrophe, &text.replace('"', "\"\""), "\""]);
        } else {
            self.line.extend([apostrophe, text]);
        }
        self.end_cell()
    }

    pub fn value(&mut self, value: Option<Value>) -> &mut Self {
        self.optional(value, |row, value| match value {
            Value::Whole(whole) => row.whole(whole),
            Value::Real(real) => row.real(real),
            Value::Chance(chance) => row.chance(chance),
        })
    }

    pub fn whole(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.line.push_str(itoa::Buffer::new().format(number));
        self.end_cell()
    }

    pub fn real(&mut self, number: f64) -> &mut Self {
        if number < 0.0 {
            self.line.push('-');
        }
        self.amount(Chance::new(number.abs()))
    }

    /// A part of the whole, which like a chance is 1 only when it is exactly that.
    pub fn share(&mut self, share: f64) -> &mut Self {
        self.chance(Chance::new(share))
    }

    pub fn chance(&mut self, chance: Chance) -> &mut Self {
        let most = Chance::new(ALMOST_ONE);
        self.amount(if most < chance && !chance.is_one() { most } else { chance })
    }

    /// A number that isn't negative, and may be too small for an `f64`.
    pub fn amount(&mut self, amount: Chance) -> &mut Self {
        let whole = amount.to_f64() as u64;
        if amount == Chance::new(whole as f64) {
            return self.whole(whole);
        }
        let (digits, exponent) = amount.decimal(SIGNIFICANT_DIGITS);
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(digits).trim_end_matches('0');
        match exponent {
            ..-4 => {
                self.add_digits(digits, 1);
                self.line.extend(["e", itoa::Buffer::new().format(exponent)]);
            }
            -4..0 => {
                self.line.extend(['0', self.decimal_mark]);
                self.line.extend([&"000"[..(-exponent - 1) as usize], digits]);
            }
            0.. => self.add_digits(digits, exponent as usize + 1),
        }
        self.end_cell()
    }

    fn add_digits(&mut self, digits: &str, before_the_mark: usize) {
        if before_the_mark < digits.len() {
            self.line.push_str(&digits[..before_the_mark]);
            self.line.push(self.decimal_mark);
            self.line.push_str(&digits[before_the_mark..]);
        } else {
            self.line.push_str(digits);
            self.line.extend(repeat_n('0', before_the_mark - digits.len()));
        }
    }

    fn end_cell(&mut self) -> &mut Self {
        self.line.push(self.separator);
        self
    }
}

/// Whether a spreadsheet would calculate `text`. A negative whole number, such as a seed, is safe.
fn is_formula(text: &str) -> bool {
    let is_negative_number = text.starts_with('-') && text.parse::<i128>().is_ok();
    text.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative_number
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::repeatable;

    fn line(style: CsvStyle, fill: impl FnOnce(&mut Row) -> &mut Row) -> String {
        let mut bytes = Vec::new();
        fill(&mut Row::new(style)).end(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap().trim_end_matches('\n').to_owned()
    }

    fn reals(numbers: &[f64]) -> String {
        line(CsvStyle::Comma, |row| numbers.iter().copied().fold(row, Row::real))
    }

    #[test]
    fn fractions_have_ten_significant_digits_and_whole_numbers_all_of_theirs() {
        assert_eq!(reals(&[1.0 / 6.0, -2.5, 0.0, -0.0, 9.999_999_999_99]), "0.1666666667,-2.5,0,0,10");
        assert_eq!(reals(&[1e15 / 37.0, 123_456_789_012_345.0]), "27027027030000,123456789012345");
    }

    #[test]
    fn numbers_below_a_ten_thousandth_take_an_exponent_of_any_size() {
        assert_eq!(reals(&[1e-4, 0.000_099_5, 1e-7, 0.000_099_999_999_999]), "0.0001,9.95e-5,1e-7,0.0001");
        let lowest_of_1000d2000 = Chance::new(0.0005).pow(1000);
        assert_eq!(line(CsvStyle::Comma, |row| row.chance(lowest_of_1000d2000)), "9.332636185e-3302");
    }

    #[test]
    fn only_a_certain_chance_is_written_as_1() {
        let almost = Chance::ONE.below_one();
        let cells = line(CsvStyle::Comma, |row| row.chance(almost).chance(Chance::ONE).amount(almost));
        assert_eq!(cells, "0.9999999999,1,1");
    }

    #[test]
    fn semicolons_go_with_decimal_commas_and_text_keeps_its_points() {
        let cells = line(CsvStyle::Semicolon, |row| row.text("v1.2").real(0.25).empty(1).real(1.5e-9));
        assert_eq!(cells, "v1.2;0,25;;1,5e-9");
    }

    #[test]
    fn text_that_a_spreadsheet_would_calculate_starts_with_an_apostrophe() {
        let texts = ["=1+1", "-d6", "+1", "@a", " =a", "-12", "d8-d6", "a;=b", "=\"x\",1"];
        let cells = line(CsvStyle::Comma, |row| texts.into_iter().fold(row, Row::text));
        assert_eq!(cells, r#"'=1+1,'-d6,'+1,'@a,' =a,-12,d8-d6,"a;=b","'=""x"",1""#);
    }

    proptest! {
        #![proptest_config(repeatable(1))]

        #[test]
        fn a_number_reads_back_to_ten_digits(mantissa in -10.0..10.0_f64, exponent in -300..16_i32) {
            let number = mantissa * libm::exp10(exponent.into());
            let read: f64 = reals(&[number]).parse().unwrap();
            prop_assert!((read - number).abs() <= 5.001e-10 * number.abs());
        }

        #[test]
        fn text_reads_back_as_it_was(text in "x[a,;\" é\n']{0,8}") {
            let written = line(CsvStyle::Comma, |row| row.text(&text).whole(1));
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(written.as_bytes());
            prop_assert_eq!(reader.records().next().unwrap().unwrap(), vec![text.as_str(), "1"]);
        }
    }
}
