//! The command, run inside the process. Every run also compares fast paths, general paths
//! and tiny blocks; see [`harness::run`](crate::harness::run).

mod cases;
mod keys;
mod layouts;
mod limits;
#[cfg(feature = "binary-formats")]
mod parquet;
mod planted;
#[cfg(feature = "binary-formats")]
mod proofs;
mod repeats;
mod replies;
#[cfg(feature = "binary-formats")]
mod roles;
mod spellings;
#[cfg(feature = "binary-formats")]
mod workbooks;
mod writers;

use serde_json::Value;

use crate::harness::{Ran, run};

impl Ran {
    /// One letter a grid, from `--output verdicts`.
    fn letters(&self) -> String {
        self.out.lines().map(|line| &line[..1]).collect()
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn verdicts(flags: &str, input: &[u8]) -> Ran {
    run(&format!("{flags} --output verdicts"), input, 3)
}

/// A grid's violations as `[rule, cells]`, sorted.
fn violations(object: &Value) -> Vec<Value> {
    let pair = |violation: &Value| serde_json::json!([violation["rule"], violation["cells"]]);
    sorted(object["violations"].as_array().unwrap().iter().map(pair).collect())
}

fn sorted(mut values: Vec<Value>) -> Vec<Value> {
    values.sort_by_key(Value::to_string);
    values
}
