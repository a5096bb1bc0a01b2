# Builds Sinew with cargo and defines Sinew::sinew and Sinew::static, for FetchContent and add_subdirectory.
# At the top level it also installs them.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(Sinew VERSION ${version} DESCRIPTION "One particle solver behind a C ABI" LANGUAGES C)

set(SINEW_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(SINEW_RUST_TARGET "" CACHE STRING "Rust's name for the target, if that is not this machine")
find_program(SINEW_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED)

set(cargo_options --release --locked --target-dir "${SINEW_CARGO_TARGET_DIR}")
if(SINEW_RUST_TARGET)
    list(APPEND cargo_options --target "${SINEW_RUST_TARGET}")
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set SINEW_RUST_TARGET, such as aarch64-linux-android, to cross-compile Sinew.")
endif()
cmake_path(APPEND SINEW_CARGO_TARGET_DIR ${SINEW_RUST_TARGET} release OUTPUT_VARIABLE built)

include(bindings/cmake/SinewTargets.cmake)
sinew_import("${built}" "${built}" "${PROJECT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/bindings/cpp" GLOBAL)

add_custom_target(sinew_cargo ALL
    COMMAND "${SINEW_CARGO}" build ${cargo_options}
    BYPRODUCTS ${SINEW_RUNTIME_FILES} ${SINEW_LINK_FILES}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
add_dependencies(Sinew::sinew sinew_cargo)
add_dependencies(Sinew::static sinew_cargo)

if(PROJECT_IS_TOP_LEVEL)
    include(bindings/cmake/Install.cmake)
endif()
