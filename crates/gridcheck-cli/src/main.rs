fn main() -> std::process::ExitCode {
    gridcheck_cli::main()
}
