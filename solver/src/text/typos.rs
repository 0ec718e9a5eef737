//! Guessing which name was meant.

/// "did you mean `…`?", if one of `known` is close to `word`.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word: String = word.chars().take(80).collect();
    let distance = |known: &str| strsim::osa_distance(&word.to_lowercase(), &known.to_lowercase());
    let close = known.into_iter().filter(|known| distance(known) <= known.len() / 3);
    close.min_by_key(|known| distance(known)).map(|closest| format!("did you mean `{closest}`?"))
}
