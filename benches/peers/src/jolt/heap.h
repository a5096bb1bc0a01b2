// Allocator hooks that count the bytes Jolt has asked for and not yet freed.

#pragma once

#include <Jolt/Jolt.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>

namespace heap {

inline thread_local std::ptrdiff_t live_bytes = 0;

// Lies just before each block.
struct Header {
    void* start;
    std::size_t size;
};

inline void* allocate_aligned(std::size_t size, std::size_t alignment) {
    const std::size_t offset = std::max(alignment, sizeof(Header));
    void* start = std::aligned_alloc(offset, offset + JPH::AlignUp(size, offset));
    if (start == nullptr) std::abort();
    void* block = static_cast<char*>(start) + offset;
    static_cast<Header*>(block)[-1] = {start, size};
    live_bytes += size;
    return block;
}

inline void* allocate(std::size_t size) { return allocate_aligned(size, alignof(std::max_align_t)); }

inline void release(void* block) {
    if (block == nullptr) return;
    const Header header = static_cast<Header*>(block)[-1];
    live_bytes -= header.size;
    std::free(header.start);
}

inline void* reallocate(void* block, std::size_t old_size, std::size_t new_size) {
    void* moved = allocate(new_size);
    if (block != nullptr) std::memcpy(moved, block, std::min(old_size, new_size));
    release(block);
    return moved;
}

inline void install() {
    JPH::Allocate = allocate;
    JPH::Reallocate = reallocate;
    JPH::Free = release;
    JPH::AlignedAllocate = allocate_aligned;
    JPH::AlignedFree = release;
}

// Adds to `total` the bytes that this thread gains while the tally exists.
class Tally {
public:
    explicit Tally(std::ptrdiff_t& total) : total_(total) { total_ -= live_bytes; }
    ~Tally() { total_ += live_bytes; }

private:
    std::ptrdiff_t& total_;
};

}  // namespace heap
