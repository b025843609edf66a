#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod huge_pages;

fn main() -> std::process::ExitCode {
    gridcheck_cli::main()
}
