//! Writes the JavaScript glue for a WebAssembly module: `runepath-bindgen MODULE FOLDER NAME`.
//!
//! The `wasm-bindgen` command does the same, but takes several times as long to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: runepath-bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).reset_state_function(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
