#include "curve/scratch.h"

#include <pthread.h>

#include "curve/aligned.h"
#include "curve/engine.h"

struct scratch_reserve {
    pthread_mutex_t lock;
    _Alignas(ALIGNMENT) uint8_t memory[];
};

struct scratch_reserve *scratch_reserve_new(size_t size)
{
    struct scratch_reserve *reserve = aligned_new(sizeof *reserve + size);

    if (reserve && pthread_mutex_init(&reserve->lock, NULL) == 0)
        return reserve;
    aligned_free(reserve);
    return NULL;
}

void scratch_reserve_free(struct scratch_reserve *reserve)
{
    if (reserve)
        pthread_mutex_destroy(&reserve->lock);
    aligned_free(reserve);
}

void *scratch_take(const struct group *group)
{
    void *scratch = aligned_new(group->engine->scratch_bytes);

    if (scratch)
        return scratch;
    pthread_mutex_lock(&group->reserve->lock);
    return group->reserve->memory;
}

void scratch_release(const struct group *group, void *scratch)
{
    if (scratch == group->reserve->memory)
        pthread_mutex_unlock(&group->reserve->lock);
    else
        aligned_free(scratch);
}
