//! Reading a format off inputs: first their layout, then what each field holds, then each further
//! claim that all of them bear out.

mod fields;
mod layout;

use fields::Draft;

use super::InputFormat;

/// How near to the inputs a format stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    /// Round numbers just around what they hold, with all the structure that they show.
    Close,
    /// Their structure, with every range open down to 0. A validator must judge what this allows.
    Open,
    /// Only their counts.
    Counts,
    /// Any lines of any tokens.
    None,
}

/// With single spaces, LF and a final newline.
pub fn tidied(input: &[u8]) -> Vec<u8> {
    let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
    let tidy = |line: &[u8]| {
        [
            line.split(u8::is_ascii_whitespace)
                .filter(|token| !token.is_empty())
                .collect::<Vec<_>>()
                .join(&b' '),
            vec![b'\n'],
        ]
        .concat()
    };
    lines.flat_map(tidy).collect()
}

/// A format that all the inputs satisfy; `None` unless they are [`tidied`] and in printable ASCII.
pub fn infer(inputs: &[&[u8]], bounds: Bounds) -> Option<InputFormat> {
    let texts = inputs.iter().map(|input| {
        str::from_utf8(input)
            .ok()
            .filter(|text| text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')))
    });
    let split =
        |text| str::lines(text).map(|line| line.split_ascii_whitespace().collect()).collect();
    let lines: Vec<Vec<Vec<&str>>> = texts.map(|text| text.map(split)).collect::<Option<_>>()?;
    let lines: Vec<_> = lines.iter().map(Vec::as_slice).collect();
    let fitting = |text: String| {
        InputFormat::parse(text.as_bytes())
            .ok()
            .filter(|format| inputs.iter().all(|input| format.validate(input).is_ok()))
    };
    let found = (bounds != Bounds::None && !inputs.is_empty()).then(|| layout::find(&lines));
    found.into_iter().chain([layout::anything()]).find_map(|parts| {
        let mut draft = Draft::new(&parts, &lines, bounds);
        let mut format = fitting(draft.text())?;
        for claim in
            draft.claims().into_iter().filter(|_| matches!(bounds, Bounds::Close | Bounds::Open))
        {
            if let Some((closer, better)) =
                draft.with(claim).and_then(|closer| Some((fitting(closer.text())?, closer)))
            {
                (format, draft) = (closer, better);
            }
        }
        Some(format)
    })
}
