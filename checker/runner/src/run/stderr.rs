//! Reading what runtimes and sanitizers print on standard error.

/// What common runtimes print when they are refused memory.
const MEMORY_ERRORS: [&str; 7] = [
    "std::bad_alloc",
    "MemoryError",
    "memory allocation of ",
    "JavaScript heap out of memory",
    "Array buffer allocation failed",
    "runtime: out of memory",
    "AddressSanitizer: out of memory",
];

/// `own` are the words of the program's language.
pub(super) fn tells_of_no_memory(stderr: &str, own: &[String]) -> bool {
    let mut errors = MEMORY_ERRORS.into_iter().chain(own.iter().map(String::as_str));
    errors.any(|error| stderr.contains(error))
}

/// With the names that the user knows, and without what only the harness caused.
pub(super) fn tidied(mut stderr: String, shown_as: &[(String, String)]) -> String {
    if let Some(start) = stderr.find("Shadow bytes around the buggy address") {
        stderr.truncate(start);
    }
    if stderr.contains("Picked up JDK_JAVA_OPTIONS") {
        let lines = stderr.split_inclusive('\n');
        stderr = lines.filter(|line| !line.contains("Picked up JDK_JAVA_OPTIONS")).collect();
    }
    shown_as.iter().fold(stderr, |text, (real, shown)| text.replace(real, shown))
}

/// What a sanitizer found, in one line.
pub(super) fn sanitizer_finding(stderr: &str) -> Option<String> {
    let summary = stderr.lines().find_map(|line| line.strip_prefix("SUMMARY: "));
    let summary = summary.filter(|summary| summary.contains("Sanitizer: "));
    let undefined = stderr.lines().find(|line| line.contains(": runtime error: "));
    let finding = undefined.or(summary)?;
    // A failed assertion reaches the sanitizer only as an abort.
    let assertion = stderr.lines().find_map(|line| Some(&line[line.find("Assertion ")?..]));
    Some(assertion.unwrap_or(finding).to_owned())
}
