//! Keeping an editor's unsaved work on disk, and offering it on the menu if the game was stopped.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use serde::Serialize;

use super::{Shell, Toast, autosave};
use crate::client::{Pass, Screen, widgets};
use crate::files::{
    Document, DraftFile, Home, LoadError, OwnFile, SaveKey, Saver, Source, StoredDraft,
};
use crate::jobs::locked;

/// Opens an editor on a draft, as unsaved work. It is also given the file that Save replaces.
type Recoverer = fn(&Source, Option<OwnFile>, &mut World) -> Result<(), LoadError>;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DraftOffers>();
    app.add_systems(
        OnEnter(Screen::Menu),
        look_for_drafts.after(autosave::flush),
    );
    app.add_systems(OnExit(Screen::Menu), |mut offers: ResMut<DraftOffers>| {
        offers.waiting.clear();
    });
    app.add_systems(
        EguiPrimaryContextPass,
        offer.in_set(Pass::Overlay).run_if(in_state(Screen::Menu)),
    );
}

/// A field of an editor. If it is dropped with work unsaved, the menu offers that work.
pub struct DraftKeeper<T> {
    editor: &'static str,
    slot: DraftSlot,
    kept: Option<T>,
}

/// A draft's file, which is chosen when there is first something to keep.
#[derive(Clone, Default)]
pub(super) struct DraftSlot {
    key: SaveKey,
    file: Arc<Mutex<Option<DraftFile>>>,
}

impl<T: Document + Serialize + Clone + PartialEq + Send + 'static> DraftKeeper<T> {
    /// Drafts store the name of their `editor`, so it must never change.
    pub fn new(editor: &'static str) -> Self {
        Self {
            editor,
            slot: DraftSlot::default(),
            kept: None,
        }
    }

    /// Call it in every frame, with no `work` while all is saved. The menu shows `about`.
    pub fn keep(
        &mut self,
        shell: &mut Shell,
        about: impl Display,
        work: Option<&T>,
        file: Option<&OwnFile>,
    ) {
        let editor = self.editor;
        let recovered = shell.unsaved.recovered.take_if(|(its, _)| *its == editor);
        if let Some((_, draft)) = recovered {
            self.slot = DraftSlot::default();
            *locked(&self.slot.file) = Some(draft);
        } else if work == self.kept.as_ref() {
            return shell.unsaved.drafts.push(self.slot.clone());
        }
        self.kept = work.cloned();
        let Some(work) = work.cloned() else {
            return self.slot.discard(&shell.saver);
        };
        let (slot, home) = (self.slot.clone(), shell.home.clone());
        let (about, file) = (about.to_string(), file.cloned());
        shell.unsaved.drafts.push(slot.clone());
        shell.saver.submit(slot.key, None, move || {
            let mut held = locked(&slot.file);
            let draft = held.take().map_or_else(|| DraftFile::unused(&home), Ok)?;
            let draft = held.insert(draft);
            draft.write(editor, &about, &work, file.as_ref())
        });
    }
}

impl DraftSlot {
    pub(super) fn discard(&self, saver: &Saver) {
        let file = Arc::clone(&self.file);
        saver.submit(self.key, None, move || {
            locked(&file).as_ref().map_or(Ok(()), DraftFile::delete)
        });
    }
}

#[derive(Resource, Default)]
struct DraftOffers {
    recoverers: Vec<(&'static str, Recoverer)>,
    waiting: Vec<(DraftFile, StoredDraft)>,
    /// Not offered again until the next start.
    put_off: Vec<PathBuf>,
}

pub trait RecoverExt {
    fn add_recoverer(&mut self, editor: &'static str, recoverer: Recoverer) -> &mut Self;
}

impl RecoverExt for App {
    fn add_recoverer(&mut self, editor: &'static str, recoverer: Recoverer) -> &mut Self {
        let mut offers = self.world_mut().resource_mut::<DraftOffers>();
        offers.recoverers.push((editor, recoverer));
        self
    }
}

fn look_for_drafts(
    home: Res<Home>,
    mut offers: ResMut<DraftOffers>,
    mut toasts: MessageWriter<Toast>,
) {
    let mut notices = Vec::new();
    let mut drafts = DraftFile::abandoned(&home, &mut notices);
    drafts.retain(|(file, _)| offers.put_off.iter().all(|path| path != file.path()));
    offers.waiting = drafts;
    toasts.write_batch(notices.iter().map(Toast::from));
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Recover,
    Discard,
    Later,
}

fn offer(mut shell: Shell, mut offers: ResMut<DraftOffers>) {
    let Some((_, draft)) = offers.waiting.last() else {
        return;
    };
    let detail = format!("{} was never saved, but the game kept it.", draft.about);
    let answers = [
        ("Recover", Answer::Recover),
        ("Discard", Answer::Discard),
        ("Later", Answer::Later),
    ];
    let context = shell.context();
    let Some(answer) = widgets::ask(&context, "Recover unsaved work?", &detail, &answers) else {
        return;
    };
    context.request_repaint();
    let Some((file, draft)) = offers.waiting.pop() else {
        return;
    };
    match answer {
        Answer::Recover => {
            // The others are offered at the next visit to the menu.
            offers.waiting.clear();
            let command = move |world: &mut World| recover(file, draft, world);
            shell.commands.queue(command);
        }
        Answer::Discard => _ = shell.or_warn(file.delete()),
        Answer::Later => offers.put_off.push(file.path().to_owned()),
    }
}

fn recover(file: DraftFile, draft: StoredDraft, world: &mut World) {
    let work = draft.work(file.path().display());
    let mut recoverers = world.resource::<DraftOffers>().recoverers.iter().copied();
    let opened = match recoverers.find(|(editor, _)| *editor == draft.editor) {
        Some((editor, recoverer)) => recoverer(&work, draft.file, world).map(|()| editor),
        None => Err(work.error(format!("this release has no \"{}\"", draft.editor))),
    };
    match opened {
        Ok(editor) => world.resource_mut::<super::Unsaved>().recovered = Some((editor, file)),
        Err(error) => _ = world.write_message(Toast::warning(error)),
    }
}
