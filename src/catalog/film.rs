//! Filming Swordcraft's plan card, as a task for a thread or a worker.

use serde::{Deserialize, Serialize};

use super::Checked;
use crate::{
    batch::{Measured, Stop, Task},
    games::swordcraft::{card::film, deployment::Deployment},
    report::{Backdrop, Film},
};

/// The scenario, Gold's odds unless they are left off, and any picture of the field.
#[derive(Serialize, Deserialize)]
pub struct FilmTheCard(pub Checked<Deployment>, pub Option<Measured>, pub Option<Backdrop>);

impl Task for FilmTheCard {
    type Output = Option<Film>;

    fn run(self, stop: Stop) -> Self::Output {
        film(&self.0.ready, self.1, self.2.as_ref(), stop)
    }
}
