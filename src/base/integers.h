/* Small integer helpers. */
#ifndef SUPERMEX_BASE_INTEGERS_H
#define SUPERMEX_BASE_INTEGERS_H

#include <stdint.h>

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

static inline int64_t min_i64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max_i64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* Rounds down. The divisor is not 0, and the quotient fits. */
static inline int64_t floor_div(int64_t dividend, int64_t divisor) {
    int64_t quotient = dividend / divisor;
    int64_t remainder = dividend % divisor;
    return remainder != 0 && (remainder < 0) != (divisor < 0) ? quotient - 1 : quotient;
}

/* Has the sign of the divisor, which is not 0. */
static inline int64_t floor_mod(int64_t dividend, int64_t divisor) {
    if (divisor == -1) {
        return 0; /* INT64_MIN % -1 traps */
    }
    int64_t remainder = dividend % divisor;
    return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

/* Rounds up, for a dividend from 0 and a divisor from 1. */
static inline int64_t ceil_div(int64_t dividend, int64_t divisor) {
    return dividend / divisor + (dividend % divisor != 0);
}

static inline uint64_t gcd_u64(uint64_t a, uint64_t b) {
    while (b != 0) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* Negative, 0 or positive, as qsort() wants. */
static inline int compare_i64(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static inline int compare_u64(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* In plain arithmetic: without a flag for the processor, the built-in is a slower call. Compilers
 * know this form, and use the instruction in kernels that may. */
static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(bits * UINT64_C(0x0101010101010101) >> 56);
}

static inline int64_t saturate(int128 value) {
    if (value > INT64_MAX) {
        return INT64_MAX;
    }
    return value < INT64_MIN ? INT64_MIN : (int64_t)value;
}

#endif
