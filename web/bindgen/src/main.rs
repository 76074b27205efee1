//! Writes `web/generated/core.js`, its types, and the module that it loads, from the compiled crate.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    Bindgen::new()
        .input_path(std::env::args_os().nth(1).context("give the path of the compiled crate")?)
        .web(true)?
        .out_name("core")
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate("web/generated")
}
