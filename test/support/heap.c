#include "test/support/heap.h"

#include <stdlib.h>

#include <openssl/crypto.h>

#include "test/support/support.h"

/* Stands before each block. */
union header {
    struct {
        size_t size;
        const char *file;
        int line;
    };
    max_align_t alignment;
};

bool (*heap_refuses)(const char *file, int line);
void (*heap_releases)(const void *block, size_t size, const char *file, int line);

static struct heap_use use;

static void release(void *block, const char *file, int line)
{
    (void)file;
    (void)line;
    if (!block)
        return;

    union header *header = (union header *)block - 1;
    if (heap_releases)
        heap_releases(block, header->size, header->file, header->line);
    use.blocks--;
    use.bytes -= (long)header->size;
    free(header);
}

static void *allocate(size_t size, const char *file, int line)
{
    file = file ? file : "";
    if (size == 0 || (heap_refuses && heap_refuses(file, line)))
        return NULL;

    union header *header = malloc(sizeof *header + size);
    assert_non_null(header);
    *header = (union header){.size = size, .file = file, .line = line};
    memset(header + 1, 0xa5, size); /* so that it holds nothing of an earlier block */
    use.blocks++;
    use.bytes += (long)size;
    return header + 1;
}

static void *resize(void *block, size_t size, const char *file, int line)
{
    void *moved = allocate(size, file, line);

    if (block && moved) {
        size_t old_size = ((union header *)block - 1)->size;

        memcpy(moved, block, old_size < size ? old_size : size);
    }
    if (moved || size == 0)
        release(block, file, line);
    return moved;
}

void heap_watch(void)
{
    assert_true(CRYPTO_set_mem_functions(allocate, resize, release));
}

struct heap_use heap_in_use(void)
{
    return use;
}
