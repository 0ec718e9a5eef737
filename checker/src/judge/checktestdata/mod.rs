//! An interpreter for Checktestdata, DOMjudge's language of input validators.

mod parse;
mod pattern;
mod run;
mod value;

use std::time::{Duration, Instant};

use crate::fault::{Fault, JuryPart, check_interrupt};
use crate::files::data::Data;
use crate::problem::JuryProgram;
use run::Stop;

/// Why the script refuses a text, if it does.
pub(super) fn objection(
    script: &JuryProgram,
    text: &[u8],
    time: Duration,
) -> Result<Option<String>, Fault> {
    let fault = |cause: String| Fault::from(JuryPart::Program.fault(&script.name, cause));
    let source = Data::File(script.path.clone())
        .read()
        .map_err(|error| fault(error.to_string()))?
        .into_owned();
    let commands = parse::script(&encoding_rs::UTF_8.decode(&source).0).map_err(fault)?;
    let outcome = run::run(&commands, text, Instant::now() + time);
    check_interrupt()?;
    match outcome {
        Ok(()) => Ok(None),
        Err(Stop::Refused(reason)) => Ok(Some(reason)),
        Err(Stop::Faulty(cause)) => Err(fault(cause)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(script: &str, text: &str) -> String {
        let ran = parse::script(script).map_err(Stop::Faulty).and_then(|script| {
            run::run(&script, text.as_bytes(), Instant::now() + Duration::from_secs(1))
        });
        match ran {
            Ok(()) => "legal".to_owned(),
            Err(Stop::Refused(reason)) => format!("refused: {reason}"),
            Err(Stop::Faulty(cause)) => format!("faulty: {cause}"),
        }
    }

    #[test]
    fn each_command_takes_what_the_specification_says() {
        #[rustfmt::skip]
        let scripts: [(&str, &[&str], &[&str]); 13] = [
            ("ASSERT((10^300000 + 9) * 3 / 3 % 10 - 9 == 0) FLOAT(0, 1e300000)", &["1e299999"], &["1e300001", "1e-888888"]),
            ("# old Mac line ends\rINT(1, 2)\r", &["1"], &[""]),
            ("INT(-5, 10^30)", &["0", "-5", "1000000000000000000000000000000"], &["-0", "+1", "01", "-6", "1 ", "", "1000000000000000000000000000001"]),
            ("FLOAT(0, 0.3)", &["0.3", "3e-1", "-0", "0.30"], &["0.30000000000000000001", ".1", "0.", "1e999999999999", "00.1"]),
            ("FLOATP(0, 99, 1, 2, x, FIXED)", &["1.5", "10.25"], &["1", "1.125", "1.5e0"]),
            ("FLOATP(0, 99, 1, 2, x, SCIENTIFIC)", &["1.5e1"], &["15.0e0", "0.5e1", "1.5"]),
            (r#"REGEX("a|ab|[]\\-]+", s) ASSERT(STRLEN(s) == 2)"#, &["ab", r"]\", "--"], &["a", "abc"]),
            ("INT(0,3,n) REPI(i,n,SPACE) STRING(\"\\043\") END ASSERT(i == n) # the end", &["0", "2# #"], &["2##", "1# "]),
            ("WHILEI(i, !ISEOF && i < 9, NEWLINE) INT(1,3,x[i]) SPACE INT(1,3,y[i]) END ASSERT(UNIQUE(x,y))", &["1 2\n2 1\n1 1"], &["1 2\n1 2"]),
            ("SET(a[0]=1, a[1]=2) ASSERT(INARRAY(1,a)) SET(a[0]=3) INT(0,9,v) ASSERT(INARRAY(v,a))", &["2", "3"], &["1"]),
            ("IF(MATCH(\"ab\")) REGEX(\".\") ELSE INT(1,1) END", &["a", "1"], &["c"]),
            ("ASSERT(-7/2 == -3 && -7%2 == -1 && 7/2.0 == 3.5 && -2^2 == -4 && ((1+1)*2 == 4))", &[""], &["\n"]),
            ("ASSERT(1 == 1 || 1 == 2 && 1 == 2) ASSERT(\"a\" < \"b\")", &[""], &[" "]),
        ];
        for (script, legal, illegal) in scripts {
            legal.iter().for_each(|text| {
                assert_eq!(outcome(script, text), "legal", "{script} on {text:?}")
            });
            illegal.iter().for_each(|text| {
                assert!(outcome(script, text).starts_with("refused"), "{script} on {text:?}")
            });
        }
    }

    #[test]
    fn a_refusal_and_a_mistake_each_have_their_place() {
        assert_eq!(
            outcome("INT(1,9) NEWLINE\nINT(1,9)", "1\n10"),
            "refused: line 2, column 1: expected a number from 1 to 9, found `10` (line 2 of the script)"
        );
        for (script, cause) in [
            ("SPACE\nINT(1 9)", "line 2: expected `,`"),
            ("REP(1)", "expected `END`"),
            ("INT(1,n)", "`n` has no value"),
            ("SET(a=1/0)", "divides by zero"),
            ("SET(a=9^999999999)", "million digits"),
            ("SET(a=0.1^50000)", "19,000 digits"),
            ("SET(a=8e388888 / 7)", "19,000 digits"),
            ("WHILE(1==1) END", "takes too long"),
            (&format!("SET(a={}1)", "(".repeat(9999)), "levels of nesting"),
        ] {
            let said = outcome(script, "1");
            assert!(said.starts_with("faulty") && said.contains(cause), "{said}");
        }
    }
}
