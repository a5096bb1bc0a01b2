# `make demo` and `make test` are the two to know.
.PHONY: lib header lint test test-rust gallery bench

CARGO ?= cargo
# Where `make lib` puts the libraries.
LIBDIR := $(CURDIR)/target/release

lib:
	$(CARGO) build --release

# Rewrites include/sinew.h from src/ffi.
header:
	SINEW_WRITE_HEADER=1 $(CARGO) check

lint:
	$(CARGO) fmt --all --check
	$(CARGO) fmt --manifest-path benches/peers/Cargo.toml --check
	$(CARGO) clippy --workspace --all-targets -- -D warnings

test: lint test-rust

test-rust:
	$(CARGO) test --release --workspace

gallery:
	$(CARGO) run --release --manifest-path examples/gallery/Cargo.toml --target-dir target/gallery -- $(ARGS)

# Builds Jolt from source, which needs cmake and clang++.
bench:
	CXX=clang++ $(CARGO) run --release --manifest-path benches/peers/Cargo.toml --target-dir target/peers -- $(ARGS)

# Each adds its own rules, and its tests to `test`.
-include tests/c/rules.mk bindings/rules.mk examples/gallery/rules.mk
