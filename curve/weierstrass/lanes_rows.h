/* The rows of lanes.h. Entries stay projective, and are stored across: one limb of one coordinate
 * of all 16 fills two vectors, so that a permutation selects from them, with no secret address. */

typedef lanes row_word;

#define ROW_HALVES (ROW_ENTRIES_MAX / LANES)
#define ROW_WORDS_MAX (3 * ROW_HALVES)

static size_t row_words(unsigned width, const struct state *s)
{
    (void)width, (void)s;
    return ROW_WORDS_MAX;
}

static void row_store_vartime(row_word *row, const struct sum *points, unsigned entries,
                              const struct state *s)
{
    (void)s;
    if (entries < ROW_ENTRIES_MAX)
        memset(row, 0, ROW_WORDS_MAX * sizeof *row);
    for (size_t entry = 0; entry < entries; entry++) {
        for (size_t coordinate = X; coordinate <= Z; coordinate++) {
            lanes *half = &row[coordinate * ROW_HALVES + entry / LANES];

            UNROLL
            for (size_t i = 0; i < LIMBS; i++)
                half->word[i][entry % LANES] = points[entry].v.word[i][coordinate];
        }
    }
}

ALWAYS_INLINE __m512i select_limb(const row_word *row, size_t coordinate, size_t limb,
                                  __m512i entry)
{
    const lanes *halves = &row[coordinate * ROW_HALVES];

    return _mm512_permutex2var_epi64(halves[0].limb[limb], entry, halves[1].limb[limb]);
}

/* The digit 0 gives the identity, as (0 : Y : 0) with the first entry's Y. */
NEVER_INLINE void row_select(struct addend *r, const row_word *row, unsigned width,
                             struct digit digit, const struct state *s)
{
    enum {
        X_LANES = 0x91,
        Y_LANES = 0x4a,
        Z_LANES = 0xa4
    }; /* of ADDEND_ORDER; X+Z is in two */
    const uint64_t present = ~ct_is_zero(digit.magnitude);
    const __m512i entry = broadcast((digit.magnitude - 1) & present);
    const __mmask8 x_lanes = X_LANES & present, z_lanes = Z_LANES & present;
    const __mmask8 negated_lanes = Y_LANES & digit.negative;
    lanes t;

    (void)width;
    UNROLL
    for (size_t i = 0; i < LIMBS; i++) {
        __m512i v = _mm512_maskz_mov_epi64(Y_LANES, select_limb(row, Y, i, entry));

        v = _mm512_mask_sub_epi64(v, negated_lanes, s->y_offset.limb[i], v);
        v = _mm512_mask_mov_epi64(v, x_lanes, select_limb(row, X, i, entry));
        t.limb[i] = _mm512_mask_add_epi64(v, z_lanes, v, select_limb(row, Z, i, entry));
    }
    lanes_reduce(&t, &s->field);
    r->v = t;
}

static void row_pick_vartime(struct addend *r, const row_word *row, int digit,
                             const struct state *s)
{
    row_select(r, row, WIDTH_MAX,
               (struct digit){(uint64_t)(digit < 0 ? -digit : digit), ct_mask(digit < 0)}, s);
}

static void row_map_vartime(row_word *image, const row_word *row, unsigned width,
                            const struct state *s)
{
    (void)width;
    memcpy(image, row, ROW_WORDS_MAX * sizeof *row);
    for (size_t half = 0; half < ROW_HALVES; half++) {
        lanes *x = &image[X * ROW_HALVES + half];

        multiply(x, x, &s->beta, s);
        lanes_reduce(x, &s->field);
    }
}
