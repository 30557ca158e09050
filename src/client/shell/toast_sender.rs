//! Messages from other threads, their panics among them, which reach even a sleeping window.

use std::sync::{Arc, Mutex};
use std::{mem, panic, thread};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::Toast;
use crate::jobs::{JobError, locked};

pub(super) fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let event_loop = Mutex::new(event_loop);
    let sender = ToastSender {
        toasts: Arc::default(),
        wake: Arc::new(move || _ = locked(&event_loop).send_event(WinitUserEvent::WakeUp)),
    };
    send_panics(sender.clone());
    app.insert_resource(sender);
    app.add_systems(PreUpdate, deliver);
}

#[derive(Resource, Clone)]
pub struct ToastSender {
    toasts: Arc<Mutex<Vec<Toast>>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl ToastSender {
    pub fn send(&self, toast: Toast) {
        locked(&self.toasts).push(toast);
        (self.wake)();
    }
}

/// A worker that died in silence would look like work that never ends.
fn send_panics(sender: ToastSender) {
    let (usual_hook, frame_thread) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        if thread::current().id() != frame_thread {
            sender.send(Toast::warning(JobError::from_panic(panic.payload())));
        }
    }));
}

fn deliver(sender: Res<ToastSender>, mut toasts: MessageWriter<Toast>) {
    toasts.write_batch(mem::take(&mut *locked(&sender.toasts)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_any_other_thread_becomes_a_warning() {
        let sender = ToastSender {
            toasts: Arc::default(),
            wake: Arc::new(|| {}),
        };
        send_panics(sender.clone());
        _ = thread::spawn(|| panic!("no such square")).join();
        let warning = Toast::warning("A fault in Omenfall stopped this work: no such square");
        let is_posted = locked(&sender.toasts).contains(&warning);
        assert!(is_posted);
    }
}
