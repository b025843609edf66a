//! No input may panic, hang, or read differently on fast paths, general paths and tiny blocks.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridcheck_cli::harness::fuzz(data));
