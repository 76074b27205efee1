//! A table, as HTML.

use maud::{Markup, html};

use super::text;
use crate::report::table::{Align, Column, MARK, Table};

pub(super) fn markup(table: &Table) -> Markup {
    let class = |column: &Column| (column.align == Align::Left).then_some("left");
    html! {
        div.table {
            p.caption { (text(&table.caption)) } "\n"
            div.scroll { table {
                thead { tr {
                    @for column in &table.columns { th scope="col" class=[class(column)] { (text(&column.heading)) } }
                } } "\n"
                tbody {
                    @for row in &table.rows {
                        tr {
                            @for (cell, column) in row.iter().zip(&table.columns) {
                                td class=[class(column)] {
                                    @if cell.marked { mark { (text(&cell.text)) (MARK) } } @else { (text(&cell.text)) }
                                }
                            }
                        } "\n"
                    }
                }
            } }
            @for note in &table.notes { p.note { (note) } "\n" }
        } "\n"
    }
}
