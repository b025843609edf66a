//! What the JavaScript package calls. Requests come as JSON, and reports go back as JSON.

mod arrays;
mod batch;
mod errors;
mod judge;
mod objects;
mod page;
mod repeats;
