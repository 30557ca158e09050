//! Messages from other threads, their panics among them, which reach even a sleeping window.

use std::sync::{Arc, Mutex};
use std::{mem, panic, thread};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::{JobFailed, Toast};
use crate::files::locked;

pub(super) fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let event_loop = Mutex::new(event_loop);
    let postbox = Postbox {
        toasts: Arc::default(),
        wake: Arc::new(move || _ = locked(&event_loop).send_event(WinitUserEvent::WakeUp)),
    };
    post_panics(postbox.clone());
    app.insert_resource(postbox);
    app.add_systems(PreUpdate, deliver);
}

#[derive(Resource, Clone)]
pub struct Postbox {
    toasts: Arc<Mutex<Vec<Toast>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Postbox {
    pub fn post(&self, toast: Toast) {
        locked(&self.toasts).push(toast);
        (self.wake)();
    }
}

/// A worker that died in silence would look like work that never ends.
fn post_panics(postbox: Postbox) {
    let (usual_hook, frame_thread) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        if thread::current().id() != frame_thread {
            postbox.post(Toast::warning(JobFailed::from_panic(panic.payload())));
        }
    }));
}

fn deliver(postbox: Res<Postbox>, mut toasts: MessageWriter<Toast>) {
    toasts.write_batch(mem::take(&mut *locked(&postbox.toasts)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_any_other_thread_becomes_a_warning() {
        let postbox = Postbox {
            toasts: Arc::default(),
            wake: Arc::new(|| {}),
        };
        post_panics(postbox.clone());
        _ = thread::spawn(|| panic!("no such square")).join();
        let warning = Toast::warning("A fault in Omenfall stopped this work: no such square");
        let is_posted = locked(&postbox.toasts).contains(&warning);
        assert!(is_posted);
    }
}
