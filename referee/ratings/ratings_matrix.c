#include "referee/ratings/ratings_matrix.h"

#include "common/base/alloc.h"

#include <float.h>
#include <math.h>

double *ratings_matrix_new(size_t size)
{
    return alloc_zeroed(size * size, sizeof(double));
}

void ratings_matrix_link(double *matrix, size_t size, size_t a, size_t b, double weight)
{
    matrix[a * size + a] += weight;
    matrix[b * size + b] += weight;
    matrix[a * size + b] -= weight;
    matrix[b * size + a] -= weight;
}

double ratings_matrix_dot(const double *left, const double *right, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += left[i] * right[i];
    return sum;
}

void ratings_matrix_factor(double *matrix, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        for (size_t j = 0; j < i; j++) {
            const double *above = matrix + j * size;
            row[j] = (row[j] - ratings_matrix_dot(row, above, j)) / above[j];
        }
        /* Rounding must not take a tiny pivot to zero or below. */
        row[i] = sqrt(fmax(row[i] - ratings_matrix_dot(row, row, i), DBL_EPSILON * (1 + row[i])));
    }
}

void ratings_matrix_solve(const double *factor, size_t size, double *vector)
{
    for (size_t i = 0; i < size; i++) {
        const double *row = factor + i * size;
        vector[i] = (vector[i] - ratings_matrix_dot(row, vector, i)) / row[i];
    }
    for (size_t i = size; i-- > 0;) {
        const double *row = factor + i * size;
        vector[i] /= row[i];
        for (size_t j = 0; j < i; j++)
            vector[j] -= row[j] * vector[i];
    }
}

double *ratings_matrix_inverse(const double *factor, size_t size)
{
    double *inverse = ratings_matrix_new(size);
    for (size_t i = 0; i < size; i++) {
        inverse[i * size + i] = 1;
        ratings_matrix_solve(factor, size, inverse + i * size);
    }
    return inverse;
}
