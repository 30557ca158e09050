//! Opening a level, save or replay in whichever mode it belongs to.

use bevy::prelude::*;

use super::Toast;
use crate::client::{Launch, Screen};
use crate::files::{Home, LoadError, Saver, Source, open_level};

/// `None` for a file of another mode. On an error it leaves the world as it was.
type Opener = fn(&Source, &mut World) -> Option<Result<(), LoadError>>;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Open>().init_resource::<Openers>();
    app.add_systems(OnExit(Screen::Loading), open_launch_level);
    app.add_systems(
        Update,
        (
            open_dropped_file.run_if(in_state(Screen::Menu)),
            open_requested,
        )
            .chain(),
    );
}

/// The name of a level, or a path.
#[derive(Message, Clone, Debug)]
pub struct Open(pub String);

#[derive(Resource, Default)]
struct Openers(Vec<Opener>);

pub trait OpenExt {
    fn add_opener(&mut self, opener: Opener) -> &mut Self;
}

impl OpenExt for App {
    fn add_opener(&mut self, opener: Opener) -> &mut Self {
        self.world_mut().resource_mut::<Openers>().0.push(opener);
        self
    }
}

fn open_launch_level(launch: Res<Launch>, mut open: MessageWriter<Open>) {
    open.write_batch(launch.level.clone().map(Open));
}

fn open_dropped_file(mut drops: MessageReader<FileDragAndDrop>, mut open: MessageWriter<Open>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            open.write(Open(path_buf.display().to_string()));
        }
    }
}

fn open_requested(world: &mut World) {
    let Some(Open(level)) = world.resource_mut::<Messages<Open>>().drain().last() else {
        return;
    };
    // It may be the very game that is waiting to be written.
    world.resource::<Saver>().flush();
    let home = world.resource::<Home>().clone();
    let openers = world.resource::<Openers>().0.clone();
    let mut notices = Vec::new();
    let opened = open_level(&home, &level, &mut notices, |source| {
        let opened = openers.iter().find_map(|open| open(source, world));
        opened.unwrap_or_else(|| Err(source.not_ours()))
    });
    world.write_message_batch(
        notices
            .iter()
            .map(Toast::from)
            .chain(opened.err().map(Toast::warning)),
    );
}
