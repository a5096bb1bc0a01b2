# The C++ and C# bindings, and packaging. The Makefile includes this file.
BINDINGS_TESTS := test-plugin test-cpp test-csharp test-package
.PHONY: install csharp bindings-reference bench-bindings $(BINDINGS_TESTS)

PREFIX ?= /usr/local
BINDINGS_BUILD := $(CURDIR)/target/bindings
BINDINGS_ENV = LIBDIR="$(LIBDIR)" BUILD="$(BINDINGS_BUILD)" CC="$(CC)" CXX="$(CXX)"

install: lib
	cmake -S . -B target/cmake -DCMAKE_INSTALL_PREFIX="$(abspath $(PREFIX))" -DCMAKE_INSTALL_LIBDIR=lib \
		-DSINEW_CARGO_TARGET_DIR="$(LIBDIR)/.."
	DESTDIR="$(DESTDIR)" cmake --install target/cmake

# Rewrites bindings/csharp/Generated from src/ffi.
csharp:
	SINEW_WRITE_CSHARP=1 $(CARGO) check -p sinew-bindings

test: $(BINDINGS_TESTS)

$(BINDINGS_TESTS): test-%: bindings-reference
	$(BINDINGS_ENV) bindings/tests/$*.sh

bench-bindings: bindings-reference
	$(BINDINGS_ENV) bindings/tests/bench.sh

# The scenes, Rust's results and Rust's struct layouts, for the other languages to match.
bindings-reference: lib
	$(CARGO) build --release --workspace --bin reference
	mkdir -p "$(BINDINGS_BUILD)"
	"$(LIBDIR)/reference" "$(BINDINGS_BUILD)"
