fn main() {
    // `sqlx::migrate!` embeds the migrations, but cannot tell Cargo about a new one.
    println!("cargo:rerun-if-changed=../../migrations");
}
