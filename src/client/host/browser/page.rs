//! What `web/host.js` offers the game.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["omenfall", "host"])]
extern "C" {
    /// The page calls `wake` when it has an event, and `flush` when it may be about to close.
    pub fn connect(wake: JsValue, flush: JsValue);
    /// A `PageEvent`, as JSON.
    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event() -> Option<String>;

    /// Takes the loading screen away.
    pub fn reveal();
    /// Covers the game, which cannot go on, with the reason.
    pub fn fail(cause: &str);

    #[wasm_bindgen(js_name = userAgent)]
    pub fn user_agent() -> String;
    #[wasm_bindgen(js_name = hasSwitch)]
    pub fn has_switch(name: &str) -> bool;
    #[wasm_bindgen(js_name = publishReport)]
    pub fn publish_report(report: &str);

    /// Puts the address of a `Link`, given as JSON, on the clipboard.
    pub fn share(link: &str);

    /// Opens the browser's own dialog for a file or a folder of the device.
    pub fn choose(is_folder: bool);
    /// Where the choice can be read, once. It is empty if the dialog was cancelled.
    pub fn chosen() -> Option<String>;
    /// The folder whose files are handed to the browser as downloads when they are written.
    pub fn downloads() -> String;
}
