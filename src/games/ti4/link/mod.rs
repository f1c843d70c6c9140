//! Reads the share links of two web calculators, ti-combat and ti4battle. Both keep the battle in the query string.

mod draft;
mod order;
mod ti4battle;
mod ti_combat;
mod ti_combat_effects;

use indexmap::IndexMap;

use super::Battle;
use crate::games::SolveError;
use draft::Draft;

/// In bytes. A link with every setting of every effect is a tenth of this.
const LONGEST: usize = 100_000;

/// The battle that a link describes.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub battle: Battle,
    /// Each thing in the link that the battle lacks or treats otherwise.
    pub left_out: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "This is not a battle link of ti-combat or ti4battle. Copy the whole address, with the part after the “?”."
    )]
    NotALink,
    #[error(
        "This is a short link, whose battle is stored on ti-combat's server. Open it in a browser, and copy the long \
         address from the address bar instead."
    )]
    Short,
    #[error("The link is longer than the limit of {LONGEST} bytes.")]
    TooLong,
    #[error("The link's battle cannot be set up: {0}")]
    Impossible(#[from] SolveError),
}

/// Reads a link, or its query alone, with no network.
///
/// ```
/// use oddsmith::games::ti4::{Kind, link};
///
/// let import = link::import("?v=1&af=ARBOREC&df=WINNU&m=S&au.DREADNOUGHT=2.0&du.CRUISER=4.1")?;
/// assert_eq!(import.battle.defender.units[Kind::Cruiser], 4);
/// assert!(import.left_out.is_empty());
/// # Ok::<(), link::LinkError>(())
/// ```
pub fn import(text: &str) -> Result<Import, LinkError> {
    // Chat programs and shells leave brackets and quotes around a link.
    let link = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '<' | '>' | '"' | '\'' | '`' | '\u{FEFF}'));
    let link = link.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(link);
    let link = link.split('#').next().unwrap_or_default();
    let (address, query) = link.split_once('?').unwrap_or((link, link));
    // Such text is a scenario, whose notes may quote a link.
    if link.contains('\n') || address.contains('(') {
        return Err(LinkError::NotALink);
    }
    // A link copied out of a page's source or a mail has its separators escaped.
    let query = query.replace("&amp;", "&");
    let has_key = |known: fn(&str) -> bool| form_urlencoded::parse(query.as_bytes()).any(|(key, _)| known(&key));
    let read = match () {
        () if has_key(ti_combat::is_key) => ti_combat::read,
        () if has_key(ti4battle::is_key) => ti4battle::read,
        () if is_short(address) => return Err(LinkError::Short),
        () => return Err(LinkError::NotALink),
    };
    if link.len() > LONGEST {
        return Err(LinkError::TooLong);
    }
    let mut draft = Draft::default();
    let mut pairs = Query::new();
    for (key, value) in form_urlencoded::parse(query.as_bytes()).into_owned() {
        if let Some(earlier) = pairs.insert(key.clone(), value).filter(|earlier| *earlier != pairs[&key]) {
            draft.leave_out(format!("{key}={earlier} is overridden later in the link"));
        }
    }
    read(&pairs, &mut draft);
    draft.finish()
}

type Query = IndexMap<String, String>;

fn is_short(address: &str) -> bool {
    let code = address.trim_end_matches('/').rsplit_once("/s/").map(|(_, code)| code);
    code.is_some_and(|code| code.len() == 6 && code.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}
