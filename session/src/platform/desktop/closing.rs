use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

/// Threads that are letting a camera go. A camera can't be opened again, nor the program end, until they have.
#[derive(Clone, Default)]
pub struct Closing(Arc<Mutex<Vec<JoinHandle<()>>>>);

impl Closing {
    /// Takes note of one.
    pub fn add(&self, thread: JoinHandle<()>) {
        if let Ok(mut threads) = self.0.lock() {
            threads.retain(|thread| !thread.is_finished());
            threads.push(thread);
        }
    }

    /// Gives a way to wait for those that are closing now.
    pub fn so_far(&self) -> impl FnOnce() + Send + use<> {
        let threads = self.0.lock().map(|mut threads| std::mem::take(&mut *threads)).unwrap_or_default();
        move || threads.into_iter().for_each(|thread| drop(thread.join()))
    }
}
