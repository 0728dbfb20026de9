//! Saving from the editor: as a new drill, or as changes to the one that it was opened on.

use super::{Editor, Focus, Row};
use crate::{
    search::trainer::{
        Change, DrillChange, DrillFile, DrillKey, Filed, MAX_ABOUT_LETTERS, MAX_NAME_LETTERS, OwnDrill, Subject,
    },
    ui::{Shared, TextField, screens::trainer::add},
};

impl Editor {
    pub fn of_drill(OwnDrill { key, file }: OwnDrill, shared: &mut Shared) -> Self {
        let mut editor = Self::new(Subject::of_drill(&file), file.sketch.clone(), shared);
        editor.file = Some(file);
        editor.set_target(Some(key));
        editor
    }

    /// Whether saving under the same name changes a drill, instead of adding one.
    pub fn changes_a_drill(&self) -> bool {
        self.target.is_some()
    }

    /// Of the row and of its dialog.
    pub fn save_label(&self) -> &'static str {
        if self.changes_a_drill() { "SAVE CHANGES" } else { "SAVE AS DRILL" }
    }

    fn set_target(&mut self, target: Option<DrillKey>) {
        self.target = target;
        self.label(Row::Save, self.save_label());
    }

    /// Keeps to its drill when the store gives that a file, or another name.
    pub(in crate::ui) fn follow(&mut self, filed: &Filed) {
        if self.target.as_ref() != Some(&filed.was) {
            return;
        }
        self.set_target(filed.now.as_ref().map(|own| own.key.clone()));
        if let Some((file, now)) = self.file.as_mut().zip(filed.now.as_ref()) {
            // The rest stays as it was here, so that the next save holds only what the player changes.
            *file = file.revised(now.file.name.clone(), file.about.clone(), file.sketch.clone());
            self.subject = Subject::of_drill(&now.file);
        }
    }

    pub(super) fn ask_for_name(&mut self, shared: &mut Shared) {
        if let Err(error) = self.sketch.position(&mut shared.random) {
            return shared.notify(error);
        }
        let [name, about] = self.file.as_ref().map_or([""; 2], |file| [&file.name, &file.about]);
        let fields = [(MAX_NAME_LETTERS, name), (MAX_ABOUT_LETTERS, about)];
        let fields = fields.map(|(max_letters, text)| TextField::new(max_letters, TextField::NAME_LETTERS).with(text));
        self.focus = Focus::Saving { fields: fields.into(), step: 0 };
    }

    /// The store says when it is saved.
    pub(super) fn save(&mut self, [name, about]: [String; 2], shared: &mut Shared) {
        let name = if name.is_empty() { "MY DRILL".into() } else { name };
        let before = self.file.take();
        let drill = match &before {
            Some(before) => before.revised(name, about, self.sketch.clone()),
            None => DrillFile::new(name, about, self.sketch.clone()),
        };
        // What a file would refuse, or read otherwise, must show now and not at the next start.
        let drill = match DrillFile::read(drill.text(), &drill.name) {
            Ok(drill) => drill,
            Err(error) => {
                self.file = before;
                return shared.notify(format!("It cannot be saved: {error}."));
            }
        };
        match before.filter(|before| before.id() == drill.id()).zip(self.target.clone()) {
            Some((before, key)) => {
                shared.train(Change::Drill(DrillChange::Edit {
                    key,
                    before: before.into(),
                    after: drill.clone().into(),
                }));
            }
            None => {
                match shared.training.drills.copy_of(&drill).map(|own| own.file.name.clone()) {
                    Some(name) => shared.notify(format!("{name} is among your drills already.")),
                    None => _ = add(drill.clone(), shared),
                }
                self.set_target(None);
            }
        }
        // Later changes are a draft of the drill that has just been saved.
        if matches!(self.subject, Subject::Drill(..)) {
            shared.training.set_draft(&self.subject, None);
            let listed = shared.training.drills.copy_of(&drill).filter(|_| self.target.is_none());
            self.subject = Subject::of_drill(listed.map_or(&drill, |own| &own.file));
            self.original = self.sketch.clone();
        }
        (self.file, self.focus) = (Some(drill), Focus::Menu);
    }
}
