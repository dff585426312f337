/* For a probe whose field is in lanes. */

/* With P = xy and S = x^2 in each of four lanes: (2P + 2S)(-2P - S), whose factors are as high and
 * as low as the formulas' sums may be. */
static void multiply_extremes(struct number r[4], const lanes *x, const lanes *y)
{
    const unsigned all = SET(1, 1, 1, 1);
    lanes product, square, high = {0}, low = {0};

    lanes_mul(&product, x, y);
    lanes_sqr(&square, x);
    for (size_t i = 0; i < 2; i++) {
        lanes_accumulate(&high, &product, all, 0);
        lanes_accumulate(&high, &square, all, 0);
        lanes_accumulate(&low, &product, 0, all);
    }
    lanes_accumulate(&low, &square, 0, all);
    lanes_reduce(&high);
    lanes_reduce(&low);
    lanes_mul(&product, &high, &low);
    lanes_reduce(&product);
    for (size_t lane = 0; lane < 4; lane++) {
        fe value;

        lane_export(&value, &product, lane);
        fe_to_number(&r[lane], &value);
    }
}
