#pragma once

/// How many allocations the calling thread has made, or -1 where they cannot be counted.
long heap_allocation_count(void);

/// The bytes that the process holds on the heap, with the allocator's own overhead.
long heap_bytes_in_use(void);
