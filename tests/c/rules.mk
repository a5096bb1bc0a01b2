# The C hosts: the demo and the test harness. The Makefile includes this file.
.PHONY: demo test-c test-c-header

C_BUILD := target/c
C_STRICT := -Wall -Wextra -Wpedantic -Werror
C_COMPILE = $(CC) -std=c99 $(C_STRICT) -Iinclude $(CFLAGS)
C_SHARED = -L"$(LIBDIR)" -lsinew -Wl,-rpath,"$(LIBDIR)" -lm
# What Rust's standard library needs from the system.
ifeq ($(shell uname -s),Darwin)
C_STATIC = "$(LIBDIR)/libsinew.a" -liconv -lm
else
C_STATIC = "$(LIBDIR)/libsinew.a" -ldl -lm
endif

$(C_BUILD):
	mkdir -p $@

demo: lib | $(C_BUILD)
	$(C_COMPILE) -O2 examples/demo/*.c -o $(C_BUILD)/demo $(C_SHARED)
	$(C_BUILD)/demo target/demo.svg

test: test-c

# Unoptimised, for the reason in float_mode.h.
C_HARNESS = $(C_COMPILE) -O0 -g -pthread -D_POSIX_C_SOURCE=200809L -I$(C_BUILD) tests/c/*.c \
	-DCRATE_VERSION='$(shell sed -n 's/^version = //p' Cargo.toml)'

test-c: lib demo test-c-header $(C_BUILD)/exports.inc
	$(C_HARNESS) -o $(C_BUILD)/test-static $(C_STATIC)
	$(C_HARNESS) -o $(C_BUILD)/test-shared $(C_SHARED)
	$(C_BUILD)/test-static
	$(C_BUILD)/test-shared

# The names of the header's functions, as C strings.
$(C_BUILD)/exports.inc: include/sinew.h | $(C_BUILD)
	$(CC) -E -P $< | grep -o 'sinew_[a-z0-9_]*(' | sed 's/\(.*\)(/"\1",/' > $@

# No struct has hidden padding, on 64 bits or on 32, and C++ hosts can include the header.
C_HEADER_CHECK = $(CC) -fsyntax-only -ffreestanding $(C_STRICT) -Wpadded
C_HAS_M32 = $(shell $(CC) -m32 -fsyntax-only -x c /dev/null 2>/dev/null && echo yes)
test-c-header:
	$(C_HEADER_CHECK) -std=c99 -x c include/sinew.h
	$(if $(C_HAS_M32),$(C_HEADER_CHECK) -m32 -std=c99 -x c include/sinew.h,@echo "skipped: $(CC) has no -m32")
	$(C_HEADER_CHECK) -std=c++11 -x c++ include/sinew.h
