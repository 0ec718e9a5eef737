use std::env;

fn main() {
    // It is embedded in the binary.
    println!("cargo::rerun-if-changed=cases");

    // A position-independent executable rewrites half a MiB of its data at each start. That is
    // slow, and in the helper process it would count towards every program's peak memory.
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
