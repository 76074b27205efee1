//! Tables as typed columns.

use crate::document::csv::{CsvStyle, text_of};

/// The headings whose cells are text, and those that are floats, whatever they look like.
const TEXTS: &str = "run seed statistic result figure student verdict reason numbers answers folder";
const FLOATS: &str = "frequency expected probability at_most at_least value theory std_error low high ci_low ci_high \
    mean std_dev lowest median highest share_in_range playing worth next_worth visits upper";

pub(crate) enum Column {
    Whole(Vec<i64>),
    Float(Vec<f64>),
    YesOrNo(Vec<bool>),
    /// Places in a list.
    Label(Vec<i64>, Vec<String>),
    /// None for an empty cell.
    Text(Vec<Option<String>>),
}

/// Of one of croupier's own CSV files, each with its heading.
pub(super) fn of_csv(bytes: &[u8], style: CsvStyle) -> Vec<(String, Column)> {
    let delimiter = if style == CsvStyle::Semicolon { b';' } else { b',' };
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(bytes);
    let headings = reader.headers().expect("croupier wrote it").clone();
    // One record holds all cells, row after row, in far less memory than one for each row.
    let mut all = csv::StringRecord::new();
    reader.records().for_each(|row| all.extend(&row.expect("croupier wrote it")));
    let column = |(place, heading): (usize, &str)| {
        let cells = || (place..all.len()).step_by(headings.len()).map(|at| all[at].to_owned());
        let is_among = |headings: &str| headings.split(' ').any(|own| own == heading);
        // A chance that is only known to be less than a bound is no number.
        let float = |cell: String| {
            let cell = if style == CsvStyle::Semicolon { cell.replace(',', ".") } else { cell };
            let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
            let is_bound = cell.contains("e-") && cell.strip_prefix('<').and_then(number).is_some();
            if cell.is_empty() || is_bound { Some(f64::NAN) } else { number(&cell) }
        };
        let wholes = || cells().map(|cell| cell.parse().ok()).collect::<Option<_>>().map(Column::Whole);
        let floats = || cells().map(float).collect::<Option<_>>().map(Column::Float);
        let numbers = match () {
            () if is_among(TEXTS) => None,
            () if is_among(FLOATS) => floats(),
            () => wholes().or_else(floats),
        };
        let text = |cell: String| (!cell.is_empty()).then(|| text_of(&cell).to_owned());
        (text_of(heading).to_owned(), numbers.unwrap_or_else(|| Column::Text(cells().map(text).collect())))
    };
    headings.iter().enumerate().map(column).collect()
}
