//! Blessings in words.

use crate::campaign::content::Rules;

/// What a blessing does in a battle and on the map. Nothing, for one that the rules lack.
pub fn blessing_help(rules: &Rules, name: &str) -> String {
    let Some(blessing) = rules.roster.blessings.get(name) else {
        return String::new();
    };
    match rules.data.bless_slow_ageing.get(name) {
        Some(percent) => format!(
            "{}. The sacred skip {percent}% of their years.",
            blessing.describe()
        ),
        None => blessing.describe(),
    }
}
