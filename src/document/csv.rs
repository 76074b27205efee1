//! CSV files, a cell at a time: how numbers are spelled, and how text stays text.

use std::io::{self, Write};
use std::iter::repeat_n;

use csv::{ByteRecord, QuoteStyle, WriterBuilder};

use super::number::{self, decimals_for};
use crate::amount::{Amount, decimals_of};
use crate::theory::Chance;

const SIGNIFICANT_DIGITS: u32 = 10;

/// Semicolons between cells go with decimal commas.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum CsvStyle {
    #[default]
    Comma,
    Semicolon,
}

/// The rows are only sure to have been written once [`Self::finish`] has succeeded.
pub(crate) struct Rows<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    row: ByteRecord,
    /// How many cells every row starts with.
    pinned: usize,
    /// The number in hand.
    number: String,
    decimal_mark: char,
    digits: u32,
}

impl<'a> Rows<'a> {
    pub fn new(style: CsvStyle, out: &'a mut dyn Write) -> Self {
        let (delimiter, decimal_mark) = match style {
            CsvStyle::Comma => (b',', '.'),
            CsvStyle::Semicolon => (b';', ','),
        };
        // Only `text` needs quotes, and in more cases than the writer would see.
        let writer =
            WriterBuilder::new().delimiter(delimiter).quote_style(QuoteStyle::Never).from_writer(out);
        Self {
            writer,
            row: ByteRecord::new(),
            pinned: 0,
            number: String::new(),
            decimal_mark,
            digits: number::digits(SIGNIFICANT_DIGITS),
        }
    }

    /// Writes a whole row of text.
    pub fn header(&mut self, headings: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        headings.into_iter().fold(self, |rows, heading| rows.text(heading.as_ref())).end()
    }

    /// Starts each of the following rows with the cells so far.
    pub fn pin(&mut self) {
        self.pinned = self.row.len();
    }

    /// Forgets the pinned cells.
    pub fn clear(&mut self) -> &mut Self {
        self.row.clear();
        self.pinned = 0;
        self
    }

    /// Writes the row, and starts the next.
    pub fn end(&mut self) -> io::Result<()> {
        self.writer.write_byte_record(&self.row).map_err(|error| match error.into_kind() {
            // Its kind tells a closed pipe from a full disk.
            csv::ErrorKind::Io(error) => error,
            other => unreachable!("all rows have the header's length: {other:?}"),
        })?;
        self.row.truncate(self.pinned);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }

    pub fn empty(&mut self, cells: usize) -> &mut Self {
        self.row.extend(repeat_n("", cells));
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
        let text = if is_formula(text) { &format!("'{text}") } else { text };
        // Spreadsheets may split at either delimiter, and the second half could be a formula.
        if text.contains([',', ';', '"', '\t', '\r', '\n']) {
            self.row.push_field(quoted(text).trim_ascii_end());
        } else {
            self.row.push_field(text.as_bytes());
        }
        self
    }

    pub fn whole(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.number.push_str(itoa::Buffer::new().format(number));
        self.end_number()
    }

    pub fn real(&mut self, number: f64) -> &mut Self {
        if number < 0.0 {
            self.number.push('-');
        }
        self.amount(Chance::new(number.abs()))
    }

    /// With more digits than other numbers have, where those wouldn't reach to so many `decimals`.
    pub fn precise(&mut self, number: Amount, decimals: u32) -> &mut Self {
        let float = number.to_f64();
        if float == 0.0 || decimals <= decimals_for(float, self.digits) {
            return self.real(float);
        }
        self.number = number.trimmed(decimals).replace(',', "").replace('.', &self.decimal_mark.to_string());
        self.end_number()
    }

    /// With all the digits that tell it from any other.
    pub fn exactly(&mut self, real: f64) -> &mut Self {
        self.number = format!("{real:?}").trim_end_matches(".0").replace('.', &self.decimal_mark.to_string());
        self.end_number()
    }

