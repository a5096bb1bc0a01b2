// The headers compile after the macros that engines and platforms define. Any use of one is an error.

// The standard headers are the toolchain's concern.
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>

#define CLASH @

// Unreal
#define check(...) CLASH
#define checkf(...) CLASH
#define checkSlow(...) CLASH
#define verify(...) CLASH
#define verifyf(...) CLASH
#define ensure(...) CLASH
#define ensureAlways(...) CLASH
#define unimplemented(...) CLASH
#define TEXT(...) CLASH
#define LIKELY(...) CLASH
#define UNLIKELY(...) CLASH
#define PI CLASH
#define HALF_PI CLASH
#define DELTA CLASH
#define SMALL_NUMBER CLASH
#define FORCEINLINE CLASH
#define RESTRICT CLASH

// Windows
#define min(...) CLASH
#define max(...) CLASH
#define near CLASH
#define far CLASH
#define NEAR CLASH
#define FAR CLASH
#define small CLASH
#define interface CLASH
#define hyper CLASH
#define pascal CLASH
#define cdecl CLASH
#define IN CLASH
#define OUT CLASH
#define OPTIONAL CLASH
#define CONST CLASH
#define VOID CLASH
#define TRUE CLASH
#define FALSE CLASH
#define ERROR CLASH
#define DELETE CLASH
#define IGNORE CLASH
#define INFINITE CLASH
#define ABSOLUTE CLASH
#define RELATIVE CLASH
#define OPAQUE CLASH
#define GetObject CLASH
#define GetMessage CLASH
#define CreateEvent CLASH
#define DrawText CLASH

// X11
#define None CLASH
#define Status CLASH
#define Success CLASH
#define Bool CLASH
#define True CLASH
#define False CLASH
#define Always CLASH
#define Above CLASH
#define Below CLASH
#define Convex CLASH
#define Complex CLASH
#define Unsorted CLASH
#define BadValue CLASH
#define BadLength CLASH
#define DestroyAll CLASH
#define CurrentTime CLASH

#include <sinew.hpp>
