//! The answer to a question: its figures, its chart and its table.

use std::cell::RefCell;
use std::rc::Rc;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::marks::Mark;
use super::question::Question;
use super::{Attempt, Refusal, Table, send};
use crate::workflow::ask;
use crate::workflow::screen::{self, Chart, Summary, Width, engine, printable};

/// A chart needs at least this many pixels, and shrinks with its text below that.
const NARROWEST: u16 = 320;

shared! {
    #[derive(Default)]
    pub struct Reply {
        /// For each text.
        marks: Vec<Vec<Mark>>,
        /// One that is no text's.
        fault: Option<String>,
        /// Whether any die explodes without limit.
        explodes: bool,
        has_wheel: bool,
        answer: Option<Answer>,
    }

    pub struct Answer {
        headlines: Vec<Headline>,
        /// What can be shown, where there are several results.
        results: Vec<String>,
        paragraphs: Vec<String>,
        has_curve: bool,
        has_views: bool,
        is_coloured: bool,
        picture: Picture,
        table: Table,
        bars: Vec<Vec<f64>>,
    }

    pub struct Saved {
        text: String,
        /// What it leaves out.
        note: Option<String>,
    }

    pub struct Headline {
        name: String,
        label: String,
        figure: String,
        detail: String,
    }

    #[derive(Copy)]
    pub enum View {
        Exactly,
        #[serde(rename = "at-least")]
        AtLeast,
        #[serde(rename = "at-most")]
        AtMost,
        /// A curve where there is one, and otherwise the first.
        Usual,
    }

    pub struct Picture {
        svg: String,
        width: f64,
        spots: Vec<Spot>,
    }

    pub struct Spot {
        left: f64,
        right: f64,
        lines: Vec<String>,
    }
}

struct Solved {
    typed: Question,
    question: ask::Question,
    answer: ask::Answer,
}

#[wasm_bindgen]
pub fn ask(question: Ts<Question>, view: Ts<View>, result: usize, width: f64) -> Result<Ts<Reply>, JsError> {
    let (typed, view, mut reply) = (question.to_rust()?, view.to_rust()?, Reply::default());
    let mut answer = || -> Attempt<()> {
        let question;
        (reply.marks, question) = typed.read()?;
        let Some(question) = question else { return Ok(()) };
        reply.explodes = question.0.iter().any(|one| one.expression.explodes_without_limit());
        reply.has_wheel = question.0.iter().any(|one| one.expression.wheel().is_some());
        let Summary {
            headlines,
            results,
            paragraphs,
            has_curve,
            has_views,
            is_coloured,
            chart,
            table,
            bars,
            ..
        } = Solved::with(&typed, question)?.summary(view, result);
        let headline = |screen::Headline { name, label, figure, detail }| Headline {
            name: printable(name),
            label,
            figure: printable(figure),
            detail,
        };
        reply.answer = Some(Answer {
            headlines: headlines.into_iter().map(headline).collect(),
            results,
            paragraphs: paragraphs.iter().map(printable).collect(),
            has_curve,
            has_views,
            is_coloured,
            picture: Picture::of(&chart, width),
            bars,
            table: table.into(),
        });
        Ok(())
    };
    reply.fault = answer().err().map(|refusal| refusal.0);
    send(reply)
}

#[wasm_bindgen(js_name = answerCsv)]
pub fn answer_csv(question: Ts<Question>, is_of_curve: bool) -> Result<Ts<Saved>, JsError> {
    let (text, note) = Solved::of(&question.to_rust()?)?.answer.csv(is_of_curve).map_err(Refusal::from)?;
    send(Saved { text, note: note.map(printable) })
}

#[wasm_bindgen(js_name = answerSvg)]
pub fn answer_svg(question: Ts<Question>, view: Ts<View>, result: usize) -> Result<Ts<Saved>, JsError> {
    let Summary { chart, left_out, .. } = Solved::of(&question.to_rust()?)?.summary(view.to_rust()?, result);
    send(Saved { text: chart.svg(Width::Wide).into_string(), note: left_out })
}

impl Solved {
    fn of(typed: &Question) -> Attempt<Rc<Self>> {
        Self::with(typed, typed.sound()?)
    }

    /// The last one is kept, for another view of it.
    fn with(typed: &Question, question: ask::Question) -> Attempt<Rc<Self>> {
        thread_local! {
            static LAST: RefCell<Option<Rc<Solved>>> = const { RefCell::new(None) };
        }
        let solved = match LAST.take().filter(|last| last.typed == *typed) {
            Some(last) => last,
            None => Rc::new(Self {
                typed: typed.clone(),
                answer: ask::ask(&question, Some(engine()?))?,
                question,
            }),
        };
        LAST.set(Some(solved.clone()));
        Ok(solved)
    }

    fn summary(&self, view: View, result: usize) -> Summary {
        self.answer.summary(&self.question, screen::View::ALL.get(view as usize).copied(), result)
    }
}

impl Picture {
    pub(super) fn of(chart: &Chart, pixels: f64) -> Self {
        let width = Width::Of((pixels as u16).max(NARROWEST));
        let (svg, spots) = chart.picture(width);
        let spots = spots.into_iter().map(|spot| Spot {
            left: spot.left,
            right: spot.right,
            lines: spot.lines.iter().map(printable).collect(),
        });
        Self { svg: svg.into_string(), width: width.pixels(), spots: spots.collect() }
    }
}
