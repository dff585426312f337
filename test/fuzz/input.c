#include "test/fuzz/input.h"

struct input take_field(struct input *input)
{
    if (input->size == 0)
        return *input;

    struct input field = {input->data + 1, input->data[0]};
    if (field.size >= input->size)
        field.size = input->size - 1;
    input->data += 1 + field.size;
    input->size -= 1 + field.size;
    return field;
}
