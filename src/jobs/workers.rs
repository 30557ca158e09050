//! Jobs and chores in a browser. The other half is in `web/jobs.js` and `web/worker.js`.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{mem, panic};

use wasm_bindgen::prelude::*;

use super::job::{Running, Work};
use super::message::{decode, encode};
use super::{JobError, Message, Progress, locked};

/// The page's side.
#[wasm_bindgen(js_namespace = ["omenfall", "jobs"])]
extern "C" {
    fn start(entry: usize, work: usize, input: Vec<u8>, files: Vec<String>) -> u32;
    #[wasm_bindgen(js_name = done)]
    fn steps_done(job: u32) -> f64;
    #[wasm_bindgen(js_name = nextUpdate)]
    fn next_update(job: u32) -> Option<Vec<u8>>;
    /// It throws the reason if the worker failed.
    #[wasm_bindgen(catch)]
    fn result(job: u32) -> Result<Option<Vec<u8>>, JsValue>;
    fn stop(job: u32);
    fn forget(job: u32);

    /// `work` returns the milliseconds until its next run.
    #[wasm_bindgen(js_name = addTimer)]
    fn add_timer(work: JsValue) -> u32;
    #[wasm_bindgen(js_name = setTimer)]
    fn set_timer(timer: u32, milliseconds: f64);
    #[wasm_bindgen(js_name = removeTimer)]
    fn remove_timer(timer: u32);
}

/// The worker's side.
#[wasm_bindgen(js_namespace = ["omenfall", "page"])]
extern "C" {
    /// Says whether the page has asked the job to stop.
    #[wasm_bindgen(js_name = tellDone)]
    fn tell_done(steps: f64) -> bool;
    #[wasm_bindgen(js_name = tellUpdate)]
    fn tell_update(update: Vec<u8>);
    #[wasm_bindgen(js_name = tellPanic)]
    fn tell_panic(cause: &str);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(work: JsValue);
}

/// Runs a job's work, given as an address, on its input.
type Entry = fn(usize, &[u8]) -> Vec<u8>;

pub fn run<I: Message, T: Message, U: Message>(
    files: &[PathBuf],
    input: I,
    work: Work<I, T, U>,
    _: &Arc<Progress<U>>,
) -> Box<dyn Running<T, U>> {
    let entry: Entry = run_in_worker::<I, T, U>;
    let files = files.iter().map(|file| file.display().to_string());
    let job = start(
        entry as usize,
        work as usize,
        encode(&input),
        files.collect(),
    );
    Box::new(InWorker(job, PhantomData))
}

/// What a worker calls with the first three values that the page gave to `start`.
#[wasm_bindgen]
pub fn serve(entry: usize, work: usize, input: &[u8]) -> Vec<u8> {
    panic::set_hook(Box::new(|panic| {
        tell_panic(&JobError::from_panic(panic.payload()).0)
    }));
    // SAFETY: in WebAssembly a function's address is its place in the module's table, and the page
    // hands each worker the very module that it runs itself. `run` took this address from an `Entry`.
    #[expect(unsafe_code)]
    let entry = unsafe { mem::transmute::<usize, Entry>(entry) };
    entry(work, input)
}

fn run_in_worker<I: Message, T: Message, U: Message>(work: usize, input: &[u8]) -> Vec<u8> {
    // SAFETY: as in `serve`. `run` sends this function only with a `Work` of the same types.
    #[expect(unsafe_code)]
    let work = unsafe { mem::transmute::<usize, Work<I, T, U>>(work) };
    let input = decode(input).unwrap_or_else(|error| panic!("{}", error.0));
    encode(&work(input, &Progress::new(relay_to_page)))
}

fn relay_to_page<U: Message>(progress: &Progress<U>) {
    for update in mem::take(&mut *locked(&progress.updates)) {
        tell_update(encode(&update));
    }
    let must_stop = tell_done(progress.done.load(Ordering::Relaxed) as f64);
    progress.stop.store(must_stop, Ordering::Relaxed);
}

struct InWorker<T>(u32, PhantomData<fn() -> T>);

impl<T: Message, U: Message> Running<T, U> for InWorker<T> {
    fn look_in(&mut self, progress: &Progress<U>) -> Option<Result<T, JobError>> {
        (progress.done).store(steps_done(self.0) as u64, Ordering::Relaxed);
        while let Some(update) = next_update(self.0) {
            match decode(&update) {
                Ok(update) => locked(&progress.updates).push_back(update),
                Err(error) => return Some(Err(error)),
            }
        }
        match result(self.0) {
            Ok(result) => Some(decode(&result?)),
            Err(cause) => Some(Err(JobError(cause.as_string().unwrap_or_default()))),
        }
    }

    fn stop(&self) {
        stop(self.0);
    }
}

impl<T> Drop for InWorker<T> {
    fn drop(&mut self) {
        forget(self.0);
    }
}

pub fn detach(work: impl FnOnce() + Send + 'static) {
    set_timeout(Closure::once_into_js(work));
}

pub struct Timer(u32);

impl Timer {
    pub fn new(mut work: impl FnMut() -> Option<Duration> + Send + 'static) -> Self {
        let work = Closure::<dyn FnMut() -> Option<f64>>::new(move || work().map(milliseconds));
        Self(add_timer(work.into_js_value()))
    }

    pub fn set(&self, delay: Duration) {
        set_timer(self.0, milliseconds(delay));
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        remove_timer(self.0);
    }
}

fn milliseconds(delay: Duration) -> f64 {
    delay.as_secs_f64() * 1000.0
}