    /// With enough digits to tell it from its neighbours.
    pub fn fraction(&mut self, numerator: i64, denominator: i64) -> &mut Self {
        self.precise(Amount::ratio(numerator, denominator), decimals_of(denominator))
    }

    /// A part of the whole, which like a chance is 1 only when it is exactly that.
    pub fn share(&mut self, share: f64) -> &mut Self {
        self.chance(Chance::new(share))
    }

    pub fn chance(&mut self, chance: Chance) -> &mut Self {
        // This stands for a chance that is below 1 but would round to it.
        let most = Chance::new(1.0 - 1.0 / 10_u64.pow(self.digits) as f64);
        self.amount(if most < chance && !chance.is_one() { most } else { chance })
    }

    /// A number that isn't negative, and may be too small for an `f64`.
    pub fn amount(&mut self, amount: Chance) -> &mut Self {
        if let Some(bound) = amount.bound() {
            self.number.push('<');
            return self.amount(bound);
        }
        let whole = amount.to_f64() as u64;
        if amount == Chance::new(whole as f64) {
            return self.whole(whole);
        }
        // Zeros in place of digits before the point would be false.
        if (10_u64.pow(self.digits)..u64::MAX).contains(&whole) {
            return self.whole(amount.to_f64().round() as u64);
        }
        let (digits, exponent) = amount.decimal(self.digits as usize);
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(digits).trim_end_matches('0');
        match exponent {
            ..-4 => {
                self.add_digits(digits, 1);
                self.number.extend(["e", itoa::Buffer::new().format(exponent)]);
            }
            -4..0 => {
                self.number.extend(['0', self.decimal_mark]);
                self.number.extend([&"000"[..(-exponent - 1) as usize], digits]);
            }
            0.. => self.add_digits(digits, exponent as usize + 1),
        }
        self.end_number()
    }

    fn add_digits(&mut self, digits: &str, before_the_mark: usize) {
        if before_the_mark < digits.len() {
            self.number.push_str(&digits[..before_the_mark]);
            self.number.push(self.decimal_mark);
            self.number.push_str(&digits[before_the_mark..]);
        } else {
            self.number.push_str(digits);
            self.number.extend(repeat_n('0', before_the_mark - digits.len()));
        }
    }

    fn end_number(&mut self) -> &mut Self {
        self.row.push_field(self.number.as_bytes());
        self.number.clear();
        self
    }
}

/// What [`Rows::text`] was given for this cell.
#[cfg(feature = "python")]
pub(crate) fn text_of(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// A line of one cell, in quotes.
fn quoted(text: &str) -> Vec<u8> {
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::Always).from_writer(Vec::new());
    writer.write_record([text]).ok().and_then(|()| writer.into_inner().ok()).expect("memory takes any text")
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

    fn line(style: CsvStyle, fill: impl for<'a, 'b> FnOnce(&'a mut Rows<'b>) -> &'a mut Rows<'b>) -> String {
        let mut bytes = Vec::new();
        let mut rows = Rows::new(style, &mut bytes);
        fill(&mut rows).end().unwrap();
        rows.finish().unwrap();
        String::from_utf8(bytes).unwrap().trim_end_matches('\n').to_owned()
    }

    fn reals(numbers: &[f64]) -> String {
        line(CsvStyle::Comma, |row| numbers.iter().copied().fold(row, Rows::real))
    }

    #[test]
    fn fractions_have_ten_significant_digits_and_whole_numbers_all_of_theirs() {
        assert_eq!(reals(&[1.0 / 6.0, -2.5, 0.0, -0.0, 9.999_999_999_99]), "0.1666666667,-2.5,0,0,10");
        assert_eq!(reals(&[1e15 / 37.0, 123_456_789_012_345.0]), "27027027027027,123456789012345");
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
        let cells = line(CsvStyle::Comma, |row| texts.into_iter().fold(row, Rows::text));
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
