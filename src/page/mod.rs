//! What the screen in `web/` calls. It is no part of the public API.

/// Types that cross to the screen, which gets their TypeScript declarations.
macro_rules! shared {
    ($($item:item)*) => {$(
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod answer;
mod check;
mod host;
mod judge;
mod look_up;
mod marks;
mod plan;
mod question;
mod run;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsError;

use crate::workflow::screen::{self, Align, Message, Remedy, printable};

shared! {
    /// A name, and what was typed for it.
    pub struct Parameter {
        name: String,
        values: String,
    }

    pub struct NamedBytes {
        name: String,
        #[serde(with = "serde_bytes")]
        #[tsify(type = "Uint8Array")]
        bytes: Vec<u8>,
    }

    pub struct Table {
        caption: String,
        columns: Vec<Column>,
        rows: Vec<Vec<String>>,
        notes: Vec<String>,
    }

    pub struct Column {
        heading: String,
        is_left: bool,
    }
}

impl From<screen::Table> for Table {
    fn from(screen::Table { caption, columns, rows, notes }: screen::Table) -> Self {
        Self {
            caption: if caption.is_empty() { "Table".to_owned() } else { caption },
            columns: columns
                .into_iter()
                .map(|column| Column { heading: column.heading, is_left: column.align == Align::Left })
                .collect(),
            rows: rows.iter().map(|row| row.iter().map(ToString::to_string).collect()).collect(),
            notes,
        }
    }
}

/// Why the input is refused, in the page's words.
struct Refusal(String);

type Attempt<T> = Result<T, Refusal>;

impl<M: Into<Message>> From<M> for Refusal {
    fn from(message: M) -> Self {
        Self(printable(message.into().finished(|remedy| {
            match remedy {
                Remedy::AreCounts => "if they are counts, tick \"These are counts\"",
                Remedy::Column => "tick the heading of the outcomes",
                Remedy::CountColumn => "choose the heading of the counts",
                Remedy::BothColumns => {
                    "if it has more columns, choose the headings of the outcomes and the counts"
                }
                Remedy::Condition => "or pick its rows with a condition",
                Remedy::Dice(text) => return format!("try the dice `{text}`"),
                Remedy::ExplodeDepth => "\"Explode depth\" sets that",
                Remedy::Parameter => "write it where its value belongs, or remove it",
                Remedy::Series => "if they are turns, tick \"The records are numbers of turns\"",
                Remedy::RosterColumns => "choose others under \"Seeds are in\" and \"Names are in\"",
                Remedy::Run => "choose one under \"Run\"",
                Remedy::Size => "choose one under \"Size\"",
            }
            .to_owned()
        })))
    }
}

impl From<Refusal> for JsError {
    fn from(refusal: Refusal) -> Self {
        Self::new(&refusal.0)
    }
}

fn send<T: Tsify + Serialize>(value: T) -> Result<Ts<T>, JsError> {
    Ok(Ts::from_rust(&value)?)
}

/// A refusal becomes an exception.
fn reply<T: Tsify + Serialize>(attempt: Attempt<T>) -> Result<Ts<T>, JsError> {
    send(attempt?)
}
