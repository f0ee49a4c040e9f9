//! What the characters do besides looping their animation.

use crate::extras::Extra;
use std::str::FromStr;

pub enum Scene {
    Plain,
    /// Each fades between its animation and this one every 20 frames, and so mixes for three quarters of the time.
    Crossfade(String),
    /// These play on tracks 1 and up.
    Tracks(Vec<String>),
    /// Each changes to the next skin in every frame.
    Skins(Vec<String>),
    /// Each entity moves in every frame. Only rachis-bevy passes that on to physics.
    Move,
    /// All event messages are read.
    Events,
    /// A tenth are despawned and replaced in every frame, with an extra if there is one.
    Churn(Option<Extra>),
    Extra(Extra),
}

impl Scene {
    pub fn extra(&self) -> Option<&Extra> {
        match self {
            Self::Extra(extra) | Self::Churn(Some(extra)) => Some(extra),
            _ => None,
        }
    }

    pub fn suits_peers(&self) -> bool {
        self.extra().is_none()
    }
}

impl FromStr for Scene {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let list = |names: &str| names.split(',').map(str::to_owned).collect();
        Ok(match text.split_once('=').map_or((text, None), |(kind, value)| (kind, Some(value))) {
            ("plain", None) => Self::Plain,
            ("crossfade", Some(animation)) => Self::Crossfade(animation.into()),
            ("tracks", Some(animations)) => Self::Tracks(list(animations)),
            ("skins", Some(skins)) => Self::Skins(list(skins)),
            ("move", None) => Self::Move,
            ("events", None) => Self::Events,
            ("churn", None) => Self::Churn(None),
            ("fit-churn", None) => Self::Churn(Some(Extra::Fit)),
            ("signals", Some(bone)) => Self::Extra(Extra::Signals(bone.into())),
            ("follow", Some(bone)) => Self::Extra(Extra::Follow(bone.into())),
            ("drive", Some(bone)) => Self::Extra(Extra::Drive(bone.into())),
            ("outfits", Some(skins)) => Self::Extra(Extra::Outfits(list(skins))),
            ("pick", None) => Self::Extra(Extra::Pick),
            ("fit", None) => Self::Extra(Extra::Fit),
            ("outline", None) => Self::Extra(Extra::Outline),
            _ => return Err(format!("there is no scene \"{text}\"")),
        })
    }
}
