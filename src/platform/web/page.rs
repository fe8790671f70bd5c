//! What the page does for the program. Each function is described in `assets/web/host.js`.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = tabNumber)]
    pub(super) fn tab_number() -> usize;

    #[wasm_bindgen(js_name = saveAsDownload)]
    pub(super) fn save_as_download(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_name = pickFiles)]
    pub(super) fn pick_files() -> Promise;

    #[wasm_bindgen(catch, js_name = readFile)]
    pub(super) async fn read_file(file: &JsValue, most_bytes: u32) -> Result<Uint8Array, JsValue>;

    #[wasm_bindgen(catch, js_name = fetchBytes)]
    pub(super) async fn fetch_bytes(url: &str, milliseconds: f64, most_bytes: f64) -> Result<Uint8Array, JsValue>;

    #[wasm_bindgen(js_name = callLater)]
    pub(super) fn call_later(callback: JsValue, milliseconds: f64);

    #[wasm_bindgen(js_name = playSound)]
    pub(super) fn play_sound(samples: &[i16], rate: u32);

    pub(super) fn vibrate(milliseconds: u32);

    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);

    #[wasm_bindgen(js_name = readClipboard)]
    pub async fn read_clipboard() -> JsValue;

    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(link: &str, caption: &str, closing: &str) -> Promise;

    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;

    #[wasm_bindgen(js_name = takeFragment)]
    pub fn take_fragment() -> String;

    #[wasm_bindgen(js_name = showMessage)]
    pub fn show_message(message: &str, cause: &str);

    #[wasm_bindgen(js_name = showWindow)]
    pub fn show_window();

    pub fn canvas() -> web_sys::HtmlCanvasElement;

    pub(super) fn variable(name: &str) -> Option<String>;
}

/// The items of a JavaScript array.
pub(super) fn items(array: &JsValue) -> Vec<JsValue> {
    Array::from(array).to_vec()
}

/// A text field of a JavaScript object, such as an error's `name`.
pub(super) fn field(object: &JsValue, name: &str) -> String {
    js_sys::Reflect::get(object, &name.into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}
