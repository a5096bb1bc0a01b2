.PHONY: lint-gallery

lint: lint-gallery

lint-gallery:
	$(CARGO) fmt --manifest-path examples/gallery/Cargo.toml --check
	$(CARGO) clippy --manifest-path examples/gallery/Cargo.toml --target-dir target/gallery -- -D warnings
