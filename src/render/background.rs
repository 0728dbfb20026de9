//! What lets a window get a renderer ready on other threads, while it goes on drawing.

use std::sync::Arc;

use super::{Renderer, picture::Model};

impl Renderer {
    /// Each builds a pipeline that has not been built yet, on any thread. A draw that needs one first builds it
    /// itself, or waits for it.
    pub fn take_pipeline_builds(&self) -> Vec<Box<dyn FnOnce() + Send>> {
        self.context.take_orders()
    }

    /// Uploads these models on the caller's thread, so that the first frame to show them need not.
    pub fn preload(&mut self, models: &[Arc<Model>]) {
        models.iter().for_each(|model| _ = self.models.upload_now(model));
    }

    #[cfg(test)]
    pub fn models_uploaded(&self) -> usize {
        self.models.uploaded()
    }
}
