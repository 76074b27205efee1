//! What the worker does for the core.

use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

shared! {
    pub struct Progress {
        label: String,
        /// From 0 to 1, where it is known.
        share: Option<f64>,
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showProgress)]
    fn show(progress: Ts<Progress>);

    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

pub(super) fn show_progress(label: &str, share: f64) {
    show(Ts::from_rust(&Progress { label: label.to_owned(), share: Some(share) }).expect("it is plain data"));
}

/// In seconds.
pub(super) fn clock() -> f64 {
    js_sys::Date::now() / 1000.0
}
