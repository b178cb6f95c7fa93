#include "referee/ratings/ratings_matrix.h"

#include "common/base/alloc.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Of the residual's square, relative to the first. */
#define SOLVED 1e-12

enum {
    /* Rows are taken four at a time, so that each number that is loaded is used several times. */
    BLOCK = 4,
};

/* Sums are always taken in this width, so the results are the same on every processor. */
typedef double two_doubles
    __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)), may_alias));

double *ratings_matrix_new(size_t size)
{
    /* With spare rows, so that the last block is whole. */
    return alloc_zeroed((size + BLOCK) * size, sizeof(double));
}

void ratings_matrix_link(double *matrix, size_t size, size_t a, size_t b, double weight)
{
    matrix[a * size + a] += weight;
    matrix[b * size + b] += weight;
    matrix[a * size + b] -= weight;
    matrix[b * size + a] -= weight;
}

static two_doubles load(const double *numbers)
{
    return *(const two_doubles *)numbers;
}

/* Of four rows with two others, over the columns from `from` to before `to`. */
static void dot_with_two(const double *rows, const double *first, const double *second, size_t size,
                         size_t from, size_t to, double *with_first, double *with_second)
{
    two_doubles sums[BLOCK][2] = {0};
    size_t column = from;
    for (; column + 2 <= to; column += 2) {
#pragma GCC unroll 4
        for (size_t row = 0; row < BLOCK; row++) {
            sums[row][0] += load(rows + row * size + column) * load(first + column);
            sums[row][1] += load(rows + row * size + column) * load(second + column);
        }
    }
    for (size_t row = 0; row < BLOCK; row++) {
        with_first[row] = sums[row][0][0] + sums[row][0][1];
        with_second[row] = sums[row][1][0] + sums[row][1][1];
        if (column < to) {
            with_first[row] += rows[row * size + column] * first[column];
            with_second[row] += rows[row * size + column] * second[column];
        }
    }
}

/* dots[j][i] is that of row j of `others` with row i of `rows`. */
static void dot_blocks(const double *rows, const double *others, size_t size, size_t from,
                       size_t to, double dots[BLOCK][BLOCK])
{
    for (size_t j = 0; j < BLOCK; j += 2)
        dot_with_two(rows, others + j * size, others + (j + 1) * size, size, from, to, dots[j],
                     dots[j + 1]);
}

static size_t end_of_block(size_t first, size_t limit)
{
    return first + BLOCK < limit ? first + BLOCK : limit;
}

double ratings_matrix_dot(const double *left, const double *right, size_t length)
{
    two_doubles even = {0};
    two_doubles odd = {0};
    size_t i = 0;
    for (; i + 4 <= length; i += 4) {
        even += load(left + i) * load(right + i);
        odd += load(left + i + 2) * load(right + i + 2);
    }
    double sum = even[0] + even[1] + odd[0] + odd[1];
    for (; i < length; i++)
        sum += left[i] * right[i];
    return sum;
}

/* By conjugate gradients, scaled by the diagonal. A few products do what a factoring would. */
void ratings_matrix_solve(const double *matrix, size_t size, double *vector)
{
    AUTO_FREE double *residual = alloc_zeroed(3 * size, sizeof *residual);
    double *direction = residual + size;
    double *image = direction + size;
    memcpy(residual, vector, size * sizeof *vector);
    memset(vector, 0, size * sizeof *vector);
    double first = 0;
    double previous = INFINITY;
    for (size_t steps = 0; steps < 4 * size; steps++) {
        double error = 0;
        for (size_t i = 0; i < size; i++)
            error += residual[i] * residual[i] / matrix[i * size + i];
        first = steps == 0 ? error : first;
        if (!(error > SOLVED * first))
            break;
        for (size_t i = 0; i < size; i++)
            direction[i] = residual[i] / matrix[i * size + i] + error / previous * direction[i];
        for (size_t i = 0; i < size; i++)
            image[i] = ratings_matrix_dot(matrix + i * size, direction, size);
        double length = error / ratings_matrix_dot(direction, image, size);
        for (size_t i = 0; i < size; i++) {
            vector[i] += length * direction[i];
            residual[i] -= length * image[i];
        }
        previous = error;
    }
}

/* Forward substitution for a block of rows that are zero before `from`, as far as `to`. */
static void substitute(double *rows, const double *factor, size_t size, size_t from, size_t to)
{
    for (size_t first = from; first < to; first += BLOCK) {
        double dots[BLOCK][BLOCK];
        dot_blocks(rows, factor + first * size, size, from, first, dots);
        for (size_t j = first; j < end_of_block(first, to); j++) {
            const double *above = factor + j * size;
            for (size_t i = 0; i < BLOCK; i++) {
                double *row = rows + i * size;
                double rest = ratings_matrix_dot(row + first, above + first, j - first);
                row[j] = (row[j] - dots[j - first][i] - rest) / above[j];
            }
        }
    }
}

/* Replaces the lower half by its Cholesky factor. */
static void factor_in_place(double *matrix, size_t size)
{
    for (size_t first = 0; first < size; first += BLOCK) {
        substitute(matrix + first * size, matrix, size, 0, first);
        for (size_t i = first; i < end_of_block(first, size); i++) {
            double *row = matrix + i * size;
            for (size_t j = first; j < i; j++) {
                const double *above = matrix + j * size;
                row[j] = (row[j] - ratings_matrix_dot(row, above, j)) / above[j];
            }
            /* Rounding must not take a tiny pivot to zero or below. */
            row[i] =
                sqrt(fmax(row[i] - ratings_matrix_dot(row, row, i), DBL_EPSILON * (1 + row[i])));
        }
    }
}

void ratings_matrix_invert(double *matrix, size_t size)
{
    factor_in_place(matrix, size);
    AUTO_FREE double *upper = ratings_matrix_new(size); /* the factor's inverse, transposed */
    for (size_t i = 0; i < size; i++)
        upper[i * size + i] = 1;
    for (size_t first = 0; first < size; first += BLOCK)
        substitute(upper + first * size, matrix, size, first, size);

    for (size_t first = 0; first < size; first += BLOCK) {
        for (size_t other = 0; other <= first; other += BLOCK) {
            double dots[BLOCK][BLOCK];
            dot_blocks(upper + first * size, upper + other * size, size, first, size, dots);
            for (size_t i = first; i < end_of_block(first, size); i++) {
                for (size_t j = other; j < end_of_block(other, size); j++)
                    matrix[i * size + j] = matrix[j * size + i] = dots[j - other][i - first];
            }
        }
    }
}

void ratings_matrix_weigh_rows(double *matrix, const double *vectors, size_t size, double *results)
{
    /* The lower half, doubled, gives the same sums for half the work. */
    for (size_t i = 0; i < size; i++) {
        results[i] = 0;
        for (size_t j = 0; j < size; j++)
            matrix[i * size + j] *= (j <= i) + (j < i);
    }
    for (size_t first = 0; first < size; first += BLOCK) {
        for (size_t other = 0; other < size; other += BLOCK) {
            double dots[BLOCK][BLOCK];
            size_t end = end_of_block(other, size);
            dot_blocks(vectors + first * size, matrix + other * size, size, 0, end, dots);
            for (size_t i = first; i < end_of_block(first, size); i++) {
                for (size_t j = other; j < end; j++)
                    results[i] += vectors[i * size + j] * dots[j - other][i - first];
            }
        }
    }
}
