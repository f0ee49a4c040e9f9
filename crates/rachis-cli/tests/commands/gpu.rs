//! The commands that need a GPU or a display.

use crate::sandbox::Sandbox;
use std::io::Write;
use std::process::Command;

/// Runs a command line that must exit with 1, with no display and no backend of wgpu, and gives its message.
fn failure_on_a_bare_machine(sandbox: &Sandbox, line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rachis"));
    command.args(line.split(' ')).current_dir(sandbox.path("")).env_remove("DISPLAY").env("WGPU_BACKEND", "noop");
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_gpu_draws_what_the_cpu_draws() {
    let sandbox = Sandbox::new();
    for look in ["--size 64", "--size 200", "--size 96 --outline --opacity 0.5 --gamma --background navy"] {
        let line = format!("render gem/gem.json --animation idle --time 0.3 {look}");
        let output = sandbox.run(&format!("{line} -o gpu.png --renderer gpu"));
        let message = String::from_utf8_lossy(&output.stderr);
        if message.contains("no GPU adapter") && std::env::var_os("CI").is_none() {
            // Unlike `eprintln!`, this shows although the test passes.
            writeln!(std::io::stderr(), "skipping --renderer gpu: no GPU adapter").ok();
            return;
        }
        assert!(output.status.success(), "{message}");
        sandbox.ok(&format!("{line} -o cpu.png"));
        let (cpu, gpu) = (sandbox.image("cpu.png"), sandbox.image("gpu.png"));
        let covered = cpu.pixels().iter().zip(gpu.pixels()).filter(|(a, b)| **a != cpu.pixel(0, 0) || a != b);
        let differences: Vec<_> = covered.flat_map(|(a, b)| [0, 1, 2, 3].map(|at| a[at].abs_diff(b[at]))).collect();
        let mean = differences.iter().copied().map(f32::from).sum::<f32>() / differences.len() as f32;
        assert!(mean < 2.0, "{look}: {mean}");
    }
}

#[test]
fn the_gpu_renderer_is_an_error_without_an_adapter() {
    let sandbox = Sandbox::new();
    let message = failure_on_a_bare_machine(&sandbox, "render gem/gem.json -o gem.png --renderer gpu");
    assert!(message.contains("no GPU adapter") && !sandbox.path("gem.png").exists(), "{message}");
}

#[test]
#[cfg(all(feature = "view", target_os = "linux"))]
fn the_viewer_says_when_there_is_no_display() {
    let message = failure_on_a_bare_machine(&Sandbox::new(), "view gem/gem.json");
    assert!(message.contains("no display"), "{message}");
}
