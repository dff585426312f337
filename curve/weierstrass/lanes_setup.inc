/* The set-up of an engine in lanes.
 *
 * The includer brings lanes_rows.inc, and defines schedule_init() and constants_init(). */

/* The sum of the magnitudes of a lane's factors that have the given sign. */
static unsigned weight(const struct lane_term *terms, int sign)
{
    int sum = 0;

    for (size_t j = 0; j < TERMS_MAX; j++)
        sum += terms[j].factor * sign > 0 ? terms[j].factor * sign : 0;
    return (unsigned)sum;
}

static struct lanes_load heaviest_load(schedule steps)
{
    struct lanes_load load = {.terms = 6}; /* covers a sum of two coordinates, one negated */

    for (size_t step = 0; step < STEP_COUNT; step++) {
        for (size_t lane = 0; lane < LANES; lane++) {
            unsigned plus = weight(steps[step][lane], 1), minus = weight(steps[step][lane], -1);
            unsigned larger = plus > minus ? plus : minus;

            load.terms = plus + minus > load.terms ? plus + minus : load.terms;
            load.one_sign = larger > load.one_sign ? larger : load.one_sign;
        }
    }
    return load;
}

static void lane_setup(struct state *s, schedule steps, size_t lane)
{
    for (size_t step = 0; step < STEP_COUNT; step++) {
        const struct lane_term *terms = steps[step][lane];

        for (size_t j = 0; j < TERMS_MAX; j++) {
            s->step[step].lane[j][lane] = terms[j].lane;
            s->step[step].factor[j][lane] = terms[j].factor;
        }
        lanes_offset(&s->step[step].offset, lane, weight(terms, -1), &s->field);
    }
    lanes_offset(&s->y_offset, lane, 3, &s->field); /* Y's two products, and its own offset */
}

/* Out of line, so that the schedule is not on the stack during the square roots of the set-up. */
NEVER_INLINE void steps_setup(struct state *s)
{
    schedule steps;

    schedule_init(steps, s->map.small_a);
    lanes_field_init_vartime(&s->field, heaviest_load(steps), &s->curve.field);
    for (size_t lane = 0; lane < LANES; lane++)
        lane_setup(s, steps, lane);
}

static bool state_setup(struct group *group, size_t reserved)
{
    struct state *s = group->state;

    if ((LANES == 4 && cpu_has_wide_multiplier()) || !lanes_serve(&group->equation.odd))
        return false;
    weierstrass_init_curve(&s->curve, group, PARTS);
    isomorphism_init_vartime(&s->map, &s->curve);
    if (LANES == 4 && !s->map.has_small_a)
        return false;

    steps_setup(s);
    constants_init(s);
    lanes_map_init(&s->field, &s->curve.beta, &s->curve.field);
    weierstrass_plan_vartime(&s->curve, group, WIDTH_MAX, WIDTH_MAX,
                             ROW_WORDS_MAX * sizeof(row_word), reserved);
    return true;
}
